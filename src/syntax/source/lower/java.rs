//! Java.

use super::braces::strings::Quoting;
use super::braces::{self, Dialect, members};
use crate::syntax::SyntaxError;
use crate::syntax::source::code::Code;

static JAVA: Dialect = Dialect {
    quoting,
    nests_comments: false,
    has_block_docs: false,
    has_directives: false,
    has_hash_comments: false,
    respelt: &[],
    ends_at_line: false,
    declaration: |parser| members::declaration(parser, members::annotations),
    operand: |parser| members::annotation(parser).or_else(|| members::creation(parser, false)),
    braces: |_, code| Err(code),
};

pub fn lower(_path: &str, text: &str) -> Result<Code, SyntaxError> {
    braces::lower(text, &JAVA)
}

fn quoting(rest: &str) -> Option<Quoting> {
    let text_block = || Quoting { has_escapes: true, is_indented: true, ..Quoting::raw(3, "\"\"\"") };
    rest.starts_with("\"\"\"").then(text_block).or_else(|| Quoting::plain(rest))
}
