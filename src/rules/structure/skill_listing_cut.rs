use crate::rules::prelude::*;
use crate::surface::Place;
use crate::surface::clients::CLAUDE;
use crate::surface::kind::FileKind;
use crate::surface::setup::listing::{self, Line};
use crate::surface::setup::loaders::{self, DEFAULT_WINDOW, Loader};
use crate::surface::setup::plugins;
use crate::text::paths;

pub static RULE: Rule = Rule {
    id: "AXC-S016",
    name: "skill-listing-cut",
    severity: Severity::Warning,
    needs: Needs::Nothing,
    tier: None,
    summary: "The descriptions of a project's or a plugin's skills together are more than a client lists.",
    why: "Past its budget a client shortens or drops descriptions, and the model no longer knows when to use \
        those skills.",
    limits: "It assumes a window of 200,000 tokens; `ax-check context --window` takes another. The user's own \
        skills and other plugins share the budget, and are not counted. Which descriptions go is not known.",
    sources: &[sources::CLAUDE_SKILLS, sources::CLIENTS],
    example: Example {
        before: &[
            (
                ".claude/skills/ship/SKILL.md",
                r#"---
description: Books a courier and prints the label. Use when asked to send goods.
---"#,
            ),
            (".claude/settings.json", r#"{"env": {"SLASH_COMMAND_TOOL_CHAR_BUDGET": "60"}}"#),
        ],
        after: &[(
            ".claude/skills/ship/SKILL.md",
            r#"---
description: Books a courier. Use to send goods.
---"#,
        )],
        options: given::NOTHING,
    },
    check: Check::Project(check),
};

fn check(project: &Project, findings: &mut Findings) {
    if !project.files.iter().any(|file| file.kind.has_frontmatter()) {
        return;
    }
    for loader in loaders::chosen(project) {
        let lines = listing::lines(project, loader, loader.skills);
        let longest = lines.iter().max_by_key(|line| line.text.len());
        longest.into_iter().for_each(|line| report(project, findings, loader, &lines, line.place, "project"));
    }
    let Some(claude) = loaders::all().find(|loader| loader.client == CLAUDE) else { return };
    for file in project.linted_files().filter(|file| file.kind == FileKind::Plugin && plugins::is_claudes(file)) {
        let Some(manifest) = file.root() else { continue };
        let folder = |name| paths::join(plugins::root_of(file.path), name).unwrap_or_default();
        let lines = listing::lines(project, claude, &[&folder("skills"), &folder("commands")]);
        report(project, findings, claude, &lines, file.at(manifest.head()), "plugin");
    }
}

fn report(project: &Project, findings: &mut Findings, loader: &Loader, lines: &[Line], place: Place, owner: &str) {
    let (length, budget) = (listing::characters(lines), loader.listing_budget(project, DEFAULT_WINDOW));
    if length > budget {
        let message = format!(
            "The listing of this {owner}'s {} has {} characters, and {} cuts it at about {}.",
            phrase::count(lines.len(), "skill"),
            phrase::thousands(length),
            loader.limits().title,
            phrase::thousands(budget)
        );
        let help = "Shorten the descriptions, or give skills that only people start `disable-model-invocation: true`.";
        findings.add(place, message, help).subject(loader.client);
    }
}
