use super::values;
use crate::drift::kinds::parameter::sample::Sample;
use crate::drift::pipeline::reported;
use crate::rules::prelude::*;
use crate::surface::accepts::Refusal;
use crate::syntax::parsers::ARE_BUILT_IN;

pub static RULE: Rule = Rule {
    id: "AXC-F022",
    name: "refused-call",
    severity: Severity::Warning,
    needs: Needs::Served,
    tier: None,
    summary: "A sample call leaves out a required argument, or gives one a value that the tool's schema refuses.",
    why: "An agent copies the sample, and the call fails.",
    limits: "A call with an elision or a positional argument may leave anything out, and so may one in running text. A \
        placeholder may be any value.",
    sources: &[],
    example: Example {
        before: &[("AGENTS.md", "Call `track_parcel(parcel_id=17)`."), given::TOOLS],
        after: &[("AGENTS.md", r#"Call `track_parcel(parcel_id="17")`."#)],
        options: given::SERVER,
    },
    check: Check::File(if ARE_BUILT_IN { check } else { |_, _| {} }),
};

fn check(page: Page, findings: &mut Findings) {
    for candidate in reported::<Sample>(page) {
        let (mention, argument) = (&candidate.mention, &candidate.mention.detail);
        let (name, tool) = (code(&mention.name), argument.tool.label());
        let said = match &argument.given {
            Some(given) => {
                format!("to give {name} of {tool} {}", given.scalar().map_or(given.type_name().to_owned(), code))
            }
            None => format!("to call {tool} without {name}"),
        };
        let (truth, mended) = match &candidate.mismatch.clues {
            None => ("requires it".to_owned(), None),
            Some(Refusal::Type(types)) => (format!("takes the type {types}"), None),
            Some(Refusal::Value(values)) => (format!("takes only {values}"), None),
            Some(Refusal::Least(bound)) => (format!("takes at least {bound}"), Some(&**bound)),
            Some(Refusal::Most(bound)) => (format!("takes at most {bound}"), Some(&**bound)),
        };
        values::report(page, findings, &candidate, (&said, &truth), mended).tool(&argument.tool);
    }
}
