//! Takes the statements of one kind through comparison, history and judgement.

use rustc_hash::FxHashSet;

use super::Project;
use super::answer::{Answer, Mismatch, Tallies};
use super::case::{self, Case};
use super::history::{Archive, Past, Removal};
use super::judge::{Certainty, Evidence, Judgement, Signal, veto, weight};
use super::mention::Mention;
use super::passage::Passage;
use super::questions::Asker;
use crate::api::NameKind;
use crate::surface::kind::FileKind;
use crate::surface::scope::Scope;
use crate::surface::standpoint::Standpoint;
use crate::surface::{Place, SurfaceFile};
use crate::syntax::parsers;
use crate::text::paths::file_name;

/// A file, and the project that it stands in.
#[derive(Clone, Copy)]
pub struct Page<'p, 'a> {
    pub project: &'p Project<'p, 'a>,
    pub file: &'p SurfaceFile<'a>,
    pub standpoint: &'p Standpoint,
}

impl Page<'_, '_> {
    pub fn speaks_of_repository(self) -> bool {
        self.standpoint.is_of_repository || self.standpoint.is_manual
    }
}

pub type Signals<K> = &'static [Signal<fn(&Case<K>) -> bool>];
pub type Statement<'a, K> = Mention<<K as Kind>::Detail<'a>>;

/// A kind of thing that a file can state. Each has a row in `kinds::ALL`.
pub trait Kind: Sized + 'static {
    const NAME: &'static str;
    /// The rules, or families, for which it asks the host something. If none of them runs, it does not ask.
    const ASKS_FOR: &'static [&'static str] = &[];
    const SIGNALS: Signals<Self>;
    /// Its statements count among the references that a run has checked.
    const IS_COUNTED: bool = true;
    /// The files that may have its statements.
    const IS_IN: fn(FileKind) -> bool = FileKind::is_markdown;
    /// The slim build is held to a size, and has none of a kind that a page in a browser has little use for.
    const IS_IN_SLIM: bool = true;
    /// They may also stand in files that are read only as context.
    const READS_CONTEXT: bool = false;
    /// What a file says of a name in one place, it takes for granted in the next.
    const SPREADS: bool = true;
    /// For a name in the code: what history may show that it was. Only if that could give a finding is history asked.
    const FORMER: &'static [NameKind] = &[];
    /// It is compared with files that are loaded for it, so history is asked about it only after that.
    const IS_OF_VALUES: bool = false;
    /// An editor shows, completes and renames the names of a kind that has `offers`.
    const DECLARED_BY: Option<Declarer> = None;
    /// What is stated beside the name.
    type Detail<'a>;
    /// What a failed comparison learnt.
    type Clues<'a>;

    /// It errs on the side of many; the signals decide.
    fn statements<'a>(page: Page<'_, 'a>) -> Vec<Statement<'a, Self>>;

    fn compare<'a>(page: Page<'_, 'a>, mention: &Statement<'a, Self>) -> Answer<Self::Clues<'a>>;

    /// All the names of the scope in which it is looked up.
    fn offers<'a>(_: Page<'_, 'a>, _: &Statement<'a, Self>) -> Vec<Offer> {
        Vec::new()
    }

    /// What the host should find out about a statement.
    fn ask<'a>(_: Page<'_, 'a>, _: &Weighed<'a, Self>, _: &mut Asker) {}

    fn past<'a>(_: Page<'_, 'a>, _: &Archive<'a>, _: &Statement<'a, Self>) -> Past<'a> {
        Past::Unknown
    }

    /// For a value that differs from the one at `truth`: whether it did not when its line was written.
    fn was_true<'a>(_: Page<'_, 'a>, _: &Statement<'a, Self>, _truth: Place) -> bool {
        false
    }

    fn passage<'p, 'a>(page: Page<'p, 'a>, mention: &Statement<'a, Self>) -> Passage<'p> {
        Passage::in_file(page.file, mention.block, mention.outer, mention.outer)
    }

    /// Whether what was removed may only share the mention's name.
    fn may_be_namesake(_: Page, _: &Statement<Self>, _: &Removal) -> bool {
        false
    }

    /// Whether the mention is so plainly of this kind that it counts among its neighbours.
    fn is_plain(_: &Statement<Self>) -> bool {
        true
    }

    /// Gives each of a page's mismatches its judgement.
    fn judge<'a>(page: Page<'_, 'a>, all: &mut [Weighed<'a, Self>]) {
        judge_by_signals(page, all);
    }
}

