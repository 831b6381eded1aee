//! Go.

use super::braces::strings::Quoting;
use super::braces::{self, Dialect, Parser, call, declare, field_name};
use crate::syntax::SyntaxError;
use crate::syntax::source::code::{Class, Code, Field, Function, Kind, Variable};
use crate::text::Span;
use crate::text::order::grouped;

static GO: Dialect = Dialect {
    quoting: |rest| Quoting::plain(rest).or_else(|| rest.starts_with('`').then(|| Quoting::raw(1, "`"))),
    nests_comments: false,
    has_block_docs: false,
    has_directives: false,
    has_hash_comments: false,
    respelt: &[],
    ends_at_line: true,
    declaration,
    operand,
    braces: |parser, code| if is_type(&code) { Ok(literal(parser, code)) } else { Err(code) },
};

pub fn lower(_path: &str, text: &str) -> Result<Code, SyntaxError> {
    let module = braces::lower(text, &GO)?;
    let Kind::Other(body) = module.kind else { return Ok(module) };
    Ok(Code::new(module.span, Kind::Other(with_methods_gathered(body))))
}

/// A method is declared apart from its type, and is at first a class of its own.
fn with_methods_gathered(body: Vec<Code>) -> Vec<Code> {
    let (methods, mut rest): (Vec<Code>, _) = body.into_iter().partition(|code| matches!(code.kind, Kind::Class(_)));
    let owned = |code: Code| {
        if let Kind::Class(class) = code.kind { Some((class.name, (code.span, class.body))) } else { None }
    };
    for (name, methods) in grouped(methods.into_iter().filter_map(owned)) {
        let span = methods[0].0;
        let body = methods.into_iter().flat_map(|(_, body)| body).collect();
        rest.push(Code::new(span, Kind::Class(Box::new(Class { name, body, ..Class::default() }))));
    }
    rest
}

fn declaration(parser: &mut Parser) -> Option<Vec<Code>> {
    let start = parser.start();
    match parser.eat(&["func", "const", "var", "type"])? {
        "func" => {
            let receiver = parser.group(b'(').and_then(|inside| parameters(inside).pop()?.annotation);
            let (name, span) = parser.word().filter(|_| parser.is_at_group(b'(') || parser.is_at_group(b'['))?;
            parser.group(b'[');
            let function = Function { name: Some((name.to_owned(), span)), ..function(parser)? };
            let body = parser.declare_function(start, function);
            let Some(receiver) = receiver else { return Some(body) };
            let class = Class { name: receiver.last_name().to_owned(), body, ..Class::default() };
            Some(vec![parser.code(start, Kind::Class(Box::new(class)))])
        }
        _ => match parser.group(b'(') {
            Some(inside) => Some(lines(inside, specification)),
            None => specification(parser).map(|one| vec![one]),
        },
    }
}

/// Reads the start of each line of a group.
fn lines(mut parser: Parser, read: fn(&mut Parser) -> Option<Code>) -> Vec<Code> {
    let mut all = Vec::new();
    while parser.peek().is_some() {
        let before = parser.rest().len();
        all.extend(parser.attempt(read));
        if parser.rest().len() == before || !parser.is_at_new_line() {
            parser.until(|_| false);
            parser.eat(&[";"]);
        }
    }
    all
}

/// `name Type = value` and `Name struct { … }`.
fn specification(parser: &mut Parser) -> Option<Code> {
    let (name, span) = parser.word()?;
    // Its type parameters.
    parser.attempt(|this| {
        this.group(b'[').filter(|inside| inside.rest().len() > 1 && matches!(this.spelling(0), "struct" | "interface"))
    });
    if parser.eat(&["interface"]).is_some() {
        let body = lines(parser.group(b'{')?, method);
        return Some(
            parser.code(span.start(), Kind::Type(Box::new(Class { name: name.to_owned(), body, ..Class::default() }))),
        );
    }
    if parser.spelling(0) == "struct" {
        return Some(Code::bind(name, span, structure(parser)));
    }
    if !parser.is_at_new_line() {
        parser.until(|this| this.spelling(0) == "=");
    }
    Some(Code::bind(name, span, parser.eat(&["="]).and_then(|_| parser.expression())))
}

fn structure(parser: &mut Parser) -> Option<Code> {
    let start = parser.start();
    let body = lines(parser.eat(&["struct"]).and_then(|_| parser.group(b'{'))?, field);
    Some(parser.code(start, Kind::Class(Box::new(Class { body, ..Class::default() }))))
}

/// A line of an interface. An embedded one has no value.
fn method(parser: &mut Parser) -> Option<Code> {
    let (name, span) = parser.word()?;
    let signature = parser.attempt(function).map(|one| parser.code(span.start(), Kind::Function(Box::new(one))));
    Some(Code::bind(name, span, signature))
}

/// An embedded type has no annotation. The tag is a call of `tag`.
fn field(parser: &mut Parser) -> Option<Code> {
    parser.eat(&["*"]);
    let (name, span) = parser.word()?;
    if parser.is_at_new_line() {
        return Some(declare(Variable::new(name, span)));
    }
    let mut line = parser.until(|_| false);
    let annotation = line.type_name();
    let tag = line.rest().last().map(std::slice::from_ref).and_then(|last| line.over(last).expression());
    let decorators =
        tag.filter(|tag| tag.as_text().is_some()).map(|tag| call("tag", tag.span, vec![tag])).into_iter().collect();
    Some(declare(Variable { annotation, decorators, ..Variable::new(name, span) }))
}

