//! Kotlin.

use super::braces::strings::Quoting;
use super::braces::{self, Dialect, Parser, declare, members, returned};
use crate::syntax::SyntaxError;
use crate::syntax::source::code::{Class, Code, Function, Kind, Variable};
use crate::text::Span;

const MODIFIERS: &[&str] = &[
    "public", "private", "protected", "internal", "override", "open", "abstract", "sealed", "data", "enum", "inner",
    "companion", "const", "lateinit", "suspend", "inline", "operator", "infix", "vararg", "crossinline", "noinline",
];

static KOTLIN: Dialect = Dialect {
    quoting,
    nests_comments: true,
    has_block_docs: false,
    has_directives: false,
    has_hash_comments: false,
    respelt: &[],
    ends_at_line: true,
    declaration,
    operand: members::annotation,
    braces: trailing_lambda,
};

pub fn lower(_path: &str, text: &str) -> Result<Code, SyntaxError> {
    braces::lower(text, &KOTLIN)
}

fn quoting(rest: &str) -> Option<Quoting> {
    let quoting = rest.starts_with("\"\"\"").then(|| Quoting::raw(3, "\"\"\"")).or_else(|| Quoting::plain(rest))?;
    Some(Quoting { hole: Some("${".to_owned()), ..quoting })
}

/// Its annotations.
fn skip_modifiers(parser: &mut Parser) -> Vec<Code> {
    let mut decorators = members::annotations(parser);
    // Most modifiers may be names too.
    while parser.rest().get(1).is_some_and(|next| next.word().is_some()) && parser.eat(MODIFIERS).is_some() {
        decorators.extend(members::annotations(parser));
    }
    decorators
}

fn declaration(parser: &mut Parser) -> Option<Vec<Code>> {
    // The star of `import a.*` would multiply by whatever comes next.
    if parser.eat(&["import"]).is_some() {
        parser.until(|_| false);
        return Some(Vec::new());
    }
    let before = parser.rest().len();
    let decorators = skip_modifiers(parser);
    let has_modifiers = parser.rest().len() < before;
    parser.attempt(|this| this.nested(|this| member(this, decorators))).or(has_modifiers.then(Vec::new))
}

fn member(parser: &mut Parser, decorators: Vec<Code>) -> Option<Vec<Code>> {
    let start = parser.start();
    match parser.eat(&["fun", "val", "var", "class", "object", "interface"])? {
        "fun" => {
            parser.attempt(Parser::angle_brackets);
            let path = parser.type_name()?;
            let span = Span::new(path.span.end().saturating_sub(path.last_name().len()), path.span.end());
            let name = Some((path.last_name().to_owned(), span));
            let parameters = parser.group(b'(')?.each(parameter);
            let function = Function { name, decorators, parameters, body: body(parser), ..Function::default() };
            Some(parser.declare_function(start, function))
        }
        "val" | "var" => {
            let mut variable = Variable { decorators, ..variable(parser)? };
            if parser.attempt(|this| this.eat(&["get"]).and_then(|_| this.group(b'('))).is_some() {
                let getter = Function { body: body(parser), ..Function::default() };
                variable.value = Some(parser.code(start, Kind::Function(Box::new(getter))));
            }
            Some(vec![declare(variable)])
        }
        _ => class(parser, start, decorators),
    }
}

/// From its name on. The members of a companion object are its class's.
fn class(parser: &mut Parser, start: usize, decorators: Vec<Code>) -> Option<Vec<Code>> {
    let name = parser.word();
    if name.is_none() && parser.is_at_group(b'{') {
        return parser.group(b'{').map(Parser::statements);
    }
    parser.attempt(Parser::angle_brackets);
    parser.attempt(|this| Some(skip_modifiers(this)).and_then(|_| this.eat(&["constructor"])));
    let mut body: Vec<Code> =
        parser.group(b'(').map(|inside| inside.each(parameter)).unwrap_or_default().into_iter().map(declare).collect();
    let mut bases = Vec::new();
    while let Some(base) = parser.eat(&[":", ","]).and_then(|_| parser.type_name()) {
        bases.push(braces::name(base.last_name(), base.span));
        // The call of its constructor may define the tool.
        let arguments = parser.group(b'(').map(Parser::arguments);
        body.extend(arguments.map(|arguments| parser.code(base.span.start(), Kind::Call(Box::new(base), arguments))));
    }
    body.extend(parser.group(b'{').map(Parser::statements).unwrap_or_default());
    let class = Class { name: name.map_or("", |(name, _)| name).to_owned(), decorators, bases, body };
    let class = parser.code(start, Kind::Class(Box::new(class)));
    Some(vec![match name {
        Some((name, span)) => Code::bind(name, span, Some(class)),
        None => class,
    }])
}

/// From the end of a function's parameters.
fn body(parser: &mut Parser) -> Vec<Code> {
    parser.eat(&[":"]).and_then(|_| parser.type_name());
    match parser.group(b'{') {
        Some(block) => block.statements(),
        None => parser.eat(&["="]).and_then(|_| parser.expression()).map(returned).into_iter().collect(),
    }
}

fn parameter(parser: &mut Parser) -> Option<Variable> {
    let decorators = skip_modifiers(parser);
    parser.eat(&["val", "var"]);
    Some(Variable { decorators, ..variable(parser)? })
}

/// `name: Type = value`.
fn variable(parser: &mut Parser) -> Option<Variable> {
    let (name, span) = parser.word()?;
    let annotation = parser.eat(&[":"]).and_then(|_| parser.type_name());
    let value = parser.eat(&["="]).and_then(|_| parser.expression());
    Some(Variable { annotation, value, ..Variable::new(name, span) })
}

/// A block after a call is one more argument. It goes before the named ones, which stay last.
fn trailing_lambda(parser: &mut Parser, callee: Code) -> Result<Code, Code> {
    let (start, lambda_start) = (callee.span.start(), parser.start());
    let Some(block) = parser.group(b'{') else { return Err(callee) };
    let lambda = Function { body: block.statements(), ..Function::default() };
    let lambda = parser.code(lambda_start, Kind::Function(Box::new(lambda)));
    let (callee, mut arguments) = match callee.kind {
        Kind::Call(callee, arguments) => (callee, arguments),
        _ => (Box::new(callee), Vec::new()),
    };
    arguments.insert(arguments.len() - usize::from(arguments.last().is_some_and(Code::is_object)), lambda);
    Ok(parser.code(start, Kind::Call(callee, arguments)))
}
