//! Keeps the faults that a change made: those that its removals caused, and those that the base does not have.

use rustc_hash::{FxHashMap, FxHashSet};

use super::selection::Selection;
use super::{Fault, run_rules};
use crate::rules;
use crate::surface::Surface;
use crate::text::paths::file_name;
use crate::text::prose::line_around;

pub fn keep_new(now: &Surface, before: &Surface, selection: &Selection, faults: &mut Vec<Fault>) {
    let Some(changes) = now.changes() else { return };
    let is_caused = |fault: &Fault| fault.diagnostic.cause.is_some();
    let is_touched = |fault: &Fault| changes.touches(&now.files[fault.diagnostic.place.file]);
    faults.retain(|fault| is_caused(fault) || is_touched(fault) || !rules::follows_mentions(fault.rule));

    let in_doubt: FxHashSet<&str> =
        faults.iter().filter(|fault| !is_caused(fault)).map(|fault| fault.rule.id).collect();
    let old = run_rules(before, &selection.narrowed(|rule| in_doubt.contains(rule.id))).faults;
    let renamed = |name: &str| now.retired().and_then(|retired| retired.tools.get(name)?.to);
    let with_new_names = |fault| {
        let old = Identity::of(before, fault);
        Identity { subject: renamed(old.subject).unwrap_or(old.subject), path: changes.path_now(old.path), ..old }
    };
    let old = old.iter().map(with_new_names);
    let new: Vec<Option<Identity>> =
        faults.iter().map(|fault| (!is_caused(fault)).then(|| Identity::of(now, fault))).collect();
    let mut is_old = matched(old.collect(), &new).into_iter();
    faults.retain(|_| is_old.next() == Some(false));
}

/// What a fault is known by, wherever it moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Identity<'s> {
    rule: &'s str,
    subject: &'s str,
    path: &'s str,
    /// The text of its line.
    line: &'s str,
}

impl<'s> Identity<'s> {
    fn of(surface: &'s Surface, Fault { rule, diagnostic, .. }: &'s Fault) -> Self {
        let file = &surface.files[diagnostic.place.file];
        let line = line_around(file.text, diagnostic.place.span).slice(file.text).trim();
        // What is said of a whole catalogue has its name as the subject, which changes with its folder.
        let is_of_catalogue = |subject: &&str| {
            diagnostic.tools.is_empty()
                && surface.catalogues.iter().any(|one| [Some(one.name), one.found_as].contains(&Some(subject)))
        };
        let subject = diagnostic.subject.as_deref().filter(|subject| !is_of_catalogue(subject)).unwrap_or_default();
        Self { rule: rule.id, subject, path: file.path, line }
    }
}

/// For each new fault, whether an old one answers to it. An old one answers to only one: first on the same line, then
/// in the same file, then in any, as when text is moved, and last under another folder, as when one is renamed.
fn matched<'s>(mut old: Vec<Identity<'s>>, new: &[Option<Identity<'s>>]) -> Vec<bool> {
    let blurs: [fn(Identity<'s>) -> Identity<'s>; 4] = [
        |all| all,
        |all| Identity { line: "", ..all },
        |all| Identity { line: "", path: "", ..all },
        |all| Identity { line: "", subject: file_name(all.subject.trim_end_matches('/')), ..all },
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
