//! The ways in which people write a version beside a name: in a sentence, a list, a table or a badge.

use crate::drift::mention::{Form, Mention};
use crate::drift::values::{badges, literal};
use crate::surface::SurfaceFile;
use crate::surface::commands::ShellCommand;
use crate::surface::stack::range::parts_of;
use crate::syntax::markdown::{Block, BlockId, BlockKind, InlineKind};
use crate::text::Span;
use crate::text::paths::file_name;
use crate::text::prose::{self, Words};

/// Words that may stand between a name and its version.
const BETWEEN: &[&str] =
    &["version", "versions", "ver", "minimum", "min", "least", "at", "runtime", "toolchain", "is", "of"];
const AT_LEAST: &[&str] = &[
    "or later", "or higher", "or newer", "or above", "or greater", "and later", "and above", "and up", "and newer",
    "minimum", "以上", "以降", "或更高", "이상",
];
/// In bytes. A link's destination may stand between a name and its version.
const REACH: usize = 200;
const MAX_NAME_WORDS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Text,
    Table,
    Badge,
    Command,
}

#[derive(Debug, Clone)]
pub struct Version {
    pub parts: Vec<u64>,
    /// What it may be a version of, the likeliest first, with the place of each.
    pub names: Vec<(String, Span)>,
    pub is_minimum: bool,
    /// It is a whole range as a manifest has it, with its signs.
    pub is_range: bool,
    /// A whole number with nothing that marks it as a version.
    pub is_bare: bool,
    pub setting: Setting,
}

pub fn mentions(file: &SurfaceFile) -> Vec<Mention<Version>> {
    let mut found = Vec::new();
    let blocks = file.document().blocks.iter().enumerate();
    for (id, block) in blocks.filter(|(_, block)| !matches!(block.kind, BlockKind::Fence { .. })) {
        let text = block.span.slice(file.text);
        let numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.').map(|number| number.trim_end_matches('.'));
        let numbers = numbers.filter(|number| number.starts_with(|c: char| c.is_ascii_digit()));
        found.extend(numbers.filter_map(|number| in_text(file, id, Span::of(number, file.text))));
        for badge in badges::of(text)
            .filter(|badge| badge.message.trim_start_matches(|c| "v^~>=≥ ".contains(c)).starts_with(badge.number))
        {
            let (span, parts) = (Span::of(badge.number, file.text), parts_of(badge.number));
            let is_minimum = badge.message.contains(['+', '>', '≥', '|']);
            let names = vec![(badge.label.to_lowercase().replace("version", "").trim().to_owned(), span)];
            let version =
                Version { parts, names, is_minimum, is_range: false, is_bare: false, setting: Setting::Badge };
            found.push(Mention::new(file.at(span), "", Form::Label, version).within(id, span));
        }
    }
    found.extend(file.commands().iter().filter_map(|command| of_chart(file, command)));
    found
}

/// `helm install … CHART --version 1.2.3`.
fn of_chart(file: &SurfaceFile, command: &ShellCommand) -> Option<Mention<Version>> {
    let ["helm", "install" | "upgrade", rest @ ..] = &command.words[..] else { return None };
    let number = *rest.iter().skip_while(|word| **word != "--version").nth(1)?;
    let chart = file_name(rest.iter().find(|word| word.contains('/'))?);
    let (span, parts) = (Span::of(number, file.text), Some(parts_of(number)).filter(|parts| !parts.is_empty())?);
    let names = vec![(format!("{chart} chart"), span)];
    let version =
        Version { parts, names, is_minimum: false, is_range: false, is_bare: false, setting: Setting::Command };
    Some(Mention::new(file.at(span), "", Form::Fenced, version).within(command.block, span))
}

