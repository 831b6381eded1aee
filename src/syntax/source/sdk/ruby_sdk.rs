//! The official Ruby SDK and fast-mcp: a class for each tool, or `define_tool`.

use crate::syntax::source::Hidden;
use crate::syntax::source::code::{Class, Code, Kind};
use crate::syntax::source::evaluate::text;
use crate::syntax::source::recognise::{Call, Parts, Reader, Site, mentions_tools};
use crate::syntax::source::schema::Schema;
use crate::syntax::source::schema::typed::{self, Property};
use crate::syntax::source::scope::Scoped;
use crate::text::names;

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &mut Site<'_, 'c>) {
    if let Some(class) = site.class() {
        return tool_class(reader, site, class);
    }
    let Some(call) = &site.call else { return };
    match (call.receiver_name(), call.name) {
        ("Server", "new") if reader.speaks_of_mcp => reader.creates_server(call),
        (_, "define_tool") | ("Tool", "define") => match call.keywords() {
            Some(settings) => reader.define_object(settings, site.around, |_| {}),
            None => reader.gap(site.span(), "a tool is registered that was not read", Hidden::Written),
        },
        _ => {}
    }
}

fn tool_class<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'_, 'c>, class: &'c Class) {
    let Some(base) = class.bases.first().map(Code::last_name).filter(|base| mentions_tools(base)) else { return };
    let at = site.at.entered();
    let said =
        |name: &str| class.body.iter().find(|code| code.last_name() == name && matches!(code.kind, Kind::Call(..)));
    let first = |name| said(name)?.arguments().first().map(|code| at.with(code));
    let (name, description) = (first("tool_name"), first("description"));
    let is_official = base.trim_start_matches("::") == "MCP::Tool";
    // A base of the project's own has no description.
    if name.is_none() && description.is_none() {
        return;
    }
    // Each SDK has its own way with a class's name, and a base of the project's own may be of either.
    let is_fast = base.contains("FastMcp") || base.contains("ActionTool") || said("arguments").is_some();
    if name.is_none() && !is_official && !is_fast && said("input_schema").is_none() {
        return reader.gap(site.span(), "a tool is named for its class, in a way that is not known", Hidden::Any);
    }
    if !is_official {
        reader.gap(site.span(), "tools are classes, and what serves them is not read", Hidden::Written);
    }
    let span = site.around.label.map_or(site.span(), |(_, span)| span);
    let derived_schema = first("arguments").map(|block| of_arguments(reader, &block));
    let parts = Parts {
        own_name: Some(text(
            span,
            if is_fast { class.name.clone() } else { names::lower_words(&class.name).join("_") },
        )),
        name,
        description,
        derived_schema: derived_schema.or_else(|| first("input_schema").map(|schema| of_schema(reader, &schema))),
        annotations: first("annotations"),
        takes_any_case: true,
        is_guess: !is_official,
        is_open: !is_official,
        ..Parts::default()
    };
    reader.define(site.span(), parts, site.around);
}

/// The SDK adds the type by itself.
fn of_schema(reader: &Reader, written: &Scoped) -> Schema {
    let members = reader.evaluator.members(written, &|value| reader.evaluator.value(value));
    let schema = Schema { span: written.code.span, members, is_required: None };
    schema.with("type", text(written.code.span, "object"))
}

/// Lines such as `required(:name).filled(:string).description("…")`.
fn of_arguments<'c>(reader: &Reader<'_, 'c>, block: &Scoped<'c>) -> Schema {
    let Kind::Function(lines) = &block.code.kind else { return Schema::unread(block.code.span) };
    typed::of_properties(block.code.span, lines.body.iter().map(|line| property(reader, &block.with(line))).collect())
}

fn property(reader: &Reader, line: &Scoped) -> Property {
    let mut schema = Schema::unread(line.code.span);
    let chain = std::iter::successors(Call::of(line), |call| Call::of(call.receiver.as_ref()?));
    for call in chain {
        let Some(first) = call.arguments.first().map(|first| reader.evaluator.value(first)) else { continue };
        match call.name {
            "description" => schema = schema.with("description", first),
            "required" | "optional" => {
                let name = first.as_str().map(|name| (name.to_owned(), first.span));
                return (name, Schema { is_required: Some(call.name == "required"), ..schema });
            }
            _ => {}
        }
    }
    (None, schema)
}
