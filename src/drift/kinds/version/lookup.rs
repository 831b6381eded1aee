//! Compares a stated version with what the manifests ask for, and with what the lockfiles have.

use super::written::Version;
use crate::drift::Project;
use crate::drift::answer::Answer;
use crate::drift::mention::Mention;
use crate::drift::pipeline::Page;
use crate::drift::values::Truth;
use crate::drift::values::stack::requirements_of;
use crate::surface::kind::{FileKind, is_sample};
use crate::surface::stack::range::{Dialect, Fit, Range, are_alike, dotted};
use crate::surface::stack::{Requirement, Standing, everyday, is_manifest, locks};
use crate::surface::{Place, SurfaceFile};
use crate::text::occurrences::occurrences;
use crate::text::paths::{self, ancestors, file_name, is_within, parent};
use crate::text::prose::line_around;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    /// A manifest refuses the stated version.
    Refused,
    /// The project may run with it, and is developed with another.
    Pinned,
    Locked,
}

pub struct Clues {
    pub truth: Truth,
    pub ground: Ground,
    /// The dependency that needs the runtime, if the project does not ask for it itself.
    pub needed_by: Option<String>,
    pub is_runtime: bool,
    pub is_for_development: bool,
    /// The version that the project has.
    pub parts: Vec<u64>,
}

type Found<'p, 'a> = (&'p SurfaceFile<'a>, Requirement);

/// Those of the workspace that the text names or that the page lies in, and else all.
fn meant<'p, 'a>(page: Page<'p, 'a>, mention: &Mention<Version>, all: Vec<Found<'p, 'a>>) -> Vec<Found<'p, 'a>> {
    let line = line_around(page.file.text, mention.span).slice(page.file.text);
    let is_named = |folder: &str| {
        let is_only_namesake = page.project.tree.named(file_name(folder)).count() == 1;
        occurrences(line, folder).next().is_some()
            || (is_only_namesake && line.contains(&format!("`{}`", file_name(folder))))
    };
    let home = &page.standpoint.home;
    // A manual that a package builds into a site is about the product, and not about that package.
    let is_packages_page =
        page.file.kind != FileKind::Doc || (page.standpoint.site.is_none() && !page.file.path.contains("/docs/"));
    let is_home =
        |folder: &str| is_packages_page && (is_within(home, folder) || (!home.is_empty() && is_within(folder, home)));
    let tests: [&dyn Fn(&str) -> bool; 2] = [&is_named, &is_home];
    for test in tests {
        let is_in = |(file, _): &Found| !parent(file.path).is_empty() && test(parent(file.path));
        if all.iter().any(is_in) {
            // The root may hold the version for its workspaces.
            let defers = all.iter().filter(|one| is_in(one)).all(|(_, own)| own.range.starts().is_empty());
            return all.into_iter().filter(|one| is_in(one) || (defers && parent(one.0.path).is_empty())).collect();
        }
    }
    // What one workspace needs to run, the root that asks for nothing does not. An example stands alone.
    let is_unasked = |(file, one): &Found| {
        one.standing != Standing::Dependency
            && !parent(file.path).is_empty()
            && page.project.tree.has_file(file_name(file.path))
    };
    let is_example = is_sample(page.file.path) && !page.file.path.split('/').any(|folder| folder == "docs");
    if is_example
        || all
            .iter()
            .filter(|(_, one)| one.standing == Standing::Dependency || !one.range.written.is_empty())
            .map(is_unasked)
            .reduce(|a, b| a && b)
            == Some(true)
    {
        Vec::new()
    } else {
        all
    }
}

fn differs(
    stated: &Version,
    ground: Ground,
    requirement: &Requirement,
    parts: Vec<u64>,
    place: Place,
) -> Answer<Clues> {
    let value = if ground == Ground::Locked { dotted(&parts) } else { requirement.range.written.clone() };
    let mended = if stated.is_range { value.clone() } else { dotted(&parts[..stated.parts.len().min(parts.len())]) };
    let is_inherited = requirement.standing == Standing::Runtime && everyday::runtime(&requirement.name).is_none();
    let needed_by = is_inherited.then(|| requirement.name.clone());
    let is_runtime = requirement.standing != Standing::Dependency;
    Answer::differs(
        None::<&str>,
        Clues {
            truth: Truth { value, mended: Some(mended) },
            ground,
            needed_by,
            is_runtime,
            is_for_development: requirement.is_for_development,
            parts,
        },
        place,
    )
}

