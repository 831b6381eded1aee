use crate::rules::prelude::*;
use crate::surface::entries::EntryKind;
use crate::surface::naming::skill_name_fault;
use crate::text::paths::{file_name, parent};

pub static RULE: Rule = Rule {
    id: "AXC-S009",
    name: "skill-name-mismatch",
    severity: Severity::Warning,
    needs: Needs::Nothing,
    tier: None,
    summary: "A skill's `name` is not the name of its folder.",
    why: "The specification requires the two to be equal. Some clients go by one and some by the other, and \
        strict ones refuse the skill.",
    limits: "A SKILL.md at the project's root, or in a folder called `skill`, is not judged: it gets its folder's \
        name when it is installed.",
    sources: &[sources::SKILLS],
    example: Example {
        before: &[(
            "skills/ship/SKILL.md",
            "---
name: ship-goods
description: Books a courier and prints the label. Use when asked to send goods.
---",
        )],
        after: &[(
            "skills/ship/SKILL.md",
            "---
name: ship
description: Books a courier and prints the label. Use when asked to send goods.
---",
        )],
        options: given::NOTHING,
    },
    check,
};

fn check(surface: &Surface, findings: &mut Findings) {
    // An invalid name is reported as that.
    for skill in surface.entries().filter(|entry| entry.kind == EntryKind::Skill && entry.name_span.is_some()) {
        let path = surface.files[skill.file].path;
        let folder = file_name(parent(path));
        let is_linked_as_named =
            || surface.tree.aliases(path).iter().any(|alias| file_name(parent(alias)) == skill.name);
        if folder == skill.name
            || matches!(folder, "" | ".." | "skill")
            || skill_name_fault(skill.name).is_some()
            || is_linked_as_named()
        {
            continue;
        }
        findings
            .add(
                skill.place(),
                format!("The skill {} lies in the folder {}.", code(skill.name), code(folder)),
                "Rename one of them to match the other.",
            )
            .entry(skill)
            .replace(skill_name_fault(folder).is_none().then_some(folder), false);
    }
}
