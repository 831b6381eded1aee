//! The list of skills, or of subagents, that a client shows the model.

use rustc_hash::FxHashSet;

use crate::surface::entries::{Entry, EntryKind};
use crate::surface::{Surface, SurfaceFile};
use crate::text::paths;

/// Whether a file lies in a folder, or is linked into it.
pub fn lies_in(surface: &Surface, file: &SurfaceFile, folder: &str) -> bool {
    paths::is_within(file.path, folder)
        || surface.tree.aliases(file.path).iter().any(|alias| paths::is_within(alias, folder))
}

pub struct Line<'s, 'a> {
    pub entry: &'s Entry<'a>,
    pub text: String,
}

/// One line for each name in `folders` that the model may start. A description is cut at `cap` characters.
pub fn lines<'s, 'a>(surface: &'s Surface<'a>, folders: &[&str], cap: usize) -> Vec<Line<'s, 'a>> {
    let mut names = FxHashSet::default();
    let is_listed = |entry: &&Entry| {
        let is_offered = match entry.kind {
            EntryKind::Command => !entry.fields.is_true("disable-model-invocation"),
            _ => entry.tool.is_none() && !entry.is_manual(),
        };
        is_offered && folders.iter().any(|folder| lies_in(surface, &surface.files[entry.file], folder))
    };
    let line = |entry: &'s Entry<'a>| {
        let parts = ["description", "when_to_use"].map(|key| entry.fields.str_of(key));
        let description: String =
            parts.into_iter().flatten().map(str::trim).collect::<Vec<_>>().join(" ").chars().take(cap).collect();
        Line { entry, text: format!("- {}: {description}\n", entry.name) }
    };
    surface.entries().filter(is_listed).filter(|entry| names.insert(entry.name)).map(line).collect()
}

pub fn characters(lines: &[Line]) -> usize {
    lines.iter().map(|line| line.text.chars().count()).sum()
}
