//! Rust.

use super::braces::strings::Quoting;
use super::braces::{self, Dialect, Parser, call, declare, returned};
use crate::syntax::SyntaxError;
use crate::syntax::source::code::{Class, Code, Field, Function, Kind, Variable, decorator};

static RUST: Dialect = Dialect {
    quoting,
    nests_comments: true,
    has_block_docs: true,
    has_directives: false,
    has_hash_comments: false,
    respelt: &[],
    ends_at_line: false,
    declaration,
    operand: macro_call,
    braces: struct_literal,
};

pub fn lower(_path: &str, text: &str) -> Result<Code, SyntaxError> {
    braces::lower(text, &RUST)
}

fn quoting(rest: &str) -> Option<Quoting> {
    let Some(after) = rest.strip_prefix(['b', 'c']).unwrap_or(rest).strip_prefix('r') else {
        return Quoting::plain(rest);
    };
    let quote = after.trim_start_matches('#');
    let hashes = &after[..after.len() - quote.len()];
    quote.starts_with('"').then(|| Quoting::raw(rest.len() - quote.len() + 1, &format!("\"{hashes}")))
}

/// Doc comments and attributes.
fn attributes(parser: &mut Parser) -> Vec<Code> {
    let attribute = |this: &mut Parser| {
        this.eat(&["#"])?;
        this.eat(&["!"]);
        let mut inside = this.group(b'[')?;
        let (start, path) = (inside.start(), inside.type_name());
        let arguments = inside.group(b'(').map(Parser::arguments).unwrap_or_default();
        Some(inside.code(start, path.map_or(Kind::Null, |path| Kind::Call(Box::new(path), arguments))))
    };
    std::iter::from_fn(|| parser.doc().or_else(|| parser.attempt(attribute))).collect()
}

fn skip_visibility(parser: &mut Parser) {
    parser.eat(&["pub"]).and_then(|_| parser.group(b'('));
}

fn declaration(parser: &mut Parser) -> Option<Vec<Code>> {
    let start = parser.start();
    let decorators = attributes(parser);
    let condition = decorator(&decorators, &["cfg"]).map(|cfg| cfg.span.slice(parser.text));
    let is_for_tests = condition == Some("cfg(test)") || decorator(&decorators, &["test"]).is_some();
    let is_decorated = !decorators.is_empty();
    let declared = parser.attempt(|this| this.nested(|this| item(this, decorators)));
    Some(match declared.or(is_decorated.then(Vec::new))? {
        _ if is_for_tests => Vec::new(),
        declared if condition.is_some() => vec![parser.code(start, Kind::Branch(declared))],
        declared => declared,
    })
}

