//! Reading the words around a name.

use super::Span;

/// How far a cue may stand from the name that it speaks of. It also bounds the work on a very long line.
const REACH: usize = 240;

/// Lower-case words, each between single spaces, so that phrases can be looked for whole.
#[derive(Debug, Clone)]
pub struct Words(String);

impl Words {
    pub fn new(text: &str) -> Self {
        let mut words = String::with_capacity(text.len() + 2);
        words.push(' ');
        for c in text.chars() {
            if c.is_ascii_alphanumeric() || c == '_' {
                words.push(c.to_ascii_lowercase());
            } else if !c.is_ascii() && c.is_alphanumeric() {
                words.extend(c.to_lowercase());
            } else if !matches!(c, '\'' | '’') && !words.ends_with(' ') {
                words.push(' ');
            }
        }
        if !words.ends_with(' ') {
            words.push(' ');
        }
        Self(words)
    }

    /// As `new`, with each code span reduced to `_`: a name such as `remove-user` is no cue.
    pub fn outside_code(text: &str) -> Self {
        if !text.contains('`') {
            return Self::new(text);
        }
        let pieces: Vec<&str> = text.split('`').step_by(2).collect();
        Self::new(&pieces.join(" _ "))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    pub fn is_empty(&self) -> bool {
        self.0.len() == 1
    }

    /// Whether one of the phrases occurs. A phrase in a script without spaces may occur inside a word.
    pub fn has(&self, phrases: &[&str]) -> bool {
        let bytes = self.0.as_bytes();
        let starts = || (1..bytes.len()).filter(|at| bytes[at - 1] == b' ').map(|at| &bytes[at..]);
        let openings = starts().fold(0, |bits, rest| bits | opening_bit(rest));
        let mut likely = phrases.iter().filter(|phrase| openings & opening_bit(phrase.as_bytes()) != 0);
        likely.any(|phrase| starts().any(|rest| begins(rest, phrase)))
            || self.unspaced(phrases).any(|phrase| self.0.contains(phrase))
    }

    pub fn starts_with(&self, phrases: &[&str]) -> bool {
        let words = &self.0[1..];
        phrases.iter().any(|phrase| begins(words.as_bytes(), phrase))
            || self.unspaced(phrases).any(|phrase| words.starts_with(phrase))
    }

    pub fn ends_with(&self, phrases: &[&str]) -> bool {
        let words = self.0.trim_end();
        let mut likely = phrases.iter().filter(|phrase| phrase.as_bytes().last() == words.as_bytes().last());
        likely.any(|phrase| words.strip_suffix(phrase).is_some_and(|head| head.ends_with(' ') || !phrase.is_ascii()))
    }

    /// The phrases that need no space around them, if these words could hold one.
    fn unspaced<'p>(&self, phrases: &'p [&'p str]) -> impl Iterator<Item = &'p str> + use<'p> {
        let possible = if self.0.is_ascii() { &[] } else { phrases };
        possible.iter().copied().filter(|phrase| !phrase.is_ascii())
    }

    /// Without the leading words that are among `fillers`.
    pub fn skipping(&self, fillers: &[&str]) -> Self {
        let start = self
            .iter()
            .find(|word| !fillers.contains(word))
            .map_or(self.0.len(), |word| Span::of(word, &self.0).start());
        Self(self.0[start - 1..].to_owned())
    }

    /// Without the trailing words that are among `fillers`.
    pub fn trimming(&self, fillers: &[&str]) -> Self {
        let end = self.iter().rfind(|word| !fillers.contains(word)).map_or(0, |word| Span::of(word, &self.0).end());
        Self(self.0[..=end].to_owned())
    }

    pub fn head(&self, count: usize) -> Self {
        let end = self.iter().take(count).last().map_or(0, |word| Span::of(word, &self.0).end());
        Self(self.0[..=end].to_owned())
    }

    pub fn tail(&self, count: usize) -> Self {
        let start = self.iter().rev().take(count).last().map_or(self.0.len(), |word| Span::of(word, &self.0).start());
        Self(self.0[start - 1..].to_owned())
    }
}

/// One of 64 bits, by the first two letters. Most phrases open as no word of a sentence does, and need no search.
fn opening_bit(words: &[u8]) -> u64 {
    let letter = |at| u32::from(words.get(at).copied().unwrap_or(b' '));
    1 << ((letter(0) * 7 + letter(1)) % u64::BITS)
}

fn begins(words: &[u8], phrase: &str) -> bool {
    words.first() == phrase.as_bytes().first()
        && words.get(phrase.len()) == Some(&b' ')
        && words.starts_with(phrase.as_bytes())
}

/// Whether the character at `at` closes a sentence.
fn closes_sentence(text: &str, at: usize, c: char) -> bool {
    const ABBREVIATIONS: [&str; 7] = ["e.g", "E.g", "i.e", " vs", " etc", " eg", ".."];
    match c {
        '。' | '！' | '？' => true,
        '.' | '!' | '?' => {
            let after = text[at + 1..].bytes().take(3).find(|byte| !b"*)\"".contains(byte));
            after.is_none_or(|byte| byte.is_ascii_whitespace())
                && !ABBREVIATIONS.iter().any(|short| text[..at].ends_with(short))
        }
        _ => false,
    }
}

/// The sentences of a description. A line break ends one too.
pub fn sentences(text: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, c) in text.char_indices() {
        if c == '\n' || closes_sentence(text, at, c) {
            sentences.push(text[start..at + c.len_utf8()].trim());
            start = at + c.len_utf8();
        }
    }
    sentences.push(text[start..].trim());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

/// The first sentence of a description's first paragraph, however its lines are broken.
pub fn first_sentence(description: &str) -> String {
    let is_apart = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with(['#', '-', '*']);
    let mut lines = description.trim().lines();
    let paragraph = lines
        .next()
        .into_iter()
        .chain(lines.take_while(|line| !is_apart(line)))
        .map(str::trim)
        .collect::<Vec<_>>()
        .join(" ");
    sentences(&paragraph).first().map_or_else(String::new, |first| (*first).to_owned())
}

/// The rest of the sentence before and after `span`, within `bounds`.
pub fn sentence_around(text: &str, bounds: Span, span: Span) -> (&str, &str) {
    let from = text.ceil_char_boundary(span.start().saturating_sub(REACH).max(bounds.start()));
    let to = text.floor_char_boundary((span.end() + REACH).min(bounds.end()));
    let (before, after) = (Span::new(from, span.start()).slice(text), Span::new(span.end(), to).slice(text));
    let opening = before.char_indices().rfind(|&(at, c)| closes_sentence(text, from + at, c));
    let closing = after.char_indices().find(|&(at, c)| closes_sentence(text, span.end() + at, c));
    let before = opening.map_or(before, |(at, c)| &before[at + c.len_utf8()..]);
    // A cut inside a code span would turn prose and code inside out.
    let before =
        if before.matches('`').count() % 2 == 1 { before.split_once('`').map_or(before, |cut| cut.1) } else { before };
    (before, closing.map_or(after, |(at, _)| &after[..at]))
}

/// However long the line is.
pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

/// With one space between its words, and none around them.
pub fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The line that holds `span`, as far as a cue can reach.
pub fn line_around(text: &str, span: Span) -> Span {
    let from = text.ceil_char_boundary(span.start().saturating_sub(4 * REACH));
    let to = text.floor_char_boundary(span.end() + 4 * REACH);
    let bytes = text.as_bytes();
    let start = bytes.get(from..span.start()).and_then(|head| memchr::memrchr2(b'\n', b'\r', head));
    let end = bytes.get(span.end()..to).and_then(|tail| memchr::memchr2(b'\n', b'\r', tail));
    Span::new(start.map_or(from, |at| from + at + 1), end.map_or(to, |at| span.end() + at))
}

/// The start of a passage, as far as a cue can reach.
pub fn opening(text: &str) -> &str {
    &text[..text.floor_char_boundary(REACH)]
}

/// The last sentence of a passage, as far as a cue can reach.
pub fn closing(text: &str) -> &str {
    let end = text.trim_end_matches(['.', '。', ' ']).len();
    sentence_around(text, Span::new(0, end), Span::new(end, end)).0
}

/// Whether rules that are made for English may judge the text.
pub fn is_english(text: &str) -> bool {
    const FOREIGN: &[&str] = &[
        "und", "der", "das", "ein", "eine", "einen", "mit", "von", "wenn", "oder", "le", "les", "des", "une", "pour",
        "dans", "avec", "du", "el", "los", "las", "una", "del", "para", "por", "que", "cuando", "uma", "quando", "di",
        "della", "che", "het", "een", "voor", "yang", "untuk", "dan", "och", "att", "de", "la", "un", "ile", "oraz",
    ];
    const ENGLISH: &[&str] = &["the", "and", "for", "of", "to", "with", "this", "from", "or", "when", "by", "is"];
    let sample = opening(text);
    let foreign_letters = sample.chars().filter(|c| !c.is_ascii() && c.is_alphabetic()).count();
    let words = Words::new(sample);
    let count = |list: &[&str]| words.iter().filter(|word| list.contains(word)).count();
    count(FOREIGN) + foreign_letters <= count(ENGLISH)
}
