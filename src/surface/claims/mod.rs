//! Which names in the docs are claims that a tool exists.
//!
//! `extract` finds every name that could be one, `qualifiers` works out whose it is, `setting` gathers what stands
//! around it, and `signals` weighs that.

mod audience;
pub mod descriptions;
mod extract;
mod mention;
mod qualifiers;
mod setting;
mod shown_parameters;
mod signals;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Surface;
use crate::text::names::Difference;
use crate::text::order::Order;
pub use mention::{Form, Mention, Qualifier};
pub use qualifiers::Owner;
use setting::Page;
pub use signals::Weighing;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Served,
    /// It belongs to a server that was not given.
    Foreign,
    /// It is presented as a tool, and none has that name.
    Unserved,
    /// It may be.
    Doubtful,
    NoClaim,
}

pub struct Claim<'a> {
    pub mention: Mention<'a>,
    pub owner: Owner,
    pub verdict: Verdict,
    pub nearest: Option<(&'a str, Difference)>,
    pub weighing: Weighing,
}

impl Claim<'_> {
    pub fn is_unserved(&self) -> bool {
        matches!(self.verdict, Verdict::Unserved | Verdict::Doubtful)
    }
}

pub fn collect<'a>(surface: &Surface<'a>) -> Vec<Claim<'a>> {
    let served = surface.served();
    let mut mentions: Vec<Mention> =
        surface.files.iter().filter(|file| file.parsed.is_readable).flat_map(extract::mentions).collect();
    mentions.extend(extract::listed(surface));
    mentions.order_by_key(Mention::place);
    let owners = qualifiers::resolve(surface, &mut mentions);

    let is_foreign = |(mention, owner): &(&Mention, &Owner)| {
        **owner == Owner::Other && mention.qualifier.is_some_and(|qualifier| qualifier.is_explicit)
    };
    let foreign: FxHashSet<_> =
        mentions.iter().zip(&owners).filter(is_foreign).map(|(mention, _)| mention.name.clone()).collect();

    let mut nearest = FxHashMap::default();
    let mut claims: Vec<Claim> = mentions
        .into_iter()
        .zip(owners)
        .map(|(mention, owner)| {
            let holders = served.holders(&mention.name);
            let is_served = match owner {
                Owner::Named(server) => holders
                    .iter()
                    .any(|(holder, _)| surface.catalogues[*holder].name == surface.catalogues[server].name),
                _ => !holders.is_empty(),
            };
            let verdict = match owner {
                Owner::Other => Verdict::Foreign,
                _ if is_served || served.is_known(&mention.name) => Verdict::Served,
                Owner::Unqualified if foreign.contains(&mention.name) => Verdict::Foreign,
                _ => Verdict::NoClaim,
            };
            let find = || served.vocabulary.near().nearest(&mention.name);
            let nearest = (verdict == Verdict::NoClaim)
                .then(|| *nearest.entry(mention.name.clone()).or_insert_with(find))
                .flatten();
            Claim { mention, owner, verdict, nearest, weighing: Weighing::default() }
        })
        .collect();

    for page in claims.chunk_by_mut(|a, b| a.mention.file == b.mention.file) {
        let weighings = Page::new(surface, page).weigh_all();
        page.iter_mut().zip(weighings).for_each(|(claim, weighing)| claim.weighing = weighing);
    }
    let builds_the_server = audience::builds_the_server(surface);
    let is_inside: Vec<bool> =
        surface.files.iter().map(|file| audience::is_for_maintainers(file, builds_the_server)).collect();
    let is_aside = |claim: &Claim| is_inside[claim.mention.file] && !claim.weighing.is_outright;
    let established: FxHashSet<_> = claims
        .iter()
        .filter(|claim| claim.weighing.is_sure() && !is_aside(claim))
        .map(|claim| claim.mention.name.clone())
        .collect();
    let opt_in: FxHashSet<_> = claims
        .iter()
        .filter(|claim| claim.weighing.is_opt_in() && claim.mention.leads)
        .map(|claim| claim.mention.name.clone())
        .collect();
    for claim in claims.iter_mut().filter(|claim| claim.verdict == Verdict::NoClaim) {
        if claim.weighing.is_undecided() && established.contains(&claim.mention.name) && claim.mention.is_set_apart() {
            claim.weighing.add_established();
        }
        if claim.weighing.is_sure()
            && opt_in.contains(&claim.mention.name)
            && !served.gone.contains(&*claim.mention.name)
        {
            claim.weighing.doubt("said to be opt-in elsewhere");
        }
        if claim.weighing.is_sure() && is_aside(claim) && !established.contains(&claim.mention.name) {
            claim.weighing.doubt("only implied, in a page for maintainers");
        }
        claim.verdict = claim.weighing.verdict(served.is_complete);
    }
    claims
}
