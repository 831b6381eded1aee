//! A tool's parameters, however they are stated, as JSON Schema.

pub mod pydantic;
pub mod typed;
pub mod zod;

use super::code::{Code, Kind};
use super::evaluate::{Constant, Evaluator, member, more, object, placed, text, unknown};
use super::scope::Scoped;
use crate::syntax::{Data, Member, Value, json};
use crate::text::Span;

/// What stands where a tool's schema goes, as JSON Schema, and whether that was derived from something else.
pub fn read(evaluator: &Evaluator, written: &Scoped, source: &str) -> (Constant, bool) {
    let at = written.resolved();
    let at = at.result().map_or(at, |result| result.resolved());
    let is_json_schema = at.field(&["type"]).is_some_and(|kind| evaluator.value(&kind).as_str().is_some())
        || at.code.field("properties").is_some_and(Code::is_object);
    match (&at.code.kind, at.code.last_name()) {
        (Kind::Object(_), _) if is_json_schema => (evaluator.value(&at), false),
        (Kind::Text(_) | Kind::Join(_), _) if let Some(schema) = parsed(&evaluator.value(&at), source) => {
            (schema, false)
        }
        (Kind::Call(_, arguments), "jsonSchema" | "fromJsonSchema") if let Some(first) = arguments.first() => {
            (evaluator.value(&at.with(first)), false)
        }
        (Kind::Call(callee, _), "model_json_schema" | "schema") if let Kind::Member(model, _) = &callee.kind => {
            (pydantic::of_type(evaluator, &at.with(model)).finish(), true)
        }
        (Kind::Call(..), _) if let Some(schema) = typed::built(evaluator, &at) => schema,
        _ => (zod::shape(evaluator, &at).finish(), true),
    }
}

/// What gives a schema its fields, in `zodToJsonSchema(Lend)`, `Lend.shape` and `Lend.model_json_schema()`.
pub fn named_by<'c>(written: &Scoped<'c>) -> Scoped<'c> {
    let at = written.resolved();
    let inner = match &at.code.kind {
        Kind::Member(object, key) if key == "shape" => Some(&**object),
        Kind::Call(callee, arguments) => match (callee.last_name(), &callee.kind) {
            ("zodToJsonSchema" | "toJSONSchema" | "zodSchema" | "object", _) => arguments.first(),
            ("model_json_schema", Kind::Member(model, _)) => Some(&**model),
            _ => None,
        },
        _ => None,
    };
    inner.map_or(at.clone(), |inner| at.with(inner))
}

/// The JSON that a string holds, with its places in the source.
fn parsed(string: &Constant, source: &str) -> Option<Constant> {
    let string = string.string()?;
    let root = json::parse(string.text).ok().filter(Value::is_object)?;
    let mut tracer = string.tracer(source);
    Some(placed(&root, &mut |span| tracer.locate(span)))
}

/// A schema in the making.
pub struct Schema {
    pub span: Span,
    pub members: Vec<Member<'static>>,
    /// Nothing if there is no telling.
    pub is_required: Option<bool>,
}

impl Schema {
    pub fn of_type(span: Span, kind: &'static str) -> Self {
        Self { span, members: vec![member("type", text(span, kind))], is_required: Some(true) }
    }

    pub fn unread(span: Span) -> Self {
        Self { span, members: vec![more(span)], is_required: None }
    }

    pub fn with(mut self, key: &'static str, value: Constant) -> Self {
        self.members.retain(|member| member.key != key);
        self.members.push(member(key, value));
        self
    }

    pub fn is_number(&self) -> bool {
        self.members.iter().any(|one| one.key == "type" && matches!(one.value.as_str(), Some("number" | "integer")))
    }

    pub fn optional(self) -> Self {
        Self { is_required: Some(false), ..self }
    }

    /// What it takes cannot be read from its parts.
    pub fn opened(mut self) -> Self {
        self.members.push(more(self.span));
        self
    }

    pub fn any_of(span: Span, choices: Vec<Schema>) -> Self {
        let choices = Value::new(span, Data::Array(choices.into_iter().map(Schema::finish).collect()));
        Self { span, members: vec![member("anyOf", choices)], is_required: Some(true) }
    }

    /// A property without a name stands for properties that are not known.
    pub fn object(span: Span, properties: Vec<(Option<(&str, Span)>, Schema)>) -> Self {
        let (mut members, mut required) = (Vec::new(), Vec::new());
        for (key, schema) in properties {
            let Some((name, at)) = key else {
                members.push(more(span));
                required.push(unknown(span));
                continue;
            };
            required.extend(
                schema
                    .is_required
                    .map_or(Some(unknown(at)), |is_required| is_required.then(|| text(at, name.to_owned()))),
            );
            members.push(Member::new(name.to_owned().into(), at, schema.finish()));
        }
        Self::of_type(span, "object")
            .with("properties", object(span, members))
            .with("required", Value::new(span, Data::Array(required)))
    }

    pub fn finish(self) -> Constant {
        object(self.span, self.members)
    }
}
