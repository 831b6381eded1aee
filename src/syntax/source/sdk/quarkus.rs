//! The Quarkus MCP server's `@Tool`.

use super::annotated::{self, type_of};
use crate::syntax::source::code::decorator;
use crate::syntax::source::recognise::{Reader, Site};

/// The framework fills in parameters of these types.
const INJECTED: &[&str] = &[
    "McpLog", "McpConnection", "RequestId", "Progress", "Roots", "Sampling", "Cancellation", "RawMessage", "Meta",
    "Elicitation",
];

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &mut Site<'_, 'c>) {
    let Some(method) = site.function() else { return };
    let Some(annotation) = decorator(&method.decorators, &["Tool"]) else { return };
    if !reader.text.contains("io.quarkiverse.mcp") || !reader.taken.insert(site.span()) {
        return;
    }
    let parameters = method.parameters.iter().filter(|parameter| !INJECTED.contains(&type_of(parameter)));
    let properties = parameters
        .map(|parameter| annotated::property(reader, site, parameter, decorator(&parameter.decorators, &["ToolArg"])));
    let parts = annotated::parts_of(site, method, annotation, properties.collect());
    reader.define(site.span(), parts, site.around);
}
