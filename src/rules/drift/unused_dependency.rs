use super::values;
use crate::drift::history::Removal;
use crate::drift::kinds::dependency::Dependency;
use crate::drift::kinds::manager::Manager;
use crate::drift::pipeline::reported;
use crate::rules::prelude::*;
use crate::syntax::parsers::ARE_BUILT_IN;

pub static RULE: Rule = Rule {
    id: "AXC-F021",
    name: "unused-dependency",
    severity: Severity::Warning,
    needs: Needs::Tree,
    tier: None,
    summary: "A file says that the project uses a package that it has dropped, or a package manager that it rules out.",
    why: "An agent imports the package and installs it again, or writes a second lockfile.",
    limits: "A package counts when git shows that a manifest had it, and neither a manifest nor the code has it now. A \
        package manager is ruled out by `packageManager` or `only-allow`.",
    sources: &[],
    example: Example {
        before: &[("AGENTS.md", "Run `yarn install` first."), ("package.json", r#"{"packageManager": "pnpm@10.4.0"}"#)],
        after: &[("AGENTS.md", "Run `pnpm install` first.")],
        options: given::TREE,
    },
    check: Check::File(if ARE_BUILT_IN { check } else { |_, _| {} }),
};

fn check(page: Page, findings: &mut Findings) {
    for candidate in reported::<Dependency>(page) {
        let (mention, Some(removal)) = (&candidate.mention, candidate.past.removal()) else { continue };
        let dropped = Removal { to: None, ..removal.clone() };
        let successor = removal.to.map_or_else(String::new, |to| format!(", and {} took its place", code(to)));
        let message = format!("{} is not a dependency. It {}{successor}.", code(&mention.name), dropped.told());
        let finding = findings.add(mention.place(), message, "Name what the project uses now, or remove the mention.");
        finding
            .subject(&mention.name)
            .offer(Some(removal), removal.to, None)
            .caused_by(Some(&dropped))
            .judged(&candidate.judgement);
    }
    for candidate in reported::<Manager>(page) {
        let (own, run) = (&candidate.mismatch.clues, &candidate.mention);
        let truth = format!("{} {}", if own.is_declared { "asks for" } else { "is locked by" }, code(&own.own));
        // Their other verbs and flags differ.
        let is_alike =
            run.outer.slice(page.file.text).trim_matches(['`', ' ']).ends_with(" install") && own.own != "uv";
        values::report(
            page,
            findings,
            &candidate,
            (&format!("to run {}", code(&run.name)), &truth),
            is_alike.then_some(&own.own),
        );
    }
}
