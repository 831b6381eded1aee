//! Finds the files that are worth parsing: those that declare one of some types, or a command line.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use rustc_hash::FxHashSet;

use super::text_of;
use crate::surface::kind::{is_borrowed, is_test_code};
use crate::syntax::source::languages::{self, Language};
use crate::text::names::identifiers;
use crate::text::paths::extension;

/// A type's name follows one of these, where it is declared or given more members.
const KEYWORDS: &[&str] = &[
    "class ", "struct ", "enum ", "interface ", "trait ", "type ", "record ", "object ", "namespace ", "model ",
    "message ", "module ", "extension ", "protocol ", "fun ", "val ", "const ", "(this ", "impl", "func (",
];
/// These are not parsed. A type that one of them has too is not judged.
const OTHER_LANGUAGES: &[&str] =
    &["swift", "dart", "scala", "h", "hpp", "proto", "graphql", "prisma", "vue", "svelte", "pyi", "ts", "ex"];

/// The capitalised names that a file may declare as types, or add to. It gives too many.
pub fn types_in(text: &str) -> impl Iterator<Item = &str> {
    static FINDER: LazyLock<AhoCorasick> =
        LazyLock::new(|| AhoCorasick::new(KEYWORDS).expect("they are few and short"));
    let heads = FINDER.find_iter(text).filter_map(|keyword| {
        let rest = &text[keyword.end()..text.floor_char_boundary(keyword.end() + MAX_HEAD_BYTES)];
        // A receiver has a name before its type, and `impl` may have a trait before it.
        match KEYWORDS[keyword.pattern()] {
            "func (" => rest.split(')').next(),
            "impl" => rest.split(['{', '\n']).next().filter(|_| rest.starts_with([' ', '<'])),
            _ => identifiers(rest).next().filter(|_| rest.starts_with(char::is_uppercase)),
        }
    });
    heads.flat_map(identifiers).filter(|word| word.starts_with(char::is_uppercase))
}

const MAX_HEAD_BYTES: usize = 160;

/// Whether a type in this file may be one that the docs mean.
pub fn may_declare(path: &str) -> bool {
    (languages::of(path).is_some() || OTHER_LANGUAGES.contains(&extension(path)))
        && !is_test_code(path)
        && !is_borrowed(path)
}

/// A bundle holds other people's types and parsers.
fn is_minified(text: &str) -> bool {
    const LONG_LINE: usize = 300;
    text.len() > 100 * LONG_LINE && memchr::memchr_iter(b'\n', text.as_bytes()).count() < text.len() / LONG_LINE
}

pub struct Holders<'n> {
    types: FxHashSet<&'n str>,
    /// Each extension that was asked for, with its language and that language's marks of a command line.
    parsers: Vec<(&'n str, &'static Language, AhoCorasick)>,
}

impl<'n> Holders<'n> {
    pub fn new(types: &'n [String], parsers: &'n [String]) -> Self {
        let with_marks = |extension: &'n String| {
            let language = languages::of(&format!("a.{extension}"))?;
            Some((&**extension, language, AhoCorasick::new(language.parser_markers).ok()?))
        };
        Self {
            types: types.iter().map(String::as_str).collect(),
            parsers: parsers.iter().filter_map(with_marks).collect(),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.types.is_empty() && self.parsers.is_empty()
    }

    fn parsers_in(&self, path: &str) -> impl Iterator<Item = (&'n str, &AhoCorasick)> {
        let language = languages::of(path);
        let own =
            self.parsers.iter().filter(move |(_, other, _)| language.is_some_and(|own| std::ptr::eq(*other, own)));
        own.map(|(extension, _, marks)| (*extension, marks))
    }

    pub fn may_have(&self, path: &str) -> bool {
        (!self.types.is_empty() || self.parsers_in(path).next().is_some()) && may_declare(path)
    }

    /// The types and the extensions that a file has a part in.
    pub fn of(&self, path: &str, bytes: &[u8]) -> Vec<&'n str> {
        if !self.may_have(path) {
            return Vec::new();
        }
        let text = &*text_of(path, bytes);
        if is_minified(text) {
            return Vec::new();
        }
        let parsers = self.parsers_in(path).filter(|(_, marks)| marks.is_match(text)).map(|(extension, _)| extension);
        let types =
            types_in(if self.types.is_empty() { "" } else { text }).filter_map(|word| self.types.get(word).copied());
        parsers.chain(types).collect()
    }

    pub fn has(&self, path: &str, bytes: &[u8]) -> bool {
        !self.of(path, bytes).is_empty()
    }
}
