//! A project's tools, and what changed in them, for a terminal or for release notes.

use crate::api::{Bump, ChangedTool, InspectedTool, ToolChanges, ToolStatus};
use crate::text::markup;
use crate::text::order::{distinct, grouped};
use crate::text::phrase::{count, thousands};
use crate::text::prose::first_sentence;
use crate::text::sanitize::escape;

const MAX_GAPS: usize = 3;

fn headline(tool: &ChangedTool, has_servers: bool) -> String {
    let server = if has_servers { format!(" ({})", tool.server) } else { String::new() };
    let name = format!("`{}`{server}", tool.name);
    let summary = first_sentence(tool.description.as_deref().unwrap_or_default());
    match tool.status {
        ToolStatus::Added if !summary.is_empty() => format!("{name}: {summary}"),
        ToolStatus::Removed => format!("{name} is removed."),
        ToolStatus::Renamed => format!("`{}` is now {name}.", tool.from.as_deref().unwrap_or_default()),
        ToolStatus::Unread => format!("{name} is no longer found, but may be defined in a way that is not read."),
        ToolStatus::Added | ToolStatus::Changed => name,
    }
}

fn totals(changes: &ToolChanges) -> String {
    let (tools, tokens) = (changes.count, changes.tokens);
    let step = |before: u32, after: u32| match after.abs_diff(before) as usize {
        0 => String::new(),
        by => format!(" ({}{})", if after > before { '+' } else { '-' }, thousands(by)),
    };
    let advice = match changes.bump {
        Bump::Major => "Some calls that worked may now fail, so this is a major release.",
        Bump::Minor => "No call that worked is refused, so this is a minor release.",
        Bump::Patch => "Only descriptions or hints changed, so this is a patch release.",
        Bump::None => "No change was found.",
    };
    format!(
        "{}{}, about {}{}. {advice}",
        count(tools.after as usize, "tool"),
        step(tools.before, tools.after),
        count(tokens.after as usize, "token"),
        step(tokens.before, tokens.after)
    )
}

/// As Markdown it is empty for a project without tools, so that any job may add it to its summary.
pub fn changes(changes: &ToolChanges, is_markdown: bool) -> String {
    if changes.count.before + changes.count.after == 0 {
        return if is_markdown {
            String::new()
        } else {
            format!("No tools were found, now or in {}.\n", escape(&changes.since))
        };
    }
    let line = |text: &str| if is_markdown { markup::paragraph(text) } else { escape(text).into_owned() };
    let (title, subtitle, item, inner, mark) = match is_markdown {
        true => ("### ", "#### ", "- ", "  - ", "**Breaking:** "),
        false => ("", "", "  ", "    ", "breaking: "),
    };
    let has_servers = distinct(changes.tools.iter().map(|tool| &tool.server)).len() > 1;
    let mut parts = vec![format!("{title}{}", line(&format!("What changed in the tools since {}", changes.since)))];
    let rank = |tool: &ChangedTool| if tool.breaking { 0 } else { 1 + usize::from(tool.status != ToolStatus::Added) };
    for (rank, tools) in grouped(changes.tools.iter().map(|tool| (rank(tool), tool))) {
        let mut lines = Vec::new();
        for tool in tools {
            lines.push(format!("{item}{}", line(&headline(tool, has_servers))));
            lines.extend(
                tool.changes
                    .iter()
                    .map(|one| format!("{inner}{}{}", if one.breaking { mark } else { "" }, line(&one.message))),
            );
        }
        let heading = ["Breaking changes", "New tools", "Other changes"][rank];
        parts.push(format!("{subtitle}{heading}\n{}{}", if is_markdown { "\n" } else { "" }, lines.join("\n")));
    }
    parts.push(totals(changes));
    if !changes.gaps.is_empty() {
        let shown: Vec<&str> = changes.gaps.iter().take(MAX_GAPS).map(String::as_str).collect();
        parts.push(line(&format!("Some tools may not have been read: {}.", shown.join("; "))));
    }
    parts.join("\n\n") + "\n"
}

/// A table for each server.
pub fn table(tools: &[InspectedTool], is_complete: bool) -> String {
    let mut parts = Vec::new();
    for (server, tools) in grouped(tools.iter().map(|tool| (&tool.catalogue, tool))) {
        let row = |tool: &&InspectedTool| {
            let summary = markup::text(&first_sentence(tool.description.as_deref().unwrap_or_default()));
            vec![markup::code(&tool.name), thousands(tool.tokens as usize), summary]
        };
        let header = ["Tool", "Tokens", "Description"].map(str::to_owned).to_vec();
        let rows: Vec<_> = [header].into_iter().chain(distinct(tools.iter().map(row))).collect();
        parts.push(format!("### {}\n\n{}", markup::paragraph(server), markup::table(&rows)));
    }
    let tokens = tools.iter().map(|tool| tool.tokens as usize).sum();
    let doubt = if is_complete { "" } else { " The list may be incomplete." };
    parts.push(format!("{}, about {}.{doubt}\n", count(tools.len(), "tool"), count(tokens, "token")));
    parts.join("\n\n")
}
