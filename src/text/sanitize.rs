//! Users' text stays text: nothing in it may steer a terminal, and no secret in it is repeated.

use std::borrow::Cow;
use std::fmt::Write;

use super::secrets;

/// Characters that show nothing, or change the direction of what follows.
pub fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{200B}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2064}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}'
        | '\u{180E}' | '\u{3164}' | '\u{FFA0}' | '\u{FFF9}'..='\u{FFFB}' | '\u{E0000}'..='\u{E007F}')
}

fn needs_escape(c: char) -> bool {
    c.is_control() || is_invisible(c) || matches!(c, '\u{2028}' | '\u{2029}')
}

/// Spells out control and invisible characters, line breaks included.
pub fn escape(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| (0x20..0x7F).contains(&byte)) || !text.contains(needs_escape) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if needs_escape(c) {
            let _ = write!(escaped, "\\u{{{:x}}}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    Cow::Owned(escaped)
}

/// The same JSON, with `\u` for the characters that a writer of JSON leaves raw and a terminal obeys or hides.
pub fn escape_in_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if c >= '\u{7F}' && needs_escape(c) {
            c.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(escaped, "\\u{unit:04x}"));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Masks secrets, and escapes all but line feeds and tabs.
pub fn sanitize(text: &str) -> String {
    let masked = secrets::mask(text);
    let piece = |piece: &str| {
        let body = piece.trim_end_matches(['\n', '\t']);
        escape(body).into_owned() + &piece[body.len()..]
    };
    masked.split_inclusive(['\n', '\t']).map(piece).collect()
}
