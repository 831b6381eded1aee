//! The links of a page, and the place in the project that each leads to.

use crate::drift::cues;
use crate::drift::mention::{Form, Mention};
use crate::drift::pipeline::Page;
use crate::surface::SurfaceFile;
use crate::surface::imports::imported_words;
use crate::surface::kind::FileKind;
use crate::surface::origin::repository_in;
use crate::syntax::markdown::{Block, BlockKind, InlineKind};
use crate::syntax::parsers;
use crate::text::order;
use crate::text::paths::{self, SKILL_VARIABLES, extension, file_name, has_known_extension, parent};
use crate::text::prose::line_around;
use crate::text::{Span, long_contains};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// The page's own folder.
    Page,
    /// A slash: the repository's root on GitHub, and anything in a site.
    Slash,
    /// A folder that a variable or `mdc:` stands for.
    Named,
    /// The address of this repository's default branch.
    Address,
}

pub struct Destination {
    pub start: Start,
    /// The folder that it starts from.
    pub base: String,
    /// From the root. Nothing if it leaves the project.
    pub full: Option<String>,
    /// What follows its `#`.
    pub fragment: Option<Span>,
    pub is_image: bool,
    /// No site looks into a tag, so the browser resolves it.
    pub is_html: bool,
}

/// The name of one that stays in its page is empty.
pub fn links(page: Page) -> Vec<Mention<Destination>> {
    let file = page.file;
    if !(file.kind.guides_agents() || page.speaks_of_repository()) || !may_link(file) || is_template(file) {
        return Vec::new();
    }
    let (document, mut found) = (file.document(), Vec::new());
    let mut add = |destination: &str, block, outer, is_image, is_html| {
        let Some((start, base, written)) = start_of(page, destination) else { return };
        let path = written.split(['#', '?']).next().unwrap_or_default();
        // Docsify takes `![color](…)` for a background.
        if cues::is_pattern(&path.replace('%', " ")) || Span::slice(outer, file.text).starts_with("![color](") {
            return;
        }
        let full = match path {
            "" if start == Start::Page => Some(file.path.to_owned()),
            _ => paths::join(base, &paths::normalise(&paths::percent_decode(path))),
        };
        let fragment = written.split_once('#').map(|(_, fragment)| Span::of(fragment, file.text));
        let detail = Destination { start, base: base.to_owned(), full, fragment, is_image, is_html };
        found.push(Mention::new(file.place_of(path), path, Form::Prose, detail).within(block, outer));
    };
    for (id, block) in document.blocks.iter().enumerate() {
        for link in
            document.inlines_of(block).iter().filter(|one| matches!(one.kind, InlineKind::Link | InlineKind::Image))
        {
            add(link.span.slice(file.text), id, link.outer, link.kind == InlineKind::Image, false);
        }
        imports(file, block).for_each(|path| add(path, id, Span::of(path, file.text), false, false));
        addresses(file, block).for_each(|address| add(address, id, Span::of(address, file.text), false, false));
    }
    // What an agent reads has tags as samples.
    for tag in if file.kind == FileKind::Doc { document.attributes(file.text) } else { Vec::new() } {
        let span = Span::of(tag.value, file.text);
        if matches!((tag.element, tag.key), ("a", "href") | ("img", "src")) && !document.blocks.is_empty() {
            add(tag.value, document.block_before(span).unwrap_or(0), span, tag.element == "img", true);
        }
    }
    order::sort_by_key(&mut found, |mention| mention.span);
    found.dedup_by_key(|mention| mention.span);
    found
}

