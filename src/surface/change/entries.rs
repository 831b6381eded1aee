//! The skills, subagents and commands that the base has and the project no longer does, with their new names.

use super::Changes;
use crate::surface::Surface;
use crate::surface::entries::EntryKind;
use crate::surface::kind::FileKind;
use crate::text::paths::{file_name, parent};

/// One of them, in the base or now.
#[derive(Clone, Copy)]
pub struct Named<'a> {
    pub name: &'a str,
    pub kind: EntryKind,
    pub path: &'a str,
    description: Option<&'a str>,
}

pub fn of<'a>(surface: &Surface<'a>) -> Vec<Named<'a>> {
    let named = surface.files.iter().filter_map(|file| {
        let field = |key| file.frontmatter()?.fields.str_of(key);
        let stem = file_name(file.path).split('.').next();
        let (kind, name) = match file.kind {
            FileKind::Skill => (EntryKind::Skill, field("name").or(Some(file_name(parent(file.path))))),
            FileKind::Subagent | FileKind::OtherAgent => (EntryKind::Subagent, field("name").or(stem)),
            FileKind::Command => (EntryKind::Command, stem),
            _ => return None,
        };
        Some(Named { name: name?, kind, path: file.path, description: field("description") })
    });
    named.filter(|one| !one.name.is_empty()).collect()
}

/// Each with the name of the new one that has its file or its description.
pub(super) fn retired<'a>(surface: &Surface<'a>, changes: &Changes<'a>) -> Vec<(Named<'a>, Option<&'a str>)> {
    let former = &changes.former.entries;
    let mut gone = former.iter().filter(|old| !surface.collection().names.contains(old.name)).peekable();
    let mut added = if gone.peek().is_some() { of(surface) } else { Vec::new() };
    added.retain(|new| former.iter().all(|old| old.name != new.name));
    let successor = |old: &Named| {
        let has_text = |new: &&Named| new.description.is_some() && new.description == old.description;
        let has_file = added.iter().find(|new| new.path == changes.path_now(old.path));
        has_file.or_else(|| added.iter().find(has_text)).map(|new| new.name)
    };
    gone.map(|old| (*old, successor(old))).collect()
}
