//! Tool definitions in TypeScript, JavaScript and Python, read with real parsers and never run.
//!
//! `typescript` and `python` lower a file to one small tree, `code`. `recognise` finds the definitions in it, and
//! `evaluate`, `zod` and `signature` work out their values. What only running the code would tell is `Unknown`.

#[cfg(feature = "source")]
mod code;
#[cfg(feature = "source")]
mod evaluate;
#[cfg(feature = "source")]
mod handlers;
#[cfg(feature = "source")]
mod python;
#[cfg(feature = "source")]
mod recognise;
#[cfg(feature = "source")]
mod scope;
#[cfg(feature = "source")]
mod signature;
#[cfg(feature = "source")]
mod typescript;
#[cfg(feature = "source")]
mod zod;

use super::{Data, SyntaxError, Value};
use crate::text::Span;

/// What one source file says about tools.
#[derive(Debug, Default)]
pub struct Scan {
    pub definitions: Vec<Definition>,
    /// Places that may define tools that were not read.
    pub gaps: Vec<Gap>,
    /// How many MCP servers the file creates.
    pub servers: usize,
    /// The variables of servers that another serves, each with the prefix that it gives their tools.
    pub mounts: Vec<(String, String)>,
    pub swallowed_errors: Vec<SwallowedError>,
    /// A literal list of tools for a model, in a file that calls an MCP server.
    pub fixed_list: Option<Span>,
    /// The file asks a server for its tools, or listens for changes to them.
    pub lists_tools: bool,
    /// The file holds a tool's handler, or calls tools.
    pub executes_tools: bool,
}

#[derive(Debug)]
pub struct Definition {
    /// An object with the members of an MCP tool.
    pub tool: Value<'static>,
    /// The server variable that it is registered on, if any, and where that variable or its list stands.
    pub owner: (String, Span),
    /// It stands in a branch that may not run.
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
#[cfg(not(feature = "source"))]
pub fn scan(_path: &str, _text: &str) -> Option<Result<Scan, SyntaxError>> {
    None
}

#[cfg(feature = "source")]
pub fn scan(path: &str, text: &str) -> Option<Result<Scan, SyntaxError>> {
    let lower = || if path.ends_with(".py") { python::lower(text) } else { typescript::lower(path, text) };
    Some(code::refuse_deep_brackets(text).and_then(|()| lower()).map(|module| recognise::scan(&module, path, text)))
}

/// Gives the tools of mounted servers their prefix. The mount is usually in another file than the tools.
pub fn apply_mounts(mut scans: Vec<&mut Scan>) {
    let mounts: Vec<(String, String)> = scans.iter().flat_map(|scan| scan.mounts.clone()).collect();
    for definition in scans.iter_mut().flat_map(|scan| &mut scan.definitions) {
        let mut prefixes = mounts.iter().filter(|(server, _)| *server == definition.owner.0).map(|(_, prefix)| prefix);
        // Where several servers go by one variable's name, there is no telling which this is.
        if let (Some(prefix), None, Data::Object(members)) =
            (prefixes.next(), prefixes.next(), &mut definition.tool.data)
            && let Some(Data::String(name)) =
                members.iter_mut().find(|member| member.key == "name").map(|member| &mut member.value.data)
        {
            *name = format!("{prefix}_{name}").into();
        }
    }
}
