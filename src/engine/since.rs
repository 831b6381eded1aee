//! Keeps the faults that a change made: those that its removals caused, and those that the base does not have.

use rustc_hash::{FxHashMap, FxHashSet};

use super::selection::Selection;
use super::{Fault, run_rules};
use crate::api::Severity;
use crate::drift::Project;
use crate::rules::{HABIT, finds_habits};
use crate::surface::change::Changes;
use crate::text::paths::{self, file_name};
use crate::text::prose::line_around;

pub fn keep_new(now: &Project, before: &Project, selection: &Selection, faults: &mut Vec<Fault>) -> Result<(), String> {
    let Some(changes) = now.changes() else { return Ok(()) };
    let is_caused = |fault: &Fault| fault.diagnostic.cause.is_some();
    let in_doubt: FxHashSet<&str> =
        faults.iter().filter(|fault| !is_caused(fault)).map(|fault| fault.rule.id).collect();
    let old = run_rules(before, &Selection::new(before.options)?.narrowed(|rule| in_doubt.contains(rule.id)))?.faults;

    let renamed = |name: &str| now.retired().and_then(|retired| retired.tools.get(name)?.to);
    let with_new_names = |fault| {
        let old = Identity::of(before, fault);
        Identity { subject: renamed(old.subject).unwrap_or(old.subject), path: changes.path_now(old.path), ..old }
    };
    let new: Vec<Option<Identity>> =
        faults.iter().map(|fault| (!is_caused(fault)).then(|| Identity::of(now, fault))).collect();
    let mut is_old = matched(old.iter().map(with_new_names).collect(), &new, changes).into_iter();
    faults.retain(|_| is_old.next() == Some(false));
    excuse_habits(&old, selection, faults);
    Ok(())
}

/// A change that writes as the rest of the project does is not the place to mend that, unless the settings say so.
fn excuse_habits(old: &[Fault], selection: &Selection, faults: &mut [Fault]) {
    let mut cases: FxHashMap<(&str, &str), usize> = FxHashMap::default();
    for fault in old.iter().filter(|fault| finds_habits(fault.rule.id)) {
        *cases.entry((fault.rule.id, &fault.diagnostic.help)).or_default() += 1;
    }
    for fault in faults.iter_mut().filter(|fault| !selection.sets_level_of(&fault.rule)) {
        let number = cases.get(&(fault.rule.id, &*fault.diagnostic.help)).copied().unwrap_or_default();
        // A skill that does not load is broken, however many others are.
        let is_style = fault.severity == Severity::Warning || !fault.diagnostic.tools.is_empty();
        if number >= HABIT && is_style {
            fault.severity = Severity::Info;
            fault.diagnostic.message += &format!(" The project does so in {number} other places.");
        }
    }
}

/// What a fault is known by, wherever it moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Identity<'s> {
    rule: &'s str,
    /// One that was silenced, or of low confidence, is new when it is first shown.
    is_shown: bool,
    subject: &'s str,
    path: &'s str,
    /// The text of its line.
    line: &'s str,
}

impl<'s> Identity<'s> {
    fn of(project: &'s Project, fault: &'s Fault) -> Self {
        let Fault { rule, diagnostic, .. } = fault;
        let file = &project.files[diagnostic.place.file];
        let line = line_around(file.text, diagnostic.place.span).slice(file.text).trim();
        // What is said of a whole catalogue has its name as the subject, which changes with its folder.
        let is_of_catalogue = |subject: &&str| {
            diagnostic.tools.is_empty()
                && project.catalogues.iter().any(|one| [Some(one.name), one.found_as].contains(&Some(subject)))
        };
        let subject = diagnostic.subject.as_deref().filter(|subject| !is_of_catalogue(subject)).unwrap_or_default();
        Self { rule: rule.id, is_shown: fault.is_shown(project.options), subject, path: file.path, line }
    }
}

/// For each new fault, whether an old one answers to it. An old one answers to only one: first on the same line, then
/// in the same file, then in any, as when text is moved, and last under a folder that the change renamed.
fn matched<'s>(mut old: Vec<Identity<'s>>, new: &[Option<Identity<'s>>], changes: &Changes) -> Vec<bool> {
    let renamed: FxHashSet<&str> = changes.moves().flat_map(|(from, to)| differing_folders(from, to)).collect();
    let under_any_name = |all: Identity<'s>| {
        let is_renamed =
            paths::parent(all.subject.trim_end_matches('/')).split('/').any(|folder| renamed.contains(folder));
        Identity {
            line: "",
            subject: if is_renamed { file_name(all.subject.trim_end_matches('/')) } else { all.subject },
            ..all
        }
    };
    let blurs: [&dyn Fn(Identity<'s>) -> Identity<'s>; 4] = [
        &|all| all,
        &|all| Identity { line: "", ..all },
        &|all| Identity { line: "", path: "", ..all },
        &under_any_name,
    ];
    let mut is_old = vec![false; new.len()];
    for blur in blurs {
        let mut left: FxHashMap<Identity, Vec<Identity>> = FxHashMap::default();
        old.into_iter().for_each(|identity| left.entry(blur(identity)).or_default().push(identity));
        for (identity, is_old) in new.iter().zip(&mut is_old).filter(|(_, is_old)| !**is_old) {
            *is_old = identity.and_then(|identity| left.get_mut(&blur(identity))?.pop()).is_some();
        }
        old = left.into_values().flatten().collect();
    }
    is_old
}

/// The folders that only one of two paths has.
fn differing_folders<'p>(from: &'p str, to: &'p str) -> impl Iterator<Item = &'p str> {
    let folders = |path: &'p str| paths::parent(path).split('/');
    let only_in = move |one, other| folders(one).filter(move |folder| !folders(other).any(|same| same == *folder));
    only_in(from, to).chain(only_in(to, from)).filter(|folder| !folder.is_empty())
}
