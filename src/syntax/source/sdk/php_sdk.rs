//! The official PHP SDK and php-mcp, which mark a method, and Laravel MCP, which has a class for each tool.

use crate::syntax::source::Hidden;
use crate::syntax::source::code::{Class, Code, Function, Kind, decorator};
use crate::syntax::source::evaluate::{Constant, text};
use crate::syntax::source::lower::UNREAD;
use crate::syntax::source::recognise::{Call, Parts, Reader, Site};
use crate::syntax::source::schema::{Schema, typed};
use crate::syntax::source::scope::Scoped;

/// The server fills these in itself.
const INJECTED: &[&str] = &["RequestContext", "ClientGateway", "Context", "SessionInterface"];

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &mut Site<'_, 'c>) {
    let decorators = site.function().map(|one| &one.decorators).or(site.class().map(|one| &one.decorators));
    if let Some(mark) = decorators.and_then(|all| decorator(all, &["McpTool", "Tool"])) {
        return marked(reader, site, mark);
    }
    let extends = |class: &Class, base| {
        reader.text.contains("Laravel\\Mcp") && class.bases.iter().any(|own| own.last_name() == base)
    };
    match (site.class(), &site.call) {
        (Some(class), _) if extends(class, "Tool") && !reader.text.contains("abstract class") => {
            laravel(reader, site, class)
        }
        (Some(class), _) if extends(class, "Server") => reader.scan.servers += 1,
        (_, Some(call)) if reader.speaks_of_mcp => match (call.receiver_name(), call.name) {
            ("Server", "builder" | "make") => reader.creates_server(call),
            (_, "addTool" | "withTool") => {
                let positional = |at: usize| call.arguments.get(at).filter(|one| !one.code.is_object()).cloned();
                let (name, description) = (call.keyword(&["name"]).or(positional(1)), call.keyword(&["description"]));
                // Without a name, `[Desk::class, 'lend']` is called for its method.
                let method = || {
                    let handler = call.arguments.first()?;
                    if let Kind::Array(pair) = &handler.code.kind { Some(handler.with(pair.get(1)?)) } else { None }
                };
                let (name, schema) = (name.or_else(method), call.keyword(&["inputSchema"]));
                reader.define(
                    site.span(),
                    Parts { name, description, schema, is_open: true, ..Parts::default() },
                    site.around,
                );
            }
            (_, UNREAD) => reader.gap(site.at.code.head(), "a file could not be parsed", Hidden::Written),
            _ => {}
        },
        _ => {}
    }
}

/// `#[McpTool]` on a method, or on a class that can be invoked.
fn marked<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'_, 'c>, mark: &'c Code) {
    let is_known = mark.last_name() == "McpTool";
    let invoked = || site.class()?.members().find(|member| member.name == "__invoke")?.value.as_ref();
    let handler = invoked().unwrap_or(site.at.code);
    let function =
        if let Kind::Function(function) = &handler.kind { Some(&**function).filter(|_| is_known) } else { None };
    let given = |key, at: usize| {
        mark.keyword(key).or(mark.arguments().get(at).filter(|one| !one.is_object())).map(|code| site.at.with(code))
    };
    let parts = Parts {
        name: given("name", 0),
        own_name: site.around.label.filter(|_| is_known).map(|(name, span)| text(span, name.to_owned())),
        description: given("description", 1),
        own_description: function.and_then(summary),
        derived_schema: function.map(|function| of_signature(reader, site.at, function)),
        is_guess: !is_known,
        is_open: !is_known || site.class().is_some(),
        ..Parts::default()
    };
    if is_known || parts.name.is_some() {
        reader.define(site.span(), parts, site.around);
    }
}

/// The lines of a doc comment, without their stars.
fn doc_lines(function: &Function) -> impl Iterator<Item = &str> {
    let doc = decorator(&function.decorators, &["doc"]).and_then(Code::positional).and_then(Code::as_text);
    doc.into_iter().flat_map(str::lines).map(|line| line.trim().trim_start_matches('*').trim())
}

fn summary(function: &Function) -> Option<Constant> {
    let lines: Vec<&str> = doc_lines(function).take_while(|line| !line.starts_with('@')).collect();
    Some(text(decorator(&function.decorators, &["doc"])?.span, lines.join("\n").trim().to_owned()))
}

fn of_signature<'c>(reader: &Reader<'_, 'c>, at: &Scoped<'c>, function: &'c Function) -> Schema {
    let taken = function
        .parameters
        .iter()
        .filter(|one| !one.annotation.as_ref().is_some_and(|kind| INJECTED.contains(&kind.last_name())));
    let properties = taken.map(|parameter| {
        let in_doc = doc_lines(function)
            .find_map(|line| line.strip_prefix("@param")?.split_once(&format!("${} ", parameter.name)));
        let in_schema = decorator(&parameter.decorators, &["Schema"]).and_then(|schema| schema.keyword("description"));
        let description = in_schema.map(|given| reader.evaluator.value(&at.with(given)));
        let schema = typed::of_variable(
            parameter,
            description.or(in_doc.map(|(_, rest)| text(parameter.span, rest.trim().to_owned()))),
        );
        (
            Some((parameter.name.clone(), parameter.span)),
            Schema { is_required: Some(parameter.value.is_none()), ..schema },
        )
    });
    // `#[Schema]` on the method may give it others.
    let more = decorator(&function.decorators, &["Schema"]).map(|schema| (None, Schema::unread(schema.span)));
    typed::of_properties(at.code.span, properties.chain(more).collect())
}

fn laravel<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'_, 'c>, class: &'c Class) {
    let at = site.at.entered();
    let member = |key: &str| class.members().find(|one| one.name.trim_start_matches("this.") == key)?.value.as_ref();
    let given = |key: &str, attribute| {
        let own = member(key).map(|value| {
            if let Kind::Function(getter) = &value.kind { getter.only_result().unwrap_or(value) } else { value }
        });
        decorator(&class.decorators, &[attribute]).and_then(Code::positional).or(own).map(|code| at.with(code))
    };
    // Laravel puts a hyphen before every capital.
    let kebab = class
        .name
        .char_indices()
        .flat_map(|(index, c)| (index > 0 && c.is_uppercase()).then_some('-').into_iter().chain(c.to_lowercase()));
    let parts = Parts {
        name: given("name", "Name"),
        own_name: site.around.label.map(|(_, span)| text(span, kebab.collect::<String>())),
        description: given("description", "Description"),
        derived_schema: given("schema", "").map(|fields| of_builders(reader, &fields)),
        // It has a description in any case, made from its name.
        is_open: true,
        ..Parts::default()
    };
    reader.define(site.span(), parts, site.around);
}

/// `['city' => $schema->string()->description('…')->required()]`.
fn of_builders(reader: &Reader, fields: &Scoped) -> Schema {
    if matches!(&fields.code.kind, Kind::Array(none) if none.is_empty()) {
        return Schema::object(fields.code.span, Vec::new());
    }
    let properties = reader.evaluator.fields(fields).into_iter().map(|(key, built)| {
        let chain = std::iter::successors(Call::of(&built), |call| Call::of(call.receiver.as_ref()?));
        let schema = chain.fold(Schema::unread(built.code.span).optional(), |schema, call| {
            match (call.name, &call.arguments[..]) {
                ("description", [given]) => schema.with("description", reader.evaluator.value(given)),
                ("required", []) => Schema { is_required: Some(true), ..schema },
                _ => schema,
            }
        });
        (key, schema)
    });
    Schema::object(fields.code.span, properties.collect())
}
