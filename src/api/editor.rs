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

/// A name under the cursor.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct NameAt {
    pub name: String,
    pub range: Range,
    /// What it is, as Markdown. Empty if only files that are not loaded could tell.
    pub card: String,
    pub definitions: Vec<Location>,
    /// Why it cannot be renamed, as a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rename_refusal: Option<String>,
    /// The file or folder that has this name, and moves when it is renamed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namesake: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub struct Completion {
    /// What takes the place of `range`.
    pub text: String,
    pub range: Range,
    /// What it is, in a few words.
    pub detail: String,
    /// As in `NameAt`.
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
