use std::cell::LazyCell;

use super::{members, usage};
use crate::drift::kinds::flag::{Flag, Taker};
use crate::drift::kinds::retired;
use crate::drift::kinds::setting::Named;
use crate::drift::kinds::symbol::Symbol;
use crate::drift::kinds::tool::unread::UnreadTool;
use crate::drift::kinds::variable::Variable;
use crate::drift::pipeline::{Candidate, Kind, reported};
use crate::rules::prelude::*;
use crate::surface::Place;
use crate::syntax::parsers::ARE_BUILT_IN;
use crate::text::paths::file_name;
use rustc_hash::FxHashSet;

pub static RULE: Rule = Rule {
    id: "AXC-F013",
    name: "missing-name",
    severity: Severity::Warning,
    needs: Needs::Code,
    tier: None,
    summary: "A file names a function, type, member, variable, subcommand or flag that the project does not have.",
    why: "An agent calls the function, or sets the variable and wonders why nothing changes. The finding shows the \
        names that are there, or the commit that took this one away.",
    limits: "A name counts when its own scope was read whole and lacks it: a type, a module, a signature or the parser \
        of a command line. A bare name counts when git shows that the project defined it, and the code no longer has \
        it. A variable also counts when nothing reads it among others that are read. A name that has moved to a \
        dependency looks removed.",
    sources: &[sources::STALE_REFERENCES],
    example: Example {
        before: &[("AGENTS.md", "Prices come from `quoteRate()`.")],
        after: &[("AGENTS.md", "Prices come from `quoteTariff()`.")],
        options: r#"{"tree": {"paths": ["src/rates.ts"]}, "history": {"names": [{
  "name": "quoteRate", "kind": "function", "path": "src/rates.ts", "to": "quoteTariff",
  "commit": {"id": "3f2a91c", "date": "2026-08-04"}
}]}}"#,
    },
    check: Check::File(check),
};

/// What history tells of a name says more than the scope that lacks it.
fn check(page: Page, findings: &mut Findings) {
    let checks: &[fn(Page, &mut Findings)] = if ARE_BUILT_IN {
        &[members::of_types_and_modules, members::in_files, usage::of_programs, in_all_code]
    } else {
        &[in_all_code]
    };
    for in_scope in checks {
        let mut own = Findings::default();
        in_scope(page, &mut own);
        findings.prefer(own);
    }
}

fn in_all_code(page: Page, findings: &mut Findings) {
    super::settings::report(page, findings, &[Named::Variable, Named::Flag]);
    // AXC-F006 says more of a tool.
    let listed = LazyCell::new(|| {
        let sure = reported::<UnreadTool>(page).filter(|entry| entry.judgement.is_sure());
        sure.map(|entry| entry.mention.place()).chain(retired::sure_places(page)).collect::<FxHashSet<Place>>()
    });
    for symbol in reported::<Symbol>(page) {
        let place = symbol.mention.place();
        if !listed.contains(&place) && !page.project.claim_at(place).is_some_and(|claim| claim.judgement.is_sure()) {
            report(page, findings, &symbol, String::new());
        }
    }
    for variable in reported::<Variable>(page) {
        report(page, findings, &variable, format!("The code reads no variable {}.", code(&variable.mention.name)));
    }
    for flag in reported::<Flag>(page) {
        let taker = if let Taker::Script(path) = &flag.mention.detail { code(path) } else { "The project".to_owned() };
        report(page, findings, &flag, format!("{taker} has no flag {}.", code(&flag.mention.name)));
    }
}

/// `unproved` is the message for a name of which history has no trace.
fn report<K: Kind>(page: Page, findings: &mut Findings, candidate: &Candidate<K>, unproved: String) {
    let Candidate { mention, mismatch, past, judgement, .. } = candidate;
    let removal = past.removal();
    let of_file = |former: &str| {
        let gone = page.project.archive().of_path(file_name(former), |path| path == former);
        gone.removal()
            .and_then(|file| file.to)
            .map_or_else(String::new, |to| format!(" That file is {} now.", code(to)))
    };
    let message = removal.map_or(unproved, |removal| {
        let moved = if removal.to.is_none() { of_file(removal.path) } else { String::new() };
        format!("The {} {} {}.{moved}", removal.noun(), code(&mention.name), removal.told())
    });
    let guess = mismatch.nearest.as_deref().map(|name| Guess::for_name(&mention.name, name));
    findings
        .add(mention.place(), message, "Use the name that the code has now, or remove the mention.")
        .subject(&mention.name)
        .offer(removal, removal.and_then(|removal| removal.to), guess)
        .caused_by(removal)
        .judged(judgement);
}
