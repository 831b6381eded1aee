//! Workflow commands, which GitHub Actions shows as annotations.

use std::fmt::Write;

use super::located::Locator;
use crate::api::{Report, Severity};
use crate::text::sanitize::escape;

fn data(text: &str) -> String {
    escape(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

pub fn render(report: &Report, locator: &Locator) -> String {
    let mut out = String::new();
    for finding in &report.findings {
        let level = if finding.severity == Severity::Info { "notice" } else { super::severity_word(finding.severity) };
        let (path, range, message) = locator.locate(finding);
        let (start, end) = (range.start, range.end);
        // GitHub takes columns only within one line.
        let columns = if start.line == end.line {
            format!(",col={},endColumn={}", start.column, end.column)
        } else {
            String::new()
        };
        let title = property(&format!("{} {}", finding.rule, finding.name));
        let _ = writeln!(
            out,
            "::{level} file={},line={},endLine={}{columns},title={title}::{}",
            property(&path),
            start.line,
            end.line,
            data(&message)
        );
    }
    // The runner finds the old form of a command anywhere in a line.
    out + &super::text::closing_lines(report, false).replace("##[", "## [")
}
