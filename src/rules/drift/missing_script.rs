use super::cues::{self, Stance, Topic};
use super::script_calls::{self, Runner, ScriptCall};
use crate::rules::prelude::*;
use crate::surface::commands::ShellCommand;
use crate::surface::kind::FileKind;
use crate::surface::packages::{Package, Registry};
use crate::syntax::recipes::{self, Recipes};
use crate::text::paths::{self, ancestors, file_name, parent};
use crate::text::{glob, names};
use std::cell::OnceCell;

pub static RULE: Rule = Rule {
    id: "AXC-F003",
    name: "missing-script",
    severity: Severity::Error,
    needs: Needs::Tree,
    tier: None,
    summary: "An instruction file runs a package script, a make target or a just recipe that is not defined.",
    why: "The command fails, and the agent improvises another way to build or test.",
    limits: "Unless `cd` or a filter says where a command runs, a script of any package in the repository will do. \
        `pnpm x` may also run a dependency's program, so an unknown name there is of low confidence unless it \
        looks like a script's. A Makefile that includes unread files is not judged.",
    sources: &[sources::STALE_REFERENCES],
    example: Example {
        before: &[
            ("AGENTS.md", "Before you commit, run `npm run lint:all`."),
            ("package.json", r#"{"scripts": {"lint": "eslint ."}}"#),
        ],
        after: &[("AGENTS.md", "Before you commit, run `npm run lint`.")],
        options: given::TREE,
    },
    check,
};

/// No package installs a program that starts with one of these words.
const SCRIPT_WORDS: &[&str] = &[
    "build", "test", "lint", "dev", "start", "format", "fmt", "check", "typecheck", "type", "preview", "generate",
    "release", "watch", "e2e", "coverage", "verify", "validate",
];

/// The names that a command could have run, and where they are defined.
struct Defined<'a> {
    names: Vec<&'a str>,
    holder: String,
    is_sure: bool,
}

fn check(surface: &Surface, findings: &mut Findings) {
    let recipe_files = OnceCell::new();
    let has_definitions = surface
        .files
        .iter()
        .any(|file| matches!(file.kind, FileKind::PackageJson | FileKind::Makefile | FileKind::Justfile));
    for file in surface.linted_files().filter(|file| has_definitions && file.kind.guides_agents()) {
        let standpoint = surface.standpoint(file);
        for command in standpoint.is_of_repository.then(|| file.commands()).into_iter().flatten() {
            for call in script_calls::read(&command.words).into_iter().filter(|call| is_a_name(call.name)) {
                let moves: Vec<&str> = command.moves.iter().copied().chain(call.folder).collect();
                let Some(folder) = standpoint.after_moves(surface.tree, &moves) else { continue };
                let defined = match call.runner {
                    Runner::Make | Runner::Just => {
                        among_recipes(surface, recipe_files.get_or_init(|| read_recipes(surface)), &call, &folder)
                    }
                    _ => among_scripts(surface, &call, &folder, is_placed(command, &call, file.text)),
                };
                let Some(Defined { names, holder, is_sure }) = defined else { continue };
                let stance =
                    cues::stance(file, &file.document().blocks[command.block], command.span, Topic::ScriptOrLink);
                let noun = match call.runner {
                    Runner::Make => "target",
                    Runner::Just => "recipe",
                    _ => "script",
                };
                let suggestion = names::closest(call.name, names.iter().copied());
                findings
                    .add(
                        file.place_of(call.name),
                        format!("{holder} has no {noun} {}.", code(call.name)),
                        format!("Name a {noun} that exists, or add this one."),
                    )
                    .subject(call.name)
                    .suggest(suggestion)
                    .replace(suggestion, false)
                    .sure_if(is_sure && stance == Stance::Asserted && file.kind != FileKind::SkillPage);
            }
        }
    }
}

fn is_a_name(name: &str) -> bool {
    let is_generic = matches!(name, "script" | "target" | "recipe" | "command" | "task" | "sure")
        || name.chars().all(|c| !c.is_ascii_lowercase());
    name.chars().all(|c| c.is_ascii_alphanumeric() || "-_:".contains(c))
        && !name.ends_with([':', '-'])
        && !is_generic
        && !cues::is_placeholder(name)
}

