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

use rustc_hash::FxHashMap;

use super::{Data, SyntaxError, Value};
use crate::text::Span;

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
    /// The variables of servers that another serves, each with the prefix that it gives their tools.
    mounts: Vec<(String, String)>,
    /// The file's top-level constants that could be a tool's name, as `NAME` or `Names.KEY`.
    constants: Vec<(String, String)>,
    /// Definitions that wait for such a constant of another file.
    unnamed: Vec<(String, Definition)>,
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
    /// An object with the members of an MCP tool, `name` first.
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

const COMPUTED_NAME: &str = "a tool's name is computed, or comes from a file that was not read";

/// Nothing for a key that has two values: there is no telling which is meant.
fn unambiguous(pairs: impl Iterator<Item = (String, String)>) -> FxHashMap<String, Option<String>> {
    let mut values = FxHashMap::default();
    for (key, value) in pairs {
        let known = values.entry(key).or_insert_with(|| Some(value.clone()));
        known.take_if(|known| *known != value);
    }
    values
}

impl Definition {
    fn rename(&mut self, name: String) {
        if let Data::Object(members) = &mut self.tool.data {
            members[0].value.data = Data::String(name.into());
        }
    }
}

/// Completes the names that depend on another file: an imported constant, or the prefix of a mounted server.
pub fn link(mut scans: Vec<&mut Scan>) {
    let constants = unambiguous(scans.iter_mut().flat_map(|scan| std::mem::take(&mut scan.constants)));
    let prefixes = unambiguous(scans.iter_mut().flat_map(|scan| std::mem::take(&mut scan.mounts)));
    for scan in scans {
        for (constant, mut definition) in std::mem::take(&mut scan.unnamed) {
            let Some(Some(name)) = constants.get(&constant) else {
                scan.gaps.push(Gap { span: definition.tool.span, reason: COMPUTED_NAME });
                continue;
            };
            definition.rename(name.clone());
            scan.definitions.push(definition);
        }
        for definition in &mut scan.definitions {
            if let Some(Some(prefix)) = prefixes.get(&definition.owner.0) {
                definition.rename(format!("{prefix}_{}", definition.tool.str_of("name").unwrap_or_default()));
            }
        }
        scan.definitions.sort_unstable_by_key(|definition| definition.tool.span);
    }
}
