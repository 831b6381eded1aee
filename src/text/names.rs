//! Identifiers: their words, their style, and how one differs from another.

use super::order;
use rustc_hash::FxHashMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Style {
    Snake,
    Kebab,
    Camel,
    Pascal,
    /// One lower-case word, which fits most styles.
    Word,
    /// `LIKE_THIS`.
    Constant,
    Mixed,
}

impl Style {
    pub fn of(name: &str) -> Self {
        let has = |test: fn(&u8) -> bool| name.as_bytes().iter().any(test);
        let (upper, lower) = (has(u8::is_ascii_uppercase), has(u8::is_ascii_lowercase));
        match (upper, name.contains('_'), name.contains('-'), name.contains(['.', ' ', '/'])) {
            (true, ..) if !lower => Self::Constant,
            (false, false, false, false) => Self::Word,
            (false, true, false, false) => Self::Snake,
            (false, false, true, false) => Self::Kebab,
            (true, false, false, false) if name.starts_with(|c: char| c.is_ascii_uppercase()) => Self::Pascal,
            (true, false, false, false) => Self::Camel,
            _ => Self::Mixed,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Snake => "snake_case",
            Self::Kebab => "kebab-case",
            Self::Camel => "camelCase",
            Self::Pascal => "PascalCase",
            Self::Word => "one word",
            Self::Constant => "UPPER_CASE",
            Self::Mixed => "a mixed style",
        }
    }
}

/// The words of a name, split at separators and at changes of case.
pub fn split(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for part in name.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()) {
        let bytes = part.as_bytes();
        let mut start = 0;
        for at in 1..bytes.len() {
            let ends_acronym = || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase) && &bytes[at + 1..] != b"s";
            if bytes[at].is_ascii_uppercase() && (!bytes[at - 1].is_ascii_uppercase() || ends_acronym()) {
                words.push(&part[start..at]);
                start = at;
            }
        }
        words.push(&part[start..]);
    }
    words
}

pub fn lower_words(name: &str) -> Vec<String> {
    split(name).into_iter().map(str::to_ascii_lowercase).collect()
}

/// The words of a text that have an underscore, a hyphen or a capital inside.
pub fn compound_words(text: &str) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let is_name_byte = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    let mut from = 1;
    std::iter::from_fn(move || {
        let is_joint = |pair: &[u8]| {
            pair[0].is_ascii_alphanumeric() && matches!(pair[1], b'_' | b'-')
                || pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()
        };
        let joint = from + bytes.get(from - 1..)?.windows(2).position(is_joint)?;
        let start = joint - bytes[..joint].iter().rev().take_while(|byte| is_name_byte(byte)).count();
        from = joint + bytes[joint..].iter().take_while(|byte| is_name_byte(byte)).count();
        Some(&text[start..from])
    })
}

/// Runs of the characters that names are made of.
pub fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-')
        .map(|word| word.trim_matches('-'))
        .filter(|word| word.len() > 1)
}

/// `v2`, `1.4` and `3.x`, but not `2`.
pub fn is_version(text: &str) -> bool {
    let number = text.strip_prefix('v').unwrap_or(text);
    number.starts_with(|c: char| c.is_ascii_digit())
        && number.bytes().all(|byte| byte.is_ascii_digit() || b".x".contains(&byte))
        && (text.starts_with('v') || number.contains('.'))
}

/// The name without case or separators.
pub fn fold(name: &str) -> String {
    let mut folded = name.to_ascii_lowercase();
    folded.retain(char::is_alphanumeric);
    folded
}

/// How a name differs from a known one, closest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difference {
    CaseOrSeparators,
    WordOrder,
    Typo,
    /// The known name has a prefix that this one lacks.
    PrefixDropped,
    PrefixAdded,
    /// Most words agree. Good for a suggestion, but no evidence.
    SomeWords,
}

/// Edits that a slip of the fingers explains in a name of this length.
fn typo_budget(length: usize) -> usize {
    match length {
        0..=3 => 0,
        4..=11 => 1,
        _ => 2,
    }
}

const MAX_NAME_BYTES: usize = 200;

/// The number of edits between two names, if a typo explains them.
fn typo_distance(first: &str, second: &str) -> Option<usize> {
    let budget = typo_budget(first.len().max(second.len()));
    // An edit takes one letter away and adds one, at the most. That rules most pairs out at once.
    let letters = |name: &str| name.chars().fold(0u64, |bits, letter| bits | 1 << (letter as u32 % 64));
    let may_be_near = || (letters(first) ^ letters(second)).count_ones() as usize <= 2 * budget;
    (first.len().abs_diff(second.len()) <= budget && first.len() <= MAX_NAME_BYTES && may_be_near())
        .then(|| strsim::osa_distance(first, second))
        .filter(|&distance| distance <= budget)
}

