//! The report for a job summary, or a comment on a pull request. Users' text can make no link, mention or markup in it.

use super::groups::Bond;
use super::text::place;
use super::{Sources, groups, severity_word, summary};
use crate::api::{Finding, Report, Severity};
use crate::text::markup::code;
use crate::text::phrase::count;

/// GitHub refuses a comment of more than 65,536 characters.
const MAX_BYTES: usize = 60_000;

/// GitHub makes links of addresses, `@name` and `#1` even where they are escaped, so such words are set as code.
fn plain(word: &str) -> String {
    let core = word.trim_start_matches(['(', '"']).trim_end_matches(['.', ',', ';', ':', '?', ')', '"']);
    let is_inert = core.chars().all(|c| c.is_alphanumeric() || "'’-%,".contains(c)) && !core.starts_with("GH-");
    if is_inert { word.to_owned() } else { code(word) }
}

/// A message keeps its code spans. A backtick in a name may shift them, but all that falls outside them is inert.
pub fn sentence(text: &str) -> String {
    let mut out = String::new();
    for (index, part) in text.split('`').enumerate().filter(|(_, part)| !part.is_empty()) {
        let words = || part.split(' ').map(plain).collect::<Vec<_>>().join(" ");
        let written = if index % 2 == 1 { code(part) } else { words() };
        // Two spans that touch would be read as one with a longer fence.
        if out.ends_with('`') && written.starts_with('`') {
            out.push(' ');
        }
        out += &written;
    }
    out
}

fn headline(finding: &Finding, message: &str) -> String {
    format!("- **{}** {}: {}\n", severity_word(finding.severity), plain(&finding.rule), sentence(message))
}

fn location(finding: &Finding, sources: &Sources) -> String {
    let line = sources.snippet(finding).map(|snippet| snippet.line).filter(|line| !line.trim().is_empty());
    let shown = line.map_or_else(String::new, |line| format!(": {}", code(line.trim())));
    format!("  - {}{shown}\n", code(&place(&finding.path, finding.range)))
}

pub(super) fn render(report: &Report, sources: &Sources) -> String {
    let mut out = format!("### ax-check\n\n{}\n\n", sentence(&summary::last_line(report)));
    let mut left_out = 0;
    let mut add = |lead: &str, finding: &Finding| match out.len() < MAX_BYTES {
        true => out.extend([lead, &location(finding, sources)]),
        false => left_out += 1,
    };
    let groups = groups::of(&report.findings, false);
    for group in groups.iter().filter(|group| group.gravest().severity > Severity::Info) {
        let help = if let Some(Bond::Cause(_)) = group.bond { "" } else { &group.gravest().help };
        let mut lead = headline(group.gravest(), format!("{} {help}", group.headline()).trim_end());
        let shown = if let Some(Bond::Habit(..)) = group.bond { 1 } else { usize::MAX };
        group.findings.iter().take(shown).for_each(|finding| add(&std::mem::take(&mut lead), finding));
    }

    let mut closing = summary::skipped_lines(report, false);
    closing.extend(summary::verdict_line(report));
    closing.extend((left_out > 0).then(|| format!("{} more did not fit here.", count(left_out, "finding"))));
    if groups.iter().any(|group| matches!(group.bond, Some(Bond::Cause(_))) && group.fixable() > 0) {
        closing.push("Run the same command with `--unsafe-fixes` to write the new names.".to_owned());
    }
    let closing = closing.iter().map(|line| format!("\n{}\n", sentence(line)));
    out.trim_end().to_owned() + "\n" + &closing.collect::<String>()
}
