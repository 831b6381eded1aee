//! Which names in the docs are claims that a tool exists.
//!
//! `extract` finds every name that could be one, `qualifiers` works out whose it is, `setting` gathers what stands
//! around it, and `signals` weighs that.

mod audience;
mod extract;
mod naming;
mod qualifiers;
mod setting;
mod shown_parameters;
mod signals;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::api::NameKind;
use crate::drift::history::Past;
use crate::drift::judge::{Certainty, Evidence, Judgement, SURE, cap, weight};
use crate::drift::mention::Form;
use crate::surface::Surface;
use crate::text::names::Difference;
pub use naming::{Qualifier, ToolMention};
pub use qualifiers::Owner;
use setting::Page;
pub use signals::is_built_in;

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
    pub mention: ToolMention,
    pub owner: Owner,
    pub verdict: Verdict,
    pub nearest: Option<(&'a str, Difference)>,
    pub judgement: Judgement,
    /// The text says that it is a tool, and does not merely suggest it.
    is_outright: bool,
    is_unmistakable: bool,
    pub past: Past<'a>,
}

impl Claim<'_> {
    /// The text can mean nothing but a tool.
    pub fn is_unmistakable(&self) -> bool {
        let is_qualified = self.mention.detail.qualifier.is_some_and(|qualifier| qualifier.is_explicit);
        self.is_unmistakable || is_qualified || self.mention.form == Form::Request
    }

    pub fn is_unserved(&self) -> bool {
        matches!(self.verdict, Verdict::Unserved | Verdict::Doubtful)
    }
}

pub fn collect<'a>(surface: &Surface<'a>) -> Vec<Claim<'a>> {
    let mut mentions: Vec<ToolMention> =
        surface.files.iter().filter(|file| file.parsed.is_readable).flat_map(extract::mentions).collect();
    mentions.extend(extract::listed(surface));
    mentions.sort_by_cached_key(ToolMention::place);
    let mut claims = resolve(surface, mentions);
    claims.chunk_by_mut(|a, b| a.mention.file == b.mention.file).for_each(|page| judge_page(surface, page));
    judge_across_files(surface, &mut claims);
    claims
}

fn resolve<'a>(surface: &Surface<'a>, mut mentions: Vec<ToolMention>) -> Vec<Claim<'a>> {
    let served = surface.served();
    let owners = qualifiers::resolve(surface, &mut mentions);

    let is_foreign = |(mention, owner): &(&ToolMention, &Owner)| {
        **owner == Owner::Other && mention.detail.qualifier.is_some_and(|qualifier| qualifier.is_explicit)
    };
    let foreign: FxHashSet<_> =
        mentions.iter().zip(&owners).filter(is_foreign).map(|(mention, _)| mention.name.clone()).collect();

    let mut nearest = FxHashMap::default();
    mentions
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
            let past = surface.archive().of_name(&mention.name, |former| former.kind == NameKind::Tool);
            Claim {
                mention,
                owner,
                verdict,
                nearest,
                judgement: Judgement::default(),
                is_outright: false,
                is_unmistakable: false,
                past,
            }
        })
        .collect()
}

fn judge_page<'a>(surface: &Surface<'a>, claims: &mut [Claim<'a>]) {
    let served = surface.catalogues.iter().filter(|catalogue| catalogue.is_served);
    let server_names: Vec<&str> = served.map(|catalogue| catalogue.name).collect();
    let page = Page::new(surface, claims);
    let judge = |index| {
        let setting = page.setting(index, &server_names);
        (
            index,
            Judgement::of(signals::SIGNALS, |fires| fires(&setting)),
            signals::is_outright(&setting),
            signals::is_unmistakable(&setting),
        )
    };
    let judged: Vec<_> = (0..claims.len()).filter(|&at| claims[at].verdict == Verdict::NoClaim).map(judge).collect();
    for (index, judgement, is_outright, is_unmistakable) in judged {
        let claim = &mut claims[index];
        (claim.judgement, claim.is_outright, claim.is_unmistakable) = (judgement, is_outright, is_unmistakable);
    }
}

const ESTABLISHED: Evidence = weight(10, "established", "claimed as a tool elsewhere");
const OPT_IN_ELSEWHERE: Evidence = cap("opt-in-elsewhere", "said to be opt-in elsewhere");
const ONLY_IMPLIED: Evidence = cap("only-implied", "only implied, in a page for maintainers");
const INCOMPLETE: Evidence = cap("incomplete", "the catalogue may be incomplete");

/// What one mention of a name makes plain holds for its other mentions too.
fn judge_across_files(surface: &Surface, claims: &mut [Claim]) {
    let served = surface.served();
    let builds_the_server = audience::builds_the_server(surface);
    let is_inside: Vec<bool> =
        surface.files.iter().map(|file| audience::is_for_maintainers(file, builds_the_server)).collect();
    let is_aside = |claim: &Claim| is_inside[claim.mention.file] && !claim.is_outright;
    let names_where = |test: &dyn Fn(&Claim) -> bool| -> FxHashSet<String> {
        claims.iter().filter(|claim| test(claim)).map(|claim| claim.mention.name.clone()).collect()
    };
    let established = names_where(&|claim| claim.judgement.is_sure() && !is_aside(claim));
    let opt_in = names_where(&|Claim { judgement, mention, .. }| {
        judgement.has_enough() && judgement.has(signals::OPT_IN) && mention.detail.leads
    });
    for claim in claims.iter_mut().filter(|claim| claim.verdict == Verdict::NoClaim) {
        let (name, is_aside) = (&*claim.mention.name, is_aside(claim));
        let judgement = &mut claim.judgement;
        let is_undisputed = judgement.fired().iter().all(|evidence| evidence.weight >= -SURE);
        if !judgement.is_sure() && is_undisputed && established.contains(name) && claim.mention.is_set_apart() {
            judgement.add(ESTABLISHED);
        }
        let caps = [
            (OPT_IN_ELSEWHERE, opt_in.contains(name) && !served.gone.contains(name)),
            (ONLY_IMPLIED, is_aside && !established.contains(name)),
            (INCOMPLETE, !served.is_complete),
        ];
        if let Some((cap, _)) = caps.into_iter().find(|(_, applies)| *applies && judgement.is_sure()) {
            judgement.add(cap);
        }
        claim.verdict = match judgement.certainty() {
            Certainty::Sure => Verdict::Unserved,
            Certainty::Possible => Verdict::Doubtful,
            Certainty::Dismissed => Verdict::NoClaim,
        };
    }
}
