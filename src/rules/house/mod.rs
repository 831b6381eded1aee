//! The rules that a project spells out in its settings.

mod matcher;

use super::prelude::*;
use crate::api::{HouseRule, ToolPart};
use crate::surface::tool::Tool;
use crate::surface::{SurfaceFile, kind, suppressions};
use crate::text::prose::line_around;
use crate::text::{Span, glob, markup, paths};
use matcher::Matcher;

pub const FAMILY: &str = "AXC-H";

/// For one rule in one file. Each further match may search the rest of the text again.
const MAX_MATCHES: usize = 100;

pub fn rule(own: &HouseRule) -> Rule<'_> {
    Rule {
        id: &own.id,
        name: &own.id,
        severity: own.level.unwrap_or(Severity::Warning),
        needs: if own.tools.is_some() { Needs::Tools } else { Needs::Nothing },
        tier: None,
        summary: &own.message,
        why: "This is a house rule: the project's settings define it.",
        limits: "",
        sources: &[],
        example: Example { before: &[], after: &[], options: given::NOTHING },
        check: Check::House(own),
    }
}

/// The key at fault, or none for the rule as a whole, and the cause.
pub type Flaw = (Option<&'static str>, String);

fn matcher(own: &HouseRule) -> Result<Matcher<'_>, Flaw> {
    let (key, wording) = match (&own.require, &own.forbid) {
        (Some(wording), None) => ("require", wording),
        (None, Some(wording)) => ("forbid", wording),
        _ => return Err((None, "a house rule needs either `require` or `forbid`".to_owned())),
    };
    match Matcher::new(wording).map_err(|cause| (Some(key), cause))? {
        Matcher::Heading(_) if own.tools.is_some() => Err((Some(key), "a tool has no heading".to_owned())),
        matcher => Ok(matcher),
    }
}

/// All but whether its id is free.
pub fn validate(own: &HouseRule) -> Result<(), Flaw> {
    let is_plain = own.id.starts_with(|c: char| c.is_ascii_alphabetic())
        && own.id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte));
    if !is_plain {
        return Err((Some("id"), "an id starts with a letter, and has only letters, digits and - _ . /".to_owned()));
    }
    if own.files.as_ref().map_or(own.tools.is_none(), |files| files.list().is_empty()) {
        return Err((None, "a house rule needs `files`, or `tools`".to_owned()));
    }
    matcher(own).map(drop)
}

/// Whether the rule is about the text of the file at this path. What is not the project's own writing is left alone.
pub fn reads(own: &HouseRule, path: &str) -> bool {
    own.tools.is_none()
        && is_among_files(own, path)
        && !(kind::is_vendored(path) || kind::is_lock_file(path) || (kind::is_test(path) && kind::is_test_data(path)))
        && paths::file_name(path) != "ax-check.config.json"
}

fn is_among_files(own: &HouseRule, path: &str) -> bool {
    own.files.as_ref().is_none_or(|files| glob::any_selects(files.list(), path))
}

/// A link's name counts too, as when AGENTS.md leads to README.md.
pub fn checks(project: &Project, own: &HouseRule, file: &SurfaceFile) -> bool {
    let is_asked_for = !file.is_context() || project.options.house_folders.iter().any(|one| file.path.starts_with(one));
    is_asked_for
        && !file.is_virtual
        && (file.parsed.is_readable || !file.text.is_empty())
        && (reads(own, file.path) || project.tree.aliases(file.path).iter().any(|alias| reads(own, alias)))
}

pub fn check(own: &HouseRule, project: &Project, findings: &mut Findings) {
    let Ok(matcher) = matcher(own) else { return };
    if let Some(part) = own.tools {
        let tools = project.defined_tools().filter(|tool| is_among_files(own, project.files[tool.file].path));
        return tools.for_each(|tool| _ = check_tool(own, &matcher, part, project, tool, findings));
    }
    let is_read = |file: &&SurfaceFile| file.kind.is_markdown() || !matches!(matcher, Matcher::Heading(_));
    let mut files = project.files.iter().filter(|file| checks(project, own, file)).filter(is_read).peekable();
    if files.peek().is_none() {
        findings.skipped.push(("no file matches its `files`".to_owned(), None));
    }
    files.for_each(|file| check_file(own, &matcher, project, file, findings));
}

fn check_file(own: &HouseRule, matcher: &Matcher, project: &Project, file: &SurfaceFile, findings: &mut Findings) {
    // A comment that silences the rule may well quote what it forbids.
    let comments = suppressions::read(file, &project.options.house_rules);
    let mut found = matcher.in_file(file).take(MAX_MATCHES + 1).enumerate();
    let is_outside = |span: Span| !comments.iter().any(|comment| comment.span.contains(span));
    if own.require.is_some() {
        if !found.any(|(_, span)| is_outside(span)) {
            let first_line = line_around(file.text, Span::default());
            let message = format!("This file has no {}. {}", matcher.label(), own.message);
            findings.add(file.at(first_line), message, help(own));
        }
        return;
    }
    for (index, span) in found.filter(|(_, span)| !span.is_empty() && is_outside(*span)) {
        if index == MAX_MATCHES {
            return findings.skipped.push((format!("only its first {MAX_MATCHES} matches count"), Some(file.id)));
        }
        let text = markup::flat(span.slice(file.text));
        let message = format!("{} is not allowed here. {}", code(&text), own.message);
        findings.add(file.at(span), message, help(own)).subject(&text);
    }
}

fn check_tool(
    own: &HouseRule,
    matcher: &Matcher,
    part: ToolPart,
    project: &Project,
    tool: &Tool,
    findings: &mut Findings,
) -> Option<()> {
    let (noun, string) = match part {
        ToolPart::Name => ("name", tool.name?),
        ToolPart::Description => ("description", tool.description()?),
    };
    let (place, fault) = match (matcher.in_text(string.text).next(), &own.require) {
        (None, Some(_)) => (tool.at(string.span), format!("has no {}", matcher.label())),
        (Some(span), None) => {
            let text = span.slice(string.text);
            (project.locate(tool.file, string, text), format!("has {}, which is not allowed", code(text)))
        }
        _ => return None,
    };
    findings.add(place, format!("The {noun} of {} {fault}. {}", tool.label(), own.message), help(own)).tool(tool);
    Some(())
}

fn help(own: &HouseRule) -> String {
    let verb = if own.require.is_some() { "Add it" } else { "Take it out" };
    format!("{verb}, as the house rule {} asks.", code(&own.id))
}
