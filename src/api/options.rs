use rustc_hash::FxHashMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Baseline, Change, Code, Confidence, History, HouseRule, Override, ServerScope, Severity};

/// Why the host passed a file. The strongest reason comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// The user named it: it is linted even if it lies among tests or fixtures.
    Named,
    /// A folder scan found it: if it turns out to be nothing that ax-check reads, nothing is said.
    Found,
    /// It is read to judge other files, and gets no findings.
    Context,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Options {
    /// What is really served. The tools in the source count too, unless one of these is their server.
    pub servers: Vec<Server>,
    /// What was served. A snapshot stands in for an absent server of its name and never adds to a present one.
    pub snapshots: Vec<Server>,
    /// By a server's name: what it is to the project, in place of what would be worked out.
    pub server_scopes: FxHashMap<String, ServerScope>,
    /// Every path of the project. Without it, path drift is skipped.
    pub tree: Option<Tree>,
    /// Whether a package is published, by keys such as "npm:left-pad" and "pypi:requests".
    pub packages: Option<FxHashMap<String, bool>>,
    /// What the code holds, in answer to `Inspection.questions`.
    pub code: Option<Code>,
    /// What the project once had, in answer to `Inspection.questions`. With it, manuals are checked too.
    pub history: Option<History>,
    /// Report only what this change broke. In `history`, what has no commit is then its work.
    pub change: Option<Change>,
    /// Rule ids, rule names, or families such as "AXC-F". Default: all but AXC-V.
    pub only: Vec<String>,
    pub disable: Vec<String>,
    pub severity: FxHashMap<String, Severity>,
    /// Default "high".
    pub min_confidence: Option<Confidence>,
    /// The similarity from which AXC-D013 reports, above 0 and at most 1. Default 0.8.
    pub duplicate_threshold: Option<f64>,
    /// Names or globs of tools that exist though they are not served (behind a flag or a sign-in).
    pub known_tools: Vec<String>,
    /// Whose limits count. Default: the mainstream clients, without strict modes. "+name" adds to the default.
    pub clients: Vec<String>,
    /// Globs of paths that get no findings.
    pub ignore: Vec<String>,
    /// Settings for some paths; later ones win.
    pub overrides: Vec<Override>,
    /// Rules of the project's own. Their family is "AXC-H".
    pub house_rules: Vec<HouseRule>,
    /// Under these folders, house rules also check the files whose role is "context". Each ends in a slash; the root is "".
    pub house_folders: Vec<String>,
    /// Findings to leave out, from `createBaseline`.
    pub baseline: Option<Baseline>,
    /// Files that the host could not read. Each becomes an AXC-S001 finding.
    pub unreadable: Vec<Unreadable>,
    /// Give each finding about a tool its `context`.
    pub impact: bool,
    /// Have `inspectSurface` list the `candidates`.
    pub candidates: bool,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Server {
    pub name: String,
    /// Raw, as served, malformed ones too.
    #[cfg_attr(feature = "codegen", ts(type = "unknown[]", optional))]
    pub tools: Option<Box<RawValue>>,
    /// In place of `tools`: which of `files` holds the catalogue, or a source file or a folder of them.
    pub path: Option<String>,
    #[cfg_attr(feature = "codegen", ts(type = "unknown[]", optional))]
    pub prompts: Option<Box<RawValue>>,
    pub instructions: Option<String>,
    /// When the catalogue was seen, in ISO 8601.
    pub observed_at: Option<String>,
    /// False if the list may lack tools. No claim of absence is then of high confidence.
    pub complete: Option<bool>,
    /// The file, the command, or the URL less its user and query.
    pub origin: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Tree {
    /// Files, relative to the project's root.
    pub paths: Vec<String>,
    /// Each link's target, as written.
    pub symlinks: Option<FxHashMap<String, String>>,
    pub submodules: Option<Vec<String>>,
    #[serde(skip)]
    pub(crate) kept: crate::kept::Kept,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Unreadable {
    pub path: String,
    pub reason: String,
}

/// What a folder scan is for.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct ScanPurpose {
    /// There is a catalogue or a history, so README files and the other manuals are read.
    pub docs: bool,
    /// Source that mentions a tool API is read.
    pub source: bool,
    /// Source that was read already. The constants beside it are read too, and the prompts of its server.
    pub beside: Vec<String>,
    /// Tests, fixtures and all other source are read as context, for the places that name a tool.
    pub references: bool,
    /// Globs of paths to leave out.
    pub ignore: Vec<String>,
}

/// Files that a folder scan should pass in.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct WantedFiles {
    pub paths: Vec<String>,
    /// Pass a file only if it holds one of these; empty means always.
    pub if_contains: Vec<String>,
    /// The files say something about the others, so they are wanted even when the user named other paths.
    pub context: bool,
    /// The files are wanted only for the places that name a tool: pass them with the role "context".
    pub references_only: bool,
    /// The files are source.
    pub source: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    #[default]
    Text,
    Sarif,
    Github,
    /// One line a finding, without snippets.
    Compact,
    /// For a job summary, or a comment on a pull request.
    Markdown,
    /// GitLab's Code Quality report. The slim build lacks this and the next two.
    Gitlab,
    Junit,
    /// One page that needs no other file.
    Html,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct FormatOptions {
    /// Default "text".
    pub format: Option<Format>,
    /// Use ANSI colours.
    pub color: Option<bool>,
    /// Show every info finding, and the signals that decided a finding.
    pub verbose: Option<bool>,
    /// The servers that were linted, so that findings on `mcp:NAME` show their line.
    pub servers: Option<Vec<Server>>,
    /// The house rules that ran, so that SARIF describes them.
    pub house_rules: Option<Vec<HouseRule>>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct FixOptions {
    /// Also apply the fixes that may change what a file means.
    #[serde(rename = "unsafe")]
    pub include_unsafe: Option<bool>,
}
