//! SARIF 2.1.0, with all that GitHub code scanning requires.

use super::located::{Locator, is_virtual};
use super::{reference, summary};
use crate::api::{Confidence, Edit, Finding, Fix, Observation, Range, Report, Severity};
use crate::rules::{ALL, Rule};
use crate::syntax::plain::Plain;
use crate::syntax::{Data, Member, Value};
use crate::text::Span;
use crate::text::paths::percent_encode;

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

/// Our own tree serves here too, which spares the WebAssembly a second one.
type Json = Value<'static>;

fn json(data: Data<'static>) -> Json {
    Value::new(Span::default(), data)
}

fn string(text: &str) -> Json {
    json(Data::String(text.to_owned().into()))
}

fn number(number: usize) -> Json {
    json(Data::Number(number.to_string().into()))
}

/// A member whose value is absent is left out.
fn optional(value: Option<Json>) -> Json {
    value.unwrap_or_else(|| json(Data::Unknown))
}

fn list(items: Vec<Json>) -> Json {
    json(Data::Array(items))
}

fn object(members: Vec<(&'static str, Json)>) -> Json {
    json(Data::Object(
        members.into_iter().map(|(key, value)| Member::new(key.into(), Span::default(), value)).collect(),
    ))
}

fn only(key: &'static str, value: Json) -> Json {
    object(vec![(key, value)])
}

fn text(text: &str) -> Json {
    only("text", string(text))
}

fn level(severity: Severity) -> Json {
    string(if severity == Severity::Info { "note" } else { super::severity_word(severity) })
}

fn artifact(path: &str) -> (&'static str, Json) {
    ("artifactLocation", only("uri", string(&percent_encode(path))))
}

fn region(Range { start, end }: Range) -> Json {
    let bounds =
        [("startLine", start.line), ("startColumn", start.column), ("endLine", end.line), ("endColumn", end.column)];
    object(bounds.into_iter().map(|(key, bound)| (key, number(bound as usize))).collect())
}

fn location(path: &str, range: Range) -> (&'static str, Json) {
    ("physicalLocation", object(vec![artifact(path), ("region", region(range))]))
}

fn descriptor(rule: &Rule) -> Json {
    let help = vec![
        ("text", string(&format!("{} {}", rule.summary, rule.why))),
        ("markdown", string(&reference::page(rule, true))),
    ];
    object(vec![
        ("id", string(rule.id)),
        ("name", string(rule.name)),
        ("shortDescription", text(rule.summary)),
        ("fullDescription", text(rule.why)),
        ("help", object(help)),
        ("defaultConfiguration", only("level", level(rule.severity))),
        ("properties", object(vec![("tags", list(vec![string(rule.family())])), ("precision", string("high"))])),
    ])
}

fn fix(fix: &Fix, help: &str) -> Json {
    let change = |edit: &Edit| {
        let replacement = object(vec![("deletedRegion", region(edit.range)), ("insertedContent", text(&edit.text))]);
        object(vec![artifact(&edit.path), ("replacements", list(vec![replacement]))])
    };
    let changes = list(fix.edits.iter().map(change).collect());
    object(vec![
        ("description", text(help)),
        ("artifactChanges", changes),
        ("properties", only("safe", json(Data::Bool(fix.safe)))),
    ])
}

fn result(finding: &Finding, rules: &[&Rule], locator: &Locator) -> Json {
    let (path, range, message) = locator.locate(finding);
    let related = finding.related.iter().filter(|related| !is_virtual(&related.path)).enumerate();
    let related: Vec<Json> = related
        .map(|(id, related)| {
            object(vec![
                ("id", number(id)),
                location(&related.path, related.range),
                ("message", text(&related.message)),
            ])
        })
        .collect();
    let confidence = string(if finding.confidence == Confidence::High { "high" } else { "low" });
    let tier = optional(finding.tier.map(|tier| string(summary::tier_word(tier))));
    object(vec![
        ("ruleId", string(&finding.rule)),
        ("ruleIndex", optional(rules.iter().position(|rule| rule.id == finding.rule).map(number))),
        ("level", level(finding.severity)),
        // The brackets would otherwise make an embedded link.
        ("message", text(&message.replace("](", "\\]("))),
        ("locations", list(vec![object(vec![location(&path, range)])])),
        ("relatedLocations", optional((!related.is_empty()).then(|| list(related)))),
        ("fixes", optional(finding.fix.as_ref().map(|own| list(vec![fix(own, &finding.help)])))),
        // GitHub's upload fills in its own fingerprint, under its own key.
        ("partialFingerprints", only("axCheck/v1", string(&finding.fingerprint))),
        ("properties", object(vec![("confidence", confidence), ("tier", tier)])),
    ])
}

fn observation(observation: &Observation) -> Json {
    object(vec![
        ("server", string(&observation.server)),
        ("origin", optional(observation.origin.as_deref().map(string))),
        ("observedAt", optional(observation.observed_at.as_deref().map(string))),
        ("tools", number(observation.tools as usize)),
        ("complete", optional(observation.complete.map(|complete| json(Data::Bool(complete))))),
    ])
}

pub fn render(report: &Report, locator: &Locator) -> String {
    let is_used = |rule: &&Rule| report.findings.iter().any(|finding| finding.rule == rule.id);
    let rules: Vec<&Rule> = ALL.iter().copied().filter(is_used).collect();
    let driver = object(vec![
        ("name", string("ax-check")),
        ("semanticVersion", string(env!("CARGO_PKG_VERSION"))),
        ("rules", list(rules.iter().map(|rule| descriptor(rule)).collect())),
    ]);
    let note = |line: String| object(vec![("level", string("note")), ("message", text(&line))]);
    let notes = list(summary::skipped_lines(report, usize::MAX).into_iter().map(note).collect());
    let invocation =
        object(vec![("executionSuccessful", json(Data::Bool(true))), ("toolExecutionNotifications", notes)]);
    let properties = object(vec![
        ("observations", list(report.observations.iter().map(observation).collect())),
        ("verdict", optional(report.verdict.map(|verdict| string(summary::verdict_word(verdict))))),
    ]);
    let run = object(vec![
        ("tool", only("driver", driver)),
        ("columnKind", string("utf16CodeUnits")),
        ("invocations", list(vec![invocation])),
        ("results", list(report.findings.iter().map(|finding| result(finding, &rules, locator)).collect())),
        ("properties", properties),
    ]);
    let log = object(vec![("$schema", string(SCHEMA)), ("version", string("2.1.0")), ("runs", list(vec![run]))]);
    serde_json::to_string_pretty(&Plain::verbatim(&log)).unwrap_or_default() + "\n"
}
