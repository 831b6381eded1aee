//! Zod schemas as JSON Schema.

use super::Schema;
use crate::syntax::source::code::{Code, Kind};
use crate::syntax::source::evaluate::{Constant, Evaluator, member, more, object, text, unknown};
use crate::syntax::source::scope::Scoped;
use crate::syntax::{Data, Member, Value};
use crate::text::Span;

/// `z`, or what a compiler makes of it, such as `zod_1.z`.
fn is_namespace(code: &Code) -> bool {
    let name = code.last_name().trim_end_matches(|c: char| c.is_ascii_digit() || c == '_' || c == '$');
    match &code.kind {
        Kind::Member(outer, _) if matches!(name, "coerce" | "default" | "iso") => is_namespace(outer),
        Kind::Name(_) | Kind::Member(..) => matches!(name, "z" | "zod" | "import_zod" | "external_exports"),
        _ => false,
    }
}

/// Whether it starts as a Zod object does, or is a plain object of Zod schemas.
pub fn is_shape(code: &Code) -> bool {
    let starts_with = |code: &Code, methods: &[&str]| {
        let mut chain = std::iter::successors(Some(code), |code| match &code.kind {
            Kind::Call(inner, _) | Kind::Member(inner, _) => Some(&**inner),
            _ => None,
        });
        chain.any(|link| matches!(&link.kind, Kind::Member(z, method) if is_namespace(z) && (methods.is_empty() || methods.contains(&&**method))))
    };
    match &code.kind {
        Kind::Object(fields) => {
            fields.iter().any(|field| starts_with(&field.value, &[]))
                && code.first_field(&["inputSchema", "schema", "parameters"]).is_none()
        }
        _ => starts_with(code, &["object", "strictObject"]),
    }
}

/// A Zod object, or a plain object of Zod schemas.
pub fn shape(evaluator: &Evaluator, at: &Scoped) -> Schema {
    if !matches!(at.resolved().code.kind, Kind::Object(_)) {
        let built = at.resolved().result().and_then(|result| evaluator.step(0, || Some(shape(evaluator, &result))));
        return built.unwrap_or_else(|| schema(evaluator, at));
    }
    let properties = evaluator.fields(at).into_iter().map(|(key, value)| (key, schema(evaluator, &value)));
    Schema::object(at.code.span, properties.collect())
}

fn schema(evaluator: &Evaluator, at: &Scoped) -> Schema {
    let resolved = at.resolved();
    let read = || {
        let Kind::Call(callee, arguments) = &resolved.code.kind else { return None };
        let first = arguments.first().map(|first| resolved.with(first));
        match &callee.kind {
            _ if matches!(callee.last_name(), "zodToJsonSchema" | "toJSONSchema" | "zodSchema") => {
                Some(schema(evaluator, &first?))
            }
            Kind::Member(receiver, method) if is_namespace(receiver) => {
                start(evaluator, resolved.code.span, method, first)
            }
            Kind::Member(receiver, method) => {
                modify(evaluator, schema(evaluator, &resolved.with(receiver)), method, first)
            }
            _ => Some(schema(evaluator, &resolved.result()?)),
        }
    };
    evaluator.step(0, read).unwrap_or_else(|| Schema::unread(at.code.span))
}

fn start(evaluator: &Evaluator, span: Span, method: &str, first: Option<Scoped>) -> Option<Schema> {
    let of_type = |kind| Schema::of_type(span, kind);
    Some(match method {
        "string" => of_type("string"),
        "url" | "email" | "uuid" | "datetime" | "date" => of_type("string").with("format", unknown(span)),
        "number" => of_type("number"),
        "int" => of_type("integer"),
        "boolean" => of_type("boolean"),
        "enum" => of_type("string")
            .with("enum", Some(evaluator.value(&first?)).filter(Value::is_array).unwrap_or_else(|| unknown(span))),
        "literal" => Schema { span, members: vec![member("const", evaluator.value(&first?))], is_required: Some(true) },
        "array" => of_type("array").with("items", schema(evaluator, &first?).finish()),
        "object" | "strictObject" => shape(evaluator, &first?),
        "record" => of_type("object").with("additionalProperties", object(span, Vec::new())),
        "optional" => schema(evaluator, &first?).optional(),
        "union" => {
            let list = first?.resolved();
            let Kind::Array(choices) = &list.code.kind else { return None };
            Schema::any_of(span, choices.iter().map(|choice| schema(evaluator, &list.with(choice))).collect())
        }
        _ => return None,
    })
}

fn modify(evaluator: &Evaluator, base: Schema, method: &str, first: Option<Scoped>) -> Option<Schema> {
    let span = base.span;
    Some(match method {
        "describe" => base.with("description", evaluator.value(&first?)),
        "optional" | "nullish" => base.optional(),
        "default" | "prefault" => base.with("default", evaluator.value(&first?)).optional(),
        "int" => base.with("type", text(span, "integer")),
        "regex" | "url" | "email" | "uuid" | "datetime" => base.with("pattern", unknown(span)),
        "passthrough" | "loose" | "catchall" => base.with("additionalProperties", Value::new(span, Data::Bool(true))),
        "array" => Schema::of_type(span, "array").with("items", base.finish()),
        "extend" | "merge" => merged(base, shape(evaluator, &first?)),
        "min" | "gte" if base.is_number() => base.with("minimum", evaluator.value(&first?)),
        "max" | "lte" if base.is_number() => base.with("maximum", evaluator.value(&first?)),
        "min" | "max" | "length" | "positive" | "nonnegative" | "gt" | "gte" | "lt" | "lte" | "nonempty" | "trim"
        | "strict" | "refine" | "superRefine" => base,
        "nullable" | "transform" | "meta" | "or" | "pipe" => base.opened(),
        _ => return None,
    })
}

fn merged(base: Schema, added: Schema) -> Schema {
    let span = base.span;
    let (mut properties, mut required) = (Vec::new(), Vec::new());
    for part in [base.finish(), added.finish()] {
        if !part.has("properties") {
            properties.push(more(span));
            required.push(unknown(span));
        }
        // A later field takes the place of an earlier one, and of its being required.
        let is_redefined =
            |name: &str| part.get("properties").is_some_and(|own| name != Member::SPREAD && own.has(name));
        properties.retain(|property: &Member| !is_redefined(&property.key));
        required.retain(|name: &Constant| !name.as_str().is_some_and(is_redefined));
        properties.extend_from_slice(part.members_of("properties"));
        required.extend_from_slice(part.items_of("required"));
    }
    Schema::of_type(span, "object")
        .with("properties", object(span, properties))
        .with("required", Value::new(span, Data::Array(required)))
}
