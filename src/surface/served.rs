//! What the served catalogues offer, and what their names look like.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Surface;
use super::catalogue::{Catalogue, Shape};
use super::schema;
use super::tool::Tool;
use super::verbs;
use crate::api::Code;
use crate::text::glob;
use crate::text::names::{self, NameIndex, Style, compound_words};

/// The names that a set of tools uses, for tools and for everything else.
#[derive(Default)]
pub struct Vocabulary<'a> {
    tools: Vec<Tool<'a>>,
    /// Where each catalogue's part of `tools` lies.
    parts: Vec<Range<usize>>,
    names: FxHashSet<&'a str>,
    prompts: FxHashSet<&'a str>,
    near: OnceCell<NameIndex<'a>>,
    terms: OnceCell<Terms<'a>>,
    habits: OnceCell<Habits>,
}

#[derive(Default)]
struct Terms<'a> {
    parameters: FxHashSet<&'a str>,
    /// Enum values, actions and output fields.
    values: FxHashSet<&'a str>,
}

struct Habits {
    styles: FxHashSet<Style>,
    /// First words that mark a family, such as `browser` in `browser_click`.
    prefixes: FxHashSet<String>,
    is_one_family: bool,
    uses_verbs: bool,
}

/// One odd name among dozens sets no style.
fn usual_styles(tools: &[Tool]) -> Vec<Style> {
    let styles: Vec<Style> = tools.iter().filter_map(|tool| Some(Style::of(tool.name?.text))).collect();
    let all = [Style::Snake, Style::Kebab, Style::Camel, Style::Pascal, Style::Word, Style::Constant, Style::Mixed];
    let is_usual = |style: &Style| styles.iter().filter(|used| *used == style).count() * 15 > styles.len();
    all.into_iter().filter(is_usual).collect()
}

/// A tool that takes its action as free text lists the choices in prose.
fn actions<'a>(tool: &Tool<'a>) -> impl Iterator<Item = &'a str> {
    let selector = tool.input.and_then(|input| input.get("properties")?.first_of(&["action", "operation", "method"]));
    let selector = selector.filter(|selector| !selector.has("enum"));
    let texts = selector.map(|selector| [selector.str_of("description"), tool.description().map(|text| text.text)]);
    texts.into_iter().flatten().flatten().flat_map(compound_words)
}

impl<'a> Vocabulary<'a> {
    pub fn new<'c>(catalogues: impl Iterator<Item = &'c Catalogue<'a>>) -> Self
    where
        'a: 'c,
    {
        let mut vocabulary = Self::default();
        for catalogue in catalogues {
            vocabulary.parts.push(vocabulary.tools.len()..vocabulary.tools.len() + catalogue.tools.len());
            vocabulary.tools.extend(&catalogue.tools);
            vocabulary.names.extend(catalogue.names());
            vocabulary.prompts.extend(catalogue.prompts.iter().map(Tool::name));
        }
        vocabulary
    }

    pub fn has_tool(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn near(&self) -> &NameIndex<'a> {
        self.near.get_or_init(|| NameIndex::new(self.tools.iter().map(Tool::name)))
    }

    fn terms(&self) -> &Terms<'a> {
        self.terms.get_or_init(|| {
            let mut terms = Terms::default();
            for tool in &self.tools {
                terms.values.extend(actions(tool).filter(|action| !self.names.contains(action)));
                for (root, is_input) in [(tool.input, true), (tool.output(), false)] {
                    let Some(root) = root else { continue };
                    schema::walk(root, &mut |node| {
                        let names = if is_input { &mut terms.parameters } else { &mut terms.values };
                        names.extend(node.property.map(|property| &*property.key));
                        let listed = node.schema.items_of("enum").iter().chain(node.schema.get("const"));
                        terms.values.extend(listed.filter_map(|value| value.as_str()));
                    });
                }
            }
            terms
        })
    }

    pub fn has_parameter(&self, name: &str) -> bool {
        self.terms().parameters.contains(name)
    }

    /// Whether it is an enum value, an output field or a prompt.
    pub fn has_other_term(&self, name: &str) -> bool {
        self.prompts.contains(name) || self.terms().values.contains(name)
    }

    fn habits(&self) -> &Habits {
        self.habits.get_or_init(|| {
            let mut first_words: FxHashMap<String, usize> = FxHashMap::default();
            let mut with_verb = 0;
            for words in self.names.iter().map(|name| names::lower_words(name)) {
                with_verb += usize::from(words.iter().any(|word| verbs::is_verb(word)));
                if words.len() > 1 {
                    *first_words.entry(words[0].clone()).or_default() += 1;
                }
            }
            let is_family = |word: &str, count: usize| {
                !verbs::is_verb(word) && (count >= 3 || (count == 2 && self.names.len() <= 4))
            };
            Habits {
                uses_verbs: with_verb * 10 >= self.names.len().max(5) * 9,
                is_one_family: first_words
                    .iter()
                    .any(|(word, &count)| count == self.names.len() && is_family(word, count)),
                styles: self.parts.iter().flat_map(|part| usual_styles(&self.tools[part.clone()])).collect(),
                prefixes: first_words
                    .into_iter()
                    .filter(|(word, count)| is_family(word, *count))
                    .map(|(word, _)| word)
                    .collect(),
            }
        })
    }

    pub fn uses_style(&self, style: Style) -> bool {
        let styles = &self.habits().styles;
        // With nothing to go by, the commonest style is assumed.
        styles.contains(&style) || (style == Style::Snake && styles.iter().all(|style| *style == Style::Word))
    }

    /// Whether nearly every name has a verb.
    pub fn uses_verbs(&self) -> bool {
        self.habits().uses_verbs
    }

    /// Whether every name has the same prefix.
    pub fn is_one_family(&self) -> bool {
        self.habits().is_one_family
    }

    pub fn has_prefix(&self, word: &str) -> bool {
        self.habits().prefixes.contains(word)
    }
}

