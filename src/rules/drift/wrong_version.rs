use super::values;
use crate::api::Confidence;
use crate::drift::kinds::version::{Ground, Setting, StatedVersion};
use crate::drift::pipeline::reported;
use crate::rules::prelude::*;
use crate::syntax::parsers::ARE_BUILT_IN;

pub static RULE: Rule = Rule {
    id: "AXC-F020",
    name: "wrong-version",
    severity: Severity::Warning,
    needs: Needs::Nothing,
    tier: None,
    summary: "A file gives a version of a runtime or a dependency that the project does not use.",
    why: "An agent writes code for the version that it is told, and a reader installs one that the project refuses.",
    limits: "Only as many parts are compared as the text gives. A minimum is false when the project refuses it. One \
        workspace that agrees is enough, unless the text names another.",
    sources: &[],
    example: Example {
        before: &[
            ("AGENTS.md", "The app is built with React 18."),
            ("package.json", r#"{"dependencies": {"react": "^19.1.0"}}"#),
        ],
        after: &[("AGENTS.md", "The app is built with React 19.")],
        options: given::NOTHING,
    },
    check: Check::File(if ARE_BUILT_IN { check } else { |_, _| {} }),
};

fn check(page: Page, findings: &mut Findings) {
    let mut last = None;
    for candidate in reported::<StatedVersion>(page) {
        let (mention, clues) = (&candidate.mention, &candidate.mismatch.clues);
        let mended = clues.truth.mended.as_deref();
        // A badge has its version twice: in its address, and in the text that stands for it.
        let own = Some((page.file.line_of(mention.span), candidate.truth, mention.detail.parts.clone()));
        if let Some(finding) = findings.diagnostics.last_mut().filter(|_| last == own) {
            finding.also(|text| [(mention.place(), text.to_owned())]);
            if candidate.judgement.is_sure() {
                finding.confidence = Confidence::High;
                finding.judged(&candidate.judgement);
            }
            continue;
        }
        last = own;
        let plus = if mention.detail.is_minimum && !mention.detail.is_range { " or later" } else { "" };
        let mark = if page.file.text[..mention.span.start()].ends_with('v') { "v" } else { "" };
        let said = format!("{} {mark}{}{plus}", mention.name, mention.span.slice(page.file.text));
        let inherited = clues.needed_by.as_deref().map(|package| format!("has {}, which needs", code(package)));
        let verb = match clues.ground {
            _ if let Some(verb) = &inherited => verb,
            _ if mention.detail.setting == Setting::Command => "has",
            Ground::Refused => "asks for",
            Ground::Pinned => "pins",
            Ground::Locked => "has",
        };
        values::report(page, findings, &candidate, (&said, &format!("{verb} {}", code(&clues.truth.value))), mended);
    }
}
