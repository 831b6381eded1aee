//! The packages of a workspace, as a package manager's filter names them.

use super::{Named, Program, Runner};
use crate::surface::scope::Scope;
use crate::syntax::arguments::Grammar;
use crate::syntax::json;
use crate::text::Span;
use crate::text::paths::{ancestors, file_name, parent};

pub static RUNNER: Runner = Runner {
    noun: "package",
    is_main_file: |path| file_name(path) == "package.json",
    tasks,
    programs: &[
        filtering("npm", "-w --workspace"),
        filtering("pnpm", "-F --filter --filter-prod"),
        filtering("bun", "-F --filter"),
        filtering("turbo", "-F --filter"),
        Program { name: "yarn workspace", ..Program::PLAIN },
    ],
    is_run_anywhere: true,
    ..Runner::PLAIN
};

const fn filtering(name: &'static str, flags: &'static str) -> Program {
    Program {
        name,
        grammar: Grammar { with_value: flags, switches: "-r --recursive -s --silent --parallel" },
        naming: flags,
        // A script may have a filter of its own, such as one for tests.
        takes_later_flags: matches!(name.as_bytes(), b"npm" | b"turbo"),
        verbs: "run",
        named: none_unless_new,
        ..Program::PLAIN
    }
}

fn none_unless_new<'w>(operands: &[&'w str]) -> Named<'w> {
    (operands.first() != Some(&"init")).then(|| (Vec::new(), false))
}

/// A filter may leave out the scope, or give the folder.
fn tasks(path: &str, text: &str) -> Scope {
    let Ok(root) = json::parse(text) else { return Scope::open("it cannot be read") };
    let mut scope = Scope::default();
    scope.add_strings(root.get("name"));
    let unscoped = root.str_of("name").map(file_name);
    let folders = ancestors(parent(path)).chain([file_name(parent(path))]).filter(|folder| !folder.is_empty());
    unscoped.into_iter().chain(folders).for_each(|name| scope.add_alias(name, Span::default()));
    scope
}
