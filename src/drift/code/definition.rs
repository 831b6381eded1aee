//! Whether a word of some code defines a name. It goes by the line's look, which languages largely share.

use super::words::{each_word, is_variable_name};
use crate::api::NameKind;
use crate::surface::kind::is_test_code;
use crate::surface::scope::Scope;
use crate::text::Span;
use crate::text::names;
use crate::text::occurrences::occurrences;
use crate::text::paths::{extension, file_name};
use crate::text::prose::line_around;
use crate::text::versions::CONTEXT_BYTES;

const FUNCTION_WORDS: &[&str] =
    &["def", "defp", "defn", "defmacro", "fn", "fun", "func", "function", "sub", "proc", "rpc"];
const TYPE_WORDS: &[&str] = &[
    "class", "struct", "enum", "interface", "trait", "type", "typealias", "record", "protocol", "object", "module",
    "defmodule", "actor", "message", "model",
];
const VALUE_WORDS: &[&str] = &["const", "let", "var", "val", "static", "#define"];
const MODIFIERS: &[&str] = &["public", "private", "protected", "internal", "export", "pub", "static", "override"];
const STATEMENT_WORDS: &[&str] = &["return", "await", "new", "throw", "if", "else", "while", "for", "yield", "import"];
/// What reads an environment variable, as it stands right before the name, in lower case.
const VARIABLE_READS: &[&str] = &[
    "env.", "env[", "env(", "env:", "environ[", "environ.get(", "env.get(", "env.fetch(", "env::var(", "env::var_os(",
    "environmentvariable(", "environment[", "envvar=", "env=", "env!(", "envvar(",
];
const PARSER_WORDS: &[&str] = &["option", "argument", "flag", "switch", "opts.on", "fs."];

pub struct Occurrence<'t> {
    path: &'t str,
    pub word: &'t str,
    /// The rest of its line, before and after it.
    pub head: &'t str,
    tail: &'t str,
    /// The few lines before its own.
    above: &'t str,
    /// All that follows it.
    rest: &'t str,
}

impl<'t> Occurrence<'t> {
    pub fn new(path: &'t str, text: &'t str, span: Span) -> Self {
        let line = line_around(text, span);
        Self {
            path,
            word: span.slice(text),
            head: &text[line.start()..span.start()],
            rest: &text[span.end()..],
            tail: text[span.end()..line.end()].trim_end(),
            above: text[text.ceil_char_boundary(line.start().saturating_sub(CONTEXT_BYTES))..line.start()].trim_end(),
        }
    }

    /// What it defines `name` as. The word is some spelling of that name.
    pub fn defines(&self, name: &str) -> Option<NameKind> {
        match name {
            _ if self.is_in_comment() => None,
            _ if name.starts_with("--") => {
                (names::fold(name) == names::fold(self.word) && self.is_flag()).then_some(NameKind::Flag)
            }
            _ if self.word != name => None,
            _ if is_variable_name(name) && self.is_variable() => Some(NameKind::Variable),
            _ if self.is_listed_variable() || self.is_tag() => Some(NameKind::Field),
            _ if self.is_tool() => Some(NameKind::Tool),
            _ => self.symbol(),
        }
    }

    /// Whether it would stay behind when `name` goes: in a comment or, for a variable or a flag, where it is only set.
    pub fn is_leftover(&self, name: &str) -> bool {
        let is_setting = name.starts_with("--") || is_variable_name(name);
        let is_configuration =
            self.is_in_env_file() || (self.is_data() && !self.is_in_shell()) || self.path.contains("Dockerfile");
        // `NAME: ${NAME}` only passes it on.
        let is_expanded = ["$", "${", "env."].iter().any(|mark| self.head.ends_with(mark)) && !self.head.contains(name);
        let is_assigned =
            self.tail.trim_start_matches(['"', '\'', ']']).starts_with(" = ") || self.lead().contains("setenv");
        let is_used = match self.defines(name) {
            Some(NameKind::Variable) => !is_assigned,
            kind => kind.is_some() || is_expanded,
        };
        self.is_in_comment()
            || self.is_aside(name)
            || (is_setting && if is_configuration { !is_expanded } else { is_test_code(self.path) && !is_used })
    }

