//! Finds the one list of tools in a saved answer.

use super::catalogue::{SNAPSHOT_KEY, tool_list};
use super::tool::SCHEMA_KEYS;
use crate::syntax::{Data, SyntaxError, Value};
use crate::text::Span;

const NO_LIST: &str = "it holds no list of tools";

/// Even a malformed tool has one of these.
fn may_be_tool(item: &Value) -> bool {
    const KEYS: [&str; 7] =
        ["name", "description", "type", "function", "toolSpec", "functionDeclarations", "function_declarations"];
    !item.is_object() || item.first_of(&KEYS).is_some() || item.first_of(&SCHEMA_KEYS).is_some()
}

pub fn is_lone_tool(value: &Value) -> bool {
    let is_named = value.first_of(&["name", "function", "toolSpec"]).is_some();
    is_named && tool_list(value).is_none() && !value.has("jsonrpc") && !value.has("tools")
}

/// The value, if it holds a list of tools that this release can read.
pub fn require(root: Value) -> Result<Value, SyntaxError> {
    let version = root.get(SNAPSHOT_KEY).filter(|version| version.scalar() != Some("1"));
    if let Some(version) = version {
        return Err(SyntaxError::new(version.head(), "this snapshot's format is newer than this release of ax-check"));
    }
    // A list of something else would make every real tool look missing.
    match tool_list(&root).map(Value::items) {
        Some(items) if items.is_empty() || items.iter().any(may_be_tool) => Ok(root),
        _ => Err(SyntaxError::new(root.head(), NO_LIST)),
    }
}

fn list_of<'a>(items: Vec<Value<'a>>) -> Value<'a> {
    let ends = items.first().zip(items.last());
    Value::new(
        ends.map_or(Span::default(), |(first, last)| Span::new(first.span.start(), last.span.end())),
        Data::Array(items),
    )
}

/// The tools of all the pages, in the last page, whose cursor says whether more are to come.
fn joined<'a>(mut last: Value<'a>, earlier: &[Value<'a>]) -> Value<'a> {
    let tools = earlier.iter().chain([&last]).filter_map(tool_list).flat_map(Value::items).cloned().collect();
    let span = tool_list(&last).map(|list| list.span);
    let mut list = Some(list_of(tools));
    replace(&mut last, &mut |value| list.take_if(|_| value.is_array() && Some(value.span) == span));
    last
}

fn replace<'a>(value: &mut Value<'a>, with: &mut dyn FnMut(&Value) -> Option<Value<'a>>) {
    if let Some(other) = with(value) {
        *value = other;
    } else if let Data::Object(members) = &mut value.data {
        members.iter_mut().for_each(|member| replace(&mut member.value, with));
    }
}

/// One catalogue, from tools that stand alone, or from the replies that list some.
pub fn among(mut values: Vec<Value>) -> Result<Value, SyntaxError> {
    let start = values.first().map(Value::head).unwrap_or_default();
    let is_defined = |value: &Value| value.first_of(&SCHEMA_KEYS).is_some() || !value.has("name");
    if values.iter().all(is_lone_tool) && (values.len() > 1 || values.iter().any(is_defined)) {
        return Ok(list_of(values));
    }
    values.retain(|value| value.has(SNAPSHOT_KEY) || tool_list(value).is_some());
    let last = values.pop().ok_or_else(|| SyntaxError::new(start, NO_LIST))?;
    require(if values.is_empty() { last } else { joined(last, &values) })
}
