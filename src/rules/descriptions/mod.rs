//! Family D: whether a model can choose by the names and descriptions.

pub mod annotation_contradicts_purpose;
pub mod description_contradicts_schema;
pub mod description_repeats_name;
pub mod description_too_long;
pub mod description_too_short;
pub mod duplicate_name;
pub mod hidden_characters;
pub mod inconsistent_names;
pub mod injected_instructions;
pub mod invalid_name;
pub mod missing_description;
pub mod name_in_two_servers;
pub mod near_duplicate_descriptions;
pub mod neighbour_not_named;
pub mod placeholder_description;
pub mod promotional_description;
pub mod repeated_boilerplate;
pub mod skill_without_trigger;
pub mod undescribed_parameters;
pub mod values_only_in_prose;