    /// A function or a type is only spoken of here: in a comment, or in a test's title.
    pub fn is_aside(&self, name: &str) -> bool {
        let is_in_title = || {
            let quote =
                self.head.rfind(['"', '\'']).filter(|at| self.head.matches(&self.head[*at..=*at]).count() % 2 == 1);
            let is_title = |at: usize| {
                ["it(", "test(", "describe(", "Run(", "it ", "describe ", "context "]
                    .iter()
                    .any(|call| self.head[..at].ends_with(call))
            };
            quote.is_some_and(is_title)
        };
        let is_symbol = !name.starts_with("--") && !is_variable_name(name) && !self.is_data();
        is_symbol && (self.is_in_comment() || (is_test_code(self.path) && is_in_title()))
    }

    /// It stands in a comment, be that a line or the end of one.
    pub fn is_commented_out(&self) -> bool {
        self.is_in_comment() || [" // ", " /* ", " # "].iter().any(|mark| self.head.contains(mark))
    }

    fn is_in_comment(&self) -> bool {
        let head = self.head.trim_start();
        ["//", "/*", "* ", "# ", "-- ", ";", "<!--"].iter().any(|mark| head.starts_with(mark)) && !self.is_in_env_file()
    }

    fn is_in_env_file(&self) -> bool {
        file_name(self.path).starts_with(".env") || extension(self.path) == "env"
    }

    fn is_in_shell(&self) -> bool {
        matches!(extension(self.path), "sh" | "bash" | "zsh" | "")
    }

    pub fn is_quoted(&self) -> bool {
        self.head.ends_with(['"', '\'']) && self.tail.starts_with(['"', '\''])
    }

    /// `NAME = "word"`, but not `name == "word"`.
    pub fn is_assigned_text(&self) -> bool {
        self.is_quoted()
            && !self.tail.ends_with(',')
            && self
                .lead()
                .strip_suffix('=')
                .is_some_and(|target| !target.ends_with(['=', '!']) && !target.contains('('))
    }

    /// `name="word"` and `Name: "word"`: it is the name of something, such as a tool or a prompt.
    pub fn is_given_as_name(&self) -> bool {
        let key = self.head.trim_end_matches(['"', '\'', ' ']).strip_suffix(['=', ':']).map(str::trim_end);
        let last_word = key.and_then(|key| key.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next());
        self.is_quoted() && last_word.is_some_and(|word| word.eq_ignore_ascii_case("name"))
    }

    fn line_above(&self) -> &str {
        self.above.rsplit('\n').next().unwrap_or_default().trim()
    }

    /// What stands before the word's quote, from the line above if its own has nothing; in lower case.
    fn lead(&self) -> String {
        let own = self.head.trim_end_matches(['"', '\'', '-']).trim();
        (if own.is_empty() { self.line_above() } else { own }).to_ascii_lowercase().replace(' ', "")
    }

    /// It is read from the environment. To set one says little: that is as often for another program.
    pub fn is_variable(&self) -> bool {
        let lead = self.lead();
        let callee = lead.rsplit([',', '=', '.', ':']).next().unwrap_or_default();
        VARIABLE_READS.iter().any(|read| lead.ends_with(read))
            || (self.is_quoted() && callee.ends_with('(') && callee.contains("env") && !callee.contains("set"))
            || (self.head.ends_with("${") && self.tail.starts_with(':'))
    }

    /// A sample `.env` file lists it, for the project or for one of its dependencies.
    pub fn is_listed_variable(&self) -> bool {
        self.is_in_env_file() && self.head.trim_matches(['#', ' ']).is_empty() && self.tail.starts_with('=')
    }

    /// Go's `toml:"word"` and serde's `rename = "word"` give a field its name in a file of settings.
    fn is_tag(&self) -> bool {
        ["toml:\"", "yaml:\"", "mapstructure:\"", "koanf:\"", "serde(rename = \""]
            .iter()
            .any(|mark| self.head.ends_with(mark))
    }

