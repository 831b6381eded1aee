//! The places where a page describes one setting: a row, an item, a section, or a name with an aside.

use std::rc::Rc;

use super::phrases::{self, DEFAULT_WORDS, Literal};
use crate::surface::SurfaceFile;
use crate::syntax::markdown::{Block, BlockId, BlockKind, Inline, InlineKind};
use crate::text::Span;
use crate::text::prose::{self, Words};

/// What a part of an entry is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Text,
    /// What stands in brackets right after the name.
    Aside,
    Default,
    /// Of a constant.
    Value,
    Type,
    Required,
    Optional,
    /// A column whose header is in a language that is not known. Its cells have to tell.
    Unnamed,
}

#[derive(Debug, Clone, Copy)]
pub struct Part {
    pub role: Role,
    pub span: Span,
    pub block: Option<BlockId>,
}

#[derive(Debug, Clone)]
pub struct Entry {
    /// A flag's has its dashes. A variable may be a flag's other name.
    pub names: Vec<Span>,
    pub block: Option<BlockId>,
    pub parts: Vec<Part>,
}

const HEADERS: &[(Role, &[&str])] = &[
    (Role::Text, &["example", "examples", "recommended", "description", "notes", "when"]),
    (Role::Default, DEFAULT_WORDS),
    (Role::Default, &["defaults"]),
    (Role::Required, &["required", "req", "mandatory", "必填", "必需", "必須"]),
    (Role::Optional, &["optional"]),
    (Role::Type, &["type", "类型", "型"]),
];

fn role_of(header: &str) -> Role {
    let words = Words::new(header);
    match HEADERS.iter().find(|(_, known)| words.has(known)) {
        // "Default in production" is one of several.
        Some((Role::Default, _))
            if words.skipping(&["default", "value", "required"]).iter().any(|word| word.is_ascii())
                && words.has(&["default"]) =>
        {
            Role::Text
        }
        Some((role, _)) => *role,
        None if words.iter().eq(["value"]) => Role::Value,
        None => Role::Unnamed,
    }
}

fn name_at(text: &str) -> &str {
    let name = &text[..text.find(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c)).unwrap_or(text.len())];
    if name.trim_start_matches(['-', '_']).starts_with(char::is_alphabetic) { name } else { "" }
}

fn shape_of(name: &str) -> (bool, bool) {
    (name.starts_with('-'), name.contains(char::is_lowercase))
}

impl Entry {
    /// From `-p, --port <n>`, `LIMIT=<n>`, `LIMIT = 3` or `limit: int = 20`, a slice of `text`.
    pub fn declared(text: &str, written: &str, block: Option<BlockId>) -> Option<Self> {
        let written = written.trim().trim_start_matches('$');
        let from_name = written.find("--").filter(|_| written.starts_with('-')).map_or(written, |at| &written[at..]);
        let name = Some(name_at(from_name)).filter(|name| name.len() > 1)?;
        let mut entry = Self { names: vec![Span::of(name, text)], block, parts: Vec::new() };
        let rest = from_name[name.len()..].trim_start_matches('?');
        if let Some(typed) = rest.strip_prefix(':').filter(|typed| !typed.is_empty()) {
            let (kind, default) = typed.split_once('=').unwrap_or((typed, ""));
            phrases::types_in(kind)?;
            entry.add(Role::Type, text, kind, block);
            entry.add(Role::Default, text, default, block);
        } else if let Some(value) = rest.strip_prefix(" = ") {
            entry.add(Role::Value, text, value, block);
        } else if !(rest.is_empty()
            || rest == ":"
            || rest.starts_with('=')
            || (name.starts_with('-') && rest.starts_with(' ')))
        {
            return None;
        }
        Some(entry)
    }

    pub fn add(&mut self, role: Role, text: &str, part: &str, block: Option<BlockId>) {
        let part = part.trim();
        self.parts.extend((!part.is_empty()).then(|| Part { role, span: Span::of(part, text), block }));
    }

    /// Takes the text that follows the name, and the brackets that it starts with.
    pub fn add_rest(&mut self, text: &str, rest: &str, block: Option<BlockId>) {
        aside_at(rest).into_iter().for_each(|aside| self.add(Role::Aside, text, aside, block));
        self.add(Role::Text, text, rest, block);
    }

