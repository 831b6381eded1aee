//! The report for a terminal, and its compact twin for models and logs.

use std::fmt::Write;

use super::groups::{self, Bond, Group};
use super::{Sources, severity_word, summary};
use crate::api::{Caller, Confidence, Finding, FormatOptions, Impact, ImpactScore, Range, Report, Severity};
use crate::surface::input::PROJECT_PATH;
use crate::text::order::grouped;
use crate::text::phrase::count;
use crate::text::sanitize::escape;

pub const MAX_RELATED: usize = 4;

const BOLD: &str = "1";
const DIM: &str = "2";
const GUTTER: &str = "1;34";

#[derive(Clone, Copy)]
struct Paint(bool);

impl Paint {
    fn with(self, style: &str, text: &str) -> String {
        if self.0 { format!("\u{1b}[{style}m{text}\u{1b}[0m") } else { text.to_owned() }
    }
}

fn colour(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "1;31",
        Severity::Warning => "1;33",
        Severity::Info => "1;36",
    }
}

pub fn place(path: &str, range: Range) -> String {
    if path == PROJECT_PATH {
        return "the project".to_owned();
    }
    // A CI runner obeys a line that starts with two colons.
    let start = if path.trim_start().starts_with("::") { "./" } else { "" };
    format!("{start}{}:{}:{}", escape(path), range.start.line, range.start.column)
}

fn tag(finding: &Finding) -> String {
    format!("{}[{}]", severity_word(finding.severity), escape(&finding.rule))
}

/// A tier is shown with the verdict that it adds up to.
fn marks(finding: &Finding, report: &Report) -> String {
    let low = (finding.confidence == Confidence::Low).then_some("low confidence");
    low.into_iter()
        .chain(report.verdict.and(finding.tier).map(summary::tier_word))
        .flat_map(|mark| [" (", mark, ")"])
        .collect()
}

fn impact_note(impact: &Impact) -> String {
    let score = match impact.impact_score {
        ImpactScore::Low => "LOW",
        ImpactScore::Medium => "MEDIUM",
        ImpactScore::High => "HIGH",
    };
    let caller = |caller: &Caller| match caller {
        Caller::Place { path, line, kind } => format!("{path}:{line} ({kind})"),
        Caller::More { note } => note.clone(),
    };
    let list = |items: Vec<String>| if items.is_empty() { "none".to_owned() } else { items.join(", ") };
    let (names, symbols) =
        (crate::text::phrase::names(&impact.affected_modules), count(impact.symbols_analyzed as usize, "symbol"));
    format!(
        "{score} for {names} ({symbols}); callers: {}; tests: {}",
        list(impact.callers.iter().map(caller).collect()),
        list(impact.test_files.clone())
    )
}

fn write_place(out: &mut String, finding: &Finding, sources: &Sources, paint: Paint, width: usize) {
    let (margin, bar) = (" ".repeat(width), paint.with(GUTTER, "|"));
    let _ = writeln!(out, "{margin}{} {}", paint.with(GUTTER, "-->"), place(&finding.path, finding.range));
    if let Some(snippet) = sources.snippet(finding) {
        let number = paint.with(GUTTER, &format!("{:>width$}", finding.range.start.line));
        let marker = paint.with(colour(finding.severity), &"^".repeat(snippet.width));
        let _ = writeln!(out, "{margin} {bar}\n{number} {bar} {}", snippet.line);
        let _ = writeln!(out, "{margin} {bar} {}{marker}", " ".repeat(snippet.indent));
    }
}

fn write_note(out: &mut String, paint: Paint, width: usize, label: &str, text: &str) {
    let (margin, sign) = (" ".repeat(width), paint.with(GUTTER, "="));
    let _ = writeln!(out, "{margin} {sign} {}: {}", paint.with(BOLD, label), escape(text));
}

fn margin_of(finding: &Finding) -> usize {
    finding.range.start.line.to_string().len()
}

fn write_headline(out: &mut String, group: &Group, report: &Report, paint: Paint) {
    let (gravest, headline) = (group.gravest(), paint.with(BOLD, &escape(&group.headline())));
    let marks =
        if let Some(Bond::Cause(_) | Bond::Name(_)) = group.bond { String::new() } else { marks(gravest, report) };
    let _ = writeln!(out, "{}: {headline}{marks}", paint.with(colour(gravest.severity), &tag(gravest)));
}

fn fix_note(group: &Group) -> Option<String> {
    let is_safe = group.findings.iter().filter_map(|finding| finding.fix.as_ref()).all(|fix| fix.safe);
    let (flag, caution) = if is_safe { ("--fix", "") } else { ("--unsafe-fixes", "; review the result") };
    let work = match (group.bond, group.fixable()) {
        (_, 0) => return None,
        (None, _) => "applies it".to_owned(),
        (Some(Bond::Habit(..)), some) => format!("mends {some} of them"),
        (_, all) if all == group.findings.len() => "writes the new name".to_owned(),
        (_, some) => format!("writes the new name in {some} of them"),
    };
    Some(format!("{flag} {work}{caution}"))
}

