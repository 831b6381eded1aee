//! The paths that a Markdown file writes in code spans and commands.

use super::cues;
use crate::surface::SurfaceFile;
use crate::surface::commands::ShellCommand;
use crate::syntax::markdown::{BlockId, InlineKind};
use crate::text::{Span, paths};

const EXTENSIONS: &[&str] = &[
    "md", "mdx", "mdc", "txt", "rst", "json", "jsonc", "yaml", "yml", "toml", "ini", "cfg", "xml", "csv", "ts", "tsx",
    "mts", "cts", "js", "jsx", "mjs", "cjs", "vue", "svelte", "astro", "css", "scss", "html", "py", "pyi", "ipynb",
    "rs", "go", "java", "kt", "kts", "swift", "c", "h", "cc", "cpp", "hpp", "cs", "rb", "php", "ex", "exs", "dart",
    "scala", "lua", "zig", "sh", "bash", "ps1", "sql", "proto", "graphql", "prisma", "tf", "nix", "gradle", "mk",
    "svg", "png", "pdf",
];
const INTERPRETERS: &[&str] =
    &["node", "python", "python3", "bash", "sh", "zsh", "tsx", "ts-node", "bun", "deno", "ruby", "source", "pwsh"];
const SKILL_VARIABLES: [&str; 3] = ["${CLAUDE_SKILL_DIR}/", "$CLAUDE_SKILL_DIR/", "{baseDir}/"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Named,
    /// A command runs it.
    Run,
    /// It is a whole line of a fence, which may be a listing of anything.
    Listed,
}

pub struct WrittenPath<'c, 'a> {
    /// A slice of the file's text, without a line number or an anchor.
    pub text: &'a str,
    pub outer: Span,
    pub block: BlockId,
    pub usage: Usage,
    /// The `cd`s that come before it.
    pub moves: &'c [&'a str],
}

pub fn has_known_extension(path: &str) -> bool {
    EXTENSIONS.contains(&paths::extension(path))
}

/// The path in a word, if the word has the shape of a relative one.
fn path_in(word: &str) -> Option<&str> {
    if !word.contains(['/', '.']) {
        return None;
    }
    let word = SKILL_VARIABLES.iter().find_map(|variable| word.strip_prefix(variable)).unwrap_or(word);
    let path = word.split([':', '#']).next()?;
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "._-/+\\".contains(c))
        && !path.starts_with(['/', '-', '\\'])
        && !word.contains("://");
    (is_plain && (path.contains(['/', '\\']) || has_known_extension(path)) && !path.contains("//")).then_some(path)
}

fn in_command<'a>(command: &ShellCommand<'a>) -> Option<(&'a str, Usage)> {
    let words = match &command.words[..] {
        ["uv" | "poetry" | "pnpm" | "bun" | "deno", "run" | "exec", rest @ ..]
            if rest.len() > 1 || rest.iter().any(|word| word.contains('/')) =>
        {
            rest
        }
        ["npx" | "pnpm" | "yarn", rest @ ..] if rest.first().is_some_and(|word| INTERPRETERS.contains(word)) => rest,
        words => words,
    };
    match words {
        [program, ..] if program.starts_with("./") => Some((program, Usage::Run)),
        [program, script, ..] if INTERPRETERS.contains(program) && has_known_extension(script) => {
            Some((script, Usage::Run))
        }
        [program, ..] if program.contains('/') && matches!(paths::extension(program), "sh" | "py") => {
            Some((program, if words.len() > 1 { Usage::Run } else { Usage::Listed }))
        }
        [only] if only.contains('/') && has_known_extension(only) => Some((only, Usage::Listed)),
        _ => None,
    }
}

pub fn collect<'c, 'a>(file: &'c SurfaceFile<'a>) -> Vec<WrittenPath<'c, 'a>> {
    let document = file.document();
    let mut found = Vec::new();
    for (id, block) in document.blocks.iter().enumerate() {
        // The text of a link is a label; its destination is checked instead.
        let mut link = Span::default();
        for inline in document.inlines_of(block) {
            match inline.kind {
                InlineKind::Link | InlineKind::Struck => link = inline.outer,
                InlineKind::Code if !link.contains(inline.outer) => {
                    let text = path_in(inline.span.slice(file.text));
                    found.extend(text.map(|text| WrittenPath {
                        text,
                        outer: inline.outer,
                        block: id,
                        usage: Usage::Named,
                        moves: &[],
                    }));
                }
                _ => {}
            }
        }
    }
    for command in file.commands() {
        let Some((text, usage)) = in_command(command).and_then(|(word, usage)| Some((path_in(word)?, usage))) else {
            continue;
        };
        found.push(WrittenPath { text, outer: command.span, block: command.block, usage, moves: &command.moves });
    }
    found.retain(|path| !cues::is_placeholder(path.text));
    found
}

/// The names of files that commands in the text make.
pub fn made_by_commands<'a>(file: &SurfaceFile<'a>) -> rustc_hash::FxHashSet<&'a str> {
    let mut made = rustc_hash::FxHashSet::default();
    for command in file.commands() {
        let redirected =
            command.span.slice(file.text).rsplit_once('>').and_then(|(_, target)| target.split_whitespace().next());
        let output = command
            .words
            .windows(2)
            .filter(|pair| matches!(pair[0], "-o" | "--output" | "--out" | "--outfile"))
            .map(|pair| pair[1]);
        let target =
            command.words.last().filter(|_| matches!(command.words[0], "touch" | "mkdir" | "cp" | "mv" | "tee" | "ln"));
        made.extend(
            redirected
                .into_iter()
                .chain(output)
                .chain(target.copied())
                .map(|path| paths::file_name(path.trim_end_matches('/'))),
        );
    }
    made
}
