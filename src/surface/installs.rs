//! The packages that files say to install or run.

use super::manifests::configured_servers;
use super::packages::Registry;
use super::{Place, Surface};
use crate::syntax::arguments::{Argument, Grammar, lists};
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
const OTHER_SOURCE: &str = "--registry --index-url --extra-index-url --index --default-index -i --find-links \
    --no-index --no-install --no --offline --source --git --path --pip-args";

const NPM: Grammar = Grammar {
    with_value: "-p --package -c --call -w --workspace -F --filter -C --dir --cwd --prefix --tag --omit --include \
        --cache --loglevel --registry",
    switches: "-y --yes -g --global -D --save-dev --dev -d -E --save-exact --exact -O --save-optional -P --save-prod \
        -S --save --save-peer --peer -f --force -q --quiet -s --silent --bun --legacy-peer-deps --ignore-scripts -W",
};
const PYPI: Grammar = Grammar {
    with_value: "--from --spec -r --requirement -c --constraint -e --editable -t --target -p --python -f -w --with \
        --group --optional --extra --package --directory --prefix",
    switches: "-U --upgrade --user --pre -q --quiet -v --verbose -D --dev --force --force-reinstall --reinstall \
        --system --isolated --refresh --break-system-packages",
};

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
    let mut specs = Vec::new();
    let mut has_source = false;
    for argument in (if registry == Npm { NPM } else { PYPI }).read(&words[start..]) {
        match argument {
            Argument::Flag { name, .. } if lists(OTHER_SOURCE, name) || (name == "-f" && registry == Pypi) => {
                return Vec::new();
            }
            // The operand is then the name of a program in that package.
            Argument::Flag { name, value }
                if lists(if registry == Npm { "-p --package" } else { "--from --spec" }, name) =>
            {
                has_source = true;
                specs.extend(value);
            }
            Argument::Flag { .. } => {}
            Argument::Operand(spec) if !has_source => specs.push(spec),
            Argument::Operand(_) | Argument::Unknown(_) => {}
        }
        // What follows the program is its own.
        if is_run && !matches!(argument, Argument::Flag { .. }) {
            break;
        }
    }
    let request = |spec: &'a str| {
        let (name, is_pinned) = split_spec(registry, spec)?;
        let word = words.iter().position(|word| word.as_bytes().as_ptr_range().contains(&spec.as_ptr()))?;
        Some(Requested { registry, name, word, is_pinned, is_run })
    };
    specs.into_iter().filter_map(request).collect()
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
