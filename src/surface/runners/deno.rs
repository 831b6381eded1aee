//! The tasks of a deno.json. Deno also runs the scripts of a package.json.

use super::{Program, Runner, npm};
use crate::surface::scope::Scope;
use crate::syntax::arguments::Grammar;
use crate::syntax::json;
use crate::text::paths::file_name;

pub static RUNNER: Runner = Runner {
    is_main_file: |path| matches!(file_name(path), "deno.json" | "deno.jsonc"),
    is_included_file: |path| file_name(path) == "package.json",
    tasks,
    programs: &[Program {
        name: "deno task",
        grammar: Grammar { with_value: "--cwd -f --filter -c --config", switches: "-q --quiet -r --recursive" },
        aside: "--eval -c --config -h --help",
        ..Program::PLAIN
    }],
    ..Runner::PLAIN
};

fn tasks(path: &str, text: &str) -> Scope {
    let mut scope = npm::tasks(path, text);
    json::parse(text).iter().for_each(|root| scope.add_keys(root.members_of("tasks")));
    scope
}
