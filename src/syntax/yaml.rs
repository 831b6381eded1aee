use std::borrow::Cow;

use rustc_hash::FxHashSet;
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, StrInput};

use super::{Data, Member, SyntaxError, Value};
use crate::limits::MAX_NESTING;
use crate::text::Span;

/// Parses part of a text; spans are in the whole. An alias is `Unknown`, and never expanded.
pub fn parse_within(text: &str, part: Span) -> Result<Value<'_>, SyntaxError> {
    let yaml = part.slice(text);
    let char_starts = if yaml.is_ascii() { Vec::new() } else { yaml.char_indices().map(|(at, _)| at as u32).collect() };
    let mut reader = Reader { parser: Parser::new_from_str(yaml), text, part, char_starts };
    let mut root = Value::new(Span::new(part.start(), part.start()), Data::Null);
    loop {
        match reader.next()? {
            (Event::StreamEnd, _) => return Ok(root),
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            first => root = reader.value(first, 0)?,
        }
    }
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    text: &'a str,
    part: Span,
    /// The parser counts characters. Empty for ASCII.
    char_starts: Vec<u32>,
}

impl<'a> Reader<'a> {
    fn offset(&self, marker: &Marker) -> usize {
        let byte = if self.char_starts.is_empty() {
            marker.index()
        } else {
            self.char_starts.get(marker.index()).map_or(self.part.len(), |&at| at as usize)
        };
        self.part.start() + byte.min(self.part.len())
    }

    fn next(&mut self) -> Result<(Event<'a>, Span), SyntaxError> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, Span::new(self.offset(&span.start), self.offset(&span.end)))),
            Some(Err(error)) => {
                let at = self.offset(error.marker());
                Err(SyntaxError::new(Span::new(at, self.text.ceil_char_boundary(at + 1)), error.info()))
            }
            None => Ok((Event::StreamEnd, self.part)),
        }
    }

    fn value(&mut self, (event, span): (Event<'a>, Span), depth: usize) -> Result<Value<'a>, SyntaxError> {
        let (data, end) = match event {
            Event::Scalar(text, style, ..) => return Ok(self.scalar(text, style, span)),
            Event::SequenceStart(..) | Event::MappingStart(..) if depth == MAX_NESTING => {
                return Err(SyntaxError::too_deep(span));
            }
            Event::SequenceStart(..) => {
                let items = self.children(depth)?;
                let end = items.last().map_or(span, |item| item.span).end();
                (Data::Array(items), end)
            }
            Event::MappingStart(..) => {
                let members = members(self.children(depth)?)?;
                let end = members.last().map_or(span, |member| member.value.span).end();
                (Data::Object(members), end)
            }
            _ => (Data::Unknown, span.end()),
        };
        Ok(Value::new(Span::new(span.start(), end), data))
    }

    fn children(&mut self, depth: usize) -> Result<Vec<Value<'a>>, SyntaxError> {
        let mut children = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd | Event::StreamEnd, _) => return Ok(children),
                first => children.push(self.value(first, depth + 1)?),
            }
        }
    }

    fn scalar(&self, text: Cow<'a, str>, style: ScalarStyle, span: Span) -> Value<'a> {
        let written = span.slice(self.text).trim();
        let written = match style {
            ScalarStyle::DoubleQuoted => between(written, '"'),
            ScalarStyle::SingleQuoted => between(written, '\''),
            _ => written,
        };
        let data = match (style, text.as_ref()) {
            (ScalarStyle::Plain, "" | "~" | "null") => Data::Null,
            (ScalarStyle::Plain, "true" | "True") => Data::Bool(true),
            (ScalarStyle::Plain, "false" | "False") => Data::Bool(false),
            _ => Data::String(text),
        };
        Value::new(Span::of(written, self.text), data)
    }
}

/// The parser's span of a quoted scalar takes in a comment that follows it.
fn between(written: &str, quote: char) -> &str {
    let inside = written.strip_prefix(quote).unwrap_or(written);
    inside.rsplit_once(quote).map_or(inside, |(inside, _)| inside)
}

fn members(keys_and_values: Vec<Value<'_>>) -> Result<Vec<Member<'_>>, SyntaxError> {
    let mut members = Vec::new();
    let mut seen = FxHashSet::default();
    let mut rest = keys_and_values.into_iter();
    while let (Some(key), Some(value)) = (rest.next(), rest.next()) {
        let Data::String(name) = key.data else { continue };
        if !seen.insert(name.clone()) {
            return Err(SyntaxError::new(key.span, "this key is given twice"));
        }
        members.push(Member::new(name, key.span, value));
    }
    Ok(members)
}