/// What declares the names of a kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Declarer {
    Task,
    Heading,
    /// A skill, a subagent or a command.
    Entry,
    /// A subcommand or a flag.
    Parser,
    Code,
}

/// A name that a scope has, and where that is declared.
#[derive(Clone)]
pub struct Offer {
    pub name: String,
    pub place: Place,
}

impl Offer {
    pub fn all(file: &SurfaceFile, scope: &Scope) -> Vec<Self> {
        scope.facts.iter().map(|fact| Self { name: fact.name.clone(), place: file.at(fact.span) }).collect()
    }
}

/// A statement, with all that is known of it.
pub struct Weighed<'a, K: Kind> {
    pub mention: Statement<'a, K>,
    pub answer: Answer<K::Clues<'a>>,
    pub past: Past<'a>,
    /// Its line is older than the change that took the thing away, so it was once true.
    pub is_outlived: bool,
    pub judgement: Judgement,
}

impl<K: Kind> Weighed<'_, K> {
    pub fn is_mismatch(&self) -> bool {
        self.answer.mismatch().is_some()
    }
}

/// A statement that the facts refute.
pub struct Candidate<'a, K: Kind> {
    pub mention: Statement<'a, K>,
    pub mismatch: Mismatch<K::Clues<'a>>,
    /// Where the truth stands, if the thing is there and differs.
    pub truth: Option<Place>,
    pub past: Past<'a>,
    pub judgement: Judgement,
}

pub const fn is_left_out<K: Kind>() -> bool {
    !K::IS_IN_SLIM && !parsers::ARE_BUILT_IN
}

/// Whether a page may have statements of a kind.
pub fn is_read<K: Kind>(Page { file, .. }: Page) -> bool {
    !is_left_out::<K>() && (K::IS_IN)(file.kind) && file.parsed.is_readable && (K::READS_CONTEXT || !file.is_context())
}

/// A page's statements with their answers and their past, not yet judged.
pub fn compared<'a, K: Kind>(page @ Page { project, .. }: Page<'_, 'a>) -> Vec<Weighed<'a, K>> {
    if !is_read::<K>(page) {
        return Vec::new();
    }
    let compare = |mention| {
        let answer = K::compare(page, &mention);
        let past = answer.mismatch().map_or(Past::Unknown, |_| K::past(page, project.archive(), &mention));
        let is_outlived = past.outlives(project, mention.place())
            || matches!(answer, Answer::Differs(_, truth) if K::was_true(page, &mention, truth));
        Weighed { mention, answer, past, is_outlived, judgement: Judgement::default() }
    };
    K::statements(page).into_iter().map(compare).collect()
}

pub fn weighed<'a, K: Kind>(page: Page<'_, 'a>) -> Vec<Weighed<'a, K>> {
    if const { is_left_out::<K>() } {
        return Vec::new();
    }
    let mut all = compared::<K>(page);
    let looked_up = all.iter().filter(|one| K::IS_COUNTED && !matches!(one.answer, Answer::Unknown(_))).count();
    page.project.references_looked_up.update(|count| count + looked_up);
    if all.iter().any(Weighed::is_mismatch) {
        K::judge(page, &mut all);
    }
    all
}

/// Those that become findings.
pub fn reported<'a, K: Kind>(page: Page<'_, 'a>) -> impl Iterator<Item = Candidate<'a, K>> + use<'a, K> {
    let kept = weighed::<K>(page).into_iter().filter(|one| one.judgement.certainty() > Certainty::Dismissed);
    kept.filter_map(|Weighed { mention, answer, past, judgement, .. }| match answer {
        Answer::Differs(mismatch, truth) => Some(Candidate { mention, mismatch, truth: Some(truth), past, judgement }),
        Answer::Absent(mismatch) => Some(Candidate { mention, mismatch, truth: None, past, judgement }),
        Answer::Agrees | Answer::Unknown(_) => None,
    })
}

