use super::values;
use crate::drift::kinds::count::StatedCount;
use crate::drift::pipeline::reported;
use crate::rules::prelude::*;
use crate::syntax::parsers::ARE_BUILT_IN;

pub static RULE: Rule = Rule {
    id: "AXC-F024",
    name: "wrong-count",
    severity: Severity::Warning,
    needs: Needs::Nothing,
    tier: None,
    summary: "A file gives a number of tools, prompts or skills that is not theirs, or not that of the list below it.",
    why: "A reader takes a list for whole that is not, or looks for what is not there.",
    limits: "A bound such as \"80+\" is not compared. Nor is a number that is that of some group, or that the settings may give.",
    sources: &[],
    example: Example {
        before: &[("AGENTS.md", "This server offers 3 tools."), given::TOOLS],
        after: &[("AGENTS.md", "This server offers one tool.")],
        options: given::SERVER,
    },
    check: Check::File(if ARE_BUILT_IN { check } else { |_, _| {} }),
};

fn check(page: Page, findings: &mut Findings) {
    for candidate in reported::<StatedCount>(page) {
        let clues = &candidate.mismatch.clues;
        let (noun, number) = (clues.of.noun(), &clues.truth.value);
        let truth = match (clues.is_of_list, clues.is_floor) {
            (true, _) => format!("starts a list of {number}"),
            (false, true) => format!("defines one of at least {number}"),
            (false, false) => format!("defines one of {number} in all"),
        };
        let said = format!("that there are {} {noun}s", candidate.mention.name);
        values::report(page, findings, &candidate, (&said, &truth), clues.truth.mended.as_deref());
    }
}
