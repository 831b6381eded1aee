//! Looks a name up in the file of tasks that the command would read.

use std::cmp::Reverse;

use super::Invocation;
use crate::drift::Project;
use crate::drift::answer::Answer;
use crate::drift::cues;
use crate::drift::pipeline::Offer;
use crate::surface::kind::{is_sample, is_test};
use crate::surface::packages::{Package, Registry};
use crate::surface::runners::Runner;
use crate::surface::scope::Scope;
use crate::surface::{FileId, SurfaceFile};
use crate::text::order::sort_by_key;
use crate::text::paths::{self, ancestors, extension, file_name, parent};
use crate::text::{glob, names};

pub struct Clues {
    /// The file that would define it. Nothing if the project has no file of that kind.
    pub holder: Option<FileId>,
    /// The command says which package it means, or stands in one.
    pub has_home: bool,
}

/// A package manager chooses among the packages of a workspace.
pub fn among_packages(project: &Project, name: &str, run: &Invocation, folder: &str) -> Option<Answer<Clues>> {
    let call = &run.call;
    let all = || project.packages().iter().filter(|package| package.registry == Registry::Npm);
    let has_file =
        |folder: &str, file: &str| paths::join(folder, file).is_some_and(|path| project.tree.has_file(&path));
    let nearest_folder = project.tree.npm_folder(folder);
    let nearest = nearest_folder.and_then(|folder| project.package_at(&paths::join(folder, "package.json")?));
    let has_script = |package: &Package| package.scripts().any(|script| script == name);
    if call.filters.is_empty() && nearest.is_some_and(has_script) {
        return Some(Answer::Agrees);
    }
    let is_chosen = |package: &&Package| {
        call.filters.iter().map(|filter| filter.trim_matches(['.', '/', '^', '{', '}'])).any(|filter| {
            let spellings = [package.name(), file_name(package.name()), package.folder];
            spellings.iter().any(|spelling| *spelling == filter || glob::matches(filter, spelling))
        })
    };
    // A filter that excludes, follows dependencies or is left to the reader may choose any package.
    let is_open = |filter: &String| filter.starts_with('!') || cues::is_placeholder(&filter.replace('*', ""));
    let chosen: Vec<&Package> = if !call.filters.is_empty() && !call.filters.iter().any(is_open) {
        all().filter(is_chosen).collect()
    } else if run.is_placed && call.filters.is_empty() {
        vec![nearest?]
    } else {
        nearest.into_iter().chain(all()).collect()
    };
    let first = chosen.first().filter(|_| nearest_folder.is_none() || nearest.is_some())?;
    let runs_file = |ending: &&str| has_file(folder, &format!("{name}{ending}"));
    let is_there = chosen.iter().any(|package| has_script(package))
        || (name == "start" && has_file(first.folder, "server.js"))
        // Yarn shares a script with a colon in its name among all workspaces.
        || (call.program.name == "yarn" && name.contains(':') && all().any(has_script))
        || (call.program.name == "bun" && [".ts", ".tsx", ".js", ".jsx", ".mjs", "/index.ts", "/index.js"].iter().any(runs_file))
        || (call.may_be_program && all().any(|package| package.may_provide(name)));
    let clues = Clues { holder: Some(first.file), has_home: !call.filters.is_empty() || nearest_folder.is_some() };
    Some(if is_there { Answer::Agrees } else { Answer::absent(names::closest(name, first.scripts()), clues) })
}

/// The runner's files that have something to say.
fn files_of<'p, 'a>(project: &'p Project<'_, 'a>, runner: &'static Runner) -> Vec<(&'p SurfaceFile<'a>, &'a Scope)> {
    let all = project.task_files().filter_map(|file| Some((file, file.tasks(runner)?)));
    // A manifest is there whether or not it has a part for this runner.
    all.filter(|(file, tasks)| !tasks.is_blank() || extension(file.path) != "toml").collect()
}

/// Any other runner reads the nearest of its files, and those that this includes.
pub fn among_files(project: &Project, name: &str, run: &Invocation, folder: &str) -> Option<Answer<Clues>> {
    let (runner, program) = (run.call.runner, run.call.program);
    let own = files_of(project, runner);
    let mains = || own.iter().filter(|(file, _)| (runner.is_main_file)(file.path));
    let anywhere = || mains().find(|(file, _)| runner.is_run_anywhere && !is_test(file.path) && !is_sample(file.path));
    let (main, tasks) =
        ancestors(folder).find_map(|above| mains().find(|(file, _)| parent(file.path) == above)).or_else(anywhere)?;
    let is_a_file = || paths::join(parent(main.path), name).is_some_and(|target| project.tree.has_file(&target));
    let is_in_tree = |end: &String| project.tree.named(file_name(end)).any(|path| paths::ends_with(path, end));
    if own.iter().any(|(_, tasks)| tasks.get(name).is_some())
        || (program.builds_files && is_a_file())
        || (runner.as_files)(name).iter().any(is_in_tree)
    {
        return Some(Answer::Agrees);
    }
    let is_read = |include: &String| {
        own.iter().any(|(file, _)| glob::matches(file_name(include), file_name(file.path)))
            || file_name(include).contains("env")
    };
    let is_used = |file: &SurfaceFile| {
        let is_beside = parent(file.path) == parent(main.path) || runner.is_run_anywhere;
        (is_beside && (runner.is_main_file)(file.path)) || (runner.is_included_file)(file.path)
    };
    let mut used = own.iter().filter(|(file, _)| is_used(file));
    let open = used.find_map(|(_, tasks)| tasks.open.or(tasks.covers(name).then_some("a pattern fits it")));
    let open = open.or((!tasks.includes.iter().all(is_read)).then_some("it includes a file that was not read"));
    let absent = || {
        let near = own.iter().filter(|(file, _)| is_used(file)).flat_map(|(_, tasks)| tasks.names());
        let nearest = names::closest(name, near.filter(|name| !name.starts_with('.')));
        Answer::absent(nearest, Clues { holder: Some(main.id), has_home: true })
    };
    Some(open.map_or_else(absent, Answer::Unknown))
}

/// The tasks that a command may run, those of the nearest files first.
pub fn offers(project: &Project, run: &Invocation, folder: &str) -> Vec<Offer> {
    let (runner, mut own) = (run.call.runner, files_of(project, run.call.runner));
    let is_near = |path: &str| paths::is_within(folder, parent(path)) || (runner.is_included_file)(path);
    let is_anywhere =
        runner.is_run_anywhere || !run.call.filters.is_empty() || !own.iter().any(|(file, _)| is_near(file.path));
    own.retain(|(file, _)| is_near(file.path) || (is_anywhere && !is_test(file.path)));
    sort_by_key(&mut own, |(file, _)| Reverse(paths::shared_depth(file.path, folder)));
    let all = own.into_iter().flat_map(|(file, tasks)| Offer::all(file, tasks));
    // Those that are files are not known by name.
    all.filter(|offer| !offer.name.starts_with('.') && (runner.noun != "target" || (runner.as_files)("a").is_empty()))
        .collect()
}
