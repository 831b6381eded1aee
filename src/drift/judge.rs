//! Weighs the evidence on a mention. Each kind brings a table of signals; this file alone says how they add up.

pub use crate::api::SignalRole as Role;

/// From this total a mention is reported.
pub const SURE: i32 = 10;
/// From this total it is reported with low confidence.
const POSSIBLE: i32 = 5;

/// What a signal says when it fires.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Evidence {
    pub id: &'static str,
    pub says: &'static str,
    pub role: Role,
    /// Zero for a veto and a cap.
    pub weight: i32,
}

/// Adds to the total, or takes from it.
pub const fn weight(weight: i32, id: &'static str, says: &'static str) -> Evidence {
    Evidence { id, says, role: Role::Weight, weight }
}

/// Dismisses the mention, whatever speaks for it.
pub const fn veto(id: &'static str, says: &'static str) -> Evidence {
    Evidence { id, says, role: Role::Veto, weight: 0 }
}

/// Keeps the confidence low, whatever the total.
pub const fn cap(id: &'static str, says: &'static str) -> Evidence {
    Evidence { id, says, role: Role::Cap, weight: 0 }
}

/// A row of a kind's table: the evidence, and the test that gives it.
pub type Signal<Test> = (Evidence, Test);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    Dismissed,
    Possible,
    Sure,
}

/// The signals that fired for one mention.
#[derive(Debug, Clone, Default)]
pub struct Judgement(Vec<Evidence>);

impl Judgement {
    /// Runs a table, as far as the first veto.
    pub fn of<Test>(signals: &[Signal<Test>], fires: impl Fn(&Test) -> bool) -> Self {
        let mut judgement = Self::default();
        for (evidence, _) in signals.iter().filter(|(_, test)| fires(test)) {
            judgement.add(*evidence);
            if evidence.role == Role::Veto {
                break;
            }
        }
        judgement
    }

    pub fn add(&mut self, evidence: Evidence) {
        self.0.push(evidence);
    }

    pub fn fired(&self) -> &[Evidence] {
        &self.0
    }

    pub fn has(&self, evidence: Evidence) -> bool {
        self.0.iter().any(|fired| fired.id == evidence.id)
    }

    fn first(&self, role: Role) -> Option<&Evidence> {
        self.0.iter().find(|evidence| evidence.role == role)
    }

    fn total(&self) -> i32 {
        self.0.iter().map(|evidence| evidence.weight).sum()
    }

    /// It would be sure, if no cap had fired.
    pub fn has_enough(&self) -> bool {
        self.total() >= SURE && self.first(Role::Veto).is_none()
    }

    /// No veto has fired, and no less speaks for it than against it.
    pub fn leans_for_it(&self) -> bool {
        self.total() >= 0 && self.first(Role::Veto).is_none()
    }

    pub fn certainty(&self) -> Certainty {
        if self.first(Role::Veto).is_some() || self.total() < POSSIBLE {
            Certainty::Dismissed
        } else if self.total() < SURE || self.first(Role::Cap).is_some() {
            Certainty::Possible
        } else {
            Certainty::Sure
        }
    }

    pub fn is_sure(&self) -> bool {
        self.certainty() == Certainty::Sure
    }

    /// The signal that settled the certainty: a veto, a cap that held it back, or else the heaviest on the side that won.
    pub fn deciding(&self) -> Option<&Evidence> {
        let heaviest_for = || self.0.iter().rev().filter(|one| one.weight > 0).max_by_key(|one| one.weight);
        let heaviest_against = || self.0.iter().filter(|one| one.weight < 0).min_by_key(|one| one.weight);
        let by_weight = || match self.has_enough() {
            true => self.first(Role::Cap).or_else(heaviest_for),
            false => heaviest_against().or_else(heaviest_for),
        };
        self.first(Role::Veto).or_else(by_weight)
    }

    /// As a finding shows it.
    pub fn evidence(&self) -> Vec<String> {
        let describe = |evidence: &Evidence| match evidence.role {
            Role::Weight => format!("{} ({:+})", evidence.says, evidence.weight),
            Role::Veto | Role::Cap => evidence.says.to_owned(),
        };
        self.0.iter().map(describe).collect()
    }
}
