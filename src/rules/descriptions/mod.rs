//! Family D: whether a model can choose by the names and descriptions.

pub mod duplicate_name;
pub mod missing_description;
pub mod near_duplicate_descriptions;
pub mod placeholder_description;
