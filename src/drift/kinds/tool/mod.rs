//! Which names in the docs are claims that a tool exists.
//!
//! `extract` finds every name that could be one, `qualifiers` works out whose it is, `setting` gathers what stands
//! around it, and `signals` weighs that.

mod audience;
mod evidence;
mod extract;
mod habit;
mod naming;
mod qualifiers;
mod setting;
mod shown_parameters;
mod signals;
pub mod unread;

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Doubt, Row};
use crate::api::{FormerName, NameKind, Role};
use crate::drift::Project;
use crate::drift::answer::Answer;
use crate::drift::history::{Archive, Past, Removal};
use crate::drift::judge::{Certainty, Judgement};
use crate::drift::kinds::retired::tool::may_live_on;
use crate::drift::mention::Form;
use crate::drift::pipeline::{Kind, Page, Signals, Weighed, weighed};
use crate::drift::questions::{self, Question, Topic, Worth};
use crate::surface::FileId;
use crate::surface::kind::{FileKind, is_sample, is_test_code};
use crate::text::names::Difference;
use crate::text::order::sort_by_key;
pub use audience::is_of_a_framework;
pub use extract::{ALLOW_LISTS, SERVER_LISTS};
pub use naming::{Naming, ToolMention};
pub use qualifiers::Owner;
use setting::Settings;
pub use signals::{STALE_LIST, TOOL_WORDS, is_built_in};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Served,
    /// It belongs to a server that was not given.
    Foreign,
    /// It is presented as a tool, and none has that name.
    Unserved,
    /// It may be.
    Doubtful,
    NoClaim,
}

/// What says that a name is meant as a tool of the served catalogues, and not of some other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tie {
    None,
    /// Its spelling, its neighbours or its page.
    Loose,
    /// It leads an item in a list of served tools.
    Listed,
}

pub struct ToolName;

pub type Claim<'a> = Weighed<'a, ToolName>;

pub struct Clues<'a> {
    nearest: Option<(&'a str, Difference)>,
    /// The text says that it is a tool, and does not merely suggest it.
    is_outright: bool,
    is_unmistakable: bool,
    tie: Tie,
}

impl<'a> Claim<'a> {
    fn clues(&self) -> Option<&Clues<'a>> {
        self.answer.mismatch().map(|mismatch| &mismatch.clues)
    }

    pub fn status(&self) -> Status {
        match (&self.answer, self.judgement.certainty()) {
            (Answer::Agrees, _) => Status::Served,
            (Answer::Unknown(_), _) => Status::Foreign,
            (_, Certainty::Sure) => Status::Unserved,
            (_, Certainty::Possible) => Status::Doubtful,
            (_, Certainty::Dismissed) => Status::NoClaim,
        }
    }

    pub fn owner(&self) -> Owner {
        self.mention.detail.owner
    }

    pub fn nearest(&self) -> Option<(&'a str, Difference)> {
        self.clues()?.nearest
    }

    fn is_outright(&self) -> bool {
        self.clues().is_some_and(|clues| clues.is_outright)
    }

    fn tie(&self) -> Tie {
        self.clues().map_or(Tie::None, |clues| clues.tie)
    }

    /// The text can mean nothing but a tool.
    pub fn is_unmistakable(&self) -> bool {
        let is_qualified = self.mention.detail.qualifier.is_some_and(|qualifier| qualifier.is_explicit);
        self.clues().is_some_and(|clues| clues.is_unmistakable) || is_qualified || self.mention.form == Form::Request
    }

    /// It can be in no gap of the catalogue, and its page means the tool as one to be called today.
    pub fn is_beyond_doubt(&self, project: &Project) -> bool {
        let (file, served) = (&project.files[self.mention.file], project.served_for(self.mention.file));
        let is_whole = served.is_complete || evidence::is_in_no_gap(project, self);
        let is_a_record = file.kind == FileKind::Doc && file.role == Some(Role::Found) && file.is_record();
        // Nobody said that the page speaks of the tools in the source, so its own words must.
        let is_meant = !served.is_implied || self.is_outright() || self.is_unmistakable() || self.tie() == Tie::Listed;
        is_whole && is_meant && !is_a_record
    }

    /// What the code and its past say of the name could settle it.
    pub fn is_open(&self) -> bool {
        let is_a_name = self.mention.is_set_apart() && self.judgement.leans_for_it();
        self.is_unserved() || (self.status() == Status::NoClaim && is_a_name)
    }

    pub fn is_unserved(&self) -> bool {
        matches!(self.status(), Status::Unserved | Status::Doubtful)
    }
}

impl Kind for ToolName {
    const NAME: &'static str = "tool";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F"];
    /// Its signals look at a claim's siblings, and so take a `Setting` in place of a `Case`.
    const SIGNALS: Signals<Self> = &[];
    const IS_COUNTED: bool = false;
    const IS_IN: fn(FileKind) -> bool = |_| true;
    const READS_CONTEXT: bool = true;
    type Detail<'a> = Naming;
    type Clues<'a> = Clues<'a>;

    fn statements(page: Page) -> Vec<ToolMention> {
        page.project.namings().by_file.get(&page.file.id).cloned().unwrap_or_default()
    }

