//! Finds the places that define tools, and those that may define some that cannot be read.

mod constants;
mod definition;
mod javascript;
mod python;

use rustc_hash::FxHashSet;

use super::code::{Code, Kind};
use super::evaluate::{Constant, Evaluator};
use super::scope::{Scope, Scoped};
use super::{Gap, Scan, SwallowedError, handlers};
use crate::text::{Span, names};
use constants::name_constants;

const SERVERS: &[&str] = &["McpServer", "FastMCP", "MCPServer", "createSdkMcpServer"];
const REGISTERS: &[&str] =
    &["tool", "registerTool", "registerToolTask", "registerAppTool", "addTool", "add_tool", "register_tool"];
/// With these, a server gets tools that its code does not spell out.
const GENERATORS: &[&str] = &[
    "from_openapi", "from_fastapi", "as_proxy", "create_proxy", "FastApiMCP", "addTools", "add_provider",
    "import_server", "mount",
];
const DECORATORS: &[&str] = &["tool", "function_tool", "tool_plain"];
const SCHEMA_KEYS: &[&str] = &[
    "inputSchema", "input_schema", "parameters", "schema", "args", "paramsSchema", "argsShape", "args_schema", "input",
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
    // Other plugin APIs have results of the same shape, and no `isError`.
    if !["mcp", "MCP", "Mcp", "modelcontextprotocol", "erver"]
        .iter()
        .any(|word| text.contains(word) || path.contains(word))
    {
        scan.swallowed_errors.clear();
    }
    scan.executes_tools |= calls_server
        || !scan.swallowed_errors.is_empty()
        || scan.definitions.iter().any(|definition| definition.handler.is_some());
    scan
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
                if label.is_none_or(|(key, _)| key != "properties") {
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
}

fn owner_of(receiver: Option<&Scoped>, around: &Surroundings) -> (String, Span) {
    let Some(receiver) = receiver else { return (String::new(), around.list.unwrap_or(around.function)) };
    let made_at = Some(receiver.resolved().code.span).filter(|span| *span != receiver.code.span);
    (receiver.code.last_name().to_owned(), made_at.unwrap_or(around.function))
}