fn parameters(inside: Parser) -> Vec<Variable> {
    inside.each(|this| {
        let (name, span) = this.word()?;
        Some(Variable { annotation: this.attempt(structure).or_else(|| this.type_name()), ..Variable::new(name, span) })
    })
}

/// From its parameters on.
fn function(parser: &mut Parser) -> Option<Function> {
    let taken = parser.group(b'(')?;
    let is_variadic = taken.rest().iter().any(|token| token.spelling() == "...");
    let most_arguments = (!is_variadic).then(|| taken.clone().each(|_| Some(())).len());
    let (parameters, (results, result_type)) = (parameters(taken), results(parser.clone()));
    let mut body = None;
    while body.is_none() && !parser.is_at_new_line() && !matches!(parser.spelling(0), "," | ";" | "=") {
        // A result's type may have braces of its own.
        parser.eat(&["interface", "struct"]).and_then(|_| parser.group(b'{'));
        body = parser.group(b'{');
        if body.is_none() && parser.advance().is_none() {
            break;
        }
    }
    let body = body.map(Parser::statements).unwrap_or_default();
    Some(Function { parameters, most_arguments, results: Some(results), result_type, body, ..Function::default() })
}

/// How many follow a function's parameters, and the type of the first.
fn results(mut parser: Parser) -> (usize, Option<Code>) {
    if parser.peek().is_none() || parser.is_at_new_line() || parser.is_at_group(b'{') {
        return (0, None);
    }
    let Some(list) = parser.group(b'(') else { return (1, parser.type_name()) };
    // A result may have a name before its type.
    let mut types = list.each(|this| Some([this.type_name(), this.type_name()].into_iter().flatten().last()));
    (types.len(), types.first_mut().and_then(Option::take))
}

/// A function's literal, and a literal of a map or a slice.
fn operand(parser: &mut Parser) -> Option<Code> {
    let start = parser.start();
    if parser.eat(&["func"]).is_some() {
        let function = function(parser)?;
        return Some(parser.code(start, Kind::Function(Box::new(function))));
    }
    if parser.spelling(0) != "map" && !parser.is_at_group(b'[') {
        return None;
    }
    let kind = parser.type_name()?;
    let has_own_braces =
        matches!(parser.since(start).slice(parser.text).rsplit(']').next(), Some("interface" | "struct"));
    has_own_braces.then(|| parser.group(b'{'));
    // `[]byte("…")` is its text.
    match parser.group(b'(') {
        Some(mut inside) => inside.expression(),
        None => parser.is_at_group(b'{').then(|| literal(parser, kind)),
    }
}

fn is_type(code: &Code) -> bool {
    matches!(code.kind, Kind::Name(_) | Kind::Member(..) | Kind::Index(..))
}

/// Reads the braces of a literal of type `kind`. A struct's is a call with named arguments.
fn literal(parser: &mut Parser, kind: Code) -> Code {
    let start = kind.span.start();
    let contents = contents(parser, &kind);
    match contents.kind {
        _ if element_of(&kind).is_some() => parser.code(start, contents.kind),
        Kind::Array(values) => parser.code(start, Kind::Call(Box::new(kind), values)),
        _ => parser.code(start, Kind::Call(Box::new(kind), vec![contents])),
    }
}

fn element_of(kind: &Code) -> Option<&Code> {
    if let (Kind::Index(_, elements), "List" | "Map") = (&kind.kind, kind.last_name()) {
        elements.first()
    } else {
        None
    }
}

fn contents(parser: &mut Parser, kind: &Code) -> Code {
    let start = parser.start();
    let is_map = kind.last_name() == "Map";
    // An element may leave out its type.
    let value = |this: &mut Parser| match element_of(kind).filter(|_| this.is_at_group(b'{')) {
        Some(element) if element_of(element).is_some() => this.nested(|this| Some(contents(this, element))),
        Some(element) => {
            let named = braces::name(element.last_name(), Span::new(this.start(), this.start()));
            this.nested(|this| Some(literal(this, named)))
        }
        None => this.item(),
    };
    let entry = |this: &mut Parser| {
        let has_key = (1..4).any(|ahead| this.spelling(ahead) == ":" && !(1..ahead).any(|at| this.spelling(at) == ","));
        let key = has_key.then(|| this.until(|key| key.spelling(0) == ":").expression()).flatten();
        this.eat(&[":"]);
        let key = key.map(|key| {
            if is_map || key.as_text().is_some() { key } else { Code::text(key.span, &field_name(key.last_name())) }
        });
        Some(Field { key, value: value(this)? })
    };
    let entries = parser.group(b'{').map(|inside| inside.each(entry)).unwrap_or_default();
    let is_keyed = is_map || entries.iter().any(|entry| entry.key.is_some());
    parser.code(
        start,
        if is_keyed {
            Kind::Object(entries)
        } else {
            Kind::Array(entries.into_iter().map(|entry| entry.value).collect())
        },
    )
}
