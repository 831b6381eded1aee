//! Files that last from one check to the next. Each keeps its parse and its mentions, and all that crosses files is
//! judged afresh, so a check gives the report that `lint_surface` gives for the same files.

use crate::api::{File, Options, Report};
use crate::engine::lint_surface;
use crate::text::paths::normalise;

#[derive(Default)]
pub struct Workspace {
    files: Vec<File>,
}

impl Workspace {
    /// Adds a file, or replaces the one at its path.
    pub fn set(&mut self, file: File) {
        self.remove(file.path());
        self.add(file);
    }

    /// Looks for no file to replace: for a path that is new, or for several versions of one file.
    pub fn add(&mut self, file: File) {
        self.files.push(file);
    }

    pub fn remove(&mut self, path: &str) {
        let path = normalise(path);
        self.files.retain(|file| normalise(file.path()) != path);
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }

    pub fn check(&self, options: &Options) -> Result<Report, String> {
        lint_surface(&self.files, options)
    }
}
