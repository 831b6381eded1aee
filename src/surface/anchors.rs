//! The anchors of a page: one for each heading, as GitHub makes it, and those that are written out.

use std::rc::Rc;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthChar;

use super::SurfaceFile;
use super::scope::Scope;
use crate::syntax::markdown::Document;
use crate::text::Span;
use crate::text::prose::line_around;

/// With one of these, a site puts more into the page than its file has.
const INSERTS: &[&str] = &["::: ", "--8<--", "@include", "include:", "=== \"", "{{", "{%", "{!", "```{", "import "];

pub struct Anchors {
    pub scope: Scope,
    /// A site that builds the page may give it more headings.
    pub has_inserts: bool,
}

/// Of plain text.
pub fn slug(text: &str) -> String {
    // GitHub keeps the marks that sit on a letter, and drops those that steer the text.
    let is_mark = |c: &char| c.width() == Some(0) && !matches!(c, '\u{ad}' | '\u{200b}'..='\u{206f}' | '\u{feff}');
    let kept = text.chars().filter(|c| c.is_alphanumeric() || "-_ ".contains(*c) || is_mark(c));
    kept.flat_map(char::to_lowercase).map(|c| if c == ' ' { '-' } else { c }).collect()
}

/// What a reader sees of a heading's Markdown.
fn shown(heading: &str) -> String {
    let (line, mut text, mut is_in_image) = (format!("# {}", heading.replace(['\r', '\n'], "")), String::new(), false);
    for event in Parser::new_ext(&line, Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Start(Tag::Image { .. }) => is_in_image = true,
            Event::End(TagEnd::Image) => is_in_image = false,
            Event::Text(part) | Event::Code(part) if !is_in_image => text += &part,
            _ => {}
        }
    }
    // The label of a link by reference, whose definition this line lacks.
    match text.split_once("][").and_then(|(head, rest)| Some((head, rest.split_once(']')?.1))) {
        Some((head, tail)) => format!("{head}{tail}"),
        None => text,
    }
}

/// With the emphasis that opens or closes it, which a block's span leaves out.
fn with_marks(text: &str, span: Span) -> &str {
    let line = line_around(text, span);
    let end = line.end() - text[span.end()..line.end()].trim_start_matches(['*', '_']).len();
    &text[text[..span.start()].trim_end_matches(['*', '_']).len()..end]
}

pub fn of(text: &str, document: &Document) -> Anchors {
    let (mut scope, mut repeats) = (Scope::default(), FxHashMap::<String, usize>::default());
    for block in document.blocks.iter().filter(|block| block.heading_level().is_some()) {
        let name = slug(&shown(with_marks(text, block.span)));
        let earlier = repeats.entry(name.clone()).and_modify(|count| *count += 1).or_default();
        scope.add(&if *earlier == 0 { name } else { format!("{name}-{earlier}") }, block.span);
    }
    let ids = document.attributes(text).into_iter().filter(|one| matches!(one.key, "id" | "name")).map(|one| one.value);
    // `{#id}`, `{: #id }`, `{/* #id */}` and `[#id]`, as sites have them, and MyST's `(id)=`.
    let marked = text.match_indices('#').filter_map(|(at, _)| {
        let is_marked = text[..at].trim_end_matches([' ', ':', '/', '*']).ends_with(['{', '[']);
        text[at + 1..].split([' ', '}', ']', '\n']).next().filter(|_| is_marked)
    });
    let targets = text.lines().filter_map(|line| line.trim_end().strip_suffix(")=")?.strip_prefix('('));
    ids.chain(marked).chain(targets).for_each(|id| scope.add(id, Span::of(id, text)));

    let inserts = |line: &str| {
        let line = line.trim_start();
        let is_component = line.strip_prefix('<').is_some_and(|name| name.starts_with(char::is_uppercase));
        // `::: tip` only frames its text, and `::: a.b` stands for the docs of a module.
        let is_frame = ["tip", "info", "warning", "danger", "details", "code-group", "note"]
            .iter()
            .any(|kind| line.strip_prefix("::: ").is_some_and(|rest| rest.starts_with(kind)));
        let is_marked = INSERTS
            .iter()
            .any(|mark| line.trim_start_matches(['<', '!', '-', ' ']).starts_with(mark) || line.starts_with(mark));
        let is_live =
            || line.starts_with("```{") || !document.is_inert(Span::of(line, text)) || line.starts_with("<!--");
        (is_component || (is_marked && !is_frame)) && is_live()
    };
    Anchors { has_inserts: text.lines().any(inserts), scope }
}

impl SurfaceFile<'_> {
    pub fn anchors(&self) -> Rc<Anchors> {
        self.reading.kept.get(|| of(self.text, self.document()))
    }
}
