//! The names that may be typed at a place. A half-written statement is none, so a stand-in finishes it.

use super::{card, in_scope};
use crate::api::{Completion, Options, Range};
use crate::drift::Project;
use crate::drift::code::is_variable_name;
use crate::drift::pipeline::Declarer;
use crate::surface::file::{Content, File};
use crate::surface::{SurfaceFile, with_surface};
use crate::text::Span;
use crate::text::order::distinct;

const MAX_OFFERED: usize = 300;

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || "-_".contains(c)
}

/// The page with a letter more at the cursor, and with the code span or the link closed that is open there.
fn finished(text: &str, byte: usize) -> Option<String> {
    let (head, tail) = text.split_at(byte);
    let (before, after) = (head.rsplit('\n').next()?, tail.lines().next().unwrap_or_default());
    let is_in_span = before.matches('`').count() % 2 == 1 && !before.trim_start().starts_with("```");
    let is_in_link = before.rsplit_once("](").is_some_and(|(_, rest)| !rest.contains(')'));
    let is_in_fence = || head.lines().filter(|line| line.trim_start().starts_with("```")).count() % 2 == 1;
    let closer = match () {
        _ if is_in_span && !after.contains('`') => "`",
        _ if is_in_link && !after.contains(')') => ")",
        _ => "",
    };
    // A skill is told from a path by its hyphen.
    let stand_in = if before.trim_end_matches(is_name_part).ends_with("`/") { "z-z" } else { "zz" };
    (is_in_span || is_in_link || is_in_fence()).then(|| format!("{head}{stand_in}{closer}{tail}"))
}

/// A variable, once its first letters are typed.
fn variables<'a>(project: &Project<'_, 'a>, file: &SurfaceFile<'a>, byte: usize) -> Vec<Completion> {
    let (head, tail) = file.text.split_at(byte);
    let typed = &head[head.trim_end_matches(is_name_part).len()..];
    let range = file
        .lines()
        .range(Span::new(byte - typed.len(), file.text.len() - tail.trim_start_matches(is_name_part).len()));
    let all = project
        .code()
        .whole_variables()
        .filter(|name| typed.len() > 1 && name.starts_with(typed) && is_variable_name(name));
    let detail = "A variable that the code reads";
    all.map(|name| Completion { text: name.to_owned(), range, detail: detail.to_owned(), card: String::new() })
        .collect()
}

pub fn at<'a>(
    files: &[File],
    options: &Options,
    project: &Project<'_, 'a>,
    file: &SurfaceFile<'a>,
    byte: usize,
) -> Vec<Completion> {
    let mut completions = if file.kind.is_markdown() { variables(project, file, byte) } else { return Vec::new() };
    let Some(text) = finished(file.text, byte) else { return completions };
    let role = files.iter().find(|one| one.path() == file.path).and_then(|one| one.role);
    let page = File::new(file.path, Content::Text(text), role);
    let others = files.iter().filter(|one| one.path() != file.path);
    let rest = file.text[byte..].len() - file.text[byte..].trim_start_matches(is_name_part).len();
    let range_from = |start: usize| file.lines().range(Span::new(start, byte + rest));
    let offered = with_surface(others.chain([&page]), options, |surface| {
        offers(&Project::new(surface), file.path, byte, &range_from)
    });
    completions.extend(offered.unwrap_or_default());
    completions
}

fn offers(project: &Project, path: &str, byte: usize, range_from: &dyn Fn(usize) -> Range) -> Vec<Completion> {
    let Some(file) = project.file(path) else { return Vec::new() };
    let all = in_scope(project, file, &|span| (span.start()..span.end()).contains(&byte));
    let Some(one) = all.iter().find(|one| !one.offers.is_empty()) else { return Vec::new() };
    let detail = match one.declarer {
        Declarer::Task => "A task",
        Declarer::Heading => "A heading",
        Declarer::Entry => "A skill, subagent or command",
        Declarer::Parser => "A word that the program takes",
        Declarer::Code => "A name in the code",
    };
    let completion = |name: &str| {
        // What is offered here is typed into the user's file.
        let offer = one
            .offers
            .iter()
            .find(|offer| offer.name == name && name.chars().all(|c| is_name_part(c) || ":./@".contains(c)))?;
        let (range, card) = (range_from(one.span.start()), card(project, offer.place));
        Some(Completion { text: name.to_owned(), range, detail: detail.to_owned(), card })
    };
    distinct(one.offers.iter().map(|offer| &*offer.name)).into_iter().take(MAX_OFFERED).filter_map(completion).collect()
}
