//! The ways in which people write paths: in code, bold, tables and prose, in commands, and in drawn trees.

use super::lookup::TEMPLATE_MARKS;
use crate::drift::cues;
use crate::drift::mention::{Form, Mention};
use crate::surface::SurfaceFile;
use crate::surface::commands::ShellCommand;
use crate::syntax::drawn_tree;
use crate::syntax::markdown::{Block, BlockId, BlockKind, Inline, InlineKind};
use crate::text::Span;
use crate::text::paths::{self, SKILL_VARIABLES, file_name, has_known_extension};

/// Programs that only read the paths that they are given.
const READERS: &[&str] = &[
    "pytest", "jest", "vitest", "mocha", "rspec", "phpunit", "busted", "bats", "mypy", "ruff", "eslint", "cat", "less",
];
const MAKERS: &[&str] = &["touch", "mkdir", "tee", "rm"];
const COPIERS: &[&str] = &["cp", "mv", "ln", "scp", "rsync", "copy"];
const OUTPUT_FLAGS: &[&str] = &["-o", "-O", "--out", "--output", "--outfile", "--outdir", "--out-dir", "--output-dir"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Usage {
    #[default]
    Named,
    /// A command runs it or reads it.
    Run,
    /// It is a folder that `go` builds.
    Package,
    /// A command takes it, to do who knows what.
    Passed,
    /// A command makes it.
    Made,
    /// It is a whole line of a fence, which may be a listing of anything.
    Listed,
    Drawn,
    /// A bare name in a list under a folder's, which may be a list of anything.
    Item,
}

#[derive(Debug, Clone, Default)]
pub struct Written {
    pub usage: Usage,
    /// The `cd`s that come before it.
    pub moves: Vec<String>,
}

impl Written {
    pub fn is_drawn(&self) -> bool {
        matches!(self.usage, Usage::Drawn | Usage::Item)
    }
}

/// The path in a word, without its line number or anchor, if the word has the shape of one.
fn path_in(word: &str) -> Option<&str> {
    if !word.contains(['/', '.']) || word.contains("://") {
        return None;
    }
    let word = SKILL_VARIABLES.iter().find_map(|variable| word.strip_prefix(variable)).unwrap_or(word);
    let path = word.split([':', '#']).next()?;
    // `a.md/b.md` is two files, and `three.js/b.md` one.
    let folder = paths::parent(path);
    let is_two_files = has_known_extension(folder) && has_known_extension(path) && !folder.ends_with("js");
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "._-/+\\".contains(c))
        && !path.starts_with(['-', '\\'])
        && !path.contains("//")
        && !cues::is_pattern(path)
        && !is_two_files
        && path.contains(char::is_alphabetic);
    let is_dot_file = path.starts_with('.') && path.len() > 3 && !has_known_extension(&format!("x{path}"));
    let is_template =
        path.rsplit_once('.').is_some_and(|(rest, mark)| TEMPLATE_MARKS.contains(&mark) && has_known_extension(rest));
    (is_plain && (path.contains(['/', '\\']) || has_known_extension(path) || is_dot_file || is_template))
        .then_some(path)
}

fn mention(file: &SurfaceFile, path: &str, form: Form, usage: Usage) -> Mention<Written> {
    Mention::new(file.place_of(path), path, form, Written { usage, moves: Vec::new() })
}

pub fn mentions(file: &SurfaceFile) -> Vec<Mention<Written>> {
    let mut found = Vec::new();
    for (id, block) in file.document().blocks.iter().enumerate() {
        match block.kind {
            BlockKind::Fence { .. } => drawn(file, id, block, &mut found),
            _ => in_text(file, id, block, &mut found),
        }
    }
    let drawings: Vec<BlockId> = found
        .iter()
        .filter(|one| one.detail.is_drawn() && one.form == Form::Fenced)
        .filter_map(|one| one.block)
        .collect();
    for command in file.commands().iter().filter(|command| drawings.binary_search(&command.block).is_err()) {
        for (word, usage) in in_command(command) {
            let Some(path) = path_in(word) else { continue };
            let form = if command.is_fenced { Form::Fenced } else { Form::Code };
            let mut mention = mention(file, path, form, usage).within(command.block, command.span);
            mention.detail.moves = command.moves.iter().map(ToString::to_string).collect();
            found.push(mention);
        }
    }
    found
}

