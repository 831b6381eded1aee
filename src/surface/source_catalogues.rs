//! Which of the tools found in source belong to one server.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Files;
use super::SurfaceFile;
use super::catalogue::{Catalogue, Shape};
use super::kind::{FileKind, is_sample};
use super::tool::Tool;
use super::tree::Tree;
use crate::syntax::source::{Gap, Hidden, Scan, languages, table};
use crate::text::Span;
use crate::text::paths::{self, ancestors, file_name, parent};

/// The folders that set a project's servers apart.
struct Layout<'a> {
    /// How many files in each create a server.
    servers: FxHashMap<&'a str, usize>,
    packages: FxHashSet<String>,
    with_readme: FxHashSet<String>,
}

/// Each of a project's examples stands alone.
fn is_example(path: &str) -> bool {
    matches!(file_name(parent(path)), "examples" | "example" | "samples" | "demos" | "snippets")
}

/// Code that shows or helps something, and is not what the project serves.
pub fn is_aside(path: &str) -> bool {
    is_sample(parent(path)) || path.starts_with("scripts/") || file_name(path).contains(".config.")
}

impl<'a> Layout<'a> {
    fn new(scanned: &[(&SurfaceFile<'a>, &Scan)], tree: &Tree) -> Self {
        let mut servers = FxHashMap::default();
        for (file, _) in scanned.iter().filter(|(_, scan)| scan.servers > 0) {
            *servers.entry(parent(file.path)).or_default() += 1;
        }
        let folders_with = |name, is_wanted: fn(&str) -> bool| {
            tree.paths_where(name, is_wanted).into_iter().map(|path| parent(path).to_owned()).collect()
        };
        let with_readme = folders_with("readme", |path| file_name(path).eq_ignore_ascii_case("README.md"));
        Self { servers, packages: folders_with("package", languages::is_package_file), with_readme }
    }

    /// The folder or file that holds the server to which a file's tools belong.
    fn home(&self, path: &'a str, scan: &Scan) -> &'a str {
        if scan.servers > 0 && !scan.definitions.is_empty() {
            // A folder's only server also has the tools that its other modules define.
            let is_alone = scan.servers == 1 && self.servers.get(parent(path)) == Some(&1) && !is_example(path);
            return if is_alone { parent(path) } else { path };
        }
        let is_home =
            |above: &&str| self.servers.contains_key(above) || is_example(above) || self.packages.contains(*above);
        ancestors(path).find(is_home).unwrap_or("")
    }

    fn package(&self, path: &'a str) -> &'a str {
        ancestors(path).find(|above| is_example(above) || self.packages.contains(*above)).unwrap_or("")
    }

    /// The folder whose docs are the server's own.
    fn territory(&self, home: &'a str, is_aside: bool) -> &'a str {
        let is_documented = |above: &&str| self.with_readme.contains(*above) || self.packages.contains(*above);
        let mut own = ancestors(home).take_while(|above| !is_aside || is_sample(above));
        own.find(is_documented).unwrap_or(if is_aside { home } else { "" })
    }
}

/// A package may ship its source beside what was built from it.
fn is_built(path: &str) -> bool {
    parent(path).split('/').any(|folder| matches!(folder, "dist" | "build" | "bin" | "out"))
}

/// For each name in each package, the file that says most surely that it defines that tool.
fn originals<'a>(
    scanned: &[(&SurfaceFile<'a>, &'a Scan)],
    layout: &Layout<'a>,
) -> FxHashMap<(&'a str, &'a str), (bool, bool, &'a str)> {
    let mut best = FxHashMap::default();
    for (file, scan) in scanned {
        for definition in &scan.definitions {
            let rank = (is_built(file.path), definition.is_guess, file.path);
            let key = (layout.package(file.path), definition.tool.str_of("name").unwrap_or_default());
            best.entry(key).and_modify(|known: &mut (bool, bool, &'a str)| *known = rank.min(*known)).or_insert(rank);
        }
    }
    best
}

/// The code that names it registers tools that it does not spell out. Many a server only calls an API that it has a
/// description of, so for one of those it takes a generator.
fn is_served_table(files: &Files, table: &SurfaceFile, own: &Scan) -> bool {
    let fits = |gap: &Gap| !own.is_openapi || gap.hides == Hidden::Any;
    let leaves_gap =
        |file: &&SurfaceFile| file.scan().is_some_and(|scan| scan.gaps.iter().any(fits)) && !is_aside(file.path);
    let is_plainly_one = table::SURE_MARKERS.iter().any(|mark| table.text.contains(mark));
    let reads_it = |file: &SurfaceFile| {
        (is_plainly_one && parent(file.path) == parent(table.path))
            || table::named_in(file.text).any(|name| name == file_name(table.path))
    };
    !is_aside(table.path) && files.iter().filter(leaves_gap).any(reads_it)
}

pub fn collect<'a>(files: &Files<'a>, tree: &Tree) -> Vec<Catalogue<'a>> {
    let scans = files.iter().filter_map(|file| Some((file, file.scan()?)));
    let scanned: Vec<_> = scans.filter(|(file, scan)| !scan.is_table || is_served_table(files, file, scan)).collect();
    if scanned.is_empty() {
        return Vec::new();
    }
    let layout = Layout::new(&scanned, tree);
    let originals = originals(&scanned, &layout);
    let mut catalogues: BTreeMap<(&str, Option<Span>), Catalogue<'a>> = BTreeMap::new();
    for &(file, scan) in &scanned {
        let home = layout.home(file.path, scan);
        for definition in &scan.definitions {
            let tool = Tool { definition: Some(definition), ..Tool::new(file.id, &definition.tool) };
            let (is_from_build, is_guess, original) = originals[&(layout.package(file.path), tool.name())];
            let is_repeat = definition.is_guess && (!is_guess || original != file.path) && scan.servers == 0;
            if is_repeat || (is_built(file.path) && !is_from_build) {
                continue;
            }
            let catalogue =
                catalogues.entry((home, (scan.servers > 1).then_some(definition.owner.1))).or_insert_with(|| {
                    let name = if home.is_empty() { paths::stem(file.path) } else { home };
                    let territory = Some(layout.territory(home, is_aside(file.path)));
                    Catalogue { territory, ..Catalogue::new(name, tool.place(), Shape::Source) }
                });
            (if definition.is_disabled { &mut catalogue.switched_off } else { &mut catalogue.tools }).push(tool);
        }
    }
    for &(file, scan) in scanned.iter().filter(|(_, scan)| !scan.gaps.is_empty()) {
        // What a package's other files leave unread may be any of its servers'.
        let (home, package) = (layout.home(file.path, scan), layout.package(file.path));
        let has_own = catalogues.range((home, None)..).next().is_some_and(|((first, _), _)| *first == home);
        let is_reached = |other: &str, catalogue: &Catalogue| {
            let is_beside = is_aside(files[catalogue.place.file].path) == is_aside(file.path);
            is_beside && if has_own { other == home } else { paths::is_within(other, package) }
        };
        for (_, catalogue) in catalogues.iter_mut().filter(|((other, _), catalogue)| is_reached(other, catalogue)) {
            catalogue.gaps.extend(scan.gaps.iter().map(|gap| (file.at(gap.span), gap.reason)));
        }
    }
    catalogues.into_values().collect()
}

/// The tools that the project's code may have without spelling them out.
pub fn hidden<'a>(files: &Files<'a>) -> Vec<&'a Hidden> {
    let scans = files.iter().filter_map(|file| file.scan().filter(|_| !is_aside(file.path)));
    let mut hidden: Vec<&Hidden> = scans.flat_map(|scan| &scan.gaps).map(|gap| &gap.hides).collect();
    hidden.retain(|hides| **hides != Hidden::Written);
    hidden.dedup();
    hidden
}

/// Makes the source files that were asked for catalogues of their own, with a gap for each file that was not read.
pub fn restrict<'a>(catalogues: &mut Vec<Catalogue<'a>>, files: &Files<'a>, is_member: &dyn Fn(&SurfaceFile) -> bool) {
    let mut chosen = Vec::new();
    for catalogue in catalogues.iter_mut().filter(|catalogue| catalogue.shape == Shape::Source) {
        let mut part = Catalogue {
            territory: catalogue.territory,
            ..Catalogue::new(catalogue.name, catalogue.place, Shape::Source)
        };
        part.tools = catalogue.tools.extract_if(.., |tool| is_member(&files[tool.file])).collect();
        part.switched_off = catalogue.switched_off.extract_if(.., |tool| is_member(&files[tool.file])).collect();
        part.gaps = catalogue.gaps.iter().filter(|(place, _)| is_member(&files[place.file])).copied().collect();
        for half in [&mut part, catalogue] {
            half.place = half.tools.first().or(half.switched_off.first()).map_or(half.place, Tool::place);
        }
        chosen.push(part);
    }
    catalogues.append(&mut chosen);
    catalogues.retain(|one| one.shape != Shape::Source || one.tools.len() + one.switched_off.len() > 0);

    let members = || files.iter().filter(|file| is_member(file) && file.kind == FileKind::Source && !file.is_context());
    let unread = members()
        .filter(|file| !file.parsed.is_readable && !is_aside(file.path))
        .map(|file| (file.at(Span::default()), "a file could not be parsed"));
    match (catalogues.iter_mut().find(|catalogue| is_member(&files[catalogue.place.file])), members().next()) {
        (Some(first), _) => first.gaps.extend(unread),
        (None, Some(file)) if members().any(|file| file.parsed.skipped.is_none()) => {
            let mut empty = Catalogue::new(paths::stem(file.path), file.at(Span::default()), Shape::Source);
            let gaps = members().flat_map(|file| {
                file.scan().into_iter().flat_map(|scan| &scan.gaps).map(|gap| (file.at(gap.span), gap.reason))
            });
            empty.gaps = gaps.chain([(empty.place, "no tool definition was recognised")]).collect();
            catalogues.push(empty);
        }
        (None, _) => {}
    }
}
