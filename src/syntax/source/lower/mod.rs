//! From a file's text to `Code`, a module a language.

mod braces;
pub mod csharp;
pub mod go;
pub mod java;
pub mod kotlin;
pub mod php;
pub mod python;
pub mod ruby;
pub mod rust;
pub mod typescript;

use super::code::{Code, Kind};
use crate::limits::MAX_NESTING;
use crate::syntax::SyntaxError;
use crate::text::Span;
pub use braces::field_name;

/// For a file that is no code: one empty object, at which its reader is called.
pub fn whole_text(_path: &str, text: &str) -> Result<Code, SyntaxError> {
    Ok(Code::new(Span::new(0, text.len()), Kind::Object(Vec::new())))
}

/// The name of the call that stands for code that could not be read.
pub const UNREAD: &str = "…";

fn unread(span: Span) -> Code {
    braces::call(UNREAD, span, Vec::new())
}

/// Gathers what a parser's visitor meets, and stops it at the limit of nesting.
#[derive(Default)]
pub struct Collector {
    pub found: Vec<Code>,
    depth: usize,
    too_deep: Option<Span>,
}

pub trait Lowering: Sized {
    fn collector(&mut self) -> &mut Collector;

    /// What `visit` meets.
    fn inside(&mut self, span: Span, visit: impl FnOnce(&mut Self)) -> Vec<Code> {
        // A level of the text is up to two of the tree.
        if self.collector().depth == 2 * MAX_NESTING {
            self.collector().too_deep.get_or_insert(span);
            return Vec::new();
        }
        let outer = std::mem::take(&mut self.collector().found);
        self.collector().depth += 1;
        visit(self);
        self.collector().depth -= 1;
        std::mem::replace(&mut self.collector().found, outer)
    }

    /// The one thing that `visit` meets.
    fn one(&mut self, span: Span, visit: impl FnOnce(&mut Self)) -> Code {
        let mut found = self.inside(span, visit);
        if found.len() == 1 { found.remove(0) } else { Code::new(span, Kind::Other(found)) }
    }

    fn push(&mut self, span: Span, kind: Kind) {
        self.collector().found.push(Code::new(span, kind));
    }

    fn finish(mut self, span: Span) -> Result<Code, SyntaxError> {
        let Collector { found, too_deep, .. } = std::mem::take(self.collector());
        too_deep.map_or(Ok(Code::new(span, Kind::Other(found))), |span| Err(SyntaxError::too_deep(span)))
    }
}
