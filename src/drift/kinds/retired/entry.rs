//! The name of a skill, a subagent or a command that a change took away, wherever it stands.

use super::{is_quoted, mention_at};
use crate::drift::answer::Answer;
use crate::drift::case;
use crate::drift::judge::{cap, veto, weight};
use crate::drift::mention::{Form, Mention};
use crate::drift::pipeline::{Kind, Page, Signals};
use crate::surface::change::Named;
use crate::text::names;
use crate::text::occurrences::Finder;

pub const NOUNS: &[&str] = &["skill", "skills", "subagent", "subagents", "agent", "agents", "command", "commands"];

pub struct OldEntryName;

impl Kind for OldEntryName {
    const NAME: &'static str = "retired-entry";
    const IS_IN_SLIM: bool = false;
    const SPREADS: bool = false;
    type Detail<'a> = ();
    /// What it was, and its new name.
    type Clues<'a> = (Named<'a>, Option<&'a str>);

    const SIGNALS: Signals<Self> = &[
        (veto("ordinary-word", "a word of the sentence, or something else of that name"), |c| {
            let text = c.page.file.text;
            let is_invoked = text[..c.mention.span.start()]
                .strip_suffix(['/', '$', '@'])
                .is_some_and(|head| !head.ends_with(char::is_alphanumeric));
            let is_called_so =
                c.text.after.starts_with(NOUNS) || c.text.before.ends_with(NOUNS) || c.text.column.has(NOUNS);
            let is_set_apart = !matches!(c.mention.form, Form::Prose | Form::Fenced) || is_quoted(text, c.mention.span);
            let is_distinctive = names::split(&c.mention.name).len() > 1;
            !(is_invoked || (is_distinctive && (is_set_apart || is_called_so)) || (is_set_apart && is_called_so))
        }),
        (case::SAID_GONE, |c| c.is_said_gone()),
        (veto("both-names", "the line was written with the change, and has the new name too"), |c| {
            c.clues.1.is_some_and(|to| c.text.raw_before.contains(to) || c.text.raw_after.contains(to))
        }),
        (weight(10, "in-change", "the change took it away"), |_| true),
        (cap("namesake-stays", "a folder, a package or a tool still has that name"), |c| {
            let project = c.page.project;
            let is_there = project.tree.named(&c.mention.name).next().is_some() || project.is_called(&c.mention.name);
            (is_there || project.served().vocabulary.has_tool(&c.mention.name)) && !c.text.after.starts_with(NOUNS)
        }),
        (case::RECORD, |c| c.is_in_record()),
    ];

    fn statements(Page { project, file, .. }: Page) -> Vec<Mention<()>> {
        let retired = project.changes().map_or(&[][..], |changes| changes.retired_entries(project));
        if retired.is_empty() {
            return Vec::new();
        }
        let spans = Finder::new(retired.iter().map(|(old, _)| old.name)).find(file.text);
        spans.into_iter().filter_map(|span| mention_at(file, span)).collect()
    }

    fn compare<'a>(Page { project, .. }: Page<'_, 'a>, mention: &Mention<()>) -> Answer<Self::Clues<'a>> {
        let mut retired = project.changes().into_iter().flat_map(|changes| changes.retired_entries(project));
        retired
            .find(|(old, _)| old.name == mention.name)
            .map_or(Answer::Agrees, |gone| Answer::absent(None::<&str>, *gone))
    }
}
