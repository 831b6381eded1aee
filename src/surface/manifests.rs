//! The servers that a project's MCP configs define.

use super::catalogue::Catalogue;
use super::kind::FileKind;
use super::served::same_server;
use super::{Surface, SurfaceFile};
use crate::syntax::{Member, Value};

pub const ROOT_KEYS: [&str; 3] = ["mcpServers", "servers", "mcp_servers"];

pub struct ConfiguredServer<'s, 'a> {
    pub file: &'s SurfaceFile<'a>,
    pub entry: &'a Member<'a>,
}

impl<'a> ConfiguredServer<'_, 'a> {
    pub fn name(&self) -> &'a str {
        &self.entry.key
    }

    pub fn url(&self) -> Option<&'a str> {
        self.entry.value.first_of(&["url", "httpUrl", "serverUrl"])?.as_str()
    }

    /// Whether it is for the server that gave a catalogue.
    pub fn starts(&self, catalogue: &Catalogue) -> bool {
        let command = self.words().iter().filter_map(|word| word.as_str()).collect::<Vec<_>>().join(" ");
        let address = self.url().and_then(|url| url.split('?').next());
        same_server(self.name(), catalogue.name)
            || catalogue.origin.is_some_and(|origin| origin == command || Some(origin) == address)
    }

    /// The command and its arguments.
    pub fn words(&self) -> Vec<&'a Value<'a>> {
        let settings = &self.entry.value;
        // OpenCode has them in one list.
        settings
            .get("command")
            .into_iter()
            .chain(settings.items_of("command"))
            .chain(settings.items_of("args"))
            .filter(|word| word.as_str().is_some())
            .collect()
    }
}

/// A server's name as it stands in `mcp__server__tool`.
pub fn as_client_spells(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_")
}

pub fn servers_of<'a>(root: &'a Value<'a>) -> &'a [Member<'a>] {
    // A plugin's .mcp.json may list its servers at the top level.
    let is_bare = || root.members().iter().all(|member| member.value.has("command") || member.value.has("url"));
    // OpenCode has them in `mcp`, or from version 2 in its `servers`. Gemini CLI has settings there.
    let in_mcp = || {
        let mcp = root.get("mcp")?;
        mcp.get("servers").or(mcp.members().iter().any(|member| member.value.has("type")).then_some(mcp))
    };
    root.first_of(&ROOT_KEYS).or_else(in_mcp).or_else(|| is_bare().then_some(root)).map_or(&[], Value::members)
}

pub fn configured_servers<'s, 'a>(surface: &'s Surface<'a>) -> impl Iterator<Item = ConfiguredServer<'s, 'a>> {
    configured_in(&surface.files)
}

pub fn configured_in<'s, 'a>(files: &'s [SurfaceFile<'a>]) -> impl Iterator<Item = ConfiguredServer<'s, 'a>> {
    let configs = files.iter().filter(|file| matches!(file.kind, FileKind::McpConfig | FileKind::Plugin));
    configs.flat_map(|file| {
        file.root().map_or(&[][..], servers_of).iter().map(move |entry| ConfiguredServer { file, entry })
    })
}
