//! The line that a finding is on, fit for a terminal, and where the marker goes.

use unicode_width::UnicodeWidthStr;

use crate::text::lines::LineIndex;
use crate::text::{Span, sanitize, secrets};

/// Bytes shown before the marked text, of it, and after it, when the line is too long to show whole.
const WINDOW: (usize, usize, usize) = (48, 72, 32);
const WHOLE_LINE_BYTES: usize = 150;
/// How far a secret's name, or its other end, may lie from what is shown.
const SECRET_REACH: usize = 4200;
const PREVIOUS_LINE_REACH: usize = 80;

pub struct Snippet {
    pub line: String,
    /// In bytes of `line`.
    pub marked: std::ops::Range<usize>,
    /// In terminal cells.
    pub indent: usize,
    pub width: usize,
}

pub fn of(text: &str, index: &LineIndex, span: Span, is_secret: bool) -> Snippet {
    let line = index.line_at(span.start());
    let start = span.start().min(line.end());
    let mut end = span.end().clamp(start, line.end());
    let (mut from, mut to) = (line.start(), line.end());
    if line.len() > WHOLE_LINE_BYTES {
        from = text.ceil_char_boundary(start.saturating_sub(WINDOW.0).max(from));
        end = text.floor_char_boundary(end.min(start + WINDOW.1));
        to = text.floor_char_boundary((end + WINDOW.2).min(to));
    }
    let reach_back = from.saturating_sub(SECRET_REACH).max(line.start().saturating_sub(PREVIOUS_LINE_REACH));
    let reach =
        Span::new(text.floor_char_boundary(reach_back), text.ceil_char_boundary((to + SECRET_REACH).min(line.end())));
    let mut hidden: Vec<Span> =
        secrets::all(reach.slice(text)).iter().map(|secret| secret.span.shifted(reach.start())).collect();
    hidden.extend(is_secret.then_some(span));
    hidden.sort();

    let shown = |from: usize, to: usize| {
        let (mut piece, mut copied) = (String::new(), from);
        for secret in hidden.iter().filter(|secret| secret.start() < to && from < secret.end()) {
            if secret.end() > copied {
                piece.extend([Span::new(copied, secret.start()).slice(text), secrets::MASK]);
                copied = secret.end();
            }
        }
        piece += Span::new(copied, to).slice(text);
        let piece = if from == 0 { piece.trim_start_matches('\u{feff}') } else { &piece };
        sanitize::escape(&piece.replace('\t', "    ")).into_owned()
    };
    let ellipsis = |is_cut: bool| if is_cut { "…" } else { "" };
    let (before, marked) = (format!("{}{}", ellipsis(from > line.start()), shown(from, start)), shown(start, end));
    Snippet {
        marked: before.len()..before.len() + marked.len(),
        indent: before.width(),
        width: marked.width().max(1),
        line: format!("{before}{marked}{}{}", shown(end, to), ellipsis(to < line.end())),
    }
}
