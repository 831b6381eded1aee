use crate::rules::prelude::*;
use crate::surface::entries::EntryKind;
use crate::surface::kind::FileKind;
use crate::surface::naming;
use crate::text::paths;

pub static RULE: Rule = Rule {
    id: "AXC-D015",
    name: "invalid-name",
    severity: Severity::Error,
    needs: Needs::Nothing,
    tier: None,
    summary: "A name breaks the naming rules of MCP, of Agent Skills or of subagents.",
    why: "Clients and model APIs refuse or drop an entry whose name they cannot pass on. A tool's name is 1 to \
        128 of `A-Za-z0-9_.-`; a skill's is 1 to 64 lower-case letters, digits and single inner hyphens.",
    limits: "Claude Code lets a skill go without `name`, so under `.claude/` a missing one is of low confidence.",
    sources: &[sources::MCP, sources::SKILLS],
    example: Example {
        before: &[(
            "skills/ship-goods/SKILL.md",
            "---
name: Ship Goods
description: Books a courier and prints the label. Use when asked to send goods.
---",
        )],
        after: &[(
            "skills/ship-goods/SKILL.md",
            "---
name: ship-goods
description: Books a courier and prints the label. Use when asked to send goods.
---",
        )],
        options: given::NOTHING,
    },
    check,
};

fn check(surface: &Surface, findings: &mut Findings) {
    for tool in surface.defined_tools().filter(|tool| tool.name.is_some()) {
        if let Some(fault) = naming::tool_name_fault(tool) {
            let help = "Use 1 to 128 ASCII letters, digits, `_` and `-`.";
            findings.add(tool.place(), format!("The tool name {} {fault}.", tool.label()), help).tool(tool);
        }
    }
    for entry in surface.entries() {
        let file = &surface.files[entry.file];
        if !matches!(file.kind, FileKind::Skill | FileKind::Subagent) {
            continue;
        }
        if entry.name_span.is_none() {
            if file.frontmatter().is_some_and(|frontmatter| frontmatter.faults.is_empty())
                && entry.fields.misspelt("name").is_none()
            {
                findings
                    .add(
                        entry.place(),
                        format!("This {} has no `name`.", entry.kind.noun()),
                        format!("Add `name: {}`.", entry.name),
                    )
                    .entry(entry)
                    .sure_if(file.path.contains(".claude/") == (entry.kind == EntryKind::Subagent));
            }
        } else if entry.kind == EntryKind::Subagent {
            if entry.name.contains(':') {
                findings
                    .add(
                        entry.place(),
                        format!("The subagent name {} has a colon.", code(entry.name)),
                        "Use a hyphen instead.",
                    )
                    .entry(entry);
            }
        } else if let Some(fault) = naming::skill_name_fault(entry.name) {
            let folder = Some(paths::file_name(paths::parent(file.path)))
                .filter(|folder| naming::skill_name_fault(folder).is_none());
            findings
                .add(
                    entry.place(),
                    format!("The skill name {} {fault}.", code(entry.name)),
                    "Use the folder's name: lower-case letters, digits and single hyphens.",
                )
                .entry(entry)
                .suggest(folder)
                .replace(folder, false);
        }
    }
}
