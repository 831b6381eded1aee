//! Family F: whether what the files say is still true.

pub mod breaking_change;
pub mod broken_link;
pub mod catalogues_disagree;
pub mod claimed_tool_not_served;
pub mod dead_hook;
pub mod dead_permission;
pub mod description_names_unserved_tool;
pub mod glob_matches_nothing;
pub mod manifest_version_mismatch;
mod members;
pub mod missing_component;
pub mod missing_name;
pub mod missing_path;
pub mod missing_script;
pub mod missing_skill;
mod permission_form;
mod retired;
mod scopes;
mod settings;
mod setup;
pub mod undocumented_tool;
pub mod unknown_parameter;
pub mod unknown_setting;
pub mod unpublished_package;
mod usage;
pub mod wrong_server_name;
