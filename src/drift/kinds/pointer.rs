//! Names of tools in the plain text of descriptions and of a server's instructions.

use rustc_hash::FxHashSet;

use super::tool::is_built_in;
use crate::drift::case::{DENIED, PLACEHOLDER, SAID_GONE};
use crate::drift::context::Context;
use crate::drift::cues;
use crate::drift::judge::{Evidence, Judgement, Signal, cap, veto, weight};
use crate::drift::mention::{Form, Mention};
use crate::surface::catalogue::{Catalogue, Shape};
use crate::surface::kind::FileKind;
use crate::surface::served::Vocabulary;
use crate::surface::verbs::is_verb;
use crate::surface::{Place, Surface};
use crate::text::Span;
use crate::text::names::{self, Difference, Style, compound_words};
use crate::text::prose::{Words, line_around};

const TOLD: &[&str] = &["use", "call", "calling", "run", "invoke", "using", "try", "prefer"];
const SENT: &[&str] = &["from", "via", "by", "see", "with", "after", "before", "then", "first", "or", "and", "to"];
const ARTICLES: &[&str] = &["the", "a", "an"];
const QUOTES: [char; 3] = ['`', '\'', '"'];

/// A name in a description that no tool has.
pub struct Pointer<'a> {
    /// The detail is the tool whose description it stands in; empty for the server's instructions.
    pub mention: Mention<String>,
    pub nearest: Option<(&'a str, Difference)>,
    pub judgement: Judgement,
}

struct Case<'c, 'a> {
    word: &'c str,
    style: Style,
    description: &'c str,
    owner: &'c str,
    text: Context<'c>,
    /// The words before it on its line, without a closing article.
    before: Words,
    is_quoted: bool,
    is_other_term: bool,
    vocabulary: &'c Vocabulary<'a>,
    nearest: Option<(&'c str, Difference)>,
    is_catalogue_whole: bool,
}

pub const CALLED_A_TOOL: Evidence = weight(10, "called-a-tool", "called a tool");

type Test = fn(&Case) -> bool;

const SIGNALS: &[Signal<Test>] = &[
    (veto("other-term", "a parameter, a value or a client's own tool"), |c| c.is_other_term),
    (PLACEHOLDER, |c| cues::is_placeholder(c.word) || cues::is_generic(c.word)),
    (SAID_GONE, |c| cues::GONE.is_beside(&c.text)),
    (DENIED, |c| cues::DENIED.is_beside(&c.text)),
    (veto("called-otherwise", "called something other than a tool"), |c| {
        let is_called = |nouns| c.is_followed_by(nouns) || c.before.ends_with(nouns);
        !c.is_called_a_tool() && (is_called(cues::OTHER_THINGS) || is_called(cues::PARAMETERS))
    }),
    (weight(10, "near-served", "near a served name"), is_near),
    (CALLED_A_TOOL, |c| {
        c.is_called_a_tool() && (c.fits() || c.style == Style::Snake) && (c.style != Style::Kebab || c.has_verb())
    }),
    (weight(5, "told-to-use", "the reader is told to use it"), |c| c.is_told_to_use()),
    (weight(5, "served-noun", "it is called, or is about what served tools are about"), |c| {
        let shares_noun =
            || names::lower_words(c.word).iter().any(|word| !is_verb(word) && c.vocabulary.near().has_word(word));
        c.is_told_to_use() && c.style == Style::Snake && (shares_noun() || c.before.ends_with(&["call", "calling"]))
    }),
    (veto("listed-function", "the description lists it as a function"), |c| {
        is_listed_as_function(c.word, c.description)
    }),
    (cap("incomplete", "the catalogue may be incomplete"), |c| !c.is_catalogue_whole),
];

impl Case<'_, '_> {
    fn is_followed_by(&self, words: &[&str]) -> bool {
        self.text.raw_after.trim_start_matches(['(', ')']).starts_with(' ') && self.text.after.starts_with(words)
    }

    fn is_called_a_tool(&self) -> bool {
        self.is_followed_by(&["tool", "tools"])
            || (self.before.ends_with(&["tool"]) && self.before.trimming(&["tool", "the"]).ends_with(TOLD))
    }

    fn is_told_to_use(&self) -> bool {
        let is_of_family = names::lower_words(self.word).first().is_some_and(|word| self.vocabulary.has_prefix(word));
        self.before.ends_with(TOLD) && self.fits() && (self.has_verb() || is_of_family)
    }

    fn has_verb(&self) -> bool {
        names::lower_words(self.word).iter().take(2).any(|word| is_verb(word))
    }