    /// The defaults that it gives, each with its part.
    pub fn defaults<'t>(&self, text: &'t str) -> Vec<(Literal<'t>, Part)> {
        let name = self.names[0].slice(text);
        let in_part = |part: &Part| {
            let written = part.span.slice(text);
            let alone = || {
                phrases::literal_at(written).filter(|value| {
                    value.stands_alone()
                        && Words::new(value.rest.split('(').next().unwrap_or_default()).iter().count() <= 1
                })
            };
            match part.role {
                Role::Default | Role::Value => alone().map(|value| (value, *part)),
                Role::Aside => alone().filter(|value| !value.is_bare).map(|value| (value, *part)),
                Role::Type | Role::Text | Role::Required | Role::Optional | Role::Unnamed => {
                    let said =
                        phrases::default_in(written, name).map(|value| (value, Part { role: Role::Text, ..*part }));
                    said.or_else(|| alone().filter(|_| part.role == Role::Unnamed).map(|value| (value, *part)))
                }
            }
        };
        let mut all: Vec<_> = self.parts.iter().filter_map(in_part).collect();
        // Beside a column or a value of its own, any other number is about something else.
        let is_plain = |part: &Part| matches!(part.role, Role::Default | Role::Value);
        if self.parts.iter().any(is_plain) {
            all.retain(|(_, part)| is_plain(part));
        }
        all
    }
}

/// The inside of the brackets that a text starts with.
fn aside_at(rest: &str) -> Option<&str> {
    rest.trim_start_matches([' ', '*', '_', ':']).strip_prefix(['(', '（'])?.split([')', '）']).next()
}

pub fn of(file: &SurfaceFile) -> Rc<Vec<Entry>> {
    file.reading.kept.get(|| find(file))
}

fn find(file: &SurfaceFile) -> Vec<Entry> {
    let (blocks, text) = (&file.document().blocks, file.text);
    let mut all: Vec<Entry> = Vec::new();
    for (id, block) in blocks.iter().enumerate() {
        if matches!(block.kind, BlockKind::Fence { .. } | BlockKind::Html | BlockKind::Cell { is_header: true, .. }) {
            continue;
        }
        let leader = leader(file, id);
        let from = leader.as_ref().map_or(block.span.start(), |(_, end)| *end);
        let inner: Vec<Entry> = file
            .document()
            .code_spans(block)
            .filter(|code| code.outer.start() >= from)
            .filter_map(|code| in_sentence(file, id, code))
            .collect();
        if let Some((mut entry, end)) = leader {
            if let BlockKind::Cell { .. } = block.kind {
                add_row(file, id, &mut entry);
            } else {
                // What is said of another name is not said of this one.
                let until = inner.first().map_or(block.span.end(), |other| other.names[0].start());
                entry.add_rest(text, Span::new(end, until).slice(text), Some(id));
                add_lines_below(file, id, &mut entry);
            }
            all.push(entry);
        }
        all.extend(inner);
    }
    all.retain(|entry| !entry.parts.is_empty());
    all
}

/// The setting that a block starts with, and where its names end. Nothing if it starts with several.
fn leader(file: &SurfaceFile, id: BlockId) -> Option<(Entry, usize)> {
    let (block, text) = (&file.document().blocks[id], file.text);
    let is_between_names =
        |gap: &str| gap.replace("<br>", "").replace("<br/>", "").trim_matches([' ', '*', ',', '/', '[']).is_empty();
    let (mut found, mut end): (Option<Entry>, usize) = (None, block.span.start());
    let marked = file.document().inlines_of(block).iter().filter(|one| match one.kind {
        InlineKind::Strong => !one.span.slice(text).contains('`'),
        kind => kind == InlineKind::Code,
    });
    for inline in marked {
        if inline.outer.start() < end || !is_between_names(Span::new(end, inline.outer.start()).slice(text)) {
            break;
        }
        end = inline.outer.end();
        match (Entry::declared(text, inline.span.slice(text), Some(id)), &mut found) {
            (Some(other), Some(entry)) if other.names[0].len() > 2 => {
                let shape = shape_of(other.names[0].slice(text));
                let is_short = entry.names[0].len() == 2;
                if !is_short && entry.names.iter().any(|name| shape_of(name.slice(text)) == shape) {
                    return None;
                }
                entry.names.insert(if is_short { 0 } else { entry.names.len() }, other.names[0]);
            }
            (Some(entry), None) => found = Some(entry),
            _ => {}
        }
    }
    if found.is_none() && block.kind != BlockKind::Paragraph {
        let written = block.span.slice(text);
        let name = name_at(written);
        let rest = &written[name.len()..];
        (found, end) = (
            Entry::declared(text, name, Some(id))
                .filter(|_| rest.is_empty() || rest.trim_start().starts_with([':', '('])),
            block.span.start() + name.len(),
        );
    }
    let is_first = match block.kind {
        BlockKind::Cell { column, .. } => {
            column == 0 || (column == 1 && file.document().code_spans(&file.document().blocks[id - 1]).next().is_none())
        }
        _ => true,
    };
    found.filter(|_| is_first).map(|entry| (entry, end))
}

