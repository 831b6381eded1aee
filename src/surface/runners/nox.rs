//! The sessions of a noxfile.

use super::{Program, Runner};
use crate::surface::scope::Scope;
use crate::syntax::arguments::Grammar;
use crate::text::Span;
use crate::text::paths::file_name;

pub static RUNNER: Runner = Runner {
    noun: "session",
    is_main_file: |path| file_name(path) == "noxfile.py",
    tasks,
    programs: &[Program {
        name: "nox",
        grammar: Grammar {
            with_value: "-s -e --session --sessions -rs -Rs -db -fb",
            switches: "-r -R -x -v --verbose --reuse-existing-virtualenvs --stop-on-first-error",
        },
        naming: "-s -e --session --sessions -rs -Rs",
        aside: "-f --noxfile -h --help",
        takes_later_flags: true,
        named: |_| Some((Vec::new(), false)),
        ..Program::PLAIN
    }],
    ..Runner::PLAIN
};

fn tasks(_: &str, text: &str) -> Scope {
    let mut scope = Scope::default();
    for (at, _) in text.match_indices("session") {
        let (head, rest) =
            (text[..at].trim_end_matches("nox.").trim_end_matches("nox_uv."), &text[at + "session".len()..]);
        if !head.ends_with("\n@") {
            // It is applied by hand, or inside a loop or a function.
            if head.ends_with('@') || (text[..at].ends_with("nox.") && rest.starts_with('(')) {
                scope.open = Some("it computes its sessions");
            }
            continue;
        }
        let Some((decorators, function)) = rest.split_once("\ndef ") else { continue };
        let name = match decorators.split_once("name=") {
            Some((_, given)) => given.strip_prefix(['"', '\'']).and_then(|name| name.split(['"', '\'']).next()),
            None => function.split('(').next(),
        };
        let Some(name) = name else { return Scope::open("it computes its sessions") };
        scope.add(name, Span::of(name, text));
        // Nox adds the interpreter's version, and takes a hyphen for an underscore.
        scope.add_alias(&name.replace('_', "-"), Span::of(name, text));
        scope.patterns.extend(["-3", "-py"].map(|version| (format!("{name}{version}"), String::new())));
    }
    if text.contains("import *") || text.contains("noqa: F401") {
        scope.open = Some("it imports sessions");
    }
    scope
}
