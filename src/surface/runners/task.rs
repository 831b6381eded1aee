//! The tasks of a Taskfile, for go-task.

use super::{Program, Runner};
use crate::surface::scope::Scope;
use crate::syntax::arguments::{Grammar, lists};
use crate::syntax::{Member, Value, yaml};
use crate::text::paths::file_name;
use crate::text::{Span, Str};

pub static RUNNER: Runner = Runner {
    is_main_file: is_taskfile,
    // A folder may hold two, and the lookup does not know which wins. So the patterns and doubts of each count.
    is_included_file: is_taskfile,
    tasks,
    programs: &[Program {
        name: "task",
        grammar: Grammar {
            with_value: "-d --dir -t --taskfile -C --concurrency -I --interval -o --output --output-group-begin \
                --output-group-end --sort --temp-dir --timeout --expiry --trusted-hosts --remote-cache-dir --cacert \
                --cert --cert-key",
            switches: "-c --color -f --force --force-all -F --failfast -n --dry -p --parallel -s --silent -v --verbose \
                -w --watch -x --exit-code -y --yes --status --summary --interactive --disable-fuzzy --insecure \
                --offline --download --output-group-error-only",
        },
        folders: "-d --dir",
        aside: "-t --taskfile -g --global -l --list -a --list-all -j --json -i --init -h --help --version \
            --completion --experiments --clear-cache",
        takes_later_flags: true,
        is_plain_word: true,
        // The YAML parser drops keys that are not strings, so a task of such a name would look missing.
        named: |operands| {
            Some((operands.iter().copied().filter(|name| !lists("true True false False null", name)).collect(), false))
        },
        ..Program::PLAIN
    }],
    ..Runner::PLAIN
};

const ANCHORED: &str = "it takes names from a YAML anchor";

fn is_taskfile(path: &str) -> bool {
    const NAMES: [&str; 4] = ["Taskfile.yml", "Taskfile.yaml", "Taskfile.dist.yml", "Taskfile.dist.yaml"];
    let name = file_name(path);
    NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
}

fn tasks(_: &str, text: &str) -> Scope {
    let body = text.trim_start_matches('\u{feff}');
    let root = match yaml::parse_within(text, Span::of(body, text)) {
        Ok(root) if root.is_object() && !has_second_document(body) => root,
        _ => return Scope::open("it does not parse as one YAML mapping"),
    };
    let mut scope = Scope::default();
    if borrows(&root) || ["tasks", "includes"].iter().any(|key| root.get(key).is_some_and(borrows)) {
        scope.open = Some(ANCHORED);
    }
    root.members_of("tasks").iter().for_each(|task| add_name(&mut scope, task.name()));
    root.members_of("includes").iter().for_each(|include| add_include(&mut scope, include));
    // A task may merge its aliases from an anchor anywhere in the file.
    root.walk(&mut |value| {
        if value.get("aliases").is_some_and(Value::is_open) {
            scope.open = Some(ANCHORED);
        }
        aliases(value).for_each(|alias| add_name(&mut scope, alias));
    });
    scope
}

/// Task reads the first document, and the parser keeps the last.
fn has_second_document(text: &str) -> bool {
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with(['#', '%']));
    lines.skip(1).any(|line| line.starts_with("---"))
}

/// The parser expands neither aliases nor merge keys.
fn borrows(value: &Value) -> bool {
    value.is_unknown() || value.has("<<")
}

fn aliases<'v>(value: &'v Value) -> impl Iterator<Item = Str<'v>> {
    value.items_of("aliases").iter().filter_map(Value::string)
}

/// The included file may be remote or named by a template, so anything in its namespace will do.
fn add_include(scope: &mut Scope, include: &Member) {
    if borrows(&include.value) {
        scope.open = Some(ANCHORED);
    } else if include.value.get("flatten").is_some_and(|flatten| flatten.as_bool() != Some(false)) {
        scope.open = Some("it includes tasks without a namespace");
    }
    // The bare namespace runs that file's default task.
    add_name(scope, include.name());
    for namespace in aliases(&include.value).chain([include.name()]) {
        add_pattern(scope, &format!("{}:*", namespace.text));
    }
}

fn add_name(scope: &mut Scope, name: Str) {
    // In an included file, a leading colon keeps a name out of the namespace.
    let text = name.text.strip_prefix(':').unwrap_or(name.text);
    if !text.contains('*') {
        scope.add(text, name.span);
    }
    add_pattern(scope, text);
}

/// Task matches each name as a regular expression, and escapes nothing, so more than `*` is special.
fn add_pattern(scope: &mut Scope, name: &str) {
    if name.contains(['|', '?', '+', '(', '[', '{', '\\']) {
        scope.open = Some("a task's name is a regular expression");
    } else if let (Some(first), Some(last)) = (name.find(['*', '.']), name.rfind(['*', '.'])) {
        scope.patterns.push((name[..first].to_owned(), name[last + 1..].to_owned()));
    }
}
