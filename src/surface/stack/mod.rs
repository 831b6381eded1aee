//! What a project is built with: the runtimes and the dependencies that its manifests ask for. One file an ecosystem.

mod cargo;
mod composer;
mod dotnet;
pub mod everyday;
mod go;
mod helm;
mod jvm;
pub mod locks;
mod npm;
mod pins;
mod pre_commit;
mod python;
pub mod range;
mod ruby;
mod swift;

use super::kind::{is_borrowed, is_test_code, is_test_data};
use crate::syntax::Value;
use crate::text::Span;
use crate::text::paths::{file_name, parent};
use range::{Dialect, Range};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// The project refuses a runtime outside the range.
    Runtime,
    /// It is developed with this one, and may run on others.
    Pin,
    Dependency,
}

#[derive(Debug, Clone)]
pub struct Requirement {
    /// As its registry has it. A runtime's is one that `everyday::runtime` gives.
    pub name: String,
    pub standing: Standing,
    pub range: Range,
    /// Those who only use the project do not need it.
    pub is_for_development: bool,
    /// Of the range, or of the name if there is none.
    pub span: Span,
}

pub type Read = fn(&mut Manifest);

/// The files' names as globs, with their readers.
pub const MANIFESTS: &[(&str, Read)] = &[
    ("package.json", npm::package),
    ("pnpm-workspace.yaml", npm::catalogues),
    ("pyproject.toml", python::project),
    ("requirements*.txt", python::list),
    ("go.mod", go::module),
    ("Cargo.toml", cargo::package),
    ("Gemfile", ruby::gems),
    ("*.gemspec", ruby::gems),
    ("composer.json", composer::package),
    ("*.versions.toml", jvm::catalogue),
    ("build.gradle", jvm::script),
    ("build.gradle.kts", jvm::script),
    ("pom.xml", jvm::pom),
    ("*.csproj", dotnet::project),
    ("*.fsproj", dotnet::project),
    ("Directory.*.props", dotnet::project),
    ("global.json", dotnet::sdk),
    ("Chart.yaml", helm::chart),
    ("Package.swift", swift::package),
    (".pre-commit-config.yaml", pre_commit::hooks),
    (".nvmrc", pins::one),
    (".node-version", pins::one),
    (".python-version", pins::one),
    (".ruby-version", pins::one),
    (".java-version", pins::one),
    (".go-version", pins::one),
    (".tool-versions", pins::list),
    ("mise.toml", pins::mise),
    (".mise.toml", pins::mise),
    ("rust-toolchain", cargo::toolchain),
    ("rust-toolchain.toml", cargo::toolchain),
];

fn reader_of(path: &str) -> Option<Read> {
    // A folder of that name holds pip's lists.
    let name = if file_name(parent(path)) == "requirements" && path.ends_with(".txt") {
        "requirements.txt"
    } else {
        file_name(path)
    };
    let is_it = |pattern: &str| match pattern.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name.ends_with(end),
        None => name == pattern,
    };
    MANIFESTS.iter().find(|(pattern, _)| is_it(pattern)).map(|(_, read)| *read)
}

/// Whether it is the project's own, and not that of vendored code or of an app that its tests run on.
pub fn is_manifest(path: &str) -> bool {
    reader_of(path).is_some() && !is_borrowed(path) && !is_test_data(path) && !is_test_code(path)
}

/// None if the file cannot be read.
pub fn requirements_of(path: &str, text: &str) -> Vec<Requirement> {
    let mut manifest = Manifest { name: file_name(path), text, is_for_development: false, found: Vec::new() };
    reader_of(path).into_iter().for_each(|read| read(&mut manifest));
    manifest.found
}

/// A file that is being read.
pub struct Manifest<'t> {
    name: &'t str,
    text: &'t str,
    /// Of the list that is being read.
    is_for_development: bool,
    found: Vec<Requirement>,
}

impl Manifest<'_> {
    fn add(&mut self, standing: Standing, name: &str, dialect: Dialect, range: &str, span: Span) {
        let (range, is_for_development) = (Range::new(dialect, range), self.is_for_development);
        self.found.push(Requirement { name: name.to_owned(), standing, range, is_for_development, span });
    }

    /// `range` is a slice of the file.
    fn add_written(&mut self, standing: Standing, name: &str, dialect: Dialect, range: &str) {
        self.add(standing, name, dialect, range, Span::of(range, self.text));
    }

    fn add_value(&mut self, standing: Standing, name: &str, dialect: Dialect, range: Option<&Value>) {
        if let Some(range) = range {
            self.add(standing, name, dialect, range.scalar().unwrap_or_default(), range.head());
        }
    }

    /// A table of names, each with a range or with a table that has its `version`.
    fn add_table(&mut self, dialect: Dialect, table: Option<&Value>) {
        for one in table.map_or(&[][..], Value::members) {
            let range = one.value.get("version").unwrap_or(&one.value);
            self.add_value(Standing::Dependency, &one.key, dialect, Some(range));
        }
    }
}

/// The strings of a line of code, without their quotes.
fn quoted(line: &str) -> impl Iterator<Item = &str> {
    line.split(['"', '\'']).skip(1).step_by(2)
}

fn at<'v, 'a>(root: &'v Value<'a>, keys: &[&str]) -> Option<&'v Value<'a>> {
    keys.iter().try_fold(root, |value, key| value.get(key))
}
