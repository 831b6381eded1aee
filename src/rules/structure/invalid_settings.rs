use super::checker::{Checker, LIST, OBJECT, TEXT};
use crate::rules::prelude::*;
use crate::surface::kind::FileKind;
use crate::surface::readers::{CLAUDE, Readers};
use crate::surface::setup::permissions::is_claudes_settings;
use crate::surface::setup::{hooks, known};
use crate::syntax::Value;
use crate::text::paths;

pub static RULE: Rule = Rule {
    id: "AXC-S015",
    name: "invalid-settings",
    severity: Severity::Error,
    needs: Needs::Setup,
    tier: None,
    summary: "Hooks or permissions for Claude Code are in a shape, or a file, that it does not read.",
    why: "Claude Code skips them, or the whole settings file, so no hook runs and no rule applies.",
    limits: "Only the shapes of `hooks` and `permissions` are checked, in files that no other client reads. \
        Unknown keys, events and types of hook pass.",
    sources: &[sources::CLAUDE_HOOKS],
    example: Example {
        before: &[(".claude/settings.json", r#"{"hooks": {"Stop": [{"command": "npm test"}]}}"#)],
        after: &[(
            ".claude/settings.json",
            r#"{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "npm test"}]}]}}"#,
        )],
        options: given::NOTHING,
    },
    check: in_full_build(check),
};

/// A type of hook, and the field that it needs.
const HANDLERS: &[(&str, &str)] = &[("command", "command"), ("prompt", "prompt"), ("agent", "prompt"), ("http", "url")];

fn check(surface: &Surface, findings: &mut Findings) {
    for file in surface.linted_files().filter(|file| file.kind == FileKind::Settings) {
        let (Some(root), readers) = (file.root(), Readers::of(surface, file)) else { continue };
        let mut checker = Checker { file, findings };
        let is_event = |key: &str| known::for_readers(&readers).iter().any(|row| row.events.contains(&key));
        if paths::ends_with(file.path, ".claude/hooks.json") {
            misplaced(surface, &mut checker, root);
        } else if readers.is_only(CLAUDE)
            && (is_claudes_settings(file) || paths::ends_with(file.path, "hooks/hooks.json"))
        {
            if let Some(event) = root.members().iter().find(|member| is_event(&member.key) && !root.has("hooks")) {
                checker.fault(
                    event.key_span,
                    format!("{} is outside `hooks`.", code(&event.key)),
                    "Put the events in an object `hooks`.",
                );
            }
            checker.allow(root, &[("hooks", OBJECT), ("permissions", OBJECT)]);
            if let Some(lists) = root.get("permissions") {
                checker.allow(lists, &[("allow", LIST), ("ask", LIST), ("deny", LIST)]);
            }
            for hooks::Event(event) in hooks::events(file).filter(|event| is_event(&event.0.key)) {
                root.get("hooks").into_iter().for_each(|all| checker.allow(all, &[(&event.key, LIST)]));
                event.value.items().iter().for_each(|one| group(&mut checker, one));
            }
        }
    }
}

fn misplaced(surface: &Surface, checker: &mut Checker, root: &Value) {
    let is_listed =
        surface.files.iter().any(|file| file.kind.is_manifest() && file.text.contains(".claude/hooks.json"));
    if !is_listed {
        let (message, help) = ("Claude Code does not read this file.", "Move the hooks into `.claude/settings.json`.");
        checker.findings.add(checker.file.at(root.head()), message, help).severity(Severity::Warning);
    }
}

fn group(checker: &mut Checker, group: &Value) {
    checker.require(group, "This entry", &[("hooks", LIST)]);
    checker.allow(group, &[("matcher", TEXT)]);
    for handler in group.items_of("hooks") {
        checker.require(handler, "This hook", &[("type", TEXT)]);
        if let Some((_, field)) = HANDLERS.iter().find(|(kind, _)| handler.str_of("type") == Some(kind)) {
            checker.require(handler, "This hook", &[(field, TEXT)]);
        }
    }
}
