//! Fixtures mark each expected finding in place, as `«name»`, so that an extra one fails too. `‹name›` marks one
//! of low confidence; a fixture that has such a mark must mark them all.

use ax_check::File;
use ax_check::api::{Confidence, ExampleFile, Finding, Options, Report};
use serde_json::{Value, json};

const MARKS: [char; 4] = ['«', '»', '‹', '›'];

pub fn options(options: &Value) -> Options {
    serde_json::from_str(&format!("{options:#}")).unwrap()
}

pub fn files(marked: &[(&str, &str)]) -> Vec<File> {
    marked.iter().map(|(path, text)| File::from_text(path, &text.replace(MARKS, ""))).collect()
}

pub fn lint(marked: &[(&str, &str)], given: &Value) -> Report {
    ax_check::lint_surface(&files(marked), &options(given)).unwrap()
}

/// Asserts that `rule` reports exactly the marked places, and gives its findings.
#[track_caller]
pub fn check(rule: &str, marked: &[(&str, &str)], given: &Value) -> Vec<Finding> {
    let mut given = given.clone();
    given["only"] = json!([rule]);
    if marked.iter().any(|(_, text)| text.contains('‹')) {
        given["minConfidence"] = json!("low");
    }
    let report = lint(marked, &given);
    for (path, expected) in marked {
        let mut actual: Vec<u16> = expected.replace(MARKS, "").encode_utf16().collect();
        for finding in report.findings.iter().rev().filter(|finding| finding.path == *path) {
            let (open, close) = if finding.confidence == Confidence::Low { ('‹', '›') } else { ('«', '»') };
            actual.insert(finding.range.end.offset as usize, close as u16);
            actual.insert(finding.range.start.offset as usize, open as u16);
        }
        let said: Vec<_> = report.findings.iter().map(|finding| (&finding.message, &finding.evidence)).collect();
        assert_eq!(String::from_utf16_lossy(&actual), *expected, "{rule} said {said:#?}");
    }
    assert!(report.findings.iter().all(|finding| marked.iter().any(|(path, _)| finding.path == *path)), "{report:#?}");
    assert!(report.skipped.iter().all(|skipped| skipped.rule == "*"), "{:?}", report.skipped);
    report.findings
}

/// For each mention that does not resolve, the id of the signal that settled it. With a server these are the
/// tools, and without one all the others.
pub fn decided_by(marked: &[(&str, &str)], given: &Value) -> Vec<String> {
    let options = Options { candidates: true, ..options(given) };
    let candidates = ax_check::inspect_surface(&files(marked), &options).unwrap().candidates.unwrap();
    let is_weighed = |kind: &str| (kind == "tool") != options.servers.is_empty();
    candidates.into_iter().filter(|one| is_weighed(&one.kind)).filter_map(|one| one.decided_by).collect()
}

/// A commit on the fourth of a month, such as "08".
pub fn commit(month: &str) -> Value {
    json!({ "id": month.repeat(20), "date": format!("2026-{month}-04T10:00:00Z") })
}

pub fn tool(name: &str, description: &str, properties: &Value) -> Value {
    json!({ "name": name, "description": description, "inputSchema": { "type": "object", "properties": properties } })
}

/// A lending library's server.
pub fn library() -> Value {
    let text = json!({ "type": "string" });
    let shelf = json!({ "type": "object", "properties": { "row_number": { "type": "integer" } } });
    let length = json!({ "type": "string", "enum": ["two_weeks", "one_term"] });
    json!({ "servers": [{ "name": "library", "prompts": [{ "name": "write_review", "description": "Drafts a short review of one title." }], "tools": [
        tool("find_title", "Searches the catalogue by words.", &json!({ "query": text, "shelf": shelf })),
        tool("create_loan", "Lends a copy to a member.", &json!({ "member_id": text, "loan_length": length })),
        tool("list_loans", "Shows what a member has out.", &json!({ "member_id": text })),
        tool("renew_loan", "Moves the due date.", &json!({ "loan_id": text })),
    ] }] })
}

pub fn tree(paths: &[&str]) -> Value {
    json!({ "tree": { "paths": paths } })
}

pub fn skill(name: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: Shelves returned books. Use when a trolley is full.\n---\n\n{body}\n")
}

/// The files of every rule's example, before and after.
pub fn example_files() -> Vec<ExampleFile> {
    ax_check::rules(&[]).into_iter().flat_map(|rule| [rule.example.before, rule.example.after]).flatten().collect()
}
