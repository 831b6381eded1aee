//! Where the project is published, as its manifests say.

use super::kind::{is_borrowed, is_sample, is_test};
use super::{Surface, SurfaceFile};
use crate::syntax::parsers;
use crate::text::order::distinct;
use crate::text::paths::file_name;

const HOSTS: &[&str] = &["github.com", "gitlab.com", "raw.githubusercontent.com"];
/// The keys under which a manifest gives its own address, in lower case.
const KEYS: &[&str] = &["repository", "module", "source", "source code", "homepage", "bugs", "issues", "url", "code"];

/// The `owner/name` of an address on a known host, and what follows it.
pub fn repository_in(address: &str) -> Option<(&str, &str)> {
    let path = HOSTS.iter().find_map(|host| address.split_once(host)?.1.strip_prefix(['/', ':']))?;
    let is_name_part = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    let name = path.trim_start_matches(is_name_part).strip_prefix('/')?;
    let (repository, rest) = path.split_at(path.len() - name.trim_start_matches(is_name_part).len());
    Some((repository.trim_end_matches(".git"), rest))
}

fn named_in<'a>(file: &SurfaceFile<'a>) -> Option<&'a str> {
    let given = file.root().and_then(|root| root.get("repository")).and_then(|one| one.as_str().or(one.str_of("url")));
    // npm also takes `github:owner/name`, and `owner/name`.
    let short = given
        .map(|text| text.trim_start_matches("github:"))
        .filter(|text| text.matches('/').count() == 1 && !text.contains(':'));
    let is_own = |line: &&str| {
        let line = line.trim_start_matches([' ', '\t', '"']).to_ascii_lowercase();
        KEYS.iter().any(|key| line.strip_prefix(key).is_some_and(|rest| rest.starts_with(['"', ' ', '=', ':'])))
    };
    let lines = file.text.lines().filter(|line| line.contains("git")).filter(is_own);
    short.or(given.into_iter().chain(lines).find_map(repository_in).map(|(repository, _)| repository))
}

/// Each `owner/name`, in lower case.
pub(super) fn repositories(surface: &Surface) -> Vec<String> {
    const MANIFESTS: &[&str] =
        &["package.json", "pyproject.toml", "Cargo.toml", "go.mod", "composer.json", "plugin.json"];
    if !parsers::ARE_BUILT_IN {
        return Vec::new();
    }
    let is_own =
        |path: &str| MANIFESTS.contains(&file_name(path)) && !(is_test(path) || is_sample(path) || is_borrowed(path));
    let named = |at_root: bool| {
        let files = surface.files.iter().filter(|file| is_own(file.path) && file.path.contains('/') != at_root);
        distinct(files.filter_map(named_in).map(str::to_ascii_lowercase))
    };
    // A package further down may be a copy of someone else's, unless all agree.
    Some(named(true))
        .filter(|all| !all.is_empty())
        .or_else(|| Some(named(false)).filter(|all| all.len() == 1))
        .unwrap_or_default()
}
