//! The facts of one file. They are owned, and depend on its path and bytes alone, so they can be kept between runs, or
//! made for an old commit.

use crate::text::Span;

#[derive(Debug, Clone)]
pub struct Fact {
    pub name: String,
    /// Where the file defines it.
    pub span: Span,
}

/// Names that belong together, such as a runner's tasks or a script's flags. Absence from a closed one is proof.
#[derive(Debug, Default)]
pub struct Scope {
    pub facts: Vec<Fact>,
    /// Names that work too, and that nobody would be pointed to.
    pub aliases: Vec<Fact>,
    /// Names with a part that is worked out, as what comes before and after that part.
    pub patterns: Vec<(String, String)>,
    /// The files that add to it, as written.
    pub includes: Vec<String>,
    /// Why it may have any other name too.
    pub open: Option<&'static str>,
}

impl Scope {
    pub fn open(reason: &'static str) -> Self {
        Self { open: Some(reason), ..Self::default() }
    }

    pub fn add(&mut self, name: &str, span: Span) {
        self.facts.push(Fact { name: name.to_owned(), span });
    }

    pub fn add_alias(&mut self, name: &str, span: Span) {
        self.aliases.push(Fact { name: name.to_owned(), span });
    }

    /// It says nothing at all, as a pyproject.toml says nothing of a tool that is not used.
    pub fn is_blank(&self) -> bool {
        self.facts.is_empty()
            && self.aliases.is_empty()
            && self.patterns.is_empty()
            && self.includes.is_empty()
            && self.open.is_none()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.facts.iter().map(|fact| &*fact.name)
    }

    pub fn get(&self, name: &str) -> Option<&Fact> {
        self.facts.iter().chain(&self.aliases).find(|fact| fact.name == name)
    }

    /// By name, or by a pattern.
    pub fn covers(&self, name: &str) -> bool {
        self.get(name).is_some()
            || self.patterns.iter().any(|(head, tail)| name.starts_with(head) && name.ends_with(tail))
    }
}
