//! Python signatures and Pydantic models as JSON Schema.

use super::Schema;
use crate::syntax::source::code::{Code, Function, Kind, Variable};
use crate::syntax::source::evaluate::{Constant, Evaluator, dedented, member, object, text, unknown};
use crate::syntax::source::scope::Scoped;
use crate::syntax::{Data, Value};

pub fn docstring(function: &Function) -> Option<Constant> {
    let first = function.body.first()?;
    if let Kind::Text(written) = &first.kind { Some(text(first.span, dedented(written))) } else { None }
}

/// Frameworks fill these in themselves: a context, and what a dependency provides.
fn is_injected(at: &Scoped, parameter: &Variable) -> bool {
    const CONTEXTS: &[&str] = &["Context", "MCPContext", "RunContext", "RunContextWrapper", "ToolContext"];
    const PROVIDERS: &[&str] =
        &["Depends", "Resolve", "Progress", "TokenClaim", "InjectedToolArg", "InjectedToolCallId"];
    let is_provider = |code: &Code| {
        let is_current = matches!(code.kind, Kind::Call(..)) && code.last_name().starts_with("Current");
        is_current || PROVIDERS.contains(&code.last_name())
    };
    // A project's own alias of the context cannot be told from a model that another file defines, but by its use.
    let is_context = |code: &Code| {
        let name = code.as_text().map_or(code.last_name(), |quoted| quoted.split([' ', '[']).next().unwrap_or(quoted));
        let is_model = matches!(Scoped { code, scope: at.scope.clone() }.resolved().code.kind, Kind::Class(_));
        !is_model && (CONTEXTS.contains(&name) || (name.ends_with("Context") && parameter.name == "context"))
    };
    let mut is_found = parameter.value.as_ref().is_some_and(is_provider);
    if let Some(annotation) = &parameter.annotation {
        let alias = Scoped { code: annotation, scope: at.scope.clone() }.resolved().code;
        is_found |= is_context(annotation) || is_context(alias);
        if !matches!(alias.kind, Kind::Class(_)) {
            alias.each_local(&mut |inner| {
                is_found |= is_provider(inner) || (inner.as_text().is_none() && is_context(inner));
            });
        }
    }
    is_found || matches!(parameter.name.as_str(), "self" | "cls" | "ctx")
}

/// Without the parameters that are `excluded`.
pub fn of_function<'c>(
    evaluator: &Evaluator,
    at: &Scoped<'c>,
    function: &'c Function,
    excluded: &[Constant],
) -> Schema {
    let is_excluded = |parameter: &Variable| excluded.iter().any(|name| name.as_str() == Some(&parameter.name));
    let parameters = function.parameters.iter().filter(|one| !is_injected(at, one) && !is_excluded(one));
    of_variables(evaluator, at, parameters)
}

fn of_variables<'c>(evaluator: &Evaluator, at: &Scoped<'c>, variables: impl Iterator<Item = &'c Variable>) -> Schema {
    let mut properties = Vec::new();
    for variable in variables {
        properties.push((Some((&*variable.name, variable.span)), of_variable(evaluator, at, variable)));
        if has_alias(variable) {
            properties.push((None, Schema::unread(variable.span)));
        }
    }
    Schema::object(at.code.span, properties)
}

/// Pydantic then takes it under other names.
fn has_alias(variable: &Variable) -> bool {
    let mut found = false;
    for code in variable.annotation.iter().chain(&variable.value) {
        code.each_local(&mut |inner| found |= inner.first_field(&["alias", "validation_alias"]).is_some());
    }
    found
}

fn of_variable<'c>(evaluator: &Evaluator, at: &Scoped<'c>, variable: &'c Variable) -> Schema {
    let untyped = || Schema { span: variable.span, members: Vec::new(), is_required: Some(true) };
    let schema =
        variable.annotation.as_ref().map_or_else(untyped, |annotation| of_type(evaluator, &at.with(annotation)));
    let schema = Schema { is_required: schema.is_required.or(Some(true)), ..schema };
    match variable.value.as_ref().map(|value| at.with(value)) {
        Some(value) if value.resolved().code.last_name() == "Field" => with_field(evaluator, schema, &value.resolved()),
        Some(value) => schema.with("default", evaluator.value(&value)).optional(),
        None => schema,
    }
}

