//! Whether what a file names is still there.

pub mod context;
pub mod judge;
pub mod kinds;
pub mod mention;
