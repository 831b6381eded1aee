//! Family S: whether clients can read the files and schemas.

mod checker;
pub mod client_rejects_name;
pub mod client_rejects_schema;
pub mod default_breaks_schema;
mod header_marks;
mod hook_shapes;
pub mod instructions_too_large;
pub mod invalid_frontmatter;
pub mod invalid_manifest;
pub mod invalid_marker;
pub mod invalid_plugin;
pub mod invalid_schema;
pub mod invalid_settings;
pub mod literal_secret;
mod lost_lists;
pub mod malformed_tool;
mod mcp_config;
pub mod misspelt_frontmatter_key;
pub mod required_without_property;
pub mod skill_listing_cut;
pub mod skill_name_mismatch;
pub mod too_many_tools;
pub mod unreadable_file;
