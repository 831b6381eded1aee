//! One file a rule, in a folder a family. A rule reads the surface and nothing else; the engine does the rest.

mod descriptions;
mod design;
mod diagnostic;
mod drift;
mod governance;
mod rule;
mod structure;

pub use diagnostic::{Diagnostic, Findings};
pub use rule::{Needs, Rule, Tiering};

/// What every rule's file needs.
mod prelude {
    pub use super::diagnostic::Findings;
    pub use super::rule::{Example, Needs, Rule, Tiering, given, sources};
    pub use crate::api::{Severity, Tier};
    pub use crate::surface::Surface;
    pub use crate::text::phrase::{self, code};
}

pub static UNREADABLE_FILE: &Rule = &structure::unreadable_file::RULE;
pub static LITERAL_SECRET: &Rule = &structure::literal_secret::RULE;
pub static LOOSE_SUPPRESSION: &Rule = &governance::loose_suppression::RULE;

/// In the order in which they run. The last one needs to know what the others found.
pub static ALL: &[&Rule] = &[
    &descriptions::missing_description::RULE,
    &descriptions::placeholder_description::RULE,
    &descriptions::near_duplicate_descriptions::RULE,
    &descriptions::duplicate_name::RULE,
    &structure::unreadable_file::RULE,
    &structure::literal_secret::RULE,
    &drift::claimed_tool_not_served::RULE,
    &governance::loose_suppression::RULE,
];
