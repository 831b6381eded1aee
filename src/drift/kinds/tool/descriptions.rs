//! Names of tools in the plain text of descriptions and of a server's instructions.

use super::signals::{is_built_in, is_placeholder_name};
use crate::surface::FileId;
use crate::surface::catalogue::Catalogue;
use crate::surface::schema;
use crate::surface::served::Vocabulary;
use crate::surface::verbs::is_verb;
use crate::text::names::{self, Difference, Style};
use crate::text::prose::{Words, sentence_around};
use crate::text::{Span, Str};

/// Visits each description of a tool or of a parameter, with the tool's name, and the instructions.
pub fn each_text<'a>(catalogue: &Catalogue<'a>, visit: &mut dyn FnMut(FileId, &'a str, Str<'a>)) {
    for tool in &catalogue.tools {
        tool.description().into_iter().for_each(|text| visit(tool.file, tool.name(), text));
        let Some(input) = tool.input else { continue };
        schema::walk(input, &mut |node| {
            node.schema.string_of("description").into_iter().for_each(|text| visit(tool.file, tool.name(), text))
        });
    }
    catalogue.instructions.into_iter().for_each(|(file, text)| visit(file, "", text));
}

/// A name that a description sends the reader to, though no tool has it.
pub struct Pointer<'a> {
    pub nearest: Option<(&'a str, Difference)>,
    pub evidence: &'static str,
    pub is_sure: bool,
}

/// Whether the text itself lists the name as a function, as the description of a tool that runs code does.
fn is_listed_as_function(word: &str, text: &str) -> bool {
    const READ_BYTES: usize = 16 * 1024;
    let mut title = "";
    text[..text.floor_char_boundary(READ_BYTES)].lines().any(|line| {
        let Some(item) = line.trim_start().strip_prefix(['-', '*']).filter(|item| item.starts_with(' ')) else {
            if !line.is_empty() && !line.starts_with(' ') {
                title = line;
            }
            return false;
        };
        item.trim_start_matches([' ', '`', '*']).strip_prefix(word).is_some_and(|rest| rest.starts_with('('))
            && Words::new(title).has(&["functions", "methods", "helpers"])
    })
}

/// Judges `word`, a slice of the description `text` of the tool `owner`.
pub fn judge<'a>(word: &str, text: &str, owner: &str, vocabulary: &Vocabulary<'a>) -> Option<Pointer<'a>> {
    const TOLD: &[&str] = &["use", "call", "calling", "run", "invoke", "using", "try", "prefer"];
    const SENT: &[&str] = &["from", "via", "by", "see", "with", "after", "before", "then", "first", "or", "and", "to"];
    const OTHER_NOUNS: &[&str] = &[
        "parameter", "parameters", "param", "argument", "field", "fields", "option", "key", "property", "flag",
        "value", "method", "action", "operation", "function", "mode", "type", "api", "endpoint", "command", "event",
        "scope", "permission", "header", "resource", "prompt", "skill", "table", "column", "syntax", "format",
        "filter", "operator", "attribute", "hook", "package",
    ];
    const ABSENT: &[&str] = &[
        "not", "no", "never", "formerly", "previously", "replaces", "deprecated", "legacy", "old", "instead of",
        "removed",
    ];
    let span = Span::of(word, text);
    let (head, tail) = (&text[..span.start()], &text[span.end()..]);
    let style = Style::of(word);
    let is_part = head.ends_with(['.', '/', ':', '$', '{', '<', '=', '@', '#', '['])
        || tail.starts_with(['=', '/', '*', '>', '}'])
        || tail.strip_prefix(['.', ':']).is_some_and(|more| more.starts_with(char::is_alphanumeric))
        || tail.starts_with("\":");
    let is_quoted = head.ends_with(['`', '\'', '"']);
    if is_part
        || !matches!(style, Style::Snake | Style::Kebab | Style::Camel)
        || word.ends_with(['_', '-'])
        || !word.starts_with(char::is_alphabetic)
    {
        return None;
    }
    // Hyphens also join ordinary words.
    if style == Style::Kebab && !is_quoted && !vocabulary.uses_style(Style::Kebab) {
        return None;
    }
    if vocabulary.has_parameter(word)
        || vocabulary.has_other_term(word)
        || is_built_in(word)
        || is_placeholder_name(word)
        || word.starts_with("mcp_")
    {
        return None;
    }
    let (before, after) = sentence_around(text, Span::new(0, text.len()), span);
    let line_before = text[text.ceil_char_boundary(span.start().saturating_sub(60))..span.start()]
        .rsplit('\n')
        .next()
        .unwrap_or(before);
    let (before, after) =
        (Words::new(line_before).trimming(&["the", "a", "an"]), Words::new(&after[..after.floor_char_boundary(30)]));
    let is_adjacent = tail.trim_start_matches(['`', '\'', '"', '(', ')']).starts_with(' ');
    let is_called_a_tool = (is_adjacent && after.starts_with(&["tool", "tools"]))
        || before.ends_with(&["tool"]) && before.trimming(&["tool"]).trimming(&["the"]).ends_with(TOLD);
    if before.ends_with(ABSENT)
        || (!is_called_a_tool && ((is_adjacent && after.starts_with(OTHER_NOUNS)) || before.ends_with(OTHER_NOUNS)))
    {
        return None;
    }
    let is_told = before.ends_with(TOLD);
    let words = names::lower_words(word);
    let has_verb = words.iter().take(2).any(|word| is_verb(word));
    let fits = vocabulary.uses_style(style);
    if !(is_called_a_tool
        || is_told
        || before.ends_with(SENT)
        || (has_verb && fits && (style != Style::Kebab || is_quoted)))
    {
        return None;
    }
    let nearest = vocabulary.near().nearest(word);
    let is_near = nearest.is_some_and(|(name, difference)| match difference {
        Difference::CaseOrSeparators => {
            is_told || is_called_a_tool || (before.ends_with(SENT) && (style != Style::Kebab || is_quoted))
        }
        Difference::PrefixDropped => {
            let is_of_owners_family = fits && names::split(name).first() == names::split(owner).first();
            has_verb && name != owner && (is_told || is_called_a_tool || before.ends_with(SENT) || is_of_owners_family)
        }
        Difference::WordOrder | Difference::Typo | Difference::PrefixAdded => {
            fits && name != owner && (is_told || is_called_a_tool)
        }
        Difference::SomeWords => false,
    });
    let is_of_family = fits && words.first().is_some_and(|word| vocabulary.has_prefix(word));
    let (evidence, is_sure) = if is_near {
        ("near a served name", true)
    } else if is_called_a_tool && (fits || style == Style::Snake) && (style != Style::Kebab || has_verb) {
        ("called a tool", true)
    } else if is_told && fits && (has_verb || is_of_family) {
        let shares_noun = words.iter().any(|word| !is_verb(word) && vocabulary.near().has_word(word));
        (
            "the reader is told to use it",
            style == Style::Snake && (shares_noun || before.ends_with(&["call", "calling"])),
        )
    } else {
        return None;
    };
    (!is_listed_as_function(word, text)).then_some(Pointer { nearest, evidence, is_sure })
}
