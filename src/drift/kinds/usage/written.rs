//! The commands of a page that start one of the project's programs, and the flags that it lists.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Run, Word};
use crate::drift::mention::{Form, Mention};
use crate::drift::pipeline::Page;
use crate::drift::programs::launch;
use crate::drift::programs::walk::{bare, is_plain_word};
use crate::surface::SurfaceFile;
use crate::surface::commands::ShellCommand;
use crate::syntax::markdown::{BlockId, BlockKind};
use crate::syntax::{Value, json};
use crate::text::paths::{SKILL_VARIABLES, file_name};
use crate::text::{Span, long_contains, names};

pub fn mentions(page: Page) -> Vec<Mention<Word>> {
    let (file, mut found) = (page.file, Vec::new());
    if !may_run_own(page) {
        return found;
    }
    for command in file.commands().iter().filter(|command| !is_output(file, command)) {
        let form = if command.is_fenced { Form::Fenced } else { Form::Code };
        add(page, &typed(file, command), &command.moves, &mut |one| {
            found.push(Mention { form, ..one }.within(command.block, command.span))
        });
    }
    for (id, block) in file.document().blocks.iter().enumerate() {
        match block.kind {
            BlockKind::Fence { .. } => in_config(page, id, block.span, &mut found),
            BlockKind::Item | BlockKind::Cell { column: 0, .. } if page.speaks_of_repository() => {
                listed(file, id, &mut found)
            }
            _ => {}
        }
    }
    found
}

/// A quick test that spares most skills their parsing.
fn may_run_own(page @ Page { project, file, standpoint }: Page) -> bool {
    let has_scripts = |folder: &String| {
        let scripts = project.tree.files_under(folder).filter(|path| launch::is_script(path));
        scripts.take(200).any(|path| long_contains(file.text, file_name(path)))
    };
    let names_program =
        || project.programs().iter().any(|program| long_contains(file.text, &format!("{} ", program.name)));
    let is_rooted =
        || long_contains(file.text, "PLUGIN_ROOT}/") || SKILL_VARIABLES.iter().any(|one| long_contains(file.text, one));
    page.speaks_of_repository()
        || (file.kind.guides_agents()
            && (standpoint.skill_folder.as_ref().is_some_and(|folder| has_scripts(folder) || names_program())
                || is_rooted()))
}

/// A line without a prompt among lines with one, or a sentence.
fn is_output(file: &SurfaceFile, command: &ShellCommand) -> bool {
    let has_prompt = |line: &str| line.trim_start().starts_with("$ ");
    let fence = file.document().blocks[command.block].span.slice(file.text);
    let is_sentence =
        command.words.get(1).is_some_and(|word| matches!(*word, "is" | "will" | "can" | "has" | "was" | "and" | "the"));
    is_sentence || (command.is_fenced && !has_prompt(command.span.slice(file.text)) && fence.lines().any(has_prompt))
}

/// Without what a list of commands says of each, after a gap.
fn typed<'a>(file: &SurfaceFile, command: &ShellCommand<'a>) -> Vec<&'a str> {
    let follows_gap = |word: &&str| {
        let head = &file.text[..Span::of(word, file.text).start()];
        head.ends_with("  ") && !head.trim_end_matches(' ').ends_with('\n') && !word.starts_with('-')
    };
    let rest =
        command.words.iter().skip(1).take_while(|word| {
            !follows_gap(word) && !matches!(**word, "→" | "—" | "–" | "//") && !word.starts_with('(')
        });
    command.words.first().into_iter().chain(rest).copied().collect()
}

fn add(page: Page, words: &[&str], moves: &[&str], take: &mut dyn FnMut(Mention<Word>)) {
    let mention = |name: &str, word| Mention::new(page.file.place_of(name), name, Form::Fenced, word);
    let Some((program, arguments)) = launch::of(page, words, moves) else {
        // A launcher finds a program by its name, and never a module.
        if let ["uv" | "poetry" | "pipx", "run", name, ..] = words
            && page.speaks_of_repository()
        {
            let mut programs = page.project.programs().iter();
            let meant =
                programs.find(|program| program.name != *name && names::fold(&program.name) == names::fold(name));
            meant.into_iter().for_each(|program| take(mention(name, Word::Program(program.name.clone()))));
        }
        return;
    };
    let run =
        Rc::new(Run { program, words: arguments.iter().map(ToString::to_string).collect(), readings: OnceCell::new() });
    for (index, word) in arguments.iter().enumerate().filter(|(_, word)| is_flag(bare(word)) || is_plain_word(word)) {
        take(mention(bare(word), Word::Argument(Rc::clone(&run), index)));
    }
}

fn is_flag(word: &str) -> bool {
    let name = word.trim_start_matches('-');
    (1..=2).contains(&(word.len() - name.len()))
        && name.len() > 1
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.ends_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

/// The `command` and `args` of a client's config.
fn in_config(page: Page, block: BlockId, span: Span, found: &mut Vec<Mention<Word>>) {
    let text = page.file.text;
    let Some(Ok(root)) = span.slice(text).contains("\"args\"").then(|| json::parse_within(text, span)) else { return };
    root.walk(&mut |entry: &Value| {
        let all = entry.get("command").into_iter().chain(entry.items_of("args"));
        let words: Vec<&str> = all.map(|word| word.span.slice(text)).collect();
        if entry.str_of("command").is_some() {
            add(page, &words, &[], &mut |one| found.push(Mention { outer: one.span, block: Some(block), ..one }));
        }
    });
}

/// The flags that lead an item or a row.
fn listed(file: &SurfaceFile, id: BlockId, found: &mut Vec<Mention<Word>>) {
    let (document, text) = (file.document(), file.text);
    let spans = document.code_spans(&document.blocks[id]).take_while(|code| code.span.slice(text).starts_with('-'));
    let mut end = document.blocks[id].span.start();
    for code in spans.take_while(|code| {
        !Span::new(std::mem::replace(&mut end, code.outer.end()), code.outer.start())
            .slice(text)
            .contains(char::is_alphabetic)
    }) {
        let flags =
            code.span.slice(text).split([' ', ',']).map(bare).filter(|flag| flag.starts_with("--") && is_flag(flag));
        found.extend(
            flags.map(|flag| Mention::new(file.place_of(flag), flag, Form::Code, Word::Listed).within(id, code.outer)),
        );
    }
}
