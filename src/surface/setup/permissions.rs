//! Claude Code's permission rules, and the lists of tools in frontmatter.

use crate::surface::SurfaceFile;
use crate::surface::kind::FileKind;
use crate::syntax::Value;
use crate::text::Str;
use crate::text::paths::{file_name, parent};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum List {
    Allow,
    Ask,
    Deny,
}

/// `Tool` or `Tool(specifier)`.
#[derive(Clone, Copy)]
pub struct Permission<'a> {
    pub list: List,
    pub written: Str<'a>,
    pub tool: &'a str,
    pub specifier: Option<&'a str>,
}

pub fn is_claudes_settings(file: &SurfaceFile) -> bool {
    file_name(parent(file.path)) == ".claude" && matches!(file_name(file.path), "settings.json" | "settings.local.json")
}

pub fn permissions<'a>(file: &SurfaceFile<'a>) -> Vec<Permission<'a>> {
    let Some(lists) = file.root().filter(|_| is_claudes_settings(file)).and_then(|root| root.get("permissions")) else {
        return Vec::new();
    };
    let of = |(key, list): (&'static str, List)| {
        lists.items_of(key).iter().filter_map(Value::string).map(move |written| {
            let parts = written.text.strip_suffix(')').and_then(|rule| rule.split_once('('));
            let (tool, specifier) = parts.map_or((written.text, None), |(tool, specifier)| (tool, Some(specifier)));
            Permission { list, written, tool, specifier }
        })
    };
    [("allow", List::Allow), ("ask", List::Ask), ("deny", List::Deny)].into_iter().flat_map(of).collect()
}

/// The tools that a skill, a command or a subagent is granted or denied.
pub fn declared_tools<'a>(file: &SurfaceFile<'a>) -> Vec<Permission<'a>> {
    let keys = match file.kind {
        FileKind::Subagent | FileKind::OtherAgent => [("tools", List::Allow), ("disallowedTools", List::Deny)],
        FileKind::Skill | FileKind::Command => [("allowed-tools", List::Allow), ("disallowed-tools", List::Deny)],
        _ => return Vec::new(),
    };
    let mut found = Vec::new();
    for (key, list) in keys {
        let Some(value) = file.frontmatter().and_then(|frontmatter| frontmatter.fields.get(key)) else { continue };
        for written in value.items().iter().chain([value]).filter_map(Value::string) {
            let tools = outside_brackets(written.text).flat_map(|part| part.split([',', ' ', '\n']));
            let tools = tools.filter(|tool| !tool.is_empty());
            found.extend(tools.map(|tool| Permission { list, written, tool, specifier: None }));
        }
    }
    found
}

fn outside_brackets(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0usize;
    text.split_inclusive(['(', ')']).filter_map(move |part| {
        let is_outside = depth == 0 && !part.ends_with(')');
        depth = if part.ends_with('(') { depth + 1 } else { depth.saturating_sub(1) };
        is_outside.then(|| part.trim_end_matches('('))
    })
}

/// The server and the tool in `mcp__server__tool` or `mcp__server`.
pub fn split_qualified(name: &str) -> Option<(&str, Option<&str>)> {
    let rest = name.strip_prefix("mcp__")?;
    Some(rest.split_once("__").map_or((rest, None), |(server, tool)| (server, Some(tool))))
}
