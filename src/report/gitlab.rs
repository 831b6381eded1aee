//! GitLab's Code Quality report, which is a part of Code Climate's format.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::located::Locator;
use crate::api::{Report, Severity};
use crate::text::sanitize::escape_in_json;

#[derive(Serialize)]
struct Issue<'a> {
    description: String,
    check_name: &'a str,
    fingerprint: String,
    severity: &'static str,
    location: Location,
}

#[derive(Serialize)]
struct Location {
    path: String,
    lines: Lines,
}

#[derive(Serialize)]
struct Lines {
    begin: u32,
    end: u32,
}

pub fn render(report: &Report, locator: &Locator) -> String {
    let mut seen: FxHashMap<&str, usize> = FxHashMap::default();
    let issues = report.findings.iter().map(|finding| {
        let (path, range, description) = locator.locate(finding);
        // Of the issues with one fingerprint, GitLab shows only the first.
        let nth = *seen.entry(&finding.fingerprint).and_modify(|so_far| *so_far += 1).or_default();
        Issue {
            description,
            check_name: &finding.rule,
            fingerprint: format!("{}{nth:04x}", finding.fingerprint),
            severity: match finding.severity {
                Severity::Error => "major",
                Severity::Warning => "minor",
                Severity::Info => "info",
            },
            location: Location { path, lines: Lines { begin: range.start.line, end: range.end.line } },
        }
    });
    escape_in_json(&serde_json::to_string_pretty(&issues.collect::<Vec<_>>()).unwrap_or_default()) + "\n"
}
