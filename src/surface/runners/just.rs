//! The recipes of a justfile.

use super::make::statements;
use super::{Program, Runner};
use crate::surface::scope::Scope;
use crate::syntax::arguments::Grammar;
use crate::text::Span;
use crate::text::paths::{extension, file_name};

pub static RUNNER: Runner = Runner {
    noun: "recipe",
    is_main_file: |path| file_name(path).trim_start_matches('.').eq_ignore_ascii_case("justfile"),
    is_included_file: |path| extension(path) == "just",
    tasks,
    programs: &[Program {
        name: "just",
        grammar: Grammar {
            with_value: "--shell --shell-arg --color -d --working-directory -E --dotenv-path --dotenv-filename",
            switches: "-q --quiet -v --verbose -n --dry-run --yes --unstable --timestamp",
        },
        aside: "-f --justfile -g --global-justfile -l --list -s --show --set -c --command --completions --evaluate \
            --summary --dump --fmt --choose --init -h --help",
        is_plain_word: true,
        named: |operands| Some((vec![operands.first()?.split("::").next()?], false)),
        ..Program::PLAIN
    }],
    ..Runner::PLAIN
};

fn tasks(_: &str, text: &str) -> Scope {
    let mut scope = Scope::default();
    for line in statements(text).map(str::trim_end).filter(|line| !line.starts_with([' ', '['])) {
        let mut words = line.trim_start_matches('@').split([' ', '\t', ':']).filter(|word| !word.is_empty());
        match (words.next(), words.next()) {
            (Some("import" | "import?"), Some(file)) => scope.includes.push(file.trim_matches(['\'', '"']).to_owned()),
            (Some("alias" | "mod" | "mod?"), Some(name)) => scope.add(name, Span::of(name, text)),
            (Some("set"), Some("fallback")) => scope.open = Some("it falls back on the justfile above it"),
            (Some(name), _) if line.contains(':') && !line.contains(":=") => scope.add(name, Span::of(name, text)),
            _ => {}
        }
    }
    scope
}
