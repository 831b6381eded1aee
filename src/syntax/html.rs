//! The little that matters in a block of HTML: comments, a summary, and names in code or bold.

use super::markdown::{Inline, InlineKind};
use crate::text::Span;

#[derive(Default)]
pub struct Markup {
    pub inlines: Vec<Inline>,
    pub comments: Vec<Span>,
    pub summary: Option<Span>,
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
    while let Some(at) = rest.find(['<', '`', '*']) {
        rest = &rest[at..];
        let start = Span::of(rest, text).start();
        let mut consumed = 1;
        if rest.starts_with("<!--") {
            consumed = rest.find("-->").map_or(rest.len(), |end| end + 3);
            markup.comments.push(Span::new(start, start + consumed));
        } else if let Some(fenced) = rest.strip_prefix("```") {
            consumed = fenced.find("```").map_or(rest.len(), |end| end + 6);
        } else if let Some(summary) = rest.strip_prefix("<summary>") {
            markup.summary = until(summary, "</summary>").map(|summary| Span::of(summary.trim(), text));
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
    markup
}
