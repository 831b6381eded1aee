//! The declarations that Java and C# share, in which a type stands before the name, and `new`.

use super::{Parser, declare, name, returned};
use crate::syntax::source::code::{Class, Code, Field, Function, Kind, Variable};

const MODIFIERS: &[&str] = &[
    "public", "private", "protected", "internal", "static", "final", "abstract", "sealed", "override", "virtual",
    "async", "partial", "readonly", "const", "default", "synchronized", "required", "unsafe", "extern", "file",
];
/// Words that start a statement, and would pass for a type.
const STATEMENTS: &[&str] = &["return", "new", "await", "throw", "else", "yield", "case", "using", "import", "package"];

/// Reads a language's annotations or attributes.
pub type Decorators = fn(&mut Parser) -> Vec<Code>;

pub fn declaration(parser: &mut Parser, read_decorators: Decorators) -> Option<Vec<Code>> {
    let before = parser.rest().len();
    let mut decorators = read_decorators(parser);
    while parser.eat(MODIFIERS).is_some() {
        decorators.extend(read_decorators(parser));
    }
    let is_member = parser.rest().len() < before;
    let declared = parser.attempt(|this| this.nested(|this| member(this, decorators, is_member, read_decorators)));
    declared.or(is_member.then(Vec::new))
}

