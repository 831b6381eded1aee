//! The tasks that commands run: package scripts, make targets and their like.

mod lookup;

use crate::api::NameKind;
use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::cues;
use crate::drift::history::{Archive, Past};
use crate::drift::judge::{cap, veto, weight};
use crate::drift::mention::{Form, Mention, kept};
use crate::drift::pipeline::{Declarer, Kind, Offer, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic};
use crate::surface::SurfaceFile;
use crate::surface::commands::launched;
use crate::surface::kind::FileKind;
use crate::surface::runners::{Call, npm};
use crate::surface::setup::hooks;
use crate::syntax::shell;
use crate::text::Span;
use crate::text::occurrences::occurrences;
use crate::text::paths::parent;
use crate::text::words::is_stop_word;

/// No package installs a program that starts with one of these words.
const SCRIPT_WORDS: &[&str] = &[
    "build", "test", "lint", "dev", "start", "format", "fmt", "check", "typecheck", "type", "preview", "generate",
    "release", "watch", "e2e", "coverage", "verify", "validate",
];
/// Programs, and the file that a project which uses one has.
const ECOSYSTEMS: &[(&str, &str)] = &[
    ("cargo", "Cargo.toml"),
    ("go", "go.mod"),
    ("mvn", "pom.xml"),
    ("mix", "mix.exs"),
    ("npm", "package.json"),
    ("bundle", "Gemfile"),
];

pub struct Script;

#[derive(Clone)]
pub struct Invocation {
    call: Call,
    /// The `cd`s that come before it, and its own `-C`.
    moves: Vec<String>,
    /// The very line says in which folder it runs.
    is_placed: bool,
    /// "make sure that it builds" and "just run it".
    is_prose: bool,
}

impl Invocation {
    pub fn noun(&self) -> &'static str {
        self.call.runner.noun
    }

    pub fn is_run_anywhere(&self) -> bool {
        self.call.runner.is_run_anywhere
    }
}

impl Kind for Script {
    const NAME: &'static str = "script";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F003"];
    const DECLARED_BY: Option<Declarer> = Some(Declarer::Task);
    const IS_IN: fn(FileKind) -> bool = |kind| kind.is_markdown() || kind == FileKind::Settings;
    type Detail<'a> = Invocation;
    type Clues<'a> = lookup::Clues;

    const SIGNALS: Signals<Self> = &[
        (veto("prose", "a sentence, and no command"), |c| c.mention.detail.is_prose),
        (veto("no-runner", "the project has no file for this runner, and is not known to have had one"), |c| {
            c.clues.holder.is_none()
                && c.past.removal().is_none_or(|removal| c.page.project.tree.has_file(removal.path))
        }),
        (veto("readers-project", "in a manual, where it may be run in the reader's project"), |c| {
            c.is_unproved() && (!c.is_for_contributors())
        }),
        (veto("declared", "a sample of the page declares it"), is_declared_in_page),
        (case::PLACEHOLDER, |c| c.is_placeholder() || (!c.was_there() && cues::is_generic(&c.mention.name))),
        (case::SAID_GONE, |c| c.is_said_gone()),
        (case::PLANNED, |c| c.is_planned()),
        (case::DENIED, |c| c.is_plainly_denied()),
        (case::OUTLIVED, |c| c.is_outlived),
        (case::ONCE_THERE, |c| c.was_there_earlier()),
        (weight(10, "not-defined", "the file that the command reads does not define it"), |_| true),
        (weight(-5, "may-be-program", "it may be a dependency's program"), may_be_program),
        (weight(-5, "no-package", "the command stands in no package"), |c| !c.clues.has_home),
        (cap("other-ecosystems", "among commands of tools that the project does not use"), is_among_other_ecosystems),
        (cap("other-project", "it may be another project's"), |c| {
            let follows_clone = c.page.file.clones_elsewhere_before(c.mention.span);
            let is_for_others = c.page.file.kind == FileKind::SkillPage || is_shipped_agent(c.page);
            !c.was_there() && (is_for_others || follows_clone || c.is_elsewhere())
        }),
        (cap("other-file", "in a manual, and what had it is not the file that the command reads"), |c| {
            let holder = c.clues.holder.map(|file| c.page.project.files[file].path);
            let is_other = c.past.removal().zip(holder).is_some_and(|(removal, holder)| removal.path != holder);
            let is_beside =
                holder.is_some_and(|holder| holder.contains('/') && parent(holder) == parent(c.page.file.path));
            is_other && !is_beside && c.is_in_manual() && !c.is_for_contributors()
        }),
        (case::EXAMPLE, |c| !c.was_there() && c.is_made_up_example()),
        (case::LATER_IN_MANUAL, |c| c.is_later_in_manual() && !c.is_for_contributors()),
        (case::PROPOSED, |c| c.is_only_proposed()),
        (case::RECORD, |c| c.is_in_record()),
    ];

