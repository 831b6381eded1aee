//! Splits a line of shell, as docs show it, into commands and words. Every word is a slice of the line.

/// A command's words, without prompts, variable assignments, wrappers such as `sudo`, or redirections.
pub type Command<'a> = Vec<&'a str>;

const WRAPPERS: &[&str] = &["$", ">", "%", "sudo", "time", "env", "exec", "corepack", "then", "do", "if", "!"];

fn is_assignment(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| {
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    })
}

/// The length of the word that `text` starts with.
fn word_length(text: &str) -> usize {
    let mut closer = None;
    for (at, byte) in text.bytes().enumerate() {
        match (closer, byte) {
            (Some(close), _) if byte == close => closer = None,
            (Some(_), _) => {}
            (None, b'"' | b'\'') => closer = Some(byte),
            (None, b'(') if text[..at].ends_with('$') => closer = Some(b')'),
            (None, b' ' | b'\t' | b'\r' | b'\n' | b';' | b'&' | b'|' | b')') => return at,
            _ => {}
        }
    }
    text.len()
}

fn unquote(word: &str) -> &str {
    ['"', '\''].iter().find_map(|&quote| word.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(word)
}

pub fn commands(line: &str) -> Vec<Command<'_>> {
    let mut commands = Vec::new();
    let mut words = Vec::new();
    let mut redirected = false;
    let mut rest = line.trim_start();
    while !rest.is_empty() && !rest.starts_with('#') {
        let length = if rest.starts_with('(') && words.is_empty() { 0 } else { word_length(rest) };
        let word = &rest[..length];
        if word.is_empty() {
            commands.extend((!words.is_empty()).then(|| std::mem::take(&mut words)));
            redirected = false;
        } else if words.is_empty() && (WRAPPERS.contains(&word) || is_assignment(word)) {
        } else if word.trim_start_matches(['1', '2']).starts_with('>') || word == "<" || word.starts_with("<<") {
            redirected = true;
        } else if !redirected && word != "\\" {
            words.push(unquote(word));
        }
        rest = rest[length.max(1)..].trim_start();
    }
    commands.extend((!words.is_empty()).then_some(words));
    commands
}