fn member(
    parser: &mut Parser,
    decorators: Vec<Code>,
    is_member: bool,
    read_decorators: Decorators,
) -> Option<Vec<Code>> {
    let start = parser.start();
    let to_body = |this: &mut Parser<'_>| _ = this.until(|this| this.is_at_group(b'{') || this.spelling(0) == "=>");
    if parser.eat(&["namespace"]).is_some() {
        to_body(parser);
        return Some(parser.group(b'{').map(Parser::statements).unwrap_or_default());
    }
    if parser.eat(&["class", "interface", "record", "struct", "enum"]).is_some() {
        parser.eat(&["class", "struct"]);
        let (name, span) = parser.word()?;
        parser.attempt(Parser::angle_brackets);
        let mut body: Vec<Code> = parser
            .group(b'(')
            .map(|inside| parameters(inside, read_decorators))
            .unwrap_or_default()
            .into_iter()
            .map(declare)
            .collect();
        let mut header = parser.until(|this| this.is_at_group(b'{'));
        let bases = std::iter::from_fn(|| header.advance())
            .filter_map(|token| Some(self::name(token.word()?, token.span)))
            .collect();
        body.extend(parser.group(b'{').map(Parser::statements).unwrap_or_default());
        let class = Class { name: name.to_owned(), decorators, bases, body };
        return Some(vec![Code::bind(name, span, Some(parser.code(start, Kind::Class(Box::new(class)))))]);
    }
    if STATEMENTS.contains(&parser.spelling(0)) {
        return None;
    }
    parser.attempt(Parser::angle_brackets);
    let annotation = parser
        .type_name()
        .or_else(|| parser.group(b'(').filter(|_| is_member).map(|_| parser.code(start, Kind::Null)))?;
    // A constructor has no name but its type's.
    let (name, span) =
        parser.word().or((is_member && parser.is_at_group(b'(')).then_some(("constructor", annotation.span)))?;
    parser.attempt(Parser::angle_brackets);
    let mut function = Function { name: Some((name.to_owned(), span)), ..Function::default() };
    if let Some(inside) = parser.group(b'(') {
        function.parameters = parameters(inside, read_decorators);
        // C# calls the base class's constructor there.
        function.body = parser.until(|this| this.is_at_group(b'{') || this.spelling(0) == "=>").statements();
        function.body.retain(|code| matches!(code.kind, Kind::Call(..)));
        function.result_type = Some(annotation);
    } else if parser.spelling(0) != "=>" {
        // A property has its accessors before its value.
        parser
            .group(b'{')
            .filter(|_| is_member)
            .map(|_| "")
            .or(Some(parser.spelling(0)).filter(|next| matches!(*next, "=" | ";" | ",")))?;
        let value = parser.eat(&["="]).and_then(|_| value(parser, &annotation));
        return Some(vec![declare(Variable {
            annotation: Some(annotation),
            value,
            decorators,
            ..Variable::new(name, span)
        })]);
    }
    function.body.extend(match parser.group(b'{') {
        Some(block) => block.statements(),
        None => parser.eat(&["=>"]).and_then(|_| parser.expression()).map(returned).into_iter().collect(),
    });
    Some(parser.declare_function(start, Function { decorators, ..function }))
}

/// The value of a declaration, which may leave out the type that it makes.
fn value(parser: &mut Parser, annotation: &Code) -> Option<Code> {
    if parser.is_at_group(b'{') {
        return initialiser(parser);
    }
    let mut value = parser.expression()?;
    if let Kind::Call(callee, _) = &mut value.kind
        && callee.last_name() == "new"
    {
        **callee = name(annotation.last_name(), callee.span);
    }
    Some(value)
}

fn parameters(inside: Parser, read_decorators: Decorators) -> Vec<Variable> {
    inside.each(|this| {
        let decorators = read_decorators(this);
        this.eat(&["final", "this", "params", "ref", "out", "in"]);
        let annotation = this.type_name();
        this.eat(&["..."]);
        this.eat(&["@"]);
        let (name, span) = this.word()?;
        let value = this.eat(&["="]).and_then(|_| this.item());
        Some(Variable { annotation, value, decorators, ..Variable::new(name, span) })
    })
}

/// `{ a, b }`, `{ Name = a }` and `{ ["key"] = a }`.
fn initialiser(parser: &mut Parser) -> Option<Code> {
    let start = parser.start();
    let entry = |this: &mut Parser| {
        this.eat(&["@"]);
        let key = this
            .attempt(|this| this.group(b'[').filter(|_| this.eat(&["="]).is_some()))
            .and_then(|mut key| key.expression());
        this.named_item().or_else(|| Some(Field { key, value: this.item()? }))
    };
    let entries = parser.group(b'{')?.each(entry);
    Some(parser.code(start, Kind::map_or_list(entries)))
}

/// `new T(…)` is a call. With `has_initialisers`, braces after it hold values; else they hold a class.
pub fn creation(parser: &mut Parser, has_initialisers: bool) -> Option<Code> {
    let start = parser.start();
    parser.eat(&["new"])?;
    parser.attempt(|this| this.group(b'[').filter(|inside| inside.peek().is_none()));
    let kind = parser.type_name().unwrap_or_else(|| name("new", parser.since(start)));
    let given = parser.group(b'(').map(Parser::arguments);
    let is_collection = matches!(kind.last_name(), "new" | "List" | "Dictionary" | "JsonObject" | "JsonArray");
    if !has_initialisers
        && !is_collection
        && let Some(block) = parser.group(b'{')
    {
        let class = Class { bases: vec![kind], body: block.statements(), ..Class::default() };
        return Some(parser.code(start, Kind::Class(Box::new(class))));
    }
    match initialiser(parser) {
        Some(values) if is_collection && (given.is_none() || kind.last_name() != "new") => Some(values),
        values => {
            Some(parser.code(start, Kind::Call(Box::new(kind), given.into_iter().flatten().chain(values).collect())))
        }
    }
}

/// `@Name(…)`, in Java and Kotlin.
pub fn annotations(parser: &mut Parser) -> Vec<Code> {
    std::iter::from_fn(|| parser.attempt(annotation)).collect()
}

pub fn annotation(parser: &mut Parser) -> Option<Code> {
    let start = parser.start();
    parser.eat(&["@"])?;
    // Kotlin may say first what it applies to.
    parser.attempt(|this| this.word().and_then(|_| this.eat(&[":"])));
    let path = parser.type_name()?;
    let arguments = parser.group(b'(').map(Parser::arguments).unwrap_or_default();
    Some(parser.code(start, Kind::Call(Box::new(path), arguments)))
}
