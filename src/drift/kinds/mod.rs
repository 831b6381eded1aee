//! One module for each kind of statement: how it is spelt, what it is compared with, what it asks, and its signals.

pub mod anchor;
pub mod count;
pub mod default;
pub mod dependency;
pub mod flag;
pub mod ignored;
pub mod link;
pub mod located;
pub mod manager;
pub mod member;
pub mod parameter;
pub mod path;
pub mod pointer;
pub mod retired;
pub mod script;
pub mod setting;
pub mod setup;
pub mod skill;
pub mod symbol;
pub mod tool;
pub mod usage;
pub mod variable;
pub mod version;

use super::answer::Answer;
use super::judge::{Certainty, Judgement};
use super::pipeline::{Declarer, Kind, Offer, Page, Weighed, is_left_out, is_read, weighed};
use super::questions::{self, Question};
use crate::surface::Place;
use crate::syntax::parsers;
use crate::text::Span;

/// This table decides what the host is asked, for which rules, and what `candidates` lists.
pub static ALL: &[Row] = &[
    tool::ROW,
    Row::of::<parameter::Parameter>(),
    Row::of::<pointer::Pointer>(),
    Row::of::<path::Path>(),
    Row::of::<link::Link>(),
    Row::of::<anchor::Anchor>(),
    Row::of::<script::Script>(),
    Row::of::<skill::Skill>(),
    Row::of::<symbol::Symbol>(),
    Row::of::<member::Member>(),
    Row::of::<located::Located>(),
    Row::of::<variable::Variable>(),
    Row::of::<flag::Flag>(),
    Row::of::<usage::Usage>(),
    Row::of::<version::StatedVersion>(),
    Row::of::<dependency::Dependency>(),
    Row::of::<manager::Manager>(),
    Row::of::<parameter::sample::Sample>(),
    Row::of::<parameter::reference::Reference>(),
    Row::of::<default::StatedDefault>(),
    Row::of::<count::StatedCount>(),
    Row::of::<ignored::Ignored>(),
    Row::of::<tool::unread::UnreadTool>(),
    Row::of::<setting::Setting>(),
    Row::of::<retired::tool::OldToolName>(),
    Row::of::<retired::parameter::OldParameterName>(),
    Row::of::<retired::descriptions::OldNameInText>(),
    Row::of::<retired::strings::OldToolString>(),
    Row::of::<retired::entry::OldEntryName>(),
    Row::of::<setup::name::SetupName>(),
    Row::of::<setup::file::SetupFile>(),
    Row::of::<setup::glob::RuleGlob>(),
    Row::asking("generated", &["AXC-F025"], super::generated::ask),
    Row::asking("copy", &["AXC-F026"], super::copies::ask),
];

/// A kind, for code that treats them all alike.
pub struct Row {
    pub name: &'static str,
    pub asks_for: &'static [&'static str],
    /// What its questions are worth is known only once the code has been searched.
    pub needs_search: bool,
    /// Its questions for history are known only once the files that it asked for are loaded.
    pub needs_files: bool,
    pub(super) ask: fn(Page, Certainty, &mut Vec<Question>),
    pub doubts: fn(Page) -> Vec<Doubt>,
    /// The statements whose names stand at the places that pass a test.
    pub in_scope: fn(Page, &dyn Fn(Span) -> bool) -> Vec<InScope>,
}

/// A name of a page, with the scope in which it is looked up.
pub struct InScope {
    pub span: Span,
    pub declarer: Declarer,
    pub offers: Vec<Offer>,
}

fn in_scope<K: Kind>(page: Page, is_wanted: &dyn Fn(Span) -> bool) -> Vec<InScope> {
    let Some(declarer) = K::DECLARED_BY.filter(|_| is_read::<K>(page)) else { return Vec::new() };
    let wanted = K::statements(page).into_iter().filter(|mention| is_wanted(mention.span));
    wanted.map(|mention| InScope { span: mention.span, declarer, offers: K::offers(page, &mention) }).collect()
}

/// A statement with which the facts do not agree.
pub struct Doubt {
    pub name: String,
    pub place: Place,
    pub judgement: Judgement,
    /// Why they say nothing of it, if they do not refute it.
    pub unknown: Option<&'static str>,
}

impl Doubt {
    fn of<K: Kind>(Weighed { mention, answer, judgement, .. }: &Weighed<K>) -> Option<Self> {
        let unknown = match answer {
            Answer::Agrees => return None,
            Answer::Unknown(why) => Some(*why),
            Answer::Differs(..) | Answer::Absent(_) => None,
        };
        Some(Self { name: mention.name.clone(), place: mention.place(), judgement: judgement.clone(), unknown })
    }
}

impl Row {
    /// For a check that has no statements to judge, but asks the host as a kind does.
    const fn asking(
        name: &'static str,
        asks_for: &'static [&'static str],
        ask: fn(Page, Certainty, &mut Vec<Question>),
    ) -> Self {
        Self {
            name,
            asks_for,
            needs_search: false,
            needs_files: false,
            ask: if parsers::ARE_BUILT_IN { ask } else { |_, _, _| {} },
            doubts: |_| Vec::new(),
            in_scope: |_, _| Vec::new(),
        }
    }

    const fn of<K: Kind>() -> Self {
        Self {
            name: K::NAME,
            asks_for: K::ASKS_FOR,
            needs_search: !K::FORMER.is_empty(),
            needs_files: K::IS_OF_VALUES,
            ask: if K::ASKS_FOR.is_empty() || is_left_out::<K>() { |_, _, _| {} } else { questions::of_kind::<K> },
            doubts: if is_left_out::<K>() {
                |_| Vec::new()
            } else {
                |page| weighed::<K>(page).iter().filter_map(Doubt::of).collect()
            },
            in_scope: if K::DECLARED_BY.is_none() || !parsers::ARE_BUILT_IN {
                |_, _| Vec::new()
            } else {
                in_scope::<K>
            },
        }
    }
}
