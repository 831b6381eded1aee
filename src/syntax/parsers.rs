//! The large parsers, and the one place where the slim build leaves them out. Nothing else reaches them, so the linker
//! drops them with all that only they use.

use super::source::{self, Scan};
use super::{Data, SyntaxError, Value, json, openapi, yaml};
use crate::text::Span;

/// Code that only works on their trees, or that the slim build has no room for, asks this.
pub const ARE_BUILT_IN: bool = cfg!(feature = "source");

pub const NO_PARSER: &str = "the slim build reads no source code and no TOML";

pub fn scan(path: &str, text: &str) -> Option<Result<Scan, SyntaxError>> {
    if ARE_BUILT_IN { source::scan(path, text) } else { None }
}

/// For a file of JSON or YAML.
pub fn table(path: &str, text: &str) -> Option<Scan> {
    let is_marked = || source::table::MARKERS.iter().any(|marker| text.contains(marker));
    if ARE_BUILT_IN && is_marked() { source::table::scan(&data(path.ends_with(".json"), text)?) } else { None }
}

/// The tools of an OpenAPI document, as a list.
pub fn openapi(text: &str) -> Option<Value<'_>> {
    let is_marked = || text.contains("operationId") && (text.contains("openapi") || text.contains("swagger"));
    let root = (ARE_BUILT_IN && is_marked())
        .then(|| data(text.trim_start_matches('\u{feff}').trim_start().starts_with('{'), text))??;
    Some(Value::new(root.span, Data::Array(openapi::tools(&root)?)))
}

fn data(is_json: bool, text: &str) -> Option<Value<'_>> {
    if is_json {
        json::parse(text)
    } else {
        yaml::parse_within(text, Span::of(text.trim_start_matches('\u{feff}'), text))
    }
    .ok()
}

pub fn link(scans: &[(&str, &Scan)]) -> Vec<Scan> {
    if ARE_BUILT_IN { source::link(scans) } else { Vec::new() }
}

pub fn toml(text: &str) -> Option<Result<Value<'_>, SyntaxError>> {
    if ARE_BUILT_IN { Some(super::toml::parse(text)) } else { None }
}

/// For code that both builds have, and that names a parser or what works on its trees alone.
pub const fn if_built_in<T: Copy>(parser: T) -> Option<T> {
    if ARE_BUILT_IN { Some(parser) } else { None }
}