/// The same for every file.
pub fn reported_anywhere<'a, K: Kind>(project: &Project<'_, 'a>) -> impl Iterator<Item = Candidate<'a, K>> {
    let files = project.files.iter().filter(|file| (K::IS_IN)(file.kind));
    files.flat_map(|file| reported(project.page(file)))
}

/// Runs a kind's signals on the statements of one page.
pub struct Judge<'j, 'a> {
    page: Page<'j, 'a>,
    tallies: Tallies<'j>,
}

impl<'j, 'a> Judge<'j, 'a> {
    pub fn new<K: Kind>(page: Page<'j, 'a>, all: &'j [Weighed<'a, K>]) -> Self {
        let mut tallies = Tallies::default();
        let agreed = all.iter().filter(|one| matches!(one.answer, Answer::Agrees)).map(|one| (one, true));
        // One that is near a real name says nothing either way.
        let refuted = all.iter().filter_map(|one| {
            let was_there = one.past.removal().is_some();
            (one.answer.mismatch()?.nearest.is_none() || was_there).then_some((one, was_there))
        });
        for (Weighed { mention, .. }, is_own) in agreed.chain(refuted) {
            if let Some(block) = mention.block.filter(|_| K::is_plain(mention)) {
                tallies.count(page.file.document(), block, &mention.name, is_own);
            }
        }
        Self { page, tallies }
    }

    /// Nothing unless the statement is refuted.
    pub fn case<'c, K: Kind>(&'c self, one: &'c Weighed<'a, K>) -> Option<Case<'c, 'a, K>> {
        let (Weighed { mention, past, is_outlived, .. }, mismatch) = (one, one.answer.mismatch()?);
        let neighbours = mention.block.map(|block| self.tallies.around(self.page.file.document(), block));
        Some(Case {
            page: self.page,
            mention,
            text: K::passage(self.page, mention),
            nearest: mismatch.nearest.as_deref(),
            clues: &mismatch.clues,
            past,
            is_outlived: *is_outlived,
            neighbours: neighbours.unwrap_or_default(),
        })
    }
}

pub fn judge_by_signals<'a, K: Kind>(page: Page<'_, 'a>, all: &mut [Weighed<'a, K>]) {
    let judge = Judge::new(page, all);
    let judgements: Vec<_> = all.iter().map(|one| judge.case(one).as_ref().map(Case::judged)).collect();
    all.iter_mut().zip(judgements).for_each(|(one, judgement)| one.judgement = judgement.unwrap_or_default());
    if K::SPREADS {
        spread(page, all);
    }
}

const EXCUSED: Evidence = veto("excused-elsewhere", "excused elsewhere in the file");
const ESTABLISHED: Evidence = weight(5, "established", "plainly stale elsewhere in the file");

fn spread<K: Kind>(page: Page, all: &mut [Weighed<K>]) {
    let last_part = |one: &Weighed<K>| file_name(one.mention.name.trim_end_matches('/')).to_owned();
    // Words near a name that may be anyone's say little of its other places.
    let is_loose = |one: &Weighed<K>| {
        one.is_outlived && one.past.removal().is_some_and(|gone| K::may_be_namesake(page, &one.mention, gone))
    };
    let is_excused =
        |one: &&Weighed<K>| case::EXCUSES.iter().any(|&excuse| one.judgement.has(excuse)) && !is_loose(one);
    let excused: FxHashSet<(String, bool)> =
        all.iter().filter(is_excused).map(|one| (last_part(one), one.is_outlived)).collect();
    for one in all.iter_mut().filter(|one| one.judgement.certainty() > Certainty::Dismissed) {
        // An excuse that was written after the change does not mend a line from before it.
        if [true, one.is_outlived].into_iter().any(|is_outlived| excused.contains(&(last_part(one), is_outlived))) {
            one.judgement.add(EXCUSED);
        }
    }
    let sure = all.iter().filter(|one| one.judgement.is_sure());
    let established: FxHashSet<String> = sure.map(|one| one.mention.name.clone()).collect();
    for one in all.iter_mut().filter(|one| one.judgement.certainty() == Certainty::Possible) {
        if established.contains(&one.mention.name) {
            one.judgement.add(ESTABLISHED);
        }
    }
}