    fn statements(page: Page) -> Vec<Mention<Invocation>> {
        if page.speaks_of_repository() { kept(page.file, invocations).to_vec() } else { Vec::new() }
    }

    fn compare(Page { project, standpoint, .. }: Page, mention: &Mention<Invocation>) -> Answer<Self::Clues<'static>> {
        let run = &mention.detail;
        let moves: Vec<&str> = run.moves.iter().map(String::as_str).collect();
        let look_up =
            if std::ptr::eq(run.call.runner, &npm::RUNNER) { lookup::among_packages } else { lookup::among_files };
        let folder = standpoint.after_moves(project, &moves);
        let without_holder = || {
            let has_none = run.moves.is_empty() && !project.task_files().any(|file| run.call.runner.reads(file.path));
            has_none.then(|| Answer::absent(None::<&str>, lookup::Clues { holder: None, has_home: true }))
        };
        let found = folder.and_then(|folder| look_up(project, &mention.name, run, &folder));
        found
            .or_else(without_holder)
            .unwrap_or(Answer::Unknown("the file that would define it is open, or was not read"))
    }

    fn offers(Page { project, standpoint, .. }: Page, mention: &Mention<Invocation>) -> Vec<Offer> {
        let moves: Vec<&str> = mention.detail.moves.iter().map(String::as_str).collect();
        let folder = standpoint.after_moves(project, &moves);
        folder.map(|folder| lookup::offers(project, &mention.detail, &folder)).unwrap_or_default()
    }

    fn ask(_: Page, one: &Weighed<Self>, asker: &mut Asker) {
        if one.is_mismatch() {
            asker.about(Topic::Task, &one.mention.name);
        }
    }

    fn past<'a>(_: Page, archive: &Archive<'a>, mention: &Mention<Invocation>) -> Past<'a> {
        archive.of_name(&mention.name, |former| {
            former.kind == NameKind::Script && mention.detail.call.runner.reads(&former.path)
        })
    }
}

/// The scripts, targets and recipes that a command runs.
pub fn run_by<'w>(words: &[&'w str]) -> Vec<&'w str> {
    let calls = Call::read(words).into_iter();
    calls.flat_map(|(names, call)| names.into_iter().filter(move |name| is_a_name(name, &call))).collect()
}

fn is_a_name(name: &str, call: &Call) -> bool {
    let marks = if call.runner.noun == "package" && name.starts_with('@') { "-_@/" } else { "-_:" };
    name.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
        && name.contains(|c: char| c.is_ascii_lowercase())
        && !name.ends_with([':', '-', '/'])
}

/// It shows the script or the service that its reader is to add.
fn is_declared_in_page(case: &Case<Script>) -> bool {
    let (file, name) = (case.page.file, &*case.mention.name);
    let declares = |span: Span| {
        let (head, tail) = (file.text[..span.start()].trim_end_matches(['"', ' ']), &file.text[span.end()..]);
        let is_key = head.ends_with(['\n', '{']) && tail.trim_start_matches(['"', ' ']).starts_with([':', '=']);
        (is_key || (head.ends_with('.') && tail.starts_with(']'))) && file.document().is_inert(span)
    };
    !case.was_there() && file.kind.is_markdown() && occurrences(file.text, name).any(declares)
}

