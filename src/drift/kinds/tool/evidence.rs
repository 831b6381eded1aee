//! What the other files, and the code, say of a claim that its own page has weighed.

use rustc_hash::FxHashSet;

use super::{Claim, Tie, audience, signals};
use crate::drift::Project;
use crate::drift::case::RECORD;
use crate::drift::judge::{Evidence, SURE, cap, weight};
use crate::surface::kind::FileKind;
use crate::surface::{FileId, purpose};
use crate::text::names::Difference;

const ESTABLISHED: Evidence = weight(10, "established", "claimed as a tool elsewhere");
const OPT_IN_ELSEWHERE: Evidence = cap("opt-in-elsewhere", "said to be opt-in elsewhere");
const ONLY_IMPLIED: Evidence = cap("only-implied", "only implied, in a page for maintainers");
const INCOMPLETE: Evidence = cap("incomplete", "the catalogue may be incomplete");
const IN_CODE: Evidence = cap("in-code", "the code has it, perhaps as something else");
const UNTIED: Evidence = cap("untied", "nothing says that it is this project's");

/// What one mention of a name makes plain holds for its other mentions too.
pub fn judge_across_files(project: &Project, claims: &mut [Claim]) {
    let builds_the_server = audience::builds_the_server(project);
    let files = project.files.iter().filter(|file| audience::is_for_maintainers(file, builds_the_server));
    let inside: FxHashSet<FileId> = files.map(|file| file.id).collect();
    let is_aside = |claim: &Claim| inside.contains(&claim.mention.file) && !claim.is_outright();
    let names_where = |test: &dyn Fn(&Claim) -> bool| -> FxHashSet<String> {
        claims.iter().filter(|claim| test(claim)).map(|claim| claim.mention.name.clone()).collect()
    };
    let established =
        names_where(&|claim| claim.judgement.is_sure() && !is_aside(claim) && doubt(project, claim).is_none());
    let opt_in = names_where(&|Claim { judgement, mention, .. }| {
        judgement.has_enough() && judgement.has(signals::OPT_IN) && mention.detail.leads
    });
    for claim in claims.iter_mut().filter(|claim| claim.is_mismatch()) {
        let (name, served) = (&*claim.mention.name, project.served_for(claim.mention.file));
        let is_gone = served.gone.contains(name);
        let caps = [
            (OPT_IN_ELSEWHERE, opt_in.contains(name) && !is_gone),
            (ONLY_IMPLIED, is_aside(claim) && !established.contains(name)),
            (
                INCOMPLETE,
                !served.is_complete
                    && !(served.rests_on_partial_source
                        && (is_gone
                            || is_in_no_gap(project, claim)
                            || looks_retired(project, claim)
                            || writes_names_out(project, claim))),
            ),
        ];
        let doubt = doubt(project, claim)
            .filter(|doubt| *doubt == RECORD || !established.contains(name) || is_in_code(project, claim));
        let judgement = &mut claim.judgement;
        let is_undisputed = judgement.fired().iter().all(|evidence| evidence.weight >= -SURE);
        if !judgement.is_sure() && is_undisputed && established.contains(name) && claim.mention.is_set_apart() {
            judgement.add(ESTABLISHED);
        }
        let cap = caps.into_iter().find_map(|(cap, applies)| applies.then_some(cap)).or(doubt);
        if let Some(cap) = cap.filter(|_| judgement.is_sure()) {
            judgement.add(cap);
        }
    }
}

/// The code has the name, and git does not show that it has stopped being a tool's.
fn is_in_code(project: &Project, claim: &Claim) -> bool {
    let (code, name) = (project.code(), &*claim.mention.name);
    project.options.code.is_some() && !code.lacks(name) && (claim.past.removal().is_none() || code.marks_as_tool(name))
}

/// Nobody said that the pages speak of the tools in the source, or that those are all. So more is asked of a claim.
fn doubt(project: &Project, claim: &Claim) -> Option<Evidence> {
    let (file, name) = (&project.files[claim.mention.file], &*claim.mention.name);
    let served = project.served_for(file.id);
    if !served.is_implied || served.is_empty() || served.gone.contains(name) {
        return None;
    }
    let is_listed =
        claim.tie() == Tie::Listed && (!project.code().quotes(name) || project.served().vocabulary.has_tool(name));
    let is_for_sure = claim.mention.detail.qualifier.is_some_and(|qualifier| qualifier.is_explicit);
    if file.kind == FileKind::Doc
        && file.is_record()
        && (claim.tie() != Tie::Listed || purpose::is_plan(file.path, file.text))
    {
        Some(RECORD)
    } else if is_in_code(project, claim) && !is_listed && !is_for_sure {
        Some(IN_CODE)
    } else {
        // An example's page, and one among a program's data, speak of other tools too.
        let is_aside = served.members.iter().all(|&index| project.catalogues[index].is_aside);
        let is_borrowed = (is_aside || (file.kind == FileKind::Doc && project.standpoint(file).is_template))
            && claim.tie() != Tie::Listed;
        ((claim.tie() == Tie::None || is_borrowed) && claim.past.removal().is_none()).then_some(UNTIED)
    }
}

/// Whether a tool of this name cannot be among those that a scan missed. History cannot say so: the tool may only
/// have moved into the gap.
pub fn is_in_no_gap(project: &Project, claim: &Claim) -> bool {
    let (code, name) = (project.code(), &*claim.mention.name);
    let is_respelt_tool = matches!(claim.nearest(), Some((_, Difference::CaseOrSeparators)));
    let is_nowhere = code.lacks(name) && (!code.respells(name) || is_respelt_tool);
    is_nowhere && !project.may_be_made(name)
}

/// Each tool that was read has its name in a string, so the code makes none from a function's. That is enough for a
/// warning on one that it has only in another spelling.
fn writes_names_out(project: &Project, claim: &Claim) -> bool {
    const ENOUGH: usize = 5;
    let members = project.served_for(claim.mention.file).members.iter();
    let tools: Vec<_> = members.flat_map(|&index| &project.catalogues[index].tools).collect();
    let name = &*claim.mention.name;
    tools.len() >= ENOUGH
        && project.code().lacks(name)
        && !project.may_be_made(name)
        && tools.iter().all(|tool| {
            let (text, span) = (project.files[tool.file].text, tool.place().span);
            span.slice(text) == tool.name() && text[..span.start()].ends_with(['"', '\''])
        })
}

/// It was a tool, and what is left of its name looks like no definition. That is enough for a warning.
fn looks_retired(project: &Project, Claim { mention, past, .. }: &Claim) -> bool {
    past.removal().is_some() && !project.code().may_define(&mention.name) && !project.may_be_made(&mention.name)
}
