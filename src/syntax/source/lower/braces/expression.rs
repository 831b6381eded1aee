//! Expressions, and the statements that the languages share.

use super::strings::Piece;
use super::tokens::TokenKind;
use super::{Parser, collections, field_name, name, returned};
use crate::limits::MAX_NESTING;
use crate::syntax::source::code::{Code, Field, Function, Kind, Variable};
use crate::text::Span;

const OPERATORS: &[&str] = &[
    "+", "-", "*", "/", "%", "==", "!=", "<", ">", "<=", "&&", "||", "&", "|", "?", "?:", "??", "->", "=>", "..", "to",
    "as", "is",
];
const PREFIXES: &[&str] = &["&", "*", "!", "-", "mut", "await", "ref", "out", "move", "async", "throw", "go", "defer"];
const BRANCHES: &[&str] = &["if", "else", "while", "switch", "match", "when"];

impl<'p> Parser<'p> {
    /// Operators have no precedence here: only a sum of strings and a product are ever worked out.
    pub fn expression(&mut self) -> Option<Code> {
        let start = self.start();
        let first = self.operand()?;
        if let Some(mark) = self.eat(&["=", ":=", "+="]) {
            return Some(self.assignment(first, mark));
        }
        let (mut parts, mut operators) = (vec![first], Vec::new());
        while (!self.is_at_new_line() || matches!(self.spelling(0), "?:" | "&&" | "||"))
            && let Some(operator) =
                self.eat(OPERATORS).or_else(|| operators.contains(&"?").then(|| self.eat(&[":"]))?)
        {
            operators.push(operator);
            parts.extend(self.operand());
        }
        Some(match &operators[..] {
            [] | ["as"] | ["?"] if parts.len() == 1 || operators == ["as"] => parts.swap_remove(0),
            ["to", sums @ ..] if parts.len() > 1 && sums.iter().all(|operator| *operator == "+") => {
                let key = parts.remove(0);
                let value = sum(Span::new(parts[0].span.start(), self.since(start).end()), parts);
                self.code(start, Kind::Object(vec![Field { key: Some(key), value }]))
            }
            all if all.iter().all(|operator| *operator == "+") => self.code(start, Kind::Join(parts)),
            all if all.iter().all(|operator| *operator == "*") => {
                self.code(start, Code::product(self.since(start), parts))
            }
            _ => self.code(start, Kind::Branch(parts)),
        })
    }

    fn assignment(&mut self, target: Code, mark: &str) -> Code {
        let start = target.span.start();
        let value = self.nested(Self::expression);
        let variable = match &target.kind {
            Kind::Name(name) => name.clone(),
            Kind::Member(object, field) if object.last_name() == "this" => format!("this.{field}"),
            _ => return self.code(start, Kind::Other([target].into_iter().chain(value).collect())),
        };
        let value =
            value.map(|value| if mark == "+=" { Code::new(value.span, Kind::Other(vec![value])) } else { value });
        Code::bind(&variable, target.span, value)
    }

