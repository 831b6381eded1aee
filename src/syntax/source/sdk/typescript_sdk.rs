//! The official TypeScript SDK, FastMCP for TypeScript, and a project's own wrappers of them.

use super::uses_a_tool;
use crate::syntax::source::HINTS;
use crate::syntax::source::code::Kind;
use crate::syntax::source::recognise::{Call, HANDLER_KEYS, NAME_KEYS, Parts, Reader, Site, mentions_tools};
use crate::syntax::source::scope::Scoped;
use crate::text::Span;

const SERVERS: &[&str] = &["McpServer", "FastMCP", "MCPServer", "createSdkMcpServer"];
const REGISTERS: &[&str] = &["tool", "registerTool", "registerToolTask", "registerAppTool", "addTool"];
const UNREAD: &str = "a tool is registered that was not read";

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &mut Site<'_, 'c>) {
    let Some(call) = &site.call else { return };
    let first = call.arguments.first().map_or("", |first| first.code.span.slice(reader.text));
    match call.name {
        name if SERVERS.contains(&name) || (name == "Server" && reader.speaks_of_mcp && call.arguments.len() == 2) => {
            reader.creates_server(call);
            call.keyword(&["tools"]).inspect(|tools| reader.forward(tools, UNREAD, false));
        }
        "setRequestHandler" if first.contains("ListTools") || first == "tools/list" => match call.arguments.last() {
            Some(handler) if matches!(handler.code.kind, Kind::Function(_)) => {
                (site.inner.is_listing, site.inner.function) = (true, Span::default());
            }
            _ => reader.forward(site.at, "the handler of `tools/list` is defined elsewhere", false),
        },
        "setRequestHandler" => reader.scan.executes_tools |= first.contains("CallTool") || first == "tools/call",
        "addTools" if reader.speaks_of_mcp => {
            call.arguments.iter().for_each(|tools| reader.forward(tools, UNREAD, false))
        }
        name if mentions_tools(name) => {
            registration(reader, site, call);
            if name == "addTool" {
                (site.inner.takes_text, site.inner.function) = (true, Span::default());
            }
        }
        _ => {}
    }
}

/// `registerTool("x", {…}, f)`, `server.tool("x", "…", shape, f)` and `addTool({…})`.
fn registration<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'_, 'c>, call: &Call<'c>) {
    let Call { name: callee, arguments, receiver, .. } = call;
    let is_known = REGISTERS.contains(callee);
    let is_wrapped = receiver.is_none() || !is_known;
    // Helpers take the server first.
    let takes_server =
        arguments.len() > 3 && *callee != "tool" && arguments[0].code.last_name().to_lowercase().contains("server");
    let Some((first, rest)) = arguments[usize::from(takes_server)..].split_first() else { return };
    let settings = first.resolved();
    if settings.code.is_object() {
        let is_described = settings.code.field("description").is_some();
        if settings.code.first_field(NAME_KEYS).is_some() && (is_known || is_described) {
            reader.define_object(&settings, site.around, |parts| {
                (parts.server, parts.is_wrapped) = (receiver.clone(), is_wrapped)
            });
        } else if is_known {
            reader.forward(&settings, UNREAD, false);
        }
        return;
    }
    // A client's `tool("x", {id: 1})` has arguments, and neither a description nor a handler.
    if let [given] = rest
        && *callee == "tool"
        && given.code.is_object()
        && given
            .code
            .first_field(&["description", "title", "inputSchema"])
            .or(given.code.first_field(HANDLER_KEYS))
            .is_none()
    {
        return;
    }
    let is_named =
        reader.evaluator.value(first).as_str().is_some() || first.symbol().is_some_and(|one| one.is_constant());
    let is_wrapper =
        || rest.len() >= 2 && !uses_a_tool(callee) && rest[rest.len() - 1].is_function() && !rest[0].is_function();
    // LangChain's `tool(f, {name})` is read when its object is met.
    if is_known && (receiver.is_some() || !first.is_function()) && rest.is_empty() {
        reader.forward(first, UNREAD, false);
    } else if (is_known && !first.is_function()) || (is_named && is_wrapper()) {
        let mut parts = parts_of(reader, callee, rest);
        // A plain function is the project's own, and may fetch the description from anywhere.
        parts.is_open |= !is_known || (receiver.is_none() && rest.len() == 1);
        reader.define(
            site.span(),
            Parts { name: Some(first.clone()), server: receiver.clone(), is_wrapped, ..parts },
            site.around,
        );
    }
}

/// What follows the name. In the SDK's first version any of description, shape and annotations may be left out.
fn parts_of<'c>(reader: &mut Reader<'_, 'c>, callee: &str, arguments: &[Scoped<'c>]) -> Parts<'c> {
    let mut parts = Parts::default();
    let (handler, middle) = arguments
        .split_last()
        .filter(|(last, _)| arguments.len() > 1 || last.is_function())
        .map_or((None, arguments), |(last, middle)| (Some(last.clone()), middle));
    for (index, argument) in middle.iter().enumerate() {
        let resolved = argument.resolved();
        // `server.tool` takes a shape there, which may well have a parameter called `description`.
        let is_settings = resolved.code.first_field(&["description", "title", "inputSchema"]).is_some()
            && (callee != "tool" || handler.is_none());
        if index == 0 && (is_settings || callee.starts_with("register") && resolved.code.is_object()) {
            reader.taken.insert(resolved.code.span);
            parts = reader.parts_of(&resolved);
        } else if index == 0 && !resolved.code.is_object() {
            parts.is_open = reader.evaluator.value(argument).is_unknown();
            parts.description = Some(argument.clone());
        } else if index == 1 && reader.evaluator.value(argument).as_str().is_some() {
            // A wrapper takes a title first.
            parts.description = Some(argument.clone());
        } else if parts.schema.is_some() || is_annotations(reader, &resolved) {
            parts.annotations = Some(resolved);
        } else {
            parts.schema = Some(resolved);
        }
    }
    Parts { handler: handler.or(parts.handler.take()), ..parts }
}

/// The SDK tells them from a shape by their values, which are no schemas.
fn is_annotations(reader: &Reader, object: &Scoped) -> bool {
    let has_title = object.field(&["title"]).is_some_and(|title| reader.evaluator.value(&title).as_str().is_some());
    has_title || object.code.first_field(&HINTS).is_some()
}