fn add_row(file: &SurfaceFile, id: BlockId, entry: &mut Entry) {
    let (document, text) = (file.document(), file.text);
    let is_in_row = |(_, cell): &(BlockId, &Block)| matches!(cell.kind, BlockKind::Cell { column: 1.., .. });
    for (id, cell) in document.blocks.iter().enumerate().skip(id + 1).take_while(is_in_row) {
        let role =
            document.header_of(cell).map_or(Role::Unnamed, |header| role_of(document.blocks[header].span.slice(text)));
        entry.add(role, text, cell.span.slice(text), Some(id));
    }
}

/// "Default: 5", "Type: number" and their like, inside an item or under a heading.
fn add_lines_below(file: &SurfaceFile, id: BlockId, entry: &mut Entry) {
    let (blocks, text) = (&file.document().blocks, file.text);
    let is_heading = matches!(blocks[id].kind, BlockKind::Heading(_));
    let is_below = |block: &Block| {
        if is_heading {
            !matches!(block.kind, BlockKind::Heading(_))
        } else {
            block.parent.is_some_and(|parent| parent >= id)
        }
    };
    for (below, block) in blocks.iter().enumerate().skip(id + 1).take_while(|(_, block)| is_below(block)) {
        let is_own =
            block.parent == (!is_heading).then_some(id) && matches!(block.kind, BlockKind::Item | BlockKind::Paragraph);
        for (label, value) in
            block.span.slice(text).lines().filter(|_| is_own).filter_map(|line| line.split_once([':', '：']))
        {
            let role = if label.contains('`') || label.len() > 20 { Role::Text } else { role_of(label) };
            if matches!(role, Role::Default | Role::Type | Role::Required) {
                entry.add(role, text, value.trim_start_matches('*'), Some(below));
            }
        }
    }
}

/// What stands between the names in "the `limit` parameter of `list_loans`".
pub const OF_TOOL: [&str; 2] = [" parameter of ", " argument of "];

/// "`LIMIT` (default 5)", "the `--port` flag defaults to 80", and `LIMIT = 5`.
fn in_sentence(file: &SurfaceFile, id: BlockId, code: &Inline) -> Option<Entry> {
    const NOUNS: &[&str] = &[
        "environment", "env", "var", "variable", "flag", "option", "parameter", "argument", "setting", "constant",
        "which", "is",
    ];
    let text = file.text;
    // What is said of `--mode fast` is about that mode.
    let written =
        Some(code.span.slice(text)).filter(|written| written.contains(" = ") || !written.contains([' ', '=']))?;
    if OF_TOOL.iter().any(|words| text[..code.outer.start()].ends_with(words)) {
        return None;
    }
    let mut entry = Entry::declared(text, written, Some(id))?;
    let rest = prose::sentence_around(text, file.document().blocks[id].span, code.outer).1;
    let mut rest = rest.trim_start_matches(['*', ',']);
    while let Some(noun) = NOUNS.iter().find(|noun| {
        rest.strip_prefix(' ')
            .is_some_and(|words| words.strip_prefix(**noun).is_some_and(|after| after.starts_with([' ', ','])))
    }) {
        rest = rest[noun.len() + 1..].trim_start_matches(',');
    }
    let after_name = &text[code.outer.end()..Span::of(rest, text).end()];
    let owner = OF_TOOL.iter().find_map(|words| after_name.strip_prefix(words)?.strip_prefix('`'));
    rest = owner.and_then(|owner| owner.split_once('`')).map_or(rest, |(_, after_owner)| after_owner);
    match aside_at(rest) {
        Some(aside) => [Role::Aside, Role::Text].into_iter().for_each(|role| entry.add(role, text, aside, Some(id))),
        None if rest.starts_with(" default") => entry.add(Role::Text, text, rest, Some(id)),
        None => {}
    }
    (!entry.parts.is_empty()).then_some(entry)
}
