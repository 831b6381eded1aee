//! What a run compared with what, and what would let it check more.

use rustc_hash::FxHashSet;

use super::selection::Selection;
use crate::api::{Checked, Step};
use crate::drift::Project;
use crate::drift::kinds::tool::unread;
use crate::rules;
use crate::surface::catalogue::Shape;
use crate::surface::kind::{FileKind, is_sample};
use crate::surface::manifests::configured_servers;
use crate::surface::standing::folder_of_config;
use crate::surface::{SurfaceFile, installs};
use crate::text::order::distinct;
use crate::text::prose::Words;
use crate::text::sanitize::sanitize;
use crate::text::{names, phrase};

const MAX_STEPS: usize = 2;

/// After the rules have run, since they count the references that they look up.
pub fn checked(project: &Project, selection: &Selection) -> Checked {
    let compares = selection.has(rules::CLAIMED_TOOL_NOT_SERVED) && project.has_served();
    let served = project.catalogues.iter().filter(|catalogue| catalogue.is_served);
    let others =
        project.defined_catalogues().filter(|one| !one.is_served && !one.is_replaced && one.shape != Shape::Source);
    let unserved =
        others.flat_map(|catalogue| &catalogue.tools).filter(|tool| !project.served().vocabulary.has_tool(tool.name()));
    let is_compared = |file| compares && !project.served_for(file).is_empty();
    Checked {
        tools: (served.map(|catalogue| catalogue.tools.len()).sum::<usize>() + unserved.count()) as u32,
        pages: project.linted_files().filter(|file| file.kind.is_markdown() && is_compared(file.id)).count() as u32,
        references: project.references_looked_up.get() as u32,
        has_unread_server: (selection.has(rules::CLAIMED_TOOL_NOT_SERVED) && is_unread_server(project)).then_some(true),
    }
}

pub fn next_steps(project: &Project, selection: &Selection) -> Vec<Step> {
    let step = |command: &str, gain: &str| Step { command: format!("ax-check {command}"), gain: gain.to_owned() };
    let mut steps = Vec::new();
    if selection.has(rules::CLAIMED_TOOL_NOT_SERVED) {
        if has_unread_tools(project) {
            steps.push(step("snapshot --stdio \"COMMAND\"", "check against all that your server serves"));
        }
        if let Some(name) = unlisted_server(project) {
            steps.push(step(
                &format!("snapshot --server {name}"),
                &format!("check the tools of {name} that your agent files name"),
            ));
        }
    }
    let may_install = || project.linted_files().any(|file| file.kind.is_manifest() || file.kind.is_instructions());
    let asks_registry = selection.has(rules::UNPUBLISHED_PACKAGE) && project.options.packages.is_none();
    if steps.len() < MAX_STEPS && asks_registry && may_install() && !installs::collect(project).is_empty() {
        steps.push(step("--online", "check that the packages to install are published"));
    }
    steps
}

/// Whether the project's own server has tools that neither its source nor any other catalogue gave.
fn has_unread_tools(project: &Project) -> bool {
    let catalogues = &project.catalogues;
    let paired: FxHashSet<usize> =
        catalogues.iter().filter(|one| !one.is_from_source).flat_map(|one| one.twins.iter().copied()).collect();
    let is_partial = |index: usize| {
        let source = &catalogues[index];
        source.shape == Shape::Source && !source.is_aside && !source.is_complete() && !paired.contains(&index)
    };
    (0..catalogues.len()).any(is_partial) || is_unread_server(project)
}

/// Its code creates a server, its manifest publishes one, or its README lists its tools or shows how to start it.
fn is_unread_server(project: &Project) -> bool {
    let shows_it = |file: &SurfaceFile| match file.kind {
        _ if is_sample(file.path) => false,
        FileKind::ServerJson | FileKind::McpbManifest => true,
        FileKind::Doc => {
            let is_titled_so = file
                .text
                .lines()
                .find(|line| line.starts_with("# "))
                .is_some_and(|title| Words::new(title).has(&["mcp"]));
            file.path.eq_ignore_ascii_case("README.md") && is_titled_so && file.text.contains("\"mcpServers\"")
        }
        _ => false,
    };
    let creates_one = project.files.iter().filter_map(SurfaceFile::scan).any(|scan| scan.servers > 0);
    let has_none = project.catalogues.iter().all(|one| one.tools.is_empty() || one.is_listing());
    !project.has_served()
        && (creates_one
            || (has_none && project.tree.is_listed && project.linted_files().any(shows_it))
            || unread::is_documented(project))
}

/// A server of the project's MCP config that no catalogue stands for. Its name must be fit for a command line.
fn unlisted_server<'a>(project: &Project<'_, 'a>) -> Option<&'a str> {
    let is_plain = |name: &&str| {
        name.starts_with(char::is_alphanumeric)
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
    };
    let is_named =
        |name: &&str| project.linted_files().any(|file| file.kind.guides_agents() && file.text.contains(name));
    let own = configured_servers(project).filter(|entry| folder_of_config(entry.file.path).is_empty());
    let unlisted =
        own.filter(|entry| !project.catalogues.iter().any(|catalogue| catalogue.is_served && entry.starts(catalogue)));
    unlisted.map(|entry| entry.name()).filter(is_plain).find(is_named)
}

/// A note for each server that the settings speak of and the project does not have.
pub fn unknown_servers(project: &Project) -> Vec<String> {
    let known: Vec<&str> = project
        .catalogues
        .iter()
        .map(|one| one.name)
        .chain(configured_servers(project).map(|entry| entry.name()))
        .collect();
    let unknown =
        distinct(project.options.server_scopes.keys().map(String::as_str).filter(|name| !known.contains(name)));
    let note = |name: &str| {
        let suggestion = phrase::did_you_mean(names::closest(name, known.iter().copied()));
        sanitize(&format!("the settings name the server {}, which was not found.{suggestion}", phrase::code(name)))
    };
    unknown.into_iter().filter(|_| project.has_served()).map(note).collect()
}
