//! What a session and its host say to each other.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Change, Code, History, Options, Role, Severity};

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Task {
    /// Load the files among `Options.tree` that are worth checking.
    Scan { plan: Box<Plan> },
    /// Load the source among `paths`, which lie under `prefix`. `shown` is the folder's name in a message.
    Source { prefix: String, paths: Vec<String>, shown: String },
    /// After a scan, find out what the code and its past say to the files. It can be repeated after edits.
    Inquire,
}

/// What a host knows of a run, beside its options.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Plan {
    /// The folders that the user named, each with its closing slash. The root is empty.
    pub folders: Vec<String>,
    /// Second names of files, through a symlinked folder.
    pub aliases: Vec<String>,
    /// The caller named a catalogue.
    pub has_servers: bool,
    /// The manuals are read, even with nothing to check them against.
    pub wants_manuals: bool,
    /// Tests and other source are read too, and any rule may run later.
    pub references: bool,
    /// No rule will run.
    pub tools_only: bool,
    pub git: GitUse,
    /// `Options.code` speaks for all of the code.
    pub is_code_given: bool,
    /// Some of the code cannot be read, so no name is known to be absent.
    pub hides_code: bool,
    /// What code that can no longer be read once said.
    pub notes: Option<CodeNotes>,
    /// What is learnt will be such notes, for names that no file has yet.
    pub takes_notes: bool,
    pub unseen: Option<Unseen>,
    /// Why git did not list the files that it tracks.
    pub unlisted: Option<String>,
    pub change: Option<Alterations>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum GitUse {
    #[default]
    Off,
    NoRepository,
    Ask,
}

/// What is unknown of the files that a sparse checkout leaves out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Unseen {
    Contents,
    Names,
}

/// As `Code`, but with the names that were found.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct CodeNotes {
    pub present: Vec<String>,
    pub respelt: Vec<String>,
    pub variables: Vec<String>,
    pub tools: Vec<String>,
    pub quoted: Vec<String>,
}

/// How the files differ from a base, as git tells it.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Alterations {
    pub since: String,
    /// False before the first commit.
    pub has_base: bool,
    pub files: Vec<Altered>,
    /// The new files that git has not compared with the deleted ones.
    pub unstaged: Vec<String>,
    #[cfg_attr(feature = "codegen", ts(type = "Options", optional))]
    pub settings: Option<Box<Options>>,
}

/// A file that was added, edited, moved or deleted.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct Altered {
    /// None if it was deleted.
    pub path: Option<String>,
    /// Its path in the base. None if it is new.
    pub from: Option<String>,
    /// Its content in the base, unless it was a symlink or a submodule.
    pub blob: Option<String>,
    /// The blob with its target in the base, if it was a symlink.
    pub link: Option<String>,
    pub submodule: Option<bool>,
}

/// What a session asks of its host. The answer comes in pieces.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Need {
    /// One piece a file, which is empty-handed if it cannot be read. Of a larger one: its start, if `or_head`.
    Read { paths: Vec<String>, max_bytes: u32, or_head: bool },
    /// Add these to the workspace. JSON: all the files that could not be read so far.
    Load { files: Vec<Wanted> },
    /// JSON: those at which there is anything, listed or not.
    Exists { paths: Vec<String> },
    /// JSON: a `RepositoryInfo`.
    Repository,
    /// JSON: the paths that may differ from HEAD, or null if any may.
    Edited,
    /// What the command prints.
    Git { args: Vec<String>, input: String },
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Wanted {
    pub path: String,
    pub role: Role,
    /// Though it is only context, the run must not pass without it.
    pub is_needed: bool,
    /// A page named it, so a symlink that leads out of the project is not followed.
    pub is_imported: bool,
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct RepositoryInfo {
    /// The way from its top to the project's root, as it is spelt on disk, with its closing slash.
    pub prefix: String,
    pub is_shallow: bool,
    /// The commits that are being merged into HEAD.
    pub merged: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct GitFailure {
    pub message: String,
    /// Git was stopped, and may have found nothing wrong.
    pub is_limit: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct Progress {
    /// Each with its id.
    pub needs: Vec<(u32, Need)>,
    /// Once the task is done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    /// What the session has set among its options.
    pub learnt: Learnt,
    /// With `Plan.takes_notes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<CodeNotes>,
    /// Git could not tell all of what changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change_failure: Option<GitFailure>,
    /// It could not tell all of the history before the change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub past_failure: Option<GitFailure>,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Learnt {
    pub severity: FxHashMap<String, Severity>,
    pub house_folders: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Code>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<History>,
    /// Without its settings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
}