    /// A parser of arguments declares it, or a script tests for it.
    pub fn is_flag(&self) -> bool {
        let lead = self.lead();
        let is_for_parser = |text: &str| PARSER_WORDS.iter().any(|word| text.contains(word));
        if let Some(before) = self.head.strip_suffix("--") {
            let is_case = self.is_in_shell()
                && self.tail.starts_with([')', '|', '='])
                && self.tail.contains(')')
                && (before.trim().is_empty() || before.trim_end().ends_with('|'));
            let is_in_string =
                before.ends_with(['"', '\'']) || (before.contains(['"', '\'']) && before.ends_with(", "));
            let opener = self.above.rsplit_once('(').filter(|(_, inside)| !inside.contains([')', '[']));
            let callee = opener.and_then(|(head, _)| head.rsplit(['\n', ' ']).next()).unwrap_or_default();
            let is_tested =
                ["==", "case", "includes(", "indexof(", "startswith("].iter().any(|test| lead.ends_with(test));
            let is_declared =
                (is_for_parser(&lead) && !lead.contains('[')) || is_for_parser(&callee.to_ascii_lowercase());
            return is_case || (is_in_string && (is_tested || is_declared));
        }
        let is_field = self.tail.starts_with(':') && self.head.split_whitespace().all(|word| word == "pub");
        let is_derived = ["#[arg(", "#[clap(", "#[structopt("].iter().any(|mark| self.line_above().starts_with(mark));
        (self.is_quoted()
            && ["flag", "fs.", ".option("].iter().any(|mark| lead.contains(mark))
            && lead.contains('(')
            && lead.matches(',').count() <= 1)
            || (self.is_quoted() && (lead.ends_with("long=") || lead.ends_with("long(")))
            || (is_field && (is_derived || self.tail.contains(".Option(") || self.tail.contains("{ type:")))
    }

    /// `word: { description: …`: a table of tools may have it.
    pub fn is_key_of_description(&self) -> bool {
        let rest = self.rest.trim_start_matches(['"', '\'']);
        let inside = rest.strip_prefix(':').and_then(|value| value.trim_start().strip_prefix('{'));
        inside.is_some_and(|inside| inside.trim_start().trim_start_matches(['"', '\'']).starts_with("description"))
    }

    /// A call or an attribute with "tool" in its name takes it as a name, or marks its function.
    fn is_tool(&self) -> bool {
        let lead = self.lead();
        if self.is_quoted() {
            let is_name = ["name=", "name:", "name\":"].iter().any(|key| lead.ends_with(key));
            let around = format!("{} {lead}", self.line_above()).to_ascii_lowercase();
            let is_passed_on = lead.ends_with("tool_name=") && self.tail[1..].starts_with([',', ')']);
            let is_call = is_passed_on || ["calltool", "call_tool"].iter().any(|call| around.contains(call));
            return !is_call && (lead.ends_with("tool(") || (is_name && around.contains("tool")));
        }
        let mark = self.line_above().to_ascii_lowercase();
        mark.starts_with(['@', '#', '[']) && mark.contains("tool") && self.symbol() == Some(NameKind::Function)
    }

    fn symbol(&self) -> Option<NameKind> {
        // Go names a receiver first, Ruby and Lua an owner.
        let receiver = self.head.strip_prefix("func (").and_then(|rest| rest.split_once(") ")).map(|(_, rest)| rest);
        let words: Vec<&str> = self.head.split([' ', '\t', '(']).filter(|word| !word.is_empty()).collect();
        let is_owned = self.head.ends_with(['.', ':']) && words.len() >= 2;
        let keyword = words.iter().rev().nth(usize::from(is_owned)).copied().unwrap_or_default();
        let is_spaced = self.head.ends_with([' ', '\t']) || self.head.is_empty();
        let is_statement =
            self.head.contains(['=', '"', '\'', '{']) || words.iter().any(|word| STATEMENT_WORDS.contains(word));
        let is_member = words.first().is_some_and(|word| MODIFIERS.contains(word));
        let is_top = !self.head.starts_with([' ', '\t']);
        let next = self.tail.trim_start();
        let is_assigned = next.starts_with('=') && !next.starts_with("==");
        match () {
            _ if receiver == Some("") => Some(NameKind::Function),
            _ if is_statement || next.contains("require(") => None,
            _ if FUNCTION_WORDS.contains(&keyword) && (is_spaced || is_owned) => Some(NameKind::Function),
            _ if !is_spaced || self.head.contains('(') && !is_member => None,
            _ if TYPE_WORDS.contains(&keyword) && !next.starts_with([',', '}']) && !next.is_empty() => {
                Some(NameKind::Type)
            }
            _ if TYPE_WORDS.contains(&keyword) && (is_member || keyword != "type") => Some(NameKind::Type),
            // In `static Page open()` it is the type.
            _ if keyword == "static" && next.starts_with(|c: char| c.is_alphabetic() || c == '<') => None,
            _ if VALUE_WORDS.contains(&keyword) && !self.tail.starts_with('(') => {
                let is_function = next.contains("=>");
                (is_top || is_member || is_variable_name(self.word)).then_some(if is_function {
                    NameKind::Function
                } else {
                    NameKind::Constant
                })
            }
            // What a type extends.
            _ if words.iter().any(|word| TYPE_WORDS.contains(word)) && !self.tail.starts_with('(') => None,
            _ if self.tail.starts_with(['(', '<']) => self.has_body(&words).then_some(NameKind::Function),
            _ if self.head.contains('(') => None,
            _ if words.is_empty() && is_assigned && (is_top || is_variable_name(self.word)) && !self.is_data() => {
                Some(NameKind::Constant)
            }
            _ => (self.is_field(&words) || (is_member && next.starts_with(['{', ';', '=']))).then_some(NameKind::Field),
        }
    }

