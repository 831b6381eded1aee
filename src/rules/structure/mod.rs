//! Family S: whether clients can read the files and schemas.

mod checker;
pub mod client_rejects_name;
pub mod client_rejects_schema;
pub mod default_breaks_schema;
pub mod instructions_too_large;
pub mod invalid_frontmatter;
pub mod invalid_manifest;
pub mod invalid_schema;
pub mod literal_secret;
pub mod malformed_tool;
mod mcp_config;
pub mod misspelt_frontmatter_key;
pub mod required_without_property;
pub mod skill_name_mismatch;
pub mod unreadable_file;
