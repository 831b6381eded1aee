//! What changed in a project's tools.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ToolChanges {
    /// Of this format.
    pub version: u32,
    /// What the tools were compared with, such as "v1.2.0".
    pub since: String,
    /// The part of a semantic version that should rise.
    pub bump: Bump,
    /// Only those that changed, in the order of their names.
    pub tools: Vec<ChangedTool>,
    /// How many tools there are.
    pub count: BeforeAndAfter,
    /// Estimates, for all tools.
    pub tokens: BeforeAndAfter,
    /// Why either side may lack tools. Empty if both were read whole.
    pub gaps: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Bump {
    None,
    Patch,
    Minor,
    Major,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub struct BeforeAndAfter {
    pub before: u32,
    pub after: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct ChangedTool {
    pub name: String,
    pub server: String,
    pub status: ToolStatus,
    /// Its former name, if it was renamed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// A call that worked may now fail.
    pub breaking: bool,
    pub tokens: BeforeAndAfter,
    pub changes: Vec<ToolChange>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ToolStatus {
    Added,
    Removed,
    Renamed,
    Changed,
    /// It is no longer found, but the code still has its name and was not read whole.
    Unread,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct ToolChange {
    pub kind: ToolChangeKind,
    /// With dots, if it is nested. None if the change is to the tool itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parameter: Option<String>,
    pub breaking: bool,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ToolChangeKind {
    Added,
    Removed,
    Renamed,
    Type,
    Required,
    Values,
    Bound,
    Default,
    Description,
    Annotations,
}
