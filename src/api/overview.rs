//! The reports of many repositories, side by side.

use serde::{Deserialize, Serialize};

use super::{FailOn, Report};

/// All that an overview has of one repository. It has a report or an error.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct RepositoryReport {
    pub name: String,
    /// Why it could not be checked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// From its config file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fail_on: Option<FailOn>,
    /// Of the client that loads the most.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start_up: Option<StartUpCost>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub report: Option<Report>,
    /// The lines that its findings point to.
    #[serde(default)]
    pub lines: Vec<MarkedLine>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub struct StartUpCost {
    pub client: String,
    pub tokens: u32,
}

/// Cut if it is long, and with secrets masked.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub struct MarkedLine {
    pub path: String,
    /// The offsets of the range that is marked.
    pub offsets: (u32, u32),
    pub before: String,
    pub marked: String,
    pub after: String,
}

/// The little that is kept of each repository until all are done.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct OverviewRow {
    /// Its place among those asked for, which names its part of the page.
    pub index: u32,
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub summary: super::Summary,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start_up: Option<StartUpCost>,
    pub rules: Vec<RuleCount>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub struct RuleCount {
    pub rule: String,
    pub name: String,
    pub findings: u32,
    pub repositories: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum OverviewFormat {
    Text,
    Json,
    Html,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub struct OverviewPart {
    pub row: OverviewRow,
    pub text: String,
}

/// An overview is `head`, the parts in `order` with `separator` between them, and `tail`.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub struct OverviewFrame {
    pub head: String,
    pub order: Vec<u32>,
    pub separator: String,
    pub tail: String,
}
