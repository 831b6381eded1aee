//! What hooks, permissions, plugins and frontmatter point at.

pub mod file;
pub mod glob;
pub mod name;
mod written;

use crate::surface::kind::{FileKind, is_sample, is_test_data};
use crate::surface::setup::hooks::Event;
use crate::surface::setup::permissions::List;

/// The part of the set-up that a mention stands in. It decides the rule that reports it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Hook {
        is_guard: bool,
    },
    Permission(List),
    /// A field of settings, a manifest or frontmatter.
    Field,
    /// Where a marketplace says that a plugin is.
    Source,
    Prose,
}

impl Site {
    pub fn of_hook(event: Event) -> Self {
        Self::Hook { is_guard: event.is_guard() }
    }

    /// Its author counts on it to stop something.
    pub fn is_guard(self) -> bool {
        matches!(self, Self::Hook { is_guard: true } | Self::Permission(List::Deny))
    }
}

fn may_hold_setup(kind: FileKind) -> bool {
    kind.guides_agents() || kind.is_manifest() || kind == FileKind::Settings
}

/// It is there to be copied into a project, and speaks of that one.
fn is_to_be_copied(path: &str) -> bool {
    let above = path.split("skills/").next().unwrap_or(path);
    is_sample(above) || is_test_data(path) || path.contains("/assets/")
}