    fn fits(&self) -> bool {
        self.vocabulary.uses_style(self.style)
    }
}

fn is_near(case: &Case) -> bool {
    let Some((name, difference)) = case.nearest else { return false };
    let is_meant = case.before.ends_with(TOLD) || case.is_called_a_tool();
    let is_sent_to = case.before.ends_with(SENT);
    let is_set_apart = case.style != Style::Kebab || case.is_quoted;
    match difference {
        Difference::CaseOrSeparators => is_meant || (is_sent_to && is_set_apart),
        Difference::PrefixDropped => {
            let is_of_owners_family =
                case.fits() && is_set_apart && names::split(name).first() == names::split(case.owner).first();
            case.has_verb() && name != case.owner && (is_meant || is_sent_to || is_of_owners_family)
        }
        Difference::WordOrder | Difference::Typo | Difference::PrefixAdded => {
            case.fits() && name != case.owner && is_meant
        }
        Difference::SomeWords => false,
    }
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

/// Whether `word`, a slice of `text`, could be a tool's name, and is no part of a path, a key or an expression.
fn stands_as_name(word: &str, text: &str, vocabulary: &Vocabulary) -> bool {
    let span = Span::of(word, text);
    let (head, tail) = (&text[..span.start()], &text[span.end()..]);
    let is_part = head.ends_with(['.', '/', ':', '$', '{', '<', '=', '@', '#', '['])
        || tail.starts_with(['=', '/', '*', '>', '}'])
        || tail.strip_prefix(['.', ':']).is_some_and(|more| more.starts_with(char::is_alphanumeric))
        || tail.starts_with("\":");
    let has_style = || match Style::of(word) {
        Style::Snake | Style::Camel => true,
        // Hyphens also join ordinary words.
        Style::Kebab => head.ends_with(QUOTES) || vocabulary.uses_style(Style::Kebab),
        _ => false,
    };
    !is_part
        && word.starts_with(char::is_alphabetic)
        && !word.ends_with(['_', '-'])
        && !word.starts_with("mcp_")
        && has_style()
}

/// Whether the words around it give any reason to weigh it. Most compound words have none, and reading a context is dear.
fn is_pointed_at(word: &str, text: &str) -> bool {
    let span = Span::of(word, text);
    let last = text[..span.start()]
        .trim_end_matches([' ', '`', '\'', '"', '*', ':', '('])
        .rsplit(|c: char| !c.is_alphabetic())
        .next();
    let leads = [TOLD, SENT, ARTICLES, &["tool"]];
    let is_lead = |last: &str| leads.iter().any(|words| words.iter().any(|lead| lead.eq_ignore_ascii_case(last)));
    last.is_some_and(is_lead)
        || text[span.end()..].trim_start_matches([' ', '`', '\'', '"', '(', ')']).starts_with("tool")
        || names::split(word).iter().take(2).any(|word| is_verb(word))
}

/// Every candidate, the dismissed ones too.
pub fn pointers<'a>(surface: &Surface<'a>) -> Vec<Pointer<'a>> {
    // Several files may hold the tools of one server between them; the lines of a registry do not.
    let is_shared = |catalogue: &&Catalogue| {
        surface.files[catalogue.place.file].kind != FileKind::JsonLines
            && (catalogue.is_served || catalogue.shape == Shape::Source)
    };
    let elsewhere: FxHashSet<&str> = surface.linted_catalogues().filter(is_shared).flat_map(Catalogue::names).collect();
    let mut found = Vec::new();
    for catalogue in surface.linted_catalogues().filter(|catalogue| !catalogue.is_listing() || catalogue.is_served) {
        let vocabulary = Vocabulary::new(std::iter::once(catalogue));
        // A file with one tool in it is a piece of a catalogue.
        let is_catalogue_whole =
            catalogue.is_complete() && ((catalogue.is_served && !catalogue.is_implied) || catalogue.tools.len() > 1);
        let is_tool = |word: &str| {
            vocabulary.has_tool(word)
                || elsewhere.contains(word)
                || surface.served().is_known(word)
                || (catalogue.shape == Shape::Source && surface.may_be_made(word))
        };
        catalogue.each_text(&mut |file, owner, written| {
            let (description, mut tracer) = (written.text, None);
            let is_weighed = |word: &&str| {
                stands_as_name(word, description, &vocabulary) && !is_tool(word) && is_pointed_at(word, description)
            };
            for word in compound_words(description).filter(is_weighed) {
                let span = Span::of(word, description);
                let is_quoted = description[..span.start()].ends_with(QUOTES);
                let closing = usize::from(is_quoted && description[span.end()..].starts_with(QUOTES));
                let outer = Span::new(span.start() - usize::from(is_quoted), span.end() + closing);
                let text = Context::in_text(description, line_around(description, span), outer, outer);
                let is_other_term =
                    vocabulary.has_parameter(word) || vocabulary.has_other_term(word) || is_built_in(word);
                let nearest = if is_other_term { None } else { vocabulary.near().nearest(word) };
                let (before, style) = (text.before.trimming(ARTICLES), Style::of(word));
                let case = Case {
                    word,
                    style,
                    description,
                    owner,
                    text,
                    before,
                    is_quoted,
                    is_other_term,
                    vocabulary: &vocabulary,
                    nearest,
                    is_catalogue_whole,
                };
                let span = tracer.get_or_insert_with(|| written.tracer(surface.files[file].text)).locate(span);
                let mention = Mention::new(Place { file, span }, word, Form::Prose, owner.to_owned());
                found.push(Pointer { mention, nearest, judgement: Judgement::of(SIGNALS, |fires| fires(&case)) });
            }
        });
    }
    found
}
