//! A page with no script and no other file. All that comes from a report goes through `html`, and so stays text.

mod findings;
mod tables;

use super::overview::{self, Totals};
use super::summary;
use crate::api::{MarkedLine, OverviewRow, Report, RepositoryReport};
use crate::text::markup::html;

const STYLE: &str = include_str!("page.css");
pub const TAIL: &str = "</main>\n</body>\n</html>\n";

fn head(title: &str, lead: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="ax-check">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<main>
<h1>{title}</h1>
<p class="lead">{}</p>
"#,
        html(lead)
    )
}

pub fn of_report(report: &Report, lines: &[MarkedLine]) -> String {
    let rules = tables::rules(&overview::rules_of(report), false);
    let heading = if report.findings.is_empty() { "" } else { "<h2>Findings</h2>\n" };
    [&head("ax-check report", &summary::last_line(report)), &rules, heading, &findings::all(report, lines), TAIL]
        .concat()
}

pub fn overview_head(rows: &[OverviewRow], totals: &Totals) -> String {
    let tables = [tables::repositories(rows), tables::rules(&totals.rules, true), tables::start_up(rows)].concat();
    format!("{}{tables}<h2>Findings</h2>\n", head("ax-check overview", &totals.sentence()))
}

/// A link to something inside opens it.
pub fn of_repository(row: &OverviewRow, repository: &RepositoryReport) -> String {
    let (lead, body) = match &repository.report {
        Some(report) => (summary::last_line(report), findings::all(report, &repository.lines)),
        None => (overview::remark(row), String::new()),
    };
    let (name, index, counts) = (html(&row.name), row.index, tables::badges(row));
    format!(
        "<details class=\"repository\">\n<summary><b>{name}</b> {counts}</summary>\n<p id=\"r{index}\">{}</p>\n{body}</details>\n",
        html(&lead)
    )
}
