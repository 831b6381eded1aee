//! Who else names the tools that a finding is about.

use rustc_hash::FxHashSet;

use super::finding::{Positions, masked};
use crate::api::{Caller, Impact, ImpactScore};
use crate::rules::Diagnostic;
use crate::surface::Surface;
use crate::surface::references::Reference;
use crate::text::order::{Order, distinct};

const MAX_CALLERS: usize = 10;

pub fn of(surface: &Surface, positions: &Positions, diagnostic: &Diagnostic) -> Option<Impact> {
    let mut seen = FxHashSet::default();
    let names: Vec<&String> = diagnostic.tools.iter().filter(|name| seen.insert(name.as_str())).collect();
    names.first()?;
    let references = names.iter().flat_map(|name| surface.references().to(name));
    let (tests, mut callers): (Vec<&Reference>, Vec<&Reference>) = references
        .filter(|reference| reference.place != diagnostic.place)
        .partition(|reference| reference.kind == "test");
    callers.order_by_key(|reference| reference.place);
    let files = distinct(callers.iter().map(|reference| reference.place.file));
    let mut shown: Vec<Caller> = callers
        .iter()
        .take(MAX_CALLERS)
        .map(|reference| Caller::Place {
            path: positions.path(reference.place),
            line: positions.range(reference.place).start.line,
            kind: reference.kind.to_owned(),
        })
        .collect();
    if callers.len() > MAX_CALLERS {
        shown.push(Caller::More { note: format!("{} more", callers.len() - MAX_CALLERS) });
    }
    Some(Impact {
        symbols_analyzed: names.len() as u32,
        affected_modules: names.into_iter().cloned().map(masked).collect(),
        impact_score: match callers.len() + files.len() {
            5.. => ImpactScore::High,
            2.. => ImpactScore::Medium,
            _ => ImpactScore::Low,
        },
        callers: shown,
        test_files: distinct(tests.iter().map(|reference| positions.path(reference.place))),
    })
}
