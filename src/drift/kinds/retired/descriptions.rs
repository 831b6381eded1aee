//! Retired names in what a server tells the model: descriptions and instructions.

use super::{is_coined, is_in_path, is_quoted, parameter, tool};
use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::cues;
use crate::drift::described::{Described, each_text};
use crate::drift::judge::{veto, weight};
use crate::drift::mention::Mention;
use crate::drift::passage::Passage;
use crate::drift::pipeline::{Kind, Page, Signals};
use crate::surface::kind::FileKind;
use crate::text::Span;
use crate::text::order::distinct;

pub struct OldNameInText;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Former {
    Tool,
    /// Of the tool whose text it is, by its index among the retired parameters of that name.
    Parameter(usize),
}

impl Kind for OldNameInText {
    const NAME: &'static str = "retired-in-text";
    const IS_IN_SLIM: bool = false;
    const IS_COUNTED: bool = false;
    const IS_IN: fn(FileKind) -> bool = |kind| !kind.is_markdown();
    const READS_CONTEXT: bool = true;
    const SPREADS: bool = false;
    type Detail<'a> = Described<'a>;
    type Clues<'a> = Former;

    const SIGNALS: Signals<Self> = &[
        (veto("ordinary-word", "an ordinary word"), |c| !is_set_apart(c)),
        (case::SAID_GONE, |c| cues::GONE.is_beside(&c.text)),
        (veto("new-text", "in text that the change adds, which may tell of it"), |c| {
            !c.page.project.changes().is_some_and(|changes| changes.keeps(c.page.project, c.mention.place()))
        }),
        (weight(10, "in-change", "the change took it away"), |_| true),
    ];

    fn statements<'a>(page: Page<'_, 'a>) -> Vec<Mention<Described<'a>>> {
        let Some(retired) = page.project.retired() else { return Vec::new() };
        each_text(
            page,
            |catalogue| !catalogue.is_snapshot,
            |_, text| distinct([retired.tool_names.find(text), retired.parameter_names.find(text)].concat()),
        )
    }

    fn compare(Page { project, file, .. }: Page, Mention { name, detail, .. }: &Mention<Described>) -> Answer<Former> {
        let own = parameter::called(project, name).iter().position(|one| one.tool.name() == detail.owner);
        match tool::unserved(project, name).filter(|tool| tool::is_for(tool, file) && !tool::is_a_term(project, name)) {
            Some(tool) if !tool::may_live_on(project, tool) => Answer::absent(None::<&str>, Former::Tool),
            _ => own.map_or(Answer::Agrees, |index| Answer::absent(None::<&str>, Former::Parameter(index))),
        }
    }

    fn passage<'p, 'a>(_: Page<'p, 'a>, mention: &Mention<Described<'a>>) -> Passage<'p> {
        let Described { text, span, .. } = mention.detail;
        Passage::in_text(text, Span::new(0, text.len()), span, span)
    }
}

fn is_set_apart(Case { mention, .. }: &Case<OldNameInText>) -> bool {
    let Described { text, span, .. } = mention.detail;
    (is_coined(&mention.name) || is_quoted(text, span)) && !is_in_path(text, span)
}
