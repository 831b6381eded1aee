//! Family V: how the project keeps its surface.

pub mod instructions_shadowed;
pub mod loose_suppression;
pub mod no_instruction_file;
pub mod no_snapshot;
pub mod not_checked_in_ci;
pub mod unpinned_server;
