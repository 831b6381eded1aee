//! The comments between which a page has a generated passage.

use std::rc::Rc;

use super::SurfaceFile;
use crate::syntax::markdown::Document;
use crate::syntax::parsers;
use crate::text::phrase::{self, code};
use crate::text::{Span, long_contains, names};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Tools,
    ToolCount,
    Skills,
    Variables,
    Commands,
    Include,
}

/// Each with its word and its settings.
const TOPICS: &[(Topic, &str, &[&str])] = &[
    (Topic::Tools, "tools", &["as", "server", "match"]),
    (Topic::ToolCount, "tool-count", &["server", "match"]),
    (Topic::Skills, "skills", &["as", "path", "match"]),
    (Topic::Variables, "variables", &["as", "path", "match"]),
    (Topic::Commands, "commands", &["as", "program", "match"]),
    (Topic::Include, "include", &["path"]),
];

#[derive(Debug, Clone)]
pub struct Generated {
    pub topic: Topic,
    pub word: &'static str,
    pub opening: Span,
    pub closing: Span,
    settings: Vec<(String, String)>,
}

impl Generated {
    pub fn setting(&self, key: &str) -> Option<&str> {
        self.settings.iter().find(|(own, _)| own == key).map(|(_, value)| &**value)
    }

    pub fn body(&self) -> Span {
        Span::new(self.opening.end(), self.closing.start())
    }

    pub fn whole(&self) -> Span {
        Span::new(self.opening.start(), self.closing.end())
    }

    /// What stands before the opening marker on its line.
    pub fn margin<'t>(&self, text: &'t str) -> &'t str {
        text[..self.opening.start()].rsplit(['\n', '\r']).next().unwrap_or_default().trim_start_matches('\u{feff}')
    }
}

#[derive(Debug, Default)]
pub struct Markers {
    pub passages: Vec<Generated>,
    pub faults: Vec<(Span, String)>,
}

/// Each comment, of HTML or of MDX, with its text.
fn comments<'t>(text: &'t str, document: &Document) -> Vec<(Span, &'t str)> {
    let inner = |span: Span| Some((span, span.slice(text).strip_prefix("<!--")?.strip_suffix("-->")?));
    let mut all: Vec<_> = document.comments.iter().filter_map(|comment| inner(comment.span)).collect();
    for (at, open) in text.match_indices("{/*") {
        let rest = text[at + open.len()..].split('\n').next().unwrap_or_default();
        let is_live = !document.is_inert(Span::new(at, at + 1)) && !text[..at].ends_with('\\');
        let inner = rest.split_once("*/}").map(|(inner, _)| inner).filter(|_| is_live);
        all.extend(inner.map(|inner| (Span::new(at, Span::of(inner, text).end() + "*/}".len()), inner)));
    }
    all.sort_unstable_by_key(|(span, _)| *span);
    all
}

/// Words of the form `key=value`, in which the value may have quotes. `include` takes its path alone too.
fn settings(mut rest: &str, topic: Topic, known: &[&str]) -> Result<Vec<(String, String)>, String> {
    let mut all: Vec<(String, String)> = Vec::new();
    while !rest.is_empty() {
        let pair = rest.split_once('=').filter(|(key, _)| !key.trim_end().contains(char::is_whitespace));
        let (key, from) = match pair {
            Some((key, from)) => (key.trim_end(), from.trim_start()),
            None if topic == Topic::Include => ("path", rest),
            None => return Err(format!("{} is not of the form `key=value`.", code(rest))),
        };
        let (value, after) = match from.chars().next().filter(|c| matches!(c, '"' | '\'')) {
            Some(quote) => from[1..].split_once(quote).ok_or(format!("The quotes of {} are not closed.", code(key)))?,
            None => from.split_once(char::is_whitespace).unwrap_or((from, "")),
        };
        let layouts: &[&str] = if topic == Topic::Tools { &["table", "list", "sections"] } else { &["table", "list"] };
        if !known.contains(&key) {
            return Err(format!("This marker has no setting {}. It takes {}.", code(key), phrase::names(known)));
        } else if all.iter().any(|(own, _)| own == key) {
            return Err(format!("{} is given twice. A value with a space needs quotes.", code(key)));
        } else if key == "as" && !layouts.contains(&value) {
            return Err(format!("`as` takes {}, not {}.", phrase::join(layouts, "or"), code(value)));
        }
        all.push((key.to_owned(), value.to_owned()));
        rest = after.trim_start();
    }
    match topic == Topic::Include && all.is_empty() {
        true => Err("`include` needs the path of a file.".to_owned()),
        false => Ok(all),
    }
}

