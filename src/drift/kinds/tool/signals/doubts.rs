//! What says that a name is a tool's, but need not be served here and now.

use super::spelling::*;
use super::support::*;
use crate::drift::kinds::tool::setting::Setting;
use crate::drift::mention::Form;
use crate::text::names::Difference;

pub fn is_opt_in(s: &Setting) -> bool {
    const CUES: &[&str] = &[
        "opt in", "off by default", "disabled by default", "not enabled by default", "only available",
        "available only", "requires client", "client capability", "if enabled", "when enabled", "must be enabled",
        "to enable", "enable it", "enabled with", "enabled via", "enabled by setting", "feature flag", "behind",
        "if available", "when available", "only registered", "experimental", "beta", "optional tools",
        "additional tools", "需要启用", "默认关闭",
    ];
    let is_marked = s.leads
        && s.text.raw_after.trim_start_matches(['*', ' ']).starts_with('(')
        && s.text.after.head(4).has(&["only", "requires", "optional"]);
    // If the tools beside it are served, the switch is evidently on.
    let is_in_section = s.siblings.served == 0
        && (s.text.heading.has(CUES) || s.text.intro.has(CUES) || s.text.heading.has(&["optional"]));
    let is_conditional = s.text.line.has(&["only when", "only if", "only with"])
        && s.text.line.has(&["available", "enabled", "registered", "exposed", "listed", "appears"]);
    // "With `--allow-write`: …" and "enabled by `FEATURE=on`".
    let follows_switch = s.text.raw_before.contains("with `--") || s.text.raw_before.contains("=true`");
    s.text.line.has(CUES) || is_conditional || follows_switch || is_marked || is_in_section
}

/// What was true of one release need not be true now.
pub fn is_in_release_notes(s: &Setting) -> bool {
    const TITLES: &[&str] = &[
        "whats new", "changelog", "release notes", "latest release", "previous releases", "recent changes",
        "recent updates", "version history", "contributors",
    ];
    let lead = s.text.raw_block.trim_start_matches(['*', '[']).strip_prefix('v').unwrap_or_default();
    let starts_with_version = lead.starts_with(|c: char| c.is_ascii_digit())
        && lead.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('.');
    let is_under = |titles| s.text.heading.has(titles) || s.text.outer_headings.has(titles);
    // An upgrade guide names the new tools too, and those stand among served ones.
    let is_old = is_under(&["migration", "migrating", "upgrading", "breaking changes"])
        && !has_served_siblings(s)
        && !is_variant(s);
    starts_with_version || is_under(TITLES) || is_old
}

/// People leave out a prefix that they have just written, and agents follow.
pub fn is_shorthand(s: &Setting) -> bool {
    s.file_names_served
        && s.mention.detail.qualifier.is_none()
        && !matches!(s.mention.form, Form::Listed | Form::Allowed | Form::Request)
        && s.mention.detail.arguments.is_none()
        && s.served.vocabulary.is_one_family()
        && differs_by(s, &[Difference::PrefixDropped])
}
