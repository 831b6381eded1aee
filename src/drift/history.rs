//! What the host found out about the past, as the answer for one mention.

use rustc_hash::FxHashMap;

use crate::api::{Commit, FormerName, FormerPath, History, NameKind};
use crate::surface::kind::{is_borrowed, is_sample, is_test};
use crate::surface::{Place, Surface};
use crate::text::paths::{ancestors, file_name};
use crate::text::phrase::code;

#[derive(Debug, Clone, Default)]
pub enum Past<'a> {
    /// History was not read, or has no trace of it. That proves little: many stale paths never existed.
    #[default]
    Unknown,
    Gone(Removal<'a>),
}

#[derive(Debug, Clone)]
pub struct Removal<'a> {
    /// The path that is gone, or the file that defined the name.
    pub path: &'a str,
    /// Nothing for a path.
    pub kind: Option<NameKind>,
    /// Its path or name now.
    pub to: Option<&'a str>,
    pub commit: Option<&'a Commit>,
}

impl<'a> Past<'a> {
    fn of(removal: Option<Removal<'a>>) -> Self {
        removal.map_or(Self::Unknown, Self::Gone)
    }

    pub fn removal(&self) -> Option<&Removal<'a>> {
        if let Self::Gone(removal) = self { Some(removal) } else { None }
    }

    /// Whether the line at `place` was last changed before the removal, and so cannot be telling of it.
    pub fn outlives(&self, surface: &Surface, place: Place) -> bool {
        let file = &surface.files[place.file];
        self.removal().is_some_and(|removal| surface.archive().is_older(file.path, file.line_of(place.span), removal))
    }
}

impl Removal<'_> {
    /// "was moved to `x` in 3f2a91c (2026-08-04)".
    pub fn told(&self) -> String {
        let what = match (self.to, self.kind) {
            (Some(to), None) => format!("moved to {}", code(to)),
            (Some(to), Some(_)) => format!("renamed to {}", code(to)),
            (None, None) => "removed".to_owned(),
            (None, Some(_)) => format!("removed from {}", code(self.path)),
        };
        let start = |text: &str, length| text.chars().take(length).collect::<String>();
        match self.commit {
            Some(Commit { id, date }) => format!("was {what} in {} ({})", start(id, 7), start(date, 10)),
            None => format!("was {what} in a change that is not committed"),
        }
    }
}

/// A `History`, indexed.
#[derive(Default)]
pub struct Archive<'a> {
    /// Each former file, under its own name and under that of each folder above it.
    paths: FxHashMap<&'a str, Vec<(&'a str, &'a FormerPath)>>,
    names: FxHashMap<&'a str, Vec<&'a FormerName>>,
    lines: FxHashMap<(&'a str, u32), Option<&'a Commit>>,
}

impl<'a> Archive<'a> {
    pub fn new(history: Option<&'a History>) -> Self {
        let Some(history) = history else { return Self::default() };
        let mut archive = Self::default();
        for former in history.paths.iter().filter(|former| !is_borrowed(&former.path)) {
            for part in ancestors(&former.path).filter(|part| !part.is_empty()) {
                archive.paths.entry(file_name(part)).or_default().push((part, former));
            }
        }
        history
            .names
            .iter()
            .chain(&history.tools)
            .for_each(|former| archive.names.entry(&former.name).or_default().push(former));
        archive.lines.extend(history.lines.iter().map(|line| ((&*line.path, line.line), line.commit.as_ref())));
        archive
    }

    /// The latest file or folder called `name` whose path `is_meant`.
    pub fn of_path(&self, name: &str, is_meant: impl Fn(&str) -> bool) -> Past<'a> {
        let namesakes = self.paths.get(name).map_or(&[][..], Vec::as_slice);
        Past::of(namesakes.iter().find(|(part, _)| is_meant(part)).map(|&(path, latest)| {
            let inside = || namesakes.iter().filter(|(part, _)| *part == path).map(|(_, former)| *former);
            // A folder has moved if most of its files went to one place.
            let target = |former: &'a FormerPath| former.to.as_ref()?.strip_suffix(&former.path[path.len()..]);
            let is_shared =
                |to: &&str| inside().filter(|former| target(former) == Some(to)).count() * 2 > inside().count();
            let to = if latest.path == path { target(latest) } else { inside().find_map(target).filter(is_shared) };
            Removal { path, kind: None, to, commit: latest.commit.as_ref() }
        }))
    }

    /// The most telling of a name's definitions: one outside tests and samples, of the most telling kind, and then the latest.
    pub fn of_name(&self, name: &str, is_meant: impl Fn(&FormerName) -> bool) -> Past<'a> {
        let definitions =
            self.names.get(name).into_iter().flatten().filter(|former| is_meant(former) && !is_borrowed(&former.path));
        Past::of(definitions.min_by_key(|former| (is_test(&former.path) || is_sample(&former.path), former.kind)).map(
            |former| Removal {
                path: &former.path,
                kind: Some(former.kind),
                to: former.to.as_deref(),
                commit: former.commit.as_ref(),
            },
        ))
    }

    fn is_older(&self, path: &str, line: u32, removal: &Removal) -> bool {
        match (self.lines.get(&(path, line)), removal.commit) {
            (None, _) | (Some(Some(_)), None) => true,
            (Some(None), _) => false,
            (Some(Some(written)), Some(removed)) => written.id != removed.id && written.date <= removed.date,
        }
    }
}
