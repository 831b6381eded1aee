//! SARIF 2.1.0, with all that GitHub code scanning requires.

use serde_json::{Value, json};

use super::located::{Locator, is_virtual};
use super::reference;
use crate::api::{Edit, Finding, Range, Report, Severity};
use crate::rules::{ALL, Rule};
use crate::text::paths::percent_encode;

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Info { "note" } else { super::severity_word(severity) }
}

fn text(text: &str) -> Value {
    json!({ "text": text })
}

fn artifact(path: &str) -> Value {
    json!({ "uri": percent_encode(path) })
}

fn region(Range { start, end }: Range) -> Value {
    json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column })
}

fn location(path: &str, range: Range) -> Value {
    json!({ "physicalLocation": { "artifactLocation": artifact(path), "region": region(range) } })
}

fn descriptor(rule: &Rule) -> Value {
    json!({
        "id": rule.id,
        "name": rule.name,
        "shortDescription": text(rule.summary),
        "fullDescription": text(rule.why),
        "help": { "text": format!("{} {}", rule.summary, rule.why), "markdown": reference::page(rule, true) },
        "defaultConfiguration": { "level": level(rule.severity) },
        "properties": { "tags": [rule.family()], "precision": "high" },
    })
}

fn result(finding: &Finding, rules: &[&Rule], locator: &Locator) -> Value {
    let (path, range, message) = locator.locate(finding);
    let mut result = json!({
        "ruleId": finding.rule,
        "level": level(finding.severity),
        // A bracket would otherwise open an embedded link.
        "message": text(&message.replace("](", "\\](")),
        "locations": [location(&path, range)],
        // GitHub's upload fills in its own fingerprint, under its own key.
        "partialFingerprints": { "axCheck/v1": finding.fingerprint },
        "properties": { "confidence": finding.confidence },
    });
    if let Some(index) = rules.iter().position(|rule| rule.id == finding.rule) {
        result["ruleIndex"] = index.into();
    }
    if let Some(tier) = finding.tier {
        result["properties"]["tier"] = json!(tier);
    }
    let related =
        finding.related.iter().filter(|related| !is_virtual(&related.path)).enumerate().map(|(id, related)| {
            let mut place = location(&locator.path(&related.path), related.range);
            (place["id"], place["message"]) = (id.into(), text(&related.message));
            place
        });
    let related: Vec<Value> = related.collect();
    if !related.is_empty() {
        result["relatedLocations"] = related.into();
    }
    if let Some(fix) = &finding.fix {
        let change = |edit: &Edit| {
            let replacement = json!({ "deletedRegion": region(edit.range), "insertedContent": text(&edit.text) });
            json!({ "artifactLocation": artifact(&locator.path(&edit.path)), "replacements": [replacement] })
        };
        let changes: Value = fix.edits.iter().map(change).collect();
        result["fixes"] = json!([{ "description": text(&finding.help), "artifactChanges": changes, "properties": { "safe": fix.safe } }]);
    }
    result
}

pub fn render(report: &Report, locator: &Locator) -> String {
    let rules: Vec<&Rule> =
        ALL.iter().copied().filter(|rule| report.findings.iter().any(|finding| finding.rule == rule.id)).collect();
    let notes: Value = super::summary::skipped_lines(report, usize::MAX)
        .iter()
        .map(|line| json!({ "level": "note", "message": text(line) }))
        .collect();
    let descriptors: Value = rules.iter().map(|rule| descriptor(rule)).collect();
    let mut run = json!({
        "tool": { "driver": { "name": "ax-check", "semanticVersion": env!("CARGO_PKG_VERSION"), "rules": descriptors } },
        "columnKind": "utf16CodeUnits",
        "invocations": [{ "executionSuccessful": true, "toolExecutionNotifications": notes }],
        "properties": { "observations": report.observations },
    });
    run["results"] = report.findings.iter().map(|finding| result(finding, &rules, locator)).collect();
    if let Some(verdict) = report.verdict {
        run["properties"]["verdict"] = json!(verdict);
    }
    let mut log = json!({ "$schema": SCHEMA, "version": "2.1.0" });
    log["runs"] = Value::Array(vec![run]);
    format!("{log:#}\n")
}
