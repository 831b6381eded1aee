//! What the samples of a page take from the modules that they import.

use rustc_hash::FxHashMap;

use super::code::{Code, Kind};
use super::languages;
use crate::text::Span;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    Member(String),
    /// What a call gives.
    Call,
}

/// The way from a module, as it is imported, to something in it.
#[derive(Debug, Clone)]
pub struct Chain {
    pub module: String,
    pub steps: Vec<Step>,
    /// Samples in Go often leave out their imports. The module is then only a package's name.
    pub is_imported: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The module is there.
    Module,
    /// The chain has a member of this name.
    Member,
    /// The chain is a struct with this field.
    Field,
    /// The chain is called with this keyword.
    Keyword,
    /// The chain, which ends in this name, is called with so many arguments.
    Arguments(usize),
    /// So many variables take its results.
    Results(usize),
}

pub struct Use {
    pub chain: Chain,
    pub role: Role,
    pub span: Span,
}

/// Reads the samples of one language in their order, since the later ones leave out the imports.
pub struct Samples {
    extension: &'static str,
    names: FxHashMap<String, Chain>,
}

impl Chain {
    fn of(module: &str, is_imported: bool) -> Self {
        Self { module: module.to_owned(), steps: Vec::new(), is_imported }
    }

    fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }
}

impl Samples {
    /// For a fence with this label.
    pub fn extension_of(label: &str) -> Option<&'static str> {
        match label {
            "python" | "py" | "python3" | "pycon" => Some("py"),
            "go" | "golang" => Some("go"),
            "js" | "javascript" | "mjs" | "jsx" | "ts" | "typescript" | "tsx" => Some("ts"),
            _ => None,
        }
    }

    pub fn new(extension: &'static str) -> Self {
        Self { extension, names: FxHashMap::default() }
    }

    /// Their spans are those of `sample`, which starts at the start of a line.
    pub fn read(&mut self, sample: &str) -> Vec<Use> {
        if self.extension == "go" {
            self.names.extend(go_imports(sample));
        }
        let is_import = |line: &str| line.trim_start().starts_with("import ") || line.trim_start().starts_with("from ");
        if self.names.is_empty() && !sample.contains("import ") && self.extension != "go" {
            return Vec::new();
        }
        let lowered = self.lower(&as_code(sample, |_| true)).or_else(|| {
            // What it assigns is not known.
            self.names.retain(|_, chain| !chain.steps.contains(&Step::Call));
            self.lower(&as_code(sample, |line| {
                is_import(line) && line.matches(['(', '{']).count() == line.matches([')', '}']).count()
            }))
        });
        let Some((code, text)) = lowered else { return Vec::new() };
        let mut walker = Walker {
            names: &mut self.names,
            text: &text,
            is_go: self.extension == "go",
            variables: Vec::new(),
            uses: Vec::new(),
        };
        walker.visit(&code);
        let shift = text.len() - sample.len();
        let placed = |one: Use| Use { span: Span::new(one.span.start() - shift, one.span.end() - shift), ..one };
        walker.uses.into_iter().map(placed).collect()
    }

    fn lower(&self, code: &str) -> Option<(Code, String)> {
        // A sample in a list is indented.
        let is_indented = self.extension == "py" && code.lines().find(|line| !line.trim().is_empty())?.starts_with(' ');
        let text = if is_indented { format!("if 1:\n{code}") } else { code.to_owned() };
        let lower = |path: &str| languages::of(path)?.lower(path, &text)?.ok();
        let code =
            lower(&format!("a.{}", self.extension)).or_else(|| lower("a.tsx").filter(|_| self.extension == "ts"))?;
        Some((code, text))
    }
}

/// Byte for byte as long, with blanks for the prompts and the output of a session, and for the lines that are not kept.
fn as_code(sample: &str, is_kept: impl Fn(&str) -> bool) -> String {
    let is_session = sample.trim_start().starts_with(">>> ");
    let blanked = |line: &str| {
        let typed = [">>> ", "... "].iter().find_map(|prompt| line.trim_start().strip_prefix(prompt));
        let code = if is_session { typed } else { Some(line) }.filter(|code| is_kept(code));
        match code {
            Some(code) => format!("{}{code}", " ".repeat(line.len() - code.len())),
            None => format!("{}\n", " ".repeat(line.len() - 1)),
        }
    };
    sample.split_inclusive('\n').map(blanked).collect()
}

