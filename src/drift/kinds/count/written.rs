//! The ways in which people write how many tools, prompts or skills there are.

use crate::drift::mention::{Form, Mention};
use crate::drift::values::badges;
use crate::surface::SurfaceFile;
use crate::surface::entries::EntryKind;
use crate::syntax::markdown::{BlockId, BlockKind};
use crate::text::Span;
use crate::text::prose::{self, Words};
use crate::text::words::is_stop_word;

pub const NUMBER_WORDS: &[&str] = &[
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
];
const NOUNS: &[(EntryKind, &[&str])] = &[
    (EntryKind::Tool, &["tools", "个工具", "個のツール", "のツール", "개의 도구"]),
    (EntryKind::Prompt, &["prompts"]),
    (EntryKind::Skill, &["skills", "个技能", "個のスキル"]),
];
/// Words that leave the whole set as it is.
const IDLE: &[&str] = &[
    "mcp", "available", "total", "all", "registered", "powerful", "comprehensive", "specialized", "agent", "of",
    "list", "reference", "the", "s",
];
const MAX_ADJECTIVES: usize = 3;

#[derive(Debug, Clone)]
pub struct Count {
    pub number: usize,
    /// Nothing for a bare number beside a group's title.
    pub of: Option<EntryKind>,
    /// A word such as "read-only" may pick out some of them.
    pub is_narrowed: bool,
    /// It stands beside its noun as a figure does, in a title, a badge or a table.
    pub is_figure: bool,
}

fn noun(words: &Words) -> Option<EntryKind> {
    NOUNS.iter().find(|(_, nouns)| words.starts_with(nouns)).map(|(kind, _)| *kind)
}

/// What a title is the title of, and whether of some of them only.
fn titled(title: &Words) -> Option<(EntryKind, bool)> {
    let kind = title.iter().find_map(|word| noun(&Words::new(word)))?;
    Some((
        kind,
        title.iter().filter(|word| !IDLE.contains(word) && !word.starts_with(|c: char| c.is_ascii_digit())).count() > 1,
    ))
}

pub fn mentions(file: &SurfaceFile) -> Vec<Mention<Count>> {
    let mut found = Vec::new();
    let blocks = file.document().blocks.iter().enumerate();
    for (id, block) in blocks.filter(|(_, block)| !matches!(block.kind, BlockKind::Fence { .. })) {
        let text = block.span.slice(file.text);
        let mut add = |written: &str, count| {
            found.push(
                Mention::new(file.place_of(written), written, Form::Prose, count)
                    .within(id, Span::of(written, file.text)),
            )
        };
        let has_noun = ["ools", "rompts", "kills", "OOLS"].iter().any(|end| text.contains(end)) || !text.is_ascii();
        let is_short = text.len() < 80 && text.contains(|c: char| c.is_ascii_digit());
        for word in text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|_| has_noun || is_short) {
            let number =
                word.parse().ok().or_else(|| NUMBER_WORDS.iter().position(|known| known.eq_ignore_ascii_case(word)));
            number
                .and_then(|number| in_text(file, id, Span::of(word, file.text), number))
                .into_iter()
                .for_each(|count| add(word, count));
        }
        for badge in badges::of(text).filter(|badge| !badge.message.contains('+')) {
            let kind = titled(&Words::new(&format!("{} {}", badge.label, badge.message)));
            if let Some(((kind, is_narrowed), number)) = kind.zip(badge.number.parse().ok()) {
                add(badge.number, Count { number, of: Some(kind), is_narrowed, is_figure: true });
            }
        }
    }
    found
}

fn in_text(file: &SurfaceFile, id: BlockId, span: Span, number: usize) -> Option<Count> {
    let (document, block) = (file.document(), &file.document().blocks[id]);
    let (before, after) = prose::sentence_around(file.text, block.span, span);
    let is_part = before.ends_with(['~', '.', '-', '–', '#', '/', '<', '≈', '_', '%', ','])
        || after.starts_with(['+', '-', '–', '.', '/', '_', ',', '%']);
    if is_part || number < 2 || document.code_spans(block).any(|code| code.span.contains(span)) {
        return None;
    }
    let phrase =
        after.trim_start_matches(['*', ' ']).split(|c: char| c.is_ascii_punctuation() && !"*-".contains(c)).next()?;
    let words: Vec<&str> = phrase.split_whitespace().take(MAX_ADJECTIVES + 1).collect();
    if let Some((at, kind)) = words
        .iter()
        .enumerate()
        .find_map(|(at, word)| Some((at, noun(&Words::new(word)).filter(|_| !word.contains('-'))?)))
    {
        let adjectives = Words::new(&words[..at].join(" "));
        let is_phrase = adjectives.iter().all(|word| {
            !is_stop_word(word)
                && !word.starts_with(|c: char| c.is_ascii_digit())
                && (!word.ends_with('s') || word.ends_with("is") || word.ends_with("ss"))
        });
        let is_all = before.to_ascii_lowercase().ends_with("(all ");
        let is_figure = is_all || before.trim_end_matches('*').ends_with('(');
        let title = Words::outside_code(before);
        let is_narrowed = !adjectives.skipping(IDLE).is_empty()
            || (is_figure && !is_all && titled(&title).is_none_or(|(_, is_narrowed)| is_narrowed));
        return is_phrase.then_some(Count { number, of: Some(kind), is_narrowed, is_figure });
    }
    let rest = Words::new(after.split([':', '|']).next()?);
    let title = match block.kind {
        BlockKind::Cell { column: 1.., is_header: false } if Words::new(before).is_empty() && rest.is_empty() => {
            Words::new(document.blocks[block.parent?].span.slice(file.text))
        }
        _ if before.trim_end_matches([' ', '*']).ends_with(['(', ':'])
            && rest.skipping(IDLE).is_empty()
            && span.slice(file.text).starts_with(|c: char| c.is_ascii_digit()) =>
        {
            Words::outside_code(before)
        }
        _ => return None,
    };
    match titled(&title).filter(|_| title.iter().count() <= 5) {
        Some((kind, is_narrowed)) => Some(Count { number, of: Some(kind), is_narrowed, is_figure: true }),
        None => (matches!(block.kind, BlockKind::Heading(_)) && before.ends_with('(')).then_some(Count {
            number,
            of: None,
            is_narrowed: true,
            is_figure: true,
        }),
    }
}
