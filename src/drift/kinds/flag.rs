//! Long flags: those that the project's programs once took, and those that its own script lacks.

use crate::api::NameKind;
use crate::drift::answer::Answer;
use crate::drift::case;
use crate::drift::code::flags_of;
use crate::drift::history::{Archive, Past};
use crate::drift::judge::{cap, veto, weight};
use crate::drift::mention::{Form, Mention};
use crate::drift::pipeline::{Kind, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic};
use crate::surface::commands::ShellCommand;
use crate::text::long_contains;
use crate::text::names;
use crate::text::paths::{self, extension, file_name};

pub struct Flag;

/// What the flag is given to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Taker {
    /// It stands alone in its code span.
    Unsaid,
    /// A script of the project, by its path.
    Script(String),
    /// A program that the project builds.
    Own,
    Other,
}

impl Kind for Flag {
    const NAME: &'static str = "flag";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F013"];
    const FORMER: &'static [NameKind] = &[NameKind::Flag];
    type Detail<'a> = Taker;
    /// The script that takes it declares all its flags, and not this one.
    type Clues<'a> = bool;

    const SIGNALS: Signals<Self> = &[
        (case::NEVER_DEFINED, |c| !c.was_there() && !*c.clues),
        (case::SAID_GONE, |c| c.is_said_gone()),
        (case::PLANNED, |c| c.is_planned()),
        (case::DENIED, |c| c.is_plainly_denied()),
        (veto("placeholder", "a placeholder"), |c| c.is_placeholder()),
        (case::OUTLIVED, |c| c.is_outlived),
        (case::ONCE_THERE, |c| c.was_there_earlier()),
        (weight(10, "script-lacks", "the script declares its flags, and not this one"), |c| *c.clues),
        (cap("other-program", "it may be another program's"), |c| match c.mention.detail {
            // Many programs have a `--force`.
            Taker::Unsaid => !c.mention.name[2..].contains('-'),
            Taker::Other => true,
            Taker::Script(_) | Taker::Own => false,
        }),
        (case::DERIVED, |c| !*c.clues && c.may_be_derived()),
        (case::VENDORED, |c| c.has_moved_to_vendor()),
        (case::RECORD, |c| c.is_in_record()),
    ];

    fn statements(page: Page) -> Vec<Mention<Taker>> {
        let file = page.file;
        let mut found = Vec::new();
        if !page.speaks_of_repository() || !long_contains(file.text, "--") {
            return found;
        }
        for (id, block) in file.document().blocks.iter().enumerate() {
            for code in file.document().code_spans(block).filter(|code| code.span.slice(file.text).starts_with('-')) {
                let flags = code.span.slice(file.text).split([' ', ',']).filter_map(long_flag);
                let mention = |flag| Mention::new(file.place_of(flag), flag, Form::Code, Taker::Unsaid);
                found.extend(flags.map(|flag| mention(flag).within(id, code.outer)));
            }
        }
        for command in file.commands() {
            let Some((_, arguments)) = command.launched().split_first().filter(|(first, _)| !first.starts_with('-'))
            else {
                continue;
            };
            let form = if command.is_fenced { Form::Fenced } else { Form::Code };
            let mention = |flag| Mention::new(file.place_of(flag), flag, form, taker(page, command, flag));
            let flags = arguments.iter().filter_map(|word| long_flag(word.trim_start_matches('[')));
            found.extend(flags.map(|flag| mention(flag).within(command.block, command.span)));
        }
        found
    }

    fn compare(Page { project, .. }: Page, mention: &Mention<Taker>) -> Answer<bool> {
        let flag = &*mention.name;
        if let Taker::Script(path) = &mention.detail
            && let Some(script) = project.other(path).map(|script| script.text)
            && let declared = flags_of(path, script)
            && declared.open.is_none()
        {
            // Python's parser takes the start of a flag for the flag, and makes `--no-x` from `--x`.
            let is_taken =
                declared.names().any(|known| known.starts_with(flag) || flag.replacen("no-", "", 1) == known);
            let is_spelt = [flag.to_owned(), flag[2..].replace('-', "_")]
                .iter()
                .any(|spelling| spelling.contains(['-', '_']) && script.contains(spelling));
            let nearest = names::closest(flag, declared.names());
            return if is_taken || is_spelt { Answer::Agrees } else { Answer::absent(nearest, true) };
        }
        if project.code().lacks(flag) { Answer::absent(None::<&str>, false) } else { Answer::Agrees }
    }

    fn ask(_: Page, one: &Weighed<Self>, asker: &mut Asker) {
        asker.about(Topic::Name, &one.mention.name);
    }

    fn past<'a>(_: Page, archive: &Archive<'a>, mention: &Mention<Taker>) -> Past<'a> {
        archive.of_name(&mention.name, |former| former.kind == NameKind::Flag)
    }
}

fn long_flag(word: &str) -> Option<&str> {
    let flag = word.split(['=', ']', '[']).next()?;
    let name = flag.strip_prefix("--").filter(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))?;
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) && !name.ends_with('-');
    // Parsers add these two by themselves.
    (is_plain && !matches!(name, "help" | "version")).then_some(flag)
}

fn taker(Page { project, standpoint, .. }: Page, command: &ShellCommand, flag: &str) -> Taker {
    let words = command.launched();
    let folder = standpoint.after_moves(project, &command.moves);
    let mut places = folder.iter().chain(&standpoint.bases).filter_map(|base| paths::join(base, words[0]));
    let program = file_name(words[0]).split('@').next().unwrap_or_default();
    let holds_program = |folder: &str| {
        let has = |file: &&str| project.tree.has_file(&format!("{folder}/{file}"));
        ["main.go", "__init__.py", "__main__.py", "Cargo.toml"].iter().any(has)
            || matches!(file_name(paths::parent(folder)), "bin" | "exe")
    };
    let is_built_here = project.packages().iter().any(|package| package.has_program(program))
        || [program.to_owned(), program.replace('-', "_")]
            .iter()
            .any(|name| project.tree.named(name).any(holds_program));
    // Before a lone `--`, a flag is the build tool's own.
    let is_passed_on = words.iter().skip_while(|word| **word != "--").any(|word| word.starts_with(flag));
    let is_run_from_source = matches!(words, ["go" | "swift", "run", ..])
        || (is_passed_on && matches!(words, ["cargo" | "dotnet" | "npm" | "pnpm", "run" | "start", ..]));
    match places.find(|path| project.tree.has_file(path)) {
        // A package's own file starts all of it.
        Some(path) if file_name(&path).starts_with("__") => Taker::Own,
        Some(path) if matches!(extension(&path), "py" | "sh" | "js" | "mjs" | "cjs" | "ts" | "rb") => {
            Taker::Script(path)
        }
        _ if is_built_here || is_run_from_source || words[0].starts_with("./") => Taker::Own,
        _ => Taker::Other,
    }
}
