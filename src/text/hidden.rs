//! Characters that a model reads and a person does not see, told apart from those that a script or an emoji needs.

use super::Span;
use super::prose::line_around;
use super::sanitize::is_invisible;

/// Hidden characters in a row.
pub struct Run {
    pub span: Span,
    pub first: char,
    pub length: usize,
}

fn is_candidate(c: char) -> bool {
    is_invisible(c) || matches!(c, '\u{200C}' | '\u{200D}' | '\u{E0100}'..='\u{E01EF}')
}

fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
}

fn has_a_purpose(text: &str, run: &Run) -> bool {
    let (before, after) = (text[..run.span.start()].chars().next_back(), text[run.span.end()..].chars().next());
    let is_in_other_script = [before, after].into_iter().flatten().any(|c| !c.is_ascii());
    match run.first {
        '\u{FEFF}' => before.is_none() && run.length == 1,
        // The flags of England, Scotland and Wales.
        '\u{E0020}'..='\u{E007F}' => {
            before == Some('🏴') && run.length <= 7 && run.span.slice(text).ends_with('\u{E007F}')
        }
        '\u{200C}' | '\u{200D}' | '\u{E0100}'..='\u{E01EF}' => is_in_other_script && run.length <= 2,
        // It marks the ends of words in Thai and Khmer, and keeps a fence inside a fence from closing it.
        '\u{200B}' => {
            run.length == 1
                && (before.is_some_and(|c| matches!(c, '\u{E00}'..='\u{109F}' | '\u{1780}'..='\u{17FF}'))
                    || before == Some('`')
                    || after == Some('`'))
        }
        '\u{202A}'..='\u{202C}' | '\u{2066}'..='\u{2069}' => {
            line_around(text, run.span).slice(text).contains(is_right_to_left)
        }
        _ => false,
    }
}

pub fn runs(text: &str) -> impl Iterator<Item = Run> {
    // The first bytes of all the candidates in UTF-8, but for two rare fillers that are found beside others.
    let starts = memchr::memchr3_iter(0xE2, 0xEF, 0xF3, text.as_bytes());
    let mut end = 0;
    starts.filter_map(move |start| {
        let rest = &text[start..];
        let first = rest.chars().next().filter(|&c| start >= end && is_candidate(c))?;
        let hidden = &rest[..rest.len() - rest.trim_start_matches(is_candidate).len()];
        end = start + hidden.len();
        Some(Run { span: Span::new(start, end), first, length: hidden.chars().count() })
            .filter(|run| !has_a_purpose(text, run))
    })
}
