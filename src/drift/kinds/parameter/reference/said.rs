//! Takes a parameter's entry apart into the things that it says.

use crate::drift::values::entries::{Entry, Part, Role};
use crate::drift::values::phrases::{self, Literal};
use crate::syntax::markdown::BlockId;
use crate::text::Span;
use crate::text::prose::{self, Words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Attribute {
    Default,
    Type,
    /// Whether it is said to be required.
    Need(bool),
    /// One of its values.
    Allowed,
    Least,
    Most,
}

#[derive(Debug, Clone)]
pub struct Said {
    pub attribute: Attribute,
    pub text: String,
    pub span: Span,
    pub block: Option<BlockId>,
    /// A plain word, which may only describe a value.
    pub is_bare: bool,
    /// Nothing but its look says what its column is for.
    pub is_guess: bool,
    /// For a value: all that are listed with it.
    pub run: Vec<String>,
}

const OPPOSITES: &[[&str; 2]] = &[
    ["yes", "no"],
    ["required", "optional"],
    ["true", "false"],
    ["✅", "❌"],
    ["✓", "✗"],
    ["是", "否"],
    ["必填", "可选"],
    ["必須", "任意"],
];
const SHORT_TYPES: &[[&str; 2]] = &[
    ["string", "str"],
    ["integer", "int"],
    ["boolean", "bool"],
    ["number", "float"],
    ["array", "list"],
    ["object", "dict"],
];

fn in_case_of(model: &str, word: &str) -> String {
    if model.starts_with(|c: char| c.is_ascii_uppercase()) {
        word[..1].to_ascii_uppercase() + &word[1..]
    } else {
        word.to_owned()
    }
}

pub fn opposite(word: &str) -> Option<String> {
    let other =
        |pair: &[&'static str; 2]| pair.iter().position(|one| one.eq_ignore_ascii_case(word)).map(|at| pair[1 - at]);
    OPPOSITES.iter().find_map(other).map(|other| in_case_of(word, other))
}

impl Said {
    fn new(attribute: Attribute, text: &str, part: &str, block: Option<BlockId>) -> Self {
        let part = part.trim_matches([' ', '`', '*', '_', '.', '\u{fe0f}']);
        Self {
            attribute,
            text: part.to_owned(),
            span: Span::of(part, text),
            block,
            is_bare: false,
            is_guess: false,
            run: Vec::new(),
        }
    }

    pub fn of_default(text: &str, value: Literal, block: Option<BlockId>) -> Self {
        Self {
            is_bare: value.is_bare,
            text: value.text.to_owned(),
            span: Span::of(value.text, text),
            ..Self::new(Attribute::Default, text, value.text, block)
        }
    }

    /// A JSON type, as this one is spelt.
    pub fn in_its_style(&self, kind: &str) -> String {
        let is_short = SHORT_TYPES.iter().any(|[_, short]| self.text.eq_ignore_ascii_case(short));
        in_case_of(
            &self.text,
            SHORT_TYPES.iter().find(|[long, _]| is_short && *long == kind).map_or(kind, |[_, short]| short),
        )
    }
}

pub fn in_entry(entry: &Entry, text: &str) -> Vec<Said> {
    let defaults = entry.defaults(text).into_iter().filter(|(_, part)| !matches!(part.role, Role::Aside | Role::Value));
    let mut all: Vec<Said> = defaults
        .map(|(value, part)| Said { is_guess: part.role == Role::Unnamed, ..Said::of_default(text, value, part.block) })
        .collect();
    let is_conditional = |part: &Part| {
        let words = Words::outside_code(part.span.slice(text));
        words.has(&["required", "either", "one of _ or"])
            && words.has(&["if", "when", "unless", "for", "either", "or", "with"])
    };
    let depends = entry.parts.iter().any(is_conditional);
    for &Part { role, span, block } in &entry.parts {
        let (written, said) = (span.slice(text), |attribute, part| Said::new(attribute, text, part, block));
        let pieces: Vec<&str> =
            if role == Role::Aside { written.split([',', ';', '，']).collect() } else { vec![written] };
        for piece in pieces.into_iter().filter(|_| !matches!(role, Role::Text | Role::Default | Role::Value)) {
            all.extend(phrases::types_in(piece).map(|_| said(Attribute::Type, piece)));
            let is_worded = phrases::need_in(piece, false).is_some();
            let need = phrases::need_in(piece, role != Role::Aside && role != Role::Type)
                .filter(|_| !depends && !piece.ends_with("\\*") && (!piece.ends_with('*') || piece.starts_with('*')));
            let need = need.map(|is_yes| Attribute::Need(is_yes != (role == Role::Optional && !is_worded)));
            all.extend(need.map(|need| Said { is_guess: role == Role::Unnamed && !is_worded, ..said(need, piece) }));
        }
        if role == Role::Aside {
            continue;
        }
        let bounds = [Attribute::Least, Attribute::Most].into_iter().zip(phrases::bounds_in(written));
        all.extend(bounds.filter_map(|(attribute, bound)| Some(said(attribute, bound?))));
        for (run, is_quoted) in phrases::runs_in(written) {
            let listed = || run.iter().map(ToString::to_string).collect();
            all.extend(run.iter().map(|value| Said {
                is_bare: !is_quoted,
                run: listed(),
                ..said(Attribute::Allowed, value)
            }));
        }
    }
    all
}

/// `(bay: str, limit: int = 20)`. Without types it is a sample call, unless it is a heading.
pub fn in_signature(text: &str, written: &str, block: Option<BlockId>, is_title: bool) -> Vec<Entry> {
    let inside = written
        .strip_prefix('(')
        .and_then(|rest| prose::opening(rest).split_once(')'))
        .map_or("", |(inside, _)| inside);
    let declared = |item: &str| {
        let mut entry = Entry::declared(text, item, block)?;
        let default = item.split_once('=').filter(|(name, _)| is_title && !name.contains(':'));
        default.into_iter().for_each(|(_, value)| entry.add(Role::Default, text, value, block));
        Some(entry)
    };
    inside.split(',').filter_map(declared).collect()
}

/// "limit (int): how many" and "- limit: how many", in a description.
pub fn in_line(text: &str, line: &str) -> Option<Entry> {
    let line = line.trim_start_matches([' ', '\t', '-', '*', '`']);
    let (name, rest) = line.split_at(line.find([':', ' ', '`', '*'])?);
    let rest = rest.trim_start_matches(['`', '*']);
    let mut entry = Entry::declared(text, name, None).filter(|_| rest.starts_with(':') || rest.starts_with(" ("))?;
    entry.add_rest(text, rest, None);
    Some(entry)
}
