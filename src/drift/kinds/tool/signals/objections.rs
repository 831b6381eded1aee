//! What, around a name, says that it is no tool of these servers.

use super::spelling::*;
use super::support::*;
use crate::drift::cues::{self, Cue};
use crate::drift::kinds::tool::{Owner, setting::Setting};
use crate::drift::mention::Form;
use crate::surface::served::server_words;
use crate::surface::verbs::is_verb;
use crate::text::names::{self, Difference, Style};
use crate::text::prose::Words;

pub fn has_other_siblings(s: &Setting) -> bool {
    let siblings = s.siblings;
    // If a manual's own list of tools has none that is served, that is the finding.
    let is_all_stale = s.is_manual_without_served && leads_under_tools(s);
    s.mention.form != Form::Allowed
        && (s.is_in_code || !s.was_a_tool)
        && siblings.served + siblings.near == 0
        && ((siblings.all >= 3 && !is_all_stale) || siblings.terms > 0)
}

/// Much JSON that a folder scan comes across has a `tools` list of some other kind.
pub fn is_in_unrelated_list(s: &Setting) -> bool {
    s.mention.form == Form::Listed && s.is_found_by_chance && s.siblings.served + s.siblings.near == 0 && !is_variant(s)
}

pub fn is_parameter(s: &Setting) -> bool {
    const LINKS: &[&str] = &[
        "is", "are", "as", "an", "a", "the", "optional", "required", "named", "called", "include", "includes", "like",
    ];
    const TYPES: &[&str] = &["string", "number", "integer", "boolean", "array", "object", "str", "int", "bool"];

    let is_typed = s.leads
        && s.text.raw_after.trim_start_matches(['*', ' ', ':']).starts_with('(')
        && s.text.after.skipping(&["optional", "required"]).starts_with(TYPES);
    let is_listed = s.leads
        && !has_served_siblings(s)
        && (s.text.intro.tail(3).has(cues::PARAMETERS)
            || s.text.column.has(cues::PARAMETERS)
            || (s.text.heading.ends_with(cues::PARAMETERS) && !s.text.column.has(TOOL_WORDS)));
    s.is_shown_parameter
        || (s.mention.form == Form::Request
            && s.text.before.ends_with(&["tool_name"])
            && s.served.vocabulary.has_parameter("tool_name"))
        || (s.mention.form == Form::Prose && s.text.raw_after.starts_with(": \""))
        || s.served.vocabulary.has_parameter(&s.mention.name)
        || s.text.raw_before.ends_with("--")
        || (s.text.before.trimming(LINKS).ends_with(cues::PARAMETERS) && !is_called_a_tool(s))
        || (s.text.is_followed_by_word && s.text.after.skipping(LINKS).starts_with(cues::PARAMETERS))
        || is_typed
        || is_listed
}

pub fn is_called_otherwise(s: &Setting) -> bool {
    const SETTERS: &[&str] =
        &["set", "raise", "increase", "lower", "returns", "return", "returned", "export", "import"];

    let is_listed = s.leads
        && !has_served_siblings(s)
        && !(has_served_peers(s) && has_family_prefix(s))
        && [&s.text.column, &s.text.intro.tail(2), &s.text.heading.tail(2)]
            .iter()
            .any(|title| title.has(cues::OTHER_THINGS) && !title.has(TOOL_WORDS));
    // A prompt often has the name of a tool, so served siblings say nothing here.
    let title = if s.text.intro.is_empty() { &s.text.heading } else { &s.text.intro };
    let is_prompt =
        s.leads && title.skipping(&["mcp", "available"]).starts_with(&["prompts"]) && !title.has(TOOL_WORDS);
    // `prompts/get` has a name and arguments too.
    let headings_have = |words| s.text.heading.has(words) || s.text.outer_headings.head(4).has(words);
    let is_prompt =
        is_prompt || (s.mention.form == Form::Request && headings_have(&["prompts"]) && !headings_have(TOOL_WORDS));
    let is_assigned =
        s.text.raw_after.trim_start().starts_with('=') && !s.text.raw_after.trim_start().starts_with("=>");
    let is_named = (s.text.is_followed_by_word && !s.leads && s.text.after.starts_with(cues::OTHER_THINGS))
        || s.text.before.ends_with(cues::OTHER_THINGS)
            && !s.text.raw_before.trim_end().ends_with([':', '*', '-', '→', '(', ','])
        || s.text.before.ends_with(SETTERS);
    !is_called_a_tool(s)
        && ((is_named && s.mention.form != Form::Fenced)
            || is_listed
            || is_prompt
            || is_assigned
            || s.mention.detail.member.is_some())
}