/// The modules that a sample imports, as it writes them.
pub fn imported<'s>(sample: &'s str, extension: &str) -> Vec<&'s str> {
    let in_line = |line: &'s str| {
        let line = line.trim().trim_start_matches(">>> ");
        match extension {
            "py" => ["from ", "import "].iter().find_map(|word| line.strip_prefix(word))?.split([' ', ',', ';']).next(),
            "go" => go_imports(line).next().and(line.split('"').nth(1)),
            _ => line.split_once(" from ").filter(|_| line.starts_with(['i', '}']))?.1.split(['"', '\'']).nth(1),
        }
    };
    sample.lines().filter_map(in_line).collect()
}

fn go_imports(sample: &str) -> impl Iterator<Item = (String, Chain)> {
    sample.lines().filter_map(|line| {
        let (alias, rest) = line.trim().trim_start_matches("import").split_once('"')?;
        let (module, _) = rest.split_once('"').filter(|(_, after)| after.is_empty() || after.starts_with(" //"))?;
        let is_version = |part: &&str| part.strip_prefix('v').is_some_and(|number| number.parse::<u8>().is_ok());
        let name = Some(alias.trim())
            .filter(|alias| !alias.is_empty())
            .or(module.rsplit('/').find(|part| !is_version(part)))?;
        let is_import = !module.contains([' ', ':']) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        is_import.then(|| (name.to_owned(), Chain::of(module, true)))
    })
}

struct Walker<'w> {
    names: &'w mut FxHashMap<String, Chain>,
    text: &'w str,
    is_go: bool,
    /// Those that the sample declares, of which nothing is known.
    variables: Vec<String>,
    uses: Vec<Use>,
}