pub fn compare(page: Page, mention: &Mention<Version>) -> Answer<Clues> {
    let Some(stack) = page.project.stack() else { return Answer::Unknown("a manifest was not read") };
    let (stated, all) = (
        &mention.detail,
        meant(page, mention, stack.called(page.project, page.file.path, mention.detail.looked_up_as(&mention.name))),
    );
    if all.iter().any(|(_, one)| one.range.written.starts_with("workspace:")) {
        return Answer::Unknown("it is one of the project's own packages");
    }
    let fits: Vec<(&Found, Fit)> = all.iter().filter_map(|one| Some((one, one.1.range.fit(&stated.parts)?))).collect();
    let (pins, ranges): (Vec<_>, Vec<_>) = fits.into_iter().partition(|(one, _)| one.1.standing == Standing::Pin);
    let by = |ground, (file, requirement): &Found| {
        differs(stated, ground, requirement, requirement.range.starts().swap_remove(0), file.at(requirement.span))
    };
    let best = |fits: &[(&Found, Fit)]| fits.iter().map(|(_, fit)| *fit).max();
    // The manifest nearest to the root speaks for the others.
    let first = |fits: &'_ [(&'_ Found, Fit)]| {
        fits.iter().enumerate().min_by_key(|(_, (one, _))| one.0.path.matches('/').count()).map_or(0, |(at, _)| at)
    };
    match (best(&ranges), best(&pins)) {
        (Some(Fit::Named), _) => Answer::Agrees,
        (Some(Fit::Refused), pin) if stated.is_minimum || pin != Some(Fit::Named) => {
            by(Ground::Refused, ranges[first(&ranges)].0)
        }
        (_, Some(Fit::Named)) => Answer::Agrees,
        (Some(_), _) if stated.is_minimum => Answer::Agrees,
        _ if stated.is_minimum => {
            let inherited = (everyday::runtime(&mention.name) == Some("node")).then(|| by_dependencies(page, stated));
            inherited.flatten().unwrap_or(Answer::Unknown("no manifest sets a minimum"))
        }
        (_, Some(_)) => by(Ground::Pinned, pins[first(&pins)].0),
        (admitted, None) => {
            let unlocked = if admitted.is_some() {
                Answer::Agrees
            } else {
                Answer::Unknown("no manifest or lockfile has its version")
            };
            in_locks(page, stated, &all).unwrap_or(unlocked)
        }
    }
}

fn lock_of<'p, 'a>(project: &Project<'p, 'a>, manifest: &SurfaceFile) -> Option<&'p SurfaceFile<'a>> {
    let beside = |folder| locks::of_manifest(manifest.path).filter_map(move |name| paths::join(folder, name));
    project.other(&ancestors(parent(manifest.path)).flat_map(beside).find(|path| project.tree.has_file(path))?)
}

/// A project with one package.json, and no minimum of its own, needs the Node that its dependencies do.
fn by_dependencies(Page { project, .. }: Page, stated: &Version) -> Option<Answer<Clues>> {
    let mut manifests = project
        .files
        .iter()
        .filter(|file| file.kind == FileKind::PackageJson && is_manifest(file.path) && !is_sample(file.path));
    let manifest = manifests.next().filter(|_| manifests.next().is_none())?;
    let (lock, all) = (lock_of(project, manifest)?, requirements_of(manifest));
    let refusing =
        all.iter().filter(|one| one.standing == Standing::Dependency && !one.is_for_development).filter_map(|one| {
            let written = locks::engine(lock.path, lock.text, &one.name)?;
            let range = Range::new(Dialect::Npm, written);
            let least = range.starts().into_iter().next().filter(|least| *least > stated.parts)?;
            (range.fit(&stated.parts)? == Fit::Refused).then_some((least, one, written))
        });
    let (parts, dependency, written) = refusing.max_by(|a, b| a.0.cmp(&b.0))?;
    let needed =
        Requirement { standing: Standing::Runtime, range: Range::new(Dialect::Npm, written), ..dependency.clone() };
    Some(differs(stated, Ground::Refused, &needed, parts, lock.place_of(written)))
}

fn in_locks(Page { project, .. }: Page, stated: &Version, all: &[Found]) -> Option<Answer<Clues>> {
    let mut newest: Option<(Vec<u64>, Place, &Requirement)> = None;
    for (file, requirement) in all.iter().filter(|(_, one)| one.standing == Standing::Dependency) {
        let lock = lock_of(project, file)?;
        for (parts, span) in locks::locked(lock.path, lock.text, &requirement.name) {
            if are_alike(&parts, &stated.parts) {
                return Some(Answer::Agrees);
            } else if newest.as_ref().is_none_or(|(known, ..)| *known < parts) {
                newest = Some((parts, lock.at(span), requirement));
            }
        }
    }
    newest.map(|(parts, place, requirement)| differs(stated, Ground::Locked, requirement, parts, place))
}