fn in_text(file: &SurfaceFile, id: BlockId, block: &Block, found: &mut Vec<Mention<Written>>) {
    // The text of a link is a label; its destination is checked instead.
    let mut link = Span::default();
    for inline in file.document().inlines_of(block) {
        let form = match inline.kind {
            InlineKind::Link | InlineKind::Image => {
                link = inline.outer;
                continue;
            }
            InlineKind::Code if !link.contains(inline.outer) => Form::Code,
            _ => continue,
        };
        if let Some(entry) = under_folder(file, block, inline) {
            found.push(entry.within(id, inline.outer));
            continue;
        }
        let path = path_in(inline.span.slice(file.text));
        found.extend(path.map(|path| mention(file, path, form, Usage::Named).within(id, inline.outer)));
    }
    for word in file.document().plain_words(file.text, block) {
        let Some(path) = path_in(word) else { continue };
        let span = Span::of(path, file.text);
        let before = Span::new(block.span.start(), span.start()).slice(file.text);
        let is_bold = before.ends_with("**") && file.text[span.end()..].trim_start_matches(':').starts_with("**");
        let form = match block.kind {
            _ if is_bold => Form::Strong,
            BlockKind::Item | BlockKind::Cell { .. } | BlockKind::Heading(_) if before.is_empty() => Form::Label,
            _ => Form::Prose,
        };
        // Running text is full of "and/or" and "Node.js".
        let is_plainly_one = has_known_extension(path) && (path.contains('/') || form != Form::Prose);
        if is_plainly_one || (form != Form::Prose && path.ends_with('/')) {
            found.push(mention(file, path, form, Usage::Named).within(id, span));
        }
    }
}

/// A folder that leads an item, in a list that stands under another folder's name.
fn under_folder(file: &SurfaceFile, block: &Block, code: &Inline) -> Option<Mention<Written>> {
    let (text, document, name) = (file.text, file.document(), code.span.slice(file.text));
    let leads =
        |block: &Block, code: &Inline| text[block.span.start()..code.outer.start()].trim_matches('*').is_empty();
    let is_one_name = name.trim_end_matches('/').chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if block.kind != BlockKind::Item || !is_one_name || !leads(block, code) {
        return None;
    }
    let above = &document.blocks[block.parent.or(block.intro).or(block.heading)?];
    let mut spans = document.code_spans(above);
    let title = spans
        .next()
        .filter(|first| if block.parent.is_some() { leads(above, first) } else { spans.next().is_none() })?;
    let folder = under_folder(file, above, title)
        .map(|outer| outer.name)
        .or(path_in(title.span.slice(text)).map(str::to_owned))?;
    let way = format!("{folder}{}/", name.trim_end_matches('/'));
    let usage = if name.ends_with('/') { Usage::Drawn } else { Usage::Item };
    folder.ends_with('/').then(|| Mention { name: way, ..mention(file, name, Form::Code, usage) })
}

fn in_command<'a>(command: &ShellCommand<'a>) -> Vec<(&'a str, Usage)> {
    let mut found: Vec<_> = command.outputs.iter().map(|output| (*output, Usage::Made)).collect();
    let Some((&program, arguments)) = command.launched().split_first() else { return found };
    if program.contains('/') || command.runs_script() {
        let is_run = program.starts_with("./") || command.runs_script();
        let is_script = matches!(paths::extension(program), "sh" | "py") && !arguments.is_empty();
        found.push((program, if is_run || is_script { Usage::Run } else { Usage::Listed }));
    }
    for (index, &word) in arguments.iter().enumerate() {
        let (flag, value) = word.split_once('=').unwrap_or((index.checked_sub(1).map_or("", |at| arguments[at]), word));
        let is_target = COPIERS.contains(&program) && index + 1 == arguments.len();
        let builds =
            program == "go" && matches!(arguments[0], "build" | "test" | "run" | "vet" | "install" | "generate");
        if builds
            && value.starts_with("./")
            && (!flag.starts_with('-') || matches!(flag, "-v" | "-race" | "-short" | "-cover"))
            && !word.contains('=')
        {
            // What follows the package of `go run` is its arguments.
            let is_first = arguments[0] != "run" || !arguments[..index].iter().any(|earlier| earlier.starts_with('.'));
            found.push((value.trim_end_matches("/..."), if is_first { Usage::Package } else { Usage::Passed }));
            continue;
        }
        let usage = match program {
            _ if MAKERS.contains(&program) || is_target || OUTPUT_FLAGS.contains(&flag) => Usage::Made,
            _ if READERS.contains(&program) && !flag.starts_with("--") => Usage::Run,
            _ => Usage::Passed,
        };
        found.push((value, usage));
    }
    found
}

/// Each entry is named by its whole way down the tree.
fn drawn(file: &SurfaceFile, id: BlockId, block: &Block, found: &mut Vec<Mention<Written>>) {
    let mut ways: Vec<Option<String>> = Vec::new();
    for entry in drawn_tree::entries(block.span.slice(file.text)) {
        let name = entry.name.trim_end_matches([',', ':']);
        let slash = if entry.has_children && !name.ends_with('/') { "/" } else { "" };
        let above = entry.parent.map_or(Some(""), |parent| ways[parent].as_deref());
        let is_name = name.chars().all(|c| c.is_alphanumeric() || "._-/+@()".contains(c)) && !cues::is_pattern(name);
        let way = match above {
            Some("") if matches!(name, "." | "./" | "/") => Some(String::new()),
            _ => above.filter(|_| is_name).map(|above| format!("{above}{name}{slash}")),
        };
        if let Some(way) = way.as_ref().filter(|way| way.ends_with('/') || file_name(way).contains('.')) {
            let mention = Mention { name: way.clone(), ..mention(file, name, Form::Fenced, Usage::Drawn) };
            found.push(mention.within(id, Span::of(name, file.text)));
        }
        ways.push(way);
    }
}
