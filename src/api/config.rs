use rustc_hash::FxHashMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Confidence, HouseRule, Severity, TextOr};

/// The content of ax-check.config.json. Paths and globs are relative to the project's root.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS, schemars::JsonSchema), ts(optional_fields))]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Config {
    #[serde(rename = "$schema", skip_serializing)]
    pub schema: Option<String>,
    /// The format's version. Default 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    /// Other config files, by their path from this one or in an installed npm package. Later ones win, and this one last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "codegen", ts(type = "string | string[]", optional))]
    pub extends: Option<TextOr<Vec<String>>>,
    /// Rule ids, rule names, or families such as "AXC-F", to run alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub only: Vec<String>,
    /// Rule ids, rule names or families to switch off.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub disable: Vec<String>,
    /// Another level for a rule or family.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub severity: Option<FxHashMap<String, Severity>>,
    /// "low" also shows the findings that rest on a guess.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min_confidence: Option<Confidence>,
    /// The similarity from which AXC-D013 reports. Default 0.8.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duplicate_threshold: Option<f64>,
    /// Names or globs of tools that exist though they are not served.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub known_tools: Vec<String>,
    /// By a server's name: whether the project publishes or only uses it, and which files speak of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub servers: Option<FxHashMap<String, ServerScope>>,
    /// Whose limits count; "+name" adds to the default.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub clients: Vec<String>,
    /// Globs of paths that get no findings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub ignore: Vec<String>,
    /// Settings for some paths; later ones win.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub overrides: Vec<Override>,
    /// Rules of the project's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub house_rules: Vec<HouseRule>,
    /// The lowest level that fails a run. Default "error".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fail_on: Option<FailOn>,
    /// The path of a baseline file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<String>,
}

/// A config file over those that it extends.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub struct MergedConfig {
    pub config: Config,
    /// All that is in force, by key.
    pub settings: Vec<Setting>,
}

/// A key's value, or one entry of a key that adds up.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct Setting {
    pub key: String,
    /// The rule of a `severity`, the name of a server, or the id of a house rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[cfg_attr(feature = "codegen", ts(type = "unknown"))]
    pub value: Box<RawValue>,
    /// The file that sets it. Nothing for a default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS, schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum FailOn {
    Error,
    Warning,
    Info,
    Never,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS, schemars::JsonSchema), ts(optional_fields))]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Override {
    /// Globs of the paths that this applies to.
    pub files: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub disable: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub severity: Option<FxHashMap<String, Severity>>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS, schemars::JsonSchema), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
pub struct ServerScope {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<ServerRole>,
    /// Globs of the files that are checked against it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paths: Option<Vec<String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS, schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ServerRole {
    /// The project's own: its manuals are checked against it, and its descriptions are linted.
    Published,
    /// Another's: only agent files are checked against it, and its descriptions only for dangers.
    Used,
}

/// Findings that a project has accepted for now.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct Baseline {
    #[cfg_attr(feature = "codegen", ts(type = "1"))]
    pub version: u32,
    pub findings: Vec<BaselineEntry>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct BaselineEntry {
    pub rule: String,
    pub path: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    pub fingerprint: String,
    /// How many findings with this fingerprint are accepted.
    pub count: u32,
}