pub fn is_said_absent(s: &Setting) -> bool {
    const ABSENCES: [&Cue; 3] = [&cues::GONE, &cues::DENIED, &cues::PLANNED];
    let text = &s.text;
    let is_successor =
        text.before.trimming(ARTICLES).ends_with(&["replaced by", "renamed to", "replaced with", "now", "use"])
            || text.column.has(&["new", "after", "replacement"]);
    let is_old_side = [&text.heading, &text.intro.tail(6), &text.column].iter().any(|title| {
        (title.iter().count() <= 3 && title.starts_with(&["old", "previous"])) || title.iter().eq(["before"])
    });
    let is_in_section = is_old_side
        || ABSENCES.iter().any(|cue| cue.is_in_title(text))
        || [&cues::GONE, &cues::PLANNED].iter().any(|cue| cue.is_in_any_heading(text));
    // "`a` → `b`" in a list of renames, and "`a` is now `b`".
    let is_renamed =
        (text.raw_after.trim_start().starts_with('→') && s.has_counterpart && (s.leads || s.siblings.all < 2))
            || text.after.skipping(&["tool", "is"]).starts_with(&["now _", "now called", "now named"]);
    text.is_struck
        || (!s.was_a_tool && cues::names_successor(text, &s.claim.past))
        || text.raw_before.starts_with(cues::CROSSES)
        || ABSENCES.iter().any(|cue| cue.is_beside(text))
        || is_renamed
        || text.column.starts_with(&["old", "deprecated", "legacy", "previous", "removed"])
        || (is_in_section && !is_successor && !has_served_siblings(s))
}

/// In the text on a served tool, a name without a verb is a field of its result, unless it is said to be a tool.
pub fn is_an_output(s: &Setting) -> bool {
    let is_about_served = s.is_in_served_block || s.is_under_served || s.text.before.has(cues::OUTPUT);
    // `page_count` has a verb only by chance, unless served tools are about pages.
    let is_action = has_verb(s)
        && names::lower_words(&s.mention.name)
            .first()
            .is_some_and(|word| is_verb(word) || s.served.vocabulary.near().has_word(word));
    let has_tie = is_called_a_tool(s) || has_served_siblings(s) || is_action || has_family_prefix(s) || is_variant(s);
    is_about_served && !s.leads && !has_tie && !is_qualified(s)
}

/// `"tool": "x"` with no arguments is as often a field of a log or a report.
pub fn is_mere_data(s: &Setting) -> bool {
    let has_tie = s.claim.nearest().is_some() || has_served_siblings(s) || has_family_prefix(s);
    s.mention.form == Form::Request
        && s.mention.detail.arguments.is_none()
        && !has_tie
        && !s.text.before.has(&["calltool", "call_tool"])
}

/// People call a whole server a tool too.
pub fn is_a_server(s: &Setting) -> bool {
    let is_spelt_so = ["-mcp", "-mcp-server"].iter().any(|end| s.mention.name.ends_with(end)) && !fits_style(s);
    s.mention.detail.qualifier.is_none()
        && s.mention.form != Form::Listed
        && s.claim.nearest().is_none()
        && (is_spelt_so || s.server_names.contains(&&*s.mention.name))
}

pub fn is_placeholder(s: &Setting) -> bool {
    s.mention.form != Form::Listed && (cues::is_placeholder(&s.mention.name) || cues::is_generic(&s.mention.name))
}

pub fn is_hypothetical(s: &Setting) -> bool {
    const AUTHORING: &[&str] = &[
        "new tool", "new tools", "adding a tool", "adding tools", "add a tool", "custom tool", "custom tools",
        "your own", "your tool", "naming", "creating tools", "create a tool", "writing tools", "bad", "wrong",
        "name e g",
    ];
    let is_announcement = |words: &Words| words.starts_with(&["new tools"]);
    let is_in_guide = s.file_shows_definitions && !s.is_among_served && !s.leads && !has_family_prefix(s);
    let is_about_authoring = || {
        [&s.text.before, &s.text.heading, &s.text.intro]
            .iter()
            .any(|words| words.has(AUTHORING) && !is_announcement(words))
    };
    // A guide sets this server's names beside those of others.
    let is_of_another_family = s.file_shows_definitions && s.served.vocabulary.is_one_family() && !has_family_prefix(s);
    s.claim.nearest().is_none_or(|(_, difference)| difference == Difference::SomeWords)
        && (is_of_another_family || (!has_served_siblings(s) && (is_in_guide || is_about_authoring())))
}

