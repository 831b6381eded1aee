//! Which of a project's files a folder scan reads.

use super::kind::{self, FileKind};
use super::tree::Tree;
use crate::api::{self, Scope, Selection};
use crate::text::{glob, paths};

const JSON_MARKERS: &[&str] = &[
    "\"inputSchema\"", "\"input_schema\"", "\"functionDeclarations\"", "\"function_declarations\"", "\"tools\"",
    "\"parameters\"", "\"mcpServers\"", "\"mcp_config\"", "\"manifest_version\"", "\"dxt_version\"", "\"remotes\"",
    "\"registryType\"", "server.schema.json", "\"serverInfo\"", "server-card",
];

/// A source file with none of these defines no tool that the scan could see.
pub const SOURCE_MARKERS: &[&str] = &[
    "tool(", "Tool(", "Tool<", "Tool[", ".tool", "@tool", "_tool", "inputSchema", "input_schema", "ListTools",
    "tools/list", "McpServer", "FastMCP", "MCPServer", "modelcontextprotocol", "ToolTask", "ToolDefinition", "_TOOL",
    "TOOL_", "ToolName",
];

const REFERENCE_EXTENSIONS: &[&str] =
    &["go", "rs", "java", "kt", "cs", "rb", "php", "swift", "sh", "yaml", "yml", "toml", "snap"];

#[derive(Clone, Copy, PartialEq)]
enum Want {
    Always,
    Context,
    IfJsonSniffs,
    IfSourceSniffs,
    /// A module in a folder of tools may define one without naming any tool API.
    IfDescribed,
    References,
}

fn want(path: &str, tree: &Tree, scope: &Scope) -> Option<Want> {
    let kind = FileKind::of_path(path, tree);
    let name = paths::file_name(path);
    if kind.is_context() && (kind == FileKind::Gitignore || !kind::is_vendored(path)) {
        return Some(Want::Context);
    }
    if kind::is_vendored(path) || glob::any_selects(&scope.ignore, path) || name.contains("lock.") {
        return None;
    }
    let is_searched = kind != FileKind::Other || REFERENCE_EXTENSIONS.contains(&paths::extension(path));
    let for_references = (scope.references && is_searched && kind != FileKind::JsonLines).then_some(Want::References);
    if kind::is_test(path) {
        return for_references;
    }
    match kind {
        FileKind::Doc | FileKind::SkillPage
            if kind::is_history(path) && tree.skill_folder(path).is_none_or(str::is_empty) =>
        {
            None
        }
        FileKind::SkillPage if name.eq_ignore_ascii_case("changelog.md") => None,
        FileKind::Doc => {
            let is_manual = name.to_ascii_lowercase().starts_with("readme")
                || (matches!(paths::parent(path), "" | ".github") && !name.starts_with('.'))
                || path.split('/').any(|folder| matches!(folder, "docs" | "doc"));
            if scope.docs && is_manual { Some(Want::Always) } else { for_references }
        }
        FileKind::McpConfig
            if paths::parent(path).is_empty()
                || kind::client_project(path).is_some()
                || path.starts_with(".vscode/") =>
        {
            Some(Want::Context)
        }
        FileKind::Json if path.starts_with(".ax-check/") => Some(Want::Always),
        FileKind::Json => Some(Want::IfJsonSniffs),
        FileKind::Source if scope.source && path.contains("tools/") => Some(Want::IfDescribed),
        FileKind::Source if scope.source => Some(Want::IfSourceSniffs),
        FileKind::Source | FileKind::Other | FileKind::JsonLines => for_references,
        _ => Some(Want::Always),
    }
}

pub fn select(project: &api::Tree, scope: &Scope) -> Vec<Selection> {
    let tree = Tree::new(Some(project), &[]);
    let wanted: Vec<(&String, Want)> =
        project.paths.iter().filter_map(|path| Some((path, want(path, &tree, scope)?))).collect();
    let selection = |wants: &[Want], markers: &[&str]| Selection {
        paths: wanted.iter().filter(|(_, want)| wants.contains(want)).map(|(path, _)| (*path).clone()).collect(),
        if_contains: markers.iter().map(ToString::to_string).collect(),
        context: wants[0] == Want::Context,
        references_only: wants[0] == Want::References,
        source: matches!(wants[0], Want::IfSourceSniffs | Want::IfDescribed),
    };
    let mut selections = vec![
        selection(&[Want::Always], &[]),
        selection(&[Want::Context], &[]),
        selection(&[Want::IfJsonSniffs], JSON_MARKERS),
        selection(&[Want::IfSourceSniffs], SOURCE_MARKERS),
        selection(&[Want::IfDescribed], &[SOURCE_MARKERS, &["description:"]].concat()),
    ];
    if scope.references {
        // Source that defines no tool may still call one. A host passes each file once, for its first selection.
        selections.push(selection(&[Want::References, Want::IfSourceSniffs, Want::IfDescribed], &[]));
    }
    selections.retain(|selection| !selection.paths.is_empty());
    selections
}
