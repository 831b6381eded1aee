//! Family G: the design of a catalogue.

pub mod error_reported_as_success;
mod families;
pub mod granularity_static_api_mapping;
pub mod hardcoded_tool_list;
pub mod overlapping_tools;
pub mod oversized_catalogue;
