//! Where a page or server.json gives a setting a value.

use crate::drift::code::is_variable_name;
use crate::drift::mention::{Form, Mention};
use crate::drift::values::entries::{self, Entry, Role};
use crate::drift::values::{literal, phrases};
use crate::surface::SurfaceFile;
use crate::syntax::Value;
use crate::text::{Str, names, prose};

#[derive(Clone)]
pub struct Said {
    pub value: String,
    /// Where it is said: `Value` and `Aside` give a constant's value, and do not call it a default.
    pub role: Role,
    pub(super) is_bare: bool,
    /// The names of the setting. For a member, those of the types and functions that may have it.
    pub(super) sought: Vec<String>,
}

impl Said {
    pub fn is_default(&self) -> bool {
        !matches!(self.role, Role::Value | Role::Aside)
    }
}

pub(super) fn is_member(name: &str) -> bool {
    !name.starts_with('-') && name.contains(char::is_lowercase)
}

pub fn mentions(file: &SurfaceFile) -> Vec<Mention<Said>> {
    if let Some(root) = file.root() {
        return in_manifest(file, root);
    }
    let mut found = Vec::new();
    for entry in entries::of(file).iter() {
        let name = entry.names[0].slice(file.text);
        for (value, part) in entry.defaults(file.text) {
            let mut said =
                Said { value: value.text.to_owned(), role: part.role, is_bare: value.is_bare, sought: Vec::new() };
            said.sought = sought(file, entry, &said);
            if !said.sought.is_empty() && !value.text.is_empty() {
                found.push(Mention {
                    block: part.block,
                    ..Mention::new(file.place_of(value.text), name, Form::Code, said)
                });
            }
        }
    }
    found
}

/// The names whose files would have the value. None if the entry is too unlike a setting's.
fn sought(file: &SurfaceFile, entry: &Entry, said: &Said) -> Vec<String> {
    let name = entry.names[0].slice(file.text);
    let is_called_default = matches!(said.role, Role::Default | Role::Text);
    // Go and Kotlin spell a constant as they do a field, and a string for one of those is as often an example.
    let is_number = literal::number(&said.value).is_some();
    let is_setting = match is_member(name) {
        true if is_called_default => return owners(file, entry),
        true => !said.is_default() && is_number && names::split(name).len() > 1 && !name.contains(['_', '-']),
        false => {
            is_called_default
                || (!said.is_bare && (is_variable_name(name) || said.role == Role::Unnamed && name.starts_with("--")))
        }
    };
    let names = entry.names.iter().map(|name| name.slice(file.text)).filter(|name| is_setting && name.len() > 2);
    names.map(str::to_owned).collect()
}

/// The types and the functions that an entry's heading, parent item or introduction names.
fn owners(file: &SurfaceFile, entry: &Entry) -> Vec<String> {
    let blocks = &file.document().blocks;
    let Some(block) = entry.block.map(|id| &blocks[id]) else { return Vec::new() };
    let parent = block.parent.filter(|_| file.document().header_of(block).is_none());
    let outer = block.heading.and_then(|heading| blocks[heading].heading);
    let titles = [parent, block.intro, block.heading, outer]
        .into_iter()
        .flatten()
        .map(|id| prose::opening(blocks[id].span.slice(file.text)));
    let named = |title| {
        names::compound_words(title)
            .filter(|word| !word.contains('-') && word.contains(char::is_lowercase))
            .map(str::to_owned)
            .take(2)
            .collect::<Vec<_>>()
    };
    titles.map(named).find(|names| !names.is_empty()).unwrap_or_default()
}

/// The variables of server.json, each with a default of its own or in its description.
fn in_manifest(file: &SurfaceFile, root: &Value) -> Vec<Mention<Said>> {
    let mut found = Vec::new();
    for variable in root.items_of("packages").iter().flat_map(|package| package.items_of("environmentVariables")) {
        let Some(name) = variable.str_of("name") else { continue };
        let mut add = |string: Str, value: &str, is_bare| {
            let said = Said { value: value.to_owned(), role: Role::Default, is_bare, sought: vec![name.to_owned()] };
            found.push(Mention::new(file.at(string.locate(value, file.text)), name, Form::Listed, said));
        };
        variable.string_of("default").into_iter().for_each(|default| add(default, default.text, false));
        if let Some(description) = variable.string_of("description") {
            phrases::default_in(description.text, name)
                .into_iter()
                .for_each(|value| add(description, value.text, value.is_bare));
        }
    }
    found
}
