//! The end of a text report: what was found, what was checked, and what would check more.

use crate::api::{Checked, Compared, Failure, Report, Tier, Verdict};
use crate::text::phrase::{count, thousands};
use crate::text::sanitize::escape;

const MAX_SKIPPED_FILES: usize = 5;

pub fn tier_word(tier: Tier) -> &'static str {
    match tier {
        Tier::ReleaseBlocker => "release-blocker",
        Tier::FixThisSprint => "fix-this-sprint",
        Tier::Backlog => "backlog",
    }
}

pub fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Ready => "READY",
        Verdict::ReadyWithFollowUp => "READY WITH FOLLOW-UP",
        Verdict::NotReady => "NOT READY",
        Verdict::Incomplete => "INCOMPLETE",
    }
}

pub fn verdict_line(report: &Report) -> Option<String> {
    let verdict = verdict_word(report.verdict?);
    let tiers = [Tier::ReleaseBlocker, Tier::FixThisSprint, Tier::Backlog].map(|tier| {
        format!("{} {}", report.findings.iter().filter(|finding| finding.tier == Some(tier)).count(), tier_word(tier))
    });
    let note = if report.verdict == Some(Verdict::Incomplete) {
        "; some input could not be judged, see `ax-check tools`"
    } else {
        ""
    };
    Some(format!("Verdict: {verdict} ({}{note})", tiers.join(", ")))
}

/// The files that were skipped, and the notes. Only when `is_verbose` are the rules named that lacked an input.
pub fn skipped_lines(report: &Report, is_verbose: bool) -> Vec<String> {
    let mut by_reason: Vec<(&str, Vec<&str>)> = Vec::new();
    for skipped in report.skipped.iter().filter(|skipped| is_verbose && skipped.path.is_none()) {
        match by_reason.iter_mut().find(|(reason, _)| *reason == skipped.reason) {
            Some((_, rules)) => rules.push(&skipped.rule),
            None => by_reason.push((&skipped.reason, vec![&skipped.rule])),
        }
    }
    let mut lines: Vec<String> =
        by_reason.iter().map(|(reason, rules)| format!("skipped {}: {reason}", rules.join(", "))).collect();
    let mut files = report.skipped.iter().filter_map(|skipped| {
        let rule = if skipped.rule == "*" { String::new() } else { format!("{} in ", skipped.rule) };
        Some(format!("skipped {rule}{}: {}", skipped.path.as_ref()?, skipped.reason))
    });
    lines.extend(files.by_ref().take(if is_verbose { usize::MAX } else { MAX_SKIPPED_FILES }));
    lines.extend(
        Some(files.count()).filter(|more| *more > 0).map(|more| format!("skipped {more} more; --verbose lists them")),
    );
    lines.extend(report.summary.stale_baseline.map(|stale| {
        let entries = if stale == 1 { "entry no longer matches" } else { "entries no longer match" };
        format!("note: {stale} baseline {entries} a finding; --write-baseline drops what is fixed")
    }));
    lines.extend(report.notes.iter().map(|note| format!("note: {note}")));
    lines.iter().map(|line| escape(line).into_owned()).collect()
}

pub fn failure_line(Failure { path, reason, .. }: &Failure) -> String {
    path.as_ref().map_or_else(|| reason.clone(), |path| format!("{path}: {reason}"))
}

pub fn last_line(report: &Report) -> String {
    let summary = &report.summary;
    let counted = |pairs: &[(usize, &str)]| {
        pairs.iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(*number, noun)).collect::<Vec<_>>()
    };
    let found = counted(&[
        (summary.errors as usize, "error"),
        (summary.warnings as usize, "warning"),
        (summary.infos as usize, "info"),
    ]);
    let mut line = match (found.is_empty(), report.failures.is_empty()) {
        (true, true) => "No findings".to_owned(),
        (true, false) => "The check failed".to_owned(),
        _ => format!("Found {}", found.join(", ")),
    };

    let low_shown = report.findings.iter().filter(|finding| finding.confidence == crate::api::Confidence::Low).count();
    let low_hidden = (summary.low_confidence as usize).saturating_sub(low_shown);
    let asides = [(summary.suppressed as usize, "suppressed"), (low_hidden, "of low confidence hidden")];
    let asides: Vec<String> =
        asides.iter().filter(|(number, _)| *number > 0).map(|(number, what)| format!("{number} {what}")).collect();
    if !asides.is_empty() {
        line += &format!(" ({})", asides.join(", "));
    }

    if let Some(Compared { since, files }) = report.change.as_ref() {
        line += &format!(" from {} changed since {}", count(*files as usize, "file"), escape(since));
    }
    let is_unread = report.checked.is_some_and(|checked| checked.has_unread_server == Some(true));
    format!(
        "{line}. Checked {}{}.",
        checked(report),
        if is_unread { ", but no tool of this server could be read" } else { "" }
    )
}

/// "43 tools against 6 pages, and 212 paths and names".
fn checked(report: &Report) -> String {
    let Checked { tools, pages, references, .. } = report.checked.unwrap_or_default();
    let files = count(report.summary.files as usize, "file");
    let is_partial = report.observations.iter().any(|observation| observation.complete == Some(false));
    let tools_part = count(tools as usize, "tool") + if is_partial { " (perhaps not all)" } else { "" };
    let references_part = match references {
        1 => "1 path or name".to_owned(),
        _ => format!("{} paths and names", thousands(references as usize)),
    };
    let against = if pages > 0 { format!(" against {}", count(pages as usize, "page")) } else { String::new() };
    match (tools, references) {
        (0, 0) => files,
        (0, _) => format!("{references_part} in {files}"),
        (_, 0) => format!("{tools_part}{against}"),
        _ => format!("{tools_part}{against}, and {references_part}"),
    }
}

pub fn step_lines(report: &Report) -> Vec<String> {
    report
        .next_steps
        .iter()
        .map(|step| escape(&format!("To {}, run: {}", step.gain, step.command)).into_owned())
        .collect()
}
