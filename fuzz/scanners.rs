//! The scanners that are ours and no library's.
#![no_main]

use ax_check::syntax::{call, frontmatter, markdown, recipes, shell};
use ax_check::text::lines::LineIndex;
use ax_check::text::{Span, Str, hidden, names, prose, sanitize, words};

libfuzzer_sys::fuzz_target!(|text: &str| {
    call::arguments(text, text);
    shell::commands(text);
    recipes::makefile(text);
    recipes::justfile(text);
    frontmatter::parse(text);
    markdown::parse(text, 0, true);
    prose::sentences(text);
    words::word_set([text]);
    names::split(text);
    assert!(!sanitize::sanitize(text).contains(|c: char| c.is_control() && c != '\n' && c != '\t'));

    let index = LineIndex::new(text);
    for span in hidden::runs(text).map(|run| run.span).chain([Span::new(0, text.len())]) {
        assert_eq!(index.span(index.range(span)), Some(span));
    }
    let (value, written) = text.split_at(text.floor_char_boundary(text.len() / 3));
    let string = Str { text: value, span: Span::of(written, text) };
    assert!(string.span.contains(string.locate(value, text)));
});
