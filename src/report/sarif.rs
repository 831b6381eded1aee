//! SARIF 2.1.0, with all that GitHub code scanning requires.

use serde_json::{Value, json};

use super::located::{Locator, is_virtual};
use super::{reference, summary};
use crate::api::{Edit, Finding, Fix, Range, Related, Report, Severity};
use crate::rules::{ALL, Rule};
use crate::text::paths::percent_encode;

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

/// SARIF has no null: what is absent is left out.
fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null()));
    object
}

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Info { "note" } else { super::severity_word(severity) }
}

fn region(Range { start, end }: Range) -> Value {
    json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column })
}

fn location(path: &str, range: Range) -> Value {
    json!({ "artifactLocation": { "uri": percent_encode(path) }, "region": region(range) })
}

fn descriptor(rule: &Rule) -> Value {
    json!({
        "id": rule.id,
        "name": rule.name,
        "shortDescription": { "text": rule.summary },
        "fullDescription": { "text": rule.why },
        "help": { "text": format!("{} {}", rule.summary, rule.why), "markdown": reference::page(rule, true) },
        "defaultConfiguration": { "level": level(rule.severity) },
        "properties": { "tags": [rule.family()], "precision": "high" },
    })
}

fn fix(fix: &Fix, help: &str) -> Value {
    let change = |edit: &Edit| {
        json!({
            "artifactLocation": { "uri": percent_encode(&edit.path) },
            "replacements": [{ "deletedRegion": region(edit.range), "insertedContent": { "text": edit.text } }],
        })
    };
    let changes: Value = fix.edits.iter().map(change).collect();
    json!({ "description": { "text": help }, "artifactChanges": changes, "properties": { "safe": fix.safe } })
}

fn result(finding: &Finding, rules: &[&Rule], locator: &Locator) -> Value {
    let (path, range, message) = locator.locate(finding);
    let describe = |(id, Related { path, range, message }): (usize, &Related)| json!({ "id": id, "physicalLocation": location(path, *range), "message": { "text": message } });
    let related: Vec<Value> =
        finding.related.iter().filter(|related| !is_virtual(&related.path)).enumerate().map(describe).collect();
    without_nulls(json!({
        "ruleId": finding.rule,
        "ruleIndex": rules.iter().position(|rule| rule.id == finding.rule),
        "level": level(finding.severity),
        // The brackets would otherwise make an embedded link.
        "message": { "text": message.replace("](", "\\](") },
        "locations": [{ "physicalLocation": location(&path, range) }],
        "relatedLocations": (!related.is_empty()).then_some(related),
        "fixes": finding.fix.as_ref().map(|own| [fix(own, &finding.help)]),
        // GitHub's upload fills in its own fingerprint, under its own key.
        "partialFingerprints": { "axCheck/v1": finding.fingerprint },
        "properties": without_nulls(json!({ "confidence": finding.confidence, "tier": finding.tier })),
    }))
}

pub fn render(report: &Report, locator: &Locator) -> String {
    let is_used = |rule: &&Rule| report.findings.iter().any(|finding| finding.rule == rule.id);
    let rules: Vec<&Rule> = ALL.iter().copied().filter(is_used).collect();
    let descriptors: Value = rules.iter().map(|rule| descriptor(rule)).collect();
    let note = |line: String| json!({ "level": "note", "message": { "text": line } });
    let notes: Value = summary::skipped_lines(report, true).into_iter().map(note).collect();
    let results: Value = report.findings.iter().map(|finding| result(finding, &rules, locator)).collect();
    let mut run = json!({
        "tool": { "driver": { "name": "ax-check", "semanticVersion": env!("CARGO_PKG_VERSION"), "rules": descriptors } },
        "columnKind": "utf16CodeUnits",
        "invocations": [{ "executionSuccessful": true, "toolExecutionNotifications": notes }],
        "properties": without_nulls(json!({ "observations": report.observations, "verdict": report.verdict })),
    });
    // `json!` would copy them.
    run["results"] = results;
    let mut log = json!({ "$schema": SCHEMA, "version": "2.1.0" });
    log["runs"] = Value::Array(vec![run]);
    format!("{log:#}\n")
}
