//! Decorators, and the calls that do what they do.

use super::{DECORATORS, NAME_KEYS, Parts, REGISTERS, Recogniser, Surroundings, mentions_tools, owner_of};
use crate::syntax::source::code::{Code, Function, Kind};
use crate::syntax::source::evaluate::text;
use crate::syntax::source::scope::Scoped;
use crate::syntax::source::signature;
use crate::syntax::source::zod::Schema;
use crate::text::names;

impl Recogniser<'_> {
    pub(super) fn decorated<'c>(
        &mut self,
        at: &Scoped<'c>,
        function: &'c Function,
        around: &Surroundings<'c>,
        inner: &mut Surroundings<'c>,
    ) {
        for decorator in &function.decorators {
            let (callee, arguments) = if let Kind::Call(callee, arguments) = &decorator.kind {
                (&**callee, &arguments[..])
            } else {
                (decorator, &[][..])
            };
            let is_on_server = matches!(callee.kind, Kind::Member(..));
            match decorator.last_name() {
                "list_tools" => inner.is_listing = true,
                "call_tool" => (inner.takes_text, self.scan.executes_tools) = (true, true),
                name if DECORATORS.contains(&name) => {
                    inner.takes_text = is_on_server && (self.text.contains("mcp") || self.text.contains("MCP"));
                    self.define_function(
                        at,
                        callee,
                        &arguments.iter().map(|argument| at.with(argument)).collect::<Vec<_>>(),
                        around,
                    );
                }
                name if mentions_tools(name)
                    && names::lower_words(name)
                        .iter()
                        .any(|word| matches!(word.as_str(), "register" | "mcp" | "define")) =>
                {
                    self.gap(decorator.span, "a decorator that is not known may define a tool");
                }
                _ => {}
            }
        }
    }

    /// `add_tool(f, name=…)`, `mcp.tool(name=…)(f)`, `Tool.from_function(f)` and `Tool(name=…)`.
    pub(super) fn python_call<'c>(
        &mut self,
        at: &Scoped<'c>,
        callee: &'c Code,
        arguments: &[Scoped<'c>],
        around: &Surroundings<'c>,
    ) {
        let name = callee.last_name();
        let keywords = arguments.last().filter(|last| last.code.first_field(NAME_KEYS).is_some());
        if name.ends_with("Tool")
            && let Some(keywords) =
                keywords.filter(|keywords| name == "Tool" || keywords.code.field("description").is_some())
        {
            return self.define_object(
                keywords,
                None,
                (String::new(), around.list.unwrap_or(at.code.span)),
                around.is_conditional,
            );
        }
        if !(DECORATORS.contains(&name)
            || REGISTERS.contains(&name)
            || (name == "from_function" && callee.span.slice(self.text).contains("Tool")))
        {
            return;
        }
        let (callee, settings) = match &callee.kind {
            Kind::Call(decorator, settings) => {
                (&**decorator, settings.iter().map(|setting| at.with(setting)).collect())
            }
            _ => (callee, arguments.get(1..).unwrap_or_default().to_vec()),
        };
        let Some(function) =
            arguments.first().map(|first| first.field(&["fn", "func"]).unwrap_or_else(|| first.clone()))
        else {
            return;
        };
        match function.resolved().code.kind {
            // The settings of a decorator, which is read where it is applied; or a tool that is read where it is made.
            Kind::Object(_) | Kind::Text(_)
                if name != "add_tool"
                    && around.label.is_none()
                    && !matches!(at.code.kind, Kind::Call(ref outer, _) if matches!(outer.kind, Kind::Call(..))) => {}
            Kind::Call(ref inner, _) if inner.last_name() == "from_function" || inner.last_name().ends_with("Tool") => {
            }
            _ => {
                self.define_function(&function, callee, if settings.is_empty() { arguments } else { &settings }, around)
            }
        }
    }

    pub(super) fn define_function<'c>(
        &mut self,
        written: &Scoped<'c>,
        callee: &'c Code,
        settings: &[Scoped<'c>],
        around: &Surroundings<'c>,
    ) {
        let at = written.resolved();
        let function = if let Kind::Function(function) = &at.code.kind { Some(&**function) } else { None };
        let mut parts = settings
            .last()
            .filter(|last| matches!(last.code.kind, Kind::Object(_)))
            .map_or_else(Parts::default, |keywords| self.parts_of(keywords));
        let positional = settings
            .first()
            .filter(|first| !matches!(first.code.kind, Kind::Object(_)) && first.code.span != written.code.span);
        let own_name =
            function.and_then(|function| function.name.as_ref()).map(|(name, span)| text(*span, name.clone()));
        let imported_name = at.is_imported().then(|| text(at.code.span, at.code.last_name().to_owned()));
        if imported_name.is_some() {
            self.gap(at.code.span, "a tool's function comes from another file, where it may have another name");
        }
        let own_name = own_name.or(imported_name);
        parts.name =
            parts.name.or(positional.map(|name| self.evaluator.value(name))).or(own_name.filter(|_| !parts.is_open));
        parts.description = parts.description.or(function.and_then(signature::docstring));
        // Another decorator may supply the docstring.
        parts.is_open |= function.is_none_or(|function| function.decorators.len() > 1 && parts.description.is_none());
        let schema = function.map_or_else(
            || Schema::unread(at.code.span),
            |function| signature::of_function(&self.evaluator, &at, function),
        );
        let receiver = if let Kind::Member(receiver, _) = &callee.kind { Some(written.with(receiver)) } else { None };
        let handler = function.map(|_| at.clone());
        self.define(
            written.code.span,
            Parts { handler, ..parts },
            Some(schema),
            owner_of(receiver.as_ref(), around),
            around.is_conditional,
        );
    }
}
