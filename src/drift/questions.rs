//! What the core asks of its host: only about mentions that the files it has do not settle.

use super::kinds::flag::{Flag, Taker};
use super::kinds::link::Link;
use super::kinds::path::{Path, Sought, Usage, data_stem};
use super::kinds::script::Script;
use super::kinds::skill::Skill;
use super::kinds::symbol::identifiers_of;
use super::kinds::tool::{self, unread};
use super::mention::Mention;
use super::pipeline::{Kind, Page, pages};
use super::resolve::Resolution;
use crate::api::{File, Options, Question, Questions, Role};
use crate::surface::kind::FileKind;
use crate::surface::tree::Tree;
use crate::surface::{Surface, with_surface};
use crate::text::order::distinct;

fn question<Detail>(page: Page, mention: &Mention<Detail>, subject: &str) -> Question {
    Question { subject: subject.to_owned(), path: page.file.path.to_owned(), line: page.file.line_of(mention.span) }
}

fn absent<K: Kind>(page: Page) -> impl Iterator<Item = Mention<K::Detail>> {
    K::mentions(page).into_iter().filter(move |mention| matches!(K::resolve(page, mention), Resolution::Absent(_)))
}

/// As `ask`, at the least cost: without the files that have no part in it and, if the options have no `history`, without
/// the pages that only history could tell something about.
pub fn of_files(files: &[File], options: &Options) -> Result<Questions, String> {
    use FileKind::{Json, JsonLines, McpConfig, Settings, Source};
    let no_tree = Tree::new(None, &[]);
    let kind_of = |file: &File| FileKind::of_path(&file.path, &no_tree);
    let has_source = files.iter().any(|file| kind_of(file) == Source && file.role != Some(Role::Context));
    let is_read = |file: &&File| {
        !matches!(kind_of(file), Json | JsonLines | McpConfig | Settings | Source)
            || (has_source && is_snapshot(&file.path))
    };
    with_surface(files.iter().filter(is_read), options, |surface| ask(surface, options.history.is_some(), has_source))
}

fn is_snapshot(path: &str) -> bool {
    path.starts_with(".ax-check/")
}

/// Beside source that may define tools, any name may be one's. Without it, only the entries of a manual's lists count.
fn ask_about_tools(surface: &Surface, has_source: bool) -> Vec<Question> {
    let mut questions = Vec::new();
    for page in pages(surface).filter(|page| has_source || page.speaks_of_repository()) {
        let mentions = if has_source { tool::distinctive_mentions(page.file) } else { unread::entries_of(page) };
        questions.extend(mentions.iter().map(|mention| question(page, mention, &mention.name)));
    }
    for tool in surface.catalogues.iter().flat_map(|catalogue| &catalogue.tools) {
        let file = &surface.files[tool.file];
        let about = || Question {
            subject: tool.name().to_owned(),
            path: file.path.to_owned(),
            line: file.line_of(tool.place().span),
        };
        questions.extend((has_source && is_snapshot(file.path)).then(about));
    }
    questions
}

pub fn ask(surface: &Surface, asks_history: bool, has_source: bool) -> Questions {
    let mut questions = Questions::default();
    for page in pages(surface).filter(|page| surface.tree.is_listed && (asks_history || page.speaks_of_repository())) {
        let Questions { paths, names, scripts, files, .. } = &mut questions;
        for mention in absent::<Path>(page).filter(|mention| mention.detail.usage != Usage::Made) {
            let stem = data_stem(&mention.name).filter(|_| page.speaks_of_repository());
            names.extend(stem.map(|stem| question(page, &mention, stem)));
            paths.extend(Sought::of(page, &mention).map(|sought| question(page, &mention, sought.tail())));
        }
        paths.extend(absent::<Link>(page).filter_map(|link| Some(question(page, &link, link.detail.full.as_ref()?))));
        paths.extend(absent::<Skill>(page).map(|skill| question(page, &skill, &format!("skills/{}", skill.name))));
        scripts.extend(absent::<Script>(page).map(|script| question(page, &script, &script.name)));
        names.extend(identifiers_of(page).iter().map(|name| question(page, name, &name.name)));
        for flag in Flag::mentions(page) {
            names.push(question(page, &flag, &flag.name));
            if let Taker::Script(path) = flag.detail {
                files.push(path);
            }
        }
    }
    if surface.tree.is_listed {
        questions.tools = ask_about_tools(surface, has_source);
    }
    Questions { files: distinct(questions.files), ..questions }
}
