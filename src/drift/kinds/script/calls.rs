//! The package script, make target or just recipe that a command runs, read as its program reads it.

use crate::syntax::arguments::{Argument, Grammar, lists};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Runner {
    Npm,
    Pnpm,
    Yarn,
    Bun,
    Make,
    Just,
}

struct Program {
    name: &'static str,
    runner: Runner,
    grammar: Grammar,
    /// The flags that choose packages, and the folder.
    filters: &'static str,
    folders: &'static str,
    /// With one of these it runs no name, or none of a file that was read.
    aside: &'static str,
    built_ins: &'static str,
}

const PROGRAMS: &[Program] = &[
    Program {
        name: "npm",
        runner: Runner::Npm,
        grammar: Grammar {
            with_value: "-w --workspace -C --prefix --loglevel --script-shell --registry --userconfig --cache",
            switches: "-s --silent -q --quiet -d --verbose -ws --workspaces --ignore-scripts --foreground-scripts",
        },
        filters: "-w --workspace",
        folders: "-C --prefix",
        aside: "--if-present -g --global -h --help",
        built_ins: "",
    },
    Program {
        name: "pnpm",
        runner: Runner::Pnpm,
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
    },
    Program {
        name: "yarn",
        runner: Runner::Yarn,
        grammar: Grammar { with_value: "--cwd", switches: "-s --silent --verbose -T --top-level --inspect" },
        filters: "",
        folders: "--cwd",
        aside: "-B --binaries-only -h --help -v --version",
        built_ins: "add audit bin cache check config constraints create dedupe dlx exec explain global help info init \
            install link list login node npm outdated pack patch plugin publish rebuild remove set unlink up upgrade \
            upgrade-interactive version why workspaces",
    },
    Program {
        name: "bun",
        runner: Runner::Bun,
        grammar: Grammar {
            with_value: "-F --filter --cwd --env-file -r --preload -c --config --elide-lines --shell",
            switches: "-b --bun --watch --hot --silent --smol --workspaces --parallel --sequential",
        },
        filters: "-F --filter",
        folders: "--cwd",
        aside: "--if-present -e --eval -p --print -h --help -v --version",
        built_ins: "add audit build ci create exec i info init install link outdated patch pm publish remove repl rm \
            test unlink update upgrade why x",
    },
    Program {
        name: "make",
        runner: Runner::Make,
        grammar: Grammar {
            with_value: "-C --directory -f --file --makefile -I --include-dir -o --old-file -W --what-if -E --eval",
            // The number after -j and -l is optional, and is told by being one.
            switches: "-B -b -d -e -i -j -k -l -n -q -R -r -S -s -t -w --jobs --silent --quiet --dry-run --keep-going \
                --always-make --trace",
        },
        filters: "",
        folders: "-C --directory",
        aside: "-f --file --makefile -E --eval -h --help -v --version",
        built_ins: "",
    },
    Program {
        name: "just",
        runner: Runner::Just,
        grammar: Grammar {
            with_value: "--shell --shell-arg --color -d --working-directory -E --dotenv-path --dotenv-filename",
            switches: "-q --quiet -v --verbose -n --dry-run --yes --unstable --timestamp",
        },
        filters: "",
        folders: "",
        aside: "-f --justfile -g --global-justfile -l --list -s --show --set -c --command --completions --evaluate \
            --summary --dump --fmt --choose --init -h --help",
        built_ins: "",
    },
];

#[derive(Debug, Clone)]
pub struct Call {
    pub runner: Runner,
    /// A dependency's program would do as well as a script.
    pub may_be_program: bool,
    pub filters: Vec<String>,
    pub folder: Option<String>,
}

/// The names that a command runs, and how. Nothing if that cannot be told.
pub fn read<'a>(words: &[&'a str]) -> Option<(Vec<&'a str>, Call)> {
    let program = PROGRAMS.iter().find(|program| words.first() == Some(&program.name))?;
    let runner = program.runner;
    let mut call = Call { runner, may_be_program: false, filters: Vec::new(), folder: None };
    let mut operands: Vec<&str> = Vec::new();
    for argument in program.grammar.read(&words[1..]) {
        let has_name = operands.last().is_some_and(|last| !matches!(*last, "run" | "run-script" | "workspace"));
        match argument {
            Argument::Flag { name, .. } if name == "--if-present" && lists(program.aside, name) => return None,
            // But for npm and make, what follows the name is the script's own.
            _ if has_name && !matches!(runner, Runner::Npm | Runner::Make) => {}
            Argument::Flag { name, .. } if lists(program.aside, name) => return None,
            Argument::Flag { name, value } if lists(program.filters, name) => call.filters.push(value?.to_owned()),
            Argument::Flag { name, value } if lists(program.folders, name) => call.folder = Some(value?.to_owned()),
            Argument::Flag { .. } => {}
            Argument::Unknown(_) if has_name => {}
            Argument::Unknown(_) => return None,
            Argument::Operand(word) if word.contains('=') || word.bytes().all(|byte| byte.is_ascii_digit()) => {}
            Argument::Operand(word) if runner == Runner::Yarn && operands == ["workspace"] => {
                call.filters.push(word.to_owned());
                operands.clear();
            }
            Argument::Operand(word) => operands.push(word),
        }
    }
    let (name, may_be_program) = match (runner, &operands[..]) {
        (Runner::Make, _) => return Some((operands, call)),
        (Runner::Just, [recipe, ..]) => (recipe.split("::").next()?, false),
        // npm has these two by itself.
        (Runner::Npm, ["run" | "run-script", "env" | "restart", ..]) => return None,
        (Runner::Npm | Runner::Pnpm, ["run" | "run-script", name, ..] | [name @ ("test" | "start"), ..]) => {
            (*name, false)
        }
        (Runner::Yarn | Runner::Bun, ["run", name, ..]) => (*name, true),
        (Runner::Npm, _) | (_, [] | ["run" | "workspace"]) => return None,
        (_, [name, ..]) => (Some(*name).filter(|name| !lists(program.built_ins, name))?, true),
    };
    Some((vec![name], Call { may_be_program, ..call }))
}
