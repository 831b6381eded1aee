//! JUnit's XML, as Jenkins and GitLab read it: a suite for each file, and a case for each finding.

use rustc_hash::FxHashMap;

use super::text::place;
use super::{severity_word, summary};
use crate::api::{Finding, Report, Severity};
use crate::text::markup::html as xml;

#[derive(Default)]
struct Suite {
    cases: Vec<String>,
    failures: usize,
    errors: usize,
}

impl Suite {
    fn add(&mut self, class: &str, name: &str, body: &str) {
        let (class, name) = (xml(class), xml(name));
        self.cases.push(format!("    <testcase classname=\"{class}\" name=\"{name}\" time=\"0\">{body}</testcase>\n"));
    }

    fn of_file(findings: &[Finding]) -> Self {
        let (mut suite, mut seen) = (Self::default(), FxHashMap::default());
        for finding in findings {
            let at = place(&finding.path, finding.range);
            let details = xml(&format!("{at}: {} {}", finding.message, finding.help));
            let (level, message) = (severity_word(finding.severity), xml(&finding.message));
            let body = match finding.severity {
                Severity::Info => format!("<system-out>{details}</system-out>"),
                _ => format!("<failure type=\"{level}\" message=\"{message}\">{details}</failure>"),
            };
            // GitLab keeps one case of each name.
            let name = format!("{} at {at}", finding.rule);
            let nth: usize = *seen.entry(name.clone()).and_modify(|so_far| *so_far += 1).or_insert(1);
            suite.add(&finding.path, &if nth > 1 { format!("{name} ({nth})") } else { name }, &body);
            suite.failures += usize::from(finding.severity > Severity::Info);
        }
        suite
    }

    /// A report with no case at all is a fault to Jenkins.
    fn of_run(report: &Report) -> Self {
        let reasons: Vec<String> = report.failures.iter().map(summary::failure_line).collect();
        let body = match reasons.is_empty() {
            true => format!("<system-out>{}</system-out>", xml(&summary::last_line(report))),
            false => format!("<error message=\"{}\"/>", xml(&reasons.join("; "))),
        };
        let mut suite = Self { errors: usize::from(!reasons.is_empty()), ..Self::default() };
        suite.add("ax-check", "the check ran", &body);
        suite
    }
}

fn counts(suites: &[(&str, Suite)]) -> String {
    let sum = |part: fn(&Suite) -> usize| suites.iter().map(|(_, suite)| part(suite)).sum::<usize>();
    let (tests, failures, errors) = (sum(|one| one.cases.len()), sum(|one| one.failures), sum(|one| one.errors));
    format!("tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\"")
}

pub fn render(report: &Report) -> String {
    let files = report.findings.chunk_by(|a, b| a.path == b.path).map(|all| (&*all[0].path, Suite::of_file(all)));
    let suites: Vec<_> = [("ax-check", Suite::of_run(report))].into_iter().chain(files).collect();
    let written = suites.chunks(1).map(|one| {
        let (name, suite) = &one[0];
        format!("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", xml(name), counts(one), suite.cases.concat())
    });
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"ax-check\" {}>\n{}</testsuites>\n",
        counts(&suites),
        written.collect::<String>()
    )
}
