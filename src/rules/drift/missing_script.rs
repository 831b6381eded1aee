use crate::drift::kinds::script::Script;
use crate::drift::kinds::setting::Named;
use crate::drift::pipeline::{Candidate, Kind, reported};
use crate::rules::prelude::*;
use crate::surface::Place;
use crate::surface::kind::FileKind;

pub static RULE: Rule = Rule {
    id: "AXC-F003",
    name: "missing-script",
    severity: Severity::Error,
    needs: Needs::Tree,
    tier: None,
    summary: "A file or a hook runs a script, a target, a task, a service or a Cargo feature that is not defined.",
    why: "The command fails, and the agent improvises another way to build or test.",
    limits: "Unless `cd` or a filter says where a command runs, a script of any package in the repository will do. \
        `pnpm x` may also run a dependency's program, so an unknown name there is of low confidence unless it \
        looks like a script's. A file that includes unread ones, or computes its tasks, is not judged. In a manual \
        it is a warning, and only if git shows that the name was defined or the command is a contributor's: the page, \
        a heading, a clone or the commands beside it say so. In a subagent or a hook it is an error only if git shows it.",
    sources: &[sources::STALE_REFERENCES],
    example: Example {
        before: &[
            ("AGENTS.md", "Before you commit, run `npm run lint:all`."),
            ("package.json", r#"{"scripts": {"lint": "eslint ."}}"#),
        ],
        after: &[("AGENTS.md", "Before you commit, run `npm run lint`.")],
        options: given::TREE,
    },
    check: Check::File(check),
};

fn check(page: Page, findings: &mut Findings) {
    super::settings::report(page, findings, &[Named::Script]);
    let taken: Vec<Place> =
        findings.diagnostics.iter().filter(|_| !page.file.kind.is_markdown()).map(|one| one.place).collect();
    for Candidate { mention, mismatch, past, judgement, .. } in reported::<Script>(page) {
        if taken.contains(&mention.place()) {
            continue;
        }
        let noun = mention.detail.noun();
        let holder = mismatch.clues.holder.filter(|_| !mention.detail.is_run_anywhere());
        let holder = holder.map_or_else(|| "This project".to_owned(), |file| code(page.project.files[file].path));
        let told = past.removal().map_or_else(String::new, |removal| format!(" It {}.", removal.told()));
        let guess = mismatch.nearest.as_deref().map(|name| Guess::for_name(&mention.name, name));
        // Subagents are often copied in, with the commands of any project.
        let is_subagent = matches!(page.file.kind, FileKind::Subagent | FileKind::OtherAgent);
        findings
            .add(
                mention.place(),
                format!("{holder} has no {noun} {}.{told}", code(&mention.name)),
                format!("Name one that exists, or add this {noun}."),
            )
            .subject(&mention.name)
            .offer(past.removal(), past.removal().and_then(|removal| removal.to), guess)
            .searched(|| {
                let mut offers = Script::offers(page, &mention);
                // Another package has it, and the command does not choose that one.
                if offers.iter().any(|offer| offer.name == mention.name) {
                    offers.retain(|offer| Some(offer.place.file) == mismatch.clues.holder);
                }
                offers
            })
            .milder_in_manual(page.file)
            .error_if(
                past.removal().is_some()
                    || !(is_subagent || mention.block.is_none() || mention.detail.is_run_anywhere()),
            )
            .caused_by(past.removal())
            .judged(&judgement);
    }
}
