//! Findings that a project has accepted for now. They are known by fingerprint, so their lines may move.

use rustc_hash::FxHashMap;

use super::selection::Selection;
use crate::api::{Baseline, BaselineEntry, Report, Skipped};
use crate::drift::Project;
use crate::text::order::grouped;

const VERSION: u32 = 1;

pub fn create(report: &Report) -> Baseline {
    let keyed = report
        .findings
        .iter()
        .map(|finding| ((&finding.path, &finding.rule, &finding.subject, &finding.fingerprint), ()));
    let entries = grouped(keyed).into_iter().map(|((path, rule, subject, fingerprint), alike)| BaselineEntry {
        rule: rule.clone(),
        path: path.clone(),
        subject: subject.clone(),
        fingerprint: fingerprint.clone(),
        count: alike.len() as u32,
    });
    Baseline { version: VERSION, findings: entries.collect() }
}

/// How many more findings of each fingerprint the baseline accepts.
pub struct Accepted<'a>(FxHashMap<&'a str, u32>);

impl<'a> Accepted<'a> {
    pub fn new(baseline: Option<&'a Baseline>) -> Result<Self, String> {
        if let Some(version) = baseline.map(|baseline| baseline.version).filter(|version| *version != VERSION) {
            return Err(format!("options.baseline: this release reads version {VERSION}, not {version}"));
        }
        Ok(Self(
            baseline
                .iter()
                .flat_map(|baseline| &baseline.findings)
                .map(|entry| (&*entry.fingerprint, entry.count))
                .collect(),
        ))
    }

    /// How many entries are left over that this run would have used, if their faults were still there.
    pub fn stale(&self, project: &Project, selection: &Selection, skipped: &[Skipped]) -> Option<u32> {
        let (options, tree) = (project.options, &project.tree);
        let entries = &options.baseline.as_ref().filter(|_| options.change.is_none())?.findings;
        let has_whole_history = options.history.as_ref().is_some_and(|history| history.gap.is_none());
        let is_stale = |BaselineEntry { rule, path, subject, .. }: &BaselineEntry| {
            let Some(file) = project.file(path) else {
                return tree.is_listed && !tree.has_file(path) && !path.contains(':');
            };
            let has_run = selection.has_any(rule) && !skipped.iter().any(|one| one.rule == *rule && one.path.is_none());
            // Only history may have shown that a name is gone.
            let is_in_doubt = rule.starts_with("AXC-F")
                && !has_whole_history
                && subject.as_ref().is_some_and(|name| file.text.contains(name) && !tree.has_file(name));
            has_run && !is_in_doubt && (!file.is_context() || selection.house_checks(project, file))
        };
        let left_over = entries.iter().filter(|entry| self.0[&*entry.fingerprint] > 0);
        Some(left_over.filter(|entry| is_stale(entry)).count() as u32).filter(|stale| *stale > 0)
    }

    pub fn takes(&mut self, fingerprint: impl Fn() -> String) -> bool {
        let left = if self.0.is_empty() { None } else { self.0.get_mut(&*fingerprint()) };
        left.filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    }
}
