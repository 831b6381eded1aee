//! Applies suppression comments, and remembers which of them did something.

use std::cell::OnceCell;

use super::selection::selects;
use crate::drift::Project;
use crate::rules::{Diagnostic, Rule};
use crate::surface::suppressions::{self, Suppression};
use crate::surface::{FileId, Place};
use crate::text::order::sort_by_key;
use rustc_hash::{FxHashMap, FxHashSet};

struct Comments<'a> {
    file_wide: Vec<Suppression<'a>>,
    /// In the order of what they cover.
    local: Vec<Suppression<'a>>,
}

pub struct Suppressor<'s, 'a> {
    project: &'s Project<'s, 'a>,
    /// Read only for the files that have findings, unless all are asked for.
    comments: FxHashMap<FileId, OnceCell<Comments<'a>>>,
    used: FxHashSet<Place>,
    /// The rules that could not run, whose comments may well be needed.
    excused: Vec<Rule<'s>>,
}

fn applies(suppression: &Suppression, rule: &Rule) -> bool {
    // A blanket comment must not hide the finding about itself.
    (suppression.rules.is_empty() && rule.family() != "AXC-V")
        || suppression.rules.iter().any(|selector| selects(selector, rule))
}

impl<'s, 'a> Suppressor<'s, 'a> {
    pub fn new(project: &'s Project<'s, 'a>) -> Self {
        Self {
            project,
            comments: project.files.iter().map(|file| (file.id, OnceCell::new())).collect(),
            used: FxHashSet::default(),
            excused: Vec::new(),
        }
    }

    fn of(&self, file: FileId) -> &Comments<'a> {
        self.comments[&file].get_or_init(|| {
            let file = &self.project.files[file];
            // What a server sends cannot switch off the checks on it.
            let all =
                if file.is_virtual { Vec::new() } else { suppressions::read(file, &self.project.options.house_rules) };
            let (mut local, file_wide): (Vec<_>, _) =
                all.into_iter().partition(|suppression| suppression.covers.is_some());
            sort_by_key(&mut local, |suppression| suppression.covers);
            Comments { file_wide, local }
        })
    }

    fn all(&self) -> impl Iterator<Item = (Place, &Suppression<'a>)> {
        self.project.linted_files().flat_map(|file| {
            let comments = self.of(file.id);
            comments.file_wide.iter().chain(&comments.local).map(|suppression| (file.at(suppression.span), suppression))
        })
    }

    pub fn names(&self, rule: &Rule) -> bool {
        self.all().any(|(_, suppression)| applies(suppression, rule))
    }

    pub fn excuse(&mut self, rule: &Rule<'s>) {
        self.excused.push(*rule);
    }

    fn silencer(&self, rule: &Rule, place: Place) -> Option<Place> {
        /// Blocks nest only so deep, so the comment that covers a place is among the last few before it.
        const NEAREST: usize = 32;
        let Comments { file_wide, local } = self.of(place.file);
        let starts_before = local.partition_point(|suppression| {
            suppression.covers.is_some_and(|covers| covers.start() <= place.span.start())
        });
        let covering = local[..starts_before]
            .iter()
            .rev()
            .take(NEAREST)
            .filter(|suppression| suppression.covers.is_some_and(|covers| place.span.start() < covers.end()));
        covering
            .chain(file_wide)
            .find(|suppression| applies(suppression, rule))
            .map(|suppression| Place { span: suppression.span, ..place })
    }

    pub fn silences(&mut self, rule: &Rule, diagnostic: &Diagnostic) -> bool {
        let shared = diagnostic.related.iter().filter(|_| diagnostic.is_shared).map(|(place, _)| *place);
        let silencer = std::iter::once(diagnostic.place).chain(shared).find_map(|place| self.silencer(rule, place));
        self.used.extend(silencer);
        silencer.is_some()
    }

    pub fn idle(&self) -> Vec<Place> {
        let is_excused = |suppression: &Suppression| self.excused.iter().any(|rule| applies(suppression, rule));
        self.all()
            .filter(|(place, suppression)| !self.used.contains(place) && !is_excused(suppression))
            .map(|(place, _)| place)
            .collect()
    }
}
