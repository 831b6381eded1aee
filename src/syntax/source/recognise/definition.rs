//! From the parts of a definition, as they are written, to a tool.

use super::lists::Forwarded;
use super::{Reader, Surroundings};
use crate::syntax::source::code::Kind;
use crate::syntax::source::evaluate::{Constant, member, more, object, unknown};
use crate::syntax::source::link::{Borrowed, Piece};
use crate::syntax::source::schema::{self, Schema};
use crate::syntax::source::scope::Scoped;
use crate::syntax::source::{Definition, Gap, HINTS, Hidden};
use crate::text::{Span, names};

pub const SCHEMA_KEYS: &[&str] = &[
    "inputSchema", "input_schema", "parameters", "schema", "args", "paramsSchema", "argsShape", "args_schema", "input",
    "rawInputSchema", "input_model", "args_model", "params_model",
];
pub const HANDLER_KEYS: &[&str] = &["execute", "handler", "handle", "func", "run", "invoke", "callback", "tool", "fn"];
pub const NAME_KEYS: &[&str] = &["name", "toolName", "name_override"];

pub fn is_tool_name(text: &str) -> bool {
    (1..=128).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
}

/// The parts of a definition, as they are written.
#[derive(Default)]
pub struct Parts<'c> {
    pub name: Option<Scoped<'c>>,
    /// The name that it has if it is given none, such as its function's.
    pub own_name: Option<Constant>,
    pub description: Option<Scoped<'c>>,
    /// The description that it has if it is given none, such as a doc comment.
    pub own_description: Option<Constant>,
    pub schema: Option<Scoped<'c>>,
    /// In place of `schema`: the one that follows from a signature or from options.
    pub derived_schema: Option<Schema>,
    /// The struct from which `derived_schema` follows, which may be in another file.
    pub request: Option<Scoped<'c>>,
    pub annotations: Option<Scoped<'c>>,
    /// Its SDK also respells the keys of annotations that are a plain object.
    pub takes_any_case: bool,
    /// A function of the project takes them, and may give the SDK annotations of other names.
    pub is_wrapped: bool,
    /// Annotations that are given one by one.
    pub hints: Vec<(&'static str, Scoped<'c>)>,
    pub handler: Option<Scoped<'c>>,
    /// The server that it is registered on.
    pub server: Option<Scoped<'c>>,
    pub written_name: Option<String>,
    /// It is one of several versions of a tool, of which one is served.
    pub is_versioned: bool,
    pub is_disabled: bool,
    pub is_guess: bool,
    /// Parts that are not here may be there all the same.
    pub is_open: bool,
}

