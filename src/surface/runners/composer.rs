//! The scripts of a composer.json.

use super::{Program, Runner};
use crate::surface::scope::Scope;
use crate::syntax::arguments::Grammar;
use crate::syntax::json;
use crate::text::paths::file_name;

pub static RUNNER: Runner = Runner {
    noun: "script",
    is_main_file: |path| file_name(path) == "composer.json",
    tasks,
    programs: &[Program {
        name: "composer",
        grammar: Grammar {
            with_value: "-d --working-dir --timeout",
            switches: "-n -q --quiet -v -vv -vvv --verbose --dev --ansi --profile",
        },
        folders: "-d --working-dir",
        aside: "-l --list -h --help -V --version",
        verbs: "run run-script",
        built_ins: "about archive audit browse bump cc check-platform-reqs clear-cache clearcache completion config \
            create-project depends diagnose dump dump-autoload dumpautoload exec fund global help home i info init \
            install licenses list outdated prohibits r reinstall remove repo repository req require rm search \
            self-update selfupdate show status suggests u uninstall up update upgrade validate why why-not",
        named: |operands| match operands {
            ["run" | "run-script", name, ..] => Some((vec![name], false)),
            [] | ["run" | "run-script"] => None,
            // A plugin may add a command.
            [name, ..] => Some((vec![name], true)),
        },
        ..Program::PLAIN
    }],
    ..Runner::PLAIN
};

fn tasks(_: &str, text: &str) -> Scope {
    let Ok(root) = json::parse(text) else { return Scope::open("it cannot be read") };
    let mut scope = Scope::default();
    scope.add_keys(root.members_of("scripts"));
    root.members_of("scripts-aliases").iter().for_each(|script| scope.add_strings(Some(&script.value)));
    scope
}
