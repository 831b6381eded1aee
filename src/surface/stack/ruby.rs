//! A Gemfile or a gemspec. Both are programs, and only their plain lines are read.

use super::range::Dialect;
use super::{Manifest, Standing, quoted};
use crate::text::Span;

pub fn gems(manifest: &mut Manifest) {
    let text = manifest.text;
    for line in text.lines().filter_map(|line| line.split('#').next()).map(str::trim) {
        let method =
            line.split([' ', '(', '=']).next().and_then(|callee| callee.rsplit('.').next()).unwrap_or_default();
        let mut strings = quoted(line);
        let (standing, name) = match method {
            "ruby" | "required_ruby_version" => (Standing::Runtime, "ruby"),
            "gem" | "add_dependency" | "add_runtime_dependency" | "add_development_dependency" => {
                (Standing::Dependency, strings.next().unwrap_or_default())
            }
            _ => continue,
        };
        // A Gemfile that has a gemspec beside it is a library's.
        manifest.is_for_development = method.contains("development") || (method == "gem" && text.contains("\ngemspec"));
        let clauses: Vec<&str> =
            strings.take_while(|one| one.starts_with(|c: char| c.is_ascii_digit() || "~<>=!".contains(c))).collect();
        manifest.add(standing, name, Dialect::Ruby, &clauses.join(", "), Span::of(line, text));
    }
}
