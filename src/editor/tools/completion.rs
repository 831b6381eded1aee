//! The tools whose names may be typed at a place. The text is half written, so it is read backwards from the cursor.

use super::card;
use super::subject::Offer;
use crate::api::Completion;
use crate::drift::Project;
use crate::drift::kinds::tool::{ALLOW_LISTS, SERVER_LISTS};
use crate::engine::twins::Views;
use crate::surface::SurfaceFile;
use crate::surface::catalogue::Catalogue;
use crate::surface::kind::FileKind;
use crate::surface::manifests::{as_client_spells, configured_servers};
use crate::surface::served::same_server;
use crate::syntax::source::is_tool_name;
use crate::text::Span;

const PERMISSION_LISTS: [&str; 3] = ["allow", "deny", "ask"];

#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Bare,
    /// `mcp__server__tool`
    Qualified,
    /// Bare, in a sentence, where most words are no tool's name.
    InProse,
}

fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

/// The key of the JSON or TOML list that is open at the end of `head`.
fn open_list(head: &str) -> Option<&str> {
    let (before, _) = head.rsplit_once('[').filter(|(_, inside)| !inside.contains(']'))?;
    let key = before.trim_end().strip_suffix([':', '='])?.trim_end().trim_end_matches('"');
    key.rsplit(|c| !is_name_part(c)).next()
}

/// The top-level key whose value goes on at the end of `head`.
fn open_field(head: &str) -> Option<&str> {
    let line = head.lines().rfind(|line| line.starts_with(|c: char| c.is_ascii_alphabetic()))?;
    line.split_once(':').map(|(key, _)| key)
}

fn spelling_after(file: &SurfaceFile, head: &str) -> Option<Spelling> {
    let line = head.rsplit('\n').next().unwrap_or_default();
    if !file.kind.is_markdown() {
        let key = open_list(head).filter(|_| matches!(file.kind, FileKind::Settings | FileKind::McpConfig))?;
        let spelling = if PERMISSION_LISTS.contains(&key) { Spelling::Qualified } else { Spelling::Bare };
        let is_in_string = line.matches('"').count() % 2 == 1;
        return (is_in_string && (spelling == Spelling::Qualified || SERVER_LISTS.contains(&key))).then_some(spelling);
    }
    if file.frontmatter().is_some_and(|frontmatter| head.len() < frontmatter.body_start) {
        let is_for_claude = matches!(file.kind, FileKind::Skill | FileKind::Subagent | FileKind::Command);
        let spelling = if is_for_claude { Spelling::Qualified } else { Spelling::Bare };
        return open_field(head).filter(|key| ALLOW_LISTS.contains(key)).map(|_| spelling);
    }
    let is_in_code = line.ends_with('`') && line.matches('`').count() % 2 == 1 && !line.trim().starts_with("```");
    Some(if is_in_code { Spelling::Bare } else { Spelling::InProse })
}

/// What a client would put before the catalogue's tools: the name in its config, or else the server's own.
fn client_name(project: &Project, catalogue: &Catalogue) -> Option<String> {
    let scans = catalogue.tools.iter().filter_map(|tool| project.files[tool.file].scan());
    let in_source =
        scans.chain(project.files.iter().filter_map(SurfaceFile::scan)).find_map(|scan| scan.server_name.as_deref());
    let own = catalogue.has_server_name.then_some(catalogue.name).or(in_source);
    let configured = configured_servers(project)
        .find(|server| server.starts(catalogue) || own.is_some_and(|own| same_server(own, server.name())));
    configured.map(|server| server.name()).or(own).map(as_client_spells)
}

pub fn at<'a>(project: &Project<'_, 'a>, file: &SurfaceFile<'a>, byte: usize) -> Option<Vec<Completion>> {
    let (head, tail) = file.text.split_at(byte);
    let before_word = head.trim_end_matches(is_name_part);
    let (word, end) = (&head[before_word.len()..], file.text.len() - tail.trim_start_matches(is_name_part).len());
    let spelling = spelling_after(file, before_word)?;
    // Where the server is typed already, only the tool is left to complete.
    let (typed_server, typed) = word.strip_prefix("mcp__").and_then(|rest| rest.split_once("__")).unzip();
    let typed = typed.unwrap_or(word);
    let spelling = match typed_server {
        Some(_) => Spelling::Bare,
        None if word.starts_with("mcp__") => Spelling::Qualified,
        None => spelling,
    };
    let range = file.lines().range(Span::new(byte - typed.len(), end));

    let members = project.served_for(file.id).members.iter();
    let mut servers: Vec<_> = members.map(|&index| (index, client_name(project, &project.catalogues[index]))).collect();
    if servers.iter().any(|(_, name)| typed_server.is_some() && name.as_deref() == typed_server) {
        servers.retain(|(_, name)| name.as_deref() == typed_server);
    }
    let views = Views::new(project);
    let mut completions = Vec::new();
    for (index, server) in servers {
        let catalogue = &project.catalogues[index];
        // A server's list may hold any text as a name, and what is offered here is typed into the user's file.
        for tool in catalogue.tools.iter().filter(|tool| is_tool_name(tool.name())) {
            let text = match (spelling, &server) {
                (Spelling::Qualified, Some(server)) => format!("mcp__{server}__{}", tool.name()),
                (Spelling::Qualified, None) => continue,
                (Spelling::InProse, _) if typed.len() < 2 || !tool.name().starts_with(typed) => continue,
                _ => tool.name().to_owned(),
            };
            let card = card::of(project, &Offer::new(&views, index, *tool));
            let detail = server.as_ref().map_or("A tool".to_owned(), |server| format!("A tool of {server}"));
            completions.push(Completion { text, range, detail, card });
        }
    }
    Some(completions)
}