struct Marker<'t> {
    is_closing: bool,
    topic: Result<&'static (Topic, &'static str, &'static [&'static str]), String>,
    rest: &'t str,
}

/// Nothing for any other comment.
fn marker(comment: &str) -> Option<Marker<'_>> {
    let bare = comment.trim().trim_start_matches('/').trim_start();
    let named = bare.strip_prefix("ax-check:");
    let words = named.unwrap_or(bare).trim_start();
    let (word, rest) = words.split_once(char::is_whitespace).unwrap_or((words, ""));
    let is_closing = comment.trim_start().starts_with('/');
    let meant = |own: &str| format!(" Did you mean {}?", code(&format!("ax-check:{own}")));
    let topic = match (named, TOPICS.iter().find(|(_, own, _)| *own == word)) {
        (Some(_), Some(topic)) => Ok(topic),
        (Some(after), None) => {
            let near = names::closest(word, TOPICS.iter().map(|(_, own, _)| *own));
            // `ax-check: a remark` is no marker.
            (is_closing || !after.starts_with(' ') || (near.is_some() && rest.is_empty())).then_some(())?;
            let all =
                || format!(" There are {}.", phrase::names(&TOPICS.iter().map(|(_, own, _)| *own).collect::<Vec<_>>()));
            Err(format!("There is no marker {}.{}", code(word), near.map_or_else(all, meant)))
        }
        (None, _) => {
            let letters =
                |text: &str| text.chars().filter(char::is_ascii_alphabetic).collect::<String>().to_lowercase();
            let (_, own, _) = TOPICS.iter().find(|(_, own, _)| letters(word) == letters(&format!("ax-check{own}")))?;
            Err(format!("{} is no marker.{}", code(word), meant(own)))
        }
    };
    Some(Marker { is_closing, topic, rest: rest.trim() })
}

pub fn read(text: &str, document: &Document) -> Markers {
    let mut found = Markers::default();
    // One that is itself at fault is nothing, so that its closing marker is no second fault.
    let mut open: Vec<(Span, &str, Option<Generated>)> = Vec::new();
    for (span, Marker { is_closing, topic, rest }) in
        comments(text, document).into_iter().filter_map(|(span, comment)| Some((span, marker(comment)?)))
    {
        let (topic, word, known) = match topic {
            Ok(topic) => *topic,
            Err(fault) => {
                found.faults.push((span, fault));
                if is_closing {
                    _ = open.pop()
                } else {
                    open.push((span, "", None))
                }
                continue;
            }
        };
        if is_closing {
            match open.pop() {
                Some((_, own, Some(passage))) if own == word => {
                    found.passages.push(Generated { closing: span, ..passage })
                }
                Some((_, own, Some(_))) => {
                    found.faults.push((span, format!("This closes `{word}`, but `{own}` is open.")))
                }
                Some(_) => {}
                None => found.faults.push((span, format!("This closes `{word}`, which is not open."))),
            }
            continue;
        }
        let passage = settings(rest, topic, known).and_then(|settings| {
            let passage = Generated { topic, word, opening: span, closing: span, settings };
            match open.last_mut() {
                Some((_, outer, around @ Some(_))) => {
                    *around = None;
                    Err(format!(
                        "This marker stands in a `{outer}` passage that is not closed, and passages cannot nest."
                    ))
                }
                _ if topic != Topic::ToolCount && passage.margin(text).contains(|c| !" \t>".contains(c)) => {
                    Err(format!("A `{word}` marker must start its line."))
                }
                _ => Ok(passage),
            }
        });
        open.push((span, word, passage.inspect_err(|fault| found.faults.push((span, fault.clone()))).ok()));
    }
    for (span, word, _) in open.into_iter().filter(|(.., passage)| passage.is_some()) {
        found.faults.push((span, format!("No `/ax-check:{word}` closes this passage.")));
    }
    found
}

impl SurfaceFile<'_> {
    pub fn markers(&self) -> Rc<Markers> {
        let may_have =
            || self.kind.is_markdown() && ["ax-check", "axcheck"].iter().any(|name| long_contains(self.text, name));
        self.reading.kept.get(|| {
            if parsers::ARE_BUILT_IN && may_have() { read(self.text, self.document()) } else { Markers::default() }
        })
    }

    pub fn is_generated_at(&self, span: Span) -> bool {
        self.markers().passages.iter().any(|passage| passage.body().contains(span))
    }
}
