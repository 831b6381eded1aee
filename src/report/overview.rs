//! Many repositories at once. Each becomes a part by itself, so that no more than one report is held at a time.

use std::cmp::Reverse;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{html, summary};
use crate::api::{
    OverviewFormat, OverviewFrame, OverviewPart, OverviewRow, Report, RepositoryReport, RuleCount, Severity,
};
use crate::text::order::{grouped, sort_by_key};
use crate::text::phrase::{count, thousands};
use crate::text::sanitize::{escape, escape_in_json};

#[derive(Serialize)]
pub struct Totals {
    pub repositories: usize,
    /// Those that could not be checked.
    pub failed: usize,
    pub errors: usize,
    pub warnings: usize,
    pub infos: usize,
    /// Of the errors and warnings, the most frequent first.
    pub rules: Vec<RuleCount>,
}

impl Totals {
    fn of(rows: &[OverviewRow]) -> Self {
        let sum = |part: fn(&OverviewRow) -> u32| rows.iter().map(|row| part(row) as usize).sum();
        Self {
            repositories: rows.len(),
            failed: rows.iter().filter(|row| row.error.is_some()).count(),
            errors: sum(|row| row.summary.errors),
            warnings: sum(|row| row.summary.warnings),
            infos: sum(|row| row.summary.infos),
            rules: added_up(rows.iter().flat_map(|row| row.rules.iter().cloned())),
        }
    }

    pub fn sentence(&self) -> String {
        let noun = if self.repositories == 1 { "repository" } else { "repositories" };
        let failed = if self.failed > 0 { format!(" {} could not be checked.", self.failed) } else { String::new() };
        let (errors, warnings) = (count(self.errors, "error"), count(self.warnings, "warning"));
        format!("{errors} and {warnings} in {} {noun}.{failed}", thousands(self.repositories))
    }
}

fn added_up(counts: impl Iterator<Item = RuleCount>) -> Vec<RuleCount> {
    let add = |(_, all): (String, Vec<RuleCount>)| RuleCount {
        findings: all.iter().map(|one| one.findings).sum(),
        repositories: all.iter().map(|one| one.repositories).sum(),
        ..all[0].clone()
    };
    let mut sums: Vec<_> = grouped(counts.map(|one| (one.rule.clone(), one))).into_iter().map(add).collect();
    sort_by_key(&mut sums, |one| Reverse(one.findings));
    sums
}

pub fn rules_of(report: &Report) -> Vec<RuleCount> {
    let grave = report.findings.iter().filter(|finding| finding.severity > Severity::Info);
    let each =
        grave.map(|one| RuleCount { rule: one.rule.clone(), name: one.name.clone(), findings: 1, repositories: 0 });
    added_up(each).into_iter().map(|sum| RuleCount { repositories: 1, ..sum }).collect()
}

pub fn part(repository: &RepositoryReport, index: u32, format: OverviewFormat) -> OverviewPart {
    let report = repository.report.as_ref();
    let failure = report.and_then(|report| report.failures.first()).map(summary::failure_line);
    let row = OverviewRow {
        index,
        name: repository.name.clone(),
        error: repository.error.clone().or(failure),
        summary: report.map(|report| report.summary.clone()).unwrap_or_default(),
        start_up: repository.start_up.clone(),
        rules: report.map(rules_of).unwrap_or_default(),
    };
    let text = match format {
        OverviewFormat::Text => String::new(),
        OverviewFormat::Json => json(repository),
        OverviewFormat::Html => html::of_repository(&row, repository),
    };
    OverviewPart { row, text }
}

fn json(value: &impl Serialize) -> String {
    escape_in_json(&serde_json::to_string(value).unwrap_or_default())
}

pub fn frame(mut rows: Vec<OverviewRow>, format: OverviewFormat) -> OverviewFrame {
    sort_by_key(&mut rows, |row| (row.error.is_none(), Reverse((row.summary.errors, row.summary.warnings)), row.index));
    let totals = Totals::of(&rows);
    let (head, separator, tail) = match format {
        OverviewFormat::Text => (text(&rows, &totals), "", ""),
        OverviewFormat::Json => {
            (format!("{{\"version\":1,\"totals\":{},\"repositories\":[\n", json(&totals)), ",\n", "\n]}\n")
        }
        OverviewFormat::Html => (html::overview_head(&rows, &totals), "", html::TAIL),
    };
    OverviewFrame {
        head,
        order: rows.iter().map(|row| row.index).collect(),
        separator: separator.into(),
        tail: tail.into(),
    }
}

/// Why a row has no counts, or why they are none.
pub fn remark(row: &OverviewRow) -> String {
    match (&row.error, row.summary.stale_baseline) {
        (Some(error), _) => format!("failed: {error}"),
        (None, _) if row.summary.files + row.summary.errors + row.summary.warnings == 0 => "nothing to read".to_owned(),
        (None, Some(stale)) => format!("{stale} stale in the baseline"),
        (None, None) => String::new(),
    }
}

/// The numbers come first, so that a long name moves no column.
fn columns<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<[String; N]> = [header.map(str::to_owned)].into_iter().chain(rows).collect();
    let widths: [usize; N] = std::array::from_fn(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or_default());
    let line = |row: &[String; N]| {
        let numbers = row[..N - 1].iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}  "));
        format!("{}{}\n", numbers.collect::<String>(), escape(row[N - 1].trim_end()))
    };
    rows.iter().map(line).collect()
}

fn text(rows: &[OverviewRow], totals: &Totals) -> String {
    let number = |value: Option<u32>| value.map_or_else(|| "-".to_owned(), |value| thousands(value as usize));
    let repository = |row: &OverviewRow| {
        let counted = |value| number(row.error.is_none().then_some(value));
        let remark = Some(remark(row)).filter(|text| !text.is_empty()).map(|text| format!(" ({text})"));
        let tokens = number(row.start_up.as_ref().map(|cost| cost.tokens));
        [
            counted(row.summary.errors),
            counted(row.summary.warnings),
            tokens,
            row.name.clone() + &remark.unwrap_or_default(),
        ]
    };
    let rule = |one: &RuleCount| {
        let name = if one.name == one.rule { "" } else { &one.name };
        [number(Some(one.findings)), number(Some(one.repositories)), format!("{} {name}", one.rule)]
    };
    let repositories = columns(["Errors", "Warnings", "Tokens at start", "Repository"], rows.iter().map(repository));
    let rules = columns(["Findings", "Repositories", "Rule"], totals.rules.iter().map(rule)) + "\n";
    let rules = if totals.rules.is_empty() { "" } else { &rules };
    format!("{repositories}\n{rules}{}\n", totals.sentence())
}
