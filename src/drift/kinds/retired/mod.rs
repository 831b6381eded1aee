//! The names of the tools and parameters that a change took away. Since it is known what they were, every occurrence
//! is a mention, whatever its form.

pub mod descriptions;
pub mod entry;
pub mod parameter;
pub mod strings;
pub mod tool;

use crate::drift::mention::{Form, Mention};
use crate::drift::pipeline::{Page, reported};
use crate::surface::kind::FileKind;
use crate::surface::{Place, SurfaceFile};
use crate::syntax::markdown::{Block, BlockKind, InlineKind};
use crate::text::Span;
use crate::text::names;
use crate::text::paths::has_known_extension;

/// Where a page surely names a retired tool or parameter, so that no rule needs to say more.
pub fn sure_places(page: Page) -> Vec<Place> {
    let tools = reported::<tool::OldToolName>(page).map(|one| (one.mention.place(), one.judgement));
    let parameters = reported::<parameter::OldParameterName>(page).map(|one| (one.mention.place(), one.judgement));
    tools.chain(parameters).filter(|(_, judgement)| judgement.is_sure()).map(|(place, _)| place).collect()
}

pub fn may_mention(kind: FileKind) -> bool {
    kind.is_markdown() || super::setting::is_settings(kind)
}

/// `list_loans` and `listLoans` can be no words of a sentence. `list` and `check-in` can.
pub fn is_coined(name: &str) -> bool {
    !name.contains('-') && names::split(name).len() > 1
}

/// It is a folder or a file, or a part of an address.
pub fn is_in_path(text: &str, span: Span) -> bool {
    let is_path_part = |c: char| c.is_ascii_alphanumeric() || "._-/:".contains(c);
    let (head, tail) = (&text[..span.start()], &text[span.end()..]);
    let head = &head[head.trim_end_matches(is_path_part).len()..];
    let tail = &tail[..tail.len() - tail.trim_start_matches(is_path_part).len()];
    // `server/name` is one way to qualify a tool.
    head.matches('/').count() > 1
        || tail.starts_with('/')
        || has_known_extension(&format!("x{}", tail.trim_end_matches(['.', ':'])))
}

/// Nothing in a comment, or in a link's destination, which is a path or follows its heading.
pub fn mention_at(file: &SurfaceFile, span: Span) -> Option<Mention<()>> {
    let mention = |form| Mention::new(file.at(span), span.slice(file.text), form, ());
    if is_in_path(file.text, span) {
        return None;
    }
    if !file.kind.is_markdown() {
        return Some(mention(Form::Listed));
    }
    let document = file.document();
    if document.comments.iter().any(|comment| comment.span.contains(span)) {
        return None;
    }
    let Some(id) = document.blocks.iter().rposition(|block| block.span.contains(span)) else {
        return file.frontmatter().is_some_and(|top| span.end() <= top.body_start).then(|| mention(Form::Listed));
    };
    let block = &document.blocks[id];
    let inline = document.inlines_of(block).iter().rfind(|inline| inline.span.contains(span));
    let is_whole =
        inline.is_some_and(|inline| inline.span.slice(file.text).trim_end_matches(['(', ')']).len() == span.len());
    let outer = inline.filter(|_| is_whole).map_or(span, |inline| inline.outer);
    let form = match inline.map(|inline| inline.kind) {
        Some(InlineKind::Link | InlineKind::Image) => return None,
        Some(InlineKind::Code) if is_whole => Form::Code,
        Some(InlineKind::Code) => Form::Fenced,
        Some(InlineKind::Strong) if is_whole => Form::Strong,
        _ if matches!(block.kind, BlockKind::Fence { .. }) => Form::Fenced,
        _ if is_label(file.text, block, span) => Form::Label,
        _ => Form::Prose,
    };
    Some(mention(form).within(id, outer))
}

/// It opens its heading, item or cell, and no sentence goes on from it.
fn is_label(text: &str, block: &Block, span: Span) -> bool {
    let (head, tail) = (&text[block.span.start()..span.start()], &text[span.end()..block.span.end()]);
    block.kind != BlockKind::Paragraph
        && !head.contains(char::is_alphabetic)
        && !tail.trim_start().starts_with(char::is_alphanumeric)
}

pub fn is_quoted(text: &str, span: Span) -> bool {
    let quotes = ['"', '\'', '`'];
    text[..span.start()].ends_with(quotes) && text[span.end()..].trim_start_matches('\\').starts_with(quotes)
}
