//! What, around a name, says that it is a tool.

use super::spelling::*;
use crate::drift::kinds::tool::setting::Setting;
use crate::drift::kinds::tool::{Owner, Tie};
use crate::drift::mention::Form;
use crate::syntax::markdown::BlockKind;
use crate::text::names::{Difference, Style};
use crate::text::prose::Words;

pub const TOOL_WORDS: &[&str] =
    &["tool", "tools", "工具", "ツール", "도구", "herramienta", "herramientas", "outil", "outils", "ferramentas"];
pub const ARTICLES: &[&str] = &["the", "a", "an", "its", "our", "this", "either", "both", "only", "mcp", "new"];

pub fn is_qualified(s: &Setting) -> bool {
    s.mention.detail.qualifier.is_some_and(|qualifier| qualifier.is_explicit || s.mention.form == Form::Allowed)
}

pub fn is_outright(s: &Setting) -> bool {
    let is_listed = s.leads && has_served_siblings(s) && s.siblings.served >= 2;
    let is_said = is_called_a_tool(s) && !s.text.before.ends_with(&["new"]);
    let is_misnamed =
        is_told_to_use(s) && differs_by(s, &[Difference::CaseOrSeparators, Difference::WordOrder, Difference::Typo]);
    is_qualified(s)
        || matches!(s.mention.form, Form::Listed | Form::Allowed)
        || s.served.gone.contains(&*s.mention.name)
        || s.was_a_tool
        || (fits_style(s) && (is_listed || is_said || is_misnamed))
}

pub fn tie(s: &Setting) -> Tie {
    let is_alike = is_respelt(s) || differs_by(s, &[Difference::WordOrder, Difference::Typo]) || has_family_prefix(s);
    // A skill that names none of the project's tools is about something else.
    let is_own_page = s.file_names_served || !s.file_may_be_foreign;
    let is_said = is_called_a_tool(s) || is_told_to_use(s) || s.is_manual_without_served;
    match has_served_siblings(s) || has_served_peers(s) {
        true if s.leads => Tie::Listed,
        _ if is_in_stale_list(s) || is_in_plain_list(s) => Tie::Loose,
        _ if s.claim.owner() != Owner::Unqualified || is_alike => Tie::Loose,
        has_siblings if is_own_page && (has_siblings || is_said || s.claim.nearest().is_some()) => Tie::Loose,
        _ => Tie::None,
    }
}

pub fn is_base_claim(s: &Setting) -> bool {
    s.mention.form == Form::Code
        && s.mention.style() == Style::Snake
        && s.mention.detail.member.is_none()
        && (s.text.line.has(TOOL_WORDS) || s.text.heading.has(TOOL_WORDS))
}

pub fn is_called_a_tool(s: &Setting) -> bool {
    let named_after = s.text.after.skipping(&["mcp"]).starts_with(TOOL_WORDS)
        && s.text.is_followed_by_word
        // One name before "tools" is that of a group.
        && (s.is_enumerated || !s.text.after.skipping(&["mcp"]).starts_with(&["tools"]))
        && !s.text.after.skipping(TOOL_WORDS).starts_with(&[
            "group",
            "groups",
            "category",
            "categories",
            "set",
            "family",
            "prefix",
            "module",
            "annotation",
            "annotations",
            "hint",
            "hints",
            "option",
            "options",
            "setting",
            "settings",
        ]);
    let named_before = s
        .text
        .before
        .trimming(&["named", "called", "like", "such", "as", "are", "is", "name", "e", "g"])
        .ends_with(TOOL_WORDS)
        && !s.text.raw_before.trim_end_matches(['*', ' ']).ends_with([',', '>', '→'])
        || s.text.before.ends_with(&["tools"]) && s.siblings.all > 0;
    // "Build tools: `node_modules` is ignored" starts no list.
    let named_before = named_before && (s.is_enumerated || has_verb(s) || !s.text.before.ends_with(&["tools"]));
    let is_defined = s.text.after.starts_with(&["is a tool", "is the tool", "is an mcp tool"]);
    s.mention.detail.member.is_none()
        && !matches!(s.mention.form, Form::Fenced | Form::Request)
        && (named_after || named_before || is_defined)
}

