//! Tool definitions in TypeScript, JavaScript and Python, read with real parsers and never run.

use super::{SyntaxError, Value};
use crate::text::Span;

/// What one source file says about tools.
#[derive(Debug, Default)]
pub struct Scan {
    pub definitions: Vec<Definition>,
    /// Places that may define tools that were not read.
    pub gaps: Vec<Gap>,
    /// How many MCP servers the file creates.
    pub servers: usize,
    pub swallowed_errors: Vec<SwallowedError>,
    /// Literal tool lists that an MCP client hands to its model, in a file that never lists tools.
    pub fixed_lists: Vec<Span>,
    /// The file asks a server for its tools, or listens for changes to them.
    pub lists_tools: bool,
    /// The file holds a tool's handler, or calls tools.
    pub executes_tools: bool,
}

#[derive(Debug)]
pub struct Definition {
    /// An object with the members of an MCP tool.
    pub tool: Value<'static>,
    /// The server variable that it is registered on, or the place of the list that holds it.
    pub owner: String,
    /// It stands in a branch or a function that may not run.
    pub is_conditional: bool,
    /// Its schema is our reading of Zod or of a signature, not JSON Schema that the author wrote.
    pub has_derived_schema: bool,
    /// The text of its handler, if it has one.
    pub handler: Option<Span>,
}

#[derive(Debug)]
pub struct Gap {
    pub span: Span,
    pub reason: &'static str,
}

/// A handler's `catch` that returns a result without `isError`.
#[derive(Debug)]
pub struct SwallowedError {
    pub span: Span,
    pub tool: Option<String>,
}

/// Nothing in the slim build.
pub fn scan(_path: &str, _text: &str) -> Option<Result<Scan, SyntaxError>> {
    None
}
