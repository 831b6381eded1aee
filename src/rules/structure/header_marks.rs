//! The part of AXC-S002 that is about `x-mcp-header`, which has a client send a parameter as an HTTP header.

use crate::rules::prelude::*;
use crate::surface::schema;
use crate::surface::tool::Tool;
use crate::syntax::Value;

pub fn check(findings: &mut Findings, tool: &Tool) {
    let Some(root) = tool.written_input() else { return };
    let mut taken: Vec<&str> = Vec::new();
    schema::walk(root, &mut |node| {
        let Some(mark) = node.schema.get("x-mcp-header").filter(|mark| !mark.is_unknown()) else { return };
        let name = mark.as_str().unwrap_or_default();
        let is_token = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte));
        let fault = match () {
            _ if name.is_empty() || !is_token => "is no header's name",
            _ if taken.iter().any(|other| other.eq_ignore_ascii_case(name)) => "repeats another",
            _ if schema::types(node.schema).any(|kind| matches!(kind, "number" | "object" | "array")) => {
                "is on a value that is no string, integer or boolean"
            }
            _ if !is_plain_property(root, node.schema) => "is not reached through `properties` alone",
            _ => return taken.push(name),
        };
        let message = format!("An `x-mcp-header` of {} {fault}.", tool.label());
        findings
            .add(tool.at(mark.head()), message, "Clients drop such a tool over HTTP. Correct or remove it.")
            .tool(tool);
    });
}

fn is_plain_property(object: &Value, wanted: &Value) -> bool {
    let mut properties = object.members_of("properties").iter();
    properties.any(|property| std::ptr::eq(&property.value, wanted) || is_plain_property(&property.value, wanted))
}
