//! Bytes inside, UTF-16 positions outside.

use super::Span;
use crate::api::{Position, Range};

/// Bytes between two counts of UTF-16 units, so that a position on a very long line costs no more than any other.
const STRIDE: usize = 256;

pub struct LineIndex<'a> {
    text: &'a str,
    line_starts: Vec<u32>,
    /// UTF-16 units before each multiple of `STRIDE`; empty for ASCII.
    units: Vec<u32>,
}

fn utf16_units(bytes: &[u8]) -> u32 {
    bytes.iter().map(|&byte| u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0)).sum()
}

impl<'a> LineIndex<'a> {
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
        let mut line_starts = vec![0];
        line_starts.extend(memchr::memchr2_iter(b'\n', b'\r', bytes).filter(ends_line).map(|at| at as u32 + 1));
        let mut units = Vec::new();
        if !text.is_ascii() {
            units.push(0);
            for chunk in bytes.chunks(STRIDE) {
                units.push(units[units.len() - 1] + utf16_units(chunk));
            }
        }
        Self { text, line_starts, units }
    }

    fn units_before(&self, byte: usize) -> u32 {
        match self.units.get(byte / STRIDE) {
            Some(units) => units + utf16_units(&self.text.as_bytes()[byte - byte % STRIDE..byte]),
            None => byte as u32,
        }
    }

    pub fn position(&self, byte: usize) -> Position {
        let byte = self.text.floor_char_boundary(byte);
        let line = self.line_starts.partition_point(|&start| start as usize <= byte);
        let offset = self.units_before(byte);
        let column = offset - self.units_before(self.line_starts[line - 1] as usize) + 1;
        Position { line: line as u32, column, offset }
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start()), end: self.position(span.end()) }
    }

    /// The byte at a UTF-16 offset, if a character starts or the text ends there.
    pub fn byte_at(&self, offset: u32) -> Option<usize> {
        if self.units.is_empty() {
            return Some(offset as usize).filter(|&byte| byte <= self.text.len());
        }
        let stride = self.units.partition_point(|&units| units < offset).saturating_sub(1);
        let mut byte = self.text.floor_char_boundary(stride * STRIDE);
        let mut units = self.units_before(byte);
        while units < offset {
            let character = self.text[byte..].chars().next()?;
            byte += character.len_utf8();
            units += character.len_utf16() as u32;
        }
        (units == offset).then_some(byte)
    }

    pub fn span(&self, range: Range) -> Option<Span> {
        let (start, end) = (self.byte_at(range.start.offset)?, self.byte_at(range.end.offset)?);
        (start <= end).then(|| Span::new(start, end))
    }

    /// The line that holds a byte, without its line end.
    pub fn line_at(&self, byte: usize) -> Span {
        let next = self.line_starts.partition_point(|&start| start as usize <= byte);
        let end = self.line_starts.get(next).map_or(self.text.len(), |&start| start as usize);
        Span::of(self.text[self.line_starts[next - 1] as usize..end].trim_end_matches(['\n', '\r']), self.text)
    }
}
