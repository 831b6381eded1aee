//! Takes the mentions of one kind through look-up, history and judgement.

use rustc_hash::FxHashSet;

use super::case::Case;
use super::context::Context;
use super::history::{Archive, Past, Removal};
use super::judge::{Certainty, Evidence, Judgement, Signal, veto, weight};
use super::mention::Mention;
use super::resolve::{Absence, Resolution, Tallies};
use crate::surface::kind::FileKind;
use crate::surface::standpoint::Standpoint;
use crate::surface::{Surface, SurfaceFile};
use crate::text::paths::file_name;

/// A file, and the project that it stands in.
#[derive(Clone, Copy)]
pub struct Page<'p, 'a> {
    pub surface: &'p Surface<'a>,
    pub file: &'p SurfaceFile<'a>,
    pub standpoint: &'p Standpoint,
}

impl Page<'_, '_> {
    pub fn speaks_of_repository(self) -> bool {
        self.standpoint.is_of_repository || self.standpoint.is_manual
    }
}

pub type Signals<K> = &'static [Signal<fn(&Case<K>) -> bool>];

/// A kind of thing that a file can name.
pub trait Kind: Sized + 'static {
    const NAME: &'static str;
    const SIGNALS: Signals<Self>;
    /// Its mentions count among the references that a run has checked.
    const IS_COUNTED: bool = true;
    /// The files that may have its mentions.
    const IS_IN: fn(FileKind) -> bool = FileKind::is_markdown;
    /// What a mention's spelling tells.
    type Detail;
    /// What a failed look-up learnt.
    type Clues;

    /// It errs on the side of many; the signals decide.
    fn mentions(page: Page) -> Vec<Mention<Self::Detail>>;

    fn resolve(page: Page, mention: &Mention<Self::Detail>) -> Resolution<Self::Clues>;

    fn past<'a>(_: Page<'_, 'a>, _: &Archive<'a>, _: &Mention<Self::Detail>) -> Past<'a> {
        Past::Unknown
    }

    /// Whether what was removed may only share the mention's name.
    fn may_be_namesake(_: Page, _: &Mention<Self::Detail>, _: &Removal) -> bool {
        false
    }

    /// Whether the mention is so plainly of this kind that it counts among its neighbours.
    fn is_plain(_: &Mention<Self::Detail>) -> bool {
        true
    }
}

/// A mention that does not resolve, with all that is known of it.
pub struct Candidate<'a, K: Kind> {
    pub mention: Mention<K::Detail>,
    pub absence: Absence<K::Clues>,
    pub past: Past<'a>,
    /// Its line is older than the change that took the thing away, so it was once true.
    is_outlived: bool,
    pub judgement: Judgement,
}

pub fn pages<'p, 'a>(surface: &'p Surface<'a>) -> impl Iterator<Item = Page<'p, 'a>> {
    pages_of(surface, FileKind::is_markdown)
}

pub fn pages_of<'p, 'a>(surface: &'p Surface<'a>, is_read: fn(FileKind) -> bool) -> impl Iterator<Item = Page<'p, 'a>> {
    let files = surface.linted_files().filter(move |file| is_read(file.kind));
    files.map(move |file| Page { surface, file, standpoint: surface.standpoint(file) })
}

/// Every candidate, the dismissed ones too.
pub fn candidates<'a, K: Kind>(surface: &Surface<'a>) -> Vec<Candidate<'a, K>> {
    pages_of(surface, K::IS_IN).flat_map(judge_page).collect()
}

/// Those that become findings.
pub fn reported<'a, K: Kind>(surface: &Surface<'a>) -> impl Iterator<Item = Candidate<'a, K>> {
    candidates(surface).into_iter().filter(|candidate| candidate.judgement.certainty() > Certainty::Dismissed)
}

fn judge_page<'a, K: Kind>(page: Page<'_, 'a>) -> Vec<Candidate<'a, K>> {
    let (mut present, mut candidates) = (Vec::new(), Vec::new());
    for mention in K::mentions(page) {
        match K::resolve(page, &mention) {
            Resolution::Present => present.push(mention),
            Resolution::Absent(absence) => {
                let past = K::past(page, page.surface.archive(), &mention);
                let is_outlived = past.outlives(page.surface, mention.place());
                candidates.push(Candidate::<K> {
                    mention,
                    absence,
                    past,
                    is_outlived,
                    judgement: Judgement::default(),
                });
            }
            Resolution::Unknowable => {}
        }
    }
    let looked_up = &page.surface.references_looked_up;
    looked_up.set(looked_up.get() + if K::IS_COUNTED { present.len() + candidates.len() } else { 0 });
    if candidates.is_empty() {
        return candidates;
    }

    let mut tallies = Tallies::default();
    // One that is near a real name says nothing either way.
    let telling = candidates.iter().filter(|one| one.absence.nearest.is_none() || one.past.removal().is_some());
    let absent = telling.map(|candidate| (&candidate.mention, candidate.past.removal().is_some()));
    for (mention, is_own) in present.iter().map(|mention| (mention, true)).chain(absent) {
        if let Some(block) = mention.block.filter(|_| K::is_plain(mention)) {
            tallies.count(page.file.document(), block, &mention.name, is_own);
        }
    }
    let judge = |Candidate { mention, absence, past, is_outlived, .. }: &Candidate<'a, K>| {
        let case = Case {
            page,
            mention,
            text: Context::in_file(page.file, mention.block, mention.outer, mention.outer),
            nearest: absence.nearest.as_deref(),
            clues: &absence.clues,
            past,
            is_outlived: *is_outlived,
            neighbours: mention.block.map(|block| tallies.around(page.file.document(), block)).unwrap_or_default(),
        };
        Judgement::of(K::SIGNALS, |fires| fires(&case))
    };
    let judgements: Vec<Judgement> = candidates.iter().map(judge).collect();
    candidates.iter_mut().zip(judgements).for_each(|(candidate, judgement)| candidate.judgement = judgement);
    spread(&mut candidates);
    candidates
}

const EXCUSED: Evidence = veto("excused-elsewhere", "excused elsewhere in the file");
const ESTABLISHED: Evidence = weight(5, "established", "plainly stale elsewhere in the file");

/// What a file says of a name in one place, it takes for granted in the next.
fn spread<K: Kind>(candidates: &mut [Candidate<K>]) {
    let last_part = |candidate: &Candidate<K>| file_name(candidate.mention.name.trim_end_matches('/')).to_owned();
    let is_excused = |candidate: &&Candidate<K>| super::case::EXCUSES.iter().any(|&one| candidate.judgement.has(one));
    let excused: FxHashSet<(String, bool)> =
        candidates.iter().filter(is_excused).map(|one| (last_part(one), one.is_outlived)).collect();
    for candidate in candidates.iter_mut().filter(|one| one.judgement.certainty() > Certainty::Dismissed) {
        // An excuse that was written after the change does not mend a line from before it.
        if [true, candidate.is_outlived]
            .into_iter()
            .any(|is_outlived| excused.contains(&(last_part(candidate), is_outlived)))
        {
            candidate.judgement.add(EXCUSED);
        }
    }
    let sure = candidates.iter().filter(|candidate| candidate.judgement.is_sure());
    let established: FxHashSet<String> = sure.map(|candidate| candidate.mention.name.clone()).collect();
    for candidate in candidates.iter_mut().filter(|one| one.judgement.certainty() == Certainty::Possible) {
        if established.contains(&candidate.mention.name) {
            candidate.judgement.add(ESTABLISHED);
        }
    }
}
