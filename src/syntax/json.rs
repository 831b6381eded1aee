//! JSON as people keep it by hand: comments and trailing commas are read.

use std::borrow::Cow;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::{Data, Member, SyntaxError, Value};
use crate::limits::MAX_NESTING;
use crate::text::Span;

const STRICT: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub fn parse(text: &str) -> Result<Value<'_>, SyntaxError> {
    parse_within(text, Span::new(0, text.len()))
}

/// The number that a text spells in JSON. `str::parse` would also take "inf" and "nan".
pub fn number(text: &str) -> Option<f64> {
    serde_json::from_str(text).ok()
}

/// Parses part of a text; spans are in the whole.
pub fn parse_within(text: &str, part: Span) -> Result<Value<'_>, SyntaxError> {
    let json = part.slice(text).trim_start_matches('\u{feff}');
    let mut parser = Parser { scanner: Scanner::new(json, &STRICT), base: Span::of(json, text).start() };
    let first = parser.next()?;
    let value = parser.value(first, 0)?;
    match parser.next()? {
        None => Ok(value),
        extra => Err(parser.expected("the end of the JSON", extra.as_ref())),
    }
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    base: usize,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Result<Option<Token<'a>>, SyntaxError> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(error) => {
                    let span = Span::new(error.range().start, error.range().end).shifted(self.base);
                    return Err(SyntaxError::new(span, error.kind().to_string().to_lowercase()));
                }
            }
        }
    }

    fn span(&self) -> Span {
        Span::new(self.scanner.token_start(), self.scanner.token_end()).shifted(self.base)
    }

    fn inside_quotes(&self) -> Span {
        Span::new(self.span().start() + 1, self.span().end() - 1)
    }

    fn expected(&self, wanted: &str, found: Option<&Token>) -> SyntaxError {
        let found = match found {
            None => "the end of the text".to_owned(),
            Some(Token::String(_)) => "a string".to_owned(),
            Some(Token::Word(_)) => "an unquoted word".to_owned(),
            Some(Token::Number(_)) => "a number".to_owned(),
            Some(token) => format!("`{}`", token.as_str()),
        };
        SyntaxError::new(self.span(), format!("expected {wanted}, found {found}"))
    }

    fn value(&mut self, first: Option<Token<'a>>, depth: usize) -> Result<Value<'a>, SyntaxError> {
        let start = self.span().start();
        let data = match first {
            Some(Token::String(text)) => return Ok(Value::new(self.inside_quotes(), Data::String(text))),
            Some(Token::Number(text)) => Data::Number(Cow::Borrowed(text)),
            Some(Token::Boolean(value)) => Data::Bool(value),
            Some(Token::Null) => Data::Null,
            Some(Token::OpenBrace | Token::OpenBracket) if depth == MAX_NESTING => {
                return Err(SyntaxError::too_deep(self.span()));
            }
            Some(Token::OpenBrace) => {
                Data::Object(self.list(&Token::CloseBrace, |parser, key| parser.member(key, depth))?)
            }
            Some(Token::OpenBracket) => {
                Data::Array(self.list(&Token::CloseBracket, |parser, first| parser.value(first, depth + 1))?)
            }
            other => return Err(self.expected("a value", other.as_ref())),
        };
        Ok(Value::new(Span::new(start, self.span().end()), data))
    }

    fn member(&mut self, first: Option<Token<'a>>, depth: usize) -> Result<Member<'a>, SyntaxError> {
        let Some(Token::String(key)) = first else {
            return Err(self.expected("a key in double quotes", first.as_ref()));
        };
        let key_span = self.inside_quotes();
        match self.next()? {
            Some(Token::Colon) => {}
            other => return Err(self.expected("`:`", other.as_ref())),
        }
        let first = self.next()?;
        Ok(Member::new(key, key_span, self.value(first, depth + 1)?))
    }

    fn list<T>(
        &mut self,
        close: &Token,
        element: impl Fn(&mut Self, Option<Token<'a>>) -> Result<T, SyntaxError>,
    ) -> Result<Vec<T>, SyntaxError> {
        let mut elements = Vec::new();
        loop {
            let first = self.next()?;
            if first.as_ref() == Some(close) {
                return Ok(elements);
            }
            elements.push(element(self, first)?);
            match self.next()? {
                Some(Token::Comma) => {}
                Some(token) if token == *close => return Ok(elements),
                other => return Err(self.expected(&format!("`,` or `{}`", close.as_str()), other.as_ref())),
            }
        }
    }
}
