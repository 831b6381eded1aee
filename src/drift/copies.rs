//! Files that a project keeps twice, for two clients, and that were once the same.

use rustc_hash::FxHashSet;

use super::Project;
use super::judge::Certainty;
use super::pipeline::Page;
use super::questions::{self, Question, Topic, Worth};
use crate::surface::SurfaceFile;
use crate::surface::kind::{is_sample, is_test};
use crate::text::Span;
use crate::text::order::grouped;
use crate::text::paths::{file_name, parent};

const GUIDES: [&str; 3] = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"];
/// More files of one name than this are each another's, as in a collection of plugins.
const MAX_COPIES: usize = 12;

/// What a file's copies have in common: their folder, or their skill and their place in it.
fn role<'a>(project: &Project<'_, 'a>, file: &SurfaceFile<'a>) -> Option<(bool, &'a str)> {
    if !file.kind.is_markdown() || is_test(file.path) || project.tree.is_symlink(file.path) {
        return None;
    }
    match project.tree.skill_folder(file.path).filter(|folder| !folder.is_empty()) {
        Some(folder) if !is_sample(parent(folder)) => {
            Some((true, &file.path[folder.len() - file_name(folder).len()..]))
        }
        _ => GUIDES.contains(&file_name(file.path)).then(|| (false, parent(file.path))),
    }
}

pub fn is_same(first: &str, second: &str) -> bool {
    let bare = |text| str::trim_start_matches(text, '\u{feff}').trim_end().lines();
    bare(first).eq(bare(second))
}

/// One that is rewritten, or now points at the other, is a copy no longer.
fn is_edit_of(edited: &str, copy: &str) -> bool {
    let lines = |text| str::lines(text).map(str::trim).filter(|line| !line.is_empty()).collect::<FxHashSet<_>>();
    let (new, old) = (lines(edited), lines(copy));
    !is_same(edited, copy) && old.intersection(&new).count() * 2 >= old.len().max(1)
}

/// Other keys of frontmatter are one client's, and a copy for another rightly lacks them.
fn differs_for_all(first: &SurfaceFile, second: &SurfaceFile) -> bool {
    let Some((one, other)) = first.frontmatter().zip(second.frontmatter()) else { return true };
    one.fields.str_of("description") != other.fields.str_of("description")
        || !is_same(&first.text[one.body_start..], &second.text[other.body_start..])
}

/// Each file that may have been left behind, with the one that may have been edited.
pub fn candidates<'p, 'a>(project: &'p Project<'_, 'a>) -> Vec<(&'p SurfaceFile<'a>, &'p SurfaceFile<'a>)> {
    let groups = grouped(project.files.iter().filter_map(|file| Some((role(project, file)?, file))));
    let mut pairs = Vec::new();
    for (_, files) in groups.into_iter().filter(|(_, files)| (2..=MAX_COPIES).contains(&files.len())) {
        for copy in files.iter().filter(|file| !file.is_context()) {
            pairs.extend(
                files
                    .iter()
                    .filter(|edited| is_edit_of(edited.text, copy.text) && differs_for_all(edited, copy))
                    .map(|edited| (*copy, *edited)),
            );
        }
    }
    pairs
}

/// Whether `copy` is what `edited` was: in the base of a change, or else in any commit.
pub fn is_left_behind(project: &Project, copy: &SurfaceFile, edited: &SurfaceFile) -> bool {
    match project.changes() {
        Some(changes) => {
            let is_untouched = !changes.touches(copy.path)
                || changes.text_before(copy.path).is_some_and(|before| is_same(before, copy.text));
            is_untouched && changes.text_before(edited.path).is_some_and(|before| is_same(before, copy.text))
        }
        None => {
            let known = project.options.history.as_ref().map_or(&[][..], |history| &history.copies);
            let was = |file: &SurfaceFile, other: &SurfaceFile| {
                known.iter().any(|one| one.path == file.path && one.of == other.path)
            };
            // If each is what the other once was, nothing says which is right.
            was(copy, edited) && !was(edited, copy)
        }
    }
}

pub(super) fn ask(Page { project, file, .. }: Page, _: Certainty, all: &mut Vec<Question>) {
    if project.changes().is_some() || role(project, file).is_none() {
        return;
    }
    for edited in project.likely_originals(file.id) {
        let path = project.files[edited].path;
        questions::add(project, file.at(Span::EMPTY), Worth::Always, all, |asker| _ = asker.about(Topic::Copy, path));
    }
}
