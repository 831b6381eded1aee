//! The packages that files say to install or run.

use super::manifests::configured_servers;
use super::packages::Registry;
use super::{Place, Surface};
use crate::text::names;

/// A package in a command.
pub struct Requested<'a> {
    pub registry: Registry,
    pub name: &'a str,
    /// The index of its word.
    pub word: usize,
    pub is_pinned: bool,
    /// It is run, so a program that the project has installed would do too.
    pub is_run: bool,
}

/// Flags that point to another registry or a local source: what they install is not ours to judge.
const OTHER_SOURCE: &[&str] = &[
    "--registry", "--index-url", "--extra-index-url", "--index", "--default-index", "-i", "--find-links",
    "--no-install", "--no",
];
const TAKES_VALUE: &[&str] = &[
    "-r", "--requirement", "-c", "--constraint", "-e", "--editable", "-t", "--target", "--prefix", "--python",
    "--filter", "-F", "-C", "--dir", "--cwd", "--workspace", "--group", "--optional", "--extra", "--with",
    "--directory", "--tag", "--omit", "--include", "--env-file", "--cache", "--platform", "--only-binary",
    "--no-binary", "--upgrade-strategy",
];

fn is_placeholder(name: &str) -> bool {
    const WORDS: &[&str] = &[
        "my", "your", "foo", "bar", "some", "example", "xxx", "name", "pkg", "scope", "org", "acme", "yourorg", "myorg",
    ];
    let words = names::lower_words(name);
    let is_generic = |word: &String| {
        ["package", "packages", "dependency", "dep", "module", "library", "lib", "tool", "new"]
            .contains(&word.trim_end_matches(char::is_numeric))
    };
    words.iter().any(|word| WORDS.contains(&word.as_str())) || words.iter().all(is_generic)
}

/// The name in `name@1.2` or `name[extra]==1.2`, and whether a version is fixed. Nothing for a path, URL or placeholder.
fn split_spec(registry: Registry, spec: &str) -> Option<(&str, bool)> {
    let is_name_char = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    let scope = if registry == Registry::Npm && spec.starts_with('@') { spec.find('/')? + 1 } else { 0 };
    let end = spec[scope..].find(|c| !is_name_char(c)).map_or(spec.len(), |at| scope + at);
    let (name, version) = spec.split_at(end);
    let is_file = [".tgz", ".gz", ".whl", ".txt", ".js", ".ts", ".py", ".toml", ".zip", "."]
        .iter()
        .any(|end| name.ends_with(end));
    let marks: &[char] = if registry == Registry::Npm { &['@'] } else { &['@', '=', '>', '<', '~', '[', '!'] };
    let is_plain = name[scope..].starts_with(|c: char| c.is_ascii_alphanumeric())
        && name[..scope].chars().all(|c| is_name_char(c) || "@/".contains(c))
        && (version.is_empty() || version.starts_with(marks))
        && !version.contains([':', '/']);
    let is_pinned = version.contains(|c: char| c.is_ascii_digit() || c == '$');
    (is_plain && !is_file && !is_placeholder(name)).then_some((name, is_pinned))
}

pub fn requested<'a>(words: &[&'a str]) -> Vec<Requested<'a>> {
    use Registry::{Npm, Pypi};
    let (registry, is_run, start) = match words {
        ["npx" | "bunx" | "pnpx", ..] => (Npm, true, 1),
        ["pnpm" | "yarn", "dlx", ..] | ["bun", "x", ..] => (Npm, true, 2),
        ["cmd", "/c", "npx", ..] => (Npm, true, 3),
        ["npm" | "pnpm" | "bun", "install" | "i" | "add", ..] | ["yarn", "add", ..] => (Npm, false, 2),
        ["yarn", "global", "add", ..] => (Npm, false, 3),
        ["uvx", ..] => (Pypi, true, 1),
        ["pipx", "run", ..] => (Pypi, true, 2),
        ["uv", "tool", "run", ..] => (Pypi, true, 3),
        ["pip" | "pip3" | "pipx", "install", ..] | ["uv" | "poetry", "add", ..] => (Pypi, false, 2),
        ["uv", "pip" | "tool", "install", ..] => (Pypi, false, 3),
        ["python" | "python3" | "py", "-m", "pip", "install", ..] => (Pypi, false, 4),
        _ => return Vec::new(),
    };
    let mut found = Vec::new();
    let mut rest = words.iter().enumerate().skip(start);
    while let Some((index, &word)) = rest.next() {
        let (flag, inline_value) = word
            .split_once('=')
            .filter(|_| word.starts_with('-'))
            .map_or((word, None), |(flag, value)| (flag, Some(value)));
        let (word, spec) = match flag {
            _ if OTHER_SOURCE.contains(&flag) => return Vec::new(),
            "--from" | "--package" | "--spec" | "-p" if is_run && !(flag == "-p" && registry == Pypi) => inline_value
                .map(|value| (index, value))
                .or_else(|| rest.next().map(|(index, &value)| (index, value)))
                .unwrap_or((index, "")),
            _ if TAKES_VALUE.contains(&flag) || flag == "-p" || (flag == "-w" && words[0] == "npm") => {
                inline_value.is_none().then(|| rest.next());
                continue;
            }
            _ if flag.starts_with('-') => continue,
            _ => (index, word),
        };
        let package = split_spec(registry, spec);
        found.extend(package.map(|(name, is_pinned)| Requested { registry, name, word, is_pinned, is_run }));
        if is_run {
            break;
        }
    }
    found
}

/// A package of a registry, at the place that asks for it.
pub struct Install<'a> {
    pub key: String,
    pub name: &'a str,
    pub place: Place,
}

/// Those that the project does not provide itself.
pub fn collect<'a>(surface: &Surface<'a>) -> Vec<Install<'a>> {
    let mut installs = Vec::new();
    let mut add = |package: &Requested<'a>, place: Place| {
        let key = package.registry.key(package.name);
        let is_own = surface
            .packages()
            .iter()
            .any(|own| own.registry.key(own.name()) == key || (package.is_run && own.may_provide(package.name)));
        if !is_own {
            installs.push(Install { key, name: package.name, place });
        }
    };
    for file in surface.linted_files().filter(|file| file.kind.is_markdown()) {
        for command in file.commands() {
            requested(&command.words).iter().for_each(|package| add(package, file.place_of(package.name)));
        }
    }
    for server in configured_servers(surface).filter(|server| !server.file.is_context()) {
        let values = server.words();
        for package in requested(&values.iter().filter_map(|value| value.as_str()).collect::<Vec<_>>()) {
            let Some(written) = values[package.word].string() else { continue };
            add(&package, surface.locate(server.file.id, written, package.name));
        }
    }
    installs
}
