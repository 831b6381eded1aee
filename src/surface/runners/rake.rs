//! The tasks of a Rakefile.

use super::{Program, Runner};
use crate::surface::scope::Scope;
use crate::syntax::arguments::Grammar;
use crate::text::Span;
use crate::text::paths::{extension, file_name};

pub static RUNNER: Runner = Runner {
    is_main_file: |path| matches!(file_name(path), "Rakefile" | "rakefile"),
    is_included_file: |path| extension(path) == "rake",
    tasks,
    programs: &[Program {
        name: "rake",
        grammar: Grammar { with_value: "-C --directory -f --rakefile", switches: "-t --trace -n --dry-run -q -s -v" },
        folders: "-C --directory",
        aside: "-f --rakefile -T --tasks -D --describe -W --where -h --help -g --system",
        named: |operands| Some((vec![operands.first()?.split('[').next()?], false)),
        ..Program::PLAIN
    }],
    ..Runner::PLAIN
};

/// What a library adds: the line that loads it or makes its task, and the names.
const LIBRARIES: &[(&str, &str)] = &[
    ("bundler/gem_tasks", "build install release clean clobber"),
    ("rake/clean", "clean clobber"),
    ("RSpec::Core::RakeTask", "spec"),
    ("Rake::TestTask", "test"),
    ("Minitest::TestTask", "test"),
    ("RuboCop::RakeTask", "rubocop"),
    ("YardocTask", "yard"),
    ("standard/rake", "standard"),
];

/// The name in `:a`, `"a"` and `a: :b`. Nothing if it is computed.
fn name_in(arguments: &str) -> Option<&str> {
    let written = arguments.trim_start_matches([' ', '(']);
    let bare = written.trim_start_matches([':', '"', '\'']);
    let name = bare.split(|c: char| !c.is_ascii_alphanumeric() && !"_-:".contains(c)).next()?;
    let is_literal = (bare.len() < written.len() || name.ends_with(':')) && !bare[name.len()..].starts_with('#');
    Some(name.trim_end_matches(':')).filter(|name| is_literal && !name.is_empty())
}

fn tasks(_: &str, text: &str) -> Scope {
    let (mut scope, mut namespaces) = (Scope::default(), Vec::<(usize, &str)>::new());
    for line in text.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#')) {
        let code = line.trim_start();
        let indent = line.len() - code.len();
        namespaces.retain(|(outer, _)| *outer < indent);
        let prefix: String = namespaces.iter().map(|(_, name)| format!("{name}:")).collect();
        let (word, rest) = code.split_at(code.find([' ', '(']).unwrap_or(code.len()));
        if let Some((_, usual)) = LIBRARIES.iter().find(|(mark, _)| code.contains(mark)) {
            for name in usual.split(' ').chain(name_in(rest).filter(|_| word != "require")) {
                scope.add(&format!("{prefix}{name}"), Span::of(word, text));
                scope.patterns.push((format!("{prefix}{name}:"), String::new()));
            }
            continue;
        }
        let is_known_maker = ["rake_task", "rake/testtask", "test_task"].iter().any(|file| rest.contains(file));
        match (word, name_in(rest)) {
            ("namespace", Some(name)) => namespaces.push((indent, name)),
            ("task" | "multitask", Some(name)) => scope.add(&format!("{prefix}{name}"), Span::of(name, text)),
            ("namespace" | "task" | "multitask" | "rule", _) => scope.open = Some("it computes its tasks"),
            ("require" | "load" | "import", _) if is_known_maker || rest.contains(".rake") => {}
            ("require" | "require_relative" | "load" | "import", _)
                if rest.contains("task") || rest.contains("/rake") =>
            {
                scope.open = Some("a library adds to it");
            }
            _ if ["Task.new", "Tasks.new", "_tasks", "Hoe.", "define_task"].iter().any(|mark| code.contains(mark)) => {
                scope.open = Some("a library adds to it");
            }
            _ => {}
        }
    }
    scope
}
