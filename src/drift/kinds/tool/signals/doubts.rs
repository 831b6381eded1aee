//! What says that a name is a tool's, but need not be served here and now.

use super::spelling::*;
use super::support::*;
use crate::drift::cues;
use crate::drift::kinds::tool::setting::Setting;
use crate::drift::mention::Form;
use crate::text::names::Difference;
use crate::text::prose::Words;

pub fn is_opt_in(s: &Setting) -> bool {
    let is_marked = s.leads
        && s.text.raw_after.trim_start_matches(['*', ' ']).starts_with('(')
        && s.text.after.head(4).has(&["only", "requires", "optional"]);
    let is_about_others = s.is_enumerated && s.siblings.served >= 2 && s.is_nowhere_in_code;
    // If the tools beside it are served, the switch is evidently on.
    let is_in_section = s.siblings.served == 0
        && (s.text.heading.has(cues::OPT_IN) || s.text.intro.has(cues::OPT_IN) || s.text.heading.has(&["optional"]));
    let is_conditional = s.text.line.has(&["only when", "only if", "only with"])
        && s.text.line.has(&["available", "enabled", "registered", "exposed", "listed", "appears"]);
    // "With `--allow-write`: …" and "enabled by `FEATURE=on`".
    let follows_switch = s.text.raw_before.contains("with `--") || s.text.raw_before.contains("=true`");
    (s.text.line.has(cues::OPT_IN) && !is_about_others)
        || is_conditional
        || follows_switch
        || is_marked
        || is_in_section
}

/// What was true of one release need not be true now.
pub fn is_in_release_notes(s: &Setting) -> bool {
    // An upgrade guide names the new tools too, and those stand among served ones.
    let is_old = cues::UPGRADE.is_in_any_heading(&s.text) && !has_served_siblings(s) && !is_variant(s);
    is_old || cues::is_about_a_release(&s.text)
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

/// A task lists the tools to write. Some may be written by now, so served siblings say nothing of the others.
pub fn is_to_be_written(s: &Setting) -> bool {
    const VERBS: &[&str] = &["add", "build", "create", "design", "implement", "write"];
    let task = Words::outside_code(s.text.raw_intro_block).head(10);
    let order = s.text.before.trimming(TOOL_WORDS).trimming(ARTICLES);
    (order.starts_with(VERBS) && order.iter().count() == 1 && !s.was_a_tool && !is_qualified(s))
        || (s.leads && task.starts_with(VERBS) && task.has(&["new"]) && task.has(TOOL_WORDS))
}
