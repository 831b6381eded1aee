//! Tools that a file of JSON or YAML lists, for the code that reads it to serve.

use super::evaluate::{member, more, object, placed, text};
use super::link::Borrowed;
use super::{Definition, Scan, is_tool_name};
use crate::syntax::{Member, Value, openapi};
use crate::text::Str;

/// A file with none of these lists no tool.
pub const MARKERS: &[&str] = &["toolName", "tool_name", "operationId", "tools", "inputSchema", "input_schema"];
/// With one of these it does, though no source that was read names it.
pub const SURE_MARKERS: &[&str] = &["\"toolName\"", "toolName:"];

/// The names of the files of data that some source has as strings.
pub fn named_in(source: &str) -> impl Iterator<Item = &str> {
    let ends = [".json", ".yaml", ".yml"]
        .into_iter()
        .flat_map(|ending| source.match_indices(ending).map(|(at, found)| at + found.len()));
    let closed = ends.filter(|end| source[*end..].starts_with(['"', '\'', '`', '\n', '\r']));
    closed.filter_map(|end| source[..end].rsplit(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c)).next())
}

/// Nothing if it lists none.
pub fn scan(root: &Value) -> Option<Scan> {
    let (operations, list) = (openapi::tools(root), root.first_of(&["tools", "endpoints"]).unwrap_or(root));
    let rows = operations.as_deref().unwrap_or(list.items()).iter().filter_map(|row| {
        let is_described = row.has("description") && root.has("tools");
        let own = row.get("name").filter(|_| is_described || row.first_of(&["inputSchema", "input_schema"]).is_some());
        Some((row.first_of(&["toolName", "tool_name"]).or(own)?.string()?, row))
    });
    let keyed =
        root.members_of("tools").iter().filter(|row| row.value.has("description")).map(|row| (row.name(), &row.value));
    let definition = |(name, row): (Str, &Value)| {
        let copy = |key: &'static str, value: Option<&Value>| Some(member(key, placed(value?, &mut |span| span)));
        let schema =
            row.first_of(&["inputSchema", "input_schema", "parameters"]).filter(|schema| schema.has("properties"));
        let given = [copy("description", row.get("description")), copy("inputSchema", schema), Some(more(row.head()))];
        let members: Vec<Member> = [member("name", text(name.span, name.text.to_owned()))]
            .into_iter()
            .chain(given.into_iter().flatten())
            .collect();
        Definition {
            tool: object(row.span, members),
            owner: (String::new(), list.head()),
            is_conditional: true,
            is_disabled: false,
            is_guess: true,
            has_derived_schema: operations.is_some(),
            handler: None,
            written_name: None,
            borrowed: Borrowed::default(),
        }
    };
    let definitions: Vec<_> = rows.chain(keyed).filter(|(name, _)| is_tool_name(name.text)).map(definition).collect();
    (!definitions.is_empty()).then(|| Scan {
        definitions,
        is_table: true,
        is_openapi: operations.is_some(),
        ..Scan::default()
    })
}
