//! What the frame around a name says of it: that its table, its section or its sample is not about the project as it is.

use super::cues;
use super::passage::Passage;
use crate::syntax::markdown::{Block, BlockKind};
use crate::text::Span;
use crate::text::prose::{self, Words};

/// The texts of the headings above the name, the nearest first.
fn headings<'c>(text: &Passage<'c>) -> impl Iterator<Item = &'c str> + Clone {
    let above = text.place.zip(text.block).map(|((document, source, _), block)| {
        document.headings_above(block).map(|heading| prose::opening(heading.span.slice(source)))
    });
    above.into_iter().flatten()
}

/// The cells of the row that the name is in, if it is in a table.
fn row<'c>(text: &Passage<'c>) -> impl Iterator<Item = &'c str> {
    let is_cell = text.block.is_some_and(|block| matches!(block.kind, BlockKind::Cell { .. }));
    let line = text.place.filter(|_| is_cell).map(|(_, source, own)| prose::line_around(source, own).slice(source));
    line.into_iter().flat_map(|line| line.split('|')).map(|cell| cell.trim_matches([' ', '*']))
}

/// Its column is another product's: it is called theirs, or another column is called ours.
pub fn is_in_their_column(text: &Passage) -> bool {
    const OURS: &[&str] = &["our", "ours", "this server", "this project", "this repo"];
    let header = text.place.zip(text.block).and_then(|((document, source, _), block)| {
        let Block { span, .. } = &document.blocks[document.header_of(block)?];
        Some(Words::new(prose::line_around(source, *span).slice(source)))
    });
    !text.column.has(OURS)
        && (text.column.has(&["their", "theirs", "competitor", "upstream"])
            || header.is_some_and(|header| header.has(OURS) && row(text).count() > 3))
}

/// It stands under a heading that sets the project beside others.
pub fn is_in_comparison(text: &Passage) -> bool {
    const WORDS: &[&str] =
        &["comparison", "compared", "vs", "versus", "competitive", "competitors", "alternatives", "parity"];
    text.heading.has(WORDS) || text.outer_headings.has(WORDS)
}

/// A heading above it ends as the title of things to come does. "Backlog tools" and "Upcoming events" do not.
pub fn is_under_plans(text: &Passage) -> bool {
    const PLANS: &[&str] =
        &["roadmap", "backlog", "ideas", "wishlist", "future work", "implementation plan", "planned"];
    let is_own_title = |words: &Words| words.ends_with(PLANS) && !words.has(&["for", "with", "to"]);
    headings(text).any(|heading| is_own_title(&Words::outside_code(heading)))
}

/// Its section is a form to fill in: a heading above it, or a cell beside it, is or has a `{blank}`.
pub fn is_in_form(text: &Passage) -> bool {
    let has_blank = |part: &str| {
        let mut prose = part.split('`').step_by(2);
        // `{#anchor}` gives a heading its id, and `/loans/{id}` is a route.
        prose.any(|prose| {
            prose.contains('}')
                && prose
                    .split(' ')
                    .any(|word| word.starts_with('{') && !word.starts_with("{#") && !word.starts_with("{/*"))
        })
    };
    headings(text).chain(row(text)).any(has_blank)
}

/// Another cell of its row says only that it is to be made.
pub fn is_marked_new(text: &Passage) -> bool {
    const MARKS: &[&str] = &["new", "add", "create", "新增", "新建", "新規"];
    row(text).any(|cell| MARKS.iter().any(|mark| cell.eq_ignore_ascii_case(mark)))
}

/// It is in the half of a sample that shows how things were, or how not to do them.
pub fn is_in_former_half(text: &Passage) -> bool {
    const FORMER: &[&str] = &["before", "old", "previously", "wrong", "bad", "incorrect"];
    const LATTER: &[&str] = &["after", "new", "now", "right", "good", "correct"];
    const MAX_LINES: usize = 30;
    // "Before you commit" is no label, and "Before (v1)" is.
    let label = |line: &str| {
        let words = Words::new(line.split(['(', ':']).next().unwrap_or(line).split(" - ").next().unwrap_or(line));
        let rest =
            words.skipping(FORMER).skipping(LATTER).skipping(&["way", "code", "api", "syntax", "style", "example"]);
        let is_label = rest.is_empty() && (words.starts_with(FORMER) || words.starts_with(LATTER));
        is_label.then(|| words.starts_with(FORMER))
    };
    let is_crossed = |line: &str| line.trim_start_matches(['/', '#', '*', '-', ' ']).starts_with(cues::CROSSES);
    let Some(((_, source, own), block)) = text.place.zip(text.block) else { return false };
    let BlockKind::Fence { language } = block.kind else {
        return text.is_listed() && label(text.raw_intro_block) == Some(true);
    };
    if language.slice(source) == "diff" {
        return prose::line_around(source, own).slice(source).starts_with('-');
    }
    let above = Span::new(block.span.start(), own.start()).slice(source).lines().rev().take(MAX_LINES);
    let comments = above.filter(|line| line.trim_start().starts_with(['/', '#', '<', '-']));
    let mut titles =
        comments.chain([text.raw_intro_block]).chain(headings(text).take(1)).filter(|title| !title.is_empty());
    // A cross speaks only for what comes next.
    titles.clone().next().is_some_and(is_crossed) || titles.find_map(label) == Some(true)
}

/// In a sample, the comment beside or above it, a guard above it, or the output below it says that it fails.
pub fn is_shown_to_fail(text: &Passage, name: &str) -> bool {
    const WORDS: &[&str] = &[
        "error", "wrong", "invalid", "unknown", "fails", "raises", "throws", "unrecognized", "typo", "not", "no longer",
    ];
    let Some((_, source, own)) = text.place.filter(|_| text.is_fenced()) else { return false };
    let line = prose::line_around(source, own);
    let above = source[..line.start()].lines().next_back().unwrap_or_default().trim_start();
    let below = source[line.end()..].lines().nth(1).unwrap_or_default().trim_start();
    let says_so = |part: &str| Words::new(part).head(4).has(WORDS);
    [" #", " //"].iter().filter_map(|mark| line.slice(source).split_once(mark)).any(|(_, comment)| says_so(comment))
        || (above.starts_with(['#', '/']) && Words::new(above).starts_with(&["fails", "raises", "throws", "error"]))
        || above.contains(".raises(")
        || below.starts_with("Traceback")
        || (below.contains(name) && says_so(below))
}

/// It stands in a sample under a label such as "Planned API:".
pub fn is_in_planned_sample(text: &Passage) -> bool {
    const LONGEST_LABEL: usize = 6;
    text.is_fenced() && text.intro.iter().count() <= LONGEST_LABEL && super::cues::PLANNED.is_label(&text.intro)
}
