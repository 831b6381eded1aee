//! The core of ax-check. It does no IO, and has no clock or randomness: the same input gives the same bytes.
//!
//! Data goes one way: `syntax` → `surface` → `drift` → `rules` → `engine` → `report`, and a `session` gathers what they need.
//! See docs/architecture.md.
//! Those modules are private, so that the compiler finds what nothing uses.

// The full build finds what nothing uses.
#![cfg_attr(not(feature = "source"), allow(dead_code))]

pub mod api;
#[cfg(feature = "codegen")]
pub mod codegen;
mod drift;
pub mod editor;
mod engine;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod kept;
mod limits;
mod report;
mod rules;
pub mod session;
mod surface;
mod syntax;
mod text;
pub mod wasm;
mod workspace;

pub use drift::code::{Definer, Search, successor as find_successor};
pub use engine::baseline::create as create_baseline;
pub use engine::config::merge as merge_configs;
pub use engine::fix::apply_fixes;
pub use engine::inspect::inspect_surface;
pub use engine::lint_surface;
pub use engine::snapshot::create as create_snapshot;
pub use engine::tool_changes::compare_tools;
pub use report::format_report;
pub use report::reference::rules;
pub use surface::file::{Content, File};
pub use syntax::typed::from_json;
pub use workspace::Workspace;
