//! Family F: whether what the files say is still true.

pub mod claimed_tool_not_served;
