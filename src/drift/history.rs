//! What the host found out about the past, as the answer for one mention.

use rustc_hash::FxHashMap;

use super::Project;
use crate::api::{Commit, EarlierText, FormerName, FormerPath, History, NameKind};
use crate::surface::Place;
use crate::surface::change::RetiredTool;
use crate::surface::kind::{is_borrowed, is_sample, is_test};
use crate::surface::purpose::is_put_away;
use crate::surface::tree::Tree;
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
    /// It is the work of the change that is being checked.
    pub is_in_change: bool,
}

impl<'a> Past<'a> {
    fn of(removal: Option<Removal<'a>>) -> Self {
        removal.map_or(Self::Unknown, Self::Gone)
    }

    pub fn removal(&self) -> Option<&Removal<'a>> {
        if let Self::Gone(removal) = self { Some(removal) } else { None }
    }

    /// Whether the line at `place` was last changed before the removal, and so cannot be telling of it.
    pub fn outlives(&self, project: &Project, place: Place) -> bool {
        let file = &project.files[place.file];
        self.removal().is_some_and(|removal| match project.changes().filter(|_| removal.is_in_change) {
            Some(changes) => changes.keeps(project, place),
            None => project.archive().is_older(file.path, file.line_of(place.span), removal),
        })
    }
}

impl<'a> Removal<'a> {
    pub fn of_tool(tool: &RetiredTool<'a>) -> Self {
        Self { path: tool.path, kind: Some(NameKind::Tool), to: tool.to, commit: None, is_in_change: true }
    }

    pub fn noun(&self) -> &'static str {
        match self.kind {
            Some(NameKind::Tool) => "tool",
            Some(NameKind::Script) => "script",
            Some(NameKind::Flag) => "flag",
            Some(NameKind::Variable) => "variable",
            Some(NameKind::Type) => "type",
            Some(NameKind::Function) => "function",
            Some(NameKind::Constant) => "constant",
            Some(NameKind::Field) => "name",
            Some(NameKind::Dependency) => "dependency",
            None => "path",
        }
    }

    /// "moved to `x`".
    pub fn fate(&self) -> String {
        match (self.to, self.kind) {
            (Some(to), None) => format!("moved to {}", code(to)),
            (Some(to), Some(_)) => format!("renamed to {}", code(to)),
            (None, None) => "removed".to_owned(),
            (None, Some(_)) => format!("removed from {}", code(self.path)),
        }
    }

    /// "was moved to `x` in 3f2a91c (2026-08-04)".
    pub fn told(&self) -> String {
        let start = |text: &str, length| text.chars().take(length).collect::<String>();
        let when = match self.commit {
            Some(Commit { id, date }) => format!("{} ({})", start(id, 7), start(date, 10)),
            None if self.is_in_change => "this change".to_owned(),
            None => "a change that is not committed".to_owned(),
        };
        format!("was {} in {when}", self.fate())
    }
}

/// A `History`, indexed.
pub struct Archive<'a> {
    /// Each former file, under its own name and under that of each folder above it.
    paths: FxHashMap<&'a str, Vec<(&'a str, &'a FormerPath)>>,
    names: FxHashMap<&'a str, Vec<&'a FormerName>>,
    dependencies: &'a [FormerName],
    earlier: &'a [EarlierText],
    lines: FxHashMap<(&'a str, u32), Option<&'a Commit>>,
    /// What has no commit is the work of a change that is being checked.
    has_change: bool,
    tree: &'a Tree,
}

impl<'a> Archive<'a> {
    pub fn new(history: Option<&'a History>, tree: &'a Tree, has_change: bool) -> Self {
        let (paths, names, lines) = Default::default();
        let mut archive = Self { paths, names, dependencies: &[], earlier: &[], lines, has_change, tree };
        let Some(history) = history else { return archive };
        (archive.dependencies, archive.earlier) = (&history.dependencies, &history.earlier);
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
            // Files that joined a larger folder did not give it their folder's purpose.
            let is_its_own =
                |to: &&str| file_name(to) == name || self.tree.files_under(to).nth(inside().count() * 2).is_none();
            let to = match latest.path == path {
                true => self.tree.in_kindred_format(path).or(target(latest)),
                false => inside().find_map(target).filter(is_shared).filter(is_its_own),
            };
            // Git pairs a file with whichever copy is most like it.
            let to = to.filter(|to| !is_put_away(to) || is_put_away(path));
            self.removal(path, None, to, latest.commit.as_ref())
        }))
    }

    /// Whether it is a file that moved, and still holds the same.
    pub fn moved_unchanged(&self, removal: &Removal) -> bool {
        let mut namesakes = self.paths.get(file_name(removal.path)).into_iter().flatten();
        namesakes
            .any(|(_, one)| one.path == removal.path && one.to.as_deref() == removal.to && one.unchanged == Some(true))
    }

    /// Whether one commit removed several files of this name, which is then a convention and no one file's.
    pub fn removed_several(&self, name: &str, removal: &Removal) -> bool {
        let id = |commit: Option<&Commit>| commit.map(|commit| commit.id.clone());
        let namesakes = self.paths.get(name).into_iter().flatten();
        let mut others = namesakes.filter(|(part, former)| *part == former.path && *part != removal.path);
        others.any(|(_, former)| id(former.commit.as_ref()) == id(removal.commit))
    }

    /// The most telling of a name's definitions: one outside tests and samples, of the most telling kind, and then the latest.
    pub fn of_name(&self, name: &str, is_meant: impl Fn(&FormerName) -> bool) -> Past<'a> {
        let definitions =
            self.names.get(name).into_iter().flatten().filter(|former| is_meant(former) && !is_borrowed(&former.path));
        let best = definitions.min_by_key(|former| (is_test(&former.path) || is_sample(&former.path), former.kind));
        Past::of(best.map(|one| self.removal(&one.path, Some(one.kind), one.to.as_deref(), one.commit.as_ref())))
    }

    pub fn of_dependency(&self, written: &str) -> Past<'a> {
        let former = self.dependencies.iter().find(|former| former.name == written);
        Past::of(former.map(|one| self.removal(&one.path, Some(one.kind), one.to.as_deref(), one.commit.as_ref())))
    }

    /// The file at `path`, as it was when a line of a page was written.
    pub fn text_when_written(&self, page: &str, line: u32, path: &str) -> Option<&'a str> {
        let commit = (*self.lines.get(&(page, line))?)?;
        self.earlier.iter().find(|one| one.path == path && one.commit == commit.id).map(|one| &*one.text)
    }

    fn removal(
        &self,
        path: &'a str,
        kind: Option<NameKind>,
        to: Option<&'a str>,
        by: Option<&'a Commit>,
    ) -> Removal<'a> {
        Removal { path, kind, to, commit: by, is_in_change: self.has_change && by.is_none() }
    }

    fn is_older(&self, path: &str, line: u32, removal: &Removal) -> bool {
        match (self.lines.get(&(path, line)), removal.commit) {
            (None, _) | (Some(Some(_)), None) => true,
            (Some(None), _) => false,
            (Some(Some(written)), Some(removed)) => written.id != removed.id && written.date <= removed.date,
        }
    }
}
