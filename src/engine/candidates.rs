//! Every mention that did not resolve, with its evidence: for those who tune signals, or ask why a finding is missing.

use super::finding::{Positions, masked};
use crate::api::{self, Confidence};
use crate::drift::judge::{Certainty, Judgement};
use crate::drift::kinds::retired::parameter::OldParameterName;
use crate::drift::kinds::retired::tool::OldToolName;
use crate::drift::kinds::setup::{file::SetupFile, glob::RuleGlob, name::SetupName};
use crate::drift::kinds::tool::Status;
use crate::drift::kinds::tool::unread::UnreadTool;
use crate::drift::kinds::{flag, link, parameter, path, pointer, script, setting, skill, symbol, variable};
use crate::drift::mention::Mention;
use crate::drift::pipeline::{Kind, candidates};
use crate::surface::Surface;

pub fn export(surface: &Surface, positions: &Positions) -> Vec<api::Candidate> {
    let claims = surface.claims().iter().filter(|claim| !matches!(claim.status, Status::Served | Status::Foreign));
    let mut all: Vec<_> = claims.map(|claim| describe(positions, "tool", &claim.mention, &claim.judgement)).collect();
    let strays = parameter::strays(surface);
    all.extend(strays.iter().map(|stray| describe(positions, "parameter", &stray.mention, &stray.judgement)));
    all.extend(
        pointer::pointers(surface).iter().map(|one| describe(positions, "pointer", &one.mention, &one.judgement)),
    );
    let kinds = [
        of::<path::Path>, of::<link::Link>, of::<script::Script>, of::<skill::Skill>, of::<symbol::Symbol>,
        of::<variable::Variable>, of::<flag::Flag>, of::<UnreadTool>, of::<setting::Setting>, of::<OldToolName>,
        of::<OldParameterName>, of::<SetupName>, of::<SetupFile>, of::<RuleGlob>,
    ];
    all.extend(kinds.iter().filter(|_| surface.tree.is_listed).flat_map(|of| of(surface, positions)));
    all
}

fn of<K: Kind>(surface: &Surface, positions: &Positions) -> Vec<api::Candidate> {
    candidates::<K>(surface).iter().map(|one| describe(positions, K::NAME, &one.mention, &one.judgement)).collect()
}

fn describe<D>(positions: &Positions, kind: &str, mention: &Mention<D>, judgement: &Judgement) -> api::Candidate {
    let signals =
        judgement.fired().iter().map(|one| api::Signal { id: one.id.to_owned(), role: one.role, weight: one.weight });
    api::Candidate {
        kind: kind.to_owned(),
        name: masked(mention.name.clone()),
        path: positions.path(mention.place()),
        range: positions.range(mention.place()),
        confidence: match judgement.certainty() {
            Certainty::Sure => Some(Confidence::High),
            Certainty::Possible => Some(Confidence::Low),
            Certainty::Dismissed => None,
        },
        signals: signals.collect(),
        decided_by: judgement.deciding().map(|evidence| evidence.id.to_owned()),
    }
}
