//! A name that a page places in a file, as in "`quote` in `rates.js`", and a line of a file, as in `rates.js:40`.

use super::member::is_wrong_count;
use super::member::written::{is_identifier, plain_arguments};
use super::path::{self, Written};
use crate::drift::answer::Answer;
use crate::drift::case;
use crate::drift::judge::{cap, veto, weight};
use crate::drift::mention::{Form, Mention};
use crate::drift::pipeline::{Declarer, Kind, Offer, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic, Worth};
use crate::drift::symbols::Holder;
use crate::surface::SurfaceFile;
use crate::surface::kind::is_test;
use crate::syntax::markdown::{BlockKind, Inline, InlineKind};
use crate::syntax::source::languages;
use crate::syntax::source::outline::has_word;
use crate::text::paths::{self, extension};
use crate::text::prose::Words;
use crate::text::{Span, names};

const OTHER_SOURCE: &[&str] =
    &["swift", "dart", "c", "cc", "cpp", "h", "hpp", "vue", "svelte", "scala", "ex", "lua", "sh"];

pub struct Located;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tie {
    /// The words between them say that the name is in the file.
    Said,
    /// They stand in one sentence or row.
    Beside,
    /// The name is the number of a line.
    Line,
}

pub struct Placing {
    /// From the root.
    pub path: String,
    pub tie: Tie,
    arguments: usize,
}

impl Kind for Located {
    const NAME: &'static str = "located";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F001", "AXC-F013"];
    const DECLARED_BY: Option<Declarer> = Some(Declarer::Code);
    const IS_IN_SLIM: bool = false;
    type Detail<'a> = Placing;
    /// How many lines the file has, or how many arguments the function takes.
    type Clues<'a> = Option<usize>;

    const SIGNALS: Signals<Self> = &[
        (veto("only-beside", "the text does not say that it is in the file, and the code has it"), |c| {
            c.mention.detail.tie == Tie::Beside && c.clues.is_none() && !c.page.project.code().lacks(&c.mention.name)
        }),
        (case::PLACEHOLDER, |c| c.is_placeholder()),
        (case::SAID_GONE, |c| c.is_said_gone()),
        (case::PLANNED, |c| c.is_planned()),
        (case::DENIED, |c| c.is_denied()),
        (case::TO_CREATE, |c| c.is_to_be_made() || (c.nearest.is_none() && c.text.before.has(ORDERS))),
        (case::OPTIONAL, |c| c.clues.is_none() && c.is_optional()),
        (case::ELSEWHERE, |c| c.is_elsewhere()),
        (weight(10, "file-lacks", "the file was read whole, and lacks it"), |_| true),
        (case::DERIVED, |c| {
            c.clues.is_none()
                && c.nearest.is_some_and(|nearest| {
                    names::fold(nearest) == names::fold(&c.mention.name)
                        && nearest.contains('_') != c.mention.name.contains('_')
                })
        }),
        (cap("readers-file", "in a manual, where the file may be the reader's own"), |c| {
            let is_bare =
                !c.text.raw_block.contains(&*c.mention.detail.path) || c.mention.detail.path.matches('/').count() < 2;
            c.is_in_manual() && c.page.standpoint.site.is_some() && is_bare && !c.is_for_contributors()
        }),
        (cap("tested", "a test is named for what it covers, which it need not spell out"), |c| {
            c.clues.is_none() && is_test(&c.mention.detail.path) && !c.mention.name.to_lowercase().contains("test")
        }),
        (case::EXAMPLE, |c| c.is_naming_example() || (c.mention.detail.tie != Tie::Said && c.is_example())),
        (case::PROPOSED, |c| c.is_only_proposed()),
        (case::RECORD, |c| c.is_in_record()),
    ];

    fn statements(page: Page) -> Vec<Mention<Placing>> {
        let file = page.file;
        let mut found = Vec::new();
        for path in if page.speaks_of_repository() { path::mentions(file) } else { Default::default() }.iter() {
            let (Some(block), true) = (path.block, is_source(&path.name)) else { continue };
            let tied = tied_to(file, path);
            let Some(full) = (!tied.is_empty()).then(|| path::only_file(page, path)).flatten() else { continue };
            for (name, outer, tie, arguments) in tied {
                let placing = Placing { path: full.clone(), tie, arguments };
                let block = file.document().block_before(outer).unwrap_or(block);
                found.push(Mention::new(file.place_of(name), name, Form::Code, placing).within(block, outer));
            }
        }
        found
    }