fn item(parser: &mut Parser, decorators: Vec<Code>) -> Option<Vec<Code>> {
    let start = parser.start();
    skip_visibility(parser);
    if matches!(parser.spelling(1), "fn" | "async" | "unsafe") {
        (0..3).for_each(|_| _ = parser.eat(&["const", "async", "unsafe"]));
    }
    let to_body = |this: &mut Parser<'_>| _ = this.until(|this| this.is_at_group(b'{'));
    let keyword = parser.eat(&["fn", "struct", "enum", "trait", "impl", "mod", "let", "const", "static", "use"])?;
    match keyword {
        "fn" => {
            let name = parser.word().map(|(name, span)| (name.to_owned(), span));
            parser.attempt(Parser::angle_brackets);
            let parameters = parser.group(b'(')?.each(variable);
            to_body(parser);
            let body = parser.group(b'{').map(function_body).unwrap_or_default();
            Some(parser.declare_function(start, Function { name, decorators, parameters, body, ..Function::default() }))
        }
        "struct" => {
            let (name, span) = parser.word()?;
            let class = Class { name: name.to_owned(), decorators, body: fields(parser), bases: Vec::new() };
            Some(vec![Code::bind(name, span, Some(parser.code(start, Kind::Class(Box::new(class)))))])
        }
        "enum" | "trait" => {
            let name = parser.word()?.0.to_owned();
            // A trait may have the members of others.
            let mut header = parser.until(|this| this.is_at_group(b'{'));
            let bases = header.eat(&[":"]).map(|_| header.code(start, Kind::Null)).into_iter().collect();
            let inside = parser.group(b'{')?;
            let body = if keyword == "enum" { inside.each(variant) } else { inside.statements() };
            Some(vec![parser.code(start, Kind::Type(Box::new(Class { name, decorators, bases, body })))])
        }
        "impl" => {
            parser.attempt(Parser::angle_brackets);
            let mut bases = vec![parser.type_name()?];
            bases.extend(parser.eat(&["for"]).and_then(|_| parser.type_name()));
            let name = bases.pop()?.last_name().to_owned();
            to_body(parser);
            let class =
                Class { name, decorators, bases, body: parser.group(b'{').map(Parser::statements).unwrap_or_default() };
            Some(vec![parser.code(start, Kind::Class(Box::new(class)))])
        }
        "mod" => parser.word().map(|_| parser.group(b'{').map(Parser::statements).unwrap_or_default()),
        "use" => Some(Vec::new()).inspect(|_| _ = parser.until(|_| false)),
        _ => {
            parser.eat(&["mut"]);
            let (name, span) = parser.word().filter(|_| matches!(parser.spelling(0), ":" | "=" | ";"))?;
            parser.until(|this| this.spelling(0) == "=");
            Some(vec![Code::bind(name, span, parser.eat(&["="]).and_then(|_| parser.expression()))])
        }
    }
}

/// Of a struct or a variant, from the end of its name.
fn fields(parser: &mut Parser) -> Vec<Code> {
    parser.until(|this| this.is_at_group(b'{'));
    parser.group(b'{').map(|inside| inside.each(variable)).unwrap_or_default().into_iter().map(declare).collect()
}

/// The type that it wraps is its annotation, and its own fields are a class.
fn variant(parser: &mut Parser) -> Option<Code> {
    let decorators = attributes(parser);
    let (name, span) = parser.word()?;
    let annotation =
        parser.group(b'(').and_then(|mut inside| Some(attributes(&mut inside)).and_then(|_| inside.type_name()));
    let own = parser.is_at_group(b'{').then(|| Class { body: fields(parser), ..Class::default() });
    let value = own.map(|class| parser.code(span.start(), Kind::Class(Box::new(class))));
    Some(declare(Variable { annotation, value, decorators, ..Variable::new(name, span) }))
}

/// A body ends with its result.
fn function_body(inside: Parser) -> Vec<Code> {
    let has_result = inside.rest().last().is_some_and(|last| last.spelling() != ";");
    let mut body = inside.statements();
    let result = body.pop_if(|last| has_result && !matches!(last.kind, Kind::Return(_)));
    body.extend(result.map(returned));
    body
}

/// A parameter or a field. Of a pattern such as `Parameters(request)` only the first word is kept.
fn variable(parser: &mut Parser) -> Option<Variable> {
    let decorators = attributes(parser);
    skip_visibility(parser);
    parser.eat(&["mut"]);
    let (name, span) = parser.word()?;
    parser.until(|this| matches!(this.spelling(0), ":" | ","));
    parser.eat(&[":"])?;
    Some(Variable { annotation: parser.type_name(), decorators, ..Variable::new(name, span) })
}

fn macro_call(parser: &mut Parser) -> Option<Code> {
    let start = parser.start();
    while parser.spelling(1) == "::" && parser.since(start).len() < 40 {
        parser.word().and_then(|_| parser.advance())?;
    }
    let (name, _) = parser.word().filter(|_| parser.eat(&["!"]).is_some())?;
    parser.word();
    let whole = parser.rest().get(..1)?;
    let mut inside = parser.group(b'(').or_else(|| parser.group(b'[')).or_else(|| parser.group(b'{'))?;
    let kind = match name {
        "json" | "object" if whole[0].group(b'{').is_some() && !inside.is_at_group(b'{') => {
            return json(&mut parser.over(whole));
        }
        "json" | "object" => return json(&mut inside),
        "vec" => Kind::Array(inside.items()),
        "concat" => Kind::Join(inside.items()),
        "indoc" => call("dedent", parser.since(start), inside.items()).kind,
        "format" => formatted(inside.items()),
        "macro_rules" => call(name, parser.since(start), Vec::new()).kind,
        _ => call(name, parser.since(start), inside.arguments()).kind,
    };
    Some(parser.code(start, kind))
}

/// `format!("{}_list", noun)` is a sum of what is known and what is not.
fn formatted(arguments: Vec<Code>) -> Kind {
    let Some((template, span)) = arguments.first().and_then(|first| Some((first.as_text()?, first.span))) else {
        return Kind::Other(arguments);
    };
    let unknown = || Code::new(span, Kind::Other(Vec::new()));
    let part = |(index, part): (usize, &str)| if index % 2 == 0 { Code::text(span, part) } else { unknown() };
    Kind::Join(template.split(['{', '}']).enumerate().map(part).collect())
}

fn json(parser: &mut Parser) -> Option<Code> {
    let start = parser.start();
    let field = |this: &mut Parser| {
        let key = this.until(|key| matches!(key.spelling(0), ":" | ",")).expression();
        this.eat(&[":"]).and_then(|_| Some(Field { key, value: this.nested(json)? }))
    };
    let kind = match parser.peek()? {
        token if token.group(b'{').is_some() => Kind::Object(parser.group(b'{')?.each(field)),
        token if token.group(b'[').is_some() => Kind::Array(parser.group(b'[')?.each(|this| this.nested(json))),
        _ => return parser.item(),
    };
    Some(parser.code(start, kind))
}

/// `Tool { name, description: … }` is a call with named arguments.
fn struct_literal(parser: &mut Parser, kind: Code) -> Result<Code, Code> {
    if !matches!(kind.kind, Kind::Name(_) | Kind::Member(..)) || !kind.last_name().starts_with(char::is_uppercase) {
        return Err(kind);
    }
    let field = |this: &mut Parser| {
        // What `..Default::default()` adds is no part of a definition.
        this.named_item().or_else(|| {
            let is_spread = this.eat(&[".."]).is_some();
            let value = this.item().filter(|value| value.last_name() != "default")?;
            Some(Field { key: (!is_spread).then(|| Code::text(value.span, value.last_name())), value })
        })
    };
    let start = parser.start();
    let fields = parser.group(b'{').map(|inside| inside.each(field)).unwrap_or_default();
    let fields = parser.code(start, Kind::Object(fields));
    Ok(parser.code(kind.span.start(), Kind::Call(Box::new(kind), vec![fields])))
}
