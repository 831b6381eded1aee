//! The attributes of the HTML in a page.

use super::{BlockKind, Document};
use crate::text::Span;

pub struct Attribute<'t> {
    pub element: &'t str,
    pub key: &'t str,
    pub value: &'t str,
}

/// A longer tag has its image inside it.
const MAX_TAG_BYTES: usize = 1000;

impl Document {
    /// Whether the text at `span` is shown as code, or not at all.
    pub fn is_inert(&self, span: Span) -> bool {
        let is_code = |id: usize| {
            let block = &self.blocks[id];
            (matches!(block.kind, BlockKind::Fence { .. }) && block.span.contains(span))
                || self.code_spans(block).any(|code| code.outer.contains(span))
        };
        let comment = self.comments.partition_point(|comment| comment.span.start() <= span.start()).checked_sub(1);
        self.block_before(span).is_some_and(is_code) || comment.is_some_and(|at| self.comments[at].span.contains(span))
    }

    /// The last block that starts at or before `span`.
    pub fn block_before(&self, span: Span) -> Option<usize> {
        self.blocks.partition_point(|block| block.span.start() <= span.start()).checked_sub(1)
    }

    pub fn attributes<'t>(&self, text: &'t str) -> Vec<Attribute<'t>> {
        let mut found = Vec::new();
        for at in memchr::memchr_iter(b'<', text.as_bytes()) {
            let rest = &text[at + 1..text.floor_char_boundary(at + MAX_TAG_BYTES)];
            let tag = rest.split(['>', '<']).next().unwrap_or_default();
            let Some((element, mut rest)) = tag.split_once(char::is_whitespace) else { continue };
            if !element.starts_with(char::is_alphabetic) || self.is_inert(Span::new(at, at + 1)) {
                continue;
            }
            while let Some((key, after)) = rest.split_once('=') {
                let after = after.trim_start();
                let quote = after.chars().next().filter(|first| matches!(first, '"' | '\''));
                let written = &after[quote.map_or(0, char::len_utf8)..];
                let (value, left) = written.split_once(quote.unwrap_or(' ')).unwrap_or((written, ""));
                found.extend(key.split_whitespace().next_back().map(|key| Attribute { element, key, value }));
                rest = left;
            }
        }
        found
    }
}
