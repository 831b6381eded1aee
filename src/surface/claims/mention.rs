use std::borrow::Cow;

use crate::surface::{FileId, Place};
use crate::syntax::markdown::BlockId;
use crate::text::Span;
use crate::text::names::Style;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Code,
    Strong,
    /// Plain text that is the whole of a heading or a cell, or that leads a list item.
    Label,
    Prose,
    Fenced,
    /// The name in a `tools/call` example.
    Request,
    /// An item of `allowed-tools`, or of a client's permissions.
    Allowed,
    /// An item of a JSON `tools` list.
    Listed,
}

#[derive(Debug, Clone, Copy)]
pub struct Qualifier<'a> {
    pub server: &'a str,
    pub span: Span,
    /// `mcp__s__t` can be nothing but a tool, while `s/t` and `s:t` may be a path or a script.
    pub is_explicit: bool,
}

/// A name that may be a tool's.
#[derive(Debug, Clone)]
pub struct Mention<'a> {
    pub file: FileId,
    pub name: Cow<'a, str>,
    pub span: Span,
    /// With its qualifier, arguments and delimiters.
    pub outer: Span,
    pub qualifier: Option<Qualifier<'a>>,
    pub form: Form,
    pub block: Option<BlockId>,
    /// It is the subject of its heading, item or cell.
    pub leads: bool,
    /// The text from the bracket that opens its arguments.
    pub arguments: Option<&'a str>,
    /// What follows the dot in `tool.param`.
    pub member: Option<&'a str>,
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-'
}

/// The name that `text` starts with. Markdown's `\_` is part of it.
fn leading_name(text: &str) -> &str {
    let bytes = text.as_bytes();
    let length = (0..bytes.len()).take_while(|&at| is_name_byte(bytes[at]) || bytes[at..].starts_with(b"\\_")).count();
    text[..length].trim_end_matches('-')
}

impl<'a> Mention<'a> {
    pub fn new(file: FileId, name: Cow<'a, str>, span: Span, form: Form) -> Self {
        Self {
            file,
            name,
            span,
            outer: span,
            qualifier: None,
            form,
            block: None,
            leads: false,
            arguments: None,
            member: None,
        }
    }

    /// Reads the name that `written`, a slice of `text`, starts with, and gives what follows it.
    pub fn parse(file: FileId, text: &'a str, written: &'a str, form: Form) -> Option<(Self, &'a str)> {
        const MAX_BYTES: usize = 300;
        let start = written.strip_prefix("#tool:").unwrap_or(written);
        let first = leading_name(start);
        if !first.starts_with(|c: char| c.is_ascii_alphabetic()) || first.len() > MAX_BYTES {
            return None;
        }
        let after_first = &start[first.len()..];
        let qualifier =
            |server: &'a str, is_explicit| Some(Qualifier { server, span: Span::of(server, text), is_explicit });
        let (qualifier, name) = if let Some(rest) = first.strip_prefix("mcp__") {
            let (server, name) = rest.split_once("__")?;
            (qualifier(server, true), name)
        } else {
            let second = after_first
                .strip_prefix([':', '/'])
                .map(leading_name)
                .filter(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()));
            second.map_or((None, first), |name| (qualifier(first, start.len() < written.len()), name))
        };
        let span = Span::of(name, text);
        let rest = &text[span.end()..Span::of(written, text).end()];
        // `get_*` and `list_<type>` are patterns.
        if name.is_empty()
            || name.ends_with('_')
            || rest.starts_with("-*")
            || rest.starts_with("-<")
            || (rest.starts_with('*') && !rest.starts_with("**"))
        {
            return None;
        }
        let name = if name.contains('\\') { Cow::Owned(name.replace('\\', "")) } else { Cow::Borrowed(name) };
        let outer = Span::new(Span::of(written, text).start(), span.end());
        let arguments = rest.starts_with('(').then_some(rest);
        Some((Self { outer, qualifier, arguments, ..Self::new(file, name, span, form) }, rest))
    }

    pub fn place(&self) -> Place {
        Place { file: self.file, span: self.span }
    }

    pub fn style(&self) -> Style {
        Style::of(&self.name)
    }

    /// Whether it is plainly an identifier, and not a word of the sentence or of some program.
    pub fn is_set_apart(&self) -> bool {
        match self.form {
            Form::Prose | Form::Fenced => {
                self.style() == Style::Snake && (self.form == Form::Prose || self.arguments.is_some())
            }
            _ => self.style() != Style::Word,
        }
    }
}