impl<'c> Reader<'_, 'c> {
    /// The parts that an object, or a call's named arguments, give under their usual keys.
    pub fn parts_of(&self, settings: &Scoped<'c>) -> Parts<'c> {
        let fields = self.evaluator.fields(settings);
        let field = |keys: &[&str]| {
            keys.iter()
                .find_map(|wanted| fields.iter().rfind(|(key, _)| key.is_some_and(|(key, _)| key == *wanted)))
                .map(|(_, value)| value.clone())
        };
        Parts {
            name: field(NAME_KEYS),
            description: field(&["description", "description_override"]),
            schema: field(SCHEMA_KEYS),
            annotations: field(&["annotations", "toolAnnotations"]),
            handler: field(HANDLER_KEYS),
            is_versioned: field(&["version"]).is_some(),
            is_disabled: field(&["enabled"]).is_some_and(|on| self.evaluator.value(&on).as_bool() == Some(false)),
            is_open: fields.iter().any(|(key, _)| key.is_none()),
            ..Parts::default()
        }
    }

    /// Defines the tool that `settings` describe, unless that is done. `complete` may add to its parts.
    pub fn define_object(
        &mut self,
        settings: &Scoped<'c>,
        around: &Surroundings,
        complete: impl FnOnce(&mut Parts<'c>),
    ) {
        if self.taken.insert(settings.code.span) {
            let mut parts = self.parts_of(settings);
            complete(&mut parts);
            self.define(settings.code.span, parts, around);
        }
    }

    pub fn define(&mut self, span: Span, mut parts: Parts<'c>, around: &Surroundings) {
        if let Some((name, reason, hides)) = parts.name.as_ref().and_then(|name| self.usual_name(&name.resolved())) {
            self.gap(span, reason, hides);
            parts.name = Some(name);
        }
        let written_name = parts.name.clone();
        let wraps = parts.schema.as_ref().is_some_and(|schema| {
            matches!(&schema.code.kind, Kind::Object(fields) if fields.len() == 1 && fields[0].name().is_some())
        });
        let definition = self.definition(span, parts, around);
        if definition.tool.str_of("name").is_some() {
            self.scan.definitions.push(definition);
            return;
        }
        let name = written_name.map(|name| name.resolved());
        let hides = name.as_ref().map_or(Hidden::Written, |name| self.hidden_by(name));
        self.forwarded.push(Forwarded {
            envelope: definition.tool.get("inputSchema").filter(|_| wraps).cloned(),
            gap: Gap { span, reason: "a tool's name is computed, or comes from a file that was not read", hides },
            // In `tool.name`, the tool may have been read where it is made.
            tools: name.as_ref().and_then(|name| match &name.code.kind {
                Kind::Member(tool, key) if NAME_KEYS.iter().any(|one| one.eq_ignore_ascii_case(key)) => {
                    Some(name.with(tool))
                }
                _ => Some(name.clone()).filter(Scoped::is_passed_in),
            }),
            named_by: name.and_then(|name| self.evaluator.pieces(&name)).map(|pieces| (pieces, definition)),
            takes_functions: false,
        });
    }

    /// The name that a tool has unless its caller says otherwise: in `given || "lend"` and in `prefix + "lend"`.
    fn usual_name(&self, name: &Scoped<'c>) -> Option<(Scoped<'c>, &'static str, Hidden)> {
        let is_whole = |part: &Scoped| {
            self.evaluator.value(part).as_str().is_some_and(|name| name.starts_with(char::is_alphabetic))
        };
        match &name.code.kind {
            Kind::Branch(choices)
                if let [_, fallback] = &choices[..]
                    && fallback.as_text().is_some() =>
            {
                Some((name.with(fallback), "a tool may be given another name", Hidden::Written))
            }
            // A helper gives the name as it is, or with a prefix if one is set.
            Kind::Call(..) if self.evaluator.value(name).is_unknown() => {
                let (_, inside) = name.entered_call()?;
                let mut results = Vec::new();
                inside.code.each_local(&mut |code| match &code.kind {
                    Kind::Return(result) if let Kind::Branch(choices) = &result.kind => {
                        results.extend(choices.iter().skip(1))
                    }
                    Kind::Return(result) => results.push(result),
                    _ => {}
                });
                let plain = results.iter().map(|result| inside.with(result).resolved()).find(|result| is_whole(result));
                let prefixed = || Some(self.usual_name(&inside.with(results.first()?))?.0);
                Some((plain.or_else(prefixed)?, "tools get a prefix that is computed", Hidden::Prefixed))
            }
            Kind::Join(parts) => {
                let parts: Vec<Scoped> =
                    parts.iter().filter(|part| part.as_text() != Some("")).map(|part| name.with(part)).collect();
                let [prefix, own] = &parts[..] else { return None };
                let is_prefixed = prefix.resolved().is_passed_in() && is_whole(own);
                is_prefixed.then(|| (own.clone(), "tools get a prefix that is computed", Hidden::Prefixed))
            }
            _ => None,
        }
    }

    /// For a function of another file: it is the tool if that file was read, and else `parts` are all that is known.
    pub fn define_unless_found(&mut self, function: &Scoped<'c>, parts: Parts<'c>, around: &Surroundings) {
        let definition = self.definition(function.code.span, parts, around);
        let name = vec![Piece::Text(definition.tool.str_of("name").unwrap_or_default().to_owned())];
        self.forward(function, "a function is registered that was not read", true);
        self.forwarded.last_mut().into_iter().for_each(|last| last.named_by = Some((name.clone(), definition.clone())));
    }

    /// A name that is put together need not be written out anywhere.
    fn hidden_by(&self, name: &Scoped) -> Hidden {
        let Kind::Join(parts) = &name.code.kind else { return Hidden::Written };
        let pieces: Vec<Constant> = parts.iter().map(|part| self.evaluator.value(&name.with(part))).collect();
        let pattern: String = pieces.iter().map(|piece| piece.as_str().unwrap_or("*")).collect();
        // All that a prefix is put before is written out.
        let is_prefix = pattern.ends_with('*') && !pattern.contains(char::is_alphanumeric);
        if is_prefix { Hidden::Prefixed } else { Hidden::Matching(pattern) }
    }

    pub fn definition(&mut self, span: Span, mut parts: Parts<'c>, around: &Surroundings) -> Definition {
        let handler = parts.handler.take().map(|handler| handler.resolved());
        let picked = || {
            let Kind::Function(function) = &handler.as_ref()?.code.kind else { return None };
            let properties =
                function.picked.iter().map(|(name, span)| (Some((name.as_str(), *span)), Schema::unread(*span)));
            (!function.picked.is_empty()).then(|| Schema::object(span, properties.collect()))
        };
        let derived = |schema: Schema| (schema.finish(), true);
        let stated = parts.derived_schema.take().map(derived);
        let (schema, has_derived_schema) = stated
            .or_else(|| Some(schema::read(&self.evaluator, parts.schema.as_ref()?, self.text)))
            .or_else(|| picked().map(derived))
            .unzip();
        let description = parts.description.as_ref().map(|written| self.evaluator.value(written));
        let unread = parts.description.as_ref().filter(|_| description.as_ref().is_some_and(Constant::is_unknown));
        let borrowed = Borrowed {
            description: unread.and_then(|written| self.evaluator.pieces(written)),
            schema: parts
                .request
                .as_ref()
                .or(parts.schema.as_ref())
                .and_then(|schema| schema::named_by(schema).symbol()),
        };
        let name = parts.name.as_ref().map(|name| self.evaluator.value(name)).or(parts.own_name.take());
        let fields = [
            ("name", name.or(Some(unknown(span)))),
            ("description", description.or(parts.own_description.take())),
            ("inputSchema", schema),
            ("annotations", self.annotations(&parts)),
        ];
        let members = fields.into_iter().filter_map(|(key, value)| Some(member(key, value?)));
        Definition {
            tool: object(span, members.chain(parts.is_open.then(|| more(span))).collect()),
            owner: self.owner(span, &parts, around),
            is_conditional: around.is_conditional || parts.is_versioned,
            is_disabled: parts.is_disabled,
            is_guess: parts.is_guess,
            has_derived_schema: has_derived_schema == Some(true),
            handler: handler.map(|handler| handler.code.span),
            written_name: parts.written_name,
            borrowed,
        }
    }

    /// SDKs take the hints in their language's own case, and put them on the wire in MCP's.
    fn annotations(&self, parts: &Parts) -> Option<Constant> {
        let value = |written: &Scoped| self.evaluator.value(written);
        if let Some((_, first)) = parts.hints.first() {
            return Some(object(
                first.code.span,
                parts.hints.iter().map(|(key, hint)| member(*key, value(hint))).collect(),
            ));
        }
        let written = parts.annotations.as_ref()?.resolved();
        let is_converted = !written.code.is_object() || parts.takes_any_case;
        let fields = written.code.arguments().last().map_or(written.clone(), |keywords| written.with(keywords));
        if !fields.code.is_object() {
            return Some(value(&written));
        }
        let mut members = self.evaluator.members(&fields, &value);
        for member in members.iter_mut().filter(|_| is_converted || parts.is_wrapped) {
            let key = names::fold(&member.key);
            let is_meant = |hint: &&str| {
                names::fold(hint)
                    .strip_prefix(&key)
                    .is_some_and(|rest| rest.is_empty() || (parts.is_wrapped && rest == "hint"))
            };
            if let Some(hint) = HINTS.into_iter().find(is_meant) {
                member.key = hint.into();
            }
        }
        Some(object(fields.code.span, members))
    }

    fn owner(&mut self, span: Span, parts: &Parts, around: &Surroundings) -> (String, Span) {
        let Some(server) = &parts.server else {
            return (String::new(), around.list.unwrap_or(if parts.is_guess { span } else { around.function }));
        };
        let name = server.code.last_name();
        let symbol = self.symbol_of_variable(server);
        self.scan.ties.owners.insert(name.to_owned(), symbol);
        let made_at = Some(server.resolved().code.span).filter(|span| *span != server.code.span);
        (name.to_owned(), made_at.unwrap_or(around.function))
    }

    /// A literal is read where it stands, and again where a loop or a helper registers it. The registration says less.
    pub(super) fn drop_repeats(&mut self) {
        let definitions = &mut self.scan.definitions;
        let name_place = |definition: &Definition| definition.tool.get("name").map(|name| name.span);
        definitions.sort_by_cached_key(|definition| {
            (name_place(definition), !definition.tool.has("description"), !definition.is_guess)
        });
        definitions.dedup_by(|later, kept| {
            let is_repeat = name_place(later) == name_place(kept)
                && later.tool.str_of("name") == kept.tool.str_of("name")
                && (kept.is_guess || later.is_guess || later.tool.span == kept.tool.span);
            kept.is_guess &= !is_repeat || later.is_guess;
            is_repeat
        });
    }
}
