//! What a file offers to the others, and what it leaves for them to settle.

use super::lists::Forwarded;
use super::{Reader, Surroundings, mentions_tools};
use crate::syntax::source::Hidden;
use crate::syntax::source::code::{Code, Kind};
use crate::syntax::source::link::{Export, Item, Pending, Symbol};
use crate::syntax::source::schema::{Schema, pydantic, zod};
use crate::syntax::source::scope::{Entry, Scoped};
use crate::syntax::source::sdk::fastmcp;
use crate::text::Span;

impl<'c> Reader<'_, 'c> {
    pub(super) fn tie_to_other_files(&mut self) {
        let waiting =
            self.forwarded.iter().filter(|one| !one.takes_functions).filter_map(|one| Some(&one.named_by.as_ref()?.1));
        let mut defined: Vec<Span> = self.scan.definitions.iter().chain(waiting).map(|one| one.tool.span).collect();
        defined.extend(&self.servers);
        defined.sort_unstable();
        // A client's tools are another server's.
        let is_proxy = self.scan.lists_tools && self.calls_server;
        for Forwarded { mut gap, tools, named_by, takes_functions, envelope } in std::mem::take(&mut self.forwarded) {
            let entries = tools.map(|tools| self.entries(&tools)).unwrap_or_default();
            if is_proxy {
                gap.hides = Hidden::Any;
            }
            let items = self.items(entries, &defined);
            self.scan.ties.pending.push(Pending { gap, items, named_by, takes_functions, envelope });
        }
        let module = self.module.clone();
        module.code.each_child(&mut |code| self.export(&module.with(code), &[], &defined));
    }

    /// Offers the schema of a struct, for a tool in another file that takes it.
    pub fn export_schema(&mut self, name: &str, schema: Schema) {
        self.scan
            .ties
            .exports
            .push((vec![format!("{name}{{}}")], Export { schema: Some(schema.finish()), ..Export::default() }));
    }

    /// A variable of this file, or the one that it is imported as, by the name that other files know.
    pub fn symbol_of_variable(&self, variable: &Scoped) -> Symbol {
        variable.symbol().unwrap_or_else(|| Symbol::in_module(self.path).member(variable.code.last_name()))
    }

    /// `defined` has the places of the file's definitions and servers, in order.
    fn items(&mut self, entries: Vec<Entry<'c>>, defined: &[Span]) -> Vec<Item> {
        let is_read = |code: &Code| {
            let next = defined.get(defined.partition_point(|span| span.start() < code.span.start()));
            next.is_some_and(|span| code.span.contains(*span))
        };
        let item = |Entry { value: at, .. }: Entry<'c>| {
            let made_by = if let Kind::Call(callee, _) = &at.code.kind { Some(at.with(callee)) } else { None };
            match (&at.code.kind, made_by) {
                _ if is_read(at.code) => Item::Read,
                (Kind::Function(function), _) if fastmcp::wraps_another(function) => Item::Unknown,
                (Kind::Function(function), _) if function.name.is_some() => {
                    let parts = fastmcp::parts_of_function(self, &at, Default::default());
                    Item::Function(Box::new(self.definition(at.code.span, parts, &Surroundings::default())))
                }
                (_, Some(maker)) if is_read(maker.resolved().code) => Item::Read,
                (_, Some(maker)) if maker.is_passed_in() => Item::PassedIn,
                (_, Some(maker)) => maker.symbol().map_or(Item::Unknown, |symbol| Item::Elsewhere(symbol.called())),
                _ if at.is_passed_in() => Item::PassedIn,
                _ => at.symbol().map_or(Item::Unknown, Item::Elsewhere),
            }
        };
        entries.into_iter().map(item).collect()
    }

    /// Offers a declaration, and the members of one, that stands in those named `outer`.
    fn export(&mut self, at: &Scoped<'c>, outer: &[String], defined: &[Span]) {
        let Kind::Bind(variable) = &at.code.kind else { return };
        let name = variable.name.trim_start_matches("this.").trim_start_matches("exports.");
        if let Some(value) = variable.value.as_ref().filter(|value| !matches!(value.kind, Kind::Import(..))) {
            match &value.kind {
                _ if !outer.is_empty() => {}
                Kind::Class(class) if class.bases.iter().any(|base| base.last_name() == "BaseModel") => {
                    self.export_schema(name, pydantic::of_type(&self.evaluator, &at.with(value)));
                }
                _ if zod::is_shape(value) => self.export_schema(name, zod::shape(&self.evaluator, &at.with(value))),
                _ => {}
            }
            self.export_value(&at.with(value), [outer, &[name.to_owned()]].concat(), defined);
        }
    }

    fn export_value(&mut self, value: &Scoped<'c>, mut name: Vec<String>, defined: &[Span]) {
        const MAX_PARTS: usize = 3;
        let is_of_tools = name.last().is_some_and(|last| mentions_tools(last));
        let mut export = Export::default();
        let mut entries = vec![Entry::of(value.clone())];
        match &value.code.kind {
            _ if name.len() > MAX_PARTS => return,
            Kind::Text(_) | Kind::Join(_) if let Some(text) = self.evaluator.value(value).as_str() => {
                export.text = Some(text.to_owned());
            }
            Kind::Class(class) => {
                let inside = value.entered();
                class.body.iter().for_each(|member| self.export(&inside.with(member), &name, defined));
                // A class is listed as it is, or as what it makes.
                let items = self.items(entries.clone(), defined);
                self.scan.ties.exports.push((called(name.clone()), Export { items, ..Export::default() }));
            }
            Kind::Function(function) if is_of_tools || self.is_in_tools_module => {
                if pydantic::docstring(function).is_some() {
                    let items = self.items(entries, defined);
                    self.scan.ties.exports.push((name.clone(), Export { items, ..Export::default() }));
                }
                entries = self.results(value).unwrap_or_default();
                name = called(name);
            }
            Kind::Function(_) => return,
            _ => entries = self.entries(value),
        }
        if let Kind::Object(fields) = &value.code.kind {
            for (key, field) in
                fields.iter().filter_map(|field| Some((field.name()?.0, value.with(&field.value).resolved())))
            {
                if matches!(field.code.kind, Kind::Text(_) | Kind::Join(_)) {
                    self.export_value(&field, [&name[..], &[key.to_owned()]].concat(), defined);
                }
            }
        }
        let is_list = entries.len() > 1 && entries.iter().all(|entry| entry.value.code.as_text().is_none());
        export.items = self.items(entries, defined);
        export.is_tool_list = is_list && (is_of_tools || export.items.iter().any(|item| matches!(item, Item::Read)));
        // An empty list is filled elsewhere.
        if export.items.is_empty() {
            export.items.push(Item::Unknown);
        }
        self.scan.ties.exports.push((name, export));
    }
}

fn called(mut name: Vec<String>) -> Vec<String> {
    name.last_mut().into_iter().for_each(|last| last.push_str("()"));
    name
}
