//! The command lines of the project's own programs.

pub mod launch;
mod link;
pub mod walk;

use std::rc::Rc;

use super::Project;
use super::code::may_declare;
use crate::surface::kind::is_sample;
use crate::surface::{FileId, SurfaceFile};
use crate::syntax::source::cli::Trait;
use crate::syntax::source::languages;
use crate::text::paths::{self, extension, file_name, parent};
pub use launch::Program;
pub use link::{Command, CommandId, Linked};

/// A script's own modules lie beside it. With more than these, it is not judged.
const MAX_SIBLINGS: usize = 40;

/// All that a program's parser takes.
pub struct Grammar {
    pub linked: Rc<Linked>,
    /// A command line is right if one of them takes it.
    pub roots: Vec<CommandId>,
    /// What could not be placed, and may be anywhere.
    pub loose: Command,
    /// Those that start the program or make its roots.
    pub main_files: Vec<FileId>,
}

fn is_in_language(path: &str, language: &str) -> bool {
    languages::of(path).is_some_and(|own| own.extensions[0] == language)
}

fn has_markers(file: &SurfaceFile) -> bool {
    struct Marked(bool);
    let markers = languages::of(file.path).map_or(&[][..], |language| language.parser_markers);
    file.reading.kept.get(|| Marked(markers.iter().any(|marker| file.text.contains(marker)))).0
}

/// The files that have a part in the command lines of one language.
pub(super) fn link_all(project: &Project, language: &str) -> Linked {
    let files = project
        .files
        .iter()
        .filter(|file| is_in_language(file.path, language) && may_declare(file.path) && has_markers(file));
    link::link(&files.collect::<Vec<_>>())
}

/// A script, and the modules beside it that it imports.
fn link_script<'p, 'a>(project: &'p Project<'_, 'a>, entry: &'p SurfaceFile<'a>) -> Option<Linked> {
    let mut files = vec![entry];
    let mut next = 0;
    while let Some(file) = files.get(next).filter(|_| files.len() < MAX_SIBLINGS) {
        let (line, own) = (link::read(file)?, extension(file.path));
        let is_imported = |path: &&str| {
            let is_named = |name: &str| line.imports.iter().any(|imported| imported == name);
            let is_part = own == "go" && parent(path) == parent(entry.path);
            extension(path) == own
                && !path.ends_with("_test.go")
                && (is_part || is_named(paths::stem(path)) || is_named(file_name(parent(path))))
        };
        let beside = project.tree.files_under(parent(entry.path)).filter(is_imported).take(MAX_SIBLINGS);
        let new: Vec<_> = beside
            .filter(|path| files.iter().all(|known| known.path != *path))
            .map(|path| project.other(path))
            .collect();
        files.extend(new.into_iter().collect::<Option<Vec<_>>>()?.into_iter().filter(|file| has_markers(file)));
        next += 1;
    }
    (files.len() < MAX_SIBLINGS).then(|| link::link(&files))
}

impl Program {
    /// Its parser may lie anywhere in its package.
    pub fn is_spread(&self) -> bool {
        !self.is_script || self.name.contains('/')
    }

    /// Nothing if its parser was not found, or not all of it was read.
    pub(super) fn grammar(&self, project: &Project) -> Option<Grammar> {
        let entry = match &self.entry {
            Some(path) => Some(project.other(path)?),
            None => None,
        };
        let linked = match self.is_spread() {
            true => project.code().has_all_parsers(self.language).then(|| project.linked(self.language))?,
            false => Rc::new(link_script(project, entry.filter(|file| has_markers(file))?)?),
        };
        let is_of_another = |path: &str| {
            let is_entry = |other: &Program| {
                other
                    .entry
                    .as_deref()
                    .is_some_and(|own| own == path || (other.language == "go" && parent(own) == parent(path)))
            };
            let is_aside = is_sample(parent(path)) || path.starts_with("scripts/") || path.contains("/scripts/");
            self.is_spread() && !is_entry(self) && (is_aside || project.programs().iter().any(is_entry))
        };
        let is_near = |file: FileId| {
            let path = project.files[file].path;
            !is_of_another(path) && (self.language != "py" || paths::is_within(path, &self.folder))
        };
        let roots = self.roots(project, &linked, entry, &is_near);
        let mut loose = Command::default();
        linked.loose.iter().filter(|(file, _)| is_near(*file)).for_each(|(_, more)| loose.take_in(more));
        // A command that nothing was seen to take in is taken in somewhere.
        let is_stray = |id: &CommandId| {
            let command = &linked.commands[*id];
            !command.is_held && !roots.contains(id) && command.place.is_some_and(|place| is_near(place.file))
        };
        for id in (0..linked.commands.len()).filter(is_stray) {
            loose.subcommands.extend((!linked.commands[id].names.is_empty()).then_some(id));
            loose.flags.extend(
                linked.commands[id].flags.iter().filter(|_| linked.commands[id].is(Trait::AnyOperand)).cloned(),
            );
        }
        let made_in = roots.iter().filter_map(|id| Some(linked.commands[*id].place?.file));
        let main_files = made_in.chain(entry.map(|file| file.id)).collect();
        (!roots.is_empty() && !linked.unread.iter().any(|file| is_near(*file))).then_some(Grammar {
            linked,
            roots,
            loose,
            main_files,
        })
    }

    /// Those of its own file, of its name, or of a file that it imports; or else its package's only one.
    fn roots(
        &self,
        project: &Project,
        linked: &Linked,
        entry: Option<&SurfaceFile>,
        is_near: &dyn Fn(FileId) -> bool,
    ) -> Vec<CommandId> {
        let imports = entry.and_then(link::read).map(|line| line.imports.clone()).unwrap_or_default();
        let those = |is_meant: &dyn Fn(&Command, &str) -> bool| {
            let ids = (0..linked.commands.len()).filter(|&id| {
                let command = &linked.commands[id];
                let is_blank = command.flags.is_empty()
                    && command.subcommands.is_empty()
                    && command.operands.is_empty()
                    && !command.is(Trait::AnyOperand);
                command.place.is_some_and(|place| {
                    !command.is_held && !is_blank && is_meant(command, project.files[place.file].path)
                })
            });
            Some(ids.collect::<Vec<_>>()).filter(|ids| !ids.is_empty())
        };
        let is_entry = |path: &str| {
            entry.is_some_and(|entry| {
                entry.path == path || (self.language == "go" && parent(entry.path) == parent(path))
            })
        };
        let is_named = |command: &Command| command.names.iter().any(|name| name.name == self.name);
        let is_own = |path: &str| paths::is_within(path, &self.folder) && is_near(FileId::of(path));
        let is_imported = |path: &str| {
            let module = if matches!(paths::stem(path), "__init__" | "index") {
                file_name(parent(path))
            } else {
                paths::stem(path)
            };
            paths::is_within(path, &self.folder) && imports.iter().any(|imported| imported == module)
        };
        those(&|command, path| is_entry(path) || (is_named(command) && is_near(FileId::of(path))))
            .or_else(|| those(&|_, path| is_imported(path)).filter(|ids| ids.len() == 1))
            .or_else(|| {
                those(&|_, path| is_own(path)).filter(|ids| ids.len() == 1 && !self.is_script && self.is_alone(project))
            })
            .unwrap_or_default()
    }

    fn is_alone(&self, project: &Project) -> bool {
        project.programs().iter().all(|other| other.folder != self.folder || other.entry == self.entry)
    }
}
