//! Turns the parser's events into blocks.

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::html::{self, Element, SUMMARY_LEVEL};
use super::{Block, BlockId, BlockKind, Comment, Document, Inline, InlineKind, mkdocs};
use crate::text::Span;

/// Parses `text` from `start`. In MDX, indenting makes no code block.
pub fn parse(text: &str, start: usize, is_mdx: bool) -> Document {
    let (written, text) = (text, &*mkdocs::as_lists(text));
    let body = text[start..].trim_start_matches('\u{feff}');
    let base = Span::of(body, text).start();
    let mut builder = Builder { text, written, is_mdx, ..Builder::default() };
    for (event, range) in
        Parser::new_ext(body, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).into_offset_iter()
    {
        builder.take(event, Span::from(range).shifted(base));
    }
    builder.close();
    builder.document
}

#[derive(Default)]
struct List {
    intro: Option<BlockId>,
    first_item: Option<BlockId>,
    /// The current item's first text, once it has come.
    item: Option<BlockId>,
}

#[derive(Default)]
struct Table {
    intro: Option<BlockId>,
    /// The first cell of each column.
    tops: Vec<BlockId>,
    row_start: BlockId,
    /// How many cells the current row has so far.
    columns: u16,
    in_head: bool,
}

#[derive(Default)]
struct Builder<'a> {
    /// What the parser reads, and the same as the file has it.
    text: &'a str,
    written: &'a str,
    is_mdx: bool,
    document: Document,
    /// Whether the last block still takes text.
    is_open: bool,
    heading: Option<BlockId>,
    lists: Vec<List>,
    /// For each list that the parser has open, whether it only stands for MkDocs containers.
    containers: Vec<bool>,
    /// How many of `lists` HTML opened.
    html_lists: usize,
    table: Table,
    /// Comments from this index on wait for the block that they cover.
    uncovered: usize,
    /// Where an inline `<code>` or `<b>` opened.
    open_tag: Option<Span>,
}

