//! PHP.

use super::braces::strings::Quoting;
use super::braces::{self, Dialect, Parser, declare, members};
use crate::syntax::SyntaxError;
use crate::syntax::source::code::{Class, Code, Field, Function, Kind, Variable};
use crate::text::Span;

const MODIFIERS: &[&str] = &["public", "private", "protected", "static", "final", "abstract", "readonly"];

static PHP: Dialect = Dialect {
    quoting,
    nests_comments: false,
    has_block_docs: true,
    has_directives: false,
    has_hash_comments: true,
    respelt: &[("->", "."), (".", "+"), ("\\", "::")],
    ends_at_line: false,
    declaration,
    operand,
    braces: |_, code| Err(code),
};

/// A template has any text between its pieces of code, so a file that cannot be read is at no fault.
pub fn lower(_path: &str, text: &str) -> Result<Code, SyntaxError> {
    let whole = Span::new(0, text.len());
    Ok(braces::lower(text, &PHP).unwrap_or_else(|_| Code::new(whole, Kind::Other(vec![super::unread(whole)]))))
}

fn quoting(rest: &str) -> Option<Quoting> {
    let with_variables = |quoting| Quoting { hole: Some("${".to_owned()), ..quoting };
    let document = || {
        Quoting::here_document(rest, "<<<").map(|own| if rest.starts_with("<<<'") { own } else { with_variables(own) })
    };
    Quoting::single(rest).or_else(|| Quoting::plain(rest).map(with_variables)).or_else(document)
}

/// Doc comments and attributes.
fn attributes(parser: &mut Parser) -> Vec<Code> {
    let attribute = |this: &mut Parser| {
        this.eat(&["::"]);
        let (start, path) = (this.start(), this.type_name()?);
        let arguments = this.group(b'(').map(Parser::arguments).unwrap_or_default();
        Some(this.code(start, Kind::Call(Box::new(path), arguments)))
    };
    let next = || {
        parser
            .doc()
            .map(|doc| vec![doc])
            .or_else(|| parser.attempt(|this| Some(this.eat(&["#"]).and_then(|_| this.group(b'['))?.each(attribute))))
    };
    std::iter::from_fn(next).flatten().collect()
}

fn declaration(parser: &mut Parser) -> Option<Vec<Code>> {
    if parser.eat(&["use", "namespace"]).is_some() {
        parser.until(|this| this.is_at_group(b'{'));
        return Some(parser.group(b'{').map(Parser::statements).unwrap_or_default());
    }
    let (before, decorators) = (parser.rest().len(), attributes(parser));
    let mut is_member = false;
    while parser.spelling(1) != "::" && parser.eat(MODIFIERS).is_some() {
        is_member = true;
    }
    let has_moved = parser.rest().len() < before;
    parser.attempt(|this| this.nested(|this| member(this, decorators, is_member))).or(has_moved.then(Vec::new))
}

fn member(parser: &mut Parser, decorators: Vec<Code>, is_member: bool) -> Option<Vec<Code>> {
    let start = parser.start();
    match parser.eat(&["class", "trait", "function", "const"]) {
        Some("function") => {
            let (name, span) = parser.word()?;
            let parameters = parser.group(b'(')?.each(variable);
            parser.until(|this| this.is_at_group(b'{'));
            let body = parser.group(b'{').map(Parser::statements).unwrap_or_default();
            let name = Some((name.to_owned(), span));
            Some(parser.declare_function(start, Function { name, decorators, parameters, body, ..Function::default() }))
        }
        Some("const") => {
            let last = parser.until(|this| this.spelling(0) == "=").rest().last()?;
            Some(vec![Code::bind(
                &format!("this.{}", last.word()?),
                last.span,
                parser.eat(&["="]).and_then(|_| parser.expression()),
            )])
        }
        Some(_) => {
            let (name, span) = parser.word()?;
            let mut header = parser.until(|this| this.is_at_group(b'{'));
            let bases = std::iter::from_fn(|| header.advance())
                .filter_map(|token| Some(braces::name(token.word()?, token.span)))
                .collect();
            let class = Class { name: name.to_owned(), decorators, bases, body: parser.group(b'{')?.statements() };
            Some(vec![Code::bind(name, span, Some(parser.code(start, Kind::Class(Box::new(class)))))])
        }
        None => {
            let field = variable(parser).filter(|_| is_member)?;
            Some(vec![declare(Variable { name: format!("this.{}", field.name), ..field })])
        }
    }
}

/// `?string $name = null`.
fn variable(parser: &mut Parser) -> Option<Variable> {
    let decorators = attributes(parser);
    while parser.eat(MODIFIERS).or_else(|| parser.eat(&["?", "::"])).is_some() {}
    let annotation = parser.type_name();
    parser.until(|this| matches!(this.spelling(0), "$" | ","));
    let (name, span) = parser.eat(&["$"]).and_then(|_| parser.word())?;
    let value = parser.eat(&["="]).and_then(|_| parser.expression());
    Some(Variable { annotation, value, decorators, ..Variable::new(name, span) })
}

/// A variable, `new`, and an array, which is a map if it has keys.
fn operand(parser: &mut Parser) -> Option<Code> {
    let start = parser.start();
    if parser.eat(&["$"]).is_some() {
        return parser.word().map(|(name, span)| braces::name(name, span));
    }
    let Some(inside) = parser.group(b'[') else { return members::creation(parser, false) };
    let entries = inside.each(pair);
    Some(parser.code(start, Kind::map_or_list(entries)))
}

/// `key => value`, or a value alone.
pub(super) fn pair(parser: &mut Parser) -> Option<Field> {
    let key = parser.attempt(|this| {
        let mut key = this.until(|this| matches!(this.spelling(0), "=>" | ","));
        this.eat(&["=>"]).and_then(|_| key.expression())
    });
    Some(Field { key, value: parser.item()? })
}