/// "the GitHub MCP server's `x`", where no given server is called that.
fn names_another_server(s: &Setting, words: &Words) -> bool {
    const NOT_NAMES: &[&str] = &[
        "the", "this", "an", "a", "our", "your", "via", "with", "using", "use", "available", "of", "and", "in", "all",
        "these", "following", "_", "to", "for", "from", "as", "on",
    ];
    let is_ours = |word: &str| {
        s.server_names
            .iter()
            .any(|name| server_words(name).iter().any(|own| word.contains(own.as_str()) || own.contains(word)))
    };

    let list: Vec<&str> = words.iter().collect();
    let mut owners = list
        .windows(2)
        .filter(|pair| pair[1] == "mcp" || (pair[1] == "servers" && pair[0] != "mcp"))
        .map(|pair| pair[0]);
    owners.any(|word| !NOT_NAMES.contains(&word) && !is_verb(word))
        && !list.iter().any(|word| word.len() > 2 && is_ours(word))
        && !s.server_names.is_empty()
        && s.claim.owner() == Owner::Unqualified
}

pub fn is_another_servers(s: &Setting) -> bool {
    let around = [&s.text.line, &s.text.intro, &s.text.heading];
    s.siblings.served == 0 && !s.is_among_served && around.into_iter().any(|words| names_another_server(s, words))
}

pub fn is_in_anothers_sample(s: &Setting) -> bool {
    let mut comments =
        s.text.raw_block.lines().take(3).filter(|line| s.text.is_fenced() && line.starts_with(['/', '#']));
    comments.any(|comment| names_another_server(s, &Words::new(&comment.replace('-', " "))))
}

pub fn is_the_clients(s: &Setting) -> bool {
    let is_odd_in_list = s.mention.form == Form::Allowed && !fits_style(s) && !is_respelt(s);
    // Clients keep adding tools, and Claude Code's are in PascalCase.
    let is_spelt_so = s.mention.style() == Style::Pascal && !fits_style(s) && !is_respelt(s);
    let is_known =
        s.mention.form != Form::Listed && !has_served_siblings(s) && (is_spelt_so || is_built_in(&s.mention.name));
    s.mention.detail.qualifier.is_none() && (is_odd_in_list || is_known)
}

pub fn is_unlike_tools(s: &Setting) -> bool {
    let vocabulary = &s.served.vocabulary;
    let is_variant = is_variant(s);
    match s.mention.style() {
        _ if s.mention.form == Form::Listed => false,
        _ if ["-cli", "-mcp", "-server", "-sdk"].iter().any(|end| s.mention.name.ends_with(end)) => !has_verb(s),
        Style::Constant => true,
        Style::Word => {
            !(vocabulary.uses_style(Style::Word)
                && has_served_siblings(s)
                && (has_verb(s) || !s.is_enumerated || s.siblings.served >= 3))
        }
        Style::Snake => false,
        // `pip-audit` and `react-router` are tools too, in another sense.
        Style::Kebab | Style::Camel if fits_style(s) => {
            !(is_variant || has_verb(s) || has_family_prefix(s) || has_served_siblings(s) || is_told_to_call(s))
        }
        // `createApp` is a function, unless it is plainly said to be a tool.
        Style::Kebab | Style::Camel => {
            !(is_variant || (has_verb(s) && (is_called_a_tool(s) || has_served_siblings(s))))
        }
        _ => !(fits_style(s) || (is_variant && s.mention.form == Form::Code)),
    }
}

pub fn has_foreign_prefix(s: &Setting) -> bool {
    s.served.vocabulary.is_one_family()
        && s.mention.detail.qualifier.is_none()
        && s.mention.form != Form::Listed
        && s.claim.nearest().is_none()
        && !has_family_prefix(s)
        && names::lower_words(&s.mention.name).first().is_some_and(|word| !is_verb(word))
}

/// Instruction files also list the programs that an agent may run as "tools".
pub fn is_among_other_tools(s: &Setting) -> bool {
    let has_tie = s.is_among_served || s.siblings.served > 0 || s.claim.nearest().is_some() || has_family_prefix(s);
    s.leads && s.text.column.has(TOOL_WORDS) && !has_tie && !s.is_manual_without_served
}

pub fn lacks_usual_verb(s: &Setting) -> bool {
    s.served.vocabulary.uses_verbs()
        && s.claim.nearest().is_none_or(|(_, difference)| difference == Difference::SomeWords)
        && !(is_called_a_tool(s)
            || leads_under_tools(s)
            || matches!(s.mention.form, Form::Listed | Form::Allowed | Form::Request))
        && !names::lower_words(&s.mention.name).iter().any(|word| is_verb(word))
}

pub fn is_running_text(s: &Setting) -> bool {
    match s.mention.form {
        Form::Prose => s.mention.style() != Style::Snake && !is_in_plain_list(s),
        Form::Fenced => s.mention.detail.qualifier.is_none() && !(has_served_siblings(s) && fits_style(s)),
        Form::Strong | Form::Label => !fits_style(s) && s.mention.style() != Style::Snake && !has_served_siblings(s),
        _ => false,
    }
}
