//! The YAML between two `---` lines. When it is broken, it is read a key at a time, as lenient clients do.

use std::borrow::Cow;

use super::{Data, Member, SyntaxError, Value, yaml};
use crate::text::Span;

#[derive(Debug)]
pub struct Frontmatter<'a> {
    /// The opening `---`.
    pub opening: Span,
    /// Blank lines above the opening.
    pub blank_lead: Span,
    pub body_start: usize,
    /// Always an object.
    pub fields: Value<'a>,
    pub faults: Vec<Fault<'a>>,
}

#[derive(Debug)]
pub struct Fault<'a> {
    pub error: SyntaxError,
    /// The top-level key whose value does not parse.
    pub key: Option<&'a str>,
    /// That value as written, if it is plain text that quotes would mend.
    pub unquoted: Option<Span>,
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let has_line_feeds = text.contains('\n');
    text.split_inclusive(if has_line_feeds { '\n' } else { '\r' })
}

pub fn parse(text: &str) -> Option<Frontmatter<'_>> {
    let start = text.trim_start_matches('\u{feff}');
    let opening = lines(start).find(|line| !line.trim().is_empty()).filter(|line| line.trim_end() == "---")?;
    let yaml_start = Span::of(opening, text).end();
    let rest = &text[yaml_start..];
    // In any other file, a leading `---` is a horizontal rule.
    let first = lines(rest).find(|line| !line.trim().is_empty() && !line.starts_with('#'))?;
    if first.trim_end() != "---" && !first.contains(':') && first.len() != lines(rest).next()?.len() {
        return None;
    }
    let opening = Span::of(opening.trim_end(), text);
    let mut faults = Vec::new();
    let (yaml, body_start) = match lines(rest).find(|line| line.trim_end() == "---") {
        Some(closing) => (Span::new(yaml_start, Span::of(closing, text).start()), Span::of(closing, text).end()),
        None => {
            faults.push(Fault {
                error: SyntaxError::new(opening, "it has no closing `---`"),
                key: None,
                unquoted: None,
            });
            let length: usize = lines(rest).take_while(|line| !line.trim().is_empty()).map(str::len).sum();
            (Span::new(yaml_start, yaml_start + length), yaml_start + length)
        }
    };
    let fields = match yaml::parse_within(text, yaml) {
        Ok(fields) if fields.is_object() => fields,
        Ok(fields) if fields.is_null() => Value::new(yaml, Data::Object(Vec::new())),
        failed => {
            let error = failed.map_or_else(
                |error| error,
                |fields| SyntaxError::new(fields.head(), "it is not a list of `key: value` lines"),
            );
            recover(text, yaml, error, &mut faults)
        }
    };
    Some(Frontmatter {
        opening,
        blank_lead: Span::new(Span::of(start, text).start(), opening.start()),
        body_start,
        fields,
        faults,
    })
}

fn key_of(line: &str) -> Option<&str> {
    let (key, _) = line.split_once(':')?;
    (key.starts_with(char::is_alphabetic) && key.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)))
        .then_some(key)
}

/// Parses each top-level key on its own, and takes as plain text the values that do not parse.
fn recover<'a>(text: &'a str, yaml: Span, whole_error: SyntaxError, faults: &mut Vec<Fault<'a>>) -> Value<'a> {
    let keys: Vec<&str> = lines(yaml.slice(text)).filter_map(key_of).collect();
    let mut members = Vec::new();
    for (index, &key) in keys.iter().enumerate() {
        let key_span = Span::of(key, text);
        let end = keys.get(index + 1).map_or(yaml.end(), |next| Span::of(next, text).start());
        let error = match yaml::parse_within(text, Span::new(key_span.start(), end)) {
            Ok(Value { data: Data::Object(parsed), .. }) => {
                members.extend(parsed);
                continue;
            }
            Ok(_) => SyntaxError::new(key_span, "a space must follow the colon"),
            Err(error) => error,
        };
        let after_colon = &text[key_span.end() + 1..end];
        let written = after_colon.trim();
        let span = Span::of(written, text);
        let is_block = written.starts_with(['|', '>']) || written.starts_with("- ");
        let is_quoted = ['"', '\''].iter().any(|&quote| written.starts_with(quote) && written.ends_with(quote));
        let starts_on_the_line =
            after_colon.starts_with(' ') && lines(after_colon).next().is_some_and(|line| !line.trim().is_empty());
        faults.push(Fault {
            error,
            key: Some(key),
            unquoted: (starts_on_the_line && !is_block && !is_quoted).then_some(span),
        });
        let plain = written.trim_start_matches(['|', '>']).trim_matches(['"', '\'']).trim();
        let value = Value::new(Span::of(plain, text), Data::String(Cow::Owned(fold_lines(plain))));
        members.push(Member::new(Cow::Borrowed(key), key_span, value));
    }
    if faults.is_empty() {
        faults.push(Fault { error: whole_error, key: None, unquoted: None });
    }
    Value::new(yaml, Data::Object(members))
}

/// Several lines of a plain scalar, as the one line that they mean.
pub fn fold_lines(written: &str) -> String {
    written.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}
