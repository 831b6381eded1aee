//! Findings with one cause are shown together.

use rustc_hash::FxHashMap;

use crate::api::{Cause, Finding, Severity};
use crate::syntax::source;
use crate::text::phrase::count;

pub struct Group<'r> {
    pub cause: &'r Cause,
    pub findings: Vec<&'r Finding>,
}

impl Group<'_> {
    /// The finding that stands for them all.
    pub fn gravest(&self) -> &Finding {
        self.findings.iter().rev().max_by_key(|finding| finding.severity).unwrap_or(&self.findings[0])
    }

    pub fn headline(&self) -> String {
        let verb = if self.findings.len() == 1 { "names" } else { "name" };
        format!("{} {} still {verb} it.", self.cause.message, count(self.findings.len(), "place"))
    }

    pub fn fixable(&self) -> usize {
        self.findings.iter().filter(|finding| finding.fix.is_some()).count()
    }
}

/// The errors and warnings that have a cause, in the order of each cause's first, and then the other findings.
pub fn split(findings: &[Finding]) -> (Vec<Group<'_>>, Vec<&Finding>) {
    if !source::IS_READ {
        return (Vec::new(), findings.iter().collect());
    }
    let (mut groups, mut others, mut known) = (Vec::new(), Vec::new(), FxHashMap::default());
    for finding in findings {
        let Some(cause) = finding.cause.as_ref().filter(|_| finding.severity > Severity::Info) else {
            others.push(finding);
            continue;
        };
        let index = *known.entry(&cause.message).or_insert(groups.len());
        if index == groups.len() {
            groups.push(Group { cause, findings: Vec::new() });
        }
        groups[index].findings.push(finding);
    }
    (groups, others)
}
