use crate::rules::prelude::*;
use crate::surface::accepts::{self, Refusal};
use crate::surface::schema;

pub static RULE: Rule = Rule {
    id: "AXC-S005",
    name: "default-breaks-schema",
    severity: Severity::Warning,
    needs: Needs::Nothing,
    tier: None,
    summary: "A default lies outside its own type or `enum`.",
    why: "A model that sends the default it was shown gets a validation error.",
    limits: "A `null` default is fine, since generators write it for every optional value. Bounds and patterns are \
        not checked.",
    sources: &[sources::JSON_SCHEMA],
    example: Example {
        before: &[(
            "tools.json",
            r#"[{
  "name": "list_parcels",
  "description": "Shows what an account has sent, newest first.",
  "inputSchema": {"type": "object", "properties": {"page_size": {"type": "integer", "default": "20"}}}
}]"#,
        )],
        after: &[(
            "tools.json",
            r#"[{
  "name": "list_parcels",
  "description": "Shows what an account has sent, newest first.",
  "inputSchema": {"type": "object", "properties": {"page_size": {"type": "integer", "default": 20}}}
}]"#,
        )],
        options: given::NOTHING,
    },
    check: Check::Project(check),
};

fn check(project: &Project, findings: &mut Findings) {
    for tool in project.defined_tools() {
        let Some(root) = tool.input else { continue };
        schema::walk(root, &mut |node| {
            let Some(default) =
                node.schema.get("default").filter(|default| !default.is_null() && !default.is_unknown())
            else {
                return;
            };
            let fault = match accepts::refusal(root, node.schema, default) {
                Some(Refusal::Type(types)) => format!("is {}, but its type is {types}", default.type_name()),
                Some(Refusal::Value(values)) => format!("is not one of {values}"),
                Some(Refusal::Least(_) | Refusal::Most(_)) | None => return,
            };
            let name = node.property.map_or("", |property| &property.key);
            let whose = if name.is_empty() {
                format!("A default in {}", tool.label())
            } else {
                format!("The default for {} of {}", code(name), tool.label())
            };
            findings
                .add(tool.at(default.head()), format!("{whose} {fault}."), "Correct the default, or leave it out.")
                .subject(name)
                .tool(tool);
        });
    }
}
