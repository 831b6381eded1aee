use crate::api::Cause;
use crate::drift::kinds::retired::entry::OldEntryName;
use crate::drift::kinds::skill::Skill;
use crate::drift::pipeline::{Candidate, Kind, reported};
use crate::rules::prelude::*;
use crate::text::paths::file_name;

pub static RULE: Rule = Rule {
    id: "AXC-F005",
    name: "missing-skill",
    severity: Severity::Warning,
    needs: Needs::Tree,
    tier: None,
    summary: "A file names a skill, a subagent or a command of this collection that is not there.",
    why: "The agent cannot load it, and carries on without the steps that it was to supply.",
    limits: "A skill may be installed from elsewhere, so a name counts as this collection's only when git shows that \
        it was, when it is near one of its names, is qualified with its plugin, stands in a list of them, or in a \
        subagent's `skills`. Others are of low confidence. Under `--since`, every mention of a name that the change \
        took away counts.",
    sources: &[sources::CLAUDE_SKILLS],
    example: Example {
        before: &[(
            "skills/ship/SKILL.md",
            "---
name: ship
description: Books a courier and prints the label. Use when asked to send goods.
---
Then use the `track-parcels` skill.",
        )],
        after: &[(
            "skills/ship/SKILL.md",
            "---
name: ship
description: Books a courier and prints the label. Use when asked to send goods.
---
Then use the `track-parcel` skill.",
        )],
        options: r#"{"tree": {"paths": ["skills/track-parcel/SKILL.md"]}}"#,
    },
    check: Check::File(check),
};

fn check(page: Page, findings: &mut Findings) {
    for Candidate { mention, mismatch, past, judgement, .. } in reported::<Skill>(page) {
        let told = past.removal().map_or_else(String::new, |removal| format!(" It {}.", removal.told()));
        let guess = mismatch.nearest.as_deref().map(|name| Guess::for_name(&mention.name, name));
        let moved_to =
            past.removal().and_then(|removal| removal.to).map(|path| file_name(path).trim_end_matches(".md"));
        findings
            .add(
                mention.place(),
                format!("This project has no skill, subagent or command {}.{told}", code(&mention.name)),
                "Correct the name, or say where it is installed from.",
            )
            .subject(&mention.name)
            .offer(past.removal(), moved_to.filter(|name| page.project.collection().names.contains(name)), guess)
            .searched(|| Skill::offers(page, &mention))
            .caused_by(past.removal())
            .judged(&judgement);
    }
    let mut of_change = Findings::default();
    for Candidate { mention, mismatch, judgement, .. } in reported::<OldEntryName>(page) {
        let (old, to) = mismatch.clues;
        let fate = to.map_or_else(|| "removed".to_owned(), |to| format!("renamed to {}", code(to)));
        let message = format!("The {} {} was {fate}", old.kind.noun(), code(old.name));
        let help = if to.is_some() { "Use the new name." } else { "Remove the mention." };
        let finding = of_change.add(mention.place(), format!("{message} in this change."), help);
        finding.subject(old.name).offer(None, to, None).judged(&judgement).cause =
            Some(Cause { message: format!("{message}."), name: old.name.to_owned(), to: to.map(str::to_owned) });
    }
    findings.prefer(of_change);
}
