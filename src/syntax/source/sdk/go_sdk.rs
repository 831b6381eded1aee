//! The official Go SDK: `mcp.AddTool(server, &mcp.Tool{…}, handler)`. mcp-go has the same struct.

use crate::syntax::Data;
use crate::syntax::source::code::{Code, Kind, Variable, decorator};
use crate::syntax::source::evaluate::{member, text};
use crate::syntax::source::recognise::{Reader, Site};
use crate::syntax::source::schema::Schema;
use crate::syntax::source::schema::typed::{self, Property};
use crate::syntax::source::scope::Scoped;
use crate::text::Span;

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &mut Site<'_, 'c>) {
    if let Some((name, _)) = site.around.label.filter(|_| site.class().is_some()) {
        reader.export_schema(name, of_struct(site.at));
    }
    let Some(call) = &site.call else { return };
    match (call.receiver_name(), call.name, &call.arguments[..]) {
        (package, "NewServer", _) if package.contains("mcp") => reader.creates_server(call),
        (package, "Tool", [fields]) if package.contains("mcp") && fields.code.field("name").is_some() => {
            // A tool in a variable may be completed by later statements.
            let is_open = site.around.label.is_some() && !site.around.is_keyed;
            reader.define_object(fields, site.around, |parts| parts.is_open |= is_open);
        }
        (_, "AddTool", [_, tool, handler]) => {
            let tool = tool.resolved();
            let Some(fields) = tool.code.arguments().first().filter(|fields| fields.field("name").is_some()) else {
                return;
            };
            reader.define_object(&tool.with(fields), site.around, |_| {});
            input_of(reader, handler).inspect(|input| complete(reader, fields.span, input));
        }
        _ => {}
    }
}

/// The type of a handler's last parameter, from which the SDK makes the schema.
pub fn input_of<'c>(reader: &Reader<'_, 'c>, handler: &Scoped<'c>) -> Option<Scoped<'c>> {
    let function = |code: &'c Code| if let Kind::Function(function) = &code.kind { Some(&**function) } else { None };
    let method = || {
        let Kind::Other(declarations) = &reader.module.code.kind else { return None };
        let classes = declarations
            .iter()
            .rev()
            .map_while(|code| if let Kind::Class(class) = &code.kind { Some(class) } else { None });
        let mut namesakes =
            classes.flat_map(|class| class.members()).filter(|method| method.name == handler.code.last_name());
        namesakes.next().filter(|_| namesakes.next().is_none())?.value.as_ref()
    };
    let made = || function(handler.resolved().result()?.code);
    let function = function(handler.resolved().code).or_else(made).or_else(|| function(method()?))?;
    let [_, .., last] = &function.parameters[..] else { return None };
    let kind = last.annotation.as_ref()?;
    // Early versions of the SDK have it inside `CallToolParamsFor[…]`.
    let inner = if let Kind::Index(_, inner) = &kind.kind {
        inner.first().filter(|_| kind.last_name().ends_with("For"))
    } else {
        None
    };
    Some(handler.with(inner.unwrap_or(kind)))
        .filter(|kind| !matches!(kind.code.last_name(), "CallToolRequest" | "Map" | "any" | "RawMessage"))
}

/// Gives the tool that was defined at `span` its schema, unless it states one.
pub fn complete<'c>(reader: &mut Reader<'_, 'c>, span: Span, input: &Scoped<'c>) {
    let schema = of_struct(input).finish();
    let Some(definition) = reader.scan.definitions.iter_mut().rfind(|definition| definition.tool.span == span) else {
        return;
    };
    if !definition.tool.has("inputSchema")
        && let Data::Object(members) = &mut definition.tool.data
    {
        members.push(member("inputSchema", schema));
        (definition.has_derived_schema, definition.borrowed.schema) = (true, input.symbol());
    }
}

/// As the `json` and `jsonschema` tags of its fields say.
pub fn of_struct(kind: &Scoped) -> Schema {
    typed::of_struct(kind, |_, field| property(field))
}

fn property(field: &Variable) -> Option<Property> {
    let tags = decorator(&field.decorators, &["tag"]).and_then(Code::positional);
    let tag = |key: &str| {
        let (written, span) = (tags?.as_text()?, tags?.span);
        let value = written.split_once(&format!("{key}:\""))?.1;
        let value = &value[..value.char_indices().find(|&(at, c)| c == '"' && !value[..at].ends_with('\\'))?.0];
        Some((value, if written.len() == span.len() { Span::of(value, written).shifted(span.start()) } else { span }))
    };
    let json = tag("json").map_or("", |(json, _)| json);
    let name = json.split(',').next().filter(|name| !name.is_empty()).unwrap_or(&field.name);
    // An embedded struct brings its own fields.
    if field.annotation.is_none() {
        return Some((None, Schema::unread(field.span)));
    }
    if json == "-" || !field.name.starts_with(char::is_uppercase) {
        return None;
    }
    // Other libraries put settings in that tag, the description among them.
    let has_settings = |tag: &str| {
        tag.split(',').any(|part| part == "required" || part.split_once('=').is_some_and(|(key, _)| !key.contains(' ')))
    };
    let description = tag("jsonschema_description").or(tag("jsonschema").filter(|(tag, _)| !has_settings(tag)));
    let schema = typed::of_variable(field, description.map(|(description, span)| text(span, description.to_owned())));
    let schema = if tag("jsonschema").is_some_and(|(tag, _)| has_settings(tag)) { schema.opened() } else { schema };
    Some((Some((name.to_owned(), field.span)), if json.contains(",omit") { schema.optional() } else { schema }))
}
