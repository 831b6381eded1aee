//! How alike the descriptions of one group are, and which sentences many of them repeat.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::entries::Entry;
use crate::text::names;
use crate::text::order::{distinct, sort_by_key};
use crate::text::prose::sentences;
use crate::text::similarity::{self, Pair, jaccard, reaches};
use crate::text::words::{Word, each_word, identity, stem, word_set};

pub const DEFAULT_THRESHOLD: f64 = 0.8;
/// From here two descriptions are neighbours, if not yet duplicates.
pub const NEIGHBOUR_THRESHOLD: f64 = 0.65;
/// Fewer words than this are too few to compare.
const MIN_WORDS: usize = 4;
/// A sentence that this many entries repeat is boilerplate.
pub const BOILERPLATE_ENTRIES: usize = 5;

/// A sentence that several entries share.
pub struct Repeated<'a> {
    /// As the first of them writes it.
    pub sentence: &'a str,
    pub entries: Vec<usize>,
}

pub struct Overlap<'a> {
    threshold: f64,
    /// Nothing for an entry that takes no part: no real description, or the name of an earlier entry.
    identities: Vec<Option<u64>>,
    /// For each entry, its closest earlier match among its neighbours and duplicates.
    pub closest: Vec<Option<Pair>>,
    boilerplate: OnceCell<FxHashMap<u64, Repeated<'a>>>,
}

fn comparable(words: &[Word]) -> &[Word] {
    if words.len() >= MIN_WORDS { words } else { &[] }
}

/// Whether two texts of the same stems differ in what a set of stems leaves out: a number, a "(s)", how often a word
/// comes, or what goes "to" what.
fn differ_in_detail(first: &str, second: &str) -> bool {
    let details = |text: &str| {
        let numbers =
            distinct(text.split(|c: char| !c.is_numeric()).filter(|number| !number.is_empty()).map(str::to_owned));
        let mut stems = Vec::new();
        each_word(text, |word| stems.extend(stem(word)));
        stems.sort_unstable();
        (numbers, text.matches("s)").count(), stems)
    };
    let swaps_sides = |preposition: &&str| {
        let objects = |text: &str| text.split_once(preposition).map(|(_, rest)| word_set([rest]));
        objects(first).zip(objects(second)).is_some_and(|(one, other)| !one.iter().any(|word| other.contains(word)))
    };
    details(first) != details(second) || [" to ", " for ", " from ", " into "].iter().any(swaps_sides)
}

