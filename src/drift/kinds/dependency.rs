//! The packages that a text says are in use, and that the manifests once had and have no longer.

use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::history::{Archive, Past};
use crate::drift::judge::{cap, veto, weight};
use crate::drift::mention::{Form, Mention, kept};
use crate::drift::pipeline::{Kind, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic, Worth};
use crate::drift::values::titles;
use crate::drift::{cues, framing};
use crate::surface::SurfaceFile;
use crate::surface::stack::everyday;
use crate::syntax::markdown::{BlockKind, InlineKind};
use crate::text::Span;
use crate::text::prose::Words;
use crate::text::words::is_stop_word;

const USING: &[&str] = &["use", "uses", "using", "with", "via", "by", "on", "through"];

pub struct Dependency;

impl Kind for Dependency {
    const NAME: &'static str = "dependency";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F021"];
    const IS_IN_SLIM: bool = false;
    const IS_OF_VALUES: bool = true;
    const IS_COUNTED: bool = false;
    /// Whether it is what its item or its cell is about.
    type Detail<'a> = bool;
    type Clues<'a> = ();

    const SIGNALS: Signals<Self> = &[
        (case::NEVER_DEFINED, |c| !c.was_there()),
        (case::SAID_GONE, |c| c.is_said_gone() || c.is_of_another_time() || cues::names_successor(&c.text, c.past)),
        (case::DENIED, |c| c.is_denied() || cues::DENIED.is_in_clause(&c.text)),
        (veto("allowed", "said to be allowed, and not to be in use"), |c| {
            c.text.intro.has(&["allowed", "permitted", "approved"])
        }),
        (case::PLANNED, |c| c.is_planned()),
        (case::ELSEWHERE, |c| cues::is_elsewhere(&c.text) || framing::is_in_comparison(&c.text)),
        (veto("service", "the name of a service, which needs no package"), |c| everyday::is_a_service(&c.mention.name)),
        (weight(5, "dropped", "a manifest had it, and none does"), |_| true),
        (weight(5, "stack", "it stands in a list of what the project is built with"), |c| {
            c.is_in_stack() && (c.mention.detail || is_said_in_use(c) || c.is_outlived)
        }),
        (weight(5, "in-use", "the instructions said that it is in use, before it went away"), |c| {
            c.is_outlived
                && c.is_in_own_guide()
                && (is_said_in_use(c) || (c.mention.detail && c.neighbours.series.own > 1))
        }),
        (cap("example", "given as an example"), |c| c.is_example()),
        (cap("readers-project", "on a site, which tells of its readers' projects"), |c| {
            c.page.standpoint.site.is_some()
        }),
    ];

    fn statements(page: Page) -> Vec<Mention<bool>> {
        if page.speaks_of_repository() { kept(page.file, mentions).to_vec() } else { Vec::new() }
    }

    fn compare(page: Page, mention: &Mention<bool>) -> Answer<()> {
        match page.project.stack() {
            Some(stack) if stack.has(&mention.name) => Answer::Agrees,
            // Most capitalised words are no package at all.
            Some(_) if page.project.archive().of_dependency(&mention.name).removal().is_some() => {
                Answer::absent(None::<&str>, ())
            }
            _ => Answer::Unknown("no manifest is known to have had it"),
        }
    }

    fn ask(_: Page, one: &Weighed<Self>, asker: &mut Asker) {
        if !matches!(one.answer, Answer::Agrees) {
            let question = asker.about(Topic::Dependency, &one.mention.name);
            (question.worth, question.is_new) = (Worth::IfOutlived, false);
        }
    }

    fn past<'a>(_: Page, archive: &Archive<'a>, mention: &Mention<bool>) -> Past<'a> {
        archive.of_dependency(&mention.name)
    }
}

fn is_said_in_use(case: &Case<Dependency>) -> bool {
    case.text.before.trimming(&["the", "_", "and"]).ends_with(USING)
        || case.text.after.starts_with(&["for", "is used", "based"])
}

/// Only where a signal could speak for one: in a list, or after a word such as "with".
fn mentions(file: &SurfaceFile) -> Vec<Mention<bool>> {
    let (mut found, text) = (Vec::new(), file.text);
    for (id, block) in file.document().blocks.iter().enumerate() {
        let is_listed = matches!(block.kind, BlockKind::Item | BlockKind::Cell { is_header: false, .. });
        let is_in_guide = file.kind.is_instructions() && (is_listed || block.kind == BlockKind::Paragraph);
        let is_read = is_in_guide || (is_listed && titles::is_under_stack_title(file, block));
        if !is_read {
            continue;
        }
        let mut add = |span: Span, outer: Span, form: Form| {
            let (name, before) =
                (span.slice(text), Span::new(block.span.start(), outer.start().max(block.span.start())).slice(text));
            let lead = &before[before.ceil_char_boundary(before.len().saturating_sub(24))..];
            let leads = is_listed
                && (lead.trim_matches(['*', '[', ' ']).is_empty()
                    || lead.trim_end_matches(['*', '[', ' ']).ends_with([':', '+', ',', '(']));
            let is_marked = form == Form::Code || leads || name.starts_with(char::is_uppercase);
            let is_name = name.len() > 2
                && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '@')
                && name.chars().all(|c| c.is_ascii_alphanumeric() || " .-_/@".contains(c));
            if is_name
                && is_marked
                && !is_stop_word(&name.to_ascii_lowercase())
                && (leads || Words::new(lead).ends_with(USING))
            {
                found.push(Mention::new(file.at(span), name, form, leads).within(id, outer));
            }
        };
        for inline in file.document().inlines_of(block).iter().filter(|inline| inline.kind == InlineKind::Code) {
            add(inline.span, inline.outer, Form::Code);
        }
        // Capitalised words in a row are one name.
        let mut runs: Vec<Span> = Vec::new();
        for word in
            file.document().plain_words(text, block).filter(|word| !word.is_empty()).map(|word| Span::of(word, text))
        {
            let is_capital = |span: Span| span.slice(text).starts_with(char::is_uppercase);
            match runs.last_mut() {
                Some(run)
                    if Span::new(run.end(), word.start()).slice(text) == " "
                        && is_capital(*run)
                        && is_capital(word)
                        && !USING.contains(&&*run.slice(text).to_ascii_lowercase()) =>
                {
                    *run = Span::new(run.start(), word.end());
                }
                _ => runs.push(word),
            }
        }
        // A word in lower case that starts a phrase is no name.
        let starts_phrase = |run: &Span| {
            run.slice(text).bytes().all(|byte| byte.is_ascii_lowercase())
                && text[run.end()..].strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_lowercase))
        };
        runs.into_iter().filter(|run| !starts_phrase(run)).for_each(|run| add(run, run, Form::Prose));
    }
    found
}
