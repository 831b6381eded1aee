//! The files in which version managers keep what a project is developed with.

use super::range::Dialect;
use super::{Manifest, Standing, everyday};
use crate::syntax::parsers;

/// `temurin-21.0.1` and `ruby-3.4.1` have their maker first.
fn number_in(version: &str) -> &str {
    version
        .split('-')
        .find(|part| part.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit()))
        .unwrap_or(version)
}

/// `.nvmrc` and `.python-version`. The second may list several.
pub fn one(manifest: &mut Manifest) {
    let name = manifest.name.trim_start_matches('.').strip_suffix("-version").unwrap_or("node");
    for line in manifest.text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        manifest.add_written(Standing::Pin, name, Dialect::Exact, number_in(line));
    }
}

pub fn list(manifest: &mut Manifest) {
    for mut words in manifest.text.lines().filter_map(|line| line.split('#').next()).map(str::split_whitespace) {
        let Some(name) = words.next().and_then(everyday::runtime) else { continue };
        words.for_each(|version| manifest.add_written(Standing::Pin, name, Dialect::Exact, number_in(version)));
    }
}

pub fn mise(manifest: &mut Manifest) {
    let Some(Ok(root)) = parsers::toml(manifest.text) else { return };
    for tool in root.members_of("tools") {
        let Some(name) = everyday::runtime(&tool.key) else { continue };
        for version in
            tool.value.items().iter().chain([&tool.value]).filter_map(|one| one.string().or(one.string_of("version")))
        {
            manifest.add(Standing::Pin, name, Dialect::Exact, number_in(version.text), version.span);
        }
    }
}
