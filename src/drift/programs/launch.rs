//! The project's own programs, and which of them a command starts.

use crate::drift::Project;
use crate::drift::pipeline::Page;
use crate::drift::symbols::modules;
use crate::surface::commands::launched;
use crate::surface::kind::{is_borrowed, is_sample, is_test_code};
use crate::surface::packages::{Package, Registry};
use crate::surface::runners::cargo;
use crate::surface::setup::plugins;
use crate::syntax::arguments::Grammar;
use crate::syntax::source::languages;
use crate::text::paths::{self, SKILL_VARIABLES, extension, file_name, parent};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Program {
    pub name: String,
    /// The other words by which it is started: its package's name, or its built file.
    pub aliases: Vec<String>,
    /// The file at which it starts, if that is known.
    pub entry: Option<String>,
    /// The first extension of its language.
    pub language: &'static str,
    /// Of its package.
    pub folder: String,
    /// No manifest names it.
    pub is_script: bool,
}

const DOCKER_RUN: Grammar = Grammar {
    with_value: "-e --env --env-file -v --volume -p --publish --name --network -w --workdir -u --user --mount --platform --pull",
    switches: "-i -t -d --rm --init --interactive --tty --detach --privileged --read-only",
};

fn is_own(path: &str) -> bool {
    !(is_test_code(path) || is_sample(parent(path)) || is_borrowed(path))
}

fn of_package(project: &Project, package: &Package) -> Vec<Program> {
    let is_npm = package.registry == Registry::Npm;
    let listed = package.fields.members_of(if is_npm { "bin" } else { "scripts" }).iter();
    let mut all: Vec<(&str, &str)> = listed.filter_map(|one| Some((&*one.key, one.value.as_str()?))).collect();
    all.extend(package.fields.str_of("bin").map(|path| (file_name(package.name()), path)));
    let program = |&(name, target): &(&str, &str)| {
        let module = target.split(':').next().unwrap_or_default().replace('.', "/");
        let entry = match is_npm {
            true => modules::source_of(project, package.folder, target),
            false => modules::resolve(project, "py", "", &module)
                .pop()
                .or_else(|| modules::python_file(project, &paths::join(package.folder, &module)?)),
        };
        // npx runs a package's only program, or the one that has its name.
        let is_main = is_npm && (all.len() == 1 || name == file_name(package.name()));
        let built = paths::join(package.folder, target).filter(|_| is_npm);
        Program {
            name: name.to_owned(),
            aliases: built.into_iter().chain(is_main.then(|| package.name().to_owned())).collect(),
            entry,
            language: if is_npm { "ts" } else { "py" },
            folder: package.folder.to_owned(),
            is_script: false,
        }
    };
    all.iter().map(program).collect()
}

pub fn all(project: &Project) -> Vec<Program> {
    let packages = project.packages().iter().filter(|package| is_own(project.files[package.file].path));
    let mut all: Vec<Program> = packages.flat_map(|package| of_package(project, package)).collect();
    let built = |name: &str, entry: &str, language, folder: &str, aliases| Program {
        name: name.to_owned(),
        aliases,
        entry: Some(entry.to_owned()),
        language,
        folder: folder.to_owned(),
        is_script: false,
    };
    for (module, folder) in modules::go_modules(project) {
        let is_main = |path: &str| {
            file_name(path) == "main.go"
                || (file_name(parent(parent(path))) == "cmd" && paths::stem(path) == file_name(parent(path)))
        };
        let mains =
            project.tree.paths_where("go programs", |path| path.ends_with(".go") && is_main(path) && is_own(path));
        for main in mains.into_iter().filter(|main| paths::is_within(main, folder)) {
            let import = paths::join(module, &paths::relative(folder, parent(main))).unwrap_or_default();
            let is_version = |part: &&str| part.strip_prefix('v').is_some_and(|number| number.parse::<u8>().is_ok());
            // `cmd/main.go` is built under the module's name.
            let name = import.rsplit('/').find(|part| !is_version(part) && *part != "cmd").unwrap_or_default();
            all.push(built(name, main, "go", folder, vec![import.clone(), parent(main).to_owned()]));
        }
    }
    for manifest in project.task_files().filter(|file| file_name(file.path) == "Cargo.toml" && is_own(file.path)) {
        let folder = parent(manifest.path);
        for (name, entry, package) in cargo::programs(project.tree, folder, manifest.text) {
            all.push(built(&name, &entry, "rs", folder, vec![format!("-p {package}")]));
        }
    }
    all
}

pub fn is_script(path: &str) -> bool {
    script(path).is_some()
}

fn script(path: &str) -> Option<Program> {
    let language = languages::of(path).filter(|language| !language.parser_markers.is_empty())?.extensions[0];
    let (name, folder) = (file_name(path).to_owned(), parent(path).to_owned());
    Some(Program { name, aliases: Vec::new(), entry: Some(path.to_owned()), language, folder, is_script: true })
}

