//! The scanners that are ours and no library's.
#![no_main]

use ax_check::api::File;
use ax_check::drift::code;
use ax_check::syntax::{call, drawn_tree, frontmatter, markdown, recipes, shell};
use ax_check::text::lines::LineIndex;
use ax_check::text::{Span, Str, hidden, names, prose, sanitize, words};

libfuzzer_sys::fuzz_target!(|text: &str| {
    call::arguments(text, text);
    shell::commands(text);
    drawn_tree::entries(text);
    recipes::makefile(text);
    recipes::justfile(text);
    frontmatter::parse(text);
    markdown::parse(text, 0, true);
    prose::sentences(text);
    words::word_set([text]);
    names::split(text);
    assert!(!sanitize::sanitize(text).contains(|c: char| c.is_control() && c != '\n' && c != '\t'));

    let wanted = ["a_b", "--a", "A_B"].map(str::to_owned);
    let (before, after) = text.split_at(text.floor_char_boundary(text.len() / 2));
    let files = [File::from_text("Makefile", before), File::from_text("a.go", after)];
    code::search(&files, &wanted, &wanted);
    code::definitions(&files, &wanted, &wanted, &wanted);
    code::flags_of("a.sh", text);
    for name in &wanted {
        code::successor(name, &files[0], &files[1]);
    }

    let index = LineIndex::new(text);
    for span in hidden::runs(text).map(|run| run.span).chain([Span::new(0, text.len())]) {
        assert_eq!(index.span(index.range(span)), Some(span));
    }
    let (value, written) = text.split_at(text.floor_char_boundary(text.len() / 3));
    let string = Str { text: value, span: Span::of(written, text) };
    assert!(string.span.contains(string.locate(value, text)));
});
