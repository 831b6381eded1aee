//! FastMCP, alone or in the official SDK, and the agent frameworks that make a tool of a function in the same way.

use crate::syntax::source::Hidden;
use crate::syntax::source::code::{Code, Function, Kind, decorator};
use crate::syntax::source::evaluate::text;
use crate::syntax::source::recognise::{Call, Parts, Reader, Site, mentions_tools};
use crate::syntax::source::schema::{Schema, pydantic};
use crate::syntax::source::scope::Scoped;
use crate::text::names;

const DECORATORS: &[&str] = &["tool", "function_tool", "tool_plain"];
/// With these, a server gets tools that its code does not spell out.
const GENERATORS: &[&str] =
    &["from_openapi", "from_fastapi", "as_proxy", "create_proxy", "FastApiMCP", "OpenAPIProvider", "ProxyProvider"];

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &mut Site<'_, 'c>) {
    if let Some(function) = site.function() {
        decorated(reader, site, function);
    }
    let Some(call) = &site.call else { return };
    match call.name {
        "FastMCP" | "MCPServer" | "McpServer" => {
            reader.creates_server(call);
            call.keyword(&["tools"]).inspect(|tools| reader.forward(tools, "tools are passed in as a list", true));
        }
        name if GENERATORS.contains(&name) && reader.speaks_of_mcp => {
            reader.gap(site.span(), "tools are generated, or are another server's", Hidden::Any);
        }
        "mount" | "import_server" | "add_provider" if reader.speaks_of_mcp => mount(reader, site, call),
        "add_transform" => transform(reader, site, call),
        "add_tool" | "register_tool" => registration(reader, site, call),
        "from_function" if mentions_tools(call.receiver_name()) => registration(reader, site, call),
        name if DECORATORS.contains(&name) => registration(reader, site, call),
        _ => {}
    }
}

fn decorated<'c>(reader: &mut Reader<'_, 'c>, site: &mut Site<'_, 'c>, function: &'c Function) {
    for decorator in function.decorators.iter().map(|decorator| site.at.with(decorator)) {
        let name = decorator.code.last_name();
        let defines = |word: &String| matches!(word.as_str(), "register" | "mcp" | "define");
        if DECORATORS.contains(&name) {
            let parts = parts_of_function(reader, site.at, settings_of(reader, &decorator, 0));
            site.inner.takes_text = parts.server.is_some() && reader.speaks_of_mcp;
            reader.define(site.span(), parts, site.around);
        } else if mentions_tools(name) && names::lower_words(name).iter().any(defines) {
            reader.gap(decorator.code.span, "a decorator that is not known may define a tool", Hidden::Written);
        }
    }
}

/// `add_tool(f, name=…)`, `mcp.tool(name=…)(f)` and `Tool.from_function(f)`.
fn registration<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'_, 'c>, call: &Call<'c>) {
    let Some(first) = call.arguments.first() else { return };
    let written = first.field(&["fn", "func"]).unwrap_or_else(|| first.clone());
    let function = written.resolved();
    let is_applied = matches!(call.callee.kind, Kind::Call(..));
    let settings =
        if is_applied { settings_of(reader, &site.at.with(call.callee), 0) } else { settings_of(reader, site.at, 1) };
    match &function.code.kind {
        // The settings of a decorator, which is read where it is applied.
        Kind::Object(_) | Kind::Text(_) if call.name != "add_tool" && site.around.label.is_none() && !is_applied => {}
        // A tool is read where it is made.
        Kind::Call(..)
            if function.code.last_name() == "from_function" || function.code.last_name().ends_with("Tool") => {}
        _ if settings.parts.name.is_some() || function.is_function() => {
            let parts = parts_of_function(reader, &function, settings);
            reader.define(
                if function.is_function() { function.code.span } else { written.code.span },
                parts,
                site.around,
            );
        }
        _ if let Some(symbol) = function.symbol().filter(|_| !settings.parts.is_open && !written.is_whole_list()) => {
            let own_name = Some(text(function.code.span, symbol.name().to_owned()));
            let is_plain = settings.parts.description.is_none()
                && settings.parts.annotations.is_none()
                && settings.excluded.is_none();
            let parts = Parts { own_name, ..parts_of_function(reader, &function, settings) };
            if is_plain {
                reader.define_unless_found(&function, parts, site.around)
            } else {
                reader.define(function.code.span, parts, site.around)
            }
        }
        _ => reader.forward(&function, "a function is registered that was not read", !settings.parts.is_open),
    }
}

/// What a decorator or a registration says of a tool.
#[derive(Default)]
pub struct Settings<'c> {
    parts: Parts<'c>,
    excluded: Option<Scoped<'c>>,
}

