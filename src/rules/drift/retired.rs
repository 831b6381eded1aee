//! The findings on the tools and parameters that a change took away, which each rule gives for its own kind of place.

use rustc_hash::FxHashSet;

use crate::drift::history::Removal;
use crate::drift::kinds::retired::descriptions::{Former, OldNameInText};
use crate::drift::kinds::retired::parameter::{self, OldParameterName};
use crate::drift::kinds::retired::strings::OldToolString;
use crate::drift::kinds::retired::tool::{self, OldToolName};
use crate::drift::kinds::tool::{Claim, Status};
use crate::drift::pipeline::{Candidate, reported_anywhere};
use crate::drift::rows::Row;
use crate::rules::prelude::*;
use crate::rules::{Diagnostic, Replacement};
use crate::surface::Place;
use crate::surface::change::{RetiredParameter, RetiredTool};
use crate::syntax::parsers::ARE_BUILT_IN;

/// Adds what `report` finds of a change. Where a fault has been seen already, this says more, unless it is less sure.
fn adding(project: &Project, findings: &mut Findings, report: impl FnOnce(&mut Findings)) {
    if project.retired().is_some() {
        let mut own = Findings::default();
        report(&mut own);
        findings.prefer(own);
    }
}

/// Text with an escape in it cannot simply be replaced.
fn offer_if_verbatim(project: &Project, finding: &mut Diagnostic, name: &str, to: Option<&str>) {
    let is_verbatim = finding.place.span.slice(project.files[finding.place.file].text) == name;
    finding.offer(None, to, None).replace(to.filter(|_| is_verbatim), false);
}

fn add_tool<'f>(project: &Project, findings: &'f mut Findings, place: Place, tool: &RetiredTool) -> &'f mut Diagnostic {
    let removal = Removal::of_tool(tool);
    let message = format!("The tool {} {}.", code(tool.name), removal.told());
    let help = if tool.to.is_some() { "Use the new name." } else { "Remove the mention, or name another tool." };
    let finding = findings.add(place, message, help).tool_named(tool.name).caused_by(Some(&removal));
    offer_if_verbatim(project, finding, tool.name, tool.to);
    if tool.to.is_none() {
        offer_to_remove(project, finding);
    }
    finding
}

pub fn tools_in_files(project: &Project, findings: &mut Findings) {
    adding(project, findings, |findings| {
        let described: FxHashSet<Place> =
            reported_anywhere::<OldNameInText>(project).map(|one| one.mention.place()).collect();
        for Candidate { mention, judgement, .. } in reported_anywhere::<OldToolName>(project) {
            if let Some(tool) = tool::unserved(project, &mention.name).filter(|_| !described.contains(&mention.place()))
            {
                add_tool(project, findings, mention.place(), tool).judged(&judgement);
            }
        }
        for Candidate { mention, judgement, .. } in reported_anywhere::<OldToolString>(project) {
            let Some(tool) = tool::unserved(project, &mention.name) else { continue };
            let finding = add_tool(project, findings, mention.place(), tool).severity(Severity::Warning);
            finding.judged(&judgement).message += " This code still has the old name as a string.";
        }
    });
}

pub fn tools_in_descriptions(project: &Project, findings: &mut Findings) {
    adding(project, findings, |findings| {
        for Candidate { mention, mismatch, .. } in reported_anywhere::<OldNameInText>(project) {
            if let Some(tool) = tool::unserved(project, &mention.name).filter(|_| mismatch.clues == Former::Tool) {
                add_tool(project, findings, mention.place(), tool).tool_named(mention.detail.owner);
            }
        }
    });
}

fn add_parameter<'f>(
    project: &Project,
    findings: &'f mut Findings,
    place: Place,
    parameter: &RetiredParameter,
) -> &'f mut Diagnostic {
    let help = if parameter.to.is_some() { "Use the new name." } else { "Remove the mention." };
    let finding =
        findings.add(place, "", help).subject(parameter.name).tool(&parameter.tool).caused_by_parameter(parameter);
    let told = finding.cause.as_ref().map_or("", |cause| cause.message.trim_end_matches('.'));
    finding.message = format!("{told} in this change.");
    offer_if_verbatim(project, finding, parameter.name, parameter.to);
    finding
}

pub fn parameters(project: &Project, findings: &mut Findings) {
    adding(project, findings, |findings| {
        for Candidate { mention, mismatch, judgement, .. } in reported_anywhere::<OldParameterName>(project) {
            let retired = &parameter::called(project, &mention.name)[mismatch.clues.index];
            add_parameter(project, findings, mention.place(), retired).judged(&judgement);
        }
        for Candidate { mention, mismatch, .. } in reported_anywhere::<OldNameInText>(project) {
            let Former::Parameter(index) = mismatch.clues else { continue };
            let retired = &parameter::called(project, &mention.name)[index];
            add_parameter(project, findings, mention.place(), retired).severity(Severity::Warning);
        }
    });
}

/// Offers to take out the row, item or section of a tool that was removed, unless it tells of other tools too.
pub fn offer_to_remove(project: &Project, finding: &mut Diagnostic) {
    let file = &project.files[finding.place.file];
    let Some(claim) = project.claim_at(finding.place).filter(|_| ARE_BUILT_IN && file.kind.is_markdown()) else {
        return;
    };
    let Some(row) = Row::of(file, &claim.mention) else { return };
    let is_of_another = |other: &Claim| other.status() == Status::Served && row.span.contains(other.mention.span);
    if !project.claims_in(file).iter().any(is_of_another) {
        finding
            .fixes
            .insert(0, Replacement { place: file.at(row.span), text: String::new(), is_safe: false, also: Vec::new() });
        finding.needs_a_choice = false;
    }
}