/// Each place of one name.
fn write_places(out: &mut String, group: &Group, sources: &Sources, paint: Paint, verbose: bool) {
    let width = group.findings.iter().map(|finding| margin_of(finding)).max().unwrap_or_default();
    for finding in &group.findings {
        write_place(out, finding, sources, paint, width);
        if finding.confidence == Confidence::Low {
            write_note(out, paint, width, "note", "this one is of low confidence");
        }
        if verbose && !finding.evidence.is_empty() {
            write_note(out, paint, width, "evidence", &finding.evidence.join("; "));
        }
    }
    let (gravest, fix) = (group.gravest(), fix_note(group));
    write_note(out, paint, width, if fix.is_some() { "fix" } else { "help" }, fix.as_ref().unwrap_or(&gravest.help));
    if let Some(impact) = &gravest.context {
        write_note(out, paint, width, "impact", &impact_note(impact));
    }
    out.push('\n');
}

/// A finding that stands alone, or for a habit.
fn write_first(out: &mut String, group: &Group, sources: &Sources, paint: Paint, verbose: bool) {
    let finding = group.gravest();
    write_place(out, finding, sources, paint, margin_of(finding));
    let mut note = |label: &str, text: &str| write_note(out, paint, margin_of(finding), label, text);
    note("help", &finding.help);
    let shown = if verbose { usize::MAX } else { MAX_RELATED };
    for related in finding.related.iter().take(shown) {
        note("see", &format!("{}: {}", place(&related.path, related.range), related.message));
    }
    if finding.related.len() > shown {
        note("see", &format!("{} more with --verbose", finding.related.len() - shown));
    }
    if group.findings.len() > 1 {
        note("see", &format!("all {} with --verbose", group.findings.len()));
    }
    if let Some(fix) = fix_note(group) {
        note("fix", &fix);
    }
    if let Some(impact) = &finding.context {
        note("impact", &impact_note(impact));
    }
    if verbose && !finding.evidence.is_empty() {
        note("evidence", &finding.evidence.join("; "));
    }
    out.push('\n');
}

pub fn full(report: &Report, sources: &Sources, options: &FormatOptions) -> String {
    let (paint, verbose) = (Paint(options.color == Some(true)), options.verbose == Some(true));
    let mut out = String::new();
    let is_brief = |finding: &&Finding| finding.severity == Severity::Info && !verbose;
    for group in groups::of(&report.findings, verbose).iter().filter(|group| !is_brief(&group.gravest())) {
        write_headline(&mut out, group, report, paint);
        let write = if let Some(Bond::Cause(_) | Bond::Name(_)) = group.bond { write_places } else { write_first };
        write(&mut out, group, sources, paint, verbose);
    }
    let advice = grouped(report.findings.iter().filter(is_brief).map(|finding| (&finding.rule, finding)));
    for (first, number) in advice.iter().map(|(_, findings)| (findings[0], findings.len())) {
        let more = if number > 1 { format!(" (and {} more with --verbose)", number - 1) } else { String::new() };
        let (tag, place) = (paint.with(colour(first.severity), &tag(first)), place(&first.path, first.range));
        let _ = writeln!(
            out,
            "{tag}: {place}: {}{}{}",
            escape(&first.message),
            marks(first, report),
            paint.with(DIM, &more)
        );
    }
    if !advice.is_empty() {
        out.push('\n');
    }
    for line in summary::skipped_lines(report, verbose) {
        let _ = writeln!(out, "{}", paint.with(DIM, &line));
    }
    for line in summary::verdict_line(report).into_iter().chain([summary::last_line(report)]) {
        let _ = writeln!(out, "{}", paint.with(BOLD, &line));
    }
    out + &summary::step_lines(report).iter().map(|line| format!("{line}\n")).collect::<String>()
}

pub fn compact(report: &Report, is_verbose: bool) -> String {
    let mut out = String::new();
    for finding in &report.findings {
        let (message, help) = (escape(&finding.message), escape(&finding.help));
        let _ = writeln!(
            out,
            "{}: {}: {message}{} {help}",
            place(&finding.path, finding.range),
            tag(finding),
            marks(finding, report)
        );
        if let Some(impact) = &finding.context {
            let _ = writeln!(out, "  impact: {}", escape(&impact_note(impact)));
        }
    }
    out + &closing_lines(report, is_verbose)
}

pub fn closing_lines(report: &Report, is_verbose: bool) -> String {
    let lines = summary::skipped_lines(report, is_verbose).into_iter().chain(summary::verdict_line(report));
    lines.chain([summary::last_line(report)]).chain(summary::step_lines(report)).map(|line| line + "\n").collect()
}
