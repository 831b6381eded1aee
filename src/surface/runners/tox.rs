//! The environments of tox.

use super::{Program, Runner, from_toml};
use crate::surface::scope::Scope;
use crate::syntax::arguments::Grammar;
use crate::text::Span;
use crate::text::paths::file_name;

pub static RUNNER: Runner = Runner {
    noun: "environment",
    is_main_file: |path| matches!(file_name(path), "tox.ini" | "tox.toml" | "pyproject.toml"),
    tasks,
    programs: &[Program {
        name: "tox",
        grammar: Grammar { with_value: "-e -c --conf", switches: "-r --recreate -v -q -a -l" },
        naming: "-e",
        aside: "-c --conf -h --help",
        takes_later_flags: true,
        named: |_| Some((Vec::new(), false)),
        ..Program::PLAIN
    }],
    ..Runner::PLAIN
};

fn tasks(path: &str, text: &str) -> Scope {
    let mut scope = if path.ends_with(".ini") { of_ini(text) } else { of_toml(path, text) };
    // Tox takes any name that is put together from an interpreter and the parts of those that it knows.
    let firsts: Vec<String> = scope.names().flat_map(|name| name.split('-')).map(|part| format!("{part}-")).collect();
    let interpreters = ["py", "cpython", "jython", "3"].map(str::to_owned).into_iter().filter(|_| !firsts.is_empty());
    scope.patterns.extend(interpreters.chain(firsts.clone()).map(|head| (head, String::new())));
    scope
}

fn of_ini(text: &str) -> Scope {
    let (mut scope, mut is_in_list) = (Scope::default(), false);
    for line in text.lines() {
        if !line.starts_with([' ', '\t', '#']) && !line.trim().is_empty() {
            is_in_list = line.starts_with("envlist") || line.starts_with("env_list");
        }
        let names = match line.trim().split_once(':') {
            _ if is_in_list => line.split_once('=').map_or(line, |(_, names)| names),
            Some(("[testenv", names)) => names,
            // A setting for some factors only.
            Some((factors, rest)) if rest.starts_with(' ') && !factors.contains([' ', '=']) => factors,
            _ => continue,
        };
        let is_part = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
        for name in names.split(|c| !is_part(c)).map(|name| name.trim_matches('-')).filter(|name| !name.is_empty()) {
            scope.add(name, Span::of(name, text));
            name.split('-').for_each(|factor| scope.add_alias(factor, Span::of(factor, text)));
        }
    }
    scope
}

fn of_toml(path: &str, text: &str) -> Scope {
    from_toml(text, |root, scope| {
        let own_file = Some(root).filter(|_| file_name(path) == "tox.toml");
        let Some(tox) = root.get("tool").and_then(|tool| tool.get("tox")).or(own_file) else { return };
        let listed = tox.first_of(&["env_list", "envlist"]);
        scope.add_keys(tox.members_of("env"));
        scope.add_strings(listed);
        let is_generated = listed.is_some_and(|list| list.items().iter().any(|item| item.as_str().is_none()));
        if is_generated || tox.first_of(&["legacy_tox_ini", "env_base"]).is_some() {
            scope.open = Some("it generates its environments");
        }
    })
}
