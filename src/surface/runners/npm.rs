//! The scripts of a package.json, and the package managers that run them.

use super::{Named, Program, Runner};
use crate::surface::scope::Scope;
use crate::syntax::arguments::Grammar;
use crate::syntax::json;
use crate::text::paths::file_name;

pub static RUNNER: Runner = Runner {
    noun: "script",
    is_main_file: |path| file_name(path) == "package.json",
    tasks,
    programs: PROGRAMS,
    ..Runner::PLAIN
};

const PROGRAMS: &[Program] = &[
    Program {
        name: "npm",
        grammar: Grammar {
            with_value: "-w --workspace -C --prefix --loglevel --script-shell --registry --userconfig --cache",
            switches: "-s --silent -q --quiet -d --verbose -ws --workspaces --ignore-scripts --foreground-scripts",
        },
        filters: "-w --workspace",
        folders: "-C --prefix",
        aside: "--if-present -g --global -h --help",
        verbs: "run run-script",
        takes_later_flags: true,
        named: |operands| match operands {
            // npm has these two by itself.
            [_, "env" | "restart", ..] if operands[0].starts_with("run") => None,
            _ => only_a_script(operands),
        },
        ..Program::PLAIN
    },
    Program {
        name: "pnpm",
        grammar: Grammar {
            with_value: "-F --filter --filter-prod -C --dir --prefix --reporter --loglevel --workspace-concurrency",
            switches: "-r --recursive -w --workspace-root -s --silent --parallel --stream --sequential",
        },
        filters: "-F --filter --filter-prod",
        folders: "-C --dir --prefix",
        aside: "--if-present -g --global -h --help -v --version",
        built_ins: "add approve-builds audit bin cache ci clean config create dedupe deploy dlx docs doctor env exec \
            fetch help i import info init install install-test licenses link list login ls outdated pack patch \
            patch-commit prune publish rebuild recursive remove rm root self-update setup store uninstall unlink up \
            update upgrade version view whoami why",
        verbs: "run run-script",
        named: |operands| only_a_script(operands).or_else(|| script_or_program(operands)),
        ..Program::PLAIN
    },
    Program {
        name: "yarn",
        grammar: Grammar { with_value: "--cwd", switches: "-s --silent --verbose -T --top-level --inspect" },
        folders: "--cwd",
        aside: "-B --binaries-only -h --help -v --version",
        built_ins: "add audit bin cache check config constraints create dedupe dlx exec explain global help info init \
            install link list login node npm outdated pack patch plugin publish rebuild remove set unlink up upgrade \
            upgrade-interactive version why workspaces",
        verbs: "run workspace",
        filter_verb: Some("workspace"),
        named: script_or_program,
        ..Program::PLAIN
    },
    Program {
        name: "bun",
        grammar: Grammar {
            with_value: "-F --filter --cwd --env-file -r --preload -c --config --elide-lines --shell",
            switches: "-b --bun --watch --hot --silent --smol --workspaces --parallel --sequential",
        },
        filters: "-F --filter",
        folders: "--cwd",
        aside: "--if-present -e --eval -p --print -h --help -v --version",
        built_ins: "add audit build ci create exec i info init install link outdated patch pm publish remove repl rm \
            test unlink update upgrade why x",
        verbs: "run",
        named: script_or_program,
        ..Program::PLAIN
    },
];

fn only_a_script<'w>(operands: &[&'w str]) -> Named<'w> {
    match operands {
        ["run" | "run-script", name, ..] | [name @ ("test" | "start"), ..] => Some((vec![name], false)),
        _ => None,
    }
}

fn script_or_program<'w>(operands: &[&'w str]) -> Named<'w> {
    match operands {
        [] | ["run" | "workspace"] => None,
        ["run", name, ..] | [name, ..] => Some((vec![name], true)),
    }
}

pub(super) fn tasks(_: &str, text: &str) -> Scope {
    let Ok(root) = json::parse(text) else { return Scope::open("it cannot be read") };
    let mut scope = Scope::default();
    scope.add_keys(root.members_of("scripts"));
    scope
}
