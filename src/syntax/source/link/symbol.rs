//! How one file names what another declares.

use crate::text::{names, paths};

/// A name in another file: the parts of a module's path, as far as they are known, and then those of the name.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Symbol {
    parts: Vec<String>,
    /// How many of the parts are the module's.
    in_module: usize,
}

/// A file that stands for its folder.
fn is_index(part: &str) -> bool {
    matches!(part, "index" | "__init__" | "mod")
}

impl Symbol {
    pub fn in_module(path: &str) -> Self {
        let folders = paths::parent(path).split('/');
        let is_telling = |part: &&str| !matches!(*part, "" | "." | ".." | "@" | "~") && !is_index(part);
        let file = if paths::has_known_extension(path) { paths::stem(path) } else { paths::file_name(path) };
        let parts: Vec<String> = folders.chain([file]).filter(is_telling).map(str::to_owned).collect();
        Self { in_module: parts.len(), parts }
    }

    pub fn member(mut self, name: &str) -> Self {
        // The value of an enum's member is that member.
        if name != "value" {
            self.parts.push(name.to_owned());
        }
        self
    }

    /// What the function of this name returns.
    pub fn called(mut self) -> Self {
        self.parts.last_mut().into_iter().for_each(|name| name.push_str("()"));
        self
    }

    /// The schema of the struct of this name.
    pub fn fields(mut self) -> Self {
        self.parts.last_mut().into_iter().for_each(|name| name.push_str("{}"));
        self
    }

    pub fn written(&self) -> String {
        self.parts[self.in_module..].join(".")
    }

    pub fn name(&self) -> &str {
        self.parts.last().map_or("", String::as_str)
    }

    /// The module that it is taken from, or else what it is a member of.
    pub fn home(&self) -> Option<&str> {
        self.parts.get(self.in_module.saturating_sub(1)).filter(|_| self.parts.len() > 1).map(String::as_str)
    }

    /// `TOOL_NAME` or `Names.get`; a name in lower case is a variable, and may hold anything.
    pub fn is_constant(&self) -> bool {
        self.parts[self.in_module..].iter().any(|part| part.starts_with(char::is_uppercase))
    }

    /// How well it fits a file's `export`, or nothing if it means another.
    pub(super) fn fit(&self, export: &Symbol) -> Option<usize> {
        let shared = self.parts.iter().rev().zip(export.parts.iter().rev()).take_while(|(a, b)| a == b).count();
        if shared < export.parts.len() - export.in_module {
            return None;
        }
        // A folder may pass on what its files export, and so may any module a name of several words.
        let holder = self.parts.len().checked_sub(shared + 1).map(|at| &self.parts[at]);
        let is_passed_on = holder.is_none_or(|holder| export.parts.contains(holder));
        let is_distinctive = self.parts.len() - shared <= self.in_module && names::split(self.name()).len() > 1;
        (shared > 1 || is_passed_on || is_distinctive).then_some(shared)
    }
}
