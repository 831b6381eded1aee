use serde::Serialize;

use super::{Severity, Tier};

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct RuleInfo {
    pub id: String,
    pub name: String,
    /// Such as "AXC-F".
    pub family: String,
    pub severity: Severity,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tier: Option<Tier>,
    /// When it fires, in one sentence. This and the next two may hold Markdown code spans.
    pub summary: String,
    pub why: String,
    pub limits: String,
    pub sources: Vec<String>,
    pub example: RuleExample,
}

/// With `options`, the rule fires on `before` and not on `after`. The first file of each is the one to show.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct RuleExample {
    pub before: Vec<ExampleFile>,
    pub after: Vec<ExampleFile>,
    #[cfg_attr(feature = "codegen", ts(type = "Options"))]
    pub options: Box<serde_json::value::RawValue>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct ExampleFile {
    pub path: String,
    pub content: String,
}

/// Facts of the core that hosts must agree with.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct About {
    pub version: String,
    /// A larger file is an AXC-S001 finding, so a host need not read it.
    pub max_file_bytes: u32,
    /// The names that `Options.clients` takes.
    pub clients: Vec<String>,
}
