//! The shell commands that a Markdown file shows.

use crate::syntax::markdown::{BlockId, BlockKind, Document, InlineKind};
use crate::syntax::{drawn_tree, shell};
use crate::text::Span;
use crate::text::prose::line_around;

const SHELL_LANGUAGES: &[&str] = &["", "sh", "bash", "shell", "zsh", "console", "fish", "powershell", "ps1", "cmd"];
/// More `cd`s than this in one block are not followed.
const MAX_MOVES: usize = 8;
/// The move that a clone or a scaffold stands for: what follows it happens in another project.
pub const OTHER_PROJECT: &str = "~";

pub struct ShellCommand<'a> {
    /// Slices of the file's text. Empty if it only sets variables.
    pub words: Vec<&'a str>,
    pub variables: Vec<&'a str>,
    /// The files that its output goes to.
    pub outputs: Vec<&'a str>,
    /// The code span, with its backticks, or the line of the fence on which it starts.
    pub span: Span,
    pub block: BlockId,
    pub is_fenced: bool,
    /// The folders that earlier commands of the block change to, as written.
    pub moves: Vec<&'a str>,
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
                commands.push(ShellCommand {
                    words,
                    variables,
                    outputs,
                    span,
                    block: id,
                    is_fenced,
                    moves: moves.clone(),
                });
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
                let spans = document.inlines_of(block).iter().filter(|inline| inline.kind == InlineKind::Code);
                for code in spans.filter(|code| code.span.slice(text).contains([' ', '='])) {
                    take(code.span.slice(text), Some(code.outer));
                }
            }
        }
    }
    commands
}