fn in_text(file: &SurfaceFile, id: BlockId, number: Span) -> Option<Mention<Version>> {
    let (text, block) = (file.text, &file.document().blocks[id]);
    let before =
        &text[text.ceil_char_boundary(number.start().saturating_sub(REACH).max(block.span.start()))..number.start()];
    let after = prose::opening(Span::new(number.end(), block.span.end()).slice(text));
    let unmarked = before.strip_suffix(['v', 'V']).unwrap_or(before);
    let tail = after.strip_prefix(".x").or(after.strip_prefix(".*")).unwrap_or(after);
    let goes_on = tail
        .strip_prefix(['-', ':', '/', ',', '_'])
        .is_some_and(|more| more.starts_with(|c: char| c.is_ascii_alphanumeric()));
    let next = tail.trim_start_matches(['-', '–', ',', '/', '|', ' ', '`']).trim_start_matches("or ");
    // "3.9–3.12" and "18 or 20".
    let is_first_of_several = next.len() < tail.len()
        && parts_of(next).len() == parts_of(number.slice(text)).len()
        && parts_of(next) > parts_of(number.slice(text));
    let is_glued = |c: char| c.is_ascii_alphanumeric() || "-_/#%$".contains(c);
    if unmarked.ends_with(is_glued)
        || tail.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '%')
        || (goes_on && !is_first_of_several)
    {
        return None;
    }
    let head = unmarked.trim_end_matches([' ', '>', '=', '≥', '^', '~', '@']);
    let signs = unmarked[head.len()..].replace(' ', "");
    let (head, gap) = without_gap(head);
    let (names, setting) = match block.kind {
        BlockKind::Cell { column: 1.., is_header: false } if head.is_empty() => {
            (names_in_row(file, id)?, Setting::Table)
        }
        _ => (names_before(text, head), Setting::Text),
    };
    let start = names.last()?.1.start();
    let is_elsewhere = file.document().inlines_of(block).iter().any(|inline| match inline.kind {
        InlineKind::Link | InlineKind::Image => inline.span.contains(number),
        InlineKind::Code => inline.span.contains(number) && inline.span.start() < start,
        InlineKind::Strong | InlineKind::Struck => false,
    });
    let header = file.document().header_of(block).filter(|_| setting == Setting::Table);
    let lead =
        Words::new(&format!("{gap} {}", header.map_or("", |header| file.document().blocks[header].span.slice(text))));
    let is_marked = number.slice(text).contains('.')
        || unmarked.len() < before.len()
        || tail.len() < after.len()
        || tail.starts_with('+')
        || !signs.is_empty();
    let is_bare = !is_marked
        && !lead.has(&["version", "versions", "版本", "バージョン"])
        && !Words::new(tail).starts_with(AT_LEAST);
    let has_unit =
        Words::new(tail.split([',', '(', ')', '.', '\n']).next()?).iter().next().is_some_and(literal::is_unit);
    if is_elsewhere
        || has_unit
        || (is_bare && (setting == Setting::Table || gap.contains([':', '(', '-'])))
        || signs == "~" && parts_of(number.slice(text)).len() == 1
    {
        return None;
    }
    let is_range = tail.trim_start().starts_with("||");
    let span = match is_range {
        true => Span::new(
            Span::of(unmarked.trim_end_matches(['>', '=', '^', '~']), text).end(),
            range_end(text, block, number),
        ),
        false => number,
    };
    let is_minimum = tail.starts_with('+')
        || signs.starts_with(['>', '≥'])
        || is_first_of_several
        || lead.has(&["minimum", "min", "least", "required"])
        || Words::new(tail).head(3).has(AT_LEAST);
    let version = Version { parts: parts_of(number.slice(text)), names, is_minimum, is_range, is_bare, setting };
    Some(Mention::new(file.at(span), "", Form::Prose, version).within(id, span))
}

fn range_end(text: &str, block: &Block, number: Span) -> usize {
    let rest = Span::new(number.end(), block.span.end()).slice(text);
    let length = rest.find(|c: char| !c.is_ascii_digit() && !" .|^~>=<".contains(c)).unwrap_or(rest.len());
    number.end() + rest[..length].trim_end_matches([' ', '.']).len()
}

/// Parts a text from the marks, the words and the link's destination that stand between a name and its version.
fn without_gap(whole: &str) -> (&str, &str) {
    let mut head = whole;
    loop {
        let shorter = head.trim_end_matches(|c: char| c.is_whitespace() || "*`:：-–—(（[".contains(c));
        let bracketed = shorter.strip_suffix(')').and_then(|open| open.rsplit_once('('));
        let last_word = shorter.rsplit(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        let shorter = match bracketed {
            Some((outside, _)) if outside.ends_with(']') => &outside[..outside.len() - 1],
            Some((outside, inside)) if !inside.contains(char::is_lowercase) => outside,
            _ if BETWEEN.contains(&&*last_word.to_ascii_lowercase()) => &shorter[..shorter.len() - last_word.len()],
            _ => shorter,
        };
        if shorter.len() == head.len() {
            return (head, &whole[head.len()..]);
        }
        head = shorter;
    }
}

/// The last few words of a text, the longest run first.
fn names_before(text: &str, head: &str) -> Vec<(String, Span)> {
    let run = &head[head.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || " .-_/@".contains(c)).len()..];
    let words = run.rsplit(' ').take_while(|word| word.contains(char::is_alphabetic)).take(MAX_NAME_WORDS);
    let spans = words.map(|word| Span::new(Span::of(word, text).start(), Span::of(head, text).end()));
    let mut names: Vec<_> = spans.map(|span| (span.slice(text).to_owned(), span)).collect();
    names.reverse();
    names
}

/// The earlier cells that are nothing but a name. Nothing if the row has several versions, as a matrix does.
fn names_in_row(file: &SurfaceFile, id: BlockId) -> Option<Vec<(String, Span)>> {
    let blocks = &file.document().blocks;
    let first = blocks[id].parent?;
    let row = blocks[first + 1..].iter().take_while(|cell| cell.parent == Some(first)).chain([&blocks[first]]);
    let is_version = |cell: &&Block| {
        cell.span
            .slice(file.text)
            .trim_start_matches(|c| "`*v^~>=≥ ".contains(c))
            .starts_with(|c: char| c.is_ascii_digit())
    };
    let name_in = |cell: &Block| {
        let written = without_gap(cell.span.slice(file.text)).0;
        let (name, span) = names_before(file.text, written).into_iter().next()?;
        (written.trim_start_matches(['*', '`', '[']) == name).then_some((name, span))
    };
    (row.filter(is_version).count() == 1).then(|| blocks[first..id].iter().rev().filter_map(name_in).collect())
}
