use serde::{Deserialize, Serialize};

use super::{Cause, Compared};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    #[cfg_attr(feature = "codegen", ts(type = "1"))]
    pub version: u32,
    /// By path, position and rule.
    pub findings: Vec<Finding>,
    /// Rules that lacked an input, and files that were not read. Skipped is not passed.
    pub skipped: Vec<Skipped>,
    /// Why the run could not do its job, whatever its findings: a catalogue that cannot be read, or nothing to audit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub failures: Vec<Failure>,
    /// What else limited the run, such as a history that could not be read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub notes: Vec<String>,
    /// Set when only family G was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    pub observations: Vec<Observation>,
    pub summary: Summary,
    /// What was compared with what.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checked: Option<Checked>,
    /// Set when the findings are only those of a change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<Compared>,
    /// At most two commands that would check more.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub next_steps: Vec<Step>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Checked {
    /// One that is in the source and also served or saved counts once.
    pub tools: u32,
    /// The Markdown files that were compared with those tools.
    pub pages: u32,
    /// The paths, links, scripts and names that were looked up in the project.
    pub references: u32,
    /// The project is a server, and none of its tools could be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub has_unread_server: Option<bool>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub struct Step {
    pub command: String,
    /// What it would do, to follow the word "to".
    pub gain: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// Such as "AXC-F006", or the id of a house rule.
    pub rule: String,
    /// Such as "claimed-tool-not-served".
    pub name: String,
    pub severity: Severity,
    pub confidence: Confidence,
    /// What is wrong.
    pub message: String,
    /// What to do.
    pub help: String,
    pub path: String,
    pub range: Range,
    /// The bare name that it is about: a tool, parameter, path or script.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub suggestions: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub related: Vec<Related>,
    /// The likeliest fix, and the only one that `applyFixes` applies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// What a person may choose in place of `fix`, or where no fix is likely enough. None of them is safe.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub other_fixes: Vec<Fix>,
    /// In a report on a change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub similarity: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tier: Option<Tier>,
    /// The signals that decided it, each with its weight.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub evidence: Vec<String>,
    /// The same for as long as the fault is, wherever its line moves.
    #[serde(default)]
    pub fingerprint: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub context: Option<Impact>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS, schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Info,
    Warning,
    Error,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS, schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Confidence {
    Low,
    High,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Tier {
    ReleaseBlocker,
    FixThisSprint,
    Backlog,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub enum Verdict {
    #[serde(rename = "READY")]
    Ready,
    #[serde(rename = "READY WITH FOLLOW-UP")]
    ReadyWithFollowUp,
    #[serde(rename = "NOT READY")]
    NotReady,
    #[serde(rename = "INCOMPLETE")]
    Incomplete,
}

/// Lines and columns start at 1, offsets at 0; columns and offsets count UTF-16 units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct Position {
    pub line: u32,
    pub column: u32,
    pub offset: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct Related {
    pub path: String,
    pub range: Range,
    pub message: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct Fix {
    /// A safe fix cannot change what the file means.
    pub safe: bool,
    pub edits: Vec<Edit>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct Edit {
    pub path: String,
    pub range: Range,
    pub text: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct Skipped {
    /// A rule's id, or "*" for a file that no rule read.
    pub rule: String,
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct Failure {
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<Range>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Observation {
    pub server: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub observed_at: Option<String>,
    pub tools: u32,
    /// False if the list may lack tools.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub files: u32,
    pub errors: u32,
    pub warnings: u32,
    pub infos: u32,
    /// Silenced by a comment or the baseline.
    pub suppressed: u32,
    /// Findings of low confidence, shown or not.
    pub low_confidence: u32,
    /// The baseline's entries that accept a finding which is no longer there. Left out if there is none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stale_baseline: Option<u32>,
}

/// Who else names the tool that a finding is about.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct Impact {
    pub affected_modules: Vec<String>,
    pub symbols_analyzed: u32,
    pub impact_score: ImpactScore,
    pub callers: Vec<Caller>,
    pub test_files: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub enum ImpactScore {
    #[serde(rename = "LOW")]
    Low,
    #[serde(rename = "MEDIUM")]
    Medium,
    #[serde(rename = "HIGH")]
    High,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(untagged)]
#[serde(from = "CallerFields")]
pub enum Caller {
    Place { path: String, line: u32, kind: String },
    More { note: String },
}

/// Serde's reader for an untagged enum is too large for the slim build.
#[derive(Default, Deserialize)]
#[serde(default)]
struct CallerFields {
    path: String,
    line: u32,
    kind: String,
    note: Option<String>,
}

impl From<CallerFields> for Caller {
    fn from(CallerFields { path, line, kind, note }: CallerFields) -> Self {
        note.map_or(Self::Place { path, line, kind }, |note| Self::More { note })
    }
}
