//! What a house rule looks for. Each search takes time in proportion to the text.

use regex_lite::{Regex, RegexBuilder};

use crate::api::{TextOr, Wording};
use crate::surface::SurfaceFile;
use crate::text::Span;
use crate::text::phrase::code;

/// In bytes of the compiled pattern, to which the time of a search is proportional too.
const MAX_PATTERN_SIZE: usize = 1 << 16;

pub enum Matcher<'a> {
    Text(&'a str, Regex),
    Pattern(Regex),
    Heading(&'a str),
}

fn compile(pattern: &str) -> Result<Regex, String> {
    let built = RegexBuilder::new(pattern).multi_line(true).crlf(true).size_limit(MAX_PATTERN_SIZE).build();
    built.map_err(|error| format!("the pattern is not valid: {error}"))
}

/// Without marks, signs and emoji.
fn words(heading: &str) -> Vec<String> {
    heading.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// `npm install` is not in `pnpm install`, but `delete` is in `delete_user`.
fn cuts_a_word(text: &str, at: usize) -> bool {
    let is_of_word = |c: char| c.is_ascii_alphanumeric();
    text[..at].ends_with(is_of_word) && text[at..].starts_with(is_of_word)
}

impl<'a> Matcher<'a> {
    pub fn new(wording: &'a TextOr<Wording>) -> Result<Self, String> {
        let given = match wording {
            TextOr::Text(text) => [Some(text), None, None],
            TextOr::Other(Wording { text, pattern, heading }) => [text, pattern, heading].map(Option::as_ref),
        };
        match given {
            _ if given.iter().flatten().any(|one| one.trim().is_empty()) => Err("it is empty".to_owned()),
            [Some(text), None, None] => {
                let words: Vec<String> = text.split_whitespace().map(regex_lite::escape).collect();
                Ok(Self::Text(text, compile(&words.join(r"\s+"))?))
            }
            [None, Some(pattern), None] => Ok(Self::Pattern(compile(pattern)?)),
            [None, None, Some(heading)] => Ok(Self::Heading(heading)),
            _ => Err("it needs exactly one of `text`, `pattern` and `heading`".to_owned()),
        }
    }

    pub fn in_text<'t>(&'t self, text: &'t str) -> impl Iterator<Item = Span> + 't {
        let (regex, takes_parts) = match self {
            Self::Text(_, regex) => (Some(regex), false),
            Self::Pattern(regex) => (Some(regex), true),
            Self::Heading(_) => (None, false),
        };
        let all = regex.into_iter().flat_map(|regex| regex.find_iter(text));
        all.filter(move |found| takes_parts || !(cuts_a_word(text, found.start()) || cuts_a_word(text, found.end())))
            .map(|found| Span::new(found.start(), found.end()))
    }

    pub fn in_file<'t>(&'t self, file: &'t SurfaceFile) -> Box<dyn Iterator<Item = Span> + 't> {
        let Self::Heading(wanted) = self else {
            let text = file.text.trim_start_matches('\u{feff}');
            let start = file.text.len() - text.len();
            return Box::new(self.in_text(text).map(move |span| span.shifted(start)));
        };
        let wanted = words(wanted);
        let headings = file.document().blocks.iter().filter(|block| block.heading_level().is_some());
        Box::new(headings.map(|block| block.span).filter(move |span| words(span.slice(file.text)) == wanted))
    }

    /// To follow "has no".
    pub fn label(&self) -> String {
        match self {
            Self::Text(text, _) => code(text),
            Self::Pattern(regex) => format!("match for {}", code(regex.as_str())),
            Self::Heading(heading) => format!("heading {}", code(heading)),
        }
    }
}
