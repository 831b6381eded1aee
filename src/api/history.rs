//! What the core wants to know of a project's code and past, and the host's answers.

use serde::{Deserialize, Serialize};

/// The mentions that the files alone cannot settle.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Questions {
    /// For `History.paths`: the files that are gone, and whose path or folder ends in one of these.
    pub paths: Vec<Question>,
    /// For `Code.absent`, and those that are absent for `History.names`. A flag has its dashes.
    pub names: Vec<Question>,
    /// Names that may be tools': for `Code.absent`, `Code.tools` and `Code.quoted`, and for `History.tools`.
    pub tools: Vec<Question>,
    /// For `History.names`: package scripts, make targets and other runners' tasks.
    pub scripts: Vec<Question>,
    /// Files that would settle a mention. Pass them with the role "context", and ask again: they may lead to others.
    pub files: Vec<String>,
    /// For `Code.types`: pass each file that declares such a type or adds to it, with the role "context".
    pub types: Vec<Question>,
    /// For `Code.parsers`: pass each file with such an extension that declares a command line, in the same way.
    pub parsers: Vec<Question>,
    /// For `Code.settings`: the files that may give such a variable, flag, constant, type or function a value.
    pub settings: Vec<Question>,
    /// For `History.dependencies`: names that may be those of packages that the project once had.
    pub dependencies: Vec<Question>,
    /// For `History.earlier`: each is the path of a file, as it was when the line was written.
    pub earlier: Vec<Question>,
    /// Whether the file of the question is what the file at the subject's path once was.
    pub copies: Vec<Question>,
    /// The tools that a change took away: for `Code`, as `tools`. Pass the code that has one, with the role "context".
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "codegen", ts(as = "Option<_>", optional))]
    pub retired: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub subject: String,
    /// The file and the line of the mention, for `History.lines`.
    pub path: String,
    pub line: u32,
    /// A change adds the line, or alters what it means, so the history before the change matters too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_new: Option<bool>,
}

/// What the project's code and configuration hold now.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Code {
    /// Those of `Questions.names` and `Questions.tools` that occur nowhere in it.
    pub absent: Vec<String>,
    /// Those of `absent` that occur in another case or with other separators.
    pub respelt: Vec<String>,
    /// The environment variables that it reads. One that ends in `_` is a prefix, from which it makes their names.
    pub variables: Vec<String>,
    /// Those of `Questions.tools` that it seems to define as tools, or keeps in constants, outside tests.
    pub tools: Vec<String>,
    /// Those of `Questions.tools` that are a whole string in a file that speaks of tools, outside tests.
    pub quoted: Vec<String>,
    /// Those of `Questions.tools` that a file of data has, outside tests. A server may make its tools from it.
    pub tabled: Vec<String>,
    /// Those of `Questions.types` whose files are all among the files that are passed.
    pub types: Vec<String>,
    /// The same for `Questions.parsers`.
    pub parsers: Vec<String>,
    /// For `Questions.settings`. Pass these files with the role "context".
    pub settings: Vec<SettingHolder>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct SettingHolder {
    pub name: String,
    pub path: String,
}

/// What the project once had.
#[derive(Debug, Clone, Default, Deserialize, Serialize, Hash)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct History {
    /// The latest change first.
    pub paths: Vec<FormerPath>,
    /// The latest change first.
    pub names: Vec<FormerName>,
    /// The names that were tools, and that the code still has as something else.
    pub tools: Vec<FormerName>,
    /// The packages that no manifest has and no code uses any longer, each under the name that was asked about.
    pub dependencies: Vec<FormerName>,
    /// Files as they were when a line of `lines` was written.
    pub earlier: Vec<EarlierText>,
    /// For `Questions.copies`.
    pub copies: Vec<FormerCopy>,
    /// When the lines that mention those were written. Any other line counts as older than every change.
    pub lines: Vec<WrittenLine>,
    /// Why the past is known in part, or not at all. The report repeats it.
    pub gap: Option<String>,
}

#[derive(Debug, Clone, Deserialize, Serialize, Hash)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct Commit {
    pub id: String,
    /// ISO 8601, in UTC.
    pub date: String,
}

#[derive(Debug, Clone, Deserialize, Serialize, Hash)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct FormerPath {
    pub path: String,
    /// Where the file is now, if it was moved.
    pub to: Option<String>,
    /// No move changed what it holds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unchanged: Option<bool>,
    /// The commit that took it away. None if the change is not committed.
    pub commit: Option<Commit>,
}

/// A file that is still what another once was.
#[derive(Debug, Clone, Deserialize, Serialize, Hash)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct FormerCopy {
    pub path: String,
    pub of: String,
}

#[derive(Debug, Clone, Deserialize, Serialize, Hash)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct FormerName {
    pub name: String,
    pub kind: NameKind,
    /// The file that defined it.
    pub path: String,
    /// What it is called now, if it was renamed.
    pub to: Option<String>,
    /// The commit that took it away. None if the change is not committed.
    pub commit: Option<Commit>,
}

/// What a name was defined as, the most telling first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum NameKind {
    Tool,
    Script,
    Flag,
    /// Of the environment.
    Variable,
    Type,
    Function,
    Constant,
    /// Of a type, or a key of a configuration file.
    Field,
    /// A package that a manifest asked for.
    Dependency,
}

#[derive(Debug, Clone, Deserialize, Serialize, Hash)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct WrittenLine {
    pub path: String,
    pub line: u32,
    /// The commit that last changed it. None if the line is not committed.
    pub commit: Option<Commit>,
}

#[derive(Debug, Clone, Deserialize, Serialize, Hash)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct EarlierText {
    pub path: String,
    /// The id of the commit.
    pub commit: String,
    pub text: String,
}