/// Whether the very line says in which folder the command runs.
fn is_placed(command: &ShellCommand, call: &ScriptCall, text: &str) -> bool {
    call.folder.is_some()
        || command.moves.last().is_some_and(|step| command.span.contains(crate::text::Span::of(step, text)))
}

fn among_scripts<'a>(surface: &Surface<'a>, call: &ScriptCall, folder: &str, is_placed: bool) -> Option<Defined<'a>> {
    let all = || surface.packages().iter().filter(|package| package.registry == Registry::Npm);
    let nearest_folder = ancestors(folder)
        .find(|above| paths::join(above, "package.json").is_some_and(|path| surface.tree.has_file(&path)));
    let nearest = || all().find(|package| Some(package.folder) == nearest_folder);
    let is_filtered = |package: &&Package, filter: &str| {
        let filter = filter.trim_matches(['.', '/', '^', '{', '}']);
        [package.name(), file_name(package.name()), package.folder]
            .iter()
            .any(|name| *name == filter || glob::matches(filter, name))
    };
    let chosen: Vec<&Package> = match call.filter.filter(|filter| !cues::is_placeholder(&filter.replace('*', ""))) {
        Some(filter) => all().filter(|package| is_filtered(package, filter)).collect(),
        None if is_placed => vec![nearest()?],
        None => nearest().into_iter().chain(all()).collect(),
    };
    let first = chosen.first().filter(|_| nearest_folder.is_none() || nearest().is_some())?;
    let may_be_program = call.runner == Runner::ScriptOrProgram;
    let has_default =
        call.name == "start" && paths::join(first.folder, "server.js").is_some_and(|path| surface.tree.has_file(&path));
    if has_default
        || chosen.iter().any(|package| package.scripts().any(|script| script == call.name))
        || (may_be_program && all().any(|package| package.may_provide(call.name)))
    {
        return None;
    }
    let looks_like_script =
        call.name.contains(':') || call.name.split('-').next().is_some_and(|word| SCRIPT_WORDS.contains(&word));
    let has_home = call.filter.is_some() || nearest_folder.is_some();
    Some(Defined {
        names: first.scripts().collect(),
        holder: code(surface.files[first.file].path),
        is_sure: has_home && (!may_be_program || looks_like_script),
    })
}

fn read_recipes<'a>(surface: &Surface<'a>) -> Vec<(Runner, &'a str, Recipes<'a>)> {
    let read = surface.files.iter().filter_map(|file| match file.kind {
        FileKind::Makefile => Some((Runner::Make, file.path, recipes::makefile(file.text))),
        FileKind::Justfile => Some((Runner::Just, file.path, recipes::justfile(file.text))),
        _ => None,
    });
    read.collect()
}

fn among_recipes<'a>(
    surface: &Surface,
    files: &[(Runner, &str, Recipes<'a>)],
    call: &ScriptCall,
    folder: &str,
) -> Option<Defined<'a>> {
    let of_kind = || files.iter().filter(|(runner, ..)| *runner == call.runner);
    let is_main = |path: &str| !matches!(paths::extension(path), "mk" | "just");
    let (_, path, nearest) =
        ancestors(folder).find_map(|above| of_kind().find(|(_, path, _)| parent(path) == above && is_main(path)))?;
    let is_read = |include: &&str| {
        of_kind().any(|(_, path, _)| glob::matches(file_name(include), file_name(path)))
            || file_name(include).contains("env")
    };
    let is_a_file = paths::join(parent(path), call.name).is_some_and(|target| surface.tree.has_file(&target));
    if nearest.is_open
        || !nearest.includes.iter().all(is_read)
        || is_a_file
        || of_kind().any(|(.., recipes)| recipes.defines(call.name))
    {
        return None;
    }
    Some(Defined {
        names: nearest.names.iter().copied().filter(|name| !name.starts_with('.')).collect(),
        holder: code(path),
        is_sure: true,
    })
}
