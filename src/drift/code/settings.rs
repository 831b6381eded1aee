//! Finds the files that may give a value to a variable, a flag or a constant, or to the members of a type or a function.

use aho_corasick::AhoCorasick;

use super::definition::Occurrence;
use super::{Search, may_declare, text_of};
use crate::drift::values::settings::may_override;
use crate::surface::kind::is_test;
use crate::syntax::source::languages;
use crate::text::Span;
use crate::text::order::distinct;

/// A class of pydantic-settings makes its variables' names from those of its fields.
const SETTINGS_CLASS: &str = "Settings):";

/// As a name, it stands for all variables of the environment.
pub const ANY_VARIABLE: &str = "$*";

/// Those that a file reads by their whole names.
pub fn variables_in(path: &str, bytes: &[u8]) -> Vec<String> {
    let mut search = Search::new(&[], &[], &[]).with_all_variables();
    search.read(path, bytes);
    search.finish().variables.into_iter().filter(|name| !name.ends_with('_')).collect()
}

pub struct SettingHolders<'n> {
    names: &'n [String],
    /// For each spelling that is looked for, the name that it stands for.
    spellings: Vec<&'n str>,
    finder: Option<AhoCorasick>,
}

impl<'n> SettingHolders<'n> {
    pub fn new(names: &'n [String]) -> Self {
        let spelt = |name: &'n String| match name.strip_prefix("--") {
            Some(flag) => {
                distinct([flag.to_owned(), flag.replace('-', "_")]).into_iter().map(|one| (one, &**name)).collect()
            }
            None => vec![(name.clone(), &**name)],
        };
        let (mut patterns, spellings): (Vec<String>, Vec<&str>) = names.iter().flat_map(spelt).unzip();
        patterns.push(SETTINGS_CLASS.to_owned());
        Self { names, spellings, finder: AhoCorasick::new(patterns).ok().filter(|_| !names.is_empty()) }
    }

    pub fn may_have(&self, path: &str) -> bool {
        self.finder.is_some()
            && ((languages::of(path).is_some() && may_declare(path)) || (may_override(path) && !is_test(path)))
    }

    /// The names that a file has a part in.
    pub fn of(&self, path: &str, bytes: &[u8]) -> Vec<&'n str> {
        let Some(finder) = self.finder.as_ref().filter(|_| self.may_have(path)) else { return Vec::new() };
        let text = &*text_of(path, bytes);
        let is_parser = std::cell::LazyCell::new(|| {
            languages::of(path).is_some_and(|own| own.parser_markers.iter().any(|mark| text.contains(mark)))
        });
        let is_word_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let mut found = Vec::new();
        for hit in finder.find_overlapping_iter(text) {
            let Some(&name) = self.spellings.get(hit.pattern().as_usize()) else {
                let has_field = |name: &&String| {
                    text.contains(&format!("{}:", name.rsplit('_').next().unwrap_or(name).to_ascii_lowercase()))
                };
                found.extend(
                    self.names
                        .iter()
                        .filter(|name| !name.contains(char::is_lowercase))
                        .filter(has_field)
                        .map(String::as_str),
                );
                continue;
            };
            let is_whole = !text[..hit.start()].ends_with(is_word_part) && !text[hit.end()..].starts_with(is_word_part);
            let is_its = || match name.starts_with("--") {
                true => *is_parser,
                false => {
                    !name.contains(char::is_lowercase)
                        || Occurrence::new(path, text, Span::new(hit.start(), hit.end())).defines(name).is_some()
                }
            };
            found.extend((is_whole && !found.contains(&name) && is_its()).then_some(name));
        }
        let reads_any = || {
            languages::of(path).is_some() && (text.contains(SETTINGS_CLASS) || !variables_in(path, bytes).is_empty())
        };
        found.retain(|name| *name != ANY_VARIABLE);
        found.extend(self.names.iter().find(|name| *name == ANY_VARIABLE).filter(|_| reads_any()).map(String::as_str));
        distinct(found)
    }
}
