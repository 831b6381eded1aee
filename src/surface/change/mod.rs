//! A project beside its base: which lines are new, and which tools and parameters are gone.

mod base;
mod entries;
mod lines;
mod retired;

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::entries::EntryKind;
use super::manifests::{ConfiguredServer, configured_in, configured_servers};
use super::tool::Tool;
use super::{Place, Surface, SurfaceFile, with_surface, with_surface_after};
use crate::api::{Change, ChangedFile, Options};
use crate::surface::file::File;
use crate::syntax::parsers;
use crate::syntax::{Member, Value};
use crate::text::order::distinct;
use crate::text::paths::file_name;
pub use entries::Named;
use lines::FormerLines;
use retired::FormerTool;
pub use retired::{Audience, Retired, RetiredParameter, RetiredTool};

/// Lends the project as it is, and as it was in the base.
pub fn with_base<T>(
    files: &[File],
    options: &Options,
    change: &Change,
    use_them: impl FnOnce(&Surface, &Surface) -> T,
) -> Result<T, String> {
    if !parsers::ARE_BUILT_IN {
        return Err(
            "the slim build does not take the option `change`; import \"ax-check\" to check a change".to_owned()
        );
    }
    let former_files = base::former_files(change);
    let base_files = base::files(files, &former_files, change);
    let base_options = base::options(options, change, &base_files);
    with_surface(base_files, &base_options, |before| {
        let servers = configured_servers(before).map(|server| (server.file.path, server.entry)).collect();
        let knew_all_tools = before.has_served() && before.served().is_complete;
        let former = Former {
            tools: retired::former_tools(before),
            entries: entries::of(before),
            servers,
            knew_all_tools,
            had_tools: before.has_served(),
        };
        with_surface_after(files, options, Some(&former), |now| use_them(now, before))
    })?
}

/// What the base had.
pub struct Former<'a> {
    tools: Vec<FormerTool<'a>>,
    entries: Vec<Named<'a>>,
    /// The entries of its MCP configs, each with its file's path.
    servers: Vec<(&'a str, &'a Member<'a>)>,
    had_tools: bool,
    knew_all_tools: bool,
}

/// What a change did to the surface.
pub struct Changes<'a> {
    change: &'a Change,
    former: &'a Former<'a>,
    /// By the path that a file has now.
    touched: FxHashMap<&'a str, (&'a ChangedFile, OnceCell<FormerLines<'a>>)>,
    /// The path now of each file of the base that was moved.
    moves: FxHashMap<&'a str, &'a str>,
    retired: OnceCell<Retired<'a>>,
    retired_entries: OnceCell<Vec<(Named<'a>, Option<&'a str>)>>,
    is_sweeping: OnceCell<bool>,
}

impl<'a> Changes<'a> {
    pub(super) fn new(change: &'a Change, former: &'a Former<'a>) -> Self {
        let kept = || change.files.iter().filter_map(|file| Some((file.path.as_deref()?, file)));
        Self {
            change,
            former,
            touched: kept().map(|(path, file)| (path, (file, OnceCell::new()))).collect(),
            moves: kept().filter_map(|(path, file)| Some((file.from.as_deref()?, path))).collect(),
            retired: OnceCell::new(),
            retired_entries: OnceCell::new(),
            is_sweeping: OnceCell::new(),
        }
    }

    /// Whether the change may give any line of any file another meaning, as new settings and a first server do.
    pub fn is_sweeping(&self, surface: &Surface) -> bool {
        let is_gitignore =
            |file: &ChangedFile| file.from.as_deref().is_some_and(|path| file_name(path) == ".gitignore");
        let hid_paths =
            |file: &ChangedFile| is_gitignore(file) || file.symlink.is_some() || file.submodule == Some(true);
        let knows_more_tools = !self.former.had_tools || (!self.former.knew_all_tools && surface.served().is_complete);
        *self.is_sweeping.get_or_init(|| {
            self.change.settings.is_some()
                || self.change.files.iter().any(hid_paths)
                || (surface.has_served() && knows_more_tools)
        })
    }

