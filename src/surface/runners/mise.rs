//! The tasks of mise: those in its settings, and the scripts in its folders.

use super::{Program, Runner, from_toml};
use crate::surface::scope::Scope;
use crate::syntax::arguments::Grammar;
use crate::text::Span;
use crate::text::names::identifiers;
use crate::text::paths::{extension, file_name, parent};

pub static RUNNER: Runner = Runner {
    is_main_file: is_settings,
    is_included_file: |path| is_settings(path) || script_name(path).is_some(),
    tasks,
    is_run_anywhere: true,
    programs: &[Program {
        name: "mise",
        grammar: Grammar {
            with_value: "-C --cd -E --env -j --jobs -o --output -s --shell -t --tool --timeout",
            switches: "-c --continue-on-error -f --force -n --dry-run -q --quiet -r --raw -S --silent -v --verbose -y --yes",
        },
        folders: "-C --cd",
        verbs: "run r",
        named: |operands| match operands {
            ["run" | "r", name, ..] => Some((vec![name], false)),
            _ => None,
        },
        ..Program::PLAIN
    }],
    ..Runner::PLAIN
};

fn is_settings(path: &str) -> bool {
    let is_its = |name: &str| name.trim_start_matches('.').split('.').next() == Some("mise");
    let folder = parent(path).strip_suffix("/conf.d").unwrap_or(parent(path));
    path.ends_with(".toml") && (is_its(file_name(path)) || file_name(folder).trim_start_matches('.') == "mise")
}

/// The path below a folder of tasks.
fn script_name(path: &str) -> Option<&str> {
    let (head, rest) = path.split_once("tasks/")?;
    let folder = head.strip_suffix(['-', '/']).map(file_name)?;
    (folder.trim_start_matches('.') == "mise" && extension(path) != "md").then_some(rest)
}

fn tasks(path: &str, text: &str) -> Scope {
    match script_name(path) {
        Some(name) if extension(path) != "toml" => of_script(name, text),
        Some(_) => from_toml(text, |root, scope| scope.add_keys(root.members())),
        None => from_toml(text, |root, scope| {
            scope.add_keys(root.members_of("tasks"));
            root.members_of("tasks")
                .iter()
                .for_each(|task| scope.add_strings(task.value.first_of(&["alias", "aliases"])));
            if root.get("task_config").is_some_and(|config| config.has("includes")) {
                scope.open = Some("it includes other tasks");
            }
        }),
    }
}

fn of_script(path: &str, text: &str) -> Scope {
    let mut scope = Scope::default();
    let name = path.trim_end_matches("/_default").replace('/', ":");
    scope.add(name.rsplit_once('.').map_or(&name, |(stem, _)| stem), Span::default());
    let headers =
        text.lines().filter(|line| line.starts_with(['#', '/']) && line.to_ascii_lowercase().contains("mise"));
    for aliases in headers.filter_map(|line| Some(line.split_once("alias")?.1)) {
        let quoted = aliases.split(['"', '\'']).skip(1).step_by(2);
        quoted.chain(identifiers(aliases)).for_each(|alias| scope.add_alias(alias, Span::of(alias, text)));
    }
    scope
}
