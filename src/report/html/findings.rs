//! Each finding, with the lines that it points to.

use rustc_hash::FxHashMap;

use crate::api::{Finding, MarkedLine, Range, Report, Severity};
use crate::report::text::{MAX_RELATED, place};
use crate::report::{severity_word, summary};
use crate::text::markup::html;
use crate::text::phrase::count;

type Lines<'a> = FxHashMap<(&'a str, (u32, u32)), &'a MarkedLine>;

/// A message keeps its code spans.
fn sentence(text: &str) -> String {
    let part = |(index, part)| if index % 2 == 1 { format!("<code>{}</code>", html(part)) } else { html(part) };
    if text.matches('`').count() % 2 == 1 { html(text) } else { text.split('`').enumerate().map(part).collect() }
}

fn line(lines: &Lines, path: &str, range: Range, note: &str) -> String {
    let shown = lines.get(&(path, (range.start.offset, range.end.offset))).map(|line| {
        let [before, marked, after] = [line.before.trim_start(), &line.marked, &line.after].map(html);
        format!("<pre>{before}<mark>{marked}</mark>{after}</pre>")
    });
    format!(
        "<p class=\"place\"><code>{}</code> {}</p>{}",
        html(&place(path, range)),
        sentence(note),
        shown.unwrap_or_default()
    )
}

fn one(finding: &Finding, lines: &Lines) -> String {
    let (level, rule, message) = (severity_word(finding.severity), html(&finding.rule), sentence(&finding.message));
    let own = line(lines, &finding.path, finding.range, "");
    let related = finding.related.iter().take(MAX_RELATED).map(|one| line(lines, &one.path, one.range, &one.message));
    let (related, help) = (related.collect::<String>(), sentence(&finding.help));
    format!(
        "<article><p><span class=\"badge {level}\">{level}</span> <b>{rule}</b> {message}</p>{own}{related}<p class=\"help\">{help}</p></article>\n"
    )
}

/// The gravest first.
pub fn all(report: &Report, lines: &[MarkedLine]) -> String {
    let lines: Lines = lines.iter().map(|line| ((&*line.path, line.offsets), line)).collect();
    let of = |severity| -> String {
        report
            .findings
            .iter()
            .filter(|finding| finding.severity == severity)
            .map(|finding| one(finding, &lines))
            .collect()
    };
    let mut infos = of(Severity::Info);
    if !infos.is_empty() {
        infos = format!(
            "<details><summary>{}</summary>\n{infos}</details>\n",
            count(report.summary.infos as usize, "info")
        );
    }
    let notes = report.failures.iter().map(summary::failure_line).chain(summary::skipped_lines(report, false));
    let notes =
        notes.chain(summary::verdict_line(report)).map(|note| format!("<p class=\"help\">{}</p>\n", sentence(&note)));
    [of(Severity::Error), of(Severity::Warning), infos, notes.collect()].concat()
}
