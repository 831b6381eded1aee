//! What says that a name belongs to the program behind the tools, or to its command line.

use super::spelling::*;
use super::support::*;
use crate::drift::kinds::tool::setting::Setting;
use crate::drift::mention::Form;
use crate::text::names::Style;

const CODE_WORDS: &[&str] = &[
    "function", "functions", "handler", "handlers", "method", "methods", "class", "exports", "implements",
    "implemented", "helpers", "utilities",
];

fn names_source(text: &str) -> bool {
    [".ts", ".js", ".py", ".go", "src/"].iter().any(|mark| text.contains(mark))
}

/// `listLoans` is often the function behind `list_loans`.
pub fn is_a_function(s: &Setting) -> bool {
    let is_about_code = s.mention.detail.arguments.is_some()
        || names_source(s.text.raw_before)
        || names_source(s.text.raw_after)
        || s.text.line.has(CODE_WORDS)
        || s.file_shows_definitions;
    is_respelt(s) && s.mention.style() == Style::Camel && !fits_style(s) && is_about_code
}

/// It is declared in its fence, or listed among functions. "Functions" may be a group of tools too, so the spelling must agree.
pub fn is_part_of_program(s: &Setting) -> bool {
    let declares = |line: &str| {
        let line = line.trim_start().trim_start_matches("async ");
        let defined = ["def ", "function ", "const "].iter().find_map(|keyword| line.strip_prefix(keyword));
        let is_import = line.starts_with("import ") || line.starts_with("from ");
        defined.is_some_and(|rest| rest.starts_with(&*s.mention.name)) || (is_import && line.contains(&*s.mention.name))
    };
    if s.mention.form == Form::Fenced {
        let is_called_as_function = s.mention.detail.arguments.is_some()
            && matches!(s.mention.style(), Style::Camel | Style::Pascal)
            && !fits_style(s);
        return s.mention.detail.qualifier.is_none()
            && (is_called_as_function || s.text.raw_block.lines().any(declares));
    }
    let title = if s.text.column.is_empty() { &s.text.intro } else { &s.text.column };
    let is_under_code = (title.tail(6).has(CODE_WORDS) || names_source(s.text.raw_intro)) && !title.has(TOOL_WORDS);
    let is_spelt_as_code = s.mention.detail.arguments.is_some() || !fits_style(s);
    is_spelt_as_code && !is_called_a_tool(s) && ((s.leads && is_under_code) || s.text.before.ends_with(CODE_WORDS))
}

/// A project with the tool `list_loans` often has a command `list-loans` and a function `listLoans`.
pub fn is_a_namesake(s: &Setting) -> bool {
    let is_in_text = matches!(s.mention.form, Form::Code | Form::Strong | Form::Label | Form::Prose);
    if !is_in_text || s.mention.style() == Style::Snake || fits_style(s) || !is_variant(s) || is_qualified(s) {
        return false;
    }
    let has =
        |words| [&s.text.line, &s.text.heading, &s.text.intro, &s.text.column].iter().any(|around| around.has(words));
    let is_command =
        s.text.before.has(&["command", "commands", "cli"]) || s.text.after.head(2).has(&["command", "commands"]);
    // A file that has the served spelling too means something by the other one.
    let is_by_tools = if s.has_counterpart { leads_under_tools(s) } else { has(TOOL_WORDS) };
    let is_meant_as_tool = is_told_to_use(s) || s.siblings.served > s.siblings.near || is_by_tools;
    !is_called_a_tool(s) && (is_command || !is_meant_as_tool)
}

/// A retired tool often lives on as a function, and a map of the source may list that.
pub fn is_a_helper(s: &Setting) -> bool {
    let speaks_of_code = names_source(s.text.raw_before) || s.text.before.has(CODE_WORDS);
    let is_the_function = s.served.is_implied && is_respelt(s) && !s.leads && !is_told_to_use(s);
    s.is_in_code
        && ((s.was_a_tool && speaks_of_code) || is_the_function)
        && !is_called_a_tool(s)
        && !has_served_siblings(s)
}
