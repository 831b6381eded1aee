//! Tools with one verb or stem and one parameter shape, which differ only in a noun.

use crate::surface::schema::Facets;
use crate::surface::tool::Tool;
use crate::surface::verbs::is_verb;
use crate::text::names;
use crate::text::order::{distinct, grouped};
use crate::text::similarity::jaccard;
use crate::text::words::{Word, word_set};

const MIN_TYPES: usize = 10;
/// Of their words other than the noun, descriptions from one template share at least this much.
const TEMPLATE_SIMILARITY: f64 = 0.5;

pub struct Family<'t, 'a> {
    /// Such as `read_*`.
    pub pattern: String,
    pub members: Vec<&'t Tool<'a>>,
}

/// Sorted, and taken from inside a lone envelope. Nothing if they could not all be read.
pub fn parameter_names<'a>(tool: &Tool<'a>) -> Option<Vec<&'a str>> {
    let Some(root) = tool.input else { return (!tool.value.is_open()).then(Vec::new) };
    let mut facets = Facets::of(root, root);
    if let [only] = facets.properties().take(2).collect::<Vec<_>>()[..]
        && matches!(&*only.key, "request" | "params" | "input" | "args" | "body" | "data")
    {
        facets = Facets::of(root, &only.value);
        facets.properties().next()?;
    }
    let names = distinct(facets.properties().map(|property| &*property.key));
    (!facets.is_partial).then_some(names)
}

/// The ways to read a name's words as a part that it may share with a family, and a noun.
fn stems_and_nouns(words: &[String]) -> Vec<(String, &[String])> {
    let Some((last, rest)) = words.split_last().filter(|(_, rest)| !rest.is_empty()) else { return Vec::new() };
    let verb = rest.iter().take(3).position(|word| is_verb(word));
    let leading = (words[..=verb.unwrap_or(0)].join(" ") + " *", &words[verb.unwrap_or(0) + 1..]);
    // The last word of `data_app_store` may be a verb or a noun.
    let trailing = (verb.is_none() && is_verb(last)).then(|| (format!("* {last}"), rest));
    std::iter::once(leading).chain(trailing).collect()
}

/// The members' common words around a star, as the first of them spells them.
fn pattern(members: &[&Tool], stem: &str) -> String {
    let first = members[0].name();
    let words = names::split(first);
    let offset = |word: &str| word.as_ptr() as usize - first.as_ptr() as usize;
    if stem.starts_with('*') {
        let before_last = words[words.len() - 2];
        return format!("*{}", &first[offset(before_last) + before_last.len()..]);
    }
    let shared = members
        .iter()
        .map(|member| names::split(member.name()).iter().zip(&words).take_while(|(a, b)| a == b).count())
        .min()
        .unwrap_or(0);
    format!("{}*", &first[..offset(words[shared.min(words.len() - 1)])])
}

/// The words of a tool's description that its name does not have.
fn template(tool: &Tool) -> Vec<Word> {
    let named = word_set(names::split(tool.name()));
    let mut words = word_set(tool.description().map(|text| text.text));
    words.retain(|word| !named.contains(word));
    words
}

/// Whether most of the members say the same of their different nouns.
fn follow_a_template(members: &[&Tool]) -> bool {
    let templates: Vec<Vec<Word>> = members.iter().map(|tool| template(tool)).collect();
    let alike = templates
        .windows(2)
        .filter(|pair| pair[0] == pair[1] || jaccard(&pair[0], &pair[1]) >= TEMPLATE_SIMILARITY)
        .count();
    alike * 2 >= members.len()
}

pub fn find<'t, 'a>(tools: &'t [Tool<'a>]) -> Vec<Family<'t, 'a>> {
    if tools.len() < MIN_TYPES {
        return Vec::new();
    }
    let mut candidates = Vec::new();
    for tool in tools {
        let words = names::lower_words(tool.name());
        let Some(parameters) = parameter_names(tool) else { continue };
        for (stem, noun) in stems_and_nouns(&words) {
            // `order_id` of `read_order` and `refund_id` of `read_refund` are one parameter.
            let without_noun = |parameter: &&str| {
                let own = names::fold(parameter);
                own.strip_prefix(&noun.concat()).filter(|rest| !rest.is_empty()).map_or(own.clone(), str::to_owned)
            };
            let shape = distinct(parameters.iter().map(without_noun));
            candidates.push(((stem, shape), tool));
        }
    }
    let is_family = |stem: &str, shape: &[String], members: &[&Tool]| {
        let has_verb = stem.split(' ').any(is_verb);
        // Having no parameters, or one scope among many other tools, is a likeness by chance.
        let is_telling =
            !shape.is_empty() && members.len() * 4 >= tools.len() && (has_verb || members.len() > 2 * MIN_TYPES);
        members.len() >= MIN_TYPES && (is_telling || ((has_verb || !shape.is_empty()) && follow_a_template(members)))
    };
    let families = grouped(candidates).into_iter().filter(|((stem, shape), members)| is_family(stem, shape, members));
    families.map(|((stem, _), members)| Family { pattern: pattern(&members, &stem), members }).collect()
}
