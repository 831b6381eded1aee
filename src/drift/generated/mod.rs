//! What a generated passage should say.

mod commands;
mod include;
mod listing;
mod skills;
mod tools;
mod variables;

use super::Project;
use super::code::ANY_VARIABLE;
use super::judge::Certainty;
use super::pipeline::Page;
use super::questions::{self, Question, Topic as Asked, Worth};
use crate::surface::FileId;
use crate::surface::markers::{self, Generated, Topic};
use crate::syntax::markdown::{self, show_the_same};
use crate::text::markup::line_break;
use crate::text::order::distinct;

/// Why a passage cannot be written.
pub enum Obstacle {
    /// Its marker is wrong.
    Fault(String),
    /// The facts are not at hand. It says what would bring them.
    Unknown(String),
}

#[derive(Default)]
pub struct Written {
    /// Without the blank lines around it.
    text: String,
    pub added: Vec<String>,
    pub removed: Vec<String>,
    /// What stays though it was not found, and why it may be there all the same.
    pub unconfirmed: Option<(Vec<String>, String)>,
    /// What to put between the markers, unless they hold the same already.
    pub body: Option<String>,
}

/// A passage of a page, with what it should say.
pub struct Attempt {
    pub file: FileId,
    pub passage: Generated,
    pub result: Result<Written, Obstacle>,
}

/// The text between the markers, as if it stood at the margin.
fn present(page: Page, passage: &Generated) -> String {
    let margin = passage.margin(page.file.text);
    let margin = if passage.topic == Topic::ToolCount { "" } else { margin };
    let lines = passage.body().slice(page.file.text).lines();
    let bare = lines.map(|line| line.strip_prefix(margin).or(line.strip_prefix(margin.trim_end())).unwrap_or(line));
    bare.collect::<Vec<_>>().join("\n")
}

fn framed(page: Page, passage: &Generated, text: &str) -> String {
    if passage.topic == Topic::ToolCount {
        return text.to_owned();
    }
    let (margin, end) = (passage.margin(page.file.text), line_break(page.file.text));
    let lines = [""].into_iter().chain(text.lines()).chain((!text.is_empty()).then_some(""));
    let indented = |line: &str| format!("{}{line}{end}", if line.is_empty() { margin.trim_end() } else { margin });
    format!("{end}{}{margin}", lines.map(indented).collect::<String>())
}

/// An open fence or comment in the text would swallow the closing marker, and all that follows it.
fn stays_inside(page: Page, passage: &Generated, text: &str) -> bool {
    let [opening, closing] = [passage.opening, passage.closing].map(|span| span.slice(page.file.text));
    let alone = format!("{opening}\n\n{text}\n\n{closing}");
    let found = markers::read(&alone, &markdown::parse(&alone, 0, page.file.path.ends_with(".mdx")));
    found.faults.is_empty() && matches!(&found.passages[..], [only] if only.closing.end() == alone.len())
}

fn write(page: Page, passage: &Generated) -> Result<Written, Obstacle> {
    let present = present(page, passage);
    let list = |listing: Result<listing::Listing, Obstacle>| Ok(listing?.over(page, passage, &present));
    let written = match passage.topic {
        Topic::Tools => list(tools::list(page, passage)),
        Topic::ToolCount => tools::count(page, passage, &present),
        Topic::Skills => list(skills::list(page, passage)),
        Topic::Variables => list(variables::list(page, passage)),
        Topic::Commands => list(commands::list(page, passage)),
        Topic::Include => include::text(page, passage).map(|text| Written { text, ..Written::default() }),
    }?;
    if !stays_inside(page, passage, &written.text) {
        return Err(Obstacle::Fault(
            "The text for this passage has a fence, a comment or a marker that is not closed.".to_owned(),
        ));
    }
    let body = (!show_the_same(&present, &written.text)).then(|| framed(page, passage, &written.text));
    Ok(Written { body, ..written })
}

pub(super) fn write_all(project: &Project) -> Vec<Attempt> {
    let mut all = Vec::new();
    for file in project.linted_files() {
        for passage in &file.markers().passages {
            all.push(Attempt { file: file.id, passage: passage.clone(), result: write(project.page(file), passage) });
        }
    }
    all
}

/// Asks for the files that a page's passages are written from.
pub(super) fn ask(page: Page, _: Certainty, all: &mut Vec<Question>) {
    let Page { project, file, .. } = page;
    for passage in file.markers().passages.iter().filter(|_| !file.is_context()) {
        project.wanted.take();
        _ = write(page, passage);
        let mut subjects: Vec<_> =
            distinct(project.wanted.take()).into_iter().map(|path| (Asked::Text, path)).collect();
        match passage.topic {
            Topic::Commands => {
                subjects.extend(project.programs().iter().map(|one| (Asked::Parsers, one.language.to_owned())))
            }
            Topic::Variables => {
                subjects.push((Asked::Setting, ANY_VARIABLE.to_owned()));
                subjects.extend(
                    listing::entries_in(&present(page, passage)).into_iter().map(|(name, _)| (Asked::Name, name)),
                );
            }
            _ => {}
        }
        questions::add(project, file.at(passage.opening), Worth::Never, all, |asker| {
            // A change to any file may outdate it.
            subjects.iter().for_each(|(topic, subject)| asker.about(*topic, subject).is_new = true);
        });
    }
}
