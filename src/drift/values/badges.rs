//! Badges whose text is written into their address, as in `img.shields.io/badge/python-3.11%2B-blue`.

use crate::text::paths::percent_decode;

pub struct Badge<'t> {
    pub label: String,
    pub message: String,
    /// The message's first number, as a slice of the page.
    pub number: &'t str,
}

pub fn of(text: &str) -> impl Iterator<Item = Badge<'_>> {
    text.split("shields.io/badge/").skip(1).filter_map(|rest| {
        let mut parts = rest.split([')', '"', '\'', '?', '>', '\n']).next()?.split('-');
        let (label, message) = (parts.next()?, parts.next()?);
        let is_escape = |at: usize| message.as_bytes()[at.saturating_sub(2)..at].contains(&b'%');
        let start = message.char_indices().find(|&(at, c)| c.is_ascii_digit() && !is_escape(at))?.0;
        let number = message[start..].split(|c: char| !c.is_ascii_digit() && c != '.').next()?.trim_end_matches('.');
        let shown = |part: &str| percent_decode(part).replace('_', " ");
        Some(Badge { label: shown(label), message: shown(message), number })
    })
}
