use crate::drift::kinds::tool::{Claim, Owner};
use crate::rules::prelude::*;
use crate::text::names::Difference;

pub static RULE: Rule = Rule {
    id: "AXC-F006",
    name: "claimed-tool-not-served",
    severity: Severity::Error,
    needs: Needs::Served,
    tier: None,
    summary: "A file names a tool that no given catalogue has.",
    why: "An agent that follows the file calls a tool that is not there, then guesses or gives up. Names are \
        case-sensitive, so a change of case or separators is enough.",
    limits: "A name counts as a tool by the evidence around it, which `--verbose` shows; with little evidence, or \
        when the text calls the tool opt-in, the finding is of low confidence. Design notes and a server's own \
        instruction files need more evidence than a manual. List tools that exist behind a flag or a sign-in in \
        `knownTools`. The cues are mostly English; in other languages the rule goes by \
        structure.",
    sources: &[sources::MCP],
    example: Example {
        before: &[("AGENTS.md", "To find a delivery, call the `parcel_track` tool."), given::TOOLS],
        after: &[("AGENTS.md", "To find a delivery, call the `track_parcel` tool.")],
        options: given::SERVER,
    },
    check,
};

fn check(surface: &Surface, findings: &mut Findings) {
    let mut servers: Vec<&str> =
        surface.catalogues.iter().filter(|catalogue| catalogue.is_served).map(|catalogue| catalogue.name).collect();
    servers.dedup();
    for claim in surface.claims().iter().filter(|claim| claim.is_unserved()) {
        let name = &*claim.mention.name;
        let whose = match claim.owner {
            Owner::Named(index) | Owner::Inferred(index) => code(surface.catalogues[index].name),
            _ if servers.len() == 1 => code(servers[0]),
            _ => "any of the servers".to_owned(),
        };
        let suggestion = claim.nearest.map(|(nearest, _)| nearest).filter(|nearest| *nearest != name);
        let is_respelling = matches!(claim.nearest, Some((_, Difference::CaseOrSeparators)));
        let removal = claim.past.removal();
        let told = removal.map_or_else(String::new, |removal| format!(" It {}.", removal.told()));
        let successor = removal.and_then(|removal| removal.to).filter(|to| surface.served().vocabulary.has_tool(to));
        let is_safe = is_respelling && claim.is_unmistakable() && successor.is_none_or(|to| Some(to) == suggestion);
        findings
            .add(claim.mention.place(), format!("{} is not a tool of {whose}.{told}", code(name)), help(surface, claim))
            .tool_named(name)
            .offer(successor, suggestion, is_safe)
            .judged(&claim.judgement);
    }
}

fn help(surface: &Surface, claim: &Claim) -> String {
    let served = surface.served();
    if let Some((holder, _)) = served.holders(&claim.mention.name).first() {
        format!("{} serves it: name that server instead.", code(surface.catalogues[*holder].name))
    } else if !served.is_complete {
        "The catalogue may be incomplete: check against the running server.".to_owned()
    } else {
        "Use a served name, or remove the mention. If the tool needs a flag or a sign-in, list it in `knownTools`."
            .to_owned()
    }
}
