//! pyproject.toml, and pip's lists of requirements.

use super::range::Dialect;
use super::{Manifest, Standing, at};
use crate::syntax::{Value, parsers};
use crate::text::Span;

pub fn project(manifest: &mut Manifest) {
    let Some(Ok(root)) = parsers::toml(manifest.text) else { return };
    manifest.add_value(Standing::Runtime, "python", Dialect::Python, at(&root, &["project", "requires-python"]));
    let lists: [&[&str]; 5] = [
        &["project", "dependencies"],
        &["project", "optional-dependencies"],
        &["dependency-groups"],
        &["tool", "uv", "dev-dependencies"],
        &["tool", "pdm", "dev-dependencies"],
    ];
    for (keys, list) in lists.iter().filter_map(|keys| Some((keys, at(&root, keys)?))) {
        manifest.is_for_development = keys[0] != "project";
        let groups = list.members().iter().map(|group| &group.value).chain([list]);
        groups.flat_map(Value::items).filter_map(Value::string).for_each(|one| add(manifest, one.text, one.span));
    }
    manifest.is_for_development = false;
    let Some(poetry) = at(&root, &["tool", "poetry"]) else { return };
    for owner in poetry.members_of("group").iter().map(|group| &group.value).chain([poetry]) {
        manifest.add_table(Dialect::Cargo, owner.get("dependencies"));
        manifest.add_table(Dialect::Cargo, owner.get("dev-dependencies"));
    }
    manifest.found.iter_mut().filter(|one| one.name == "python").for_each(|one| one.standing = Standing::Runtime);
}

pub fn list(manifest: &mut Manifest) {
    let text = manifest.text;
    for line in text.lines().filter_map(|line| line.split(['#', '\\']).next()) {
        add(manifest, line.trim(), Span::of(line.trim(), text));
    }
}

/// `name[extra]>=1; marker`.
fn add(manifest: &mut Manifest, requirement: &str, span: Span) {
    let rest = requirement.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-_.".contains(c));
    let name = &requirement[..requirement.len() - rest.len()];
    let range = rest.split(';').next().and_then(|range| range.rsplit(']').next()).unwrap_or_default();
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) && !rest.starts_with([':', '+', '/']) {
        manifest.add(Standing::Dependency, name, Dialect::Python, range.trim_matches([' ', '(', ')']), span);
    }
}
