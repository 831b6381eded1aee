//! The targets of a Makefile.

use super::{Program, Runner};
use crate::surface::scope::Scope;
use crate::syntax::arguments::Grammar;
use crate::text::Span;
use crate::text::paths::{extension, file_name};

pub static RUNNER: Runner = Runner {
    noun: "target",
    is_main_file: |path| matches!(file_name(path), "Makefile" | "makefile" | "GNUmakefile"),
    is_included_file: |path| matches!(extension(path), "mk" | "make") || file_name(path).starts_with("Makefile."),
    tasks,
    programs: &[Program {
        name: "make",
        grammar: Grammar {
            with_value: "-C --directory -f --file --makefile -I --include-dir -o --old-file -W --what-if -E --eval",
            // The number after -j and -l is optional, and is told by being one.
            switches: "-B -b -d -e -i -j -k -l -n -q -R -r -S -s -t -w --jobs --silent --quiet --dry-run --keep-going \
                --always-make --trace",
        },
        folders: "-C --directory",
        aside: "-f --file --makefile -E --eval -h --help -v --version",
        takes_later_flags: true,
        builds_files: true,
        is_plain_word: true,
        named: |operands| Some((operands.to_vec(), false)),
        ..Program::PLAIN
    }],
    ..Runner::PLAIN
};

/// The lines outside recipes, each with those that a backslash joins to it.
pub(super) fn statements(text: &str) -> impl Iterator<Item = &str> {
    let mut previous = ' ';
    let ends_line = move |c: char| {
        let is_end = c == '\n' && previous != '\\';
        previous = if c == '\r' { previous } else { c };
        is_end
    };
    text.trim_start_matches('\u{feff}').split(ends_line).filter(|line| !line.starts_with(['\t', '#']))
}

/// Splits at the marks that stand outside `$(…)`.
fn split_outside(text: &str, is_mark: fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut depth = 0usize;
    text.split(move |c: char| {
        depth = if "({".contains(c) { depth + 1 } else { depth.saturating_sub(usize::from(")}".contains(c))) };
        depth == 0 && is_mark(c)
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    split_outside(text, |c| c.is_whitespace() || c == '\\').filter(|word| !word.is_empty())
}

fn tasks(_: &str, text: &str) -> Scope {
    let mut scope = Scope::default();
    for line in statements(text).map(str::trim) {
        if let Some(files) = ["include ", "-include ", "sinclude "].iter().find_map(|word| line.strip_prefix(word)) {
            scope.includes.extend(words(files).map(str::to_owned));
            continue;
        }
        if line.starts_with(".DEFAULT:") || (line.starts_with("$(") && line.contains("$(eval")) {
            scope.open = Some("it computes its targets");
        }
        let targets = split_outside(line, |c| c == ':').next().unwrap_or_default();
        let rest = &line[targets.len()..];
        let is_assignment =
            split_outside(targets, |c| c == '=').count() > 1 || rest.trim_start_matches(':').starts_with('=');
        if !rest.is_empty() && !is_assignment {
            words(targets).for_each(|target| add_target(&mut scope, text, target, true));
        }
    }
    scope
}

fn add_target(scope: &mut Scope, text: &str, target: &str, may_expand: bool) {
    let (Some(first), Some(last)) = (target.find(['%', '$']), target.rfind(['%', ')', '}'])) else {
        return scope.add(target, Span::of(target, text));
    };
    let values = if may_expand && first == 0 && last + 1 == target.len() { variable(text, target) } else { Vec::new() };
    if values.is_empty() {
        // What only make can work out may be anything that fits around it.
        scope.patterns.push((target[..first].to_owned(), target[last + 1..].to_owned()));
    }
    values.into_iter().for_each(|value| add_target(scope, text, value, false));
}

/// The words that `$(NAME)` is set to.
fn variable<'a>(text: &'a str, reference: &str) -> Vec<&'a str> {
    /// Definitions come first, and the search is repeated for each reference.
    const SEARCHED_LINES: usize = 400;
    let name = reference.trim_matches(['$', '(', ')', '{', '}']);
    let value =
        |line: &'a str| line.strip_prefix(name)?.trim_start_matches([' ', '\t', ':', '?', '+']).strip_prefix('=');
    statements(text).take(SEARCHED_LINES).filter_map(value).flat_map(words).collect()
}
