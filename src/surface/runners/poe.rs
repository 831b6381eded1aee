//! The tasks of Poe the Poet.

use super::{Program, Runner, from_toml};
use crate::surface::scope::Scope;
use crate::syntax::arguments::Grammar;
use crate::text::paths::{self, extension, file_name};

pub static RUNNER: Runner = Runner {
    is_main_file: |path| file_name(path) == "pyproject.toml" || paths::stem(path) == "poe_tasks",
    tasks,
    programs: &[program("poe"), program("poetry poe")],
    ..Runner::PLAIN
};

const fn program(name: &'static str) -> Program {
    Program {
        name,
        grammar: Grammar {
            with_value: "-C --directory --root -e --executor",
            switches: "-d --dry-run -q --quiet -v --verbose",
        },
        folders: "-C --directory --root",
        named: |operands| Some((vec![operands.first().filter(|name| !name.starts_with('_'))?], false)),
        ..Program::PLAIN
    }
}

fn tasks(path: &str, text: &str) -> Scope {
    if extension(path) != "toml" {
        return Scope::open("only its TOML is read");
    }
    from_toml(text, |root, scope| {
        let own_file = Some(root).filter(|_| paths::stem(path) == "poe_tasks");
        let Some(poe) = root.get("tool").and_then(|tool| tool.get("poe")).or(own_file) else { return };
        scope.add_keys(poe.members_of("tasks"));
        poe.members_of("groups").iter().for_each(|group| scope.add_keys(group.value.members_of("tasks")));
        if poe.first_of(&["include", "include_script"]).is_some() {
            scope.open = Some("it includes other tasks");
        }
    })
}