    /// Reads something inside what is being read, unless that is too deep. Its tokens are then met one by one.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let found = if self.depth < MAX_NESTING { read(self) } else { None };
        self.depth -= 1;
        found
    }

    fn operand(&mut self) -> Option<Code> {
        let start = self.start();
        if let Some(number) = self.attempt(|this| this.eat(&["-"]).and_then(|_| number(&this.advance()?.kind))) {
            return Some(self.code(start, Kind::Number(format!("-{number}"))));
        }
        while self.eat(PREFIXES).is_some() {}
        self.nested(|this| {
            let start = this.start();
            let mut code = this.attempt(this.dialect.operand).or_else(|| this.primary())?;
            // What follows a statement's block starts the next statement.
            let is_statement = matches!(code.kind, Kind::Branch(_) | Kind::Loop(..) | Kind::Return(_) | Kind::Other(_));
            while code.height < MAX_NESTING && (!is_statement || this.spelling(0) == ".") {
                match this.suffix(start, code) {
                    Ok(longer) => code = longer,
                    Err(whole) => return Some(whole),
                }
            }
            Some(code)
        })
    }

    fn primary(&mut self) -> Option<Code> {
        let (start, token) = (self.start(), self.peek()?);
        if matches!(token.kind, TokenKind::Mark(_) | TokenKind::Doc(_)) {
            return None;
        }
        self.advance();
        let kind = match &token.kind {
            TokenKind::Text(inside, pieces) => return Some(self.joined(*inside, pieces)),
            kind if let Some(number) = number(kind) => Kind::Number(number),
            TokenKind::Word("true" | "false") => Kind::Bool(token.spelling() == "true"),
            TokenKind::Word("null" | "nil" | "None") => Kind::Null,
            TokenKind::Word("self") => Kind::Name("this".to_owned()),
            TokenKind::Word("return") => {
                let result = if self.is_at_new_line() { None } else { self.expression() };
                return Some(returned(result.unwrap_or(Code::new(token.span, Kind::Null))));
            }
            TokenKind::Word("for" | "foreach") => self.repetition(),
            TokenKind::Word(word) if BRANCHES.contains(word) => {
                let mut parts = if *word == "else" { Vec::new() } else { self.header().statements() };
                parts.extend(self.body());
                Kind::Branch(parts)
            }
            TokenKind::Word(word) => return Some(name(word, token.span)),
            TokenKind::Group(b'[', inside) => Kind::Array(self.over(inside).items()),
            TokenKind::Group(b'(', inside) => match <[Code; 1]>::try_from(self.over(inside).statements()) {
                Ok([only]) => return Some(only),
                Err(parts) => Kind::Array(parts),
            },
            TokenKind::Group(_, inside) => Kind::Other(self.over(inside).statements()),
            _ => Kind::Other(Vec::new()),
        };
        Some(self.code(start, kind))
    }

    fn joined(&self, span: Span, pieces: &'p [Piece<'p>]) -> Code {
        let part = |piece: &'p Piece<'p>| match piece {
            Piece::Plain(text) => Code::text(span, text),
            Piece::Inserted(tokens) => {
                self.over(tokens).expression().unwrap_or(Code::new(span, Kind::Other(Vec::new())))
            }
        };
        sum(span, pieces.iter().map(part).collect())
    }

    /// What stands between a statement's keyword and its body.
    fn header(&mut self) -> Self {
        let mut ahead = self.clone();
        // In Go and Rust the condition only starts with a bracket, and goes on after it.
        if let Some(inside) =
            ahead.group(b'(').filter(|_| !OPERATORS.contains(&ahead.spelling(0)) && ahead.spelling(0) != ".")
        {
            *self = ahead;
            return inside;
        }
        // Go may have a literal's braces there, and the body's right after them.
        let is_body = |at: usize| {
            let is_followed =
                self.rest().get(at + 1).is_some_and(|next| next.group(b'{').is_some() && !next.starts_line);
            self.rest()[at].group(b'{').is_some()
                && !is_followed
                && self.rest()[at.saturating_sub(1)].spelling() != "struct"
        };
        const LONGEST: usize = 400;
        let length = (0..self.rest().len().min(LONGEST)).find(|&at| is_body(at)).unwrap_or(0);
        let header = self.over(&self.rest()[..length]);
        self.at += length;
        header
    }

    fn body(&mut self) -> Vec<Code> {
        match self.group(b'{') {
            Some(block) => block.statements(),
            None => self.expression().into_iter().collect(),
        }
    }

    /// `for (T x : list)`, `for x in list` and `for _, x := range list`.
    fn repetition(&mut self) -> Kind {
        let mut header = self.header();
        let declared = header.clone().until(|this| matches!(this.spelling(0), "in" | ":" | ":="));
        let variable = declared.rest().last().and_then(|last| Some(Variable::new(last.word()?, last.span)));
        header.at += declared.rest().len();
        let is_over_list =
            header.eat(&["in", ":"]).is_some() || (header.eat(&[":="]).is_some() && header.eat(&["range"]).is_some());
        let body = self.body();
        match header.expression().filter(|_| is_over_list) {
            Some(list) => {
                let each = Function { parameters: variable.into_iter().collect(), body, ..Function::default() };
                Kind::Loop(Box::new(list), Box::new(each))
            }
            None => Kind::Branch(body),
        }
    }

    /// Adds a member, a call or the like to `code`, or gives it back if none follows.
    fn suffix(&mut self, start: usize, code: Code) -> Result<Code, Code> {
        let is_path = |this: &Self| matches!(this.spelling(0), "." | "?." | "::");
        let kind = if is_path(self) && self.rest().get(1).is_some_and(|next| next.word().is_some()) {
            self.advance();
            Kind::Member(Box::new(code), self.advance().map_or("", |word| word.spelling()).to_owned())
        } else if let Some(types) = self.attempt(|this| this.type_arguments(&code)) {
            Kind::Index(Box::new(code), types)
        } else if self.is_at_new_line() {
            return Err(code);
        } else if let Some(inside) = self.group(b'(') {
            return Ok(collections::simplified(self.code(start, Kind::Call(Box::new(code), inside.arguments()))));
        } else if let Some(inside) = self.group(b'[') {
            Kind::Index(Box::new(code), inside.items())
        } else if self.eat(&["..."]).is_some() {
            Kind::Spread(Box::new(code))
        } else if matches!(self.spelling(0), "!!" | "!") && self.spelling(1) != "=" && self.advance().is_some() {
            return Ok(code);
        } else if self.is_at_group(b'{') {
            return (self.dialect.braces)(self, code).map(collections::simplified);
        } else {
            return Err(code);
        };
        Ok(self.code(start, kind))
    }

    /// All that stands before the next comma, as one piece of code.
    pub fn item(&mut self) -> Option<Code> {
        let (start, mut parts) = (self.start(), Vec::new());
        while self.peek().is_some() && self.spelling(0) != "," {
            let before = self.at;
            parts.extend(self.expression());
            self.at = self.at.max(before + 1);
        }
        if parts.len() > 1 { Some(self.code(start, Kind::Other(parts))) } else { parts.pop() }
    }

    pub fn items(self) -> Vec<Code> {
        self.each(Self::item)
    }

    /// `name: value` or `name = value`, if that is what comes next.
    pub fn named_item(&mut self) -> Option<Field> {
        let (key, span) = self.attempt(|this| this.word().filter(|_| this.eat(&["=", ":"]).is_some()))?;
        Some(Field::named(&field_name(key), span, self.item().unwrap_or(Code::new(span, Kind::Other(Vec::new())))))
    }

    pub fn arguments(self) -> Vec<Code> {
        let span = Span::new(self.start(), self.rest().last().map_or(0, |last| last.span.end()));
        let mut named = Vec::new();
        let mut arguments = self.each(|this| match this.named_item() {
            Some(field) => {
                named.push(field);
                None
            }
            None => this.item(),
        });
        arguments.extend((!named.is_empty()).then(|| Code::new(span, Kind::Object(named))));
        arguments
    }
}

fn sum(span: Span, mut parts: Vec<Code>) -> Code {
    if parts.len() == 1 { parts.remove(0) } else { Code::new(span, Kind::Join(parts)) }
}

fn number(token: &TokenKind) -> Option<String> {
    let TokenKind::Number(number) = token else { return None };
    number.bytes().all(|byte| byte.is_ascii_digit() || b"._".contains(&byte)).then(|| number.replace('_', ""))
}
