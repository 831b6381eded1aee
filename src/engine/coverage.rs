//! What a run compared with what, and what would let it check more.

use rustc_hash::FxHashSet;

use super::selection::Selection;
use crate::api::{Checked, Step};
use crate::drift::kinds::tool::unread;
use crate::rules;
use crate::surface::catalogue::Shape;
use crate::surface::manifests::configured_servers;
use crate::surface::standing::folder_of_config;
use crate::surface::{Surface, installs};
use crate::text::order::distinct;
use crate::text::sanitize::sanitize;
use crate::text::{names, phrase};

const MAX_STEPS: usize = 2;

/// After the rules have run, since they count the references that they look up.
pub fn checked(surface: &Surface, selection: &Selection) -> Checked {
    let compares = selection.has(rules::CLAIMED_TOOL_NOT_SERVED) && surface.has_served();
    let served = surface.catalogues.iter().filter(|catalogue| catalogue.is_served);
    let others =
        surface.defined_catalogues().filter(|one| !one.is_served && !one.is_replaced && one.shape != Shape::Source);
    let unserved =
        others.flat_map(|catalogue| &catalogue.tools).filter(|tool| !surface.served().vocabulary.has_tool(tool.name()));
    let is_compared = |file| compares && !surface.served_for(file).is_empty();
    Checked {
        tools: (served.map(|catalogue| catalogue.tools.len()).sum::<usize>() + unserved.count()) as u32,
        pages: surface.linted_files().filter(|file| file.kind.is_markdown() && is_compared(file.id)).count() as u32,
        references: surface.references_looked_up.get() as u32,
    }
}

pub fn next_steps(surface: &Surface, selection: &Selection) -> Vec<Step> {
    let step = |command: &str, gain: &str| Step { command: format!("ax-check {command}"), gain: gain.to_owned() };
    let mut steps = Vec::new();
    if selection.has(rules::CLAIMED_TOOL_NOT_SERVED) {
        if has_unread_tools(surface) {
            steps.push(step("snapshot --stdio \"COMMAND\"", "check against all that your server serves"));
        }
        if let Some(name) = unlisted_server(surface) {
            steps.push(step(
                &format!("snapshot --server {name}"),
                &format!("check the tools of {name} that your agent files name"),
            ));
        }
    }
    let may_install = || surface.linted_files().any(|file| file.kind.is_manifest() || file.kind.is_instructions());
    let asks_registry = selection.has(rules::UNPUBLISHED_PACKAGE) && surface.options.packages.is_none();
    if steps.len() < MAX_STEPS && asks_registry && may_install() && !installs::collect(surface).is_empty() {
        steps.push(step("--online", "check that the packages to install are published"));
    }
    steps
}

/// Whether the project's own server has tools that neither its source nor any other catalogue gave.
fn has_unread_tools(surface: &Surface) -> bool {
    let catalogues = &surface.catalogues;
    let paired: FxHashSet<usize> =
        catalogues.iter().filter(|one| !one.is_from_source).flat_map(|one| one.twins.iter().copied()).collect();
    let is_partial = |index: usize| {
        let source = &catalogues[index];
        source.shape == Shape::Source && !source.is_aside && !source.is_complete() && !paired.contains(&index)
    };
    let has_gap = || surface.files.iter().filter_map(|file| file.scan()).any(|scan| scan.servers > 0);
    (0..catalogues.len()).any(is_partial) || (!surface.has_served() && (has_gap() || unread::is_documented(surface)))
}

/// A server of the project's MCP config that no catalogue stands for. Its name must be fit for a command line.
fn unlisted_server<'a>(surface: &Surface<'a>) -> Option<&'a str> {
    let is_plain = |name: &&str| {
        name.starts_with(char::is_alphanumeric)
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
    };
    let is_named =
        |name: &&str| surface.linted_files().any(|file| file.kind.guides_agents() && file.text.contains(name));
    let own = configured_servers(surface).filter(|entry| folder_of_config(entry.file.path).is_empty());
    let unlisted =
        own.filter(|entry| !surface.catalogues.iter().any(|catalogue| catalogue.is_served && entry.starts(catalogue)));
    unlisted.map(|entry| entry.name()).filter(is_plain).find(is_named)
}

/// A note for each server that the settings speak of and the project does not have.
pub fn unknown_servers(surface: &Surface) -> Vec<String> {
    let known: Vec<&str> = surface
        .catalogues
        .iter()
        .map(|one| one.name)
        .chain(configured_servers(surface).map(|entry| entry.name()))
        .collect();
    let unknown =
        distinct(surface.options.server_scopes.keys().map(String::as_str).filter(|name| !known.contains(name)));
    let note = |name: &str| {
        let suggestion = phrase::did_you_mean(names::closest(name, known.iter().copied()));
        sanitize(&format!("the settings name the server {}, which was not found.{suggestion}", phrase::code(name)))
    };
    unknown.into_iter().filter(|_| surface.has_served()).map(note).collect()
}
