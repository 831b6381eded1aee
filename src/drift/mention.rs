//! A place where a file names something that could go stale. It borrows nothing, so it can outlive a run.

use std::cell::OnceCell;

use super::kinds::path::Written;
use super::kinds::script::Invocation;
use super::kinds::tool::Naming;
use crate::surface::{FileId, Place, SurfaceFile};
use crate::syntax::markdown::BlockId;
use crate::text::Span;

/// How a name is set in its file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Code,
    Strong,
    /// Plain text that is the whole of a heading or a cell, or that leads a list item.
    Label,
    Prose,
    Fenced,
    /// The name in a `tools/call` example.
    Request,
    /// An item of `allowed-tools`, or of a client's permissions.
    Allowed,
    /// An item of a list in JSON or frontmatter.
    Listed,
}

#[derive(Debug, Clone)]
pub struct Mention<Detail> {
    pub file: FileId,
    pub name: String,
    pub span: Span,
    /// With its delimiters, or the whole command that it is a word of.
    pub outer: Span,
    pub form: Form,
    pub block: Option<BlockId>,
    /// What else its spelling tells, which differs by kind.
    pub detail: Detail,
}

impl<Detail> Mention<Detail> {
    pub fn new(place: Place, name: impl Into<String>, form: Form, detail: Detail) -> Self {
        Self { file: place.file, name: name.into(), span: place.span, outer: place.span, form, block: None, detail }
    }

    pub fn within(self, block: BlockId, outer: Span) -> Self {
        Self { block: Some(block), outer, ..self }
    }

    pub fn place(&self) -> Place {
        Place { file: self.file, span: self.span }
    }
}

/// One file's mentions of one kind, found on first use.
pub struct Kept<Detail>(OnceCell<Vec<Mention<Detail>>>);

impl<Detail> Default for Kept<Detail> {
    fn default() -> Self {
        Self(OnceCell::new())
    }
}

impl<Detail: Clone> Kept<Detail> {
    /// `find` is given no more than the file, so what it finds holds for as long as the file does.
    pub fn or_find(&self, file: &SurfaceFile, find: fn(&SurfaceFile) -> Vec<Mention<Detail>>) -> Vec<Mention<Detail>> {
        let mut mentions = self.0.get_or_init(|| find(file)).clone();
        // Ids shift as other files come and go.
        mentions.iter_mut().for_each(|mention| mention.file = file.id);
        mentions
    }
}

/// The kinds that take a pass over the text to find. The others are picked from the file's links and commands.
#[derive(Default)]
pub struct KeptMentions {
    pub paths: Kept<Written>,
    pub scripts: Kept<Invocation>,
    pub identifiers: Kept<()>,
    pub tools: Kept<Naming>,
}
