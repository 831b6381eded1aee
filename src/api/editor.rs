//! What an editor is told about a place in a file.

use serde::{Deserialize, Serialize};

use super::Range;

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub struct Cursor {
    pub path: String,
    /// In UTF-16 units.
    pub offset: u32,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub struct Location {
    pub path: String,
    pub range: Range,
}

/// A tool's name under the cursor.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct ToolAt {
    pub name: String,
    pub range: Range,
    /// Its description, parameters and cost, as Markdown.
    pub card: String,
    /// Several if several servers have a tool of this name.
    pub definitions: Vec<Location>,
    /// Why it cannot be renamed, as a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rename_refusal: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub struct Completion {
    /// What takes the place of `range`.
    pub text: String,
    pub range: Range,
    pub server: String,
    /// As in `ToolAt`.
    pub card: String,
}

/// The comments that would silence a finding. A format without comments has none.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Silencers {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub here: Option<super::Edit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_file: Option<super::Edit>,
}
