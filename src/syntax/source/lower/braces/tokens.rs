//! Text to words, marks and strings, with what stands in brackets gathered into groups.

use super::Dialect;
use super::strings::Piece;
use crate::limits::MAX_NESTING;
use crate::syntax::SyntaxError;
use crate::text::Span;

const LONG_MARKS: &[&str] =
    &["...", "::", "->", "=>", ":=", "==", "!=", "<=", "&&", "||", "+=", "-=", "?.", "?:", "??", "!!", ".."];

pub struct Token<'t> {
    pub span: Span,
    pub kind: TokenKind<'t>,
    pub starts_line: bool,
}

pub enum TokenKind<'t> {
    Word(&'t str),
    Number(&'t str),
    /// With the span of what stands between its quotes.
    Text(Span, Vec<Piece<'t>>),
    Mark(&'t str),
    /// One line of a `///` comment.
    Doc(&'t str),
    /// With its opening bracket.
    Group(u8, Vec<Token<'t>>),
}

impl<'t> Token<'t> {
    /// Empty for anything but a word or a mark.
    pub fn spelling(&self) -> &'t str {
        if let TokenKind::Word(text) | TokenKind::Mark(text) = self.kind { text } else { "" }
    }

    pub fn word(&self) -> Option<&'t str> {
        if let TokenKind::Word(word) = self.kind { Some(word) } else { None }
    }

    pub fn group(&self, bracket: u8) -> Option<&[Token<'t>]> {
        match &self.kind {
            TokenKind::Group(opener, inside) if *opener == bracket => Some(inside),
            _ => None,
        }
    }
}

pub struct Lexer<'t> {
    pub text: &'t str,
    pub at: usize,
    dialect: &'static Dialect,
    depth: usize,
}

pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub fn lex<'t>(text: &'t str, at: usize, dialect: &'static Dialect) -> Result<Vec<Token<'t>>, SyntaxError> {
    Lexer { text, at, dialect, depth: 0 }.tokens(None)
}

impl<'t> Lexer<'t> {
    pub fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    pub fn take(&mut self, length: usize) -> &'t str {
        self.at += length;
        &self.text[self.at - length..self.at]
    }

    pub fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'t str {
        self.take(self.rest().find(|c| !is_wanted(c)).unwrap_or(self.rest().len()))
    }

    /// Up to and past the bracket that closes the one at `opener`; without one, to the end of the text.
    pub fn tokens(&mut self, opener: Option<usize>) -> Result<Vec<Token<'t>>, SyntaxError> {
        let at_opener = || opener.map_or(Span::default(), |at| Span::new(at, at + 1));
        if self.depth == MAX_NESTING {
            return Err(SyntaxError::too_deep(at_opener()));
        }
        self.depth += 1;
        let mut tokens = Vec::new();
        loop {
            let starts_line = self.skip_blanks();
            let start = self.at;
            let Some(first) = self.rest().chars().next() else {
                return opener
                    .map_or(Ok(tokens), |_| Err(SyntaxError::new(at_opener(), "this bracket is never closed")));
            };
            if let Some(kind) = ")]}".find(first) {
                self.take(1);
                self.depth -= 1;
                let is_its_pair = opener.is_some_and(|at| self.text.as_bytes()[at] == b"([{"[kind]);
                let stray = || SyntaxError::new(Span::new(start, self.at), "this bracket closes nothing");
                return is_its_pair.then_some(tokens).ok_or_else(stray);
            }
            let kind = self.token(first)?;
            tokens.push(Token { span: Span::new(start, self.at), kind, starts_line });
        }
    }

    fn token(&mut self, first: char) -> Result<TokenKind<'t>, SyntaxError> {
        let rest = self.rest();
        Ok(match first {
            _ if let Some(quoting) = (self.dialect.quoting)(rest) => self.string(&quoting)?,
            '(' | '[' | '{' => {
                self.take(1);
                TokenKind::Group(first as u8, self.tokens(Some(self.at - 1))?)
            }
            '/' if rest.starts_with("///") => TokenKind::Doc(self.take_while(|c| c != '\n')[3..].trim()),
            '/' if let Some(comment) = self.block_doc() => {
                self.take(comment.len() + "/***/".len());
                TokenKind::Doc(comment.trim())
            }
            // Rust's name that is also a keyword.
            'r' if rest.strip_prefix("r#").is_some_and(|name| name.starts_with(char::is_alphabetic)) => {
                self.take(2);
                TokenKind::Word(self.take_while(is_word_char))
            }
            '\'' if let Some(length) = character_length(rest) => TokenKind::Number(self.take(length)),
            // Kotlin's name with any characters in it.
            '`' if let Some(length) = rest[1..].find(['`', '\n']) => {
                TokenKind::Word(&self.take(length + 2)[1..=length])
            }
            '0'..='9' => {
                let start = self.at;
                self.take_while(is_word_char);
                if self.rest().strip_prefix('.').is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit())) {
                    self.take(1);
                    self.take_while(is_word_char);
                }
                TokenKind::Number(&self.text[start..self.at])
            }
            _ if is_word_char(first) => TokenKind::Word(self.take_while(is_word_char)),
            _ => {
                let long = LONG_MARKS.iter().find(|mark| rest.starts_with(**mark));
                let mark = self.take(long.map_or(first.len_utf8(), |mark| mark.len()));
                TokenKind::Mark(
                    self.dialect.respelt.iter().find(|(own, _)| *own == mark).map_or(mark, |(_, usual)| usual),
                )
            }
        })
    }

    /// Passes spaces and comments, and says whether a line ended among them.
    fn skip_blanks(&mut self) -> bool {
        let start = self.at;
        loop {
            self.take_while(|c| c.is_whitespace() || c == '\u{feff}');
            let rest = self.rest();
            let is_hashed = self.dialect.has_hash_comments && rest.starts_with('#') && !rest.starts_with("#[");
            if is_hashed || (rest.starts_with("//") && (!rest.starts_with("///") || rest.starts_with("////"))) {
                self.take_while(|c| c != '\n');
            } else if rest.starts_with("/*") && self.block_doc().is_none() {
                self.skip_block_comment();
            } else if rest.starts_with('#') && self.dialect.has_directives {
                self.skip_directive();
            } else {
                return self.text[start..self.at].contains('\n');
            }
        }
    }

    /// The text of a `/** … */` that starts here, if the language takes that as it does `///`.
    fn block_doc(&self) -> Option<&'t str> {
        let inside = self
            .rest()
            .strip_prefix("/**")
            .filter(|inside| self.dialect.has_block_docs && !inside.starts_with(['*', '/']))?;
        Some(inside.split_once("*/")?.0).filter(|comment| !comment.contains("/*"))
    }

    fn skip_block_comment(&mut self) {
        let (bytes, mut open) = (self.text.as_bytes(), 0);
        while self.at < bytes.len() {
            match &bytes[self.at..] {
                [b'/', b'*', ..] if open == 0 || self.dialect.nests_comments => {
                    (open, self.at) = (open + 1, self.at + 2)
                }
                [b'*', b'/', ..] => (open, self.at) = (open - 1, self.at + 2),
                _ => self.at += 1,
            }
            if open == 0 {
                return;
            }
        }
    }

    /// Only the first branch of an `#if` is read, since two may open the same bracket.
    fn skip_directive(&mut self) {
        let is = |line: &str, name: &str| {
            line.trim_start().strip_prefix('#').is_some_and(|rest| rest.trim_start().starts_with(name))
        };
        let mut open = usize::from(is(self.take_while(|c| c != '\n'), "el"));
        while open > 0 && !self.rest().is_empty() {
            self.take(1);
            let line = self.take_while(|c| c != '\n');
            open = open + usize::from(is(line, "if")) - usize::from(is(line, "endif"));
        }
    }
}

/// Of `'x'` or `'\n'`. In Rust a lone quote starts a lifetime.
fn character_length(text: &str) -> Option<usize> {
    const LONGEST_ESCAPE: usize = 12;
    let mut chars = text.char_indices().skip(1);
    let reach = if chars.next()?.1 == '\\' { chars.next().map(|_| LONGEST_ESCAPE)? } else { 1 };
    chars.take(reach).find(|(_, c)| *c == '\'').map(|(at, _)| at + 1)
}
