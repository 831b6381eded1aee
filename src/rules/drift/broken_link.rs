use super::cues::{self, Stance, Topic};
use super::written_paths::has_known_extension;
use crate::rules::prelude::*;
use crate::surface::SurfaceFile;
use crate::surface::kind::FileKind;
use crate::surface::standpoint::Standpoint;
use crate::surface::tree::Tree;
use crate::syntax::markdown::{Block, BlockKind, InlineKind};
use crate::text::Span;
use crate::text::paths::{self, extension, parent};
use crate::text::prose::line_around;

pub static RULE: Rule = Rule {
    id: "AXC-F002",
    name: "broken-link",
    severity: Severity::Error,
    needs: Needs::Tree,
    tier: None,
    summary: "A relative link or an `@import` in an instruction file, a skill or llms.txt leads nowhere.",
    why: "The agent is sent to read something that it cannot open, and a broken import is skipped without a \
        word.",
    limits: "Anchors and web links are not checked. A link that works from the skill's or the repository's root \
        passes, as do links in templates and to what git ignores. In a skill made for distribution, a link \
        that may mean its user's project is of low confidence.",
    sources: &[sources::SKILLS, sources::CLAUDE_MEMORY],
    example: Example {
        before: &[(
            "skills/ship/SKILL.md",
            "---
name: ship
description: Books a courier and prints the label. Use when asked to send goods.
---
See [the rates](rates.md).",
        )],
        after: &[(
            "skills/ship/SKILL.md",
            "---
name: ship
description: Books a courier and prints the label. Use when asked to send goods.
---
See [the rates](references/rates.md).",
        )],
        options: r#"{"tree": {"paths": ["skills/ship/references/rates.md"]}}"#,
    },
    check,
};

const SKILL_FOLDERS: &[&str] =
    &["references", "reference", "scripts", "assets", "templates", "examples", "resources", "rules"];

fn check(surface: &Surface, findings: &mut Findings) {
    for file in surface.linted_files().filter(|file| file.kind.guides_agents() && may_link(file) && !is_template(file))
    {
        let has_imports = file.kind == FileKind::Instructions;
        for block in &file.document().blocks {
            let links = file
                .document()
                .inlines_of(block)
                .iter()
                .filter(|inline| matches!(inline.kind, InlineKind::Link | InlineKind::Image));
            let links = links.filter_map(|link| {
                Some((target(link.span.slice(file.text))?, link.outer, link.kind == InlineKind::Image))
            });
            let imports = has_imports
                .then(|| imports(file, block))
                .into_iter()
                .flatten()
                .map(|path| (path, Span::of(path, file.text), false));
            for (written, outer, is_image) in links.chain(imports) {
                let standpoint = surface.standpoint(file);
                let Some((suggestion, is_sure)) = judge(surface.tree, file, standpoint, written) else { continue };
                let is_meant = suggestion.is_some()
                    || file.kind != FileKind::SkillPage && standpoint.skill_folder.is_some()
                    || cues::stance(file, block, outer, Topic::ScriptOrLink) == Stance::Asserted;
                let is_respelling = suggestion.as_ref().is_some_and(|path| path.eq_ignore_ascii_case(written));
                findings
                    .add(
                        file.place_of(written),
                        format!("{} leads nowhere.", code(written)),
                        "Correct the path, or add the file.",
                    )
                    .subject(written)
                    .suggest(suggestion.as_deref())
                    .replace(suggestion.as_deref(), is_respelling)
                    .sure_if(is_sure && is_meant && !is_image);
            }
        }
    }
}

/// Most skills link to nothing but the web, and need no parsing.
fn may_link(file: &SurfaceFile) -> bool {
    let is_relative = |rest: &str| {
        rest.starts_with(['(', ':']) && !["http", "#"].iter().any(|start| rest[1..].trim_start().starts_with(start))
    };
    let opens_destination = |at: usize| {
        let is_definition = || line_around(file.text, Span::new(at, at)).slice(file.text).trim_start().starts_with('[');
        is_relative(&file.text[at + 1..]) && (file.text[at + 1..].starts_with('(') || is_definition())
    };
    file.kind == FileKind::Instructions || memchr::memchr_iter(b']', file.text.as_bytes()).any(opens_destination)
}

