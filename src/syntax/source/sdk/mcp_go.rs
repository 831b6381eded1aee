//! mcp-go: `mcp.NewTool("name", options…)`.

use super::go_sdk;
use crate::syntax::source::HINTS;
use crate::syntax::source::code::Kind;
use crate::syntax::source::recognise::{Call, Parts, Reader, Site};
use crate::syntax::source::schema::Schema;
use crate::syntax::source::schema::typed::{self, Property};
use crate::syntax::source::scope::Scoped;
use crate::syntax::{Data, Value};
use crate::text::names;

const TYPES: &[(&str, &str)] = &[
    ("WithString", "string"),
    ("WithNumber", "number"),
    ("WithInteger", "integer"),
    ("WithBoolean", "boolean"),
    ("WithObject", "object"),
    ("WithArray", "array"),
];
/// Options that say nothing of the parameters.
const OTHERS: &[&str] =
    &["WithTitleAnnotation", "WithToolTitle", "WithOutputSchema", "WithRawOutputSchema", "WithToolIcons"];

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &mut Site<'_, 'c>) {
    let Some(call) =
        site.call.as_ref().filter(|call| call.receiver_name().contains("mcp") || call.name == "NewMCPServer")
    else {
        return;
    };
    let parts = match (call.name, &call.arguments[..]) {
        ("NewMCPServer", _) => return reader.creates_server(call),
        ("NewTool", [name, options @ ..]) => Parts { name: Some(name.clone()), ..parts_of(reader, site.at, options) },
        ("NewToolWithRawSchema", [name, description, schema]) => Parts {
            name: Some(name.clone()),
            description: Some(description.clone()),
            schema: Some(schema.clone()),
            ..Parts::default()
        },
        _ => return,
    };
    reader.taken.insert(site.span());
    reader.define(site.span(), parts, site.around);
}

fn parts_of<'c>(reader: &Reader<'_, 'c>, at: &Scoped<'c>, options: &[Scoped<'c>]) -> Parts<'c> {
    let (mut parts, mut properties) = (Parts::default(), Vec::new());
    let spread = |option: &Scoped<'c>| match option.code.kind {
        Kind::Spread(_) => reader.entries(option).into_iter().map(|entry| entry.value).collect(),
        _ => vec![option.resolved()],
    };
    for option in options.iter().flat_map(spread) {
        // A helper may make an option that several tools have.
        let option = option.result().unwrap_or(option);
        let call = Call::of(&option);
        let (name, first) = (option.code.last_name(), call.as_ref().and_then(|call| call.arguments.first().cloned()));
        let hint = HINTS.into_iter().find(|hint| names::fold(name) == names::fold(&format!("With{hint}Annotation")));
        match (name, &call) {
            ("WithDescription", Some(_)) => parts.description = first,
            ("WithToolAnnotation", Some(_)) => parts.annotations = first,
            ("WithRawInputSchema", Some(_)) => parts.schema = first,
            ("WithInputSchema", Some(call)) if let Kind::Index(_, types) = &call.callee.kind => {
                parts.request = types.first().map(|kind| option.with(kind));
                parts.derived_schema = parts.request.as_ref().map(go_sdk::of_struct);
            }
            _ if let Some(given) = hint.zip(first) => parts.hints.push(given),
            (_, Some(call)) if let Some((_, kind)) = TYPES.iter().find(|(option, _)| *option == name) => {
                properties.extend(property(reader, kind, &call.arguments));
            }
            (_, Some(_)) if OTHERS.contains(&name) => {}
            _ => {
                parts.is_open = true;
                properties.push((None, Schema::unread(option.code.span)));
            }
        }
    }
    if parts.schema.is_none() {
        parts.derived_schema.get_or_insert_with(|| typed::of_properties(at.code.span, properties));
    }
    parts
}

fn property(reader: &Reader, kind: &'static str, arguments: &[Scoped]) -> Option<Property> {
    let (name, options) = arguments.split_first()?;
    let (written, span) = (reader.evaluator.value(name), name.code.span);
    let mut schema = Schema::of_type(span, kind).optional();
    for option in options.iter().map(Scoped::resolved) {
        let mut values: Vec<_> =
            option.code.arguments().iter().map(|value| reader.evaluator.value(&option.with(value))).collect();
        schema = match (option.code.last_name(), values.len()) {
            ("Required", 0) => Schema { is_required: Some(true), ..schema },
            ("Description", 1) => schema.with("description", values.remove(0)),
            ("Enum", 1..) => schema.with("enum", Value::new(option.code.span, Data::Array(values))),
            ("DefaultString" | "DefaultNumber" | "DefaultBool", 1) => schema.with("default", values.remove(0)),
            ("Min", 1) => schema.with("minimum", values.remove(0)),
            ("Max", 1) => schema.with("maximum", values.remove(0)),
            ("MinLength" | "MaxLength" | "Title", 1) => schema,
            _ => schema.opened(),
        };
    }
    Some((written.as_str().map(|name| (name.to_owned(), span)), schema))
}
