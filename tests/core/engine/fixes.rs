//! A safe fix never changes what a file means.

use ax_check::api::FixOptions;
use serde_json::{Value, json};

use crate::fixture::{files, library, lint, skill, tool};

/// The first file's text after the fixes.
fn fixed(marked: &[(&str, &str)], given: &Value, include_unsafe: bool) -> String {
    let options = FixOptions { include_unsafe: Some(include_unsafe) };
    let changed = ax_check::apply_fixes(&files(marked), &lint(marked, given), &options);
    let first = changed.into_iter().find(|(index, _)| *index == 0);
    first.map_or_else(|| marked[0].1.to_owned(), |(_, bytes)| String::from_utf8(bytes).unwrap())
}

#[track_caller]
fn assert_reported_and_kept(rule: &str, path: &str, text: &str, given: &Value) {
    assert!(lint(&[(path, text)], given).findings.iter().any(|finding| finding.rule == rule), "{rule} in {text}");
    assert_eq!(fixed(&[(path, text)], given, false), text);
}

#[test]
fn hidden_characters_go_only_from_prose() {
    assert_eq!(fixed(&[("AGENTS.md", "Be\u{200b} brief.")], &json!({}), false), "Be brief.");
    for text in [
        "```sh\nsed -i s/a\u{200b}b/ab/ f\n```", "Run `tr -d a\u{200b}b`.", "See [it](a\u{200b}b.md).",
        "Ask @\u{200b}README.md first.", "\u{200b}# No heading",
    ] {
        assert_reported_and_kept("AXC-D017", "AGENTS.md", text, &json!({}));
    }
    let catalogue = |property: Value| {
        json!([tool("find_title", "Searches the catalogue by words.", &json!({ "query": property }))]).to_string()
    };
    for key in ["pattern", "default", "const"] {
        assert_reported_and_kept("AXC-D017", "tools.json", &catalogue(json!({ key: "a\u{200b}b" })), &json!({}));
    }
    let described = catalogue(json!({ "description": "The a\u{200b}b words." }));
    assert_eq!(fixed(&[("tools.json", &described)], &json!({}), false), described.replace('\u{200b}', ""));
}

#[test]
fn what_a_server_sent_is_not_mended() {
    let tools = json!([tool("find_title", "Searches the\u{e0041} catalogue by words.", &json!({}))]);
    let snapshot = json!({ "axCheckSnapshot": 1, "name": "library", "tools": tools }).to_string();
    for path in [".ax-check/library.tools.json", "saved.json"] {
        assert_reported_and_kept("AXC-D017", path, &snapshot, &json!({}));
        assert_eq!(fixed(&[(path, &snapshot)], &json!({}), true), snapshot);
    }
    let given = json!({ "servers": [{ "name": "library", "path": "reply.json" }] });
    assert_reported_and_kept("AXC-D017", "reply.json", &tools.to_string(), &given);
}

#[test]
fn no_fix_gives_an_argument_twice() {
    for (call, after) in [("loanId=1, loan_id=2", "loanId=1, loan_id=2"), ("loanId=1, LoanID=2", "loan_id=1, LoanID=2")]
    {
        let text = |arguments| format!("Call `mcp__library__renew_loan({arguments})`.");
        assert_eq!(fixed(&[("AGENTS.md", &text(call))], &library(), true), text(after));
    }
}

#[test]
fn a_heading_is_renamed_only_on_request_and_with_its_links() {
    let text = "See [it](#the-createloan-tool).\n\n## The `createLoan` tool\n";
    assert_reported_and_kept("AXC-F006", "AGENTS.md", text, &library());
    let renamed = "See [it](#the-create_loan-tool).\n\n## The `create_loan` tool\n";
    assert_eq!(fixed(&[("AGENTS.md", text)], &library(), true), renamed);
}

#[test]
fn only_plain_text_is_quoted() {
    const PATH: &str = "skills/shelve/SKILL.md";
    let with = |line: &str| format!("---\nname: shelve\n{line}\n---\n");
    let fix = |line: &str, include_unsafe| fixed(&[(PATH, &with(line))], &json!({}), include_unsafe);
    assert_eq!(fix("description: Use when: it's full", false), with(r#"description: "Use when: it's full""#));
    for line in ["metadata: author: someone", r#"description: "Use when: full"#, r#"description: Use when: full""#] {
        assert_reported_and_kept("AXC-S008", PATH, &with(line), &json!({}));
        assert_eq!(fix(line, true), with(line));
    }
    for (line, offered) in [
        ("description: Use when: full # for now", r#"description: "Use when: full" # for now"#),
        ("allowed-tools: Read: all", r#"allowed-tools: "Read: all""#),
    ] {
        assert_reported_and_kept("AXC-S008", PATH, &with(line), &json!({}));
        assert_eq!(fix(line, true), with(offered));
    }
}

#[test]
fn a_name_that_would_break_its_quotes_is_not_written() {
    let given = json!({ "servers": [{ "name": "library", "tools": [tool("renew\"loan", "Moves the due date.", &json!({}))] }] });
    let text = skill("shelve", "Call the `renew_loan` tool.");
    assert!(lint(&[("AGENTS.md", &text)], &given).findings.iter().any(|one| !one.suggestions.is_empty()));
    assert_eq!(fixed(&[("AGENTS.md", &text)], &given, true), text);
}

/// Each rule's example, with each of its fixes applied alone.
#[test]
fn every_fix_ends_its_finding_and_brings_no_other() {
    use crate::fixture::options;
    use ax_check::api::Finding;

    let mut applied = 0;
    for rule in ax_check::rules(&[]) {
        let mut given = serde_json::to_value(&rule.example.options).unwrap();
        given["only"] = json!(["AXC-D", "AXC-S", "AXC-F", "AXC-G"]);
        let before: Vec<_> = rule.example.before.iter().map(|file| (&*file.path, &*file.content)).collect();
        let report = lint(&before, &given);
        for finding in report.findings.iter().filter(|finding| finding.fix.is_some()) {
            let alone = ax_check::api::Report { findings: vec![finding.clone()], ..report.clone() };
            let mut after = files(&before);
            for (index, bytes) in ax_check::apply_fixes(&after, &alone, &FixOptions { include_unsafe: Some(true) }) {
                after[index] = ax_check::File::from_text(before[index].0, &String::from_utf8(bytes).unwrap());
            }
            let left = ax_check::lint_surface(&after, &options(&given)).unwrap().findings;
            let is_new = |one: &&Finding| report.findings.iter().all(|old| old.rule != one.rule);
            assert_eq!(left.iter().filter(is_new).map(|one| &one.message).collect::<Vec<_>>(), [""; 0], "{}", rule.id);
            let count = |all: &[Finding]| all.iter().filter(|one| one.rule == finding.rule).count();
            assert!(count(&left) < count(&report.findings), "{}", rule.id);
            applied += 1;
        }
    }
    assert!(applied >= 12, "{applied}");
}
