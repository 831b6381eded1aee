//! One fault is shown once: a missing name with its places, and a habit with its count.

use rustc_hash::FxHashMap;

use crate::api::{Finding, Severity};
use crate::rules::{CLAIMED_TOOL_NOT_SERVED, HABIT, finds_habits};
use crate::text::order::sort_by_key;
use crate::text::phrase::count;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Bond<'r> {
    /// The removal or the rename in a change that left them all stale.
    Cause(&'r str),
    /// The one message on a name that is missing.
    Name(&'r str),
    /// The rule, the level and the help.
    Habit(&'r str, Severity, &'r str),
}

pub struct Group<'r> {
    /// Nothing for a finding that stands alone.
    pub bond: Option<Bond<'r>>,
    pub findings: Vec<&'r Finding>,
}

impl Group<'_> {
    /// The finding that stands for them all.
    pub fn gravest(&self) -> &Finding {
        self.findings.iter().rev().max_by_key(|finding| finding.severity).unwrap_or(&self.findings[0])
    }

    pub fn headline(&self) -> String {
        let (number, message) = (self.findings.len(), &self.gravest().message);
        let verb = if number == 1 { "names" } else { "name" };
        match self.bond {
            Some(Bond::Cause(cause)) => format!("{cause} {} still {verb} it.", count(number, "place")),
            Some(Bond::Name(_)) => format!("{message} {} {verb} it.", count(number, "place")),
            Some(Bond::Habit(..)) => format!("{message} The same goes for {}.", count(number - 1, "more place")),
            None => message.clone(),
        }
    }

    pub fn fixable(&self) -> usize {
        self.findings.iter().filter(|finding| finding.fix.is_some()).count()
    }
}

fn bond_of(finding: &Finding) -> Option<Bond<'_>> {
    match &finding.cause {
        _ if finding.severity == Severity::Info => None,
        Some(cause) => Some(Bond::Cause(&cause.message)),
        None if finds_habits(&finding.rule) => Some(Bond::Habit(&finding.rule, finding.severity, &finding.help)),
        None => {
            // A missing tool's other place is the same for all its mentions.
            let is_whole = finding.related.is_empty() || finding.rule == CLAIMED_TOOL_NOT_SERVED.id;
            (finding.rule.starts_with("AXC-F") && is_whole).then_some(Bond::Name(&finding.message))
        }
    }
}

/// What a change broke comes first, and then each group at the place of its first finding. With `is_verbose`, each case
/// of a habit stands alone.
pub fn of(findings: &[Finding], is_verbose: bool) -> Vec<Group<'_>> {
    let mut sizes: FxHashMap<Bond, usize> = FxHashMap::default();
    findings.iter().filter_map(bond_of).for_each(|bond| *sizes.entry(bond).or_default() += 1);
    let holds = |bond: &Bond| match bond {
        Bond::Cause(_) => true,
        Bond::Name(_) => sizes[bond] > 1,
        Bond::Habit(..) => sizes[bond] >= HABIT && !is_verbose,
    };
    let (mut groups, mut known) = (Vec::new(), FxHashMap::default());
    for finding in findings {
        let bond = bond_of(finding).filter(holds);
        let index = bond.map_or(groups.len(), |bond| *known.entry(bond).or_insert(groups.len()));
        if index == groups.len() {
            groups.push(Group { bond, findings: Vec::new() });
        }
        groups[index].findings.push(finding);
    }
    sort_by_key(&mut groups, |group| !matches!(group.bond, Some(Bond::Cause(_))));
    groups
}
