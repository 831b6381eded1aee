use ax_check::api::{Format, FormatOptions};
use serde_json::{Value, json};

use crate::fixture::{files, library, lint};

fn render(sources: &[(&str, &str)], given: &Value, format: Format) -> String {
    let options =
        FormatOptions { format: Some(format), verbose: Some(format != Format::Text), ..FormatOptions::default() };
    ax_check::format_report(&lint(sources, given), &files(sources), &options).unwrap()
}

#[test]
fn the_marker_stands_under_the_name() {
    let mut given = library();
    given["only"] = json!(["F006", "F001"]);
    let expected = "\
error[AXC-F006]: `find-title` is not a tool of `library`. Did you mean `find_title`?
 --> AGENTS.md:2:12
  |
2 | 図書 📚 Use `find-title`.
  |              ^^^^^^^^^^
  = help: Use a served name, or remove the mention. If the tool needs a flag or a sign-in, list it in `knownTools`.
  = fix: --unsafe-fixes applies it; review the result

Found 1 error. Checked 4 tools against 1 page.
";
    assert_eq!(render(&[("AGENTS.md", "# A\r\n図書 📚 Use `find-title`.\r\n")], &given, Format::Text), expected);
}

#[test]
fn no_format_repeats_a_secret_or_a_control_character() {
    let secret = concat!("9f2Kq7Zm4X", "b8Lw1Rt6Vc");
    let config = format!(
        "{{\"mcpServers\": {{\"a\\u001b[2J\\n::error::x\": {{\"url\": \"u\", \"env\": {{\"API_KEY\": \"{secret}\"}}}}}}}} // \u{1b}[0m"
    );
    for format in [Format::Text, Format::Compact, Format::Sarif, Format::Github] {
        let output = render(&[("a\u{7}/.mcp.json", &config)], &json!({}), format);
        assert!(output.contains("AXC-S013") && output.contains("AXC-S012"));
        assert!(
            !output.contains(secret) && !output.contains(['\u{1b}', '\u{7}']) && !output.contains("\n::error::x"),
            "{output}"
        );
    }
}

#[test]
fn sarif_moves_a_served_finding_to_the_file_that_names_the_server() {
    let given = json!({ "only": ["D001"], "servers": [{ "name": "till", "tools": [{ "name": "a" }] }] });
    let log: Value =
        serde_json::from_str(&render(&[("A.md", "Until."), ("my docs/b.md", "\nThe till.")], &given, Format::Sarif))
            .unwrap();
    let place = &log["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(
        (&place["artifactLocation"]["uri"], &place["region"]["startLine"]),
        (&json!("my%20docs/b.md"), &json!(2))
    );
}

#[test]
fn a_snapshot_has_one_order_and_no_secret() {
    let snapshot = |tools: Value| {
        let server =
            json!({ "name": "s", "origin": "https://me:pw@host.example/mcp?key=1", "tools": tools }).to_string();
        ax_check::create_snapshot(&[], serde_json::from_str(&server).unwrap()).unwrap()
    };
    let keyed =
        json!({ "name": "b", "inputSchema": { "properties": { "api_key": { "default": "9f2Kq7Zm4Xb8Lw1Rt6Vc" } } } });
    let text = snapshot(json!([keyed, { "name": "a" }]));
    assert_eq!(text, snapshot(json!([{ "name": "a" }, keyed])));
    assert!(text.contains("\"https://host.example/mcp\"") && !text.contains("9f2K"), "{text}");
}

#[test]
fn markdown_keeps_users_text_as_text() {
    let hostile = "@team #12 <img src=x> [a](http://b.example) www.c.example ``` *d* `e`";
    let tools = json!([{ "name": hostile, "inputSchema": { "type": "object" } }]).to_string();
    let markdown = render(&[("@a/[b](c) `x`.json", &tools)], &json!({}), Format::Markdown);
    let mut plain = String::new();
    for event in pulldown_cmark::Parser::new_ext(&markdown, pulldown_cmark::Options::all()) {
        use pulldown_cmark::{Event, Tag};
        match event {
            Event::Text(text) => plain += &text,
            Event::Code(_) | Event::End(_) => {}
            Event::Start(Tag::Heading { .. } | Tag::Paragraph | Tag::List(None) | Tag::Item | Tag::Strong) => {}
            other => panic!("{other:?} in {markdown}"),
        }
    }
    assert!(plain.contains("AXC-D001") && markdown.contains("<img src=x>"), "{markdown}");
    assert!(!plain.contains(['@', '#', '<', '[', '*']) && !plain.contains("example"), "{plain}");
}

#[test]
fn sarif_escapes_braces_and_keeps_the_gravest_results_that_github_takes() {
    let sources = [("tools.json", r#"[{"name": "{0}", "inputSchema": {"type": "object"}}]"#)];
    let mut report = lint(&sources, &json!({ "only": ["D001"] }));
    let advice = ax_check::api::Finding { severity: ax_check::api::Severity::Info, ..report.findings[0].clone() };
    report.findings.splice(..0, vec![advice; 25_000]);
    let options = FormatOptions { format: Some(Format::Sarif), ..FormatOptions::default() };
    let log: Value =
        serde_json::from_str(&ax_check::format_report(&report, &files(&sources), &options).unwrap()).unwrap();
    let results = log["runs"][0]["results"].as_array().unwrap();
    assert_eq!((results.len(), &results[0]["level"]), (25_000, &json!("error")));
    assert!(results[0]["message"]["text"].as_str().unwrap().contains("`{{0}}`"));
    assert!(log["runs"][0]["invocations"].to_string().contains("1 finding"));
}

#[test]
fn a_missing_name_is_given_once_with_its_places() {
    let mut given = library();
    given["only"] = json!(["F006"]);
    let text = render(
        &[("AGENTS.md", "Call the `end_loan` tool."), ("CLAUDE.md", "Use the `end_loan` tool.")],
        &given,
        Format::Text,
    );
    assert_eq!((text.matches("error[").count(), text.matches("--> ").count()), (1, 2), "{text}");
    assert!(text.contains("2 places name it.") && text.contains("Found 2 errors."), "{text}");
}

#[test]
fn a_habit_is_given_once_with_a_count_and_a_tier_only_in_an_audit() {
    let handler = |name| {
        format!(
            "@mcp.tool\ndef {name}():\n    try:\n        run()\n    except Exception as error:\n        return f'{{error}}'\n"
        )
    };
    let source = ["lend", "renew", "bill", "shelve"].map(handler).concat();
    let text = |only| render(&[("server.py", &source)], &json!({ "only": only }), Format::Text);
    let (plain, audit) = (text(["G005", "F006"]), text(["G005", "G001"]));
    assert_eq!(plain.matches("warning[").count(), 1, "{plain}");
    assert!(
        plain.contains("The same goes for 3 more places.\n") && audit.contains("places. (fix-this-sprint)"),
        "{plain}"
    );
}
