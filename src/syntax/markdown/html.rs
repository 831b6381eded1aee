//! The little that matters in a block of HTML: comments, tables, lists, headings, and names in code or bold.

use super::{Inline, InlineKind};
use crate::text::Span;

#[derive(Default)]
pub struct Markup {
    pub inlines: Vec<Inline>,
    pub comments: Vec<Span>,
    pub summary: Option<Span>,
    /// Each tag that shapes the text, with the text up to the next. Empty unless there is a table, a list or a heading.
    pub parts: Vec<(Element, Span)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Element {
    Table,
    Row,
    Cell {
        is_header: bool,
    },
    List,
    ListEnd,
    Item,
    Heading(u8),
    /// The end of any other, or the start of the block.
    End,
}

/// A `<summary>` counts as the lowest heading.
pub const SUMMARY_LEVEL: u8 = 7;

/// The element whose tag `text` starts with, and the tag's length.
fn element_at(text: &str) -> Option<(Element, usize)> {
    let tag = until(text.strip_prefix('<')?, ">")?;
    let element = match &*tag.split_whitespace().next()?.to_ascii_lowercase() {
        "table" => Element::Table,
        "tr" => Element::Row,
        "td" => Element::Cell { is_header: false },
        "th" => Element::Cell { is_header: true },
        "ul" | "ol" | "dl" => Element::List,
        "/ul" | "/ol" | "/dl" => Element::ListEnd,
        "li" | "dt" => Element::Item,
        "summary" => Element::Heading(SUMMARY_LEVEL),
        name @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => Element::Heading(name.as_bytes()[1] - b'0'),
        "/table" | "/tr" | "/td" | "/th" | "thead" | "/thead" | "tbody" | "/tbody" | "/li" | "/dt" | "dd" | "/dd"
        | "/summary" | "/h1" | "/h2" | "/h3" | "/h4" | "/h5" | "/h6" => Element::End,
        _ => return None,
    };
    Some((element, tag.len() + 2))
}

/// The text between two tags, without the tags that only wrap it, such as `<p>` and `<a href="…">`.
fn unwrapped(text: &str) -> &str {
    let mut text = text.trim();
    while let Some((tag, rest)) = text.strip_prefix('<').and_then(|rest| rest.split_once('>'))
        && inline_kind(&format!("</{tag}>")).is_none()
    {
        text = rest.trim_start();
    }
    text
}

/// Longer content is no name, and looking further for a closing mark would be quadratic.
const MAX_INLINE_BYTES: usize = 400;

/// Backticks and stars too: skills wrap Markdown in XML-like tags, and agents read it as Markdown.
const PAIRS: [(&str, &str, InlineKind); 5] = [
    ("<code>", "</code>", InlineKind::Code),
    ("<strong>", "</strong>", InlineKind::Strong),
    ("<b>", "</b>", InlineKind::Strong),
    ("`", "`", InlineKind::Code),
    ("**", "**", InlineKind::Strong),
];

pub fn inline_kind(closing_tag: &str) -> Option<InlineKind> {
    PAIRS.iter().find(|(_, close, _)| *close == closing_tag).map(|pair| pair.2)
}

fn until<'a>(text: &'a str, close: &str) -> Option<&'a str> {
    text[..text.floor_char_boundary(MAX_INLINE_BYTES)].split_once(close).map(|(content, _)| content)
}

pub fn scan(text: &str, block: Span) -> Markup {
    let mut markup = Markup::default();
    let mut rest = block.slice(text);
    let mut parts = vec![(Element::End, block)];
    while let Some(at) = rest.find(['<', '`', '*']) {
        rest = &rest[at..];
        let start = Span::of(rest, text).start();
        let mut consumed = 1;
        if rest.starts_with("<!--") {
            consumed = rest.find("-->").map_or(rest.len(), |end| end + 3);
            markup.comments.push(Span::new(start, start + consumed));
        } else if let Some(fenced) = rest.strip_prefix("```") {
            consumed = fenced.find("```").map_or(rest.len(), |end| end + 6);
        } else if let Some((element, length)) = element_at(rest) {
            consumed = length;
            parts.last_mut().into_iter().for_each(|(_, open)| *open = Span::new(open.start(), start));
            parts.push((element, Span::new(start + length, block.end())));
        } else if let Some(&(open, close, kind)) = PAIRS.iter().find(|(open, ..)| rest.starts_with(open))
            && let Some(content) = until(&rest[open.len()..], close).filter(|content| !content.contains('\n'))
        {
            let length = open.len() + content.len() + close.len();
            markup.inlines.push(Inline {
                kind,
                span: Span::of(content.trim(), text),
                outer: Span::new(start, start + length),
            });
            consumed = if content.contains(['<', '`']) && kind == InlineKind::Strong { open.len() } else { length };
        }
        rest = &rest[consumed..];
    }
    let is_summary = |element: &Element| *element == Element::Heading(SUMMARY_LEVEL);
    if parts.iter().any(|(element, _)| *element != Element::End && !is_summary(element)) {
        let trimmed = |(element, span): (Element, Span)| (element, Span::of(unwrapped(span.slice(text)), text));
        markup.parts = parts.into_iter().map(trimmed).collect();
    } else {
        let summary = parts.iter().rfind(|(element, _)| is_summary(element));
        markup.summary = summary.map(|(_, span)| Span::of(span.slice(text).trim(), text));
    }
    markup
}