/// Its links are for the place where a copy of it will stand.
fn is_template(file: &SurfaceFile) -> bool {
    let lower = file.path.to_ascii_lowercase();
    let is_named_so = file.kind == FileKind::SkillPage
        && ["template", "example", "sample"].iter().any(|word| paths::file_name(&lower).contains(word));
    is_named_so
        || (file.kind != FileKind::Skill
            && parent(&lower).split('/').any(|folder| matches!(folder, "template" | "templates" | "assets")))
}

/// The relative path in a link's destination.
fn target(destination: &str) -> Option<&str> {
    let path = destination.split(['#', '?']).next()?;
    let is_host = path.split_once('/').is_some_and(|(first, _)| {
        first.starts_with("www.") || [".com", ".org", ".io", ".dev"].iter().any(|end| first.ends_with(end))
    });
    (!path.is_empty()
        && !path.starts_with(['/', '~', '@'])
        && !path.contains(':')
        && !is_host
        && !cues::is_placeholder(&path.replace('%', " ")))
    .then_some(path)
}

/// `@docs/setup.md`, but not `@sam.lee` or `@scope/package`.
fn imports<'a>(file: &SurfaceFile<'a>, block: &Block) -> impl Iterator<Item = &'a str> {
    let is_prose = !matches!(block.kind, BlockKind::Fence { .. } | BlockKind::Html);
    let outside_code = block.span.slice(file.text).split('`').step_by(2).filter(move |_| is_prose);
    let words = outside_code.flat_map(str::split_whitespace).filter_map(|word| word.strip_prefix('@'));
    let is_path = |path: &&str| has_known_extension(path) && (extension(path) != "js" || path.starts_with('.'));
    words.map(|word| word.trim_end_matches(['.', ',', ';', ':', ')', '*'])).filter(is_path).filter_map(target)
}

/// For a broken link: what it may have meant, and whether it surely means a file of this project.
fn judge(tree: &Tree, file: &SurfaceFile, standpoint: &Standpoint, written: &str) -> Option<(Option<String>, bool)> {
    let decoded = paths::percent_decode(written);
    let (path, folder) = (paths::normalise(&decoded), parent(file.path));
    let full = paths::join(folder, &path)?;
    // A file that is itself ignored was listed with its folder.
    let is_unlisted = || tree.is_ignored(&full) && !(paths::is_within(&full, folder) && tree.is_ignored(folder));
    if standpoint.reaches(tree, &path) || is_unlisted() {
        return None;
    }
    let own_folder = standpoint.skill_folder.as_deref().filter(|own| paths::is_within(&full, own));
    let moved = tree.relocated(&full, own_folder.unwrap_or_default()).filter(|target| *target != file.path);
    let suggestion = moved.map(|target| {
        let relative = paths::relative(folder, target).replace(' ', "%20");
        if written.starts_with("./") && !relative.starts_with("..") { format!("./{relative}") } else { relative }
    });
    // Without an extension it is likely a page of the site that the text was copied from, or a word such as `link`.
    if suggestion.is_none() && !has_known_extension(&path) {
        return (path.contains('/'))
            .then_some((None, standpoint.is_of_repository && standpoint.skill_folder.is_none()));
    }
    let first = path.split('/').next().unwrap_or_default();
    let is_own = match file.kind {
        FileKind::LlmsTxt => {
            tree.has_folder(parent(&full)) && extension(&path) == "md" && suggestion.is_some()
                || tree.files_under(parent(&full)).any(|other| extension(other) == extension(&path))
        }
        _ if standpoint.is_of_repository && standpoint.skill_folder.is_none() => true,
        _ => {
            SKILL_FOLDERS.contains(&first)
                || (tree.has_folder(parent(&full)) && (extension(&path) == "md" || first != path))
                || full.ends_with("/SKILL.md")
                || suggestion.is_some()
        }
    };
    Some((suggestion, is_own))
}
