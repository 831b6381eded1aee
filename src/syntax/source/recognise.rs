//! Finds the places that define tools, and those that may define some that cannot be read.

use rustc_hash::FxHashSet;

use super::code::{Class, Code, Function, Kind};
use super::evaluate::{Constant, Evaluator, member, more, object, text};
use super::scope::{Scope, Scoped};
use super::zod::{self, Schema};
use super::{COMPUTED_NAME, Definition, Gap, Scan, SwallowedError, handlers, signature};
use crate::text::{Span, names};

const SERVERS: &[&str] = &["McpServer", "FastMCP", "MCPServer", "createSdkMcpServer"];
const REGISTERS: &[&str] =
    &["tool", "registerTool", "registerToolTask", "registerAppTool", "addTool", "add_tool", "register_tool"];
/// With these, a server gets tools that its code does not spell out.
const GENERATORS: &[&str] = &[
    "from_openapi",
    "from_fastapi",
    "as_proxy",
    "create_proxy",
    "FastApiMCP",
    "addTools",
    "add_provider",
    "import_server",
    "mount",
];
const DECORATORS: &[&str] = &["tool", "function_tool", "tool_plain"];
const SCHEMA_KEYS: &[&str] = &[
    "inputSchema",
    "input_schema",
    "parameters",
    "schema",
    "args",
    "paramsSchema",
    "argsShape",
    "args_schema",
    "input",
];
const HANDLER_KEYS: &[&str] = &["execute", "handler", "handle", "func", "run", "invoke", "callback", "tool", "fn"];
const NAME_KEYS: &[&str] = &["name", "toolName", "name_override"];

/// What the code around a place says of it.
#[derive(Clone, Default)]
struct Surroundings<'c> {
    /// The variable or the key that it is the value of.
    label: Option<(&'c str, Span)>,
    is_keyed: bool,
    /// A variable, key or call around it has "tool" in its name.
    speaks_of_tools: bool,
    list: Option<Span>,
    function: Span,
    is_conditional: bool,
    /// It is in the handler of `tools/list`.
    is_listing: bool,
    /// It is in a handler whose returned string becomes the result.
    takes_text: bool,
    tool: Option<String>,
}

/// The parts of a definition, as they are written.
#[derive(Default)]
struct Parts<'c> {
    name: Option<Constant>,
    description: Option<Constant>,
    schema: Option<Scoped<'c>>,
    annotations: Option<Scoped<'c>>,
    handler: Option<Scoped<'c>>,
    /// It is one of several versions of a tool, of which one is served.
    is_versioned: bool,
    /// Parts that are not here may be there all the same.
    is_open: bool,
}

struct Recogniser<'t> {
    text: &'t str,
    is_python: bool,
    is_in_tools_module: bool,
    evaluator: Evaluator,
    scan: Scan,
    /// The objects that are read as definitions already.
    taken: FxHashSet<Span>,
    /// Objects that a `tools/list` handler returns.
    listed: Vec<Span>,
    first_list: Option<Span>,
    calls_server: bool,
}

fn mentions_tools(name: &str) -> bool {
    names::split(name).iter().any(|word| word.eq_ignore_ascii_case("tool") || word.eq_ignore_ascii_case("tools"))
}

fn is_function(code: &Scoped) -> bool {
    matches!(code.resolved().code.kind, Kind::Function(_))
}

pub fn scan(module: &Code, path: &str, text: &str) -> Scan {
    let mut recogniser = Recogniser {
        text,
        is_python: path.ends_with(".py"),
        is_in_tools_module: mentions_tools(path),
        evaluator: Evaluator::new(text.len()),
        scan: Scan::default(),
        taken: FxHashSet::default(),
        listed: Vec::new(),
        first_list: None,
        calls_server: false,
    };
    let module = Scoped { code: module, scope: Scope::inside(module, None) };
    recogniser.scan.constants = name_constants(&module);
    recogniser.visit(&module, &Surroundings::default());
    let Recogniser { mut scan, taken, listed, first_list, calls_server, .. } = recogniser;
    scan.gaps.extend(
        listed
            .into_iter()
            .filter(|span| !taken.contains(span))
            .map(|span| Gap { span, reason: "a listed tool is not defined in this file" }),
    );
    scan.lists_tools |= ["list_changed", "ListChanged", "listChanged"].iter().any(|word| text.contains(word));
    scan.fixed_list = first_list.filter(|_| {
        calls_server && scan.servers == 0 && (text.contains("modelcontextprotocol") || text.contains("mcp"))
    });
    scan.executes_tools |= calls_server
        || !scan.swallowed_errors.is_empty()
        || scan.definitions.iter().any(|definition| definition.handler.is_some());
    scan
}

fn is_tool_name(text: &str) -> bool {
    (1..=128).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
}

