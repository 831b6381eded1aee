//! From the parts of a definition, as they are written, to a tool.

use super::constants::constant_in;
use super::{HANDLER_KEYS, NAME_KEYS, Parts, Recogniser, SCHEMA_KEYS};
use crate::syntax::source::code::Kind;
use crate::syntax::source::evaluate::{Constant, member, more, object};
use crate::syntax::source::scope::Scoped;
use crate::syntax::source::zod::{self, Schema};
use crate::syntax::source::{COMPUTED_NAME, Definition, signature};
use crate::text::Span;

impl Recogniser<'_> {
    pub(super) fn parts_of<'c>(&self, settings: &Scoped<'c>) -> Parts<'c> {
        let fields = self.evaluator.fields(settings);
        let field = |keys: &[&str]| {
            keys.iter()
                .find_map(|wanted| fields.iter().rfind(|(key, _)| key.is_some_and(|(key, _)| key == *wanted)))
                .map(|(_, value)| value.clone())
        };
        Parts {
            name: field(NAME_KEYS).map(|name| self.evaluator.value(&name)),
            description: field(&["description", "description_override"])
                .map(|description| self.evaluator.value(&description)),
            schema: field(SCHEMA_KEYS),
            annotations: field(&["annotations"]),
            handler: field(HANDLER_KEYS),
            is_versioned: field(&["version"]).is_some(),
            is_open: fields.iter().any(|(key, _)| key.is_none()),
        }
    }

    pub(super) fn define_object(
        &mut self,
        settings: &Scoped,
        name: Option<Constant>,
        owner: (String, Span),
        is_conditional: bool,
    ) {
        if self.taken.insert(settings.code.span) {
            let parts = self.parts_of(settings);
            self.define(
                settings.code.span,
                Parts { name: name.or(parts.name.clone()), ..parts },
                None,
                owner,
                is_conditional,
            );
        }
    }

    /// A schema as JSON Schema, and whether it was derived from something else.
    pub(super) fn schema(&self, written: &Scoped) -> (Constant, bool) {
        let at = written.resolved();
        let is_json_schema = at.field(&["type"]).is_some_and(|kind| self.evaluator.value(&kind).as_str().is_some())
            || at.code.field("properties").is_some_and(|properties| matches!(properties.kind, Kind::Object(_)));
        match &at.code.kind {
            Kind::Object(_) if is_json_schema => (self.evaluator.value(&at), false),
            Kind::Call(callee, arguments)
                if callee.last_name() == "jsonSchema" || callee.last_name() == "fromJsonSchema" =>
            {
                (self.evaluator.value(&at.with(arguments.first().unwrap_or(callee))), false)
            }
            Kind::Call(callee, _)
                if let Kind::Member(model, _) = &callee.kind
                    && self.is_python =>
            {
                (signature::of_type(&self.evaluator, &at.with(model)).finish(), true)
            }
            _ => (zod::shape(&self.evaluator, written).finish(), true),
        }
    }

    pub(super) fn define(
        &mut self,
        span: Span,
        parts: Parts,
        signature: Option<Schema>,
        owner: (String, Span),
        is_conditional: bool,
    ) {
        let Some(name) = parts.name else { return self.gap(span, COMPUTED_NAME) };
        let constant =
            name.as_str().is_none().then(|| constant_in(name.span.slice(self.text)).unwrap_or_default().to_owned());
        let handler = parts.handler.map(|handler| handler.resolved());
        let picked = || {
            let Kind::Function(function) = &handler.as_ref()?.code.kind else { return None };
            let properties =
                function.picked.iter().map(|(name, span)| (Some((name.as_str(), *span)), Schema::unread(*span)));
            (!function.picked.is_empty()).then(|| Schema::object(span, properties.collect()))
        };
        let derived = |schema: Schema| (schema.finish(), true);
        let (schema, has_derived_schema) = signature
            .map(derived)
            .or(parts.schema.map(|schema| self.schema(&schema)))
            .or_else(|| picked().map(derived))
            .unzip();
        let annotations = parts.annotations.map(|written| match &written.resolved().code.kind {
            Kind::Call(_, keywords) if self.is_python && keywords.len() == 1 => {
                signature::hints(&self.evaluator, &written.resolved().with(&keywords[0]))
            }
            _ => self.evaluator.value(&written),
        });
        let fields = [
            ("name", Some(name)),
            ("description", parts.description),
            ("inputSchema", schema),
            ("annotations", annotations),
        ];
        let members = fields
            .into_iter()
            .filter_map(|(key, value)| Some(member(key, value?)))
            .chain(parts.is_open.then(|| more(span)));
        let definition = Definition {
            tool: object(span, members.collect()),
            owner,
            is_conditional: is_conditional || parts.is_versioned,
            has_derived_schema: has_derived_schema == Some(true),
            handler: handler.map(|handler| handler.code.span),
        };
        match constant {
            Some(constant) => self.scan.unnamed.push((constant, definition)),
            None => self.scan.definitions.push(definition),
        }
    }
}
