use crate::rules::prelude::*;
use crate::surface::kind::is_test;
use crate::surface::setup::plugins;
use crate::syntax::json;
use crate::syntax::parsers::ARE_BUILT_IN;
use crate::text::paths;

pub static RULE: Rule = Rule {
    id: "AXC-F030",
    name: "unraised-version",
    severity: Severity::Info,
    needs: Needs::Nothing,
    tier: None,
    summary: "A change edits what a plugin installs, and leaves the plugin's version as it was.",
    why: "A client keeps its copy for as long as the version is the same, so those who have the plugin do not get the change.",
    limits: "It runs only on a change. It counts the skills, commands, subagents, hooks, scripts and server settings, and \
        the paths that the manifest lists. A release may raise the version later.",
    sources: &[sources::CLAUDE_PLUGINS],
    example: Example {
        before: &[
            (".claude-plugin/plugin.json", r#"{"name": "post", "version": "1.2.0"}"#),
            ("commands/ship.md", "Book a courier."),
        ],
        after: &[(".claude-plugin/plugin.json", r#"{"name": "post", "version": "1.3.0"}"#)],
        options: r#"{"change": {"since": "main", "files": [{"path": "commands/ship.md"}, {"path": ".claude-plugin/plugin.json", "from": ".claude-plugin/plugin.json", "before": "{\"name\": \"post\", \"version\": \"1.2.0\"}"}]}}"#,
    },
    check: Check::Project(if ARE_BUILT_IN { check } else { |_, _| {} }),
};

const PARTS: &[&str] = &["skills", "commands", "agents", "hooks", "output-styles", ".mcp.json", ".lsp.json"];

fn check(project: &Project, findings: &mut Findings) {
    let Some(changes) = project.changes() else { return };
    for file in plugins::manifests(project) {
        let Some((manifest, version)) = file.root().and_then(|root| Some((root, root.string_of("version")?))) else {
            continue;
        };
        let before = changes.text_before(file.path).and_then(|text| json::parse(text).ok());
        if changes.touches(file.path) && before.as_ref().and_then(|root| root.str_of("version")) != Some(version.text) {
            continue;
        }
        let root = plugins::root_of(file.path);
        // At a repository's root, `scripts` are the contributors'.
        let own = PARTS
            .iter()
            .copied()
            .chain((!root.is_empty()).then_some("scripts"))
            .chain(plugins::components(manifest).map(|path| path.text));
        let parts: Vec<String> = own.filter_map(|part| paths::join(root, part)).filter(|part| part != root).collect();
        let changed: Vec<&str> = changes
            .paths()
            .filter(|path| !is_test(path) && parts.iter().any(|part| paths::is_within(path, part)))
            .collect();
        if let Some(first) = changed.first() {
            let others = if changed.len() > 1 {
                format!(" and {}", phrase::count(changed.len() - 1, "other file"))
            } else {
                String::new()
            };
            let message =
                format!("The version is still {}, though {}{others} changed.", code(version.text), code(first));
            findings
                .add(file.at(version.span), message, "Raise it before you release.")
                .subject(manifest.str_of("name").unwrap_or_default());
        }
    }
}
