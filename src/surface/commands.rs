//! The shell commands that a Markdown file shows.

use crate::syntax::arguments::Grammar;
use crate::syntax::markdown::{BlockId, BlockKind, Document};
use crate::syntax::{drawn_tree, shell};
use crate::text::Span;
use crate::text::paths::has_known_extension;
use crate::text::prose::line_around;

const SHELL_LANGUAGES: &[&str] = &["", "sh", "bash", "shell", "zsh", "console", "fish", "powershell", "ps1", "cmd"];
/// More `cd`s than this in one block are not followed.
const MAX_MOVES: usize = 8;
/// The move that a clone or a scaffold stands for: what follows it happens in another project.
pub const OTHER_PROJECT: &str = "~";

pub struct ShellCommand<'a> {
    /// Slices of the file's text. Empty if it only sets variables.
    pub words: Vec<&'a str>,
    /// The files that its output goes to.
    pub outputs: Vec<&'a str>,
    /// The code span, with its backticks, or the line of the fence on which it starts.
    pub span: Span,
    pub block: BlockId,
    pub is_fenced: bool,
    /// The folders that earlier commands of the block change to, as written.
    pub moves: Vec<&'a str>,
}

/// Programs that run the file that they are given.
const INTERPRETERS: &[&str] = &[
    "node", "python", "python3", "bash", "sh", "zsh", "tsx", "ts-node", "bun", "deno", "ruby", "source", "pwsh", "php",
];

/// The flags of `uv run`, `uvx` and `npx`.
const LAUNCHERS: Grammar = Grammar {
    with_value: "--from --with --extra --group --python -p --package --env-file --directory --project --spec",
    switches: "-y --yes -q --quiet --frozen --locked --dev --all-extras --all-groups --active --isolated --script --refresh",
};

/// The words from the program or script that does the work: without `uv run`, `npx` or `python` before it.
pub fn launched<'w, 'a>(mut words: &'w [&'a str]) -> &'w [&'a str] {
    loop {
        words = match words {
            ["uv", "tool", "run", rest @ ..]
            | ["uv" | "poetry" | "pipenv" | "pdm" | "pipx", "run", rest @ ..]
            | ["pnpm" | "bundle", "exec", rest @ ..]
            | ["pnpm" | "yarn", "dlx", rest @ ..]
            | ["npx" | "bunx" | "uvx", rest @ ..] => LAUNCHERS.after_flags(rest),
            ["bun" | "deno", "run", rest @ ..] if rest.first().is_some_and(|word| word.contains(['/', '.'])) => rest,
            ["python" | "python3", "-m", rest @ ..] => rest,
            ["pnpm" | "yarn", next, ..] if INTERPRETERS.contains(next) => &words[1..],
            [program, script, ..] if INTERPRETERS.contains(program) && has_known_extension(script) => &words[1..],
            _ => return words,
        };
    }
}

impl<'a> ShellCommand<'a> {
    pub fn launched(&self) -> &[&'a str] {
        launched(&self.words)
    }

    /// Whether the first launched word is a file that an interpreter is given.
    pub fn runs_script(&self) -> bool {
        let launched = self.launched();
        launched.len() < self.words.len() && launched.first().is_some_and(|word| has_known_extension(word))
    }
}

fn move_of<'a>(words: &[&'a str]) -> Option<&'a str> {
    match words {
        ["cd" | "pushd", folder, ..] => Some(folder),
        ["git", "clone", ..] | ["npm" | "pnpm" | "yarn" | "bun", "create" | "init", ..] => Some(OTHER_PROJECT),
        _ => None,
    }
}

pub fn read<'a>(text: &'a str, document: &Document) -> Vec<ShellCommand<'a>> {
    let mut commands = Vec::new();
    for (id, block) in document.blocks.iter().enumerate() {
        let mut moves = Vec::new();
        let mut take = |script: &'a str, code_span: Option<Span>| {
            for shell::Command { words, variables, outputs } in shell::commands(script) {
                let Some(first) = variables.first().or(words.first()) else { continue };
                let span = code_span.unwrap_or_else(|| line_around(text, Span::of(first, text)));
                let (step, is_fenced) = (move_of(&words), code_span.is_none());
                commands.push(ShellCommand { words, outputs, span, block: id, is_fenced, moves: moves.clone() });
                moves.extend(step.filter(|_| moves.len() < MAX_MOVES));
            }
        };
        let content = block.span.slice(text);
        match block.kind {
            BlockKind::Fence { language } => {
                if SHELL_LANGUAGES.contains(&language.slice(text)) && !drawn_tree::has_branches(content) {
                    take(content, None);
                }
            }
            _ => {
                for code in document.code_spans(block).filter(|code| code.span.slice(text).contains([' ', '='])) {
                    take(code.span.slice(text), Some(code.outer));
                }
            }
        }
    }
    commands
}
