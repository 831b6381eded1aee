//! String literals: their escapes, the code inserted in them, and the indentation of those with several lines.

use super::tokens::{Lexer, Token, TokenKind, is_word_char};
use crate::syntax::SyntaxError;
use crate::syntax::source::evaluate::dedented;
use crate::text::Span;

pub enum Piece<'t> {
    Plain(String),
    Inserted(Vec<Token<'t>>),
}

/// How the literal at hand is written.
#[derive(Default)]
pub struct Quoting {
    /// The length of its prefix and its opening quotes.
    pub opener: usize,
    pub closer: String,
    pub has_escapes: bool,
    /// `""` stands for one quote.
    pub doubles_quotes: bool,
    /// What opens inserted code, up to its last brace. `${` also allows `$name`.
    pub hole: Option<String>,
    pub is_indented: bool,
}

impl Quoting {
    /// `"…"`, with backslash escapes.
    pub fn plain(rest: &str) -> Option<Self> {
        rest.starts_with('"').then(|| Self { has_escapes: true, ..Self::raw(1, "\"") })
    }

    /// `'…'`.
    pub fn single(rest: &str) -> Option<Self> {
        rest.starts_with('\'').then(|| Self { has_escapes: true, ..Self::raw(1, "'") })
    }

    /// The lines after `<<NAME`, up to that name. `opener` is the marks before it.
    pub fn here_document(rest: &str, opener: &str) -> Option<Self> {
        let (first, _) = rest.strip_prefix(opener)?.split_once('\n')?;
        let name =
            first.trim_start_matches(['\'', '"']).split(|c| !is_word_char(c)).next().filter(|name| !name.is_empty())?;
        let last = rest
            .lines()
            .skip(1)
            .find(|line| line.trim_start().strip_prefix(name).is_some_and(|after| !after.starts_with(is_word_char)))?;
        let closer = format!("\n{}", &last[..last.len() - last.trim_start().len() + name.len()]);
        Some(Self { is_indented: true, ..Self::raw(opener.len() + first.len(), &closer) })
    }

    pub fn raw(opener: usize, closer: &str) -> Self {
        Self { opener, closer: closer.to_owned(), ..Self::default() }
    }
}

impl<'t> Lexer<'t> {
    pub(super) fn string(&mut self, quoting: &Quoting) -> Result<TokenKind<'t>, SyntaxError> {
        let opener = Span::of(self.take(quoting.opener), self.text);
        let (mut pieces, mut plain) = (Vec::new(), String::new());
        loop {
            let rest = self.rest();
            let next = rest.chars().next().ok_or_else(|| SyntaxError::new(opener, "this string is never closed"))?;
            let is_doubled = (quoting.doubles_quotes && rest.starts_with("\"\""))
                || (quoting.hole.as_deref() == Some("{") && (rest.starts_with("{{") || rest.starts_with("}}")));
            // A quote right before three more is the text's own.
            let is_end = rest
                .strip_prefix(&quoting.closer)
                .is_some_and(|after| quoting.closer != "\"\"\"" || !after.starts_with('"'));
            if is_doubled {
                plain.push_str(&self.take(2)[1..]);
            } else if is_end {
                break;
            } else if next == '\\' && quoting.has_escapes {
                plain.extend(self.escape());
            } else if let Some(inserted) = self.inserted(quoting)? {
                pieces.extend([Piece::Plain(std::mem::take(&mut plain)), Piece::Inserted(inserted)]);
            } else {
                plain.push_str(self.take(next.len_utf8()));
            }
        }
        let inside = Span::new(opener.end(), self.at);
        self.take(quoting.closer.len());
        pieces.push(Piece::Plain(if quoting.is_indented && pieces.is_empty() { dedented(&plain) } else { plain }));
        Ok(TokenKind::Text(inside, pieces))
    }

    fn inserted(&mut self, quoting: &Quoting) -> Result<Option<Vec<Token<'t>>>, SyntaxError> {
        let (Some(hole), rest) = (quoting.hole.as_deref(), self.rest()) else { return Ok(None) };
        if rest.strip_prefix(hole).is_some_and(|after| !after.starts_with('{')) {
            self.take(hole.len());
            if !hole.starts_with('$') {
                return self.formatted(hole.len()).map(Some);
            }
            return self.tokens(Some(self.at - 1)).map(Some);
        }
        let is_name = |after: &str| after.starts_with(|c: char| c.is_alphabetic() || c == '_');
        Ok((hole == "${" && rest.strip_prefix('$').is_some_and(is_name)).then(|| {
            self.take(1);
            let name = self.take_while(is_word_char);
            vec![Token { span: Span::of(name, self.text), kind: TokenKind::Word(name), starts_line: false }]
        }))
    }

    /// C# lets a format follow the code, as in `{day:dd'th'}`, and that need not be code at all.
    fn formatted(&mut self, braces: usize) -> Result<Vec<Token<'t>>, SyntaxError> {
        let rest = self.rest();
        let (code, format) = rest.split_at(rest.find([':', '"', '\'', '{', '}', '\n']).unwrap_or_default());
        let is_closed = code.matches(['(', '[']).count() == code.matches([')', ']']).count();
        let (tokens, braces_left) = if is_closed && format.starts_with(':') && !format.starts_with("::") {
            self.take_while(|c| c != '}' && c != '"');
            (Vec::new(), braces)
        } else {
            (self.tokens(Some(self.at - 1))?, braces - 1)
        };
        self.take(self.rest().bytes().take(braces_left).take_while(|byte| *byte == b'}').count());
        Ok(tokens)
    }

    /// Nothing for a backslash that only joins two lines.
    fn escape(&mut self) -> Option<char> {
        self.take(1);
        let letter = self.rest().chars().next()?;
        self.take(letter.len_utf8());
        let mut code = |digits: usize| {
            let rest = self.rest();
            let braced =
                rest.strip_prefix('{').and_then(|inside| inside[..inside.floor_char_boundary(8)].split_once('}'));
            let (hex, length) =
                braced.map(|(hex, _)| (hex, hex.len() + 2)).or(rest.get(..digits).map(|hex| (hex, digits)))?;
            let number = u32::from_str_radix(hex, 16).ok()?;
            self.take(length);
            char::from_u32(number)
        };
        match letter {
            'n' => Some('\n'),
            't' => Some('\t'),
            'r' => Some('\r'),
            's' => Some(' '),
            'x' => code(2),
            'u' => code(4),
            'U' => code(8),
            '\r' | '\n' => {
                self.take_while(char::is_whitespace);
                None
            }
            _ => Some(letter),
        }
    }
}
