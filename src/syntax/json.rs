//! JSON as people keep it by hand: comments and trailing commas are read.

use std::borrow::Cow;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::{Data, Member, SyntaxError, Value};
use crate::limits::{MAX_KEPT_NUMBERS, MAX_NESTING};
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
    let mut parser = Parser { scanner: Scanner::new(json, &STRICT), base: Span::of(json, text).start(), numbers: 0 };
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
    /// How many have been read so far.
    numbers: usize,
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
            Some(Token::Number(text)) => {
                self.numbers += 1;
                Data::Number(Cow::Borrowed(text))
            }
            Some(Token::Boolean(value)) => Data::Bool(value),
            Some(Token::Null) => Data::Null,
            Some(Token::OpenBrace | Token::OpenBracket) if depth == MAX_NESTING => {
                return Err(SyntaxError::too_deep(self.span()));
            }
            Some(Token::OpenBrace) => {
                let mut members = Vec::new();
                self.list(&Token::CloseBrace, |parser, key| {
                    parser.member(key, depth).map(|member| members.push(member))
                })?;
                Data::Object(members)
            }
            Some(Token::OpenBracket) => Data::Array(self.items(depth)?),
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

    /// A table of numbers would take twenty times its size, and no rule reads one. So past a limit, a run of them is
    /// one unknown item.
    fn items(&mut self, depth: usize) -> Result<Vec<Value<'a>>, SyntaxError> {
        let mut items: Vec<Value> = Vec::new();
        self.list(&Token::CloseBracket, |parser, first| {
            let item = parser.value(first, depth + 1)?;
            if parser.numbers <= MAX_KEPT_NUMBERS || !is_numeric(&item) {
                items.push(item);
            } else if !items.last().is_some_and(Value::is_unknown) {
                items.push(Value::new(item.span, Data::Unknown));
            }
            Ok(())
        })?;
        Ok(items)
    }

    fn list(
        &mut self,
        close: &Token,
        mut element: impl FnMut(&mut Self, Option<Token<'a>>) -> Result<(), SyntaxError>,
    ) -> Result<(), SyntaxError> {
        loop {
            let first = self.next()?;
            if first.as_ref() == Some(close) {
                return Ok(());
            }
            element(self, first)?;
            match self.next()? {
                Some(Token::Comma) => {}
                Some(token) if token == *close => return Ok(()),
                other => return Err(self.expected(&format!("`,` or `{}`", close.as_str()), other.as_ref())),
            }
        }
    }
}

fn is_numeric(value: &Value) -> bool {
    match &value.data {
        Data::Number(_) | Data::Unknown => true,
        Data::Array(items) => !items.is_empty() && items.iter().all(is_numeric),
        Data::Object(members) => !members.is_empty() && members.iter().all(|member| is_numeric(&member.value)),
        _ => false,
    }
}
