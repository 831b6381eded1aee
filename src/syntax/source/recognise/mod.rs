//! Walks a file's code, shows each place to the readers of its language's SDKs, and gathers what they find.

mod definition;
mod exports;
mod lists;
mod site;
mod wrappers;

use rustc_hash::FxHashSet;

use super::code::{Code, Function, Kind};
use super::evaluate::Evaluator;
use super::scope::{Scope, Scoped};
use super::sdk::Sdk;
use super::{Gap, Hidden, Scan, SwallowedError, handlers};
use crate::text::{Span, names};
pub use definition::{HANDLER_KEYS, NAME_KEYS, Parts, SCHEMA_KEYS, is_tool_name};
pub use site::{Call, Site, Surroundings};

pub struct Reader<'t, 'c> {
    pub path: &'t str,
    pub text: &'t str,
    pub module: Scoped<'c>,
    pub evaluator: Evaluator,
    pub scan: Scan,
    pub is_in_tools_module: bool,
    /// The file has the name of the protocol, or of a package for it.
    pub speaks_of_mcp: bool,
    pub calls_server: bool,
    is_in_wrapper: bool,
    /// The objects and calls that are read as definitions already.
    pub taken: FxHashSet<Span>,
    pub first_list: Option<Span>,
    /// Where servers are created.
    servers: Vec<Span>,
    sdks: &'static [Sdk],
    /// What is registered or listed without a name. It is looked at once all the file's definitions are known.
    forwarded: Vec<lists::Forwarded<'c>>,
    followed: Vec<wrappers::Followed<'c>>,
}

pub fn mentions_tools(name: &str) -> bool {
    let is_word = |word: &&str| word.eq_ignore_ascii_case("tool") || word.eq_ignore_ascii_case("tools");
    (name.contains("ool") || name.contains("OOL")) && names::split(name).iter().any(is_word)
}

pub fn scan(module: &Code, path: &str, text: &str, sdks: &'static [Sdk]) -> Scan {
    let module = Scoped { code: module, scope: Scope::inside(module, None, Vec::new()) };
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let mut reader = Reader {
        path,
        text,
        module: module.clone(),
        evaluator: Evaluator::new(text.len()),
        scan: Scan::default(),
        is_in_tools_module: mentions_tools(path),
        speaks_of_mcp: has(&["mcp", "MCP", "Mcp", "modelcontextprotocol", "ModelContextProtocol"]),
        calls_server: false,
        is_in_wrapper: false,
        taken: FxHashSet::default(),
        first_list: None,
        servers: Vec::new(),
        sdks,
        forwarded: Vec::new(),
        followed: Vec::new(),
    };
    reader.visit(&module, &Surroundings::default());
    reader.drop_repeats();
    reader.close_wrappers();
    reader.tie_to_other_files();

    let Reader { mut scan, first_list, calls_server, speaks_of_mcp, .. } = reader;
    scan.speaks_of_mcp = speaks_of_mcp;
    scan.lists_tools |= has(&["list_changed", "ListChanged", "listChanged"]);
    scan.fixed_list = first_list.filter(|_| calls_server && scan.servers == 0 && has(&["modelcontextprotocol", "mcp"]));
    // Other plugin APIs have results of the same shape, and no `isError`.
    if !(speaks_of_mcp || has(&["erver"]) || ["mcp", "MCP", "Mcp", "erver"].iter().any(|word| path.contains(word))) {
        scan.swallowed_errors.clear();
    }
    scan.executes_tools |= calls_server
        || !scan.swallowed_errors.is_empty()
        || scan.definitions.iter().any(|definition| definition.handler.is_some());
    scan
}

