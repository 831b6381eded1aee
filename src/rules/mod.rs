//! One file a rule, in a folder a family. A rule reads the surface and nothing else; the engine does the rest.

mod descriptions;
mod design;
mod diagnostic;
mod drift;
mod governance;
mod guess;
pub mod house;
mod rule;
mod structure;

pub use diagnostic::{Diagnostic, Findings, Replacement};
pub use rule::{Needs, Rule, Tiering};

/// What every rule's file needs.
mod prelude {
    pub use super::diagnostic::Findings;
    pub use super::guess::Guess;
    pub use super::rule::{Check, Example, Needs, Rule, Tiering, given, sources};
    pub use crate::api::{Severity, Tier};
    pub use crate::drift::Project;
    pub use crate::drift::pipeline::Page;
    pub use crate::text::phrase::{self, code};
}

pub static UNREADABLE_FILE: &Rule = &structure::unreadable_file::RULE;
pub static LITERAL_SECRET: &Rule = &structure::literal_secret::RULE;
pub static LOOSE_SUPPRESSION: &Rule = &governance::loose_suppression::RULE;

pub static CLAIMED_TOOL_NOT_SERVED: &Rule = &drift::claimed_tool_not_served::RULE;
pub static STALE_PASSAGE: &Rule = &drift::stale_passage::RULE;
pub static UNPUBLISHED_PACKAGE: &Rule = &drift::unpublished_package::RULE;

fn is_among(rule: &Rule, rules: &[&Rule]) -> bool {
    rules.iter().any(|one| one.id == rule.id)
}

/// What it finds in a server's text harms those who only use the server too.
pub fn warns_of_danger(rule: &Rule) -> bool {
    is_among(rule, &[&descriptions::hidden_characters::RULE, &descriptions::injected_instructions::RULE])
}

/// What it finds in a snapshot or a saved list is no fault of the server's tools.
pub fn is_about_the_file(rule: &Rule) -> bool {
    let compares = [&drift::breaking_change::RULE, &drift::catalogues_disagree::RULE];
    is_among(rule, &[UNREADABLE_FILE, LITERAL_SECRET]) || is_among(rule, &compares) || rule.family() == "AXC-V"
}

/// What it finds is a way of writing, which a project tends to keep to throughout.
pub fn finds_habits(id: &str) -> bool {
    use {descriptions::*, structure::*};
    let rules = [
        &missing_description::RULE,
        &description_repeats_name::RULE,
        &description_too_short::RULE,
        &description_too_long::RULE,
        &promotional_description::RULE,
        &undescribed_parameters::RULE,
        &values_only_in_prose::RULE,
        &invalid_name::RULE,
        &invalid_frontmatter::RULE,
        &skill_name_mismatch::RULE,
        &misspelt_frontmatter_key::RULE,
        &design::error_reported_as_success::RULE,
    ];
    rules.iter().any(|rule| rule.id == id)
}

/// From this many findings of one such rule, they are a habit.
pub const HABIT: usize = 3;

/// The house rules, and then the built-in ones.
pub fn known(own: &[crate::api::HouseRule]) -> Vec<Rule<'_>> {
    own.iter().map(house::rule).chain(ALL.iter().map(|rule| **rule)).collect()
}

/// In the order in which they run. The last one needs to know what the others found.
pub static ALL: &[&Rule] = &[
    &descriptions::missing_description::RULE,
    &descriptions::placeholder_description::RULE,
    &descriptions::description_repeats_name::RULE,
    &descriptions::description_too_short::RULE,
    &descriptions::description_too_long::RULE,
    &descriptions::neighbour_not_named::RULE,
    &descriptions::skill_without_trigger::RULE,
    &descriptions::promotional_description::RULE,
    &descriptions::undescribed_parameters::RULE,
    &descriptions::values_only_in_prose::RULE,
    &descriptions::description_contradicts_schema::RULE,
    &descriptions::annotation_contradicts_purpose::RULE,
    &descriptions::near_duplicate_descriptions::RULE,
    &descriptions::duplicate_name::RULE,
    &descriptions::invalid_name::RULE,
    &descriptions::inconsistent_names::RULE,
    &descriptions::hidden_characters::RULE,
    &descriptions::injected_instructions::RULE,
    &descriptions::repeated_boilerplate::RULE,
    &descriptions::name_in_two_servers::RULE,
    &structure::unreadable_file::RULE,
    &structure::malformed_tool::RULE,
    &structure::required_without_property::RULE,
    &structure::invalid_schema::RULE,
    &structure::default_breaks_schema::RULE,
    &structure::client_rejects_schema::RULE,
    &structure::client_rejects_name::RULE,
    &structure::invalid_frontmatter::RULE,
    &structure::skill_name_mismatch::RULE,
    &structure::misspelt_frontmatter_key::RULE,
    &structure::instructions_too_large::RULE,
    &structure::invalid_manifest::RULE,
    &structure::literal_secret::RULE,
    &structure::invalid_plugin::RULE,
    &structure::invalid_settings::RULE,
    &structure::skill_listing_cut::RULE,
    &structure::too_many_tools::RULE,
    &structure::invalid_marker::RULE,
    &drift::missing_path::RULE,
    &drift::broken_link::RULE,
    &drift::missing_script::RULE,
    &drift::unpublished_package::RULE,
    &drift::missing_skill::RULE,
    &drift::claimed_tool_not_served::RULE,
    &drift::unknown_parameter::RULE,
    &drift::description_names_unserved_tool::RULE,
    &drift::undocumented_tool::RULE,
    &drift::wrong_server_name::RULE,
    &drift::breaking_change::RULE,
    &drift::manifest_version_mismatch::RULE,
    &drift::missing_name::RULE,
    &drift::catalogues_disagree::RULE,
    &drift::dead_hook::RULE,
    &drift::dead_permission::RULE,
    &drift::unknown_setting::RULE,
    &drift::missing_component::RULE,
    &drift::glob_matches_nothing::RULE,
    &drift::wrong_version::RULE,
    &drift::unused_dependency::RULE,
    &drift::refused_call::RULE,
    &drift::wrong_value::RULE,
    &drift::wrong_count::RULE,
    &drift::stale_passage::RULE,
    &drift::stale_copy::RULE,
    &drift::plugin_manifests_disagree::RULE,
    &drift::leaves_plugin::RULE,
    &drift::unlisted_plugin::RULE,
    &drift::unraised_version::RULE,
    &design::granularity_static_api_mapping::RULE,
    &design::overlapping_tools::RULE,
    &design::hardcoded_tool_list::RULE,
    &design::oversized_catalogue::RULE,
    &design::error_reported_as_success::RULE,
    &governance::no_instruction_file::RULE,
    &governance::instructions_shadowed::RULE,
    &governance::no_snapshot::RULE,
    &governance::unpinned_server::RULE,
    &governance::not_checked_in_ci::RULE,
    &governance::loose_suppression::RULE,
];
