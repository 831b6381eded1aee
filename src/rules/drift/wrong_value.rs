use super::values;
use crate::drift::kinds::default::StatedDefault;
use crate::drift::kinds::ignored::Ignored;
use crate::drift::kinds::parameter::reference::{Attribute, Reference, Stated};
use crate::drift::pipeline::reported;
use crate::rules::prelude::*;
use crate::syntax::parsers::ARE_BUILT_IN;

pub static RULE: Rule = Rule {
    id: "AXC-F023",
    name: "wrong-value",
    severity: Severity::Warning,
    needs: Needs::Nothing,
    tier: None,
    summary: "A file gives a default, a constant, or a parameter's type, need, values or bounds, and the code has another.",
    why: "An agent or a reader counts on a value that they do not get.",
    limits: "A value that is computed, or said to depend on a condition, is not compared. Units are allowed for. It also \
        reports a path that is said to be ignored by git, and is not.",
    sources: &[],
    example: Example {
        before: &[("AGENTS.md", "## track_parcel\n\n- `parcel_id` (integer): as on the label"), given::TOOLS],
        after: &[("AGENTS.md", "## track_parcel\n\n- `parcel_id` (string): as on the label")],
        options: given::SERVER,
    },
    check: Check::File(if ARE_BUILT_IN { check } else { |_, _| {} }),
};

fn check(page: Page, findings: &mut Findings) {
    for candidate in reported::<StatedDefault>(page) {
        let (mention, truth) = (&candidate.mention, &candidate.mismatch.clues);
        let verb = if mention.detail.is_default() { "defaults to" } else { "is" };
        let said = format!("that {} {verb} {}", code(&mention.name), code(&mention.detail.value));
        values::report(
            page,
            findings,
            &candidate,
            (&said, &format!("has {}", code(&truth.value))),
            truth.mended.as_deref(),
        );
    }
    let mut of_tools = Findings::default();
    of_parameters(page, &mut of_tools);
    findings.prefer(of_tools);
    for candidate in reported::<Ignored>(page) {
        let message = format!("{} is said to be gitignored, and no pattern covers it.", code(&candidate.mention.name));
        let finding = findings.add(candidate.mention.place(), message, "Add it to .gitignore, or correct the text.");
        finding.subject(&candidate.mention.name).judged(&candidate.judgement);
    }
}

fn of_parameters(page: Page, findings: &mut Findings) {
    for candidate in reported::<Reference>(page) {
        let (Stated { tool, said }, truth) = (&candidate.mention.detail, &candidate.mismatch.clues);
        let (stated, has) = (code(&said.text), format!("has {}", code(&truth.value)));
        let (claim, fact) = match said.attribute {
            Attribute::Default => (format!("defaults to {stated}"), has),
            Attribute::Least => (format!("is at least {stated}"), has),
            Attribute::Most => (format!("is at most {stated}"), has),
            Attribute::Type => (format!("has the type {stated}"), has),
            Attribute::Need(true) => ("is required".to_owned(), "makes it optional".to_owned()),
            Attribute::Need(false) => ("is optional".to_owned(), "requires it".to_owned()),
            Attribute::Allowed => (format!("may be {stated}"), format!("takes only {}", truth.value)),
        };
        let claim = format!("that {} of {} {claim}", code(&candidate.mention.name), tool.label());
        let finding = values::report(page, findings, &candidate, (&claim, &fact), truth.mended.as_deref()).tool(tool);
        if said.attribute == Attribute::Allowed {
            finding.subject(&said.text);
        }
    }
}