    fn compare(page: Page, mention: &Mention<Placing>) -> Answer<Option<usize>> {
        let (name, Placing { path, tie, arguments }) = (&*mention.name, &mention.detail);
        let Some(file) = page.project.other(path) else { return Answer::Unknown("the file was not read") };
        if *tie == Tie::Line {
            let lines = file.text.lines().count();
            let is_past = name.parse().is_ok_and(|line: usize| line > lines + 1) && lines > 0;
            let end = Span::of(file.text.lines().next_back().unwrap_or(file.text), file.text);
            return if is_past { Answer::differs(None::<&str>, Some(lines), file.at(end)) } else { Answer::Agrees };
        }
        if has_word(file.text, name) {
            let found = (*arguments > 0).then(|| Holder::Module(vec![file]).member(page.project, name).ok()).flatten();
            return match found.as_ref().map_or(&[][..], Holder::declarations) {
                [only]
                    if let Some(most) = only.signature().and_then(|one| one.most_arguments)
                        && *arguments > most
                        && is_wrong_count(only, *arguments, most) =>
                {
                    Answer::differs(None::<&str>, Some(most), only.place())
                }
                _ => Answer::Agrees,
            };
        }
        let passes_on = ["export *", "import *", "::*;"].iter().any(|mark| file.text.contains(mark));
        // A file is often called by the name of what it holds.
        if passes_on || names::fold(paths::stem(path)) == names::fold(name) {
            return Answer::Unknown("the file may have it from another");
        }
        let offers = Self::offers(page, mention);
        Answer::absent(names::closest(name, offers.iter().map(|offer| &*offer.name)), None)
    }

    fn offers(page: Page, mention: &Mention<Placing>) -> Vec<Offer> {
        let file = page.project.other(&mention.detail.path).filter(|_| mention.detail.tie != Tie::Line);
        let Some(module) = file.map(|file| Holder::Module(vec![file])) else { return Vec::new() };
        let members = module.all_members().into_iter().filter(|one| one.signature().is_some());
        module
            .offers()
            .into_iter()
            .chain(members.map(|one| Offer { name: one.item.name.clone(), place: one.place() }))
            .collect()
    }

    fn ask(_: Page, one: &Weighed<Self>, asker: &mut Asker) {
        if one.mention.detail.tie == Tie::Beside {
            asker.about(Topic::Name, &one.mention.name).worth = Worth::Never;
        }
    }
}

/// The reader is to put the name into the file.
const ORDERS: &[&str] =
    &["add", "implement", "define", "register", "declare", "set", "call", "override", "import", "export"];

fn is_source(path: &str) -> bool {
    languages::of(path).is_some() || OTHER_SOURCE.contains(&extension(path))
}

/// The name that a code span ends in, if it can be nothing but code, and the number of its arguments.
fn name_in(written: &str) -> Option<(&str, usize, bool)> {
    let (path, rest) = written.split_at(written.find('(').unwrap_or(written.len()));
    let name = path.rsplit("::").next().filter(|name| is_identifier(name) && name.len() > 3)?;
    let is_called = rest.ends_with(')');
    (is_called || (rest.is_empty() && names::split(name).len() > 1))
        .then(|| (name, plain_arguments(rest).map_or(0, |all| all.len()), is_called))
}

/// Each with its code span, and the number of its arguments.
fn tied_to<'a>(file: &SurfaceFile<'a>, path: &Mention<Written>) -> Vec<(&'a str, Span, Tie, usize)> {
    let (text, document) = (file.text, file.document());
    let suffix = &text[path.span.end()..];
    let after_mark = suffix.strip_prefix("::").or(suffix.strip_prefix("#L")).or(suffix.strip_prefix([':', '#']));
    let word = after_mark
        .and_then(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next())
        .unwrap_or_default();
    let block = &document.blocks[path.block.unwrap_or_default()];
    if matches!(block.kind, BlockKind::Fence { .. }) {
        return Vec::new();
    }
    let mut tied = Vec::new();
    if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()) {
        tied.push((word, path.outer, Tie::Line, 0));
    } else if name_in(word).is_some() && suffix.starts_with(':') {
        tied.push((word, path.outer, Tie::Said, 0));
    }
    let spans: Vec<&Inline> = document.inlines_of(block).iter().filter(|one| one.kind == InlineKind::Code).collect();
    let Some(at) = spans.iter().position(|one| one.outer == path.outer) else { return tied };
    let is_only_file =
        spans.iter().filter(|one| is_source(one.span.slice(text).split(':').next().unwrap_or_default())).count() == 1;
    for (index, code) in spans.iter().enumerate() {
        let Some((name, arguments, is_called)) = name_in(code.span.slice(text)) else { continue };
        let between =
            Span::new(code.outer.end().min(path.outer.end()), code.outer.start().max(path.outer.start())).slice(text);
        let is_next = index.abs_diff(at) == 1;
        if is_next && says_it_is_in(between, index < at) {
            tied.push((name, code.outer, Tie::Said, arguments));
        } else if is_called && is_only_file && !between.contains(". ") && !between.contains('。') {
            tied.push((name, code.outer, Tie::Beside, arguments));
        }
    }
    tied
}

fn says_it_is_in(between: &str, is_name_first: bool) -> bool {
    const NOUNS: &[&str] =
        &["function", "class", "method", "struct", "constant", "helper", "interface", "enum", "type", "the"];
    let words = Words::new(between).skipping(NOUNS).skipping(&["is", "are"]).trimming(NOUNS);
    let is = |phrases: &[&str]| phrases.iter().any(|phrase| words.iter().eq(phrase.split(' ')));
    match is_name_first {
        true => {
            is(&["in", "from", "defined in", "declared in", "implemented in", "lives in", "exported from"])
                || between.trim_matches([' ', '*']) == "("
        }
        false => is(&["defines", "exports", "declares", "中的", "的", "の"]),
    }
}
