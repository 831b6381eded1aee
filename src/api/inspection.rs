use serde::Serialize;

use super::{Confidence, Questions, Range};

/// What ax-check understood of the files, before any rule.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    /// The files that were read, each with its kind.
    pub files: Vec<InspectedFile>,
    pub catalogues: Vec<InspectedCatalogue>,
    pub tools: Vec<InspectedTool>,
    /// False if a catalogue may lack tools.
    pub complete: bool,
    /// The names that the files present as tools.
    pub claims: Vec<Claim>,
    /// Every place that names a known tool.
    pub references: Vec<Reference>,
    /// The keys that `Options.packages` should answer.
    pub packages: Vec<String>,
    /// What `Options.code` and `Options.history` should answer.
    pub questions: Questions,
    /// With `Options.candidates`: every mention that does not resolve, the dismissed ones too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidates: Option<Vec<Candidate>>,
    /// Each tool's closest earlier match, from half their words shared; closest first.
    pub similar: Vec<SimilarPair>,
    /// The pairs of tools that AXC-D013 reports, with the confidence that it gives them.
    pub duplicates: Vec<SimilarPair>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct InspectedFile {
    pub path: String,
    pub kind: String,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct InspectedCatalogue {
    pub name: String,
    pub path: String,
    /// Claims are compared with it.
    pub served: bool,
    pub complete: bool,
    /// Why it may lack tools.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub gaps: Vec<String>,
    pub tools: u32,
    pub tokens: u32,
}

#[derive(Debug, Clone, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct InspectedTool {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    pub catalogue: String,
    pub served: bool,
    pub path: String,
    pub range: Range,
    pub parameters: Vec<String>,
    /// False if it may have parameters that were not read.
    pub has_all_parameters: bool,
    /// An estimate of what its definition costs in a model's context.
    pub tokens: u32,
    /// A Markdown file or a manifest names it.
    pub documented: bool,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Claim {
    pub name: String,
    pub path: String,
    pub range: Range,
    pub served: bool,
    pub confidence: Confidence,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub evidence: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Reference {
    pub name: String,
    pub path: String,
    pub range: Range,
    /// "doc", "skill", "allow-list", "manifest", "description", "source" or "test".
    pub kind: String,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct SimilarPair {
    /// An index into `tools`.
    pub first: u32,
    /// An index into `tools`.
    pub second: u32,
    pub similarity: f64,
    /// "low" when the two are alike only through sentences that many tools repeat, or one names the other.
    pub confidence: Confidence,
    pub shared: Vec<String>,
    pub only_first: Vec<String>,
    pub only_second: Vec<String>,
}

/// What a signal does to a mention: add to its total, dismiss it, or keep its confidence low.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum SignalRole {
    Weight,
    Veto,
    Cap,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Candidate {
    /// Such as "path", "script", "tool" or "symbol".
    pub kind: String,
    pub name: String,
    pub path: String,
    pub range: Range,
    /// None if it was dismissed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<Confidence>,
    /// Those that fired. They change from release to release.
    pub signals: Vec<Signal>,
    /// The id of the signal that settled it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decided_by: Option<String>,
    /// Why the facts say nothing of it, if they do not refute it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unknown: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct Signal {
    pub id: String,
    pub role: SignalRole,
    pub weight: i32,
}
