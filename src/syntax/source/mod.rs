//! Tool definitions, names and command lines in source code, which is read and never run.
//!
//! `lower` makes one small tree, `code`, of a file in any of the `languages`. `recognise` walks it and shows each place
//! to the language's readers in `sdk`. `evaluate` and `schema` work out values, and `link` joins the files' scans. What
//! only running the code would tell is `Unknown`.

pub mod cli;
mod code;
pub mod defaults;
mod evaluate;
mod handlers;
pub mod languages;
mod link;
mod lower;
pub mod outline;
mod recognise;
pub mod sample;
mod schema;
mod scope;
mod sdk;
pub mod table;

use std::rc::Rc;

use super::{SyntaxError, Value};
use crate::text::Span;
pub use link::link;
pub use recognise::is_tool_name;

/// Nothing for a file in no known language.
pub fn scan(path: &str, text: &str) -> Option<Result<Scan, SyntaxError>> {
    let language = languages::of(path)?;
    let (module, sdks) = (language.lower(path, text)?, language.reading?.sdks);
    Some(module.map(|module| recognise::scan(&module, path, text, sdks)))
}

/// The names that a file declares. Nothing if it cannot be parsed.
pub fn outline_of(path: &str, text: &str) -> Option<Vec<Rc<outline::Item>>> {
    // These two are read only as far as their tools go.
    let language = languages::of(path).filter(|language| !matches!(language.extensions, ["rb" | "php"]))?;
    Some(outline::of(&language.lower(path, text)?.ok()?, text))
}

/// What a file says of a command line. Nothing if it cannot be parsed.
pub fn command_line_of(path: &str, text: &str) -> Option<cli::CommandLine> {
    let language = languages::of(path)?;
    Some(cli::read(&language.lower(path, text)?.ok()?, text, language.reading?.parsers))
}

/// The constants and the defaults of a file. None if it cannot be parsed.
pub fn settings_of(path: &str, text: &str) -> Vec<defaults::Setting> {
    let read = |language: &languages::Language| {
        let (module, parsers) = (language.lower(path, text)?.ok()?, language.reading?.parsers);
        let has_flags = language.parser_markers.iter().any(|marker| text.contains(marker));
        let flags = if has_flags { cli::read(&module, text, parsers).defaults } else { Vec::new() };
        Some([defaults::read(&module, text), flags].concat())
    };
    languages::of(path).and_then(read).unwrap_or_default()
}

/// The boolean members of a tool's `annotations`.
pub const HINTS: [&str; 4] = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];

/// What one source file says about tools.
#[derive(Debug, Default)]
pub struct Scan {
    pub definitions: Vec<Definition>,
    /// Places that may define tools that were not read.
    pub gaps: Vec<Gap>,
    /// How many MCP servers the file creates.
    pub servers: usize,
    /// What the last of them calls itself.
    pub server_name: Option<String>,
    /// The file has the name of the protocol, or of a package for it.
    pub speaks_of_mcp: bool,
    pub swallowed_errors: Vec<SwallowedError>,
    /// A literal list of tools for a model, in a file that calls an MCP server.
    pub fixed_list: Option<Span>,
    /// The file asks a server for its tools, or listens for changes to them.
    pub lists_tools: bool,
    /// The file holds a tool's handler, or calls tools.
    pub executes_tools: bool,
    /// The file is data, whose tools count only if some code reads it.
    pub is_table: bool,
    pub is_openapi: bool,
    ties: link::Ties,
}

#[derive(Debug, Clone)]
pub struct Definition {
    /// An object with the members of an MCP tool, `name` first.
    pub tool: Value<'static>,
    /// The server variable that it is registered on, if any, and where that variable or its list stands.
    pub owner: (String, Span),
    /// It stands in a branch that may not run.
    pub is_conditional: bool,
    /// The code switches it off.
    pub is_disabled: bool,
    /// It has a tool's look, but no known API takes it here. It may only describe a tool that is defined elsewhere.
    pub is_guess: bool,
    /// Its schema is our reading of Zod or of a signature, not JSON Schema that the author wrote.
    pub has_derived_schema: bool,
    /// The text of its handler, if it has one.
    pub handler: Option<Span>,
    /// The name as the code spells it, where an SDK respells it or puts a prefix before it.
    pub written_name: Option<String>,
    borrowed: link::Borrowed,
}

#[derive(Debug, Clone)]
pub struct Gap {
    pub span: Span,
    pub reason: &'static str,
    pub hides: Hidden,
}

/// The tools that may lie in a gap.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Hidden {
    /// Those whose names are written out somewhere in the code.
    Written,
    /// Those whose names match this glob, since the code puts them together.
    Matching(String),
    /// Those that were read, behind a prefix.
    Prefixed,
    /// Any: they are generated, or another server's.
    Any,
}

/// A handler's `catch` that returns a result without `isError`.
#[derive(Debug, Clone)]
pub struct SwallowedError {
    pub span: Span,
    pub tool: Option<String>,
}
