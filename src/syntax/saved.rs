//! The data in a file as people save a server's answer: from curl, out of a chat, a value a line, or as YAML.

use super::{Data, SyntaxError, Value, json, yaml};
use crate::text::Span;

/// Whether it opens as an HTTP response or an event stream does.
pub fn is_transcript(start: &str) -> bool {
    ["HTTP/", "event:", "data:"].iter().any(|opening| start.starts_with(opening))
}

/// After the headers, of which a redirect gives several sets.
fn body(text: &str) -> &str {
    let mut rest = text.trim_start_matches('\u{feff}').trim_start();
    while rest.starts_with("HTTP/") {
        let headers = rest.split_inclusive('\n').take_while(|line| !line.trim().is_empty());
        rest = rest[headers.map(str::len).sum::<usize>()..].trim_start();
    }
    rest
}

fn in_fence(text: &str) -> Option<&str> {
    let mut fences = text.split_inclusive('\n').filter(|line| line.starts_with("```")).map(|line| Span::of(line, text));
    let (opening, closing) = (fences.next()?, fences.next()?);
    Some(&text[opening.end()..closing.start()])
}

/// The YAML reader leaves numbers as text, which suits frontmatter and not a schema.
fn with_numbers(value: &mut Value, text: &str) {
    let is_bare =
        |written: &str| value.span.slice(text) == written && !text[..value.span.start()].ends_with(['"', '\'']);
    match &mut value.data {
        Data::String(written) if is_bare(written) && json::number(written).is_some() => {
            value.data = Data::Number(std::mem::take(written));
        }
        Data::Array(items) => items.iter_mut().for_each(|item| with_numbers(item, text)),
        Data::Object(members) => members.iter_mut().for_each(|member| with_numbers(&mut member.value, text)),
        _ => {}
    }
}

fn values_in<'a>(text: &'a str, part: &'a str) -> Result<Vec<Value<'a>>, SyntaxError> {
    let as_json = |part: &str| json::parse_within(text, Span::of(part, text));
    let error = match as_json(part) {
        Ok(value) => return Ok(vec![value]),
        Err(error) => error,
    };
    let lines = || part.lines().map(str::trim).filter(|line| !line.is_empty());
    let events = || part.lines().filter_map(|line| line.strip_prefix("data:")).filter(|data| data.contains('{'));
    if events().next().is_some() {
        events().map(as_json).collect()
    } else if lines().next().is_some_and(|line| line.starts_with('{') && as_json(line).is_ok()) {
        lines().map(as_json).collect()
    } else if let Some(fenced) = in_fence(part) {
        values_in(text, fenced)
    } else if part.starts_with(['{', '[', '/', '<']) || part.contains("\n<<<<<<<") {
        // Broken JSON may well be valid YAML.
        Err(error)
    } else {
        let mut value = yaml::parse_within(text, Span::of(part, text))?;
        with_numbers(&mut value, text);
        if value.is_object() || value.is_array() { Ok(vec![value]) } else { Err(error) }
    }
}

/// Whether the items of an array are JSON-RPC replies.
pub fn is_batch(items: &[Value]) -> bool {
    items.first().is_some_and(|first| first.has("jsonrpc"))
}

/// Each message or line. The replies of a batch count one by one.
pub fn parse(text: &str) -> Result<Vec<Value<'_>>, SyntaxError> {
    let mut values = Vec::new();
    for value in values_in(text, body(text))? {
        match value.data {
            Data::Array(replies) if is_batch(&replies) => values.extend(replies),
            _ => values.push(value),
        }
    }
    Ok(values)
}
