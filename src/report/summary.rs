//! The end of a text report: what was found, what was read, and what was not.

use crate::api::{Report, Tier, Verdict};
use crate::text::phrase::count;
use crate::text::sanitize::escape;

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

/// A line for each reason for which rules were skipped, and for each skipped file, up to `max_files`; then the notes.
pub fn skipped_lines(report: &Report, max_files: usize) -> Vec<String> {
    let mut by_reason: Vec<(&str, Vec<&str>)> = Vec::new();
    for skipped in report.skipped.iter().filter(|skipped| skipped.path.is_none()) {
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
    lines.extend(files.by_ref().take(max_files));
    lines.extend(
        Some(files.count()).filter(|more| *more > 0).map(|more| format!("skipped {more} more; --verbose lists them")),
    );
    lines.extend(report.notes.iter().map(|note| format!("note: {note}")));
    lines.iter().map(|line| escape(line).into_owned()).collect()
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
    let mut line = if found.is_empty() { "No findings".to_owned() } else { format!("Found {}", found.join(", ")) };

    let low_shown = report.findings.iter().filter(|finding| finding.confidence == crate::api::Confidence::Low).count();
    let low_hidden = (summary.low_confidence as usize).saturating_sub(low_shown);
    let asides = [(summary.suppressed as usize, "suppressed"), (low_hidden, "of low confidence hidden")];
    let asides: Vec<String> =
        asides.iter().filter(|(number, _)| *number > 0).map(|(number, what)| format!("{number} {what}")).collect();
    if !asides.is_empty() {
        line += &format!(" ({})", asides.join(", "));
    }

    let mut read = vec![count(summary.files as usize, "file")];
    read.extend(report.observations.iter().map(|observation| {
        let partial = if observation.complete == Some(false) { " (perhaps not all)" } else { "" };
        format!("{} of {}{partial}", count(observation.tools as usize, "tool"), escape(&observation.server))
    }));
    line += &format!(". Read {}", crate::text::phrase::join(&read, "and"));

    let mut rules: Vec<&str> =
        report.skipped.iter().filter(|skipped| skipped.path.is_none()).map(|skipped| &*skipped.rule).collect();
    rules.dedup();
    let files = report.skipped.iter().filter(|skipped| skipped.rule == "*").count();
    let mut skipped = counted(&[(rules.len(), "rule"), (files, "file")]);
    if (1..=4).contains(&rules.len()) {
        skipped[0] = escape(&rules.join(", ")).into_owned();
    }
    format!("{line}; skipped {}.", if skipped.is_empty() { "nothing".to_owned() } else { skipped.join(" and ") })
}
