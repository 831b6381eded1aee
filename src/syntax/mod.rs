//! Text in, trees with spans out. Broken input gives an error with its place and, where it can, a partial tree.

pub mod arguments;
pub mod call;
pub mod drawn_tree;
pub mod frontmatter;
pub mod gitignore;
pub mod json;
pub mod markdown;
pub mod openapi;
pub mod parsers;
pub mod plain;
pub mod saved;
pub mod shell;
pub mod source;
mod toml;
pub mod typed;
mod value;
pub mod yaml;

pub use value::{Data, Member, Value};

use crate::limits::MAX_NESTING;
use crate::text::Span;

#[derive(Debug, Clone)]
pub struct SyntaxError {
    pub span: Span,
    pub cause: String,
}

impl SyntaxError {
    pub fn new(span: Span, cause: impl Into<String>) -> Self {
        Self { span, cause: cause.into() }
    }

    pub fn too_deep(span: Span) -> Self {
        Self::new(span, format!("it is nested deeper than the limit of {MAX_NESTING} levels"))
    }
}
