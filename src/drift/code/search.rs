//! Which names the code has now.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::definition::Occurrence;
use super::words::{Wanted, each_word, is_variable_name};
use super::{may_list_tools, prefixes, text_of};
use crate::api::{Code, NameKind};
use crate::surface::kind::is_test_code;
use crate::text::order::distinct;
use crate::text::paths::extension;
use crate::text::{Span, long_contains, names};

type Names<'n> = FxHashSet<&'n str>;

pub struct Search<'n> {
    absent: Names<'n>,
    /// Those of `absent`, and the names that were found since it was made.
    wanted: (Wanted<'n>, usize),
    tools: Wanted<'n>,
    /// A change has just taken these away, so what is merely left over does not count.
    removed: Names<'n>,
    /// A variable is noted if it starts with one of these words, since only then can a name be a near miss of it.
    prefixes: Option<Names<'n>>,
    prefix_marks: prefixes::Marks,
    variables: FxHashSet<String>,
    respelt: Names<'n>,
    marked: Names<'n>,
    quoted: Names<'n>,
    tabled: Names<'n>,
}

fn first_word(name: &str) -> &str {
    name.split('_').next().unwrap_or_default()
}

impl<'n> Search<'n> {
    pub fn new(names: &'n [String], tools: &'n [String], removed: &'n [String]) -> Self {
        let absent: Names = names.iter().chain(tools).map(String::as_str).collect();
        Self {
            wanted: (Wanted::new(absent.iter().copied()), absent.len()),
            tools: Wanted::new(tools.iter().map(String::as_str)),
            removed: removed.iter().map(String::as_str).collect(),
            prefixes: Some(absent.iter().copied().filter(|name| is_variable_name(name)).map(first_word).collect()),
            absent,
            prefix_marks: prefixes::Marks::default(),
            variables: FxHashSet::default(),
            respelt: Names::default(),
            marked: Names::default(),
            quoted: Names::default(),
            tabled: Names::default(),
        }
    }

    pub fn with_all_variables(self) -> Self {
        Self { prefixes: None, ..self }
    }

    /// No further file can tell anything.
    pub fn is_done(&self) -> bool {
        self.absent.is_empty() && self.tools.shortest() == usize::MAX && self.prefixes.is_some()
    }

    pub fn read(&mut self, path: &str, bytes: &[u8]) {
        const DATA: &[&str] = &["", "json", "yaml", "yml", "toml", "xml", "html", "sh", "snap"];
        /// `A_B`.
        const SHORTEST_VARIABLE: usize = 3;
        if self.is_done() {
            return;
        }
        let text = &*text_of(path, bytes);
        let speaks_of_tools =
            || ["ool", "mcp", "MCP", "Mcp"].iter().any(|mark| path.contains(mark) || long_contains(text, mark));
        let is_program = LazyCell::new(|| !DATA.contains(&extension(path)) && !is_test_code(path) && speaks_of_tools());
        let shortest = if self.prefixes.is_some() {
            self.wanted.0.shortest().min(self.tools.shortest())
        } else {
            SHORTEST_VARIABLE
        };
        // A variable that a name is a near miss of may be a little shorter.
        let slack = self.prefixes.as_ref().map_or(0, |prefixes| prefixes.len().min(1));
        each_word(text, shortest.saturating_sub(slack), |word| {
            let occurrence = || Occurrence::new(path, text, Span::of(word, text));
            for &name in self.wanted.0.spelt_as(word) {
                let is_left_over = || {
                    if self.removed.contains(name) {
                        occurrence().is_leftover(name)
                    } else {
                        occurrence().is_aside(name)
                    }
                };
                if !self.absent.contains(name) || is_left_over() {
                    continue;
                }
                if is_exactly(&occurrence(), name) {
                    self.absent.remove(name);
                } else if !self.respelt.contains(name)
                    && names::split(name).len() > 1
                    && names::fold(word) == names::fold(name)
                {
                    self.respelt.insert(name);
                }
            }
            for &name in self.tools.spelt_as(word).iter().filter(|name| **name == word) {
                self.tabled.extend(may_be_table(path).then_some(name));
                if !self.marked.contains(name) && *is_program {
                    let found = occurrence();
                    // A constant may hold the name of a tool that is defined far from it.
                    let is_marked = found.defines(name) == Some(NameKind::Tool)
                        || found.is_assigned_text()
                        || found.is_given_as_name()
                        || found.is_key_of_description();
                    self.marked.extend(is_marked.then_some(name));
                    self.quoted.extend(found.is_quoted().then_some(name));
                }
            }
            if is_variable_name(word)
                && !word.ends_with('_')
                && self.prefixes.as_ref().is_none_or(|prefixes| prefixes.contains(first_word(word)))
                && !self.variables.contains(word)
                && (occurrence().is_variable() || occurrence().is_listed_variable())
            {
                self.variables.insert(word.to_owned());
            }
        });
        if self.prefixes.as_ref().is_none_or(|prefixes| !prefixes.is_empty()) && !is_test_code(path) {
            self.variables.extend(prefixes::of(text, &self.prefix_marks));
        }
        if self.absent.len() < self.wanted.1 * 3 / 4 {
            self.wanted = (Wanted::new(self.absent.iter().copied()), self.absent.len());
        }
    }

    pub fn finish(mut self) -> Code {
        let owned = |names: Names| distinct(names).into_iter().map(str::to_owned).collect();
        self.respelt.retain(|name| self.absent.contains(name));
        Code {
            absent: owned(self.absent),
            respelt: owned(self.respelt),
            variables: distinct(self.variables),
            tools: owned(self.marked),
            quoted: owned(self.quoted),
            tabled: owned(self.tabled),
            ..Code::default()
        }
    }
}

/// Whether the word is the name itself, and no other spelling of it.
fn is_exactly(occurrence: &Occurrence, name: &str) -> bool {
    match name.strip_prefix("--") {
        Some(flag) => {
            (occurrence.word == flag && occurrence.head.ends_with("--")) || occurrence.defines(name).is_some()
        }
        None => occurrence.word == name,
    }
}

/// Data that a server may read, unlike the settings of its project's own tooling.
fn may_be_table(path: &str) -> bool {
    matches!(extension(path), "json" | "yaml" | "yml" | "toml") && may_list_tools(path) && !path.starts_with('.')
}