impl Builder<'_> {
    fn take(&mut self, event: Event, span: Span) {
        match event {
            Event::Start(tag) => self.start(&tag, span),
            Event::End(TagEnd::List(_)) if self.containers.pop() == Some(false) => drop(self.lists.pop()),
            Event::End(TagEnd::TableHead) => self.table.in_head = false,
            Event::End(TagEnd::Strong | TagEnd::Emphasis | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image) => {}
            Event::End(_) | Event::Rule => self.close(),
            Event::Code(_) => {
                let content = span.slice(self.text).trim_matches('`').trim();
                self.inline(InlineKind::Code, Span::of(content, self.text), span);
            }
            Event::InlineHtml(_) => self.inline_html(span),
            _ => self.extend(span),
        }
    }

    fn start(&mut self, tag: &Tag, span: Span) {
        let inner = |width: usize| Span::new(span.start() + width, span.end().saturating_sub(width));
        match tag {
            Tag::Strong => return self.inline(InlineKind::Strong, inner(2), span),
            Tag::Strikethrough => return self.inline(InlineKind::Struck, inner(2), span),
            Tag::Emphasis => return self.extend(span),
            Tag::Link { link_type, dest_url, .. } => return self.link(InlineKind::Link, *link_type, dest_url, span),
            Tag::Image { link_type, dest_url, .. } => return self.link(InlineKind::Image, *link_type, dest_url, span),
            _ => self.close(),
        }
        if !(matches!(tag, Tag::HtmlBlock) && span.slice(self.text).trim_end().ends_with("-->")) {
            self.cover(span);
        }
        match tag {
            Tag::Heading { level, .. } => self.open(BlockKind::Heading(*level as u8), span),
            Tag::CodeBlock(CodeBlockKind::Indented) if self.is_mdx => self.open(BlockKind::Html, span),
            Tag::CodeBlock(kind) => {
                let info = span.slice(self.text).trim_start_matches(['`', '~', ' ']);
                let length =
                    if kind.is_fenced() { info.bytes().take_while(u8::is_ascii_alphanumeric).count() } else { 0 };
                self.open(BlockKind::Fence { language: Span::of(&info[..length], self.text) }, span);
            }
            Tag::HtmlBlock => self.open(BlockKind::Html, span),
            Tag::List(_) => {
                let is_container = mkdocs::opens_container(span.slice(self.written));
                self.containers.push(is_container);
                if !is_container {
                    self.start_list();
                }
            }
            Tag::Item if self.containers.last() == Some(&false) => self.start_item(),
            Tag::Table(_) => self.start_table(),
            Tag::TableRow => self.table.columns = 0,
            Tag::TableCell => self.start_cell(self.table.in_head, span),
            _ => {}
        }
    }

    fn start_list(&mut self) {
        self.lists.push(List { intro: self.introducing(), ..List::default() });
    }

    fn start_item(&mut self) {
        self.lists.last_mut().into_iter().for_each(|list| list.item = None);
    }

    fn start_table(&mut self) {
        self.table = Table { intro: self.introducing(), in_head: true, ..Table::default() };
    }

    fn start_cell(&mut self, is_header: bool, at: Span) {
        let (id, column) = (self.document.blocks.len(), self.table.columns);
        if column == 0 {
            self.table.row_start = id;
        }
        if self.table.tops.len() == usize::from(column) {
            self.table.tops.push(id);
        }
        self.table.columns = column.saturating_add(1);
        self.open(BlockKind::Cell { column, is_header }, at);
    }

    fn introducing(&self) -> Option<BlockId> {
        let last = self.document.blocks.len().checked_sub(1)?;
        let block = &self.document.blocks[last];
        let is_own_item = self.lists.last().is_some_and(|list| list.item == Some(last));
        (block.kind == BlockKind::Paragraph || is_own_item).then_some(last)
    }

    fn cover(&mut self, span: Span) {
        self.document.comments[self.uncovered..].iter_mut().for_each(|comment| comment.covers = span);
        self.uncovered = self.document.comments.len();
    }

    /// Starts an empty block, which takes its span from the text that follows.
    fn open(&mut self, kind: BlockKind, at: Span) {
        let id = self.document.blocks.len();
        let inlines = self.document.inlines.len();
        let mut block = Block {
            kind,
            span: Span::new(at.start(), at.start()),
            heading: self.heading,
            parent: self.lists.iter().rev().take(2).find_map(|list| list.item),
            intro: None,
            series: None,
            inlines: inlines..inlines,
        };
        match (kind, self.lists.last_mut()) {
            (BlockKind::Heading(level), _) => block.heading = self.enter_heading(level, id),
            (BlockKind::Cell { column, .. }, _) => {
                block.series = self.table.tops.get(usize::from(column)).copied();
                block.parent = (column > 0).then_some(self.table.row_start).or(block.parent);
                block.intro = self.table.intro;
            }
            (BlockKind::Paragraph, Some(list)) if list.item.is_none() => {
                list.item = Some(id);
                (block.kind, block.intro) = (BlockKind::Item, list.intro);
                block.series = Some(*list.first_item.get_or_insert(id));
            }
            (BlockKind::Fence { .. }, _) => block.intro = self.introducing(),
            _ => {}
        }
        self.document.blocks.push(block);
        self.is_open = true;
    }

    /// Makes `id` the current heading, and gives the heading above it.
    fn enter_heading(&mut self, level: u8, id: BlockId) -> Option<BlockId> {
        let blocks = &self.document.blocks;
        let mut above = std::iter::successors(self.heading.replace(id), |&id| blocks[id].heading);
        above.find(|&id| matches!(blocks[id].kind, BlockKind::Heading(higher) if higher < level))
    }

    fn extend(&mut self, span: Span) {
        if !self.is_open {
            self.open(BlockKind::Paragraph, span);
        }
        if let Some(block) = self.document.blocks.last_mut() {
            let start = if block.span.is_empty() { span.start() } else { block.span.start() };
            block.span = Span::new(start, span.end().max(block.span.end()));
        }
    }

    fn inline(&mut self, kind: InlineKind, span: Span, outer: Span) {
        self.extend(outer);
        self.document.inlines.push(Inline { kind, span, outer });
    }

    fn link(&mut self, kind: InlineKind, link_type: LinkType, destination: &str, outer: Span) {
        let is_borrowed = self.text.as_bytes().as_ptr_range().contains(&destination.as_ptr());
        // A destination with escapes is not a slice of the text, and is left alone.
        if is_borrowed && !matches!(link_type, LinkType::Autolink | LinkType::Email) {
            self.inline(kind, Span::of(destination, self.text), outer);
        } else {
            self.extend(outer);
        }
    }

    fn inline_html(&mut self, span: Span) {
        self.extend(span);
        let tag = span.slice(self.text);
        if tag.starts_with("<!--") {
            self.document.comments.push(Comment { span, covers: span });
        } else if !tag.starts_with("</") {
            self.open_tag = Some(span);
        } else if let Some((kind, opening)) = html::inline_kind(tag).zip(self.open_tag.take()) {
            self.inline(kind, Span::new(opening.end(), span.start()), Span::new(opening.start(), span.end()));
        }
    }

    fn close(&mut self) {
        if !std::mem::take(&mut self.is_open) {
            return;
        }
        self.open_tag = None;
        let id = self.document.blocks.len() - 1;
        let Block { kind, span, .. } = self.document.blocks[id];
        if kind == BlockKind::Html {
            return self.close_html(id, span);
        }
        self.cover(span);
        self.document.blocks[id].inlines.end = self.document.inlines.len();
    }

    fn close_html(&mut self, id: BlockId, span: Span) {
        let markup = html::scan(self.text, span);
        // A comment may be followed, with no blank line, by text of the same HTML block.
        let comments = markup
            .comments
            .iter()
            .map(|&comment| Comment { span: comment, covers: Span::new(comment.end(), span.end()) });
        self.document.comments.extend(comments);
        if !span.slice(self.text).trim_end().ends_with("-->") {
            self.uncovered = self.document.comments.len();
        }
        if !markup.parts.is_empty() {
            self.document.blocks.pop();
            return self.add_html_parts(&markup);
        }
        self.document.inlines.extend(markup.inlines);
        self.document.blocks[id].inlines.end = self.document.inlines.len();
        if let Some(summary) = markup.summary {
            let heading = self.enter_heading(SUMMARY_LEVEL, id);
            let block = &mut self.document.blocks[id];
            (block.kind, block.heading, block.span) = (BlockKind::Heading(SUMMARY_LEVEL), heading, summary);
        }
    }

    /// Tables, lists and headings in HTML become the blocks that Markdown's do.
    fn add_html_parts(&mut self, markup: &html::Markup) {
        let mut inlines = markup.inlines.iter().peekable();
        for &(element, text) in &markup.parts {
            match element {
                Element::Table => self.start_table(),
                Element::Row => self.table.columns = 0,
                Element::Cell { is_header } => self.start_cell(is_header, text),
                Element::List => {
                    self.html_lists += 1;
                    self.start_list();
                }
                Element::ListEnd if self.html_lists > 0 => {
                    self.html_lists -= 1;
                    self.lists.pop();
                }
                Element::Item => self.start_item(),
                Element::Heading(level) => self.open(BlockKind::Heading(level), text),
                Element::ListEnd | Element::End => {}
            }
            if !text.is_empty() {
                self.extend(text);
            }
            let own = std::iter::from_fn(|| inlines.next_if(|inline| inline.outer.start() < text.end()));
            self.document.inlines.extend(own.filter(|inline| text.contains(inline.outer)));
            if let Some(block) = self.document.blocks.last_mut().filter(|_| std::mem::take(&mut self.is_open)) {
                block.inlines.end = self.document.inlines.len();
            }
        }
    }
}