    /// Whether the line at `place` is new, or stands in a frame that is.
    pub fn alters(&self, surface: &Surface<'a>, place: Place) -> bool {
        let file = &surface.files[place.file];
        let is_moved = self.touched.get(file.path).is_some_and(|(changed, _)| changed.from != changed.path);
        is_moved
            || self.former_lines(file).is_some_and(|lines| !lines.has_line_at(place.span) || lines.reframes(place.span))
    }

    /// The folders and files that the change moved, each as it was and is.
    pub fn moves(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.moves.iter().map(|(from, to)| (*from, *to)).filter(|(from, to)| from != to)
    }

    /// The name that a server of the base has now, if it is the same entry under another.
    pub fn renamed_server(&self, surface: &Surface<'a>, is_called: impl Fn(&str) -> bool) -> Option<&'a str> {
        let (path, former) = self.former.servers.iter().find(|(_, entry)| is_called(&entry.key))?;
        let is_new = |name: &str| self.former.servers.iter().all(|(_, entry)| entry.key != name);
        let file = surface.file(self.path_now(path))?;
        let was = ConfiguredServer { file, entry: former };
        let launch = |server: &ConfiguredServer<'_, 'a>| {
            (server.url(), server.words().into_iter().map(Value::as_str).collect::<Vec<_>>())
        };
        let mut added = configured_in(std::iter::once(file)).filter(|server| is_new(server.name()));
        added.find(|server| launch(server) == launch(&was)).map(|server| server.name())
    }

    /// Where a file of the base is now, unless it was deleted.
    pub fn path_now<'p>(&self, former: &'p str) -> &'p str
    where
        'a: 'p,
    {
        self.moves.get(former).copied().unwrap_or(former)
    }

    /// Whether the change adds or alters the file at this path.
    pub fn touches(&self, path: &str) -> bool {
        self.touched.contains_key(path)
    }

    /// Of the files that it adds, alters or deletes.
    pub fn paths(&self) -> impl Iterator<Item = &'a str> {
        self.change.files.iter().filter_map(|file| file.path.as_deref().or(file.from.as_deref()))
    }

    /// What the file at this path was in the base, if the change has altered it.
    pub fn text_before(&self, path: &str) -> Option<&'a str> {
        self.touched.get(path)?.0.before.as_deref()
    }

    pub fn former_tool(&self, name: &str) -> Option<Tool<'a>> {
        self.former.tools.iter().find(|one| one.is_served && one.tool.name() == name).map(|one| one.tool)
    }

    /// How many tools or skills the base had.
    pub fn former_count(&self, kind: EntryKind) -> usize {
        let tools =
            self.former.tools.iter().filter(|one| one.is_served && kind == EntryKind::Tool).map(|one| one.tool.name());
        distinct(tools.chain(self.former.entries.iter().filter(|one| one.kind == kind).map(|one| one.name))).len()
    }

    fn former_lines(&self, file: &SurfaceFile<'a>) -> Option<&FormerLines<'a>> {
        let (changed, lines) = self.touched.get(file.path)?;
        Some(lines.get_or_init(|| FormerLines::new(changed.before.as_deref().unwrap_or_default(), file.text)))
    }

    /// Whether the file had no such line in the base, wherever it stood.
    pub fn adds(&self, surface: &Surface<'a>, place: Place) -> bool {
        let file = &surface.files[place.file];
        self.former_lines(file).is_some_and(|lines| !lines.has_line_at(place.span))
    }

    /// Whether the text at `place` stood in the base too, on this line or on one that was edited into it.
    pub fn keeps(&self, surface: &Surface<'a>, place: Place) -> bool {
        let lines = self.former_lines(&surface.files[place.file]);
        lines.is_none_or(|lines| lines.has_line_at(place.span) || lines.has_forerunner_at(place.span))
    }

    /// The skills, subagents and commands that are gone, each with its new name.
    pub fn retired_entries(&self, surface: &Surface<'a>) -> &[(Named<'a>, Option<&'a str>)] {
        self.retired_entries.get_or_init(|| entries::retired(surface, self))
    }

    pub fn retired(&self, surface: &Surface<'a>) -> &Retired<'a> {
        self.retired.get_or_init(|| Retired::new(surface, self))
    }
}
