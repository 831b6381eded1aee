//! SARIF 2.1.0, with all that GitHub code scanning requires.

mod schema;

use std::cmp::Reverse;

use super::located::{Locator, is_virtual};
use super::{reference, summary};
use crate::api::{self, Edit, Finding, Range, Related, Report, Severity};
use crate::rules::{Rule, known};
use crate::text::order::sort_by_key;
use crate::text::paths::percent_encode;
use crate::text::phrase::count;
use crate::text::sanitize::escape_in_json;
use schema::*;

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";
/// GitHub refuses a run with more.
const MAX_RESULTS: usize = 25_000;

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Info { "note" } else { super::severity_word(severity) }
}

/// A single brace would open a placeholder.
fn without_placeholders(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

fn message(text: &str) -> Message {
    Message { text: without_placeholders(text), markdown: None }
}

fn region(Range { start, end }: Range) -> Region {
    Region { start_line: start.line, start_column: start.column, end_line: end.line, end_column: end.column }
}

fn location(path: &str, range: Range) -> Location {
    let physical_location =
        PhysicalLocation { artifact_location: Artifact { uri: percent_encode(path) }, region: region(range) };
    Location { id: None, physical_location, message: None }
}

fn descriptor<'a>(rule: &Rule<'a>) -> Descriptor<'a> {
    Descriptor {
        id: rule.id,
        name: rule.name,
        short_description: message(rule.summary),
        full_description: message(rule.why),
        help: Message {
            markdown: Some(without_placeholders(&reference::page(rule, true))),
            ..message(&format!("{} {}", rule.summary, rule.why))
        },
        default_configuration: Notice { level: level(rule.severity), message: None },
        properties: RuleProperties { tags: [rule.family()], precision: "high" },
    }
}

fn fix(fix: &api::Fix, help: &str) -> Fix {
    let change = |edit: &Edit| Change {
        artifact_location: Artifact { uri: percent_encode(&edit.path) },
        replacements: [Replacement {
            deleted_region: region(edit.range),
            inserted_content: Message { text: edit.text.clone(), markdown: None },
        }],
    };
    Fix {
        description: message(help),
        artifact_changes: fix.edits.iter().map(change).collect(),
        properties: FixProperties { safe: fix.safe },
    }
}

fn result<'a>(finding: &'a Finding, rules: &[Rule], locator: &Locator) -> Result<'a> {
    let (path, range, text) = locator.locate(finding);
    let related = finding.related.iter().filter(|related| !is_virtual(&related.path)).enumerate();
    let describe = |(id, related): (usize, &Related)| Location {
        id: Some(id),
        message: Some(message(&related.message)),
        ..location(&related.path, related.range)
    };
    Result {
        rule_id: &finding.rule,
        rule_index: rules.iter().position(|rule| rule.id == finding.rule),
        level: level(finding.severity),
        // The brackets would otherwise make an embedded link.
        message: message(&text.replace("](", "\\](")),
        locations: vec![location(&path, range)],
        related_locations: related.map(describe).collect(),
        fixes: finding.fix.iter().chain(&finding.other_fixes).map(|own| fix(own, &finding.help)).collect(),
        partial_fingerprints: Fingerprints { own: &finding.fingerprint },
        properties: ResultProperties { confidence: finding.confidence, tier: finding.tier },
    }
}

pub fn render(report: &Report, house: &[api::HouseRule], locator: &Locator) -> String {
    let is_used = |rule: &Rule| report.findings.iter().any(|finding| finding.rule == rule.id);
    let rules: Vec<Rule> = known(house).into_iter().filter(is_used).collect();
    let descriptors = rules.iter().map(descriptor).collect();
    let note = |line: &String| Notice { level: "note", message: Some(message(line)) };
    let mut lines = summary::skipped_lines(report, true);
    let mut findings: Vec<&Finding> = report.findings.iter().collect();
    if findings.len() > MAX_RESULTS {
        lines.push(format!(
            "left out, as GitHub takes no more: the mildest {}",
            count(findings.len() - MAX_RESULTS, "finding")
        ));
        sort_by_key(&mut findings, |finding| Reverse(finding.severity));
        findings.truncate(MAX_RESULTS);
    }
    let notes = lines.iter().map(note).collect();
    let run = Run {
        tool: Tool {
            driver: Driver { name: "ax-check", semantic_version: env!("CARGO_PKG_VERSION"), rules: descriptors },
        },
        column_kind: "utf16CodeUnits",
        invocations: [Invocation {
            execution_successful: report.failures.is_empty(),
            tool_execution_notifications: notes,
        }],
        properties: RunProperties { observations: &report.observations, verdict: report.verdict },
        results: findings.into_iter().map(|finding| result(finding, &rules, locator)).collect(),
    };
    let log = Log { schema: SCHEMA, version: "2.1.0", runs: [run] };
    escape_in_json(&serde_json::to_string_pretty(&log).unwrap_or_default()) + "\n"
}
