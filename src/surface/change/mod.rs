//! A project beside its base: which lines are new, and which tools and parameters are gone.

mod base;
mod lines;
mod retired;

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::{Place, Surface, SurfaceFile, with_surface, with_surface_after};
use crate::api::{Change, ChangedFile, File, Options};
use crate::syntax::source;
use lines::FormerLines;
use retired::FormerTool;
pub use retired::{Audience, Retired, RetiredParameter, RetiredTool};

/// The options' change. The slim build has none, and leaves out all that follows from one.
pub fn of(options: &Options) -> Option<&Change> {
    options.change.as_ref().filter(|_| source::IS_READ)
}

/// Lends the project as it is, and as it was in the base.
pub fn with_base<T>(
    files: &[File],
    options: &Options,
    change: &Change,
    use_them: impl FnOnce(&Surface, &Surface) -> T,
) -> Result<T, String> {
    let former_files = base::former_files(change);
    let base_files = base::files(files, &former_files, change);
    let base_options = base::options(options, change, &base_files);
    with_surface(base_files, &base_options, |before| {
        let former_tools = retired::former_tools(before);
        with_surface_after(files, options, &former_tools, |now| use_them(now, before))
    })?
}

pub type FormerTools<'a> = &'a [FormerTool<'a>];

/// What a change did to the surface.
pub struct Changes<'a> {
    former_tools: FormerTools<'a>,
    /// By the path that a file has now.
    touched: FxHashMap<&'a str, (&'a ChangedFile, OnceCell<FormerLines<'a>>)>,
    /// The path now of each file of the base that was moved.
    moves: FxHashMap<&'a str, &'a str>,
    retired: OnceCell<Retired<'a>>,
}

impl<'a> Changes<'a> {
    pub(super) fn new(change: &'a Change, former_tools: FormerTools<'a>) -> Self {
        let kept = || change.files.iter().filter_map(|file| Some((file.path.as_deref()?, file)));
        Self {
            former_tools,
            touched: kept().map(|(path, file)| (path, (file, OnceCell::new()))).collect(),
            moves: kept().filter_map(|(path, file)| Some((file.from.as_deref()?, path))).collect(),
            retired: OnceCell::new(),
        }
    }

    pub fn touches(&self, file: &SurfaceFile) -> bool {
        self.touched.contains_key(file.path)
    }

    /// Where a file of the base is now, unless it was deleted.
    pub fn path_now<'p>(&self, former: &'p str) -> &'p str
    where
        'a: 'p,
    {
        self.moves.get(former).copied().unwrap_or(former)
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

    pub fn retired(&self, surface: &Surface<'a>) -> &Retired<'a> {
        self.retired.get_or_init(|| Retired::new(surface, self))
    }
}
