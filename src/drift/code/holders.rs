//! Finds the files that are worth parsing: those that declare one of some types, or a command line.

use aho_corasick::AhoCorasick;
use rustc_hash::FxHashSet;

use super::text_of;
use crate::surface::kind::{is_borrowed, is_test_code};
use crate::syntax::source::languages::{self, Language};
use crate::text::Span;
use crate::text::names::identifiers;
use crate::text::prose::line_around;

/// A type's name follows one of these, where it is declared or given more members.
const KEYWORDS: &[&str] =
    &["class ", "struct ", "enum ", "interface ", "trait ", "type ", "record ", "object ", "impl", "func (", "fun "];

pub struct Holders<'n> {
    types: FxHashSet<&'n str>,
    keywords: Option<AhoCorasick>,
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
            keywords: (!types.is_empty()).then(|| AhoCorasick::new(KEYWORDS).ok()).flatten(),
            parsers: parsers.iter().filter_map(with_marks).collect(),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.types.is_empty() && self.parsers.is_empty()
    }

    fn parsers_in(&self, language: &Language) -> impl Iterator<Item = (&'n str, &AhoCorasick)> {
        let own = self.parsers.iter().filter(move |(_, other, _)| std::ptr::eq(*other, language));
        own.map(|(extension, _, marks)| (*extension, marks))
    }

    pub fn may_have(&self, path: &str) -> bool {
        let is_sought = |language| !self.types.is_empty() || self.parsers_in(language).next().is_some();
        !self.is_idle() && languages::of(path).is_some_and(is_sought) && !is_test_code(path) && !is_borrowed(path)
    }

    /// The types and the extensions that a file has a part in. It may give too many.
    pub fn of(&self, path: &str, bytes: &[u8]) -> Vec<&'n str> {
        let Some(language) = languages::of(path).filter(|_| self.may_have(path)) else { return Vec::new() };
        let text = &*text_of(path, bytes);
        let parsers = self.parsers_in(language).filter(|(_, marks)| marks.is_match(text));
        let mut found: Vec<&str> = parsers.map(|(extension, _)| extension).collect();
        for keyword in self.keywords.iter().flat_map(|keywords| keywords.find_iter(text)) {
            let rest = &text[keyword.end()..line_around(text, Span::from(keyword.range())).end()];
            // A receiver has a name before its type, and `impl` may have a trait before it.
            let head = match KEYWORDS[keyword.pattern()] {
                "func (" => rest.split(')').next(),
                "impl" => rest.split('{').next().filter(|_| rest.starts_with([' ', '<'])),
                _ => identifiers(rest).next(),
            };
            found.extend(identifiers(head.unwrap_or_default()).filter_map(|word| self.types.get(word)));
        }
        found
    }

    pub fn has(&self, path: &str, bytes: &[u8]) -> bool {
        !self.of(path, bytes).is_empty()
    }
}
