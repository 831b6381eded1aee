//! Ruby, whose grammar is too free to be read whole. Its nesting is taken from the indentation, and only the
//! statements that may say something of a tool are parsed.

use super::braces::strings::Quoting;
use super::braces::{self, Dialect, Parser};
use super::php::pair;
use crate::limits::MAX_NESTING;
use crate::syntax::SyntaxError;
use crate::syntax::source::code::{Class, Code, Field, Function, Kind};
use crate::text::Span;

const MARKS: &[&str] =
    &["tool", "Tool", "description", "schema", "arguments", "required", "optional", "annotations", "Server"];

static RUBY: Dialect = Dialect {
    quoting,
    nests_comments: false,
    has_block_docs: false,
    has_directives: false,
    has_hash_comments: true,
    // A backslash joins two strings.
    respelt: &[("\\", "+")],
    ends_at_line: false,
    declaration: command,
    operand,
    braces: |_, code| Err(code),
};

pub fn lower(_path: &str, text: &str) -> Result<Code, SyntaxError> {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    Ok(Code::new(Span::new(0, text.len()), Kind::Other(statements(text, &lines, 0))))
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn statements(text: &str, mut lines: &[&str], depth: usize) -> Vec<Code> {
    let mut all = Vec::new();
    while let Some((first, rest)) = lines.split_first().filter(|_| depth < MAX_NESTING) {
        let inner = rest.iter().take_while(|line| indent(line) > indent(first)).count();
        // `end`, a bracket, or the name that ends a here document.
        let closes = |line: &&&str| {
            let word = line.trim();
            indent(line) == indent(first)
                && (word == "end"
                    || word.starts_with([')', '}', ']'])
                    || (first.contains("<<") && first.contains(word)))
        };
        let (own, after) = lines.split_at(1 + inner + usize::from(rest.get(inner).filter(closes).is_some()));
        all.extend(statement(text, own, depth));
        lines = after;
    }
    all
}

fn statement(text: &str, lines: &[&str], depth: usize) -> Vec<Code> {
    let first = lines[0].trim();
    let span = Span::new(Span::of(first, text).start(), Span::of(lines[lines.len() - 1], text).end());
    let inside = |from: usize| statements(text, &lines[from..], depth + 1);
    let block =
        |from: usize| Code::new(span, Kind::Function(Box::new(Function { body: inside(from), ..Function::default() })));
    match first.split_once(' ').unwrap_or((first, &first[first.len()..])) {
        ("class", declared) if !declared.starts_with('<') => {
            let (name, base) =
                declared.split_once('<').map_or((declared, None), |(name, base)| (name, Some(base.trim())));
            let name = name.trim().rsplit("::").next().unwrap_or_default();
            let bases = base.map(|base| braces::name(base, Span::of(base, text))).into_iter().collect();
            let class = Class { name: name.to_owned(), bases, body: inside(1), ..Class::default() };
            return vec![Code::bind(name, Span::of(name, text), Some(Code::new(span, Kind::Class(Box::new(class)))))];
        }
        ("module" | "class" | "begin" | "rescue" | "private", _) => return inside(1),
        ("def", _) => return vec![block(1)],
        ("if" | "unless" | "else" | "elsif" | "case" | "when", _) => {
            return vec![Code::new(span, Kind::Branch(inside(1)))];
        }
        _ => {}
    }
    let opens_block =
        |line: &&str| indent(line) == indent(lines[0]) && (line.trim_end().ends_with(" do") || line.contains(" do |"));
    let opener = lines.iter().position(opens_block);
    let head = opener.map_or(span, |at| {
        Span::new(span.start(), Span::of(lines[at], text).start() + lines[at].rfind(" do").unwrap_or(0))
    });
    let is_constant = first.split_once(" = ").is_some_and(|(name, _)| !name.contains(char::is_lowercase));
    if first.starts_with('#') || !(is_constant || MARKS.iter().any(|mark| first.contains(mark))) {
        return opener.map(|at| block(at + 1)).into_iter().collect();
    }
    let Ok(Code { kind: Kind::Other(mut parsed), .. }) = braces::lower_part(text, head, &RUBY) else {
        let name = first.split([' ', '(']).next().unwrap_or_default();
        return vec![braces::call(name, span, vec![super::unread(span)])];
    };
    // A block is one more argument, before the named ones.
    if let Some((at, last)) = opener.zip(parsed.pop_if(|last| opener.is_some() && !matches!(last.kind, Kind::Bind(_))))
    {
        let (callee, mut arguments) = match last.kind {
            Kind::Call(callee, arguments) => (callee, arguments),
            _ => (Box::new(last), Vec::new()),
        };
        arguments.insert(arguments.len() - usize::from(arguments.last().is_some_and(Code::is_object)), block(at + 1));
        parsed.push(Code::new(span, Kind::Call(callee, arguments)));
    }
    parsed
}

fn quoting(rest: &str) -> Option<Quoting> {
    let with_holes = |quoting| Quoting { hole: Some("#{".to_owned()), ..quoting };
    let document = || Quoting::here_document(rest, "<<~").or_else(|| Quoting::here_document(rest, "<<-"));
    Quoting::single(rest).or_else(|| Quoting::plain(rest).or_else(document).map(with_holes))
}

/// `description "…"`: a call without brackets.
fn command(parser: &mut Parser) -> Option<Vec<Code>> {
    let start = parser.start();
    let name = parser.type_name()?;
    let next = parser
        .peek()
        .filter(|next| next.span.start() > name.span.end() && !matches!(next.spelling(), "=" | "<" | "+="))?;
    let arguments = parser.until(|_| false).arguments();
    (!next.starts_line).then(|| vec![parser.code(start, Kind::Call(Box::new(name), arguments))])
}

/// A symbol, a hash, and a list of words.
fn operand(parser: &mut Parser) -> Option<Code> {
    let start = parser.start();
    if parser.eat(&[":"]).is_some() {
        return parser.word().map(|(name, span)| Code::text(span, name));
    }
    if parser.eat(&["%"]).is_some() {
        let tokens = parser.eat(&["w", "i"]).and_then(|_| parser.advance())?.span;
        let words = Span::new(tokens.start() + 1, tokens.end() - 1).slice(parser.text).split_whitespace();
        return Some(
            parser.code(start, Kind::Array(words.map(|word| Code::text(Span::of(word, parser.text), word)).collect())),
        );
    }
    let entry = |this: &mut Parser| {
        let named = this.attempt(|this| this.word().filter(|_| this.eat(&[":"]).is_some()));
        named.map_or_else(|| pair(&mut this.clone()), |(key, span)| Some(Field::named(key, span, this.clone().item()?)))
    };
    let fields = parser.group(b'{')?.each(entry);
    Some(parser.code(start, Kind::Object(fields)))
}
