//! An object that is written as a tool is on the wire, or nearly so.

use crate::syntax::source::Hidden;
use crate::syntax::source::code::{Code, Kind};
use crate::syntax::source::evaluate::text;
use crate::syntax::source::recognise::{HANDLER_KEYS, NAME_KEYS, Reader, SCHEMA_KEYS, Site, is_tool_name};

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &mut Site<'_, 'c>) {
    let (at, around) = (site.at, site.around);
    if !at.code.is_object() {
        return;
    }
    if let Some((key, span)) = around.label.filter(|(key, _)| around.is_keyed && is_named_by(key, at.code)) {
        reader.gap(span, "tools are named by their keys, and may be served under others", Hidden::Written);
        reader.define_object(at, around, |parts| {
            (parts.own_name, parts.is_guess) = (Some(text(span, key.to_owned())), true)
        });
    } else if is_a_tool(reader, site) {
        let defined = reader.scan.definitions.len();
        reader.define_object(at, around, |parts| parts.is_guess = true);
        let is_for_a_model = reader.scan.definitions.get(defined).is_some_and(|tool| tool.handler.is_none());
        reader.first_list = reader.first_list.or(around.list.filter(|_| is_for_a_model));
    }
}

fn is_named_by(key: &str, code: &Code) -> bool {
    code.first_field(NAME_KEYS).is_none()
        && code.field("description").is_some()
        && code.first_field(&SCHEMA_KEYS[..3]).is_some()
        && code.first_field(&["execute", "annotations", "outputSchema"]).is_some()
        && is_tool_name(key)
        && !matches!(key, "config" | "schema" | "definition" | "tool")
}

fn is_a_tool<'c>(reader: &Reader<'_, 'c>, site: &Site<'_, 'c>) -> bool {
    let (code, around) = (site.at.code, site.around);
    let Some(name) = site.at.field(NAME_KEYS) else { return false };
    // In `z.object({name: z.string(), inputSchema: …})` the keys are a shape's.
    if name.code.is_object() || matches!(name.code.last_name(), "string" | "describe" | "optional") {
        return false;
    }
    if code.first_field(&SCHEMA_KEYS[..2]).is_some()
        || (around.label.is_some_and(|(key, _)| key == "function") && has_signature(code))
    {
        return true;
    }
    if is_a_parameter(code) {
        return false;
    }
    // Plain data has names and descriptions too. Its names are titles, and its `parameters` a list or a word.
    let is_title = reader.evaluator.value(&name).as_str().is_some_and(|name| !is_tool_name(name));
    let is_code = |keys| {
        let value = site.at.field(keys).map(|value| value.resolved().code);
        value.is_some_and(|value| {
            !matches!(value.kind, Kind::Array(_) | Kind::Text(_) | Kind::Number(_) | Kind::Bool(_))
        })
    };
    let has_handler = site.at.field(HANDLER_KEYS).is_some_and(|handler| handler.is_function());
    let is_described = code.field("description").is_some() && code.first_field(&["arguments", "uri"]).is_none();
    // A tool's module may export its schema and its handler apart from its name.
    let is_metadata = around.label.is_some_and(|(label, _)| label.ends_with("metadata"));
    is_described
        && (!is_title || (has_handler && is_code(SCHEMA_KEYS)))
        && ((around.speaks_of_tools && (is_code(SCHEMA_KEYS) || is_code(HANDLER_KEYS)))
            || (reader.is_in_tools_module && (is_code(SCHEMA_KEYS) || is_metadata)))
}

/// The record of a call has `parameters` too, but they are values, and no schema.
fn has_signature(function: &Code) -> bool {
    let is_schema =
        |parameters: &Code| !parameters.is_object() || parameters.first_field(&["type", "properties"]).is_some();
    function
        .field("parameters")
        .is_some_and(|parameters| is_schema(parameters) || function.field("description").is_some())
}

/// As OpenAPI describes one: it has a name, a description and a schema too.
fn is_a_parameter(code: &Code) -> bool {
    let own_type = code.field("schema").and_then(|schema| schema.field("type")?.as_text());
    code.field("in").is_some()
        || code.field("required").is_some_and(|required| matches!(required.kind, Kind::Bool(_)))
        || (own_type.is_some_and(|kind| kind != "object") && code.first_field(HANDLER_KEYS).is_none())
}
