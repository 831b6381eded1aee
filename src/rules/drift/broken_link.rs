use crate::drift::kinds::anchor::{self, Anchor};
use crate::drift::kinds::link::{Link, Start, relabelled, spelt_as};
use crate::drift::pipeline::{Candidate, Kind, reported};
use crate::rules::prelude::*;
use crate::syntax::parsers::ARE_BUILT_IN;

pub static RULE: Rule = Rule {
    id: "AXC-F002",
    name: "broken-link",
    severity: Severity::Error,
    needs: Needs::Tree,
    tier: None,
    summary: "A link, an image or an `@import` leads to a file or a heading that is not there.",
    why: "The agent is sent to read something that it cannot open, and a broken import is skipped without a \
        word.",
    limits: "Of web links, only those into the default branch of the repository that a manifest names are checked. \
        Anchors are GitHub's. In a site's page, only a link to a file is checked, an anchor may differ in its marks, \
        and a page that has text inserted may have any. In what an agent reads, a link that works from the skill's or \
        the repository's root passes, but an import starts from its own file. Links in templates and to what git \
        ignores pass. In a skill made for distribution, a link that may mean its user's project is of low confidence. \
        A dead anchor, a dead address and any fault in a manual are warnings.",
    sources: &[sources::SKILLS, sources::CLAUDE_MEMORY],
    example: Example {
        before: &[(
            "skills/ship/SKILL.md",
            "---
name: ship
description: Books a courier and prints the label. Use when asked to send goods.
---
See [the rates](rates.md).",
        )],
        after: &[(
            "skills/ship/SKILL.md",
            "---
name: ship
description: Books a courier and prints the label. Use when asked to send goods.
---
See [the rates](references/rates.md).",
        )],
        options: r#"{"tree": {"paths": ["skills/ship/references/rates.md"]}}"#,
    },
    check: Check::File(check),
};

fn check(page: Page, findings: &mut Findings) {
    paths(page, findings);
    if ARE_BUILT_IN {
        anchors(page, findings);
    }
}

fn anchors(page: Page, findings: &mut Findings) {
    for Candidate { mention, mismatch, judgement, .. } in reported::<Anchor>(page) {
        let path = &mention.detail.path;
        let holder = if path == page.file.path { "This page".to_owned() } else { code(path) };
        let renamed = anchor::successor(page, &mention);
        let guess =
            mismatch.nearest.as_deref().map(|name| Guess::for_name(&mention.name, name).safe_if(mismatch.clues));
        let guess = renamed.as_deref().map(|name| Guess::new(name, true)).or(guess);
        let anchor = code(&format!("#{}", mention.name));
        findings
            .add(mention.place(), format!("{holder} has no heading for {anchor}."), "Link to a heading that is there.")
            .subject(&mention.name)
            .offer(None, None, guess)
            .searched(|| Anchor::offers(page, &mention))
            .severity(Severity::Warning)
            .judged(&judgement);
    }
}

fn paths(page: Page, findings: &mut Findings) {
    for Candidate { mention, mismatch, past, judgement, .. } in reported::<Link>(page) {
        if let Some(meant) = mismatch.clues.as_ref().filter(|_| page.standpoint.is_manual) {
            let message = format!("{} leads nowhere: a link starts from its own page's folder.", code(&mention.name));
            findings
                .add(mention.place(), message, "Correct the path.")
                .subject(&mention.name)
                .offer(None, None, Some(Guess::new(&meant.replace(' ', "%20"), true)))
                .severity(Severity::Warning)
                .judged(&judgement);
            continue;
        }
        if let Some(import) = &mismatch.clues {
            let message = format!(
                "{} is not imported: an import starts from its own file, and this path from the root.",
                code(&mention.name)
            );
            let help = format!(
                "An agent may still open it. To load it in every session, write {}; to keep a pointer, drop the `@`.",
                code(&format!("@{import}"))
            );
            findings
                .add(mention.place(), message, help)
                .subject(&mention.name)
                .severity(Severity::Warning)
                .judged(&judgement);
            continue;
        }
        let told = past.removal().map_or_else(String::new, |removal| format!(": it {}", removal.told()));
        let moved_to = past.removal().and_then(|removal| removal.to).map(|target| spelt_as(&mention, target));
        let is_only_moved = past.removal().is_some_and(|gone| page.project.archive().moved_unchanged(gone));
        let guess = mismatch
            .nearest
            .as_deref()
            .map(|path| Guess::for_path(&mention.name, path).safe_if(path.eq_ignore_ascii_case(&mention.name)));
        let finding = findings
            .add(
                mention.place(),
                format!("{} leads nowhere{told}.", code(&mention.name)),
                "Correct the path, or add the file.",
            )
            .subject(&mention.name)
            .offer(past.removal(), moved_to.as_deref(), guess)
            .also(|destination| relabelled(page.file, &mention, destination))
            .milder_in_manual(page.file)
            .error_if(mention.detail.start != Start::Address)
            .caused_by(past.removal())
            .judged(&judgement);
        if let Some(fix) = finding.fixes.first_mut().filter(|fix| is_only_moved && Some(&fix.text) == moved_to.as_ref())
        {
            fix.is_safe = judgement.is_sure() && !fix.text.contains([' ', '(', ')', '|']);
        }
    }
}
