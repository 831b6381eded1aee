//! Whether what a file says is still true. Every kind of statement takes one way:
//!
//! ```text
//! passage → statement → compare → history → judge → a rule words the finding
//! ```

pub mod answer;
pub mod audience;
pub mod case;
pub mod code;
pub mod copies;
pub mod cues;
pub mod described;
pub mod framing;
pub mod generated;
pub mod history;
pub mod judge;
pub mod kinds;
pub mod memory;
pub mod mention;
pub mod passage;
pub mod pipeline;
pub mod programs;
mod project;
pub mod questions;
pub mod references;
pub mod rows;
pub mod symbols;
pub mod values;

pub use project::Project;
