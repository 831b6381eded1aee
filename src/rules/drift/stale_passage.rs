use crate::drift::generated::{Attempt, Obstacle, Written};
use crate::rules::Replacement;
use crate::rules::prelude::*;
use crate::surface::SurfaceFile;
use crate::surface::markers::{Generated, Topic};
use crate::syntax::parsers::ARE_BUILT_IN;

pub static RULE: Rule = Rule {
    id: "AXC-F025",
    name: "stale-passage",
    severity: Severity::Warning,
    needs: Needs::Nothing,
    tier: None,
    summary: "The text between two `ax-check:` markers is not what the project would give now.",
    why: "The page promises a list or a copy that follows the project. `--fix` writes it again.",
    limits: "Layout does not count, so a formatter may change it. An entry that a partial scan did not see stays, and \
        gets a finding of level info, as does a passage whose facts are not at hand. Other rules of drift pass over \
        generated text. docs/generated.md lists the markers.",
    sources: &[],
    example: Example {
        before: &[
            ("README.md", "It has <!-- ax-check:tool-count -->4<!-- /ax-check:tool-count --> tools."),
            ("tools.json", r#"{"tools": ["book_parcel", "track_parcel"]}"#),
        ],
        after: &[("README.md", "It has <!-- ax-check:tool-count -->2<!-- /ax-check:tool-count --> tools.")],
        options: given::SERVER,
    },
    check: Check::Project(if ARE_BUILT_IN { check } else { |_, _| {} }),
};

fn check(project: &Project, findings: &mut Findings) {
    for Attempt { file, passage, result } in project.passages() {
        let file = &project.files[*file];
        let (message, gap) = match result {
            Ok(written) => {
                report(file, passage, written, findings);
                let Some((names, gap)) = &written.unconfirmed else { continue };
                (format!("This passage keeps {}, which ax-check did not find.", phrase::names(names)), gap)
            }
            Err(Obstacle::Unknown(gap)) => (format!("This `{}` passage could not be checked.", passage.word), gap),
            Err(Obstacle::Fault(_)) => continue,
        };
        findings.add(file.at(passage.opening), message, gap).subject(passage.word).severity(Severity::Info);
    }
}

fn report(file: &SurfaceFile, passage: &Generated, written: &Written, findings: &mut Findings) {
    let Some(body) = &written.body else { return };
    let lists = [("lacks", &written.added), ("still has", &written.removed)];
    let told = lists
        .iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(verb, names)| format!("{verb} {}", phrase::names(names)));
    let detail = match told.collect::<Vec<_>>().join(", and ") {
        _ if passage.topic == Topic::ToolCount => format!(": the number is {body}"),
        told if told.is_empty() => told,
        told => format!(": it {told}"),
    };
    let message = format!("This `{}` passage is out of date{detail}.", passage.word);
    let finding = findings.add(file.at(passage.opening), message, "Run `ax-check --fix`, which writes it again.");
    let fix = Replacement { place: file.at(passage.body()), text: body.clone(), is_safe: true, also: Vec::new() };
    finding.subject(passage.word).fixes.push(fix);
}
