//! Task runners, one a file: which files define their tasks, and how their commands name one.

pub mod cargo;
mod command;
mod compose;
mod composer;
mod deno;
mod just;
mod make;
mod mise;
mod nox;
pub mod npm;
mod poe;
mod rake;
mod task;
mod tox;
mod workspace;

use super::scope::Scope;
use crate::syntax::arguments::Grammar;
use crate::syntax::{Member, Value, parsers};
pub use command::Call;

pub static ALL: &[&Runner] = match parsers::if_built_in(EVERY) {
    Some(every) => every,
    None => &[&npm::RUNNER, &make::RUNNER, &just::RUNNER, &task::RUNNER],
};

const EVERY: &[&Runner] = &[
    &npm::RUNNER,
    &workspace::RUNNER,
    &make::RUNNER,
    &just::RUNNER,
    &task::RUNNER,
    &mise::RUNNER,
    &composer::RUNNER,
    &deno::RUNNER,
    &poe::RUNNER,
    &tox::RUNNER,
    &nox::RUNNER,
    &rake::RUNNER,
    &compose::RUNNER,
    &cargo::FEATURES,
    &cargo::PACKAGES,
    &cargo::TARGETS,
];

pub struct Runner {
    /// What it calls a task.
    pub noun: &'static str,
    /// Whether its commands read the file at this path, in their own folder or the nearest above it.
    pub is_main_file: fn(&str) -> bool,
    /// Whether the file at this path defines tasks for a main file that includes it.
    pub is_included_file: fn(&str) -> bool,
    /// The tasks in such a file, from its path and its text.
    pub tasks: fn(&str, &str) -> Scope,
    /// The ends of the paths at which a file is the task of this name, though nothing declares it.
    pub as_files: fn(&str) -> Vec<String>,
    /// Docs seldom say in which folder it runs, so its file may be anywhere.
    pub is_run_anywhere: bool,
    pub programs: &'static [Program],
}

/// The names that a command runs, and whether a dependency's program of such a name would do as well as a task.
pub type Named<'w> = Option<(Vec<&'w str>, bool)>;

/// A command that runs tasks. Each list is words with spaces between them.
pub struct Program {
    /// It may have several words.
    pub name: &'static str,
    /// A word after any other flag may be its value, and is not judged. `with_value` must also list the flags below
    /// that take one.
    pub grammar: Grammar,
    /// The flags that choose packages, and the folder.
    pub filters: &'static str,
    pub folders: &'static str,
    /// The flags whose values are names, with commas or spaces between them.
    pub naming: &'static str,
    /// With one of these flags it runs no task, or none of a file that was read.
    pub aside: &'static str,
    /// The operands that come before a task's name, such as `run`.
    pub verbs: &'static str,
    /// The verb whose next operand chooses a package.
    pub filter_verb: Option<&'static str>,
    /// Its own subcommands, which are no tasks.
    pub built_ins: &'static str,
    /// The flags after a task's name are still its own, and not the task's.
    pub takes_later_flags: bool,
    /// A file's name will do as a task's.
    pub builds_files: bool,
    /// Its name is also a word that starts a sentence, as in "make sure". More than three tasks are then prose.
    pub is_plain_word: bool,
    /// Picks the tasks from the operands. Nothing if no name in the command is the project's.
    pub named: for<'w> fn(&[&'w str]) -> Named<'w>,
}

impl Program {
    /// `PROGRAM TASK`, with no flags.
    pub const PLAIN: Self = Self {
        name: "",
        grammar: Grammar { with_value: "", switches: "" },
        filters: "",
        folders: "",
        naming: "",
        aside: "-h --help",
        verbs: "",
        filter_verb: None,
        built_ins: "",
        takes_later_flags: false,
        builds_files: false,
        is_plain_word: false,
        named: |operands| Some((vec![operands.first()?], false)),
    };
}

impl Runner {
    const PLAIN: Self = Self {
        noun: "task",
        is_main_file: |_| false,
        is_included_file: |_| false,
        tasks: |_, _| Scope::default(),
        as_files: |_| Vec::new(),
        is_run_anywhere: false,
        programs: &[],
    };

    /// Those whose tasks the file at this path may define.
    pub fn of_file(path: &str) -> impl Iterator<Item = &'static Self> {
        ALL.iter().copied().filter(move |runner| runner.reads(path))
    }

    pub fn reads(&self, path: &str) -> bool {
        (self.is_main_file)(path) || (self.is_included_file)(path)
    }
}

pub fn has_tasks(path: &str) -> bool {
    Runner::of_file(path).next().is_some()
}

/// The names of all runners together.
pub fn tasks_of(path: &str, text: &str) -> Scope {
    let facts = Runner::of_file(path).flat_map(|runner| (runner.tasks)(path, text).facts);
    Scope { facts: facts.collect(), ..Scope::default() }
}

/// The scope that `read` fills from a file of TOML.
fn from_toml(text: &str, read: impl FnOnce(&Value, &mut Scope)) -> Scope {
    let Some(Ok(root)) = parsers::toml(text) else { return Scope::open("it cannot be read") };
    let mut scope = Scope::default();
    read(&root, &mut scope);
    scope
}

impl Scope {
    fn add_keys(&mut self, members: &[Member]) {
        members.iter().for_each(|member| self.add(&member.key, member.key_span));
    }

    /// A string, or each string of a list.
    fn add_strings(&mut self, value: Option<&Value>) {
        let all = value.into_iter().flat_map(|value| value.items().iter().chain([value]));
        all.filter_map(Value::string).for_each(|name| self.add(name.text, name.span));
    }
}