/// What some of the served catalogues offer together.
pub struct Served<'a> {
    pub vocabulary: Vocabulary<'a>,
    /// Indexes of catalogues.
    pub members: Vec<usize>,
    /// Each served name, with the catalogues that have it and its definition there.
    by_name: FxHashMap<&'a str, Vec<(usize, Tool<'a>)>>,
    /// The names that only a replaced snapshot has.
    pub gone: FxHashSet<&'a str>,
    /// Tools of these servers all the same: in the source and not served, or in a snapshot and beyond a partial scan.
    unlisted: FxHashSet<&'a str>,
    known: &'a [String],
    pub is_complete: bool,
    /// All that is known of the tools was read from source, and only because it is there.
    pub is_implied: bool,
    /// Some catalogue may lack tools, and all that may are source, so a search of the code tells more.
    pub rests_on_partial_source: bool,
}

impl<'a> Served<'a> {
    pub fn new(surface: &Surface<'a>, members: &[usize]) -> Self {
        let catalogues = &surface.catalogues;
        let served = || members.iter().map(|&index| &catalogues[index]);
        let mut by_name: FxHashMap<&str, Vec<_>> = FxHashMap::default();
        for (&index, catalogue) in members.iter().zip(served()) {
            for tool in catalogue.tools.iter().filter(|tool| tool.name.is_some()) {
                let holders = by_name.entry(tool.name()).or_default();
                if holders.last().is_none_or(|(last, _)| *last != index) {
                    holders.push((index, *tool));
                }
            }
        }
        let sources = || served().chain(served().flat_map(|catalogue| &catalogue.twins).map(|twin| &catalogues[*twin]));
        let defined = sources().flat_map(|source| source.tools.iter().chain(&source.switched_off)).map(Tool::name);
        let mut unlisted: FxHashSet<&str> = defined.filter(|name| !by_name.contains_key(name)).collect();
        let mut gone = FxHashSet::default();
        for snapshot in catalogues.iter().filter(|catalogue| catalogue.is_replaced) {
            let is_ours = members.iter().any(|&index| snapshot.is_snapshot_of(index, &catalogues[index]));
            for name in snapshot.names().filter(|name| is_ours && !by_name.contains_key(name)) {
                if snapshot.follows_source && !has_left_source(surface, snapshot, name) {
                    unlisted.insert(name);
                } else {
                    unlisted.remove(name);
                    gone.insert(name);
                }
            }
        }
        let partial = || served().filter(|catalogue| !catalogue.is_complete());
        Self {
            vocabulary: Vocabulary::new(served()),
            members: members.to_vec(),
            by_name,
            gone,
            unlisted,
            known: &surface.options.known_tools,
            is_complete: partial().next().is_none(),
            is_implied: served().all(|catalogue| catalogue.is_implied),
            rests_on_partial_source: partial().next().is_some() && partial().all(|one| one.shape == Shape::Source),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn holders(&self, name: &str) -> &[(usize, Tool<'a>)] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether the user vouches for a tool that is not served.
    pub fn is_vouched_for(&self, name: &str) -> bool {
        self.known.iter().any(|pattern| glob::matches(pattern, name))
    }

    /// Whether a tool that is not served exists all the same.
    pub fn is_known(&self, name: &str) -> bool {
        self.unlisted.contains(name) || self.is_vouched_for(name)
    }
}

/// For a tool of a snapshot that the scan did not find.
fn has_left_source(surface: &Surface, snapshot: &Catalogue, name: &str) -> bool {
    let is_absent =
        |code: &Code| code.absent.iter().any(|one| one == name) && !code.respelt.iter().any(|one| one == name);
    snapshot.is_from_source
        || snapshot.twins.iter().all(|twin| surface.catalogues[*twin].is_complete())
        || (surface.options.code.as_ref().is_some_and(is_absent) && !surface.may_be_made(name))
}

/// A server's name without the words that every server's name has.
pub fn server_words(name: &str) -> Vec<String> {
    const NOISE: &[&str] =
        &["mcp", "server", "servers", "api", "official", "remote", "local", "fastmcp", "tools", "modelcontextprotocol"];
    let mut words = names::lower_words(name);
    if words.iter().any(|word| !NOISE.contains(&word.as_str())) {
        words.retain(|word| !NOISE.contains(&word.as_str()));
    }
    words
}

/// Whether two spellings name one server, as `github` and `GitHub MCP Server` do.
pub fn same_server(first: &str, second: &str) -> bool {
    let core = |name| server_words(name).concat().trim_end_matches("mcp").to_owned();
    let first = core(first);
    !first.is_empty() && first == core(second)
}