    /// `int count(…) {` and `async load(…) {`, but not the call `describe("x", () => {`.
    fn has_body(&self, words: &[&str]) -> bool {
        let is_member = words.first().is_some_and(|word| MODIFIERS.contains(word));
        let opens_body = self.tail.ends_with('{') && !self.tail.contains(['"', '\'']) && !self.tail.contains("=>");
        let is_closed = self.tail.matches('(').count() == self.tail.matches(')').count();
        let takes_trailing_block =
            words.is_empty() && matches!(extension(self.path), "kt" | "kts" | "swift" | "gradle");
        is_member || (opens_body && is_closed && !takes_trailing_block)
    }

    fn is_data(&self) -> bool {
        self.is_in_shell() || matches!(extension(self.path), "json" | "yaml" | "yml" | "toml" | "ini" | "properties")
    }

    /// `name: Type`, Go's `name Type`, or a key of YAML that opens a block.
    fn is_field(&self, words: &[&str]) -> bool {
        let next = self.tail.trim_start();
        let is_type = |text: &str| {
            let text = text.trim_start_matches([' ', '*', '&', '[', ']']);
            let first = names::split(text).first().copied().unwrap_or_default();
            text.starts_with(char::is_uppercase)
                || ["string", "str", "int", "bool", "boolean", "number"].contains(&first)
        };
        words.is_empty()
            && match extension(self.path) {
                "go" => is_type(next) || next.starts_with('*'),
                "yaml" | "yml" => next == ":",
                _ => !self.is_data() && next.trim_start_matches('?').strip_prefix(':').is_some_and(is_type),
            }
    }
}

pub fn definitions_in<'t>(path: &'t str, text: &'t str, name: &'t str) -> impl Iterator<Item = Span> + 't {
    occurrences(text, name).filter(move |span| Occurrence::new(path, text, *span).defines(name).is_some())
}

/// The long flags that a script declares.
pub fn flags_of(path: &str, text: &str) -> Scope {
    const PASSES_ON: &[&str] = &[
        "$@", "$*", "${@", "parse_known_args", "REMAINDER", "parents=", "allowUnknownOption", "ignore_unknown",
        "...args",
    ];
    let mut flags = Scope::default();
    each_word(text, 1, |word| {
        let occurrence = Occurrence::new(path, text, Span::of(word, text));
        if occurrence.head.ends_with("--") && !occurrence.tail.starts_with('-') && occurrence.is_flag() {
            flags.add(&format!("--{word}"), Span::of(word, text));
        }
    });
    // A shell script hands its arguments to its own `main`.
    let passes_on =
        text.lines().any(|line| !line.starts_with("main ") && PASSES_ON.iter().any(|mark| line.contains(mark)));
    let open = if passes_on {
        Some("it passes its arguments on")
    } else {
        flags.facts.is_empty().then_some("it declares none")
    };
    Scope { open, ..flags }
}