/// The name may be the argument at `name_at`.
fn settings_of<'c>(reader: &Reader<'_, 'c>, at: &Scoped<'c>, name_at: usize) -> Settings<'c> {
    let call = Call::of(at);
    let callee = call.as_ref().map_or(at.code, |call| call.callee);
    let keywords = call.as_ref().and_then(Call::keywords);
    let mut parts = keywords.map_or_else(Parts::default, |keywords| reader.parts_of(keywords));
    let positional = at.code.arguments().get(name_at).filter(|name| !name.is_object());
    parts.name = parts.name.or(positional.map(|name| at.with(name)));
    parts.server = if let Code { kind: Kind::Member(server, _), .. } = callee { Some(at.with(server)) } else { None };
    Settings { parts, excluded: keywords.and_then(|keywords| keywords.field(&["exclude_args"])) }
}

/// `functools.wraps` gives a closure the name, the docstring and the signature of another function.
pub fn wraps_another(function: &Function) -> bool {
    decorator(&function.decorators, &["wraps"]).is_some()
}

pub fn parts_of_function<'c>(reader: &Reader<'_, 'c>, at: &Scoped<'c>, settings: Settings<'c>) -> Parts<'c> {
    let Settings { mut parts, excluded } = settings;
    parts.takes_any_case = true;
    let written = if let Kind::Function(function) = &at.code.kind { Some(&**function) } else { None };
    let Some(function) = written.filter(|function| !wraps_another(function)) else {
        return Parts { derived_schema: Some(Schema::unread(at.code.span)), handler: None, is_open: true, ..parts };
    };
    let excluded = excluded.map(|names| reader.evaluator.value(&names));
    let excluded = excluded.as_ref().map_or(&[][..], |names| names.items());
    let own_name = function.name.as_ref().filter(|_| !parts.is_open).map(|(name, span)| text(*span, name.clone()));
    let own_description = pydantic::docstring(function);
    // Another decorator may supply the docstring.
    parts.is_open |= function.decorators.len() > 1 && parts.description.is_none() && own_description.is_none();
    let derived_schema = Some(match parts.schema.as_ref().filter(|model| matches!(model.code.kind, Kind::Name(_))) {
        Some(model) => pydantic::of_type(&reader.evaluator, model),
        None => pydantic::of_function(&reader.evaluator, at, function, excluded),
    });
    Parts { own_name, own_description, derived_schema, handler: Some(at.clone()), ..parts }
}

/// A mounted server's tools are read where they are defined, and get the prefix that they are given here.
fn mount<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'_, 'c>, call: &Call<'c>) {
    let positional = || call.arguments.iter().filter(|argument| !argument.code.is_object());
    let is_text = |argument: &&Scoped| reader.evaluator.value(argument).as_str().is_some();
    let prefix =
        call.keyword(&["prefix", "namespace"]).or_else(|| positional().find(is_text).or(positional().nth(1)).cloned());
    let server = call.keyword(&["server"]).or_else(|| positional().find(|argument| !is_text(argument)).cloned());
    let prefix = prefix.map(|prefix| reader.evaluator.value(&prefix)).filter(|prefix| !prefix.is_null());
    let prefix = prefix.as_ref().map(|prefix| prefix.as_str());
    // A web framework mounts an application at a path.
    if prefix.flatten().is_some_and(|path| path.contains('/')) {
        return;
    }
    let server =
        server.filter(|server| matches!(server.code.kind, Kind::Name(_) | Kind::Member(..)) && !server.is_passed_in());
    match (&server, prefix) {
        _ if call.keyword(&["tool_names"]).is_some() => reader.gap(site.span(), "tools are renamed", Hidden::Written),
        (Some(server), Some(Some(prefix))) => add_prefix(reader, server, prefix),
        (_, Some(_)) => reader.gap(site.span(), "tools are mounted under a prefix that is computed", Hidden::Prefixed),
        _ => {}
    }
    reader.forward(server.as_ref().unwrap_or(site.at), "a server is mounted that was not read", false);
}

fn transform<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'_, 'c>, call: &Call<'c>) {
    let (Some(server), Some(transform)) = (&call.receiver, call.arguments.first().map(Scoped::resolved)) else {
        return;
    };
    let prefix = transform.code.positional().map(|prefix| reader.evaluator.value(&transform.with(prefix)));
    match (transform.code.last_name(), prefix.as_ref().and_then(|prefix| prefix.as_str())) {
        ("Namespace", Some(prefix)) => add_prefix(reader, server, prefix),
        ("Namespace", _) => reader.gap(site.span(), "tools get a prefix that is computed", Hidden::Prefixed),
        _ => reader.gap(site.span(), "a transform may add or rename tools", Hidden::Any),
    }
}

fn add_prefix(reader: &mut Reader, server: &Scoped, prefix: &str) {
    if !prefix.is_empty() {
        let symbol = reader.symbol_of_variable(server);
        reader.scan.ties.prefixes.push((symbol, prefix.to_owned()));
    }
}
