//! One forgiving parser for the languages with braces. It reads declarations, calls and literals, and passes over
//! whatever else it meets, so only a bracket or a string that is never closed is an error.

mod collections;
mod expression;
pub mod members;
pub mod strings;
mod tokens;
mod types;

use crate::syntax::SyntaxError;
use crate::syntax::source::code::{Code, Function, Kind, Variable};
use crate::text::Span;
use strings::Quoting;
use tokens::{Token, TokenKind};

/// What sets one language apart.
pub struct Dialect {
    /// How the string literal that the text starts with is written, if it starts with one.
    pub quoting: fn(&str) -> Option<Quoting>,
    pub nests_comments: bool,
    pub has_block_docs: bool,
    /// Lines that start with `#`.
    pub has_directives: bool,
    /// `#` starts a comment, unless it starts an attribute.
    pub has_hash_comments: bool,
    /// Marks that mean what others do in most languages, each with that other.
    pub respelt: &'static [(&'static str, &'static str)],
    /// A statement may end with its line.
    pub ends_at_line: bool,
    /// Reads a declaration, if one starts here. If it gives nothing, the parser goes back to where it was.
    pub declaration: fn(&mut Parser) -> Option<Vec<Code>>,
    /// Reads an operand that only this language has, in the same way.
    pub operand: fn(&mut Parser) -> Option<Code>,
    /// Reads the braces that follow an operand, or gives the operand back if they are no part of it.
    pub braces: fn(&mut Parser, Code) -> Result<Code, Code>,
}

pub fn lower(text: &str, dialect: &'static Dialect) -> Result<Code, SyntaxError> {
    lower_part(text, Span::new(0, text.len()), dialect)
}

pub fn lower_part(text: &str, part: Span, dialect: &'static Dialect) -> Result<Code, SyntaxError> {
    let tokens = tokens::lex(&text[..part.end()], part.start(), dialect)?;
    let body = Parser { tokens: &tokens, at: 0, dialect, text, depth: 0 }.statements();
    Ok(Code::new(part, Kind::Other(body)))
}

/// A place in the tokens of one group.
#[derive(Clone)]
pub struct Parser<'p> {
    tokens: &'p [Token<'p>],
    at: usize,
    dialect: &'static Dialect,
    pub text: &'p str,
    /// How many operands are being read, one inside the other.
    depth: usize,
}

impl<'p> Parser<'p> {
    /// A parser for other tokens, such as those of a group.
    pub fn over(&self, tokens: &'p [Token<'p>]) -> Self {
        Self { tokens, at: 0, ..self.clone() }
    }

    pub fn rest(&self) -> &'p [Token<'p>] {
        &self.tokens[self.at..]
    }

    pub fn peek(&self) -> Option<&'p Token<'p>> {
        self.rest().first()
    }

    /// The word or mark that comes `ahead` tokens from here.
    pub fn spelling(&self, ahead: usize) -> &'p str {
        self.rest().get(ahead).map_or("", Token::spelling)
    }

    pub fn advance(&mut self) -> Option<&'p Token<'p>> {
        self.peek().inspect(|_| self.at += 1)
    }

    /// Takes the next token if it is one of these.
    pub fn eat(&mut self, spellings: &[&str]) -> Option<&'p str> {
        spellings.contains(&self.spelling(0)).then(|| self.advance())?.map(Token::spelling)
    }

    pub fn word(&mut self) -> Option<(&'p str, Span)> {
        Some((self.peek()?.word()?, self.advance()?.span))
    }

    pub fn is_at_group(&self, bracket: u8) -> bool {
        self.peek().is_some_and(|token| token.group(bracket).is_some())
    }

    /// Takes the next token if it is a group that opens with `bracket`, and gives a parser for its inside.
    pub fn group(&mut self, bracket: u8) -> Option<Self> {
        let inside = self.over(self.peek()?.group(bracket)?);
        self.at += 1;
        Some(inside)
    }

    pub fn is_at_new_line(&self) -> bool {
        self.dialect.ends_at_line && self.peek().is_some_and(|token| token.starts_line)
    }

    /// Takes the tokens before the first that `is_end`, or the end of the statement, and gives a parser for them.
    pub fn until(&mut self, is_end: impl Fn(&Self) -> bool) -> Self {
        let start = self.at;
        while self.peek().is_some()
            && !is_end(self)
            && self.spelling(0) != ";"
            && !(self.at > start && self.is_at_new_line())
        {
            self.at += 1;
        }
        self.over(&self.tokens[start..self.at])
    }

    /// Where the next token starts.
    pub fn start(&self) -> usize {
        self.peek().or(self.tokens.last()).map_or(0, |token| token.span.start())
    }

    /// From `start` to the end of the last token taken.
    pub fn since(&self, start: usize) -> Span {
        Span::new(start, self.at.checked_sub(1).map_or(start, |last| self.tokens[last].span.end()))
    }

    pub fn code(&self, start: usize, kind: Kind) -> Code {
        Code::new(self.since(start), kind)
    }

    /// Goes back to here if `read` gives nothing.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        read(self).or_else(|| {
            self.at = start;
            None
        })
    }

    /// Reads each item of a list with commas. What is left of an item is passed over.
    pub fn each<T>(mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Vec<T> {
        let mut items = Vec::new();
        while self.peek().is_some() {
            items.extend(read(&mut self));
            while self.advance().is_some_and(|token| token.spelling() != ",") {}
        }
        items
    }

    pub fn statements(mut self) -> Vec<Code> {
        let mut all = Vec::new();
        while self.peek().is_some() {
            let start = self.at;
            match self.attempt(self.dialect.declaration) {
                Some(declared) => all.extend(declared),
                None => all.extend(self.expression()),
            }
            self.at = self.at.max(start + 1);
        }
        all
    }

    /// The lines of a `///` comment, as a call of `doc`.
    pub fn doc(&mut self) -> Option<Code> {
        let mut lines = Vec::new();
        while let Some(TokenKind::Doc(line)) = self.peek().map(|token| &token.kind) {
            lines.push(*line);
            self.at += 1;
        }
        let span = Span::new(Span::of(lines.first()?, self.text).start(), Span::of(lines.last()?, self.text).end());
        Some(call("doc", span, vec![Code::text(span, lines.join("\n").trim())]))
    }

    pub fn declare_function(&self, start: usize, function: Function) -> Vec<Code> {
        let (name, span) = function.name.clone().unwrap_or_default();
        vec![Code::bind(&name, span, Some(self.code(start, Kind::Function(Box::new(function)))))]
    }
}

pub fn name(word: &str, span: Span) -> Code {
    Code::new(span, Kind::Name(word.to_owned()))
}

pub fn call(callee: &str, span: Span, arguments: Vec<Code>) -> Code {
    Code::new(span, Kind::Call(Box::new(name(callee, span)), arguments))
}

pub fn declare(variable: Variable) -> Code {
    Code::new(variable.span, Kind::Bind(Box::new(variable)))
}

pub fn returned(result: Code) -> Code {
    Code::new(result.span, Kind::Return(Box::new(result)))
}

/// Go and C# spell a field `InputSchema` where the other languages, and the wire, have `inputSchema`.
pub fn field_name(word: &str) -> String {
    let mut letters = word.chars();
    let is_capitalised = word.contains(char::is_lowercase);
    letters
        .next()
        .map(|first| if is_capitalised { first.to_ascii_lowercase() } else { first })
        .into_iter()
        .chain(letters)
        .collect()
}
