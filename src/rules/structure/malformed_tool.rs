use crate::rules::prelude::*;
use crate::surface::tool::{SCHEMA_KEYS, Tool};
use crate::syntax::source::HINTS;
use crate::syntax::{Member, Value};
use crate::text::long_contains;
use crate::text::names;

pub static RULE: Rule = Rule {
    id: "AXC-S002",
    name: "malformed-tool",
    severity: Severity::Error,
    needs: Needs::Nothing,
    tier: None,
    summary: "A tool has no name, a field of the wrong type, a misspelt field, or a schema whose root is not an \
        object.",
    why: "The official clients refuse the whole list for one such tool, and they silently drop a misspelt field.",
    limits: "A missing `inputSchema` counts only in a served tool, or beside tools that have one. Revision \
        2026-07-28 allows any `outputSchema`, but clients of earlier ones refuse a root that is not an object, so that is a warning.",
    sources: &[sources::MCP],
    example: Example {
        before: &[(
            "tools.json",
            r#"[{"name": "find_depot", "description": "Finds the nearest depot for a postcode.", "inputSchema": {"type": "string"}}]"#,
        )],
        after: &[(
            "tools.json",
            r#"[{
  "name": "find_depot",
  "description": "Finds the nearest depot for a postcode.",
  "inputSchema": {"type": "object", "properties": {"postcode": {"type": "string", "description": "Such as 8001."}}}
}]"#,
        )],
        options: given::NOTHING,
    },
    check: Check::Project(check),
};

const FIELDS: [&str; 8] =
    ["name", "title", "description", "inputSchema", "outputSchema", "annotations", "icons", "execution"];

fn check(project: &Project, findings: &mut Findings) {
    for catalogue in project.defined_catalogues() {
        let is_from_server = project.files[catalogue.place.file].is_virtual || catalogue.is_snapshot;
        let needs_schema = catalogue.is_served || catalogue.tools.iter().any(|tool| tool.input.is_some());
        let has_header_marks = long_contains(project.files[catalogue.place.file].text, "x-mcp-header");
        for tool in &catalogue.tools {
            if !tool.value.is_object() {
                findings
                    .add(
                        tool.at(tool.value.head()),
                        format!("This tool is {}, not an object.", tool.value.type_name()),
                        "Give it a `name` and an `inputSchema`.",
                    )
                    .tool(tool);
                continue;
            }
            // A few tools of an API's list may come from a file; a server must speak MCP.
            let speaks_mcp =
                is_from_server && catalogue.tools.iter().take(50).any(|tool| tool.value.has("inputSchema"));
            let meant =
                check_spelling(findings, tool, tool.value, &FIELDS, |key| SCHEMA_KEYS.contains(&key) && !speaks_mcp);
            if tool.name.is_none()
                && !meant.contains(&"name")
                && tool.value.get("name").is_none_or(|name| name.as_str().is_some() || name.is_null())
            {
                findings.add(tool.place(), "This tool has no name.", "Add a `name`.");
            }
            if needs_schema
                && tool.input.is_none()
                && !tool.is_for_api
                && tool.definition.is_none()
                && !meant.contains(&"inputSchema")
            {
                findings
                    .add(
                        tool.place(),
                        format!("{} has no `inputSchema`.", tool.label()),
                        "Without parameters, use `{\"type\": \"object\"}`.",
                    )
                    .tool(tool);
            }
            check_fields(findings, tool);
            if has_header_marks {
                super::header_marks::check(findings, tool);
            }
        }
    }
}

/// Reports near misses of `known` keys, and gives the keys that were meant.
fn check_spelling(
    findings: &mut Findings,
    tool: &Tool,
    object: &Value,
    known: &[&'static str],
    is_allowed: impl Fn(&str) -> bool,
) -> Vec<&'static str> {
    let unknown = object.members().iter().filter(|member| !known.contains(&&*member.key) && !is_allowed(&member.key));
    let mut meant = Vec::new();
    for Member { key, key_span, .. } in unknown {
        let with_suffix = || {
            known
                .iter()
                .copied()
                .find(|field| field.strip_suffix("Hint").is_some_and(|stem| names::fold(stem) == names::fold(key)))
        };
        if let Some(field) =
            names::misspelling_of(key, known.iter().copied()).or_else(with_suffix).filter(|field| !object.has(field))
        {
            findings
                .add(
                    tool.at(*key_span),
                    format!("{} has the field {}, which clients ignore.", tool.label(), code(key)),
                    "Rename the field.",
                )
                .tool(tool)
                // The code that takes such an object may well rename its fields.
                .sure_if(tool.definition.is_none_or(|definition| !definition.is_guess))
                .suggest(Some(field))
                .replace(Some(field), false);
            meant.push(field);
        }
    }
    meant
}

fn check_fields(findings: &mut Findings, tool: &Tool) {
    let mut expect = |object: &Value, key: &str, wanted: &str, may_be_null: bool| {
        if let Some(value) = object
            .get(key)
            .filter(|value| value.type_name() != wanted && !value.is_unknown() && !(may_be_null && value.is_null()))
        {
            let message = format!("{} of {} is {}, not {wanted}.", code(key), tool.label(), value.type_name());
            findings.add(tool.at(value.head()), message, format!("Make it {wanted}, or leave it out.")).tool(tool);
        }
    };
    // A null name or description is reported as a missing one. In a file, null is how a dump spells "absent".
    expect(tool.value, "name", "a string", true);
    expect(tool.value, "description", "a string", true);
    expect(tool.value, "title", "a string", true);
    expect(tool.value, "annotations", "an object", true);
    if let Some(hints) = tool.value.get("annotations") {
        HINTS.iter().for_each(|hint| expect(hints, hint, "a boolean", true));
        check_spelling(findings, tool, hints, &HINTS, |_| false);
    }
    for (which, schema) in
        [("input", tool.written_input()), ("output", tool.output().filter(|schema| !schema.is_null()))]
    {
        let Some(schema) = schema.filter(|schema| !schema.is_open()) else { continue };
        let is_object = |kind: &str| kind == "object" || (tool.is_gemini && kind == "OBJECT");
        let (span, fault) = match schema.get("type") {
            Some(kind) if kind.is_unknown() || kind.as_str().is_some_and(is_object) => continue,
            None if tool.is_for_api && schema.is_object() && schema.members().is_empty() => continue,
            Some(kind) => {
                (kind.head(), format!("has the root type {}", kind.as_str().map_or(kind.type_name().to_owned(), code)))
            }
            None if schema.is_object() => (schema.head(), "has no root `type`".to_owned()),
            None => (schema.head(), format!("is {}", schema.type_name())),
        };
        // From revision 2026-07-28, an output may be of any type.
        let is_allowed_now = which == "output" && schema.is_object();
        let refusers = if is_allowed_now { "Clients of revisions before 2026-07-28" } else { "Most clients" };
        let help =
            format!("{refusers} refuse that. Make the root `\"type\": \"object\"`, with the values as its properties.");
        let finding = findings.add(tool.at(span), format!("The {which} schema of {} {fault}.", tool.label()), help);
        finding.tool(tool).severity(if is_allowed_now { Severity::Warning } else { Severity::Error });
    }
}
