//! The hooks of a settings file, a plugin, a skill or a subagent.

use super::known::{GUARD_EVENTS, TOOL_EVENTS};
use crate::surface::SurfaceFile;
use crate::surface::kind::FileKind;
use crate::syntax::{Member, Value};
use crate::text::paths::{file_name, parent};
use crate::text::{Str, names};

/// An event, and the hooks on it.
#[derive(Clone, Copy)]
pub struct Event<'a>(pub &'a Member<'a>);

pub fn events<'a>(file: &SurfaceFile<'a>) -> impl Iterator<Item = Event<'a>> {
    let holder = match file.kind {
        FileKind::Skill | FileKind::Subagent | FileKind::Command => file.frontmatter().map(|matter| &matter.fields),
        _ => file.root().filter(|root| root.has("hooks") && super::is_part(file.path)),
    };
    // A manifest may hold a whole hooks file.
    let hooks = holder.and_then(|holder| holder.get("hooks")).map(|hooks| hooks.get("hooks").unwrap_or(hooks));
    hooks.map_or(&[][..], Value::members).iter().map(Event)
}

/// Whether its readers look for hooks in this very file. One such as `hooks-b.json` may be for any client.
pub fn is_in_usual_place(file: &SurfaceFile) -> bool {
    let folder = file_name(parent(file.path));
    match file_name(file.path) {
        "hooks.json" => folder == "hooks" || folder.starts_with('.'),
        name => file.kind.is_markdown() || !name.contains("hooks"),
    }
}

impl<'a> Event<'a> {
    /// Also when it is misspelt.
    pub fn is_guard(self) -> bool {
        names::misspelling_of(&self.0.key, GUARD_EVENTS.iter().copied()).is_some()
    }

    pub fn tool_matchers(self) -> impl Iterator<Item = Str<'a>> {
        let groups = if TOOL_EVENTS.contains(&&*self.0.key) { self.0.value.items() } else { &[] };
        groups.iter().filter_map(|group| group.string_of("matcher"))
    }

    /// Some clients group them under a matcher, and some list them directly.
    pub fn handlers(self) -> impl Iterator<Item = &'a Value<'a>> {
        let items = self.0.value.items().iter();
        items.flat_map(|item| item.get("hooks").map_or(std::slice::from_ref(item), Value::items))
    }
}

/// The alternatives of a matcher, without their anchors.
pub fn alternatives(matcher: &str) -> impl Iterator<Item = &str> {
    let inner = matcher.trim_start_matches('^').trim_end_matches('$');
    let group = inner.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).filter(|rest| !rest.contains('('));
    let inner = group.unwrap_or(inner);
    // What is left of a group is no name by itself.
    let parts = inner.split(['|', ',']).filter(move |_| !inner.contains('('));
    parts.map(|part| part.trim().trim_start_matches('^').trim_end_matches('$'))
}

/// Claude Code compares such a matcher with the whole name, and takes any other for a regular expression.
pub fn is_exact(matcher: &str) -> bool {
    matcher.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_- ,|".contains(&byte))
}