impl<'c> Reader<'_, 'c> {
    pub fn gap(&mut self, span: Span, reason: &'static str, hides: Hidden) {
        self.scan.gaps.push(Gap { span, reason, hides });
    }

    /// Notes a call that creates a server. Its first argument is the name, or has it.
    pub fn creates_server(&mut self, call: &Call<'c>) {
        let first = call.arguments.first();
        let name = first.and_then(|first| first.member("name")).or_else(|| first.cloned());
        self.scan.servers += 1;
        self.servers.push(call.callee.span);
        self.scan.server_name = name.and_then(|name| Some(self.evaluator.value(&name).as_str()?.to_owned()));
    }

    fn visit(&mut self, at: &Scoped<'c>, around: &Surroundings<'c>) {
        let code = at.code;
        let defined = self.scan.definitions.len();
        let mut site = Site::new(at, around);
        match &code.kind {
            Kind::Catch(..) => {
                let found = handlers::swallowed(code, self.text, around.takes_text);
                let error = |span| SwallowedError { span, tool: around.tool.clone() };
                self.scan.swallowed_errors.extend(found.into_iter().map(error));
            }
            Kind::Return(result) if around.is_listing => self.listing(&at.with(result)),
            Kind::Call(..) | Kind::Object(_) | Kind::Function(_) | Kind::Class(_) => {
                self.sdks.iter().for_each(|read| read(self, &mut site));
            }
            _ => {}
        }
        if self.scan.definitions.len() == defined && !self.is_in_wrapper {
            self.visit_wrapper(at, around);
        }
        let Site { mut inner, call, .. } = site;
        if self.scan.definitions.len() > defined && !self.is_in_wrapper {
            self.note_followed(at);
        }
        if let Some(definition) = self.scan.definitions.get(defined) {
            inner.tool = definition.tool.str_of("name").map(str::to_owned);
        }
        match &code.kind {
            Kind::Object(_) => self.visit_fields(at, around, &inner),
            Kind::Loop(list, each) => {
                self.visit(&at.with(list), &inner);
                self.visit_rounds(&at.with(list), at, each, &inner);
            }
            Kind::Call(callee, arguments)
                if let Some(Call { name: "forEach" | "map", receiver: Some(list), .. }) = &call
                    && let [callback @ Code { kind: Kind::Function(each), .. }] = &arguments[..] =>
            {
                self.visit(&at.with(callee), &inner);
                self.visit_rounds(list, &at.with(callback), each, &Surroundings::inside_callback(&inner));
            }
            Kind::Function(_) | Kind::Class(_) => {
                let at = at.entered();
                code.each_child(&mut |child| self.visit(&at.with(child), &inner));
            }
            _ => code.each_child(&mut |child| self.visit(&at.with(child), &inner)),
        }
    }

    fn visit_fields(&mut self, at: &Scoped<'c>, around: &Surroundings<'c>, inner: &Surroundings<'c>) {
        let Kind::Object(fields) = &at.code.kind else { return };
        for field in fields {
            let label = field.name();
            let key = label.map_or("", |(key, _)| key);
            // What lies in a definition, its schema above all, is no definition itself.
            let is_part = self.taken.contains(&at.code.span) || matches!(key, "arguments" | "prompts" | "resources");
            if key != "properties" {
                let around_value = Surroundings {
                    label,
                    is_keyed: true,
                    speaks_of_tools: !is_part && (around.speaks_of_tools || mentions_tools(key)),
                    list: around.list.filter(|_| key == "function"),
                    ..inner.clone()
                };
                self.visit(&at.with(&field.value), &around_value);
            }
        }
    }

    /// A loop that does something with tools is read once for each item of its list.
    fn visit_rounds(&mut self, list: &Scoped<'c>, at: &Scoped<'c>, each: &'c Function, inner: &Surroundings<'c>) {
        let mut handles_tools = false;
        at.code.each_local(&mut |code| {
            let is_in_list = list.code.span.contains(code.span);
            handles_tools |= !is_in_list && matches!(code.kind, Kind::Call(..)) && mentions_tools(code.last_name());
            handles_tools |= code.first_field(&SCHEMA_KEYS[..2]).is_some();
        });
        let rounds = if handles_tools { self.rounds(list, each) } else { Vec::new() };
        let work = at.code.span.len() * rounds.len() / 4;
        let visit_body = |reader: &mut Self, items| {
            let scope = Scope::inside(at.code, Some(at.scope.clone()), items);
            each.body.iter().for_each(|code| reader.visit(&Scoped { code, scope: scope.clone() }, inner));
        };
        if rounds.is_empty() || self.evaluator.step(work, || Some(())).is_none() {
            return visit_body(self, Vec::new());
        }
        // An object in the loop is another tool in each round.
        let mut taken = std::mem::take(&mut self.taken);
        for items in rounds {
            visit_body(self, items);
            taken.extend(self.taken.drain());
        }
        self.taken = taken;
    }
}
