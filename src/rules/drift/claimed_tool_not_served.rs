use rustc_hash::FxHashSet;

use super::retired;
use crate::drift::kinds::tool::unread::{self, UnreadTool};
use crate::drift::kinds::tool::{Claim, Owner, STALE_LIST, Status};
use crate::drift::pipeline::{Candidate, reported};
use crate::rules::prelude::*;
use crate::surface::Place;
use crate::text::names::Difference;

pub static RULE: Rule = Rule {
    id: "AXC-F006",
    name: "claimed-tool-not-served",
    severity: Severity::Error,
    needs: Needs::Nothing,
    tier: None,
    summary: "A file names a tool that neither the source nor any given catalogue has.",
    why: "An agent that follows the file calls a tool that is not there, then guesses or gives up. Names are \
        case-sensitive, so a change of case or separators is enough.",
    limits: "A name counts as a tool by the evidence around it, which `--verbose` shows; with little evidence, or \
        when the text calls the tool opt-in, the finding is of low confidence. Design notes and a server's own \
        instruction files need more evidence than a manual. Where the source was read in part, or not at all, a name \
        counts only if it is nowhere in the code, or was a tool and looks like one no longer. It is an error where no gap can hide the tool, and the text \
        leaves no doubt; else it is a warning. List tools that exist behind a flag or a sign-in in \
        `knownTools`. The cues are mostly English; in other languages the rule goes by \
        structure.",
    sources: &[sources::MCP],
    example: Example {
        before: &[("AGENTS.md", "To find a delivery, call the `parcel_track` tool."), given::TOOLS],
        after: &[("AGENTS.md", "To find a delivery, call the `track_parcel` tool.")],
        options: given::SERVER,
    },
    check: Check::Both(in_lists, |project, findings| {
        check(project, findings);
        retired::tools_in_files(project, findings);
    }),
};

/// More names than this are no help in a menu of fixes.
const MAX_GUESSES: usize = 3;

/// The lists of tools that could not be read, against the code as a whole.
fn in_lists(page: Page, findings: &mut Findings) {
    if page.project.code().knows_no_tools() {
        return;
    }
    for Candidate { mention, past, judgement, .. } in reported::<UnreadTool>(page).filter(|one| one.judgement.is_sure())
    {
        let claim = page.project.claim_at(mention.place());
        if claim.is_some_and(|claim| matches!(claim.status(), Status::Unserved | Status::Foreign)) {
            continue;
        }
        let told = past
            .removal()
            .map_or_else(|| "It is nowhere in the code.".to_owned(), |removal| format!("It {}.", removal.told()));
        let message = format!("{} is not a tool of this project. {told}", code(&mention.name));
        findings
            .add(mention.place(), message, "Use the tool's name, or remove the mention.")
            .tool_named(&mention.name)
            .offer(past.removal(), past.removal().and_then(|removal| removal.to), None)
            .severity(Severity::Warning)
            .caused_by(past.removal())
            .judged(&judgement);
    }
}

fn check(project: &Project, findings: &mut Findings) {
    let sure: FxHashSet<Place> = findings.diagnostics.iter().map(|finding| finding.place).collect();
    if !project.has_served() {
        let has_run = !sure.is_empty() || unread::is_documented(project);
        return findings.skipped.extend((!has_run).then(|| (Needs::NOTHING_SERVED.to_owned(), None)));
    }
    for claim in project.claims().iter().filter(|claim| claim.is_unserved() && !sure.contains(&claim.mention.place())) {
        let (name, whose) = (&*claim.mention.name, whose(project, claim));
        let guess = claim.nearest().filter(|(nearest, _)| *nearest != name).map(|(nearest, difference)| {
            Guess::new(nearest, difference < Difference::SomeWords)
                .safe_if(difference == Difference::CaseOrSeparators && claim.is_unmistakable())
        });
        // What another of the project's servers has was not removed, and a page may well speak of it.
        let is_anothers = claim.owner() == Owner::Unqualified && project.served().vocabulary.has_tool(name);
        let removal = claim.past.removal().filter(|removal| removal.is_in_change || !is_anothers);
        let told = removal.map_or_else(String::new, |removal| format!(" It {}.", removal.told()));
        let told = told + if claim.judgement.has(STALE_LIST) { " Most of this list is stale." } else { "" };
        let successor = removal.and_then(|removal| removal.to).filter(|to| project.served().vocabulary.has_tool(to));
        let near = project.served_for(claim.mention.file).vocabulary.near().ranked(name);
        let meant = successor.or(guess.as_ref().map(|guess| guess.text));
        let definition = meant.and_then(|meant| project.served().holders(meant).first());
        let finding = findings
            .add(claim.mention.place(), format!("{} is not a tool of {whose}.{told}", code(name)), help(project, claim))
            .tool_named(name)
            .offer(removal, successor, guess)
            .or_replace(near.iter().map(|(other, _)| *other).filter(|other| *other != name).take(MAX_GUESSES))
            .error_if(
                claim.is_beyond_doubt(project) && !(is_anothers && project.served_for(claim.mention.file).is_implied),
            )
            .caused_by(removal)
            .judged(&claim.judgement);
        if let Some((_, tool)) = definition.filter(|(_, tool)| !project.files[tool.file].is_virtual) {
            finding.related(tool.place(), format!("{} is here.", tool.label()));
        }
        if removal.is_some_and(|removal| removal.to.is_none()) {
            super::retired::offer_to_remove(project, finding);
        }
    }
}

fn whose(project: &Project, claim: &Claim) -> String {
    let served = project.served_for(claim.mention.file);
    let mut servers: Vec<&str> = served.members.iter().map(|&index| project.catalogues[index].name).collect();
    servers.dedup();
    // It is what hosts call a server that gives no name.
    let label = |name: &str| if name == "server" { "the server".to_owned() } else { code(name) };
    match claim.owner() {
        _ if served.is_implied && served.members.len() == project.served().members.len() => "this project".to_owned(),
        Owner::Named(index) | Owner::Inferred(index) => label(project.catalogues[index].name),
        _ if servers.len() == 1 => label(servers[0]),
        _ => "any of the servers".to_owned(),
    }
}

fn help(project: &Project, claim: &Claim) -> String {
    let served = project.served_for(claim.mention.file);
    if let Some((holder, _)) = project.served().holders(&claim.mention.name).first() {
        format!("{} serves it: name that server instead.", code(project.catalogues[*holder].name))
    } else if !served.is_complete && claim.status() == Status::Doubtful {
        "The catalogue may be incomplete: check against the running server.".to_owned()
    } else if served.is_implied {
        "Use a name that the source defines, or remove the mention. If the tool comes from elsewhere, list it in `knownTools`.".to_owned()
    } else {
        "Use a served name, or remove the mention. If the tool needs a flag or a sign-in, list it in `knownTools`."
            .to_owned()
    }
}
