use super::retired;
use crate::drift::kinds::parameter::{self, Clues, Given, Parameter, Way};
use crate::drift::kinds::tool::is_of_a_framework;
use crate::drift::pipeline::{Candidate, reported_anywhere};
use crate::rules::prelude::*;
use crate::text::names;

pub static RULE: Rule = Rule {
    id: "AXC-F007",
    name: "unknown-parameter",
    severity: Severity::Error,
    needs: Needs::Tools,
    tier: None,
    summary: "A file, or a tool's own description, gives the tool a parameter or an enum value that it does not take.",
    why: "An agent copies the example. The call is refused, or the server drops the argument and does something \
        else than was asked.",
    limits: "It reads `t(a=1)`, `t({a: 1})`, `tools/call` examples, parameter lists under a tool's heading, and \
        sentences that name one tool. Those need a served catalogue; a tool's own description does not. That gets a \
        warning, as does a sentence that does not call the name a parameter. A schema that allows other properties is not judged. In a fence, an unqualified call to a one-word \
        name may be any function, and is of low confidence.",
    sources: &[sources::MCP],
    example: Example {
        before: &[("AGENTS.md", r#"Call `track_parcel(tracking_id="A1")`."#), given::TOOLS],
        after: &[("AGENTS.md", r#"Call `track_parcel(parcel_id="A1")`."#)],
        options: given::SERVER,
    },
    check: Check::Project(|project, findings| {
        check(project, findings);
        retired::parameters(project, findings);
    }),
};

fn check(project: &Project, findings: &mut Findings) {
    let has_docs = project.linted_files().any(|file| file.kind.is_markdown());
    if has_docs && !project.has_served() {
        findings.skipped.push((Needs::NOTHING_SERVED.to_owned(), None));
    }
    for Candidate { mention, mismatch, truth, judgement, .. } in reported_anywhere::<Parameter>(project) {
        let (Given { way, tool, value_of, .. }, Clues { known, inside }) = (&mention.detail, &mismatch.clues);
        let (name, nearest) = (code(&mention.name), mismatch.nearest.as_deref());
        let message = match value_of {
            None => format!("{} has no parameter {name}.", tool.label()),
            Some(parameter) => format!("{} of {} does not take {name}.", code(parameter), tool.label()),
        };
        let help = match inside {
            Some(holder) => format!("It belongs inside {}.", code(holder)),
            _ if known.is_empty() => "It takes no parameters.".to_owned(),
            _ => format!("It takes {}.", phrase::names(known)),
        };
        let is_safe = matches!(way, Way::Call { is_unmistakable: true, .. })
            && !judgement.has(parameter::COUNTER_EXAMPLE)
            && nearest.is_some_and(|meant| names::fold(meant) == names::fold(&mention.name));
        let is_verbatim = mention.span.slice(project.files[mention.file].text) == mention.name;
        let finding = findings.add(mention.place(), message, help).subject(&mention.name).tool(tool);
        // `id` is a word of many a parameter's name, and so may another word be.
        let has_rival = || names::NameIndex::new(known.iter().copied()).ranked(&mention.name).len() > 1;
        let guess = nearest.map(|meant| match Guess::for_name(&mention.name, meant) {
            _ if mention.name.len() > 2 && !has_rival() => Guess::new(meant, true),
            guess => guess,
        });
        finding.offer(None, None, guess.map(|guess| guess.safe_if(is_safe))).judged(&judgement);
        if let Some(truth) = truth {
            finding.related(truth, "Its values are here.");
        }
        if !is_verbatim {
            finding.replace(None, false);
        }
        finding.error_if(match *way {
            Way::Call { is_alone: true, .. } => false,
            Way::Call { is_unmistakable, .. } => {
                is_unmistakable
                    || tool.definition.is_none()
                    || !is_of_a_framework(project, &project.files[mention.file])
            }
            Way::List { .. } => true,
            Way::Sentence { .. } => judgement.has(parameter::CALLED_A_PARAMETER),
            // The model has the schema beside the description, so it is misled, but need not fail.
            Way::Description { .. } => false,
        });
    }
}
