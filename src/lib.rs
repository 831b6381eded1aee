//! The core of ax-check. It does no IO, and has no clock or randomness: the same input gives the same bytes.
//!
//! Data goes one way: `syntax` → `surface` → `drift` → `rules` → `engine` → `report`. See docs/architecture.md.

pub mod api;
#[cfg(feature = "codegen")]
pub mod codegen;
pub mod drift;
#[cfg(feature = "source")]
pub mod editor;
pub mod engine;
pub mod limits;
pub mod report;
pub mod rules;
pub mod surface;
pub mod syntax;
pub mod text;
pub mod wasm;
mod workspace;

pub use engine::fix::apply_fixes;
pub use engine::inspect::inspect_surface;
pub use engine::lint_surface;
pub use report::format_report;
pub use report::reference::rules;
pub use workspace::Workspace;
