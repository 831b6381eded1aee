use serde_json::json;

use crate::fixture::{check, lint};

#[track_caller]
fn schema(rule: &str, schema: &str) {
    check(
        rule,
        &[("tools.json", &format!(r#"[{{"name": "lend", "description": "Lends.", "inputSchema": {schema}}}]"#))],
        &json!({}),
    );
}

#[test]
fn malformed_tools() {
    let tools = r#"[«7», «{»"inputSchema": {"type": "object"}}, {"name": "«a»"}, {"name": "b", "«inputschema»": {}},
      {"name": "c", "inputSchema": «{»}, "annotations": {"«readonlyHint»": true, "openWorldHint": "«yes»"}}]"#;
    check("S002", &[("tools.json", tools)], &json!({}));
}

#[test]
fn every_shape_of_catalogue() {
    for list in [
        r#"{"result": {"tools": [{"name": "«a»", "inputSchema": {"type": "object"}}]}}"#,
        r#"[{"type": "function", "function": {"name": "«a»"}}, {"type": "web_search"}]"#,
        r#"{"tools": [{"type": "namespace", "name": "n", "tools": [{"type": "function", "name": "«a»", "parameters": {"type": "object"}}]}]}"#,
        r#"[{"name": "«a»", "input_schema": {"type": "object"}}]"#,
        r#"[{"functionDeclarations": [{"name": "«a»", "parameters": {"type": "OBJECT", "properties": {"x": {"type": "STRING"}}}}]}]"#,
    ] {
        check("D001", &[("any-name.txt", list)], &json!({}));
        check("S", &[("any-name.txt", &list.replace(['«', '»'], ""))], &json!({}));
    }
}

#[test]
fn required_types_references_and_defaults() {
    schema(
        "S003",
        r##"{"type": "object", "required": ["a", "b", "«c»"], "properties": {"a": {}}, "allOf": [{"$ref": "#/$defs/B"}],
        "anyOf": [{"required": ["a"]}], "$defs": {"B": {"properties": {"b": {}}}}}"##,
    );
    schema(
        "S004",
        r##"{"type": "object", "properties": {"type": {"type": "«int»", "required": «true»}, "b": "«string»",
        "c": {"$ref": "«#/$defs/X»"}, "d": {"$ref": "#/properties/type"}, "e": true, "f": {"default": {"type": "odd"}}}}"##,
    );
    schema(
        "S005",
        r#"{"type": "object", "properties": {"a": {"type": "integer", "default": «1.5»}, "b": {"enum": ["x"], "default": "«y»"},
        "c": {"type": "string", "default": null}, "d": {"anyOf": [{"enum": ["x"]}, {"type": "integer"}], "default": 3}}}"#,
    );
}

#[test]
fn clients_narrow_and_add() {
    let tools = r#"[{"name": "lend", "inputSchema": {"type": "object", "required": ["a"], "properties": {"a": {"type": "array"}}}}]"#;
    let messages = |clients| {
        let report = lint(&[("tools.json", tools)], &json!({ "only": ["S006"], "clients": clients }));
        report.findings.into_iter().map(|finding| finding.message).collect::<Vec<_>>()
    };
    assert!(messages(json!([]))[0].contains("the OpenAI API and VS Code"));
    assert!(messages(json!(["claude-code"])).is_empty());
    assert!(messages(json!(["+openai-strict"]))[0].contains("OpenAI's strict mode"));
}
