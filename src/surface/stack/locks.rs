//! The versions that a lockfile has of one package. These files are large, so they are searched and not parsed.

use super::range::parts_of;
use crate::text::Span;
use crate::text::paths::file_name;

/// For each manifest, its lockfiles, with what stands before a package's version. `{}` is the package's name.
const LOCKS: &[(&str, &str, &[&str])] = &[
    ("package.json", "package-lock.json", &["\"node_modules/{}\": {"]),
    ("package.json", "pnpm-lock.yaml", &["\n  {}@", "\n  '{}@", "\n  /{}@"]),
    ("package.json", "bun.lock", &["[\"{}@"]),
    ("package.json", "yarn.lock", &["\n{}@", "\n\"{}@"]),
    ("pyproject.toml", "uv.lock", &["\nname = \"{}\""]),
    ("pyproject.toml", "poetry.lock", &["\nname = \"{}\""]),
    ("pyproject.toml", "pdm.lock", &["\nname = \"{}\""]),
    ("Cargo.toml", "Cargo.lock", &["\nname = \"{}\""]),
    ("Gemfile", "Gemfile.lock", &["\n    {} ("]),
    ("composer.json", "composer.lock", &["\"name\": \"{}\","]),
    ("Package.swift", "Package.resolved", &["\"identity\" : \"{}\","]),
];

/// The names of the files that may lock what a manifest asks for.
pub fn of_manifest(path: &str) -> impl Iterator<Item = &'static str> {
    LOCKS.iter().filter(move |(manifest, ..)| *manifest == file_name(path)).map(|(_, lock, _)| *lock)
}

pub fn locked(path: &str, text: &str, package: &str) -> Vec<(Vec<u64>, Span)> {
    let Some((_, lock, leads)) = LOCKS.iter().find(|(_, lock, _)| *lock == file_name(path)) else { return Vec::new() };
    let mut found = Vec::new();
    for lead in leads.iter().map(|lead| lead.replace("{}", &package.to_ascii_lowercase())) {
        for start in memchr::memmem::find_iter(text.as_bytes(), &lead) {
            let rest = &text[start + lead.len()..];
            let follows_at_once = lead.ends_with(['@', '(']) && *lock != "yarn.lock";
            let Some(rest) =
                (if follows_at_once { Some(rest) } else { rest.split_once("version").map(|(_, rest)| rest) })
            else {
                continue;
            };
            let rest = rest.trim_start_matches(['"', ':', ' ', '=', 'v']);
            let version = rest.split(|c: char| !c.is_ascii_digit() && c != '.').next().unwrap_or_default();
            found.extend((!version.is_empty()).then(|| (parts_of(version), Span::of(version, text))));
        }
    }
    found
}

/// The versions of Node that a locked package runs on, as a slice of the file. npm and pnpm record that.
pub fn engine<'t>(path: &str, text: &'t str, package: &str) -> Option<&'t str> {
    let (_, _, leads) = LOCKS[..2].iter().find(|(_, lock, _)| *lock == file_name(path))?;
    let starts =
        |lead: &&str| memchr::memmem::find_iter(text.as_bytes(), &lead.replace("{}", package)).collect::<Vec<_>>();
    let entries = leads.iter().flat_map(starts).filter_map(|start| {
        let mut lines = text[start + 1..]
            .lines()
            .skip(1)
            .take_while(|line| line.starts_with(if path.ends_with(".json") { "     " } else { "   " }));
        let (_, range) = lines.find_map(|line| line.split_once("\"node\": ").or(line.split_once("{node: ")))?;
        range.trim_start_matches(['"', '\'']).split(['"', '\'', ',', '}']).next()
    });
    // Of several versions of the package, it is not known which is the project's own.
    let [only] = entries.collect::<Vec<_>>()[..] else { return None };
    Some(only)
}