/// The program that some words start, and its arguments. `moves` are the `cd`s before them.
pub fn of<'w, 'a>(page: Page, words: &'w [&'a str], moves: &[&str]) -> Option<(Program, &'w [&'a str])> {
    let Page { project, file, standpoint } = page;
    let own = if page.speaks_of_repository() || standpoint.skill_folder.is_some() { project.programs() } else { &[] };
    let only = |is_meant: &dyn Fn(&Program) -> bool| {
        let mut meant = own.iter().filter(|program| is_meant(program));
        meant.next().filter(|first| meant.all(|other| other.entry == first.entry)).cloned()
    };
    let at_path = |written: &str| {
        let in_skill = SKILL_VARIABLES.iter().find_map(|variable| written.strip_prefix(variable));
        let (bases, rest) = match (in_skill, written.strip_prefix("${CLAUDE_PLUGIN_ROOT}/")) {
            (Some(rest), _) => (standpoint.skill_folder.iter().cloned().collect(), rest),
            (_, Some(rest)) => {
                (plugins::roots_around(project, file.path).into_iter().map(str::to_owned).collect(), rest)
            }
            _ => (
                standpoint
                    .after_moves(project, moves)
                    .into_iter()
                    .chain(standpoint.bases.iter().filter(|_| moves.is_empty()).cloned())
                    .collect::<Vec<_>>(),
                written,
            ),
        };
        bases.iter().filter_map(|base| paths::join(base, rest)).find_map(|path| {
            let is_its = |program: &Program| {
                program.entry.as_ref() == Some(&path)
                    || (program.aliases.contains(&path) && (written.contains('/') || written == "."))
            };
            let is_script = || {
                project.tree.has_file(&path) && (paths::is_within(&path, standpoint.own_folder()) || rest != written)
            };
            only(&is_its).or_else(|| script(&path).filter(|_| is_script()))
        })
    };
    let by_name = |written: &str| {
        // An earlier release may have taken other words.
        written
            .rsplit_once(['@', '='])
            .is_none_or(|(_, release)| !release.starts_with(|c: char| c.is_ascii_digit()))
            .then_some(())?;
        let name = written.rsplit_once(['@', '=']).map_or(written, |(name, _)| name).trim_end_matches('=');
        let name = if name.is_empty() { written } else { name };
        // A build puts it somewhere that git ignores.
        let is_built = ["./", "bin/", "target/", "dist/", "build/"].iter().any(|start| name.starts_with(start))
            && extension(name).is_empty();
        only(&|program| program.name == if is_built { file_name(name) } else { name }).or_else(|| {
            only(&|program| {
                program.aliases.iter().any(|alias| alias == name && (program.language == "ts" || alias.contains('.')))
            })
        })
    };
    let after_dashes = |rest: &'w [&'a str]| Some(&rest[rest.iter().position(|word| *word == "--")? + 1..]);
    match words {
        ["go", "run", package, rest @ ..] => Some((at_path(package).or_else(|| by_name(package))?, rest)),
        ["cargo", "run" | "r", rest @ ..] => {
            let value = |flags: &[&str]| {
                rest.windows(2)
                    .take_while(|pair| pair[0] != "--")
                    .find(|pair| flags.contains(&pair[0]))
                    .map(|pair| pair[1])
            };
            let (name, package) =
                (value(&["--bin", "--example"]), value(&["-p", "--package"]).map(|package| format!("-p {package}")));
            let is_meant = |program: &Program| {
                program.language == "rs"
                    && name.is_none_or(|name| program.name == name)
                    && package.as_ref().is_none_or(|package| program.aliases.contains(package))
            };
            Some((only(&is_meant)?, after_dashes(rest)?))
        }
        ["docker" | "podman", "run", rest @ ..] => {
            let (image, arguments) = DOCKER_RUN
                .after_flags(rest)
                .split_first()
                .filter(|_| !rest.iter().any(|word| word.starts_with("--entrypoint")))?;
            let name = file_name(image).split([':', '@']).next()?;
            let program = by_name(name).or_else(|| only(&|_| project.is_called(name)))?;
            starts_in_image(project, &program).then_some((program, arguments))
        }
        _ => {
            let (first, arguments) = launched(words).split_first()?;
            let is_module = words.windows(2).any(|pair| pair == ["-m", *first]);
            let program = match first.contains('/') || languages::of(first).is_some() {
                _ if is_module => python_module(project, first)
                    .and_then(|path| only(&|one| one.entry.as_ref() == Some(&path)).or_else(|| as_module(own, &path))),
                true => at_path(first).or_else(|| by_name(first)),
                false => by_name(first),
            };
            Some((program?, arguments))
        }
    }
}

fn python_module(project: &Project, module: &str) -> Option<String> {
    let path = modules::resolve(project, "py", "", &module.replace('.', "/")).pop()?;
    Some(path.replace("__init__.py", "__main__.py")).filter(|path| project.tree.has_file(path))
}

/// `python -m` runs a file of a package, which may hand over to any other.
fn as_module(own: &[Program], path: &str) -> Option<Program> {
    let folder = own.iter().map(|program| &program.folder).find(|folder| paths::is_within(path, folder));
    let program = script(path)?;
    Some(Program { folder: folder.unwrap_or(&program.folder).clone(), name: path.to_owned(), ..program })
}

/// The image's entry point is the program itself, so that the words after the image are its arguments.
fn starts_in_image(project: &Project, program: &Program) -> bool {
    let dockerfile = paths::join(&program.folder, "Dockerfile").and_then(|path| project.other(&path));
    let line = dockerfile.and_then(|file| file.text.lines().rfind(|line| line.starts_with("ENTRYPOINT")));
    let last = line.and_then(|line| line.trim_end().strip_suffix(']')?.rsplit('"').nth(1));
    last.is_some_and(|last| {
        file_name(last) == program.name
            || program.aliases.iter().any(|built| built.contains('/') && last.ends_with(built))
    })
}
