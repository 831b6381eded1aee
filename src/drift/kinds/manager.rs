//! Commands for a package manager that the project rules out.

use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::judge::{cap, veto, weight};
use crate::drift::mention::{Form, Mention};
use crate::drift::pipeline::{Kind, Page, Signals};
use crate::drift::values;
use crate::surface::Place;
use crate::text::Span;
use crate::text::occurrences::occurrences;
use crate::text::paths::{self, ancestors};
use crate::text::prose::line_around;

/// Each with its manifest, and the files that it keeps beside that.
const MANAGERS: &[(&str, &str, &[&str])] = &[
    ("npm", "package.json", &["package-lock.json", "npm-shrinkwrap.json"]),
    ("pnpm", "package.json", &["pnpm-lock.yaml", "pnpm-workspace.yaml"]),
    ("yarn", "package.json", &["yarn.lock"]),
    ("bun", "package.json", &["bun.lock", "bun.lockb"]),
    ("uv", "pyproject.toml", &["uv.lock"]),
    ("poetry", "pyproject.toml", &["poetry.lock"]),
    ("pdm", "pyproject.toml", &["pdm.lock"]),
];

pub struct Manager;

pub struct Run {
    moves: Vec<String>,
    /// It installs the project's own dependencies, and names no other package.
    installs_all: bool,
    /// It changes what is installed.
    installs: bool,
    needs_lock: bool,
}

pub struct Clues {
    pub own: String,
    /// The manifest says so. Otherwise only the lockfile does.
    pub is_declared: bool,
}

impl Kind for Manager {
    const NAME: &'static str = "package-manager";
    const IS_IN_SLIM: bool = false;
    const IS_COUNTED: bool = false;
    type Detail<'a> = Run;
    type Clues<'a> = Clues;

    const SIGNALS: Signals<Self> = &[
        (case::DENIED, |c| c.is_denied() || c.is_said_gone()),
        (values::OF_ANOTHER_TIME, |c| c.is_of_another_time()),
        (veto("readers-project", "it may be run in the reader's project"), |c| {
            let is_guide = c.is_in_own_guide() && !c.is_elsewhere();
            !(is_guide || (c.is_in_manual() && c.is_for_contributors() && c.mention.detail.installs_all))
                || c.page.file.clones_elsewhere_before(c.mention.span)
        }),
        (veto("one-of-several", "its section has the project's own beside it"), has_own_beside),
        (weight(5, "other-manager", "the project is installed with another package manager"), |_| true),
        (weight(5, "declared", "the manifest names that one"), |c| c.clues.is_declared),
        (weight(5, "needs-lock", "the command needs a lockfile that is not there"), |c| c.mention.detail.needs_lock),
        (cap("example", "given as an example"), |c| c.is_example()),
    ];

    fn statements(page: Page) -> Vec<Mention<Run>> {
        let mut found = Vec::new();
        for command in if page.speaks_of_repository() { page.file.commands() } else { &[] } {
            let Some((program, rest)) =
                command.words.split_first().filter(|(program, _)| MANAGERS.iter().any(|(known, ..)| known == *program))
            else {
                continue;
            };
            let operands: Vec<&str> = rest.iter().copied().filter(|word| !word.starts_with('-')).collect();
            let has = |flags: &[&str]| rest.iter().any(|word| flags.contains(word));
            let installs_all = matches!(operands[..], ["install" | "i" | "ci" | "sync"])
                || (*program == "yarn" && rest.is_empty() && command.is_fenced);
            let installs = installs_all || matches!(operands[..], ["add" | "install" | "i", _, ..]);
            // These two refuse to run at all in a project that is declared to be another's.
            let is_refused =
                matches!(*program, "yarn" | "pnpm") && !matches!(operands[..], [] | ["dlx" | "create" | "global", ..]);
            if (installs || is_refused) && !has(&["-g", "--global", "--prefix", "--cwd", "--dir", "-C"]) {
                let needs_lock =
                    operands == ["ci"] || has(&["--frozen-lockfile", "--immutable", "--locked", "--frozen"]);
                let run = Run {
                    moves: command.moves.iter().map(ToString::to_string).collect(),
                    installs_all,
                    installs,
                    needs_lock,
                };
                let form = if command.is_fenced { Form::Fenced } else { Form::Code };
                found.push(
                    Mention::new(page.file.place_of(program), *program, form, run).within(command.block, command.span),
                );
            }
        }
        found
    }

    fn compare(page: Page, mention: &Mention<Run>) -> Answer<Clues> {
        match in_use(page, mention) {
            Some((clues, _)) if clues.own == mention.name => Answer::Agrees,
            Some((clues, place)) if clues.is_declared || mention.detail.installs => {
                Answer::differs(None::<&str>, clues, place)
            }
            _ => Answer::Unknown("nothing says which package manager is used there"),
        }
    }
}

/// By the nearest folder that says.
fn in_use(Page { project, standpoint, .. }: Page, mention: &Mention<Run>) -> Option<(Clues, Place)> {
    let moves: Vec<&str> = mention.detail.moves.iter().map(String::as_str).collect();
    let (start, (_, manifest, own_files)) =
        (standpoint.after_moves(project, &moves)?, MANAGERS.iter().find(|(known, ..)| *known == mention.name)?);
    // The text may be about another folder, which has that manager.
    let is_used_elsewhere = moves.is_empty() && own_files.iter().any(|name| project.tree.named(name).next().is_some());
    ancestors(&start).filter(|_| !is_used_elsewhere).find_map(|folder| {
        let file = project.file(&paths::join(folder, manifest)?)?;
        let guard = file.root()?.get("scripts").and_then(|scripts| scripts.string_of("preinstall"));
        let allowed = guard.and_then(|script| Some((script.text.split_once("only-allow ")?.1, script.span)));
        if let Some((name, span)) = file.root()?.string_of("packageManager").map(|pin| (pin.text, pin.span)).or(allowed)
        {
            let own = name.split(['@', ' ']).next()?.to_owned();
            return Some((Clues { own, is_declared: true }, file.at(span)));
        }
        let has = |name: &&str| paths::join(folder, name).is_some_and(|path| project.tree.has_file(&path));
        let mut locked = MANAGERS.iter().filter(|(_, other, files)| other == manifest && files.iter().any(has));
        let (own, ..) = locked
            .next()
            .filter(|_| locked.next().is_none() && !file.text.contains(&format!("[tool.{}", mention.name)))?;
        Some((Clues { own: (*own).to_owned(), is_declared: false }, file.at(Span::default())))
    })
}

/// The same step is shown for the project's own, as in "`npm install` or `pnpm install`".
fn has_own_beside(case: &Case<Manager>) -> bool {
    let (file, own) = (case.page.file, &*case.clues.own);
    let section = |block: usize| file.document().blocks[block].heading;
    let is_beside = |block: usize| case.mention.block.is_some_and(|at| section(at) == section(block));
    let line = line_around(file.text, case.mention.span).slice(file.text);
    occurrences(line, own).next().is_some()
        || file.commands().iter().any(|command| is_beside(command.block) && matches!(command.words[..], [program, "install" | "i" | "add" | "sync", ..] | [program] if program == own))
}
