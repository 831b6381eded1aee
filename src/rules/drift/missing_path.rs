use crate::drift::kinds::path::{Footing, Path, successor};
use crate::drift::kinds::setting::Named;
use crate::drift::pipeline::{Candidate, reported};
use crate::rules::prelude::*;
use crate::syntax::parsers::ARE_BUILT_IN;

pub static RULE: Rule = Rule {
    id: "AXC-F001",
    name: "missing-path",
    severity: Severity::Warning,
    needs: Needs::Tree,
    tier: None,
    summary: "A file names a path of this repository that is not there.",
    why: "An agent goes looking for the file, and may create it anew in the old place. The finding says where it \
        went, and in which commit.",
    limits: "Most paths that do not resolve are harmless. One counts when git shows that it was there, or when it \
        starts in a real folder, and not when git ignores it or the text calls it an example, optional, gone or \
        yet to be made. A manual is checked only for what git shows, and for what a contributor is told to run. A \
        skill made for distribution speaks of its user's project, so there only its own folders count. A line past \
        a file's end, as in `rates.js:90`, counts too.",
    sources: &[sources::STALE_REFERENCES],
    example: Example {
        before: &[("AGENTS.md", "The rates are in `src/rates.ts`.")],
        after: &[("AGENTS.md", "The rates are in `src/pricing/rates.ts`.")],
        options: r#"{"tree": {"paths": ["src/index.ts", "src/pricing/rates.ts"]}}"#,
    },
    check: Check::File(check),
};

fn check(page: Page, findings: &mut Findings) {
    super::settings::report(page, findings, &[Named::Path]);
    if ARE_BUILT_IN {
        super::members::past_ends(page, findings);
    }
    for Candidate { mention, mismatch, past, judgement, .. } in reported::<Path>(page) {
        let message = match past.removal() {
            Some(removal) => format!("{} {}.", code(&mention.name), removal.told()),
            None => format!("There is no {} in this repository.", code(&mention.name)),
        };
        let moved_to = past.removal().and_then(|removal| successor(&mention.name, removal));
        // With the case of a real path mended, the text still names what it named.
        let is_respelling = mismatch.clues.footing == Footing::OtherCase;
        let guess = mismatch.nearest.as_deref().map(|path| Guess::for_path(&mention.name, path).safe_if(is_respelling));
        let finding = findings
            .add(mention.place(), message, "Correct the path, or remove the mention.")
            .subject(&mention.name)
            .offer(past.removal(), moved_to.as_deref(), guess)
            .caused_by(past.removal())
            .judged(&judgement);
        // A drawn tree spells a path over several lines.
        if mention.detail.is_drawn() {
            finding.replace(None, false);
        }
    }
}
