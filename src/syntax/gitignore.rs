//! What git ignores. Hosts ask this too, as they walk a project.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::text::paths::{self, ancestors};

struct Pattern {
    glob: String,
    /// The plain text that it starts with, which rules most paths out at little cost.
    start: String,
    is_negated: bool,
    is_anchored: bool,
    is_for_folders: bool,
}

const SPECIAL: [char; 5] = ['*', '?', '[', ']', '\\'];

impl Pattern {
    fn parse(line: &str) -> Option<Self> {
        let trimmed = line.trim_end_matches(' ');
        let line = if trimmed.ends_with('\\') { line.get(..=trimmed.len())? } else { trimmed };
        let written = line.strip_prefix('!').unwrap_or(line);
        let body = written.strip_suffix('/').unwrap_or(written);
        let path = body.strip_prefix('/').unwrap_or(body);
        // Braces and a leading `!` mean nothing to git.
        let glob = if path.starts_with('!') { format!("\\{path}") } else { path.to_owned() };
        (!path.is_empty() && !line.starts_with('#')).then(|| Self {
            glob: glob.replace('{', "\\{").replace('}', "\\}"),
            start: path.split(SPECIAL).next().unwrap_or_default().to_owned(),
            is_negated: line.starts_with('!'),
            is_anchored: body.contains('/'),
            is_for_folders: written.ends_with('/'),
        })
    }

    fn matches(&self, path: &str, name: &str, may_be_folder: bool) -> bool {
        let subject = if self.is_anchored { path } else { name };
        (may_be_folder || !self.is_for_folders)
            && subject.starts_with(&self.start)
            && fast_glob::glob_match(&self.glob, subject)
    }
}

/// The patterns of one file, each with its line, by the byte that a path must end in to match.
struct Patterns(FxHashMap<Option<u8>, Vec<(usize, Pattern)>>);

impl Patterns {
    fn parse(text: &str) -> Self {
        let mut by_ending: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (line, pattern) in text.trim_start_matches('\u{feff}').lines().filter_map(Pattern::parse).enumerate() {
            let ending = pattern.glob.bytes().last().filter(|byte| !SPECIAL.contains(&char::from(*byte)));
            by_ending.entry(ending).or_default().push((line, pattern));
        }
        Self(by_ending)
    }

    /// Whether the last pattern that matches this very path, relative to the file's folder, ignores it.
    fn ignores(&self, path: &str, may_be_folder: bool) -> Option<bool> {
        let name = paths::file_name(path);
        let last_of =
            |ending| self.0.get(&ending)?.iter().rfind(|(_, pattern)| pattern.matches(path, name, may_be_folder));
        let last = [last_of(path.bytes().last()), last_of(None)].into_iter().flatten().max_by_key(|(line, _)| *line);
        last.map(|(_, pattern)| !pattern.is_negated)
    }
}

/// The ignore files of a project, by folder. Each is parsed on first use.
pub struct Gitignores<'a>(FxHashMap<&'a str, (&'a str, OnceCell<Patterns>)>);

impl<'a> Gitignores<'a> {
    pub fn new(texts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        Self(texts.into_iter().map(|(folder, text)| (folder, (text, OnceCell::new()))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// For a path whose folder is not ignored. The innermost file that has a pattern for it decides.
    pub fn ignores(&self, path: &str, may_be_folder: bool) -> bool {
        let decide = |folder: &str| {
            let (text, patterns) = self.0.get(folder)?;
            patterns
                .get_or_init(|| Patterns::parse(text))
                .ignores(path[folder.len()..].trim_start_matches('/'), may_be_folder)
        };
        ancestors(paths::parent(path)).find_map(decide) == Some(true)
    }
}
