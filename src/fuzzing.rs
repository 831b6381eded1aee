//! The fuzz targets that need the crate's private parts. Each panics if something that must hold does not.

use crate::drift::code;
use crate::surface::stack::{self, locks};
use crate::surface::{anchors, markers, runners};
use crate::syntax::{call, drawn_tree, frontmatter, markdown, parsers, shell, source};
use crate::text::lines::LineIndex;
use crate::text::{Span, Str, hidden, markup, names, prose, sanitize, words};

/// The scanners that are ours and no library's.
pub fn scanners(text: &str) {
    call::arguments(text, text);
    shell::commands(text);
    drawn_tree::entries(text);
    for path in ["a", "a.json", "a.toml", "a.yml", "tox.ini"] {
        runners::ALL.iter().for_each(|runner| _ = (runner.tasks)(path, text));
    }
    frontmatter::parse(text);
    let document = markdown::parse(text, 0, true);
    anchors::of(text, &document);
    markers::read(text, &document);
    markup::cells(text);
    assert!(!markup::html(text).contains(['<', '"']) && !markup::text(text).contains('\n'));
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

/// The readers of manifests, lockfiles, lists of tools and the config.
pub fn manifests(text: &str) {
    for (pattern, _) in stack::MANIFESTS {
        let path = pattern.replace('*', "a");
        for requirement in stack::requirements_of(&path, text) {
            assert!(text.get(requirement.span.start()..requirement.span.end()).is_some());
            requirement.range.starts().iter().for_each(|start| _ = requirement.range.fit(start));
        }
        locks::of_manifest(&path).for_each(|lock| _ = (locks::locked(lock, text, "a"), locks::engine(lock, text, "a")));
    }
    parsers::openapi(text);
    parsers::table("a.yaml", text);
    let config = || crate::File::from_text("a.json", text);
    let Ok(merged) = crate::merge_configs(&[config(), config()]) else { return };
    let options = crate::api::Options { house_rules: merged.config.house_rules, ..Default::default() };
    crate::lint_surface(&[config(), crate::File::from_text("AGENTS.md", text)], &options)
        .expect("the rules were valid");
}

/// The parsers of source that are ours, and all that reads their tree.
pub fn source(text: &str) {
    for path in ["tools/a.go", "tools/a.rs", "tools/A.cs", "tools/A.java", "tools/A.kt", "tools/a.rb", "tools/A.php"] {
        source::outline_of(path, text);
        source::command_line_of(path, text);
        source::settings_of(path, text);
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
    manifests(text);
    source(text);
    source("class");
}
