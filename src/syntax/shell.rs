//! The simple commands in shell text, as docs show it. Every word is a slice of the text.

use rable::{Node, NodeKind};

#[derive(Debug, Default, Clone)]
pub struct Command<'a> {
    /// Without quotes, and without wrappers such as `sudo`. Empty if it only sets variables.
    pub words: Vec<&'a str>,
    /// The names of the variables that it sets.
    pub variables: Vec<&'a str>,
    /// The files that its output goes to.
    pub outputs: Vec<&'a str>,
}

const WRAPPERS: &[&str] = &["sudo", "env", "exec", "corepack", "nohup", "export", "cross-env"];
const PROMPTS: &[&str] = &["$ ", "> ", "% ", "PS> "];
/// Longer text is a program or data, not something to type.
const MAX_BYTES: usize = 4000;
/// The parser recurses on brackets, and tries nested ones twice.
const MAX_NESTING: usize = 6;

/// Text that does not parse whole, as when a command's output follows it, is read a line at a time.
pub fn commands(text: &str) -> Vec<Command<'_>> {
    let script = as_script(text);
    let mut commands = Vec::new();
    if read(&script, text, &mut commands).is_none() && script.trim_end().contains('\n') {
        let mut start = 0;
        for line in script.split_inclusive('\n') {
            read(line, &text[start..start + line.len()], &mut commands);
            start += line.len();
        }
    }
    commands
}

fn read<'a>(script: &str, text: &'a str, commands: &mut Vec<Command<'a>>) -> Option<()> {
    let nodes = (script.len() <= MAX_BYTES && nesting(script) <= MAX_NESTING).then(|| rable::parse(script, false))?;
    nodes.ok()?.iter().for_each(|node| collect(node, text, commands));
    Some(())
}

fn nesting(script: &str) -> usize {
    let depths = script.bytes().scan(0usize, |depth, byte| {
        *depth = match byte {
            b'(' | b'{' => *depth + 1,
            b')' | b'}' => depth.saturating_sub(1),
            _ => *depth,
        };
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

/// The text as a shell would take it, byte for byte as long: no prompts, no `<placeholders>`, no continued lines.
/// It is ASCII, since the parser counts characters.
fn as_script(text: &str) -> String {
    let mut script = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let start = script.len();
        let is_continued = start > 0 && !script.ends_with('\n');
        script.extend(line.bytes().map(|byte| match byte {
            b'\r' => ' ',
            0x80.. => 'x',
            _ => char::from(byte),
        }));
        let mut fill = |at: usize, length: usize, filler: &str| {
            script.replace_range(start + at..start + at + length, &filler.repeat(length));
        };
        let indent = line.len() - line.trim_start().len();
        if let Some(prompt) = PROMPTS.iter().find(|prompt| !is_continued && line[indent..].starts_with(*prompt)) {
            fill(indent, prompt.len(), " ");
        }
        for (at, _) in line.match_indices('<') {
            placeholder_length(&line[at..]).into_iter().for_each(|length| fill(at, length, "x"));
        }
        if let Some(head) = line.trim_end().strip_suffix('\\').filter(|head| head.ends_with(' ')) {
            fill(head.len(), line.len() - head.len(), " ");
        }
    }
    script
}

/// The length of the `<file name>` that `text` starts with.
fn placeholder_length(text: &str) -> Option<usize> {
    const MAX_BYTES: usize = 80;
    let end = text.bytes().take(MAX_BYTES).position(|byte| byte == b'>')?;
    let inside = &text[1..end];
    (inside.starts_with(char::is_alphanumeric) && !inside.ends_with(' ')).then_some(end + 1)
}

fn collect<'a>(node: &Node, text: &'a str, commands: &mut Vec<Command<'a>>) {
    let inner: Vec<&Node> = match &node.kind {
        NodeKind::Command { assignments, words, redirects } => {
            return commands.push(simple(assignments.iter().chain(words), redirects, text));
        }
        NodeKind::Pipeline { commands, .. } => commands.iter().collect(),
        NodeKind::List { items } => items.iter().map(|item| &item.command).collect(),
        NodeKind::If { condition, then_body, else_body, .. } => {
            [&**condition, then_body].into_iter().chain(else_body.as_deref()).collect()
        }
        NodeKind::While { condition, body, .. } | NodeKind::Until { condition, body, .. } => vec![condition, body],
        NodeKind::For { body, .. } | NodeKind::Subshell { body, .. } | NodeKind::BraceGroup { body, .. } => vec![body],
        NodeKind::Negation { pipeline } | NodeKind::Time { pipeline, .. } => vec![pipeline],
        _ => return,
    };
    inner.into_iter().for_each(|node| collect(node, text, commands));
}

fn simple<'n, 'a>(words: impl Iterator<Item = &'n Node>, redirects: &[Node], text: &'a str) -> Command<'a> {
    let written = |node: &Node| text.get(node.span.start..node.span.end).map(unquote).filter(|word| !word.is_empty());
    let mut command = Command::default();
    for word in words.filter_map(written) {
        match assigned(word) {
            Some(variable) if command.words.is_empty() => command.variables.push(variable),
            _ if command.words.is_empty() && WRAPPERS.contains(&word) => {}
            _ => command.words.push(word),
        }
    }
    command.outputs.extend(redirects.iter().filter_map(|redirect| match &redirect.kind {
        // The target has no span of its own.
        NodeKind::Redirect { op, .. } if op.contains('>') => {
            Some(unquote(written(redirect)?.rsplit('>').next()?.trim()))
        }
        _ => None,
    }));
    command
}

/// The `NAME` of `NAME=value`.
pub fn assigned(word: &str) -> Option<&str> {
    let (name, _) = word.split_once('=')?;
    (!name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')).then_some(name)
}

pub fn unquote(word: &str) -> &str {
    ['"', '\''].iter().find_map(|&quote| word.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(word)
}
