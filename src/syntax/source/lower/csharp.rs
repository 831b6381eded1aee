//! C#.

use super::braces::strings::Quoting;
use super::braces::{self, Dialect, Parser, members};
use crate::syntax::SyntaxError;
use crate::syntax::source::code::{Code, Kind};

static CSHARP: Dialect = Dialect {
    quoting,
    nests_comments: false,
    has_block_docs: false,
    has_directives: true,
    has_hash_comments: false,
    respelt: &[],
    ends_at_line: false,
    declaration: |parser| members::declaration(parser, attributes),
    operand: |parser| parser.attempt(name_of).or_else(|| members::creation(parser, true)),
    braces: |_, code| Err(code),
};

pub fn lower(_path: &str, text: &str) -> Result<Code, SyntaxError> {
    braces::lower(text, &CSHARP)
}

/// `"…"`, `@"…"` and `"""…"""`, each perhaps after `$`.
fn quoting(rest: &str) -> Option<Quoting> {
    const LONGEST_PREFIX: usize = 8;
    let prefix = &rest[..rest.bytes().take(LONGEST_PREFIX).take_while(|byte| b"$@".contains(byte)).count()];
    let quotes = rest[prefix.len()..].bytes().take(LONGEST_PREFIX).take_while(|byte| *byte == b'"').count();
    let hole = Some("{".repeat(prefix.matches('$').count())).filter(|hole| !hole.is_empty());
    let is_verbatim = prefix.contains('@');
    match quotes {
        0 => None,
        3.. if !is_verbatim => {
            Some(Quoting { hole, is_indented: true, ..Quoting::raw(prefix.len() + quotes, &"\"".repeat(quotes)) })
        }
        _ => Some(Quoting {
            hole,
            has_escapes: !is_verbatim,
            doubles_quotes: is_verbatim,
            ..Quoting::raw(prefix.len() + 1, "\"")
        }),
    }
}

/// Doc comments, and `[A, B(…)]`.
fn attributes(parser: &mut Parser) -> Vec<Code> {
    let attribute = |this: &mut Parser| {
        this.attempt(|this| this.word().and_then(|_| this.eat(&[":"])));
        let (start, path) = (this.start(), this.type_name()?);
        let name = braces::name(path.last_name().trim_end_matches("Attribute"), path.span);
        let arguments = this.group(b'(').map(Parser::arguments).unwrap_or_default();
        Some(this.code(start, Kind::Call(Box::new(name), arguments)))
    };
    let next = || parser.doc().map(|doc| vec![doc]).or_else(|| Some(parser.group(b'[')?.each(attribute)));
    std::iter::from_fn(next).flatten().collect()
}

/// `nameof(Lend)` is the text "Lend".
fn name_of(parser: &mut Parser) -> Option<Code> {
    let last = parser.eat(&["nameof"]).and_then(|_| parser.group(b'('))?.rest().last()?;
    Some(Code::text(last.span, last.word()?))
}