impl Walker<'_> {
    fn note(&mut self, chain: &Chain, role: Role, span: Span) {
        self.uses.push(Use { chain: chain.clone(), role, span });
    }

    /// Gives the chain that the code stands for.
    fn visit(&mut self, code: &Code) -> Option<Chain> {
        match &code.kind {
            Kind::Name(name) => self.names.get(name).cloned(),
            Kind::Member(object, name) => {
                let owner = self.visit(object).or_else(|| self.as_package(object, name))?;
                // Go asserts another type with `.(T)`.
                if Span::new(object.span.start(), code.span.end()).slice(self.text).contains(".(") {
                    return None;
                }
                self.note(&owner, Role::Member, code.name_span());
                Some(owner.then(Step::Member(name.clone())))
            }
            Kind::Import(module, member) => {
                let chain = Chain::of(module, true);
                let Some(member) = member else { return Some(chain) };
                let written = code.span.slice(self.text);
                let at = written.find(member.as_str()).filter(|_| !matches!(&**member, "*" | "default"))?;
                self.note(&chain, Role::Member, Span::new(at, at + member.len()).shifted(code.span.start()));
                Some(chain.then(Step::Member(member.clone())))
            }
            Kind::Call(callee, arguments) => {
                let chain = self.visit(callee);
                arguments.iter().for_each(|argument| _ = self.visit(argument));
                self.call(code, callee, chain?)
            }
            Kind::Bind(variable) => {
                variable.annotation.iter().for_each(|kind| _ = self.visit(kind));
                let value = variable.value.as_ref().and_then(|value| self.visit(value));
                let is_asserted =
                    self.text[variable.span.end()..].lines().next().is_some_and(|line| line.contains(".("));
                self.bind(&variable.name, variable.span, value.filter(|_| !is_asserted));
                None
            }
            Kind::Function(function) | Kind::Loop(_, function) => {
                let types =
                    function.parameters.iter().filter_map(|one| one.annotation.as_ref()).chain(&function.result_type);
                types.chain(&function.decorators).for_each(|kind| _ = self.visit(kind));
                self.variables.extend(function.parameters.iter().map(|one| one.name.clone()));
                let hidden: Vec<_> =
                    function.parameters.iter().filter_map(|one| self.names.remove_entry(&one.name)).collect();
                code.each_child(&mut |child| _ = self.visit(child));
                self.names.extend(hidden);
                None
            }
            _ => {
                let receiver =
                    code.span.slice(self.text).strip_prefix("func (").filter(|_| matches!(code.kind, Kind::Class(_)));
                let receiver = receiver.and_then(|rest| rest.split(' ').next());
                let hidden = receiver.and_then(|name| self.names.remove_entry(name));
                self.variables.extend(receiver.map(str::to_owned));
                code.each_child(&mut |child| _ = self.visit(child));
                self.names.extend(hidden);
                None
            }
        }
    }

    fn as_package(&self, object: &Code, member: &str) -> Option<Chain> {
        let Kind::Name(name) = &object.kind else { return None };
        let may_be_one = self.is_go && member.starts_with(char::is_uppercase) && name.starts_with(char::is_lowercase);
        (may_be_one && !self.variables.contains(name)).then(|| Chain::of(name, false))
    }

    fn bind(&mut self, name: &str, span: Span, value: Option<Chain>) {
        // In `c, err := …` the tree has the last name alone, and the value is the first one's.
        let head = self.text[..span.start()].rsplit('\n').next().unwrap_or_default();
        let first =
            head.split_once(',').filter(|_| self.is_go).and_then(|(first, _)| first.split_whitespace().next_back());
        let name = first.unwrap_or(name);
        let is_package = |chain: &Chain| self.is_go && chain.steps.is_empty();
        match value {
            // The next sample takes it for the package again.
            _ if self.names.get(name).is_some_and(is_package) => {}
            Some(chain) => _ = self.names.insert(name.to_owned(), chain),
            None => {
                self.names.remove(name);
                self.variables.push(name.to_owned());
            }
        }
    }

    fn call(&mut self, code: &Code, callee: &Code, chain: Chain) -> Option<Chain> {
        let (arguments, written) = (code.arguments(), Span::new(callee.span.end(), code.span.end()).slice(self.text));
        // Python's keywords and the fields of a struct are one last object, which has no braces of its own.
        let is_named = |last: &&Code| written.starts_with('{') || last.span.slice(self.text).starts_with('(');
        let named = arguments
            .last()
            .filter(is_named)
            .and_then(|last| if let Kind::Object(fields) = &last.kind { Some(fields) } else { None });
        for (_, span) in named.into_iter().flatten().filter_map(|field| field.name()) {
            self.note(&chain, if written.starts_with('{') { Role::Field } else { Role::Keyword }, span);
        }
        if written.starts_with('(') && matches!(callee.kind, Kind::Name(_) | Kind::Member(..)) {
            let is_whole = !written.contains("...")
                && !written.contains("/*")
                && !arguments.iter().any(|one| matches!(one.kind, Kind::Spread(_)));
            if is_whole {
                self.note(&chain, Role::Arguments(arguments.len() - usize::from(named.is_some())), callee.name_span());
            }
            self.takers(code).into_iter().for_each(|count| self.note(&chain, Role::Results(count), callee.name_span()));
        }
        Some(chain.then(Step::Call))
    }

    /// In Go, how many variables the call is the whole value of.
    fn takers(&self, call: &Code) -> Option<usize> {
        let head = self.text[..call.span.start()].rsplit('\n').next()?.trim().trim_start_matches("if ");
        let names = head.strip_suffix('=')?.trim_end_matches(':');
        let is_whole = self.text[call.span.end()..]
            .lines()
            .next()
            .is_none_or(|rest| rest.is_empty() || rest.starts_with([';', '\r']) || rest.trim_start().starts_with("//"));
        let is_plain = names.chars().all(|c| c.is_alphanumeric() || "_, ".contains(c));
        (self.is_go && is_whole && is_plain).then(|| names.split(',').count())
    }
}
