//! Markdown as a flat list of the blocks that hold text, each knowing its heading, its list and what introduces it.

mod builder;
mod html;
mod likeness;
mod mkdocs;
mod tags;

use std::ops::Range;

use crate::text::Span;
use crate::text::prose::line_start;
pub use builder::parse;
use html::SUMMARY_LEVEL;
pub use likeness::show_the_same;

pub type BlockId = usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlockKind {
    Paragraph,
    /// A `<summary>` counts as the lowest level.
    Heading(u8),
    /// The first text of a list item.
    Item,
    Cell {
        column: u16,
        is_header: bool,
    },
    Fence {
        language: Span,
    },
    Html,
}

#[derive(Debug, Clone)]
pub struct Block {
    pub kind: BlockKind,
    /// The text, without list markers, `#` or fence lines.
    pub span: Span,
    /// The heading above it; for a heading, the one of a higher level.
    pub heading: Option<BlockId>,
    /// The list item that it is nested in; for a cell, the first of its row.
    pub parent: Option<BlockId>,
    /// The paragraph just before its list, table or fence.
    pub intro: Option<BlockId>,
    /// The first block of its list, or the header of its column.
    pub series: Option<BlockId>,
    pub inlines: Range<usize>,
}

impl Block {
    /// Nothing for a `<summary>`.
    pub fn heading_level(&self) -> Option<u8> {
        if let BlockKind::Heading(level @ ..SUMMARY_LEVEL) = self.kind { Some(level) } else { None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InlineKind {
    Code,
    Strong,
    Struck,
    /// The span is the destination as written.
    Link,
    Image,
}

#[derive(Debug, Clone, Copy)]
pub struct Inline {
    pub kind: InlineKind,
    /// The content.
    pub span: Span,
    /// With its delimiters.
    pub outer: Span,
}

#[derive(Debug, Clone, Copy)]
pub struct Comment {
    pub span: Span,
    /// The block, list or table that follows; for a comment inside a block, that block.
    pub covers: Span,
}

#[derive(Debug, Default)]
pub struct Document {
    pub blocks: Vec<Block>,
    pub inlines: Vec<Inline>,
    pub comments: Vec<Comment>,
}

impl Document {
    pub fn inlines_of(&self, block: &Block) -> &[Inline] {
        &self.inlines[block.inlines.clone()]
    }

    pub fn code_spans(&self, block: &Block) -> impl Iterator<Item = &Inline> {
        self.inlines_of(block).iter().filter(|inline| inline.kind == InlineKind::Code)
    }

    /// The words of a block outside its code, links and comments, without the marks around them.
    pub fn plain_words<'t>(&self, text: &'t str, block: &Block) -> impl Iterator<Item = &'t str> {
        let inlines = self.inlines_of(block).iter();
        let mut taken: Vec<Span> = inlines
            .filter(|inline| matches!(inline.kind, InlineKind::Code | InlineKind::Link | InlineKind::Image))
            .map(|inline| inline.outer)
            .chain(self.comments_in(block))
            .collect();
        taken.sort();
        taken.push(Span::new(block.span.end(), block.span.end()));
        let mut from = block.span.start();
        let gaps = taken.into_iter().map(move |span| {
            let gap = Span::new(from, span.start()).slice(text);
            from = from.max(span.end());
            gap
        });
        let words = gaps.flat_map(|gap| gap.split(|c: char| c.is_whitespace() || "，。、：（）".contains(c)));
        words.map(|word| word.trim_start_matches(['*', '(', '"']).trim_end_matches(['*', ')', '"', ',', ';', ':', '.']))
    }

    pub fn comments_in(&self, block: &Block) -> impl Iterator<Item = Span> {
        let first = self.comments.partition_point(|comment| comment.span.start() < block.span.start());
        self.comments[first..].iter().map(|comment| comment.span).take_while(|span| span.start() < block.span.end())
    }

    /// The header of a cell's column.
    pub fn header_of(&self, block: &Block) -> Option<BlockId> {
        block.series.filter(|&first| matches!(self.blocks[first].kind, BlockKind::Cell { is_header: true, .. }))
    }

    /// Where the line of the next heading of its level, or of a higher one, starts.
    pub fn section_end(&self, text: &str, heading: BlockId) -> usize {
        let level = self.blocks[heading].heading_level();
        let is_peer = |block: &&Block| block.heading_level().is_some_and(|own| Some(own) <= level);
        self.blocks[heading + 1..].iter().find(is_peer).map_or(text.len(), |next| line_start(text, next.span.start()))
    }

    /// The headings above a block, nearest first.
    pub fn headings_above(&self, block: &Block) -> impl Iterator<Item = &Block> + Clone {
        std::iter::successors(block.heading, |&id| self.blocks[id].heading).map(|id| &self.blocks[id])
    }
}
