use crate::drift::generated::{Attempt, Obstacle};
use crate::rules::prelude::*;
use crate::syntax::parsers::ARE_BUILT_IN;

pub static RULE: Rule = Rule {
    id: "AXC-S018",
    name: "invalid-marker",
    severity: Severity::Error,
    needs: Needs::Nothing,
    tier: None,
    summary: "The marker of a generated passage is misspelt, unclosed or nested, or names what cannot be included.",
    why: "The passage is not written, so it goes stale while it looks generated.",
    limits: "A marker in code or in a fence is an example, and passes. `include` refuses a file outside the project, \
        one that git ignores, and a circle.",
    sources: &[],
    example: Example {
        before: &[("README.md", "<!-- ax-check:tools -->\n\n## Licence")],
        after: &[("README.md", "<!-- ax-check:tools -->\n<!-- /ax-check:tools -->\n\n## Licence")],
        options: given::NOTHING,
    },
    check: Check::Project(if ARE_BUILT_IN { check } else { |_, _| {} }),
};

fn check(project: &Project, findings: &mut Findings) {
    const HELP: &str = "Mend the marker. Until then the passage stays as it is.";
    for file in project.linted_files() {
        for (span, fault) in &file.markers().faults {
            findings.add(file.at(*span), fault, HELP);
        }
    }
    for Attempt { file, passage, result } in project.passages() {
        if let Err(Obstacle::Fault(fault)) = result {
            findings.add(project.files[*file].at(passage.opening), fault, HELP);
        }
    }
}
