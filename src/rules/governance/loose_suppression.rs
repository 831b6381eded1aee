use crate::rules::prelude::*;
use crate::surface::suppressions;
use crate::text::names;
use rustc_hash::FxHashSet;

pub static RULE: Rule = Rule {
    id: "AXC-V006",
    name: "loose-suppression",
    severity: Severity::Warning,
    needs: Needs::Nothing,
    tier: None,
    summary: "A suppression comment gives no reason, or silences nothing.",
    why: "Without a reason nobody dares remove it, and one that is no longer needed hides the next real fault.",
    limits: "A comment for a rule that could not run, for want of a catalogue or another input, is taken to be \
        needed.",
    sources: &[],
    example: Example {
        before: &[(
            "AGENTS.md",
            "<!-- ax-check-ignore AXC-F001 -->
Rates are in `src/rates.ts`.",
        )],
        after: &[(
            "AGENTS.md",
            "<!-- ax-check-ignore AXC-F001: the release script writes this file -->
Rates are in `src/rates.ts`.",
        )],
        options: r#"{"only": ["AXC-V006"], "tree": {"paths": ["src/index.ts"]}}"#,
    },
    check: Check::Project(check),
};

fn check(project: &Project, findings: &mut Findings) {
    let idle: FxHashSet<_> = findings.idle_suppressions.iter().copied().collect();
    let known = crate::rules::known(&project.options.house_rules);
    let spellings = || known.iter().flat_map(|rule| [rule.id, rule.name, rule.family()]);
    for file in project.linted_files().filter(|file| !file.is_virtual) {
        for suppression in suppressions::read(file, &project.options.house_rules) {
            let place = file.at(suppression.span);
            if let Some(unknown) =
                suppression.rules.iter().find(|name| idle.contains(&place) && !spellings().any(|known| known == **name))
            {
                findings
                    .add(
                        place,
                        format!("This comment silences nothing: there is no rule {}.", code(unknown)),
                        "Correct the name, or remove the comment.",
                    )
                    .suggest(names::closest(unknown, spellings()));
            } else if idle.contains(&place) {
                findings.add(place, "This comment silences nothing.", "Remove it.");
            } else if !suppression.has_reason {
                findings.add(
                    place,
                    "This suppression gives no reason.",
                    "Say after the rule's name why the finding does not apply.",
                );
            }
        }
    }
}