/// `TOOL_NAME` or `ToolNames.GET`; a lower-case name is a variable, and may hold anything.
fn constant_in(written: &str) -> Option<&str> {
    let constant = &written[written
        .split('.')
        .take_while(|part| !part.starts_with(char::is_uppercase))
        .map(|part| part.len() + 1)
        .sum::<usize>()
        .min(written.len())..];
    is_tool_name(constant).then(|| constant.trim_end_matches(".value"))
}

fn name_constants(module: &Scoped) -> Vec<(String, String)> {
    let mut constants = Vec::new();
    let mut add = |name: String, value: &Code| match &value.kind {
        Kind::Text(text) if is_tool_name(text) => constants.push((name, text.clone())),
        _ => {}
    };
    module.code.each_child(&mut |code| {
        let Kind::Bind(variable) = &code.kind else { return };
        let (Some(name), Some(value)) = (constant_in(&variable.name), &variable.value) else { return };
        match &value.kind {
            Kind::Object(fields) => fields
                .iter()
                .filter_map(|field| Some((&field.key.as_ref()?.0, &field.value)))
                .for_each(|(key, value)| add(format!("{name}.{key}"), value)),
            Kind::Class(class) => class.body.iter().for_each(|code| {
                if let Kind::Bind(field) = &code.kind {
                    field.value.iter().for_each(|value| add(format!("{name}.{}", field.name), value));
                }
            }),
            _ => add(name.to_owned(), value),
        }
    });
    constants
}