/// Where a destination starts, the folder that is, and the rest of it. Nothing if it leads to the web.
fn start_of<'p, 'd>(
    Page { project, file, standpoint }: Page<'p, '_>,
    written: &'d str,
) -> Option<(Start, &'p str, &'d str)> {
    let after = |marks: &[&str]| marks.iter().find_map(|mark| written.strip_prefix(mark));
    let first = written.split(['/', '#', '?']).next().unwrap_or_default();
    let is_host = first.starts_with("www.")
        || (written.contains('/') && [".com", ".org", ".io", ".dev"].iter().any(|end| first.ends_with(end)));
    if let Some(rest) = after(&["mdc:", "${CLAUDE_PROJECT_DIR}/", "$CLAUDE_PROJECT_DIR/"]) {
        let is_plain = !rest.contains(':') && !rest.starts_with(['/', '~']);
        (is_plain && (standpoint.is_of_repository || written.starts_with("mdc:"))).then_some((
            Start::Named,
            &standpoint.home,
            rest,
        ))
    } else if let Some(rest) = after(&SKILL_VARIABLES) {
        Some((Start::Named, standpoint.skill_folder.as_deref()?, rest))
    } else if parsers::ARE_BUILT_IN && written.starts_with("http") {
        let (_, rest) = repository_in(written).filter(|(repository, _)| project.is_published_as(repository))?;
        let rest = ["/-", "/blob", "/tree", "/raw", "/refs/heads"]
            .iter()
            .fold(rest, |rest, part| rest.strip_prefix(part).unwrap_or(rest));
        Some((
            Start::Address,
            "",
            ["/main/", "/master/", "/HEAD/"].iter().find_map(|branch| rest.strip_prefix(branch))?,
        ))
    } else if let Some(rest) = written.strip_prefix('/') {
        (file.kind == FileKind::Doc && !rest.starts_with('/')).then_some((Start::Slash, "", rest))
    } else if written.starts_with("../") && file.path.to_ascii_lowercase().contains("pull_request_template") {
        // It is shown in a pull request, and starts from that one's address.
        None
    } else {
        (!written.starts_with(['~', '@']) && !first.contains([':', '@']) && !is_host).then_some((
            Start::Page,
            parent(file.path),
            written,
        ))
    }
}

/// Most skills link to nothing but the web, and need no parsing.
fn may_link(file: &SurfaceFile) -> bool {
    let opens_destination = |at: usize| {
        let rest = &file.text[at + 1..];
        let is_definition = || line_around(file.text, Span::new(at, at)).slice(file.text).trim_start().starts_with('[');
        (rest.starts_with('(') || (rest.starts_with(':') && is_definition()))
            && !rest[1..].trim_start().starts_with("http")
    };
    matches!(file.kind, FileKind::Instructions | FileKind::Doc)
        || memchr::memchr_iter(b']', file.text.as_bytes()).any(opens_destination)
        || ["/blob/", "/tree/"].iter().any(|part| long_contains(file.text, part))
}

/// Its links are for the place where a copy of it will stand.
fn is_template(file: &SurfaceFile) -> bool {
    let lower = file.path.to_ascii_lowercase();
    let is_named_so = file.kind == FileKind::SkillPage
        && ["template", "example", "sample"].iter().any(|word| file_name(&lower).contains(word));
    is_named_so
        || (file.kind != FileKind::Skill
            && parent(&lower).split('/').any(|folder| matches!(folder, "template" | "templates" | "assets")))
}

/// `@docs/setup.md`, but not `@sam.lee` or `@scope/package`.
fn imports<'a>(file: &SurfaceFile<'a>, block: &Block) -> impl Iterator<Item = &'a str> {
    let may_import = file.kind == FileKind::Instructions;
    let is_path = |path: &&str| {
        let is_folder = path.starts_with('.') && path.ends_with('/');
        is_folder || (has_known_extension(path) && (extension(path) != "js" || path.starts_with('.')))
    };
    imported_words(file.text, block).take_while(move |_| may_import).filter(is_path)
}

/// The addresses that stand bare in the text, or in a command that fetches a file.
fn addresses<'a>(file: &SurfaceFile<'a>, block: &Block) -> impl Iterator<Item = &'a str> {
    let text = if parsers::ARE_BUILT_IN { block.span.slice(file.text) } else { "" };
    let is_fenced = matches!(block.kind, BlockKind::Fence { .. });
    let starts =
        text.match_indices("https://").map(|(at, _)| at).filter(move |at| !text[..*at].ends_with(['(', '[', '=', '"']));
    let words = starts
        .filter_map(move |at| text[at..].split(|c: char| !c.is_ascii_graphic() || "`'\")]>|*".contains(c)).next());
    words
        .map(|word| word.trim_end_matches(['.', ',', ';', ':']))
        .filter(move |word| !is_fenced || word.contains("://raw."))
}
