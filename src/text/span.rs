/// A range of bytes in a file's text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub const EMPTY: Self = Self { start: 0, end: 0 };

    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end.max(start) as u32 }
    }

    /// Where `part`, which must be a slice of `whole`, lies in it.
    pub fn of(part: &str, whole: &str) -> Self {
        let start = part.as_ptr() as usize - whole.as_ptr() as usize;
        debug_assert!(start + part.len() <= whole.len());
        Self::new(start, start + part.len())
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn len(self) -> usize {
        self.end() - self.start()
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn shifted(self, by: usize) -> Self {
        Self::new(self.start() + by, self.end() + by)
    }

    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// The text in this span, or an empty slice of `text` if the span does not fit it.
    pub fn slice(self, text: &str) -> &str {
        text.get(self.start()..self.end()).unwrap_or(&text[..0])
    }
}

impl From<std::ops::Range<usize>> for Span {
    fn from(range: std::ops::Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

/// A string's value, and where it is written, perhaps with escapes or folded lines.
#[derive(Debug, Clone, Copy)]
pub struct Str<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl Str<'_> {
    /// Where `part`, a slice of the value, is written in `source`. The whole string if that cannot be traced.
    pub fn locate(self, part: &str, source: &str) -> Span {
        self.tracer(source).locate(Span::of(part, self.text))
    }

    /// For locating many parts, from left to right, in one pass.
    pub fn tracer<'t>(&self, source: &'t str) -> Tracer<'t>
    where
        Self: 't,
    {
        let written = self.span.slice(source);
        Tracer { value: self.text, written, span: self.span, verbatim: written == self.text, read: 0, passed: 0 }
    }
}

/// Walks a string's value and its written form side by side.
pub struct Tracer<'a> {
    value: &'a str,
    written: &'a str,
    span: Span,
    verbatim: bool,
    /// Bytes of the value, and of the written form, that are matched so far.
    read: usize,
    passed: usize,
}

impl Tracer<'_> {
    pub fn locate(&mut self, part: Span) -> Span {
        if self.verbatim {
            return part.shifted(self.span.start());
        }
        if part.start() < self.read {
            (self.read, self.passed) = (0, 0);
        }
        let mut start = None;
        while self.read < part.end() {
            let is_first = self.read == part.start();
            let Some(at) = self.step() else { return self.span };
            if is_first {
                start = Some(at);
            }
        }
        start.map_or(self.span, |start| Span::new(start, self.passed).shifted(self.span.start()))
    }

    /// Matches the value's next character, and gives the offset at which it is written.
    fn step(&mut self) -> Option<usize> {
        let wanted = self.value[self.read..].chars().next()?;
        loop {
            let rest = self.written.get(self.passed..)?;
            let found = rest.chars().next()?;
            let same = found == wanted || (found.is_whitespace() && wanted.is_whitespace());
            let width = escape_width(rest, wanted).or(same.then_some(found.len_utf8()));
            let at = self.passed;
            self.passed += width.unwrap_or(found.len_utf8());
            if width.is_some() {
                self.read += wanted.len_utf8();
                return Some(at);
            }
        }
    }
}

/// The length of the backslash escape at the start of `written`, if it stands for `wanted`.
fn escape_width(written: &str, wanted: char) -> Option<usize> {
    let letter = written.strip_prefix('\\')?.chars().next()?;
    let width = match (letter, wanted) {
        (_, '\\') => return (letter == '\\').then_some(2),
        ('u', _) if written.starts_with("\\u{") => written.bytes().take(10).position(|byte| byte == b'}')? + 1,
        ('u', _) => 6 * wanted.len_utf16(),
        ('U', _) => 10,
        ('x', _) => 4,
        ('n', '\n') | ('r', '\r') | ('t', '\t') | ('b', '\u{8}') | ('f', '\u{c}') | ('e', '\u{1b}') | ('0', '\0') => 2,
        _ if letter == wanted => 1 + letter.len_utf8(),
        _ => return None,
    };
    written.is_char_boundary(width).then_some(width)
}
