//! How a rule is declared.

use super::Findings;
use crate::api::{HouseRule, Severity, Tier};
use crate::drift::Project;
use crate::drift::pipeline::Page;

/// An input without which a rule is skipped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// Any tool definitions.
    Tools,
    /// A catalogue that says what is served.
    Served,
    /// A snapshot, and its server.
    Snapshot,
    Tree,
    Packages,
    /// A search of the project's code, or its history.
    Code,
    Source,
}

/// How much a rule has to see.
#[derive(Clone, Copy)]
pub enum Check<'a> {
    /// One linted file, beside what the summaries of the others say. Its findings are kept while those stay the same.
    File(FileCheck),
    /// All of them. It runs again after every edit.
    Project(ProjectCheck),
    /// The second also sees what the first has found.
    Both(FileCheck, ProjectCheck),
    /// What the settings spell out.
    House(&'a HouseRule),
}

pub type FileCheck = fn(Page, &mut Findings);
pub type ProjectCheck = fn(&Project, &mut Findings);

impl Check<'_> {
    pub fn parts(self) -> (Option<FileCheck>, Option<ProjectCheck>) {
        match self {
            Self::File(of_file) => (Some(of_file), None),
            Self::Project(of_project) => (None, Some(of_project)),
            Self::Both(of_file, of_project) => (Some(of_file), Some(of_project)),
            Self::House(_) => (None, None),
        }
    }
}

impl Needs {
    pub const NOTHING_SERVED: &str = "no catalogue says what is served";
}

/// With `options`, the rule must fire on `before`, and not once `after` is laid over it. Tests hold it to that.
#[derive(Clone, Copy)]
pub struct Example {
    /// Paths and contents. The first is the one to show.
    pub before: &'static [(&'static str, &'static str)],
    /// The files that change or are added.
    pub after: &'static [(&'static str, &'static str)],
    /// JSON.
    pub options: &'static str,
}

#[derive(Clone, Copy)]
pub struct Rule<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub severity: Severity,
    pub needs: Needs,
    /// For `audit`.
    pub tier: Option<Tiering>,
    /// When it fires, in one sentence.
    pub summary: &'a str,
    pub why: &'static str,
    pub limits: &'static str,
    pub sources: &'static [&'static str],
    pub example: Example,
    pub check: Check<'a>,
}

#[derive(Debug, Clone, Copy)]
pub enum Tiering {
    /// Rises one step in code that executes tools.
    From(Tier),
    Pinned(Tier),
}

impl<'a> Rule<'a> {
    /// Such as "AXC-F".
    pub fn family(&self) -> &'a str {
        if self.house().is_some() { super::house::FAMILY } else { &self.id[..5] }
    }

    pub fn house(&self) -> Option<&'a HouseRule> {
        if let Check::House(own) = self.check { Some(own) } else { None }
    }
}

/// Where the facts behind several rules are written down.
pub mod sources {
    pub const MCP: &str =
        "The MCP specification, Tools: https://modelcontextprotocol.io/specification/2025-11-25/server/tools";
    pub const SKILLS: &str = "The Agent Skills specification: https://agentskills.io/specification";
    pub const DEFINING_TOOLS: &str =
        "Anthropic, Define tools: https://platform.claude.com/docs/en/agents-and-tools/tool-use/define-tools";
    pub const WRITING_TOOLS: &str =
        "Anthropic, Writing effective tools for agents: https://www.anthropic.com/engineering/writing-tools-for-agents";
    pub const CLAUDE_MEMORY: &str = "Claude Code, Memory: https://code.claude.com/docs/en/memory";
    pub const CLAUDE_MCP: &str = "Claude Code, MCP: https://code.claude.com/docs/en/mcp";
    pub const CLAUDE_SKILLS: &str = "Claude Code, Skills: https://code.claude.com/docs/en/skills";
    pub const CLAUDE_HOOKS: &str = "Claude Code, Hooks: https://code.claude.com/docs/en/hooks";
    pub const CLAUDE_PERMISSIONS: &str = "Claude Code, Permissions: https://code.claude.com/docs/en/permissions";
    pub const CLAUDE_PLUGINS: &str = "Claude Code, Plugins: https://code.claude.com/docs/en/plugins-reference";
    pub const JSON_SCHEMA: &str = "JSON Schema 2020-12: https://json-schema.org/draft/2020-12";
    pub const CLIENTS: &str = "The table of client limits, docs/clients.md";
    pub const SMELLS: &str = "A study of 856 tool descriptions: arXiv 2602.14878";
    pub const STALE_REFERENCES: &str =
        "A study of 356 repositories, 23% of them with stale references in instruction files: arXiv 2606.09090";
}

/// Options that several examples share.
pub mod given {
    pub const NOTHING: &str = "{}";
    pub const TREE: &str = r#"{"tree": {"paths": []}}"#;
    pub const SERVER: &str = r#"{"servers": [{"name": "post", "path": "tools.json"}]}"#;
    /// The catalogue that `SERVER` points to.
    pub const TOOLS: (&str, &str) = (
        "tools.json",
        r#"[{
  "name": "track_parcel",
  "description": "Gives a parcel's last scan and expected delivery time.",
  "inputSchema": {"type": "object", "properties": {"parcel_id": {"type": "string", "description": "As on the label."}}}
}]"#,
    );
}
