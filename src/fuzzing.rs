//! The fuzz targets that need the crate's private parts. Each panics if something that must hold does not.

use crate::drift::code;
use crate::surface::{anchors, runners};
use crate::syntax::{call, drawn_tree, frontmatter, markdown, shell, source};
use crate::text::lines::LineIndex;
use crate::text::{Span, Str, hidden, names, prose, sanitize, words};

/// The scanners that are ours and no library's.
pub fn scanners(text: &str) {
    call::arguments(text, text);
    shell::commands(text);
    drawn_tree::entries(text);
    for path in ["a", "a.json", "a.toml", "a.yml", "tox.ini"] {
        runners::ALL.iter().for_each(|runner| _ = (runner.tasks)(path, text));
    }
    frontmatter::parse(text);
    anchors::of(text, &markdown::parse(text, 0, true));
    prose::sentences(text);
    words::word_set([text]);
    names::split(text);
    assert!(!sanitize::sanitize(text).contains(|c: char| c.is_control() && c != '\n' && c != '\t'));

    let wanted = ["a_b", "--a", "A_B"].map(str::to_owned);
    let (before, after) = text.split_at(text.floor_char_boundary(text.len() / 2));
    let (mut search, mut definer) =
        (code::Search::new(&wanted, &wanted, &wanted), code::Definer::new(&wanted, &wanted, &wanted));
    for (path, part) in [("Makefile", before), ("a.go", after), ("a.go", text)] {
        search.read(path, part.as_bytes());
        definer.read(path, part.as_bytes());
        wanted.iter().for_each(|name| _ = code::successor(name, path, part.as_bytes(), text.as_bytes()));
    }
    code::flags_of("a.sh", text);

    let index = LineIndex::new(text);
    for span in hidden::runs(text).map(|run| run.span).chain([Span::new(0, text.len())]) {
        assert_eq!(index.span(index.range(span)), Some(span));
    }
    let (value, written) = text.split_at(text.floor_char_boundary(text.len() / 3));
    let string = Str { text: value, span: Span::of(written, text) };
    assert!(string.span.contains(string.locate(value, text)));
}

/// The parser of the languages with braces, and all that reads its tree.
pub fn source(text: &str) {
    for path in ["tools/a.go", "tools/a.rs", "tools/A.cs", "tools/A.java", "tools/A.kt", "tools/a.rb", "tools/A.php"] {
        source::outline_of(path, text);
        source::command_line_of(path, text);
        let Some(Ok(scan)) = source::scan(path, text) else { continue };
        for definition in &source::link(&[(path, &scan)])[0].definitions {
            definition.tool.walk(&mut |value| assert!(text.get(value.span.start()..value.span.end()).is_some()));
        }
    }
}

#[test]
fn the_targets_hold_for_their_own_text() {
    let text = include_str!("fuzzing.rs");
    scanners(text);
    source(text);
}