impl<'a> Overlap<'a> {
    pub fn new(entries: &[Entry<'a>], threshold: f64) -> Self {
        let mut names = FxHashSet::default();
        let identities = entries
            .iter()
            .map(|entry| {
                let is_first = entry.name.is_empty() || names.insert(entry.name);
                entry.text().filter(|_| is_first && !entry.is_manual()).and_then(|text| identity(text.text))
            })
            .collect();
        let mut overlap = Self { threshold, identities, closest: Vec::new(), boilerplate: OnceCell::new() };
        overlap.closest = overlap.closest_from(entries, threshold.min(NEIGHBOUR_THRESHOLD));
        overlap
    }

    fn sets<'e>(&self, entries: &'e [Entry]) -> Vec<&'e [Word]> {
        entries
            .iter()
            .zip(&self.identities)
            .map(|(entry, identity)| identity.map_or(&[][..], |_| comparable(entry.words())))
            .collect()
    }

    /// For each entry, its closest earlier match from `threshold` up.
    pub fn closest_from(&self, entries: &[Entry], threshold: f64) -> Vec<Option<Pair>> {
        if entries.len() < 2 {
            return vec![None; entries.len()];
        }
        let mut closest = similarity::closest_earlier(&self.sets(entries), threshold);
        let mut first_with = FxHashMap::default();
        for (second, identity) in self.identities.iter().enumerate() {
            let first = identity.map_or(second, |identity| *first_with.entry(identity).or_insert(second));
            if first != second {
                closest[second] = Some(Pair { first, second, similarity: 1.0 });
            }
        }
        closest
    }

    /// Each entry's closest earlier duplicate.
    pub fn closest_duplicates(&self) -> impl Iterator<Item = Pair> {
        self.closest.iter().flatten().copied().filter(|pair| reaches(pair.similarity, self.threshold))
    }

    /// Every pair of duplicates, in order, or nothing if there are more than `limit`.
    pub fn duplicates(&self, entries: &[Entry], limit: usize) -> Option<Vec<Pair>> {
        match self.closest_duplicates().count() {
            0 => return Some(Vec::new()),
            count if count > limit => return None,
            _ => {}
        }
        let mut pairs = similarity::pairs(&self.sets(entries), self.threshold, limit)?;
        pairs.retain(|pair| self.identities[pair.first] != self.identities[pair.second]);
        let mut twins: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for (second, identity) in self.identities.iter().enumerate() {
            let Some(identity) = identity else { continue };
            let earlier = twins.entry(*identity).or_default();
            pairs.extend(earlier.iter().map(|&first| Pair { first, second, similarity: 1.0 }));
            earlier.push(second);
        }
        sort_by_key(&mut pairs, |pair| (pair.second, pair.first));
        (pairs.len() <= limit).then_some(pairs)
    }

    /// The duplicates, and whether those are all. Of too many, each entry's closest earlier one stands for the rest.
    pub fn worth_listing(&self, entries: &[Entry<'a>]) -> (Vec<Pair>, bool) {
        const MAX_PAIRS: usize = 20;
        self.duplicates(entries, MAX_PAIRS).map_or_else(|| (self.closest_pairs(entries), false), |all| (all, true))
    }

    /// A match that rests on boilerplate gives way to one that does not.
    fn closest_pairs(&self, entries: &[Entry<'a>]) -> Vec<Pair> {
        let mut pairs: Vec<Pair> = self.closest_duplicates().collect();
        if self.boilerplate(entries).is_empty() {
            return pairs;
        }
        let own_words: Vec<_> = (0..entries.len()).map(|index| self.own_words(entries, index)).collect();
        let closest_without =
            similarity::closest_earlier(&own_words.iter().map(Vec::as_slice).collect::<Vec<_>>(), self.threshold);
        for pair in &mut pairs {
            let gives_way = |_: &Pair| self.rests_on_boilerplate(entries, *pair, self.threshold);
            let Some(other) = closest_without[pair.second].filter(gives_way) else { continue };
            let whole = jaccard(entries[other.first].words(), entries[other.second].words());
            if reaches(whole, self.threshold) {
                *pair = Pair { similarity: whole, ..other };
            }
        }
        pairs
    }

    pub fn boilerplate(&self, entries: &[Entry<'a>]) -> &FxHashMap<u64, Repeated<'a>> {
        self.boilerplate.get_or_init(|| {
            let mut repeated: FxHashMap<u64, Repeated> = FxHashMap::default();
            let takes_part = |(index, _): &(usize, &Entry)| {
                entries.len() >= BOILERPLATE_ENTRIES && self.identities[*index].is_some()
            };
            for (index, entry) in entries.iter().enumerate().filter(takes_part) {
                for sentence in sentences(entry.text().map_or("", |text| text.text)) {
                    let Some(identity) = identity(sentence) else { continue };
                    let users = &mut repeated
                        .entry(identity)
                        .or_insert_with(|| Repeated { sentence, entries: Vec::new() })
                        .entries;
                    if users.last() != Some(&index) {
                        users.push(index);
                    }
                }
            }
            repeated.retain(|_, sentence| sentence.entries.len() >= BOILERPLATE_ENTRIES);
            repeated
        })
    }

    /// The words of an entry's sentences that are not boilerplate.
    pub fn own_words(&self, entries: &[Entry<'a>], index: usize) -> Vec<Word> {
        let boilerplate = self.boilerplate(entries);
        if boilerplate.is_empty() {
            return entries[index].words().to_vec();
        }
        let all =
            sentences(entries[index].text().filter(|_| self.identities[index].is_some()).map_or("", |text| text.text));
        word_set(
            all.into_iter()
                .filter(|sentence| identity(sentence).is_some_and(|identity| !boilerplate.contains_key(&identity))),
        )
    }

    /// Whether a model could take one of a pair for the other: nothing but the figure says that it could not.
    pub fn is_confusable(&self, entries: &[Entry<'a>], pair: Pair, threshold: f64) -> bool {
        let (first, second) = (&entries[pair.first], &entries[pair.second]);
        let is_told_apart =
            self.identities[pair.first] != self.identities[pair.second] && (first.names(second) || second.names(first));
        !is_told_apart && !self.rests_on_boilerplate(entries, pair, threshold)
    }

    /// Whether the two texts say the same: they are identical, or one merely rewords the other.
    pub fn says_the_same(&self, entries: &[Entry<'a>], pair: Pair) -> bool {
        let (first, second) = (&entries[pair.first], &entries[pair.second]);
        let text = |entry: &Entry<'a>| entry.text().map_or("", |text| text.text);
        // Stemming drops the plural that tells `get_loan` from `get_loans`, in their texts as in their names.
        let stems = |entry: &Entry| word_set(names::split(entry.name));
        let differs_in_number = stems(first) == stems(second) && names::fold(first.name) != names::fold(second.name);
        self.identities[pair.first] == self.identities[pair.second]
            || (first.words() == second.words() && !differ_in_detail(text(first), text(second)) && !differs_in_number)
    }

    /// Whether a pair reaches `threshold` only through boilerplate, while its other sentences tell the two apart.
    pub fn rests_on_boilerplate(&self, entries: &[Entry<'a>], pair: Pair, threshold: f64) -> bool {
        if self.identities[pair.first] == self.identities[pair.second] || self.boilerplate(entries).is_empty() {
            return false;
        }
        let (first, second) = (self.own_words(entries, pair.first), self.own_words(entries, pair.second));
        first != second && !reaches(jaccard(&first, &second), threshold)
    }
}

#[cfg(test)]
mod tests;