    fn compare<'a>(Page { project, .. }: Page<'_, 'a>, mention: &ToolMention) -> Answer<Clues<'a>> {
        let (served, namings, name) = (project.served_for(mention.file), project.namings(), &mention.name);
        let is_meant = |holder: usize| match mention.detail.owner {
            Owner::Named(server) => project.catalogues[holder].name == project.catalogues[server].name,
            _ => true,
        };
        match mention.detail.owner {
            Owner::Other => Answer::Unknown("it is qualified with another server"),
            _ if served.holders(name).iter().any(|(holder, _)| is_meant(*holder)) || served.is_known(name) => {
                Answer::Agrees
            }
            Owner::Unqualified if served.is_implied && namings.habitual.contains(name) => Answer::Agrees,
            Owner::Unqualified if namings.foreign.contains(name) => Answer::Unknown("it is another server's elsewhere"),
            _ => {
                let mut known = namings.nearest.borrow_mut();
                let entry = known.entry((served.members.clone(), name.clone()));
                let nearest = *entry.or_insert_with(|| served.vocabulary.near().nearest(name));
                Answer::absent(
                    None::<&str>,
                    Clues { nearest, is_outright: false, is_unmistakable: false, tie: Tie::None },
                )
            }
        }
    }

    fn past<'a>(page: Page<'_, 'a>, _: &Archive<'a>, mention: &ToolMention) -> Past<'a> {
        past_of(page.project, &mention.name)
    }

    fn judge<'a>(Page { project, file, .. }: Page<'_, 'a>, claims: &mut [Claim<'a>]) {
        let members = project.served_for(file.id).members.iter();
        let server_names: Vec<&str> = members.map(|&index| project.catalogues[index].name).collect();
        let settings = Settings::new(project, claims);
        let judge = |index: usize| {
            let setting = settings.of(index, &server_names);
            let (is_outright, is_unmistakable) = (signals::is_outright(&setting), signals::is_unmistakable(&setting));
            let clues =
                Clues { nearest: claims[index].nearest(), is_outright, is_unmistakable, tie: signals::tie(&setting) };
            (index, Judgement::of(signals::SIGNALS, |fires| fires(&setting)), clues)
        };
        let judged: Vec<_> = (0..claims.len()).filter(|&at| claims[at].is_mismatch()).map(judge).collect();
        for (index, judgement, clues) in judged {
            (claims[index].judgement, claims[index].answer) = (judgement, Answer::absent(None::<&str>, clues));
        }
    }
}

/// A claim is settled only beside those of the other files, so this row goes through `Project::claims`.
pub(super) const ROW: Row = Row {
    ask,
    doubts: |page| page.project.claims_in(page.file).iter().filter_map(Doubt::of).collect(),
    ..Row::of::<ToolName>()
};

fn ask(Page { project, file, .. }: Page, _: Certainty, all: &mut Vec<Question>) {
    let claims = if project.has_served() { project.claims_in(file) } else { Default::default() };
    for Claim { mention, .. } in claims.iter().filter(|claim| claim.is_open()) {
        questions::add(project, mention.place(), Worth::Always, all, |asker| {
            _ = asker.about(Topic::Tool, &mention.name)
        });
    }
}

pub fn claims<'a>(project: &Project<'_, 'a>) -> Vec<Claim<'a>> {
    let files = project.files.iter().filter(|file| project.namings().by_file.contains_key(&file.id));
    let mut claims: Vec<Claim> = files.flat_map(|file| weighed(project.page(file))).collect();
    evidence::judge_across_files(project, &mut claims);
    claims
}

/// The names that may be tools' in all files, each with the server that it is taken to be of.
pub struct Namings<'a> {
    by_file: FxHashMap<FileId, Vec<ToolMention>>,
    habitual: FxHashSet<String>,
    /// Those that some file qualifies with another server.
    foreign: FxHashSet<String>,
    /// By the catalogues that were searched, and the name.
    nearest: RefCell<FxHashMap<(Vec<usize>, String), Nearest<'a>>>,
}

type Nearest<'a> = Option<(&'a str, Difference)>;

impl<'a> Namings<'a> {
    pub(in crate::drift) fn of(project: &Project<'_, 'a>) -> Self {
        let files = project.files.iter().filter(|file| file.parsed.is_readable);
        let mut mentions: Vec<ToolMention> = files.flat_map(|file| extract::mentions(file).to_vec()).collect();
        mentions.extend(extract::listed(project));
        sort_by_key(&mut mentions, |mention| project.files.order(mention.place()));
        qualifiers::resolve(project, &mut mentions);
        let is_foreign = |mention: &&ToolMention| {
            mention.detail.owner == Owner::Other
                && mention.detail.qualifier.is_some_and(|qualifier| qualifier.is_explicit)
        };
        let mut namings = Self {
            by_file: FxHashMap::default(),
            habitual: habit::spellings(project, &mentions),
            foreign: mentions.iter().filter(is_foreign).map(|mention| mention.name.clone()).collect(),
            nearest: RefCell::default(),
        };
        mentions.into_iter().for_each(|mention| namings.by_file.entry(mention.file).or_default().push(mention));
        namings
    }
}

fn past_of<'a>(project: &Project<'_, 'a>, name: &str) -> Past<'a> {
    match project.retired().and_then(|retired| retired.tools.get(name)) {
        Some(tool) if may_live_on(project, tool) => Past::Unknown,
        Some(tool) if !is_sample(tool.path) => Past::Gone(Removal::of_tool(tool)),
        _ => project.archive().of_name(name, was_a_real_tool),
    }
}

/// Tests and examples make up tools of any name.
fn was_a_real_tool(former: &FormerName) -> bool {
    former.kind == NameKind::Tool && !is_test_code(&former.path) && !is_sample(&former.path)
}