impl Recogniser<'_> {
    fn gap(&mut self, span: Span, reason: &'static str) {
        self.scan.gaps.push(Gap { span, reason });
    }

    fn visit<'c>(&mut self, at: &Scoped<'c>, around: &Surroundings<'c>) {
        let code = at.code;
        let mut inner = Surroundings { label: None, is_keyed: false, list: None, ..around.clone() };
        let mut at = at.clone();
        let defined = self.scan.definitions.len();
        match &code.kind {
            Kind::Bind(variable) => {
                inner.label = Some((&variable.name, variable.span));
                inner.speaks_of_tools = mentions_tools(&variable.name);
            }
            Kind::Array(_) => inner.list = Some(code.head()),
            Kind::Branch(_) => inner.is_conditional = true,
            Kind::Catch(..) => {
                let found = handlers::swallowed(code, self.text, around.takes_text);
                self.scan
                    .swallowed_errors
                    .extend(found.into_iter().map(|span| SwallowedError { span, tool: around.tool.clone() }));
            }
            Kind::Return(result) if around.is_listing => self.listing(&at.with(result)),
            Kind::Call(callee, arguments) => self.call(&at, callee, arguments, around, &mut inner),
            Kind::Object(_) => self.object(&at, around),
            Kind::Function(function) => {
                (inner.function, inner.is_conditional) = (code.span, false);
                // Only the outermost function of a handler gives its result.
                (inner.is_listing, inner.takes_text) =
                    (around.is_listing && around.function.is_empty(), around.takes_text && around.function.is_empty());
                self.decorated(&at, function, around, &mut inner);
                at.scope = Scope::inside(code, Some(at.scope));
            }
            Kind::Class(class) => {
                at.scope = Scope::inside(code, Some(at.scope));
                self.class(&at, class, around);
            }
            _ => {}
        }
        if let Some(definition) = self.scan.definitions.get(defined) {
            inner.tool = definition.tool.str_of("name").map(str::to_owned);
        }
        if let Kind::Object(fields) = &code.kind {
            for field in fields {
                let label = field.key.as_ref().map(|(key, span)| (key.as_str(), *span));
                // What lies in a definition, its schema above all, is no definition itself.
                let is_part = self.taken.contains(&code.span)
                    || label
                        .is_some_and(|(key, _)| matches!(key, "properties" | "arguments" | "prompts" | "resources"));
                let speaks_of_tools =
                    !is_part && (around.speaks_of_tools || label.is_some_and(|(key, _)| mentions_tools(key)));
                if !label.is_some_and(|(key, _)| key == "properties") {
                    self.visit(
                        &at.with(&field.value),
                        &Surroundings {
                            label,
                            is_keyed: true,
                            speaks_of_tools,
                            list: around.list.filter(|_| label.is_some_and(|(key, _)| key == "function")),
                            ..inner.clone()
                        },
                    );
                }
            }
        } else {
            code.each_child(&mut |child| self.visit(&at.with(child), &inner));
        }
    }

    /// Notes what a `tools/list` handler returns, so that any of it that is not read counts as a gap.
    fn listing(&mut self, result: &Scoped) {
        let result = result.resolved();
        let list = result.field(&["tools"]).unwrap_or(result).resolved();
        let Kind::Array(items) = &list.code.kind else {
            return self.gap(list.code.span, "the list of tools is computed, or comes from another file");
        };
        for item in items.iter().map(|item| list.with(item).resolved()) {
            let fields = if let Kind::Call(_, arguments) = &item.code.kind {
                arguments.last().map(|last| item.with(last))
            } else {
                None
            };
            let fields = fields.unwrap_or(item);
            self.listed.push(fields.code.span);
            if fields.code.first_field(NAME_KEYS).is_some() {
                self.define_object(&fields, None, (String::new(), list.code.head()), false);
            }
        }
    }

    fn call<'c>(
        &mut self,
        at: &Scoped<'c>,
        callee: &'c Code,
        arguments: &'c [Code],
        around: &Surroundings<'c>,
        inner: &mut Surroundings<'c>,
    ) {
        let name = callee.last_name();
        let arguments: Vec<Scoped> = arguments.iter().map(|argument| at.with(argument)).collect();
        let receiver = if let Kind::Member(receiver, _) = &callee.kind { Some(at.with(receiver)) } else { None };
        let first_text = || arguments.first().map_or("", |first| first.code.span.slice(self.text));
        let is_mcp_file = || self.text.contains("mcp") || self.text.contains("modelcontextprotocol");
        inner.speaks_of_tools = mentions_tools(name)
            || (around.speaks_of_tools && matches!(name, "push" | "append" | "freeze"))
            || receiver.as_ref().is_some_and(|list| mentions_tools(list.code.last_name()));
        match name {
            _ if SERVERS.contains(&name)
                || (name == "Server" && is_mcp_file() && (self.is_python || arguments.len() == 2)) =>
            {
                self.scan.servers += 1;
                if let Some(tools) = arguments.last().and_then(|settings| settings.field(&["tools"])) {
                    self.gap(tools.code.span, "tools are passed in as a list");
                }
            }
            "callTool" | "call_tool" => self.calls_server |= receiver.is_some() && !arguments.is_empty(),
            "listTools" | "list_tools" | "get_tools" | "getTools" | "tools" => self.scan.lists_tools = true,
            "request" | "send" | "fetch" => {
                self.scan.lists_tools |= at
                    .code
                    .span
                    .slice(self.text)
                    .get(..200)
                    .unwrap_or(at.code.span.slice(self.text))
                    .contains("tools/list")
            }
            "setRequestHandler" if first_text().contains("ListTools") || first_text() == "tools/list" => {
                (inner.is_listing, inner.function) = (true, Span::default());
                if !arguments.last().is_some_and(|handler| matches!(handler.code.kind, Kind::Function(_))) {
                    self.gap(at.code.span, "the handler of `tools/list` is defined elsewhere");
                }
            }
            "setRequestHandler" => {
                self.scan.executes_tools |= first_text().contains("CallTool") || first_text() == "tools/call"
            }
            _ if GENERATORS.contains(&name) && is_mcp_file() && (self.is_python || name == "addTools") => {
                let keyword = arguments.last().and_then(|keywords| keywords.field(&["prefix", "namespace"]));
                let prefix = keyword
                    .iter()
                    .chain(&arguments)
                    .find_map(|argument| Some(self.evaluator.value(argument).as_str()?.to_owned()));
                let server = arguments.iter().find(|argument| matches!(argument.code.kind, Kind::Name(_)));
                self.scan.mounts.extend(server.map(|server| server.code.last_name().to_owned()).zip(prefix));
                self.gap(at.code.span, "tools are mounted or generated");
            }
            _ if self.is_python => self.python_call(at, callee, &arguments, around),
            _ if mentions_tools(name) => {
                let owner = owner_of(receiver.as_ref(), around);
                self.registration(at, name, receiver.is_some(), &arguments, owner, around);
                if name == "addTool" {
                    (inner.takes_text, inner.function) = (true, Span::default());
                }
            }
            _ => {}
        }
    }

    /// `registerTool("x", {…}, f)`, `server.tool("x", "…", shape, f)`, `tool({…})`, and a project's own wrappers of them.
    fn registration<'c>(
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
            } else if resolved
                .code
                .first_field(&["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"])
                .is_some()
            {
                parts.annotations = Some(resolved);
            } else {
                parts.schema.get_or_insert(resolved);
            }
        }
        parts.is_open |= !is_known;
        self.define(
            at.code.span,
            Parts { name: Some(name), handler: handler.or(parts.handler.clone()), ..parts },
            None,
            owner,
            around.is_conditional,
        );
    }

    fn object(&mut self, at: &Scoped, around: &Surroundings) {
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
    fn class<'c>(&mut self, at: &Scoped<'c>, class: &'c Class, around: &Surroundings) {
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

    fn decorated<'c>(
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
    fn python_call<'c>(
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

    fn define_function<'c>(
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

    fn parts_of<'c>(&self, settings: &Scoped<'c>) -> Parts<'c> {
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

    fn define_object(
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
    fn schema(&self, written: &Scoped) -> (Constant, bool) {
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

    fn define(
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

fn owner_of(receiver: Option<&Scoped>, around: &Surroundings) -> (String, Span) {
    let Some(receiver) = receiver else { return (String::new(), around.list.unwrap_or(around.function)) };
    let made_at = Some(receiver.resolved().code.span).filter(|span| *span != receiver.code.span);
    (receiver.code.last_name().to_owned(), made_at.unwrap_or(around.function))
}
