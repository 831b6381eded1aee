use super::cues;
use crate::rules::prelude::*;
use crate::surface::SurfaceFile;
use crate::syntax::markdown::{BlockKind, InlineKind};
use crate::text::Span;
use crate::text::names::{Difference, NameIndex};
use crate::text::order::Order;
use crate::text::paths::{self, file_name, parent};
use crate::text::prose::{Words, sentence_around};
use rustc_hash::FxHashSet;

pub static RULE: Rule = Rule {
    id: "AXC-F005",
    name: "missing-skill",
    severity: Severity::Warning,
    needs: Needs::Tree,
    tier: None,
    summary: "A file hands over to a skill or subagent of this collection that is not there.",
    why: "The agent cannot load it, and carries on without the steps that it was to supply.",
    limits: "A skill may be installed from elsewhere, so a name counts as this collection's only when it is near \
        one of its names, is qualified with its plugin, or stands in a subagent's `skills`. Others are of low \
        confidence.",
    sources: &[sources::CLAUDE_SKILLS],
    example: Example {
        before: &[(
            "skills/ship/SKILL.md",
            "---
name: ship
description: Books a courier and prints the label. Use when asked to send goods.
---
Then use the `track-parcels` skill.",
        )],
        after: &[(
            "skills/ship/SKILL.md",
            "---
name: ship
description: Books a courier and prints the label. Use when asked to send goods.
---
Then use the `track-parcel` skill.",
        )],
        options: r#"{"tree": {"paths": ["skills/track-parcel/SKILL.md"]}}"#,
    },
    check,
};

const NOUNS: &[&str] = &["skill", "subagent", "sub agent", "agent"];
const BUILT_IN: &[&str] = &["general-purpose", "statusline-setup", "claude-code-guide"];
const EXTERNAL: &[&str] = &[
    "if", "available", "installed", "external", "e g", "example", "like", "such as", "create", "new", "former",
    "formerly", "removed", "renamed", "replaces", "no", "old",
];

struct Collection<'a> {
    names: FxHashSet<&'a str>,
    plugins: FxHashSet<&'a str>,
}

impl<'a> Collection<'a> {
    fn of(surface: &Surface<'a>) -> Self {
        let mut names: FxHashSet<&str> =
            surface.entries().filter(|entry| entry.tool.is_none()).map(|entry| entry.name).collect();
        let mut plugins = FxHashSet::default();
        for path in surface.tree.paths() {
            let holder = path
                .split('/')
                .rev()
                .skip(1)
                .take(3)
                .find(|folder| matches!(*folder, "skills" | "agents" | "commands" | "prompts" | "workflows"));
            if file_name(path) == "SKILL.md" {
                names.insert(file_name(parent(path)));
            } else if holder.is_some_and(|holder| holder != "skills" || surface.tree.is_symlink(path)) {
                names.extend(file_name(path).split('.').next());
            } else if let Some(root) = path.strip_suffix("/.claude-plugin/plugin.json") {
                plugins.insert(file_name(root));
            }
        }
        Self { names, plugins }
    }
}

/// A name that the text calls a skill or a subagent.
struct HandOver<'a> {
    name: &'a str,
    plugin: Option<&'a str>,
    /// It stands in frontmatter, where only a skill can.
    is_declared: bool,
}

fn check(surface: &Surface, findings: &mut Findings) {
    let collection = Collection::of(surface);
    let mut sorted: Vec<&str> = collection.names.iter().copied().collect();
    sorted.order();
    let index = std::cell::LazyCell::new(|| NameIndex::new(sorted.iter().copied()));
    for file in surface.linted_files().filter(|file| file.kind.guides_agents() && !collection.names.is_empty()) {
        for HandOver { name, plugin, is_declared } in hand_overs(file, &collection) {
            if plugin.is_some_and(|plugin| !collection.plugins.contains(plugin)) {
                continue;
            }
            let nearest = index.nearest(name).filter(|(known, _)| *known != paths::file_name(parent(file.path)));
            let is_near = nearest.is_some_and(|(_, difference)| difference <= Difference::PrefixDropped);
            let suggestion = nearest.map(|(known, _)| known);
            findings
                .add(
                    file.place_of(name),
                    format!("This project has no skill or subagent {}.", code(name)),
                    "Correct the name, or say where it is installed from.",
                )
                .subject(name)
                .suggest(suggestion)
                .replace(suggestion, false)
                .sure_if(is_near || plugin.is_some() || (is_declared && file.path.contains(".claude/")));
        }
    }
}

/// Those that name nothing in the collection.
fn hand_overs<'a>(file: &SurfaceFile<'a>, collection: &Collection) -> Vec<HandOver<'a>> {
    let unknown = |written: &'a str, is_declared| {
        let written = written.trim_start_matches(['/', '$', '@']);
        let (plugin, name) = written.split_once(':').map_or((None, written), |(plugin, name)| (Some(plugin), name));
        let is_name = name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_".contains(&byte));
        let is_known = || {
            collection.names.contains(name)
                || collection.names.contains(written)
                || collection.plugins.contains(name)
                || BUILT_IN.contains(&name)
        };
        (is_name
            && (name.contains(['-', '_']) || plugin.is_some() || is_declared)
            && !is_known()
            && !cues::is_placeholder(name))
        .then_some(HandOver { name, plugin, is_declared })
    };
    let mut found = Vec::new();
    if let Some(skills) = file
        .frontmatter()
        .filter(|_| file.kind == crate::surface::kind::FileKind::Subagent)
        .and_then(|frontmatter| frontmatter.fields.get("skills"))
    {
        let lists = skills.items().iter().chain([skills]).filter(|value| value.as_str().is_some());
        found.extend(
            lists
                .flat_map(|value| value.span.slice(file.text).split(','))
                .filter_map(|name| unknown(name.trim(), true)),
        );
    }
    // Most files have no such words, and need no parsing.
    let has = |words: &str| memchr::memmem::find(file.text.as_bytes(), words.as_bytes()).is_some();
    if collection.plugins.is_empty()
        && !["` skill", "* skill", "kill `", "kill *", "` sub", "* sub", "` agent", "* agent"].into_iter().any(has)
    {
        return found;
    }
    for block in file.document().blocks.iter().filter(|block| !matches!(block.kind, BlockKind::Fence { .. })) {
        for inline in file
            .document()
            .inlines_of(block)
            .iter()
            .filter(|inline| matches!(inline.kind, InlineKind::Code | InlineKind::Strong))
        {
            let Some(hand_over) = unknown(inline.span.slice(file.text), false) else { continue };
            let near = |from: usize, to: usize| {
                Span::new(
                    file.text.ceil_char_boundary(from.max(block.span.start())),
                    file.text.floor_char_boundary(to.min(block.span.end())),
                )
                .slice(file.text)
            };
            let (lead, next) = (
                near(inline.outer.start().saturating_sub(16), inline.outer.start()),
                near(inline.outer.end(), inline.outer.end() + 16),
            );
            let is_called_so = (next.starts_with(' ')
                && next[1..].starts_with(char::is_alphabetic)
                && Words::new(next).starts_with(NOUNS)
                && !Words::new(next).skipping(NOUNS).starts_with(&["type", "field", "key", "option", "config"]))
                || (lead.ends_with("kill ")
                    && Words::new(lead).ends_with(&["the skill", "use skill", "invoke skill", "load skill"]));
            if (is_called_so || hand_over.plugin.is_some())
                && !Words::outside_code(sentence_around(file.text, block.span, inline.outer).0).has(EXTERNAL)
            {
                found.push(hand_over);
            }
        }
    }
    found
}