fn may_be_program(case: &Case<Script>) -> bool {
    let name = &case.mention.name;
    let looks_like_script =
        name.contains(':') || name.split('-').next().is_some_and(|word| SCRIPT_WORDS.contains(&word));
    case.mention.detail.call.may_be_program && !looks_like_script
}

/// A subagent or a command that a client's folder only links to is the project's product, and runs in its users'.
fn is_shipped_agent(Page { project, file, .. }: Page) -> bool {
    let real = project.tree.real_path(file.path).unwrap_or_default();
    matches!(file.kind, FileKind::Subagent | FileKind::OtherAgent | FileKind::Command) && !real.starts_with('.')
}

/// A list of what a terminal is for names the usual command of each ecosystem.
fn is_among_other_ecosystems(case: &Case<Script>) -> bool {
    let is_unused = |program: &&str| {
        let manifest = ECOSYSTEMS.iter().find(|(known, _)| known == program);
        manifest.is_some_and(|(_, manifest)| case.page.project.tree.named(manifest).next().is_none())
    };
    let Some(block) = case.mention.block else { return false };
    let mut programs = case.page.file.commands_in(block).iter().filter_map(|command| match command.words[..] {
        [program, "build" | "test" | "run" | "exec" | "package" | "check", ..] => Some(program),
        _ => None,
    });
    !case.was_there() && programs.any(|program| is_unused(&program))
}

fn invocations(file: &SurfaceFile) -> Vec<Mention<Invocation>> {
    let mut found = in_hooks(file);
    for command in if file.kind.is_markdown() { file.commands() } else { &[] } {
        let is_moved_here = command.moves.last().is_some_and(|step| command.span.contains(Span::of(step, file.text)));
        let form = if command.is_fenced { Form::Fenced } else { Form::Code };
        for (name, invocation) in run_in(&command.words, &command.moves, is_moved_here) {
            found.push(Mention::new(file.place_of(name), name, form, invocation).within(command.block, command.span));
        }
    }
    found
}

fn run_in<'w>(words: &[&'w str], moves: &[&str], is_moved_here: bool) -> Vec<(&'w str, Invocation)> {
    let mut found = Vec::new();
    for (names, call) in
        Some(Call::read(words)).filter(|calls| !calls.is_empty()).unwrap_or_else(|| Call::read(launched(words)))
    {
        let is_prose = call.program.is_plain_word
            && (names.len() > 3 || words[1..].iter().any(|word| *word == "sure" || is_stop_word(word)));
        let invocation = Invocation {
            moves: moves.iter().map(ToString::to_string).chain(call.folder.clone()).collect(),
            is_placed: call.folder.is_some() || is_moved_here,
            is_prose,
            call,
        };
        found.extend(
            names.into_iter().filter(|name| is_a_name(name, &invocation.call)).map(|name| (name, invocation.clone())),
        );
    }
    found
}

/// A hook that changes its folder, or tests what is there first, is ready for any project.
fn in_hooks(file: &SurfaceFile) -> Vec<Mention<Invocation>> {
    let handlers = hooks::events(file).flat_map(hooks::Event::handlers).filter(|handler| !handler.has("cwd"));
    let mut found = Vec::new();
    for line in handlers.filter_map(|handler| handler.first_of(&["command", "bash"])?.string()) {
        let commands = shell::commands(line.text);
        let adapts = |words: &[&str]| match words {
            ["cd", folder] => !folder.trim_end_matches(['}', '/']).ends_with("PROJECT_DIR"),
            [program, ..] => matches!(*program, "[" | "[[" | "test" | "grep" | "jq" | "pushd"),
            [] => false,
        };
        let plain = commands.iter().take_while(|command| !adapts(&command.words) && !line.text.contains("[["));
        for (name, invocation) in plain.flat_map(|command| run_in(&command.words, &[], false)) {
            found.push(Mention::new(file.at(line.locate(name, file.text)), name, Form::Listed, invocation));
        }
    }
    found
}