/// Applies Pydantic's `Field(…)`.
fn with_field(evaluator: &Evaluator, mut schema: Schema, field: &Scoped) -> Schema {
    let Kind::Call(_, arguments) = &field.code.kind else { return schema.opened() };
    let keyword = |key: &str| arguments.last().and_then(|keywords| keywords.field(key)).map(|value| field.with(value));
    let positional =
        arguments.first().filter(|first| !matches!(first.kind, Kind::Object(_))).map(|first| field.with(first));
    for (own, key) in [("description", "description"), ("pattern", "pattern"), ("ge", "minimum"), ("le", "maximum")] {
        if let Some(value) = keyword(own) {
            schema = schema.with(key, evaluator.value(&value));
        }
    }
    if keyword("json_schema_extra").is_some() {
        schema = schema.opened();
    }
    match keyword("default").or(positional).filter(|default| default.code.last_name() != "...") {
        Some(default) => schema.with("default", evaluator.value(&default)).optional(),
        None if keyword("default_factory").is_some() => schema.optional(),
        None => schema,
    }
}

pub fn of_type(evaluator: &Evaluator, at: &Scoped) -> Schema {
    let (at, span) = (at.resolved(), at.code.span);
    let each = |types: &'_ [Code]| -> Vec<Schema> {
        types.iter().map(|kind| of_type(evaluator, &Scoped { code: kind, scope: at.scope.clone() })).collect()
    };
    let read = || {
        let arguments = if let Kind::Index(_, arguments) = &at.code.kind { &arguments[..] } else { &[] };
        Some(match (&at.code.kind, at.code.last_name()) {
            (Kind::Null, _) => Schema::of_type(span, "null"),
            (Kind::Union(choices), _) => Schema::any_of(span, each(choices)),
            (Kind::Class(class), _)
                if class.bases.iter().all(|base| matches!(base.last_name(), "BaseModel" | "TypedDict")) =>
            {
                of_variables(evaluator, &at, class.members().filter(|field| field.annotation.is_some()))
            }
            (_, "str") => Schema::of_type(span, "string"),
            (_, "int") => Schema::of_type(span, "integer"),
            (_, "float") => Schema::of_type(span, "number"),
            (_, "bool") => Schema::of_type(span, "boolean"),
            (_, "dict" | "Dict") => {
                Schema::of_type(span, "object").with("additionalProperties", object(span, Vec::new()))
            }
            (_, "list" | "List" | "Sequence" | "set") => Schema::of_type(span, "array")
                .with("items", each(arguments).pop().map_or_else(|| unknown(span), Schema::finish)),
            (_, "Union") => Schema::any_of(span, each(arguments)),
            (_, "Optional") => {
                Schema::any_of(span, each(arguments).into_iter().chain([Schema::of_type(span, "null")]).collect())
            }
            (_, "Literal") => {
                let values = Value::new(
                    span,
                    Data::Array(arguments.iter().map(|value| evaluator.value(&at.with(value))).collect()),
                );
                Schema { span, members: vec![member("enum", values)], is_required: Some(true) }
            }
            (_, "Annotated") => arguments.iter().skip(1).fold(each(arguments.get(..1)?).pop()?, |schema, note| {
                let note = at.with(note).resolved();
                match evaluator.value(&note) {
                    _ if note.code.last_name() == "Field" => with_field(evaluator, schema, &note),
                    description if description.as_str().is_some() => schema.with("description", description),
                    _ => schema.opened(),
                }
            }),
            _ => return None,
        })
    };
    evaluator.step(0, read).unwrap_or_else(|| Schema::unread(span))
}
