//! Registrations, literal tool objects and tool classes.

use super::constants::{constant_in, is_tool_name};
use super::{
    HANDLER_KEYS, NAME_KEYS, Parts, REGISTERS, Recogniser, SCHEMA_KEYS, Surroundings, is_function, mentions_tools,
};
use crate::syntax::source::code::{Class, Code, Kind};
use crate::syntax::source::evaluate::text;
use crate::syntax::source::scope::Scoped;
use crate::syntax::source::{COMPUTED_NAME, HINTS};
use crate::text::{Span, names};

impl Recogniser<'_> {
    /// `registerTool("x", {…}, f)`, `server.tool("x", "…", shape, f)`, `tool({…})`, and a project's own wrappers of them.
    pub(super) fn registration<'c>(
        &mut self,
        at: &Scoped<'c>,
        callee: &str,
        is_method: bool,
        arguments: &[Scoped<'c>],
        owner: (String, Span),
        around: &Surroundings<'c>,
    ) {
        let is_known = REGISTERS.contains(&callee);
        // Helpers take the server first.
        let skipped = usize::from(
            arguments.len() > 3 && callee != "tool" && arguments[0].code.last_name().to_lowercase().contains("server"),
        );
        let Some((first, rest)) = arguments[skipped..].split_first() else { return };
        let settings = first.resolved();
        if matches!(settings.code.kind, Kind::Object(_)) {
            let has_name = settings.code.first_field(NAME_KEYS).is_some();
            let is_definition = settings
                .code
                .first_field(SCHEMA_KEYS)
                .or(settings.code.first_field(&["description", "execute"]))
                .is_some();
            if has_name && (is_known || (is_definition && settings.code.field("description").is_some())) {
                self.define_object(&settings, None, owner, around.is_conditional);
            } else if let Some((label, span)) = around
                .label
                .filter(|_| !has_name && is_definition && matches!(callee, "tool" | "dynamicTool" | "createTool"))
            {
                // The AI SDK names a tool by its key, which is usually the name of its variable.
                let id = settings.field(&["id"]).map(|id| self.evaluator.value(&id));
                if !around.is_keyed && id.is_none() {
                    self.gap(span, "a tool is named by the key that it is given elsewhere");
                }
                self.define_object(
                    &settings,
                    Some(id.unwrap_or_else(|| text(span, label.to_owned()))),
                    owner,
                    around.is_conditional,
                );
            } else if is_known {
                self.gap(at.code.span, COMPUTED_NAME);
            }
            return;
        }
        let name = self.evaluator.value(first);
        let is_wrapper = || {
            rest.len() >= 2
                && names::lower_words(callee).iter().all(|word| {
                    !matches!(
                        word.as_str(),
                        "call" | "run" | "execute" | "invoke" | "handle" | "log" | "track" | "error" | "result"
                    )
                })
                && rest.last().is_some_and(is_function)
                && !is_function(&rest[0])
        };
        let is_named = name.as_str().is_some() || constant_in(name.span.slice(self.text)).is_some();
        if !is_named || !(is_known || is_wrapper()) || rest.is_empty() {
            // LangChain's `tool(f, {name})` is read when its object is met.
            if is_known && (is_method || !is_function(first)) {
                self.gap(at.code.span, COMPUTED_NAME);
            }
            return;
        }
        let mut parts = Parts::default();
        let (handler, middle) = rest
            .split_last()
            .filter(|(last, _)| rest.len() > 1 || is_function(last))
            .map_or((None, rest), |(last, middle)| (Some(last.clone()), middle));
        for (index, argument) in middle.iter().enumerate() {
            let resolved = argument.resolved();
            // `server.tool` takes a shape there, which may well have a parameter called `description`.
            let is_settings = resolved.code.first_field(&["description", "title", "inputSchema"]).is_some()
                && (callee != "tool" || handler.is_none());
            let value = self.evaluator.value(argument);
            if index == 0
                && (is_settings || callee.starts_with("register") && matches!(resolved.code.kind, Kind::Object(_)))
            {
                self.taken.insert(resolved.code.span);
                parts = self.parts_of(&resolved);
            } else if index == 0 && !matches!(resolved.code.kind, Kind::Object(_)) {
                parts.is_open = value.is_unknown();
                parts.description = Some(value);
            } else if resolved.code.first_field(&HINTS).is_some() {
                parts.annotations = Some(resolved);
            } else {
                parts.schema.get_or_insert(resolved);
            }
        }
        // A plain function is the project's own, and may fetch the description from anywhere.
        parts.is_open |= !is_known || (!is_method && middle.is_empty());
        self.define(
            at.code.span,
            Parts { name: Some(name), handler: handler.or(parts.handler.clone()), ..parts },
            None,
            owner,
            around.is_conditional,
        );
    }

    pub(super) fn object(&mut self, at: &Scoped, around: &Surroundings) {
        let code = at.code;
        let has_schema = code.first_field(&SCHEMA_KEYS[..2]).is_some();
        let has_other_part = || code.first_field(SCHEMA_KEYS).or(code.first_field(HANDLER_KEYS)).is_some();
        let is_function_tool =
            around.label.is_some_and(|(key, _)| key == "function") && code.field("parameters").is_some();
        let is_a_tools_part = || {
            code.field("description").is_some()
                && code.field("arguments").is_none()
                && code.field("uri").is_none()
                && has_other_part()
        };
        let is_in_its_module = self.is_in_tools_module && code.first_field(SCHEMA_KEYS).is_some();
        // In `z.object({name: z.string(), inputSchema: …})` the keys are a shape's.
        let is_named = code.first_field(NAME_KEYS).is_some_and(|name| {
            !matches!(name.kind, Kind::Object(_)) && !matches!(name.last_name(), "string" | "describe" | "optional")
        });
        // A tool's module may export its schema and its handler apart from its name.
        let is_its_metadata = self.is_in_tools_module
            && code.field("description").is_some()
            && !code
                .first_field(NAME_KEYS)
                .is_some_and(|name| matches!(&name.kind, Kind::Text(name) if name.is_empty()))
            && around.label.is_some_and(|(label, _)| label.ends_with("metadata"));
        let is_keyed_tool = code.first_field(NAME_KEYS).is_none()
            && code.field("description").is_some()
            && code.first_field(&SCHEMA_KEYS[..3]).is_some()
            && code.first_field(&["execute", "annotations", "outputSchema"]).is_some();
        if let Some((key, span)) = around.label.filter(|(key, _)| {
            around.is_keyed
                && is_keyed_tool
                && is_tool_name(key)
                && !matches!(*key, "config" | "schema" | "definition" | "tool")
        }) {
            self.gap(span, "tools are named by their keys, and may be served under others");
            self.define_object(
                at,
                Some(text(span, key.to_owned())),
                (String::new(), around.function),
                around.is_conditional,
            );
        } else if is_named
            && (has_schema
                || is_function_tool
                || is_its_metadata
                || ((around.speaks_of_tools || is_in_its_module) && is_a_tools_part()))
        {
            let defined = self.scan.definitions.len();
            self.define_object(at, None, (String::new(), around.list.unwrap_or(code.span)), around.is_conditional);
            self.first_list = self.first_list.or(around
                .list
                .filter(|_| self.scan.definitions.get(defined).is_some_and(|definition| definition.handler.is_none())));
        }
    }

    /// A class with `name` and `description` fields.
    pub(super) fn class<'c>(&mut self, at: &Scoped<'c>, class: &'c Class, around: &Surroundings) {
        if !(mentions_tools(&class.name) || class.bases.iter().any(|base| mentions_tools(base.last_name()))) {
            return;
        }
        let find = |body: &'c [Code], keys: &[&str]| {
            body.iter().find_map(|code| match &code.kind {
                Kind::Bind(field) if keys.contains(&field.name.trim_start_matches("this.")) => field.value.as_ref(),
                _ => None,
            })
        };
        let constructor = find(&class.body, &["constructor", "__init__"])
            .and_then(|code| if let Kind::Function(function) = &code.kind { Some(&function.body[..]) } else { None });
        let field =
            |keys: &[&str]| find(&class.body, keys).or_else(|| find(constructor?, keys)).map(|code| at.with(code));
        let (Some(name), Some(description)) = (field(NAME_KEYS), field(&["description"])) else { return };
        if matches!(name.code.kind, Kind::Text(_) | Kind::Join(_) | Kind::Member(..)) {
            let (name, description) = (Some(self.evaluator.value(&name)), Some(self.evaluator.value(&description)));
            let parts = Parts { name, description, schema: field(SCHEMA_KEYS), is_open: true, ..Parts::default() };
            self.define(at.code.span, parts, None, (String::new(), at.code.span), around.is_conditional);
        }
    }
}
