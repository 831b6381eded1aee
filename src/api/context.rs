//! What each client loads before the user types.

use serde::Serialize;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub struct StartUp {
    pub clients: Vec<ClientLoad>,
    /// What installing each of the project's own plugins adds, for each client that it has a manifest for.
    pub plugins: Vec<PluginLoad>,
    /// Imported files of the tree that were not among those passed. Pass them and ask again.
    pub unread: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ClientLoad {
    pub client: String,
    pub title: String,
    /// The model's window, in tokens.
    pub window: u32,
    /// The sum of `loaded`. All counts are estimates.
    pub tokens: u32,
    /// The largest first.
    pub loaded: Vec<Load>,
    pub on_demand: Vec<Load>,
    /// What the client also loads, and is not counted.
    pub left_out: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(optional_fields))]
pub struct Load {
    pub kind: LoadKind,
    /// A file's path, a server's name, or what a listing holds.
    pub name: String,
    pub tokens: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum LoadKind {
    Instructions,
    Import,
    SkillListing,
    SubagentListing,
    Skill,
    Subagent,
    ServerInstructions,
    ToolNames,
    Tools,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
pub struct PluginLoad {
    pub name: String,
    /// Its folder.
    pub path: String,
    pub load: ClientLoad,
}