/// The candidate that `name` is a misspelling of, among a few.
pub fn misspelling_of<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let folded = fold(name);
    let distances = candidates.into_iter().filter_map(|known| Some((typo_distance(&folded, &fold(known))?, known)));
    distances.min_by_key(|(distance, _)| *distance).map(|(_, known)| known)
}

/// The candidate that `name` most likely means, among a few.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    NameIndex::new(candidates).nearest(name).map(|(known, _)| known)
}

/// Whether two words are one word, as in `sim` and `simulators`.
fn same_word(first: &str, second: &str) -> bool {
    let (short, long) = if first.len() <= second.len() { (first, second) } else { (second, first) };
    short == long || (short.len() >= 3 && long.starts_with(short.strip_suffix('s').unwrap_or(short)))
}

struct Known<'a> {
    name: &'a str,
    folded: String,
    words: Vec<String>,
}

/// Finds the known name nearest to another, at a cost that does not grow with their number.
pub struct NameIndex<'a> {
    known: Vec<Known<'a>>,
    by_folded: FxHashMap<String, usize>,
    by_word: FxHashMap<String, Vec<usize>>,
}

impl<'a> NameIndex<'a> {
    /// Up to this many names are all tried; among more, only those that share one of the name's rarest words.
    const MAX_TRIED: usize = 300;

    pub fn new(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut index = Self { known: Vec::new(), by_folded: FxHashMap::default(), by_word: FxHashMap::default() };
        for name in names.into_iter().filter(|name| name.len() <= MAX_NAME_BYTES) {
            let known = Known { name, folded: fold(name), words: lower_words(name) };
            index.by_folded.entry(known.folded.clone()).or_insert(index.known.len());
            for word in &known.words {
                index.by_word.entry(word.clone()).or_default().push(index.known.len());
            }
            index.known.push(known);
        }
        index
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.by_word.contains_key(word)
    }

    pub fn nearest(&self, name: &str) -> Option<(&'a str, Difference)> {
        self.ranked(name).first().copied()
    }

    /// The names that it may mean, the nearest first. One that differs only in case or separators has no rival.
    pub fn ranked(&self, name: &str) -> Vec<(&'a str, Difference)> {
        let asked = Known { name, folded: fold(name), words: lower_words(name) };
        if asked.folded.is_empty() || name.len() > MAX_NAME_BYTES {
            return Vec::new();
        }
        if let Some(&at) = self.by_folded.get(&asked.folded) {
            return vec![(self.known[at].name, Difference::CaseOrSeparators)];
        }
        let candidates: Vec<usize> = if self.known.len() <= Self::MAX_TRIED {
            (0..self.known.len()).collect()
        } else {
            let mut lists: Vec<_> = asked.words.iter().filter_map(|word| self.by_word.get(word)).collect();
            order::sort_by_key(&mut lists, |list| list.len());
            lists.into_iter().flatten().copied().take(Self::MAX_TRIED).collect()
        };
        let mut compared: Vec<_> =
            candidates.into_iter().filter_map(|at| Some((compare(&asked, &self.known[at])?, at))).collect();
        order::sort_by_key(&mut compared, |one| *one);
        compared.into_iter().map(|((difference, _), at)| (self.known[at].name, difference)).collect()
    }
}

/// The kind of difference, and its size within that kind.
fn compare(asked: &Known, known: &Known) -> Option<(Difference, usize)> {
    let (a, b) = (&asked.words, &known.words);
    let exact = a.iter().filter(|word| b.contains(word)).count();
    if a.len() == b.len() && exact == a.len() && b.iter().all(|word| a.contains(word)) {
        return Some((Difference::WordOrder, 0));
    }
    // `get_user` and `set_user` are one edit apart, but the edit makes another word.
    let other_word = a.len() == b.len() && a.iter().zip(b).any(|(x, y)| x != y && x.len().max(y.len()) <= 3);
    if exact + 2 >= a.len()
        && !other_word
        && let Some(distance) = typo_distance(&asked.folded, &known.folded)
    {
        return Some((Difference::Typo, distance));
    }
    if a.len() >= 2 && b.ends_with(a) {
        return Some((Difference::PrefixDropped, b.len() - a.len()));
    }
    if b.len() >= 2 && a.ends_with(b) {
        return Some((Difference::PrefixAdded, a.len() - b.len()));
    }
    let shared = a.iter().filter(|word| b.iter().any(|other| same_word(word, other))).count().min(b.len());
    let (shorter, longer) = (a.len().min(b.len()), a.len().max(b.len()));
    let agrees = shared == shorter && shared * 2 >= longer || shared >= 3 && shared + 1 == longer;
    (exact > 0 && agrees)
        .then(|| (Difference::SomeWords, (longer - shared) * 100 + asked.folded.len().abs_diff(known.folded.len())))
}
