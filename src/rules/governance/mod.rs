//! Family V: how the project keeps its surface.

pub mod loose_suppression;
