//! The entries of a list of tools that is kept by hand: how to take one out, and write another in its style.

use super::kinds::tool::ToolMention;
use crate::surface::SurfaceFile;
use crate::surface::tool::Tool;
use crate::syntax::markdown::{Block, BlockKind, Document};
use crate::text::prose::{self, line_start};
use crate::text::{Span, markup};

/// One tool's row, item or section.
pub struct Row<'f> {
    text: &'f str,
    document: &'f Document,
    block: &'f Block,
    name: Span,
    /// Whole lines.
    pub span: Span,
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |end| at + end + 1)
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// With the lines that are indented under it.
fn item_end(text: &str, start: usize, block: &Block) -> usize {
    let (own, mut end) = (indent(&text[start..line_end(text, start)]), line_end(text, block.span.end()));
    let below = text[end..].split_inclusive('\n').take_while(|line| line.trim().is_empty() || indent(line) > own);
    below.filter(|line| !line.trim().is_empty()).for_each(|line| end = Span::of(line, text).end());
    end
}

impl<'f> Row<'f> {
    /// Nothing unless the mention leads one, and what it leads is plain Markdown.
    pub fn of(file: &'f SurfaceFile, mention: &ToolMention) -> Option<Self> {
        let (text, blocks, id) = (file.text, &file.document().blocks, mention.block.filter(|_| mention.detail.leads)?);
        let (block, start) = (&blocks[id], line_start(text, mention.span.start()));
        let line = text[start..].trim_start_matches([' ', '\t']);
        let end = match (block.kind, block.heading_level()) {
            (BlockKind::Cell { is_header: false, .. }, _) if line.starts_with('|') => line_end(text, start),
            (BlockKind::Item, _) if !line.starts_with(['<', '>']) => item_end(text, start, block),
            (_, Some(_)) if line.starts_with('#') => file.document().section_end(text, id),
            _ => return None,
        };
        Some(Self { text, document: file.document(), block, name: mention.span, span: Span::new(start, end) })
    }

    pub fn name(&self) -> &'f str {
        self.name.slice(self.text)
    }

    /// Those of one list have the same.
    pub fn style(&self) -> std::mem::Discriminant<BlockKind> {
        std::mem::discriminant(&self.block.kind)
    }

    fn header(&self) -> Vec<String> {
        let (text, document) = (self.text, self.document);
        let start = document.header_of(self.block).map(|id| line_start(text, document.blocks[id].span.start()));
        start.map_or_else(Vec::new, |start| markup::cells(&text[start..line_end(text, start)]))
    }

    /// The marks around the name, without a link, which would be to this tool's own section.
    fn dressed(&self, name: &str) -> String {
        let before = &self.text[..self.name.start()];
        let marks = &before[before.trim_end_matches(['`', '*']).len()..];
        let is_closed = self.text[self.name.end()..].starts_with(&marks.chars().rev().collect::<String>());
        match if is_closed { marks } else { "`" } {
            marks if marks.contains('`') && !name.contains(['`', '\n']) => {
                format!("{marks}{name}{}", marks.chars().rev().collect::<String>())
            }
            marks => format!("{marks}{}{marks}", markup::text(name)),
        }
    }

    fn cells_for(&self, line: &str, tool: &Tool, summary: &str) -> String {
        let BlockKind::Cell { column, .. } = self.block.kind else { return String::new() };
        let (header, column, old) = (self.header(), usize::from(column), markup::cells(line));
        let is_about = |title: &String| {
            ["descr", "purpose", "what", "summary"].iter().any(|word| title.to_lowercase().contains(word))
        };
        let about = header.iter().position(is_about).unwrap_or(column + 1);
        let widths: Vec<usize> =
            line.replace("\\|", "..").split('|').skip(1).map(|cell| cell.chars().count().saturating_sub(2)).collect();
        let is_padded = line.contains("  |");
        let cell = |at: usize| {
            let text = if at == column {
                self.dressed(tool.name())
            } else if at == about {
                summary.to_owned()
            } else {
                String::new()
            };
            format!(
                " {:width$} |",
                text.replace('|', "\\|"),
                width = widths.get(at).copied().filter(|_| is_padded).unwrap_or_default()
            )
        };
        format!("{}|{}", &line[..indent(line)], (0..old.len()).map(cell).collect::<String>())
    }

    /// An entry for `tool`, to stand next to this one.
    pub fn like_this(&self, tool: &Tool) -> String {
        let (text, end) = (self.text, markup::line_break(self.text));
        let line = text[self.span.start()..line_end(text, self.span.start())].trim_end();
        let sentence = prose::first_sentence(tool.description().map_or("", |one| one.text));
        let summary = markup::text(&sentence);
        let lead = text[self.span.start()..self.name.start()].trim_end_matches(['`', '*', '[']);
        let after = text.get(self.name.end()..self.span.start() + line.len()).unwrap_or_default();
        match self.block.kind {
            BlockKind::Cell { .. } => self.cells_for(line, tool, &summary) + end,
            BlockKind::Item => {
                let after = after
                    .split_once(')')
                    .filter(|_| after.trim_start_matches(['`', '*']).starts_with([']', '(']))
                    .map_or(after, |(_, rest)| rest);
                let after = after.trim_start_matches(['`', '*']);
                let joint = &after[..after.len() - after.trim_start_matches([' ', ':', '-', '–', '—']).len()];
                let said = if joint.trim().is_empty() || summary.is_empty() {
                    String::new()
                } else {
                    format!("{joint}{summary}")
                };
                format!("{lead}{}{said}{end}", self.dressed(tool.name()))
            }
            _ => {
                let said =
                    if sentence.is_empty() { sentence } else { format!("{}{end}{end}", markup::paragraph(&sentence)) };
                let marks = lead.split(' ').next().unwrap_or_default();
                format!("{marks} {}{end}{end}{said}", self.dressed(tool.name()))
            }
        }
    }
}
