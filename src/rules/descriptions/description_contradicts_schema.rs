use crate::rules::prelude::*;
use crate::surface::schema::{self, Facets};
use crate::syntax::{Data, Value, json};
use rustc_hash::FxHashSet;

pub static RULE: Rule = Rule {
    id: "AXC-D011",
    name: "description-contradicts-schema",
    severity: Severity::Warning,
    needs: Needs::Nothing,
    tier: None,
    summary: "A parameter's description and its schema disagree on the default, or on whether it is required.",
    why: "The model believes one of them, and either omits what it must send or counts on a value that it does \
        not get.",
    limits: "Only plain English statements are read, such as \"Default: 10\" and \"Optional.\". A default with a \
        unit or a condition is left alone.",
    sources: &[],
    example: Example {
        before: &[(
            "tools.json",
            r#"[{
  "name": "list_parcels",
  "description": "Shows what an account has sent, newest first.",
  "inputSchema": {"type": "object", "properties": {
    "page_size": {"type": "integer", "default": 50, "description": "Parcels a page. Defaults to 20."}
  }}
}]"#,
        )],
        after: &[(
            "tools.json",
            r#"[{
  "name": "list_parcels",
  "description": "Shows what an account has sent, newest first.",
  "inputSchema": {"type": "object", "properties": {
    "page_size": {"type": "integer", "default": 50, "description": "Parcels a page."}
  }}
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
            let mut required: Option<FxHashSet<&str>> = None;
            for property in node.schema.members_of("properties") {
                let Some(text) = property.value.string_of("description") else { continue };
                let mut report = |said: &str, fault: String| {
                    let message = format!("{} of {} {fault}.", code(&property.key), tool.label());
                    findings
                        .add(project.locate(tool.file, text, said), message, "Correct whichever is wrong.")
                        .subject(&property.key)
                        .tool(tool);
                };
                if let Some((said, default)) = contradicted_default(text.text, &property.value) {
                    report(
                        said,
                        format!("is said to default to {}, but its schema says {}", code(said), code(default)),
                    );
                }
                let Some((said, says_required)) = stated_need(text.text) else { continue };
                if node.schema.is_open()
                    || property.value.is_open()
                    || node.schema.get("required").is_some_and(Value::is_open)
                {
                    continue;
                }
                let is_required =
                    required.get_or_insert_with(|| schema::required(node.schema).collect()).contains(&*property.key);
                // Strict modes spell "optional" as required and nullable.
                if !says_required && is_required && !Facets::of(root, &property.value).types().contains(&"null") {
                    report(said, "is said to be optional, but is listed in `required`".to_owned());
                } else if says_required
                    && !is_required
                    && std::ptr::eq(node.schema, root)
                    && !schema::COMBINATORS.iter().any(|key| root.has(key))
                {
                    report(said, "is said to be required, but is not listed in `required`".to_owned());
                }
            }
        });
    }
}

/// The word by which a description says, with no condition, that its parameter is required or optional.
fn stated_need(text: &str) -> Option<(&str, bool)> {
    const CONDITIONS: [&str; 6] = [" if ", " when ", " unless ", " only ", "either", " otherwise"];
    let opening = text.trim_start_matches(['(', '[']);
    let closing = text
        .trim_end_matches('.')
        .strip_suffix(')')
        .and_then(|head| head.rsplit_once('('))
        .or_else(|| text.strip_suffix('.')?.rsplit_once(". "))
        .map_or("", |(_, last)| last);
    let (word, is_required) =
        [("required", true), ("optional", false)].into_iter().find_map(|(word, is_required)| {
            let leading = opening.get(..word.len()).filter(|start| {
                start.eq_ignore_ascii_case(word)
                    && (opening[word.len()..].starts_with(['.', ':', ')', ']']) || !is_required)
            });
            leading.or(closing.eq_ignore_ascii_case(word).then_some(closing)).map(|found| (found, is_required))
        })?;
    let lower = text.to_ascii_lowercase();
    let is_conditional = if is_required {
        CONDITIONS.iter().any(|cue| lower.contains(cue))
    } else {
        lower.contains("required") || lower.starts_with("optionally")
    };
    (!is_conditional).then_some((word, is_required))
}

/// The default that a description states, and the differing one of the schema.
fn contradicted_default<'a>(text: &'a str, schema: &'a Value) -> Option<(&'a str, &'a str)> {
    let default = schema.get("default")?;
    let actual = default.scalar()?;
    let mut statements = text.match_indices("efault").map(|(at, word)| &text[at + word.len()..]);
    let rest = statements.next().filter(|_| statements.next().is_none())?;
    let rest = ["s to ", " value is ", " is ", " value: ", ": ", "=", " = ", " "]
        .iter()
        .find_map(|link| rest.strip_prefix(link))?;
    let unquoted = rest.trim_start_matches(['\'', '"', '`']);
    let end = unquoted.find(|c: char| !c.is_ascii_alphanumeric() && !"_-.".contains(c)).unwrap_or(unquoted.len());
    let said = unquoted[..end].trim_end_matches('.');
    let after = unquoted[said.len()..].trim_start_matches(['\'', '"', '`']);
    let ends_there = after.is_empty() || after.starts_with(['.', ')', ';', '\n', ']']) || after.starts_with(", ");
    let differs = match &default.data {
        Data::Number(_) => json::number(said).zip(json::number(actual)).is_some_and(|(said, actual)| said != actual),
        Data::Bool(value) => said.eq_ignore_ascii_case(if *value { "false" } else { "true" }),
        Data::String(_) => {
            let is_value =
                unquoted.len() < rest.len() || schema.items_of("enum").iter().any(|value| value.as_str() == Some(said));
            is_value && !said.is_empty() && !actual.is_empty() && !said.eq_ignore_ascii_case(actual)
        }
        _ => false,
    };
    (ends_there && differs).then_some((said, actual))
}
