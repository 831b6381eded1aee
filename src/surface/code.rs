//! What the host found, and did not find, in the project's code.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::Surface;
use crate::api::{NameKind, SettingHolder};
use crate::text::names::NameIndex;

pub struct CodeFacts<'a> {
    absent: FxHashSet<&'a str>,
    respelt: FxHashSet<&'a str>,
    tools: FxHashSet<&'a str>,
    quoted: FxHashSet<&'a str>,
    tabled: FxHashSet<&'a str>,
    variables: &'a [String],
    types: FxHashSet<&'a str>,
    parsers: &'a [String],
    settings: &'a [SettingHolder],
    near: OnceCell<NameIndex<'a>>,
}

impl<'a> CodeFacts<'a> {
    pub(super) fn of(surface: &Surface<'a>) -> Self {
        let (code, history) = (surface.options.code.as_ref(), surface.options.history.as_ref());
        let former = history.iter().flat_map(|history| &history.names).filter(|former| former.kind != NameKind::Script);
        let absent = code.iter().flat_map(|code| &code.absent).chain(former.map(|former| &former.name));
        // A server may serve what its code makes, or what has moved to a dependency.
        let served = surface.served();
        let is_served = |name: &str| {
            served.vocabulary.has_tool(name) || served.vocabulary.has_parameter(name) || served.is_known(name)
        };
        Self {
            absent: absent.map(String::as_str).filter(|name| !is_served(name)).collect(),
            respelt: code.iter().flat_map(|code| &code.respelt).map(String::as_str).collect(),
            tools: code.iter().flat_map(|code| &code.tools).map(String::as_str).collect(),
            quoted: code.iter().flat_map(|code| &code.quoted).map(String::as_str).collect(),
            tabled: code.iter().flat_map(|code| &code.tabled).map(String::as_str).collect(),
            variables: code.map_or(&[], |code| &code.variables),
            types: code.iter().flat_map(|code| &code.types).map(String::as_str).collect(),
            parsers: code.map_or(&[], |code| &code.parsers),
            settings: code.map_or(&[], |code| &code.settings),
            near: OnceCell::new(),
        }
    }

    pub fn lacks(&self, name: &str) -> bool {
        self.absent.contains(name)
    }

    /// Whether the code has the name in another case or with other separators.
    pub fn respells(&self, name: &str) -> bool {
        self.respelt.contains(name)
    }

    /// Whether a line of the code looks like this tool's definition.
    pub fn marks_as_tool(&self, name: &str) -> bool {
        self.tools.contains(name)
    }

    /// Whether the code has the name as it would have a tool's.
    pub fn quotes(&self, name: &str) -> bool {
        self.quoted.contains(name) || self.marks_as_tool(name)
    }

    /// Whether something that a scan does not read may define this tool.
    pub fn may_define(&self, name: &str) -> bool {
        self.marks_as_tool(name) || self.tabled.contains(name)
    }

    pub fn knows_no_tools(&self) -> bool {
        self.quoted.is_empty() && self.tools.is_empty()
    }

    /// Whether all the files that declare this type are loaded.
    pub fn has_all_of_type(&self, name: &str) -> bool {
        self.types.contains(name)
    }

    /// Whether all the files with this extension that declare a command line are.
    pub fn has_all_parsers(&self, extension: &str) -> bool {
        self.parsers.iter().any(|known| known == extension)
    }

    /// The files that may give a value to a variable, a flag or a constant, or to the members of a type or a function.
    pub fn holders_of(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.settings.iter().filter(move |holder| holder.name == name).map(|holder| &*holder.path)
    }

    /// The environment variables that the code reads.
    pub fn variables(&self) -> &NameIndex<'a> {
        self.near.get_or_init(|| NameIndex::new(self.whole_variables()))
    }

    pub fn whole_variables(&self) -> impl Iterator<Item = &'a str> {
        self.variables.iter().map(String::as_str).filter(|name| !name.ends_with('_'))
    }

    /// What it puts before the names of variables that it does not write out.
    pub fn prefixes(&self) -> impl Iterator<Item = &'a str> {
        self.variables.iter().map(String::as_str).filter(|name| name.ends_with('_'))
    }
}
