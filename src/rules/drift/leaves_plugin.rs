use crate::drift::kinds::link::{Start, links};
use crate::drift::kinds::setup::file::SetupFile;
use crate::drift::pipeline::Kind;
use crate::rules::prelude::*;
use crate::surface::kind::{client_project, is_sample, is_test};
use crate::surface::setup::plugins;
use crate::surface::tree::Presence;
use crate::syntax::parsers::ARE_BUILT_IN;
use crate::text::{long_contains, paths};

pub static RULE: Rule = Rule {
    id: "AXC-F028",
    name: "leaves-plugin",
    severity: Severity::Warning,
    needs: Needs::Tree,
    tier: None,
    summary: "A plugin's skill, command, subagent or hook links to a file, or runs a script, outside the plugin's folder.",
    why: "A client copies only that folder when it installs the plugin. The path works in the repository, and for no user.",
    limits: "It checks relative links and paths from `${CLAUDE_PLUGIN_ROOT}`. A README is read on the web, and passes. So \
        does a symlink in the plugin, and a file that a plugin in a folder above it installs too.",
    sources: &[sources::CLAUDE_PLUGINS],
    example: Example {
        before: &[
            ("post/commands/ship.md", "Follow [the rates](../../rates.md)."),
            ("post/.claude-plugin/plugin.json", r#"{"name": "post"}"#),
        ],
        after: &[("post/commands/ship.md", "Follow [the rates](../rates.md).")],
        options: r#"{"tree": {"paths": ["rates.md", "post/rates.md"]}}"#,
    },
    check: Check::File(if ARE_BUILT_IN { check } else { |_, _| {} }),
};

fn check(page @ Page { project, file, .. }: Page, findings: &mut Findings) {
    if !long_contains(file.text, "../") || is_test(file.path) {
        return;
    }
    let Some(root) =
        plugins::roots_around(project, file.path).pop().filter(|root| !root.is_empty() && !is_sample(root))
    else {
        return;
    };
    // The contributors' own files are not what a client loads from it.
    let is_loaded = file.kind.guides_agents()
        && !file.kind.is_instructions()
        && client_project(file.path) != Some(root)
        && !paths::file_name(file.path).eq_ignore_ascii_case("readme.md");
    let linked = is_loaded
        .then(|| links(page))
        .into_iter()
        .flatten()
        .filter(|one| matches!(one.detail.start, Start::Page | Start::Named) && !one.detail.is_image);
    let linked = linked.filter_map(|one| Some((one.place(), one.name, one.detail.full?)));
    let run = (SetupFile::IS_IN)(file.kind).then(|| SetupFile::statements(page)).into_iter().flatten();
    let run = run
        .filter(|one| file.text[..one.span.start()].trim_end_matches(['/', '}', '"', '\\']).ends_with("PLUGIN_ROOT"));
    for (place, name, full) in linked.chain(run.map(|one| (one.place(), one.name, one.detail.full))) {
        if name.starts_with("..") && !paths::is_within(&full, root) && project.tree.presence(&full) == Presence::Present
        {
            let message =
                format!("{} lies outside the plugin {}, and is not installed with it.", code(&name), code(root));
            findings.add(place, message, "Move the file into the plugin, or link to its web address.").subject(&full);
        }
    }
}
