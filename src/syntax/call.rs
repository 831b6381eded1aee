//! Calls as docs write them: `t(a=1)`, `t({a: 1})`, JSON with `...` in it. Anything unclear is `Unknown`,
//! and an object with an elision or a positional argument is open.

use std::borrow::Cow;

use super::{Data, Member, Value, json};
use crate::text::Span;

/// No example is longer, and an unclosed bracket must not cost the rest of the file.
const MAX_BYTES: usize = 4000;
const MAX_DEPTH: usize = 16;

/// The named arguments in the `(…)` or `{…}` that `written`, a slice of `text`, starts with, as an object.
pub fn arguments<'a>(text: &'a str, written: &'a str) -> Option<Value<'a>> {
    let mut reader = Reader { text, rest: &written[..written.floor_char_boundary(MAX_BYTES)] };
    match written.chars().next()? {
        '(' if written[1..].trim_start().starts_with('{') => {
            reader.rest = reader.rest[1..].trim_start();
            Some(reader.value(0))
        }
        '(' => reader.object(')', 0),
        '{' => reader.object('}', 0),
        _ => None,
    }
    .filter(Value::is_object)
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn at(&self) -> usize {
        Span::of(self.rest, self.text).start()
    }

    fn skip_blanks(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            if !self.rest.starts_with("//") && !self.rest.starts_with("# ") {
                return;
            }
            self.rest = self.rest.trim_start_matches(|c| c != '\n');
        }
    }

    fn eat(&mut self, marks: &[char]) -> bool {
        self.skip_blanks();
        self.rest.strip_prefix(marks).map(|rest| self.rest = rest).is_some()
    }

    fn string(&mut self) -> Option<&'a str> {
        let quote = self.rest.chars().next().filter(|c| "\"'`".contains(*c))?;
        let inside = &self.rest[1..];
        let mut escaped = false;
        let end = inside.find(|c| {
            let closes = c == quote && !escaped;
            escaped = c == '\\' && !escaped;
            closes
        })?;
        self.rest = &inside[end + 1..];
        Some(&inside[..end])
    }

    fn word(&mut self) -> Option<&'a str> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_-$".contains(c));
        let word = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        (!word.is_empty()).then_some(word)
    }

    /// Moves to the next comma, line break or closing bracket of this level.
    fn skip_expression(&mut self) {
        let mut depth = 0;
        while let Some(c) = self.rest.chars().next() {
            match c {
                ',' | '\n' | ')' | ']' | '}' if depth == 0 => return,
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth -= 1,
                '"' | '\'' | '`' if self.string().is_some() => continue,
                _ => {}
            }
            self.rest = &self.rest[c.len_utf8()..];
        }
    }

    /// Reads the elements after an opening bracket, through `close`.
    fn elements(&mut self, close: char, mut element: impl FnMut(&mut Self)) -> Option<Span> {
        let start = self.at();
        self.rest = &self.rest[1..];
        while !self.eat(&[close]) {
            let before = self.rest.len();
            element(self);
            self.skip_expression();
            self.eat(&[',']);
            if self.rest.len() == before {
                return None;
            }
        }
        Some(Span::new(start, self.at()))
    }

    fn object(&mut self, close: char, depth: usize) -> Option<Value<'a>> {
        let (mut members, mut elements) = (Vec::new(), 0);
        let span = self.elements(close, |reader| {
            elements += 1;
            let Some(key) = reader.string().or_else(|| reader.word()) else { return };
            reader.rest = reader.rest.trim_start_matches(['?', ' ']);
            let is_operator = ["==", "=>", "://"].iter().any(|operator| reader.rest.starts_with(operator));
            if !is_operator && reader.rest.starts_with([':', '=']) && reader.eat(&[':', '=']) {
                reader.skip_blanks();
                members.push(Member::new(Cow::Borrowed(key), Span::of(key, reader.text), reader.value(depth + 1)));
            }
        })?;
        if elements > members.len()
            || ["...", "…"].iter().any(|mark| {
                span.slice(self.text)
                    .lines()
                    .any(|line| line.trim_start().starts_with(['/', '#']) && line.contains(mark))
            })
        {
            members.push(Member::new(Cow::Borrowed(Member::SPREAD), span, Value::new(span, Data::Unknown)));
        }
        Some(Value::new(span, Data::Object(members)))
    }

    /// A number or a boolean, with nothing after it.
    fn plain(&self) -> Option<Value<'a>> {
        let written = self.rest.split([',', ')', ']', '}', '\n', '#']).next()?.split(" //").next()?.trim_end();
        let data = match written {
            "true" | "True" | "false" | "False" => Data::Bool(written.len() == "true".len()),
            _ if written.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte)) => {
                json::number(written).map(|_| Data::Number(Cow::Borrowed(written)))?
            }
            _ => return None,
        };
        Some(Value::new(Span::of(written, self.text), data))
    }

    fn value(&mut self, depth: usize) -> Value<'a> {
        let unknown = Value::new(Span::new(self.at(), self.at()), Data::Unknown);
        let value = match self.rest.chars().next() {
            _ if depth > MAX_DEPTH => None,
            Some('{') => self.object('}', depth),
            Some('[') => {
                let mut items = Vec::new();
                let span = self.elements(']', |reader| items.push(reader.value(depth + 1)));
                span.map(|span| Value::new(span, Data::Array(items)))
            }
            Some(first) if !"\"'`".contains(first) => self.plain(),
            _ => self
                .string()
                .filter(|_| !self.rest.trim_start_matches(' ').starts_with(['+', '|']))
                .map(|text| Value::new(Span::of(text, self.text), Data::String(Cow::Borrowed(text)))),
        };
        value.unwrap_or(unknown)
    }
}
