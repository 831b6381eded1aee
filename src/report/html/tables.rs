//! The tables at the top of the page. A bar is a cell, so each chart is also a table to a screen reader.

use std::cmp::Reverse;

use crate::api::{OverviewRow, RuleCount};
use crate::report::overview::remark;
use crate::text::markup::html;
use crate::text::order::sort_by_key;
use crate::text::phrase::{count, thousands};

/// Nothing if it has no row. The columns after the first are numbers, but for the last.
fn table(title: &str, header: &[&str], rows: String) -> String {
    if rows.is_empty() {
        return rows;
    }
    let header: String = header.iter().map(|name| format!("<th scope=\"col\">{name}</th>")).collect();
    format!("<h2>{title}</h2>\n<table>\n<thead><tr>{header}</tr></thead>\n<tbody>\n{rows}</tbody>\n</table>\n")
}

fn number(value: u32) -> String {
    format!("<td>{}</td>", thousands(value as usize))
}

fn bar(class: &str, value: u32, largest: u32) -> String {
    let share = f64::from(value) * 100.0 / f64::from(largest.max(1));
    if value == 0 { String::new() } else { format!("<span class=\"bar {class}\" style=\"width:{share:.1}%\"></span>") }
}

fn link(row: &OverviewRow, aside: &str) -> String {
    format!("<th scope=\"row\"><a href=\"#r{}\">{}</a> <small>{}</small></th>", row.index, html(&row.name), html(aside))
}

pub fn badges(row: &OverviewRow) -> String {
    let counted =
        [(row.summary.errors, "error"), (row.summary.warnings, "warning")].into_iter().filter(|one| one.0 > 0);
    let failed = row.error.iter().map(|_| ("error", "failed".to_owned()));
    let all = failed.chain(counted.map(|(number, level)| (level, count(number as usize, level))));
    all.map(|(level, text)| format!("<span class=\"badge {level}\">{text}</span> ")).collect()
}

pub fn repositories(rows: &[OverviewRow]) -> String {
    let largest =
        rows.iter().map(|row| row.summary.errors.saturating_add(row.summary.warnings)).max().unwrap_or_default();
    let written = rows.iter().map(|row| {
        let (errors, warnings) = (row.summary.errors, row.summary.warnings);
        let numbers = if row.error.is_some() { "<td>–</td>".repeat(2) } else { number(errors) + &number(warnings) };
        let bars = bar("error", errors, largest) + &bar("warning", warnings, largest);
        format!("<tr>{}{numbers}<td><div>{bars}</div></td></tr>\n", link(row, &remark(row)))
    });
    table("Repositories", &["Repository", "Errors", "Warnings", "Both"], written.collect())
}

pub fn rules(rules: &[RuleCount], is_of_many: bool) -> String {
    let largest = rules.first().map_or(0, |first| first.findings);
    let written = rules.iter().map(|RuleCount { rule, name, findings, repositories }| {
        let name = html(if name == rule { "house rule" } else { name });
        let numbers = number(*findings) + &if is_of_many { number(*repositories) } else { String::new() };
        let bar = bar("", *findings, largest);
        format!(
            "<tr><th scope=\"row\">{} <small>{name}</small></th>{numbers}<td><div>{bar}</div></td></tr>\n",
            html(rule)
        )
    });
    let header: &[&str] =
        if is_of_many { &["Rule", "Findings", "Repositories", "Share"] } else { &["Rule", "Findings", "Share"] };
    table("Errors and warnings by rule", header, written.collect())
}

pub fn start_up(rows: &[OverviewRow]) -> String {
    let mut costs: Vec<_> = rows.iter().filter_map(|row| Some((row, row.start_up.as_ref()?))).collect();
    sort_by_key(&mut costs, |(_, cost)| Reverse(cost.tokens));
    let largest = costs.first().map_or(0, |(_, cost)| cost.tokens);
    let written = costs.iter().map(|(row, cost)| {
        let bar = bar("", cost.tokens, largest);
        format!("<tr>{}{}<td><div>{bar}</div></td></tr>\n", link(row, &cost.client), number(cost.tokens))
    });
    table(
        "What an agent loads at the start",
        &["Repository", "Tokens", "In the client that loads most"],
        written.collect(),
    )
}
