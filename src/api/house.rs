use serde::{Deserialize, Serialize};

use super::{Severity, TextOr};

/// A rule of the project's own. It has `files` or `tools`, and `require` or `forbid`.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS, schemars::JsonSchema), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct HouseRule {
    /// What findings, settings and comments call it.
    pub id: String,
    /// Globs of the files to check. Beside `tools`, of the files whose tools are checked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "codegen", ts(type = "string | string[]", optional))]
    pub files: Option<TextOr<Vec<String>>>,
    /// Check this part of each tool.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tools: Option<ToolPart>,
    /// What must be there. A string is a text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "codegen", ts(type = "string | Wording", optional))]
    pub require: Option<TextOr<Wording>>,
    /// What must not be there. A string is a text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "codegen", ts(type = "string | Wording", optional))]
    pub forbid: Option<TextOr<Wording>>,
    /// What to do instead, or why.
    pub message: String,
    /// Default "warning".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Severity>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS, schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ToolPart {
    Name,
    Description,
}

/// Exactly one of these.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS, schemars::JsonSchema), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
pub struct Wording {
    /// Whole words in this case, wherever the lines are wrapped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// A regular expression without look-around or back references.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    /// The words of a Markdown heading of any level, in any case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<String>,
}
