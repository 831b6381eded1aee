//! The shell commands that a Markdown file shows.

use crate::syntax::markdown::{BlockId, BlockKind, Document, InlineKind};
use crate::syntax::shell;
use crate::text::Span;

const SHELL_LANGUAGES: &[&str] = &["", "sh", "bash", "shell", "zsh", "console", "fish", "powershell", "ps1", "cmd"];
/// A longer line is data, not a command for someone to type.
const MAX_LINE_BYTES: usize = 1000;
/// More `cd`s than this in one block are not followed.
const MAX_MOVES: usize = 8;

pub struct ShellCommand<'a> {
    /// Slices of the file's text.
    pub words: Vec<&'a str>,
    /// The code span, with its backticks, or the line of the fence.
    pub span: Span,
    pub block: BlockId,
    pub is_fenced: bool,
    /// The folders that earlier commands of the block change to, as written.
    pub moves: Vec<&'a str>,
}

pub fn read<'a>(text: &'a str, document: &Document) -> Vec<ShellCommand<'a>> {
    let mut commands = Vec::new();
    for (id, block) in document.blocks.iter().enumerate() {
        let mut moves = Vec::new();
        let mut take = |line: &'a str, span: Span, is_fenced: bool| {
            for words in shell::commands(line).into_iter().filter(|_| line.len() <= MAX_LINE_BYTES) {
                let folder = match words[..] {
                    ["cd" | "pushd", folder, ..] => Some(folder),
                    // What follows a clone or a scaffold happens in another project.
                    ["git", "clone", ..] | ["npm" | "pnpm" | "yarn" | "bun", "create" | "init", ..] => Some("~"),
                    _ => None,
                };
                commands.push(ShellCommand { words, span, block: id, is_fenced, moves: moves.clone() });
                moves.extend(folder.filter(|_| moves.len() < MAX_MOVES));
            }
        };
        match block.kind {
            BlockKind::Fence { language } if SHELL_LANGUAGES.contains(&language.slice(text)) => {
                let mut continues = false;
                for line in block.span.slice(text).lines() {
                    if !std::mem::replace(&mut continues, line.ends_with('\\')) {
                        take(line, Span::of(line, text), true);
                    }
                }
            }
            BlockKind::Fence { .. } => {}
            _ => {
                for code in document.inlines_of(block).iter().filter(|inline| inline.kind == InlineKind::Code) {
                    let line = code.span.slice(text);
                    if line.contains(' ') {
                        take(line, code.outer, false);
                    }
                }
            }
        }
    }
    commands
}