pub fn is_told_to_use(s: &Setting) -> bool {
    const VERBS: &[&str] = &[
        "use", "call", "calls", "calling", "invoke", "invoking", "run", "using", "try", "via", "start with", "prefer",
        "使用", "调用",
    ];
    let before = s.text.before.trimming(TOOL_WORDS).trimming(ARTICLES);
    s.mention.detail.member.is_none() && s.mention.form != Form::Fenced && before.ends_with(VERBS)
}

/// One calls tools and functions, and no function has a hyphen in its name.
pub fn is_told_to_call(s: &Setting) -> bool {
    let is_called = s.text.before.trimming(ARTICLES).ends_with(&["call", "calling", "invoke", "invoking"]);
    is_called && s.mention.form == Form::Code && s.mention.style() == Style::Kebab && fits_style(s)
}

/// The text can mean nothing but a tool, so that to mend the name's spelling is safe.
pub fn is_unmistakable(s: &Setting) -> bool {
    is_qualified(s)
        || matches!(s.mention.form, Form::Listed | Form::Allowed | Form::Request)
        || (is_called_a_tool(s) && s.mention.detail.arguments.is_none())
}

pub fn leads_under_tools(s: &Setting) -> bool {
    let is_heading = s.text.block.is_some_and(|block| matches!(block.kind, BlockKind::Heading(_)));
    let is_first_column = s.text.block.is_some_and(|block| {
        !matches!(block.kind, BlockKind::Cell { column: 1.., .. } | BlockKind::Cell { is_header: true, .. })
    });
    let is_paragraph = s.text.block.is_some_and(|block| matches!(block.kind, BlockKind::Paragraph | BlockKind::Html));
    let titles_tools = |words: &Words| words.has(TOOL_WORDS) && words.iter().count() <= 6;
    let is_top = s.text.block.is_some_and(|block| block.parent.is_none());
    let under_heading =
        is_top && (titles_tools(&s.text.heading) || (is_heading && titles_tools(&s.text.outer_headings.head(3))));
    // In the heading "`max_hits` precedence" the name only modifies the subject.
    let is_modifier = is_heading && s.text.is_followed_by_word && !s.text.after.starts_with(TOOL_WORDS);
    s.leads
        && !is_modifier
        && !is_paragraph
        && (s.text.column.has(TOOL_WORDS)
            || (is_first_column && (under_heading || s.text.intro.tail(4).has(TOOL_WORDS))))
}

/// A page that gives each tool a section of its own has few siblings in any one.
pub fn has_served_peers(s: &Setting) -> bool {
    let (served, others) = (s.peers.served, s.peers.all - s.peers.served);
    s.is_nowhere_in_code
        && fits_style(s)
        && served >= 2 * others.max(1)
        && (s.siblings.all < 2 || (has_family_prefix(s) && has_verb(s)))
        && !has_served_siblings(s)
}

pub fn has_served_siblings(s: &Setting) -> bool {
    let siblings = s.siblings;
    let tools = siblings.served
        + if differs_by(s, &[Difference::CaseOrSeparators, Difference::PrefixDropped]) { siblings.near } else { 0 };
    // One neighbour vouches only for a name of its own kind.
    let is_alike = fits_style(s)
        && (!s.is_enumerated
            || s.leads
            || s.mention.form == Form::Fenced
            || has_verb(s)
            || has_family_prefix(s)
            || s.claim.nearest().is_some());
    let least = if is_alike || is_variant(s) { 1 } else { 2 };
    // An allow-list mixes the tools of every server with the client's own.
    let is_mixed_list = s.mention.form == Form::Allowed && s.mention.detail.qualifier.is_none();
    (tools * 2 >= siblings.all && tools >= least || tools * 3 >= siblings.all && tools >= 3)
        && siblings.terms <= tools
        && !is_mixed_list
}

/// It leads an item under a heading of tools. Some of the list is served, and most is nowhere in the code.
pub fn is_in_stale_list(s: &Setting) -> bool {
    let served = s.siblings.served + s.siblings.near;
    leads_under_tools(s) && fits_style(s) && !s.is_in_code && served > 0 && served * 2 < s.siblings.all
}

/// "a-b, c-d, e-f", with no marks around the names.
pub fn is_in_plain_list(s: &Setting) -> bool {
    s.mention.form == Form::Prose
        && s.is_enumerated
        && fits_style(s)
        && s.siblings.served >= 2
        && has_served_siblings(s)
}
