//! Grouping and deduplicating, in a fixed order.

use std::cmp::Ordering;

/// The standard sort is large, and would be compiled again for each type that is sorted.
#[inline(never)]
pub fn ranks(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut ranks: Vec<usize> = (0..length).collect();
    ranks.sort_by(|a, b| compare(*a, *b));
    ranks
}

fn sorted<T>(
    items: impl IntoIterator<Item = T>,
    compare: impl Fn(&Option<T>, &Option<T>) -> Ordering,
) -> impl Iterator<Item = T> {
    let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
    ranks(items.len(), &|a, b| compare(&items[a], &items[b])).into_iter().filter_map(move |rank| items[rank].take())
}

/// The values of each key, in the order of the keys.
pub fn grouped<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in sorted(pairs, |a, b| a.as_ref().map(|(key, _)| key).cmp(&b.as_ref().map(|(key, _)| key))) {
        match groups.last_mut() {
            Some((last, values)) if *last == key => values.push(value),
            _ => groups.push((key, vec![value])),
        }
    }
    groups
}

/// In order, each once.
pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = sorted(items, Ord::cmp).collect();
    items.dedup();
    items
}

/// Stable, as the standard one is.
pub fn sort_by_key<T, K: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    *items = sorted(std::mem::take(items), |a, b| a.as_ref().map(&key).cmp(&b.as_ref().map(&key))).collect();
}

pub fn sort_by<T>(items: &mut Vec<T>, compare: impl Fn(&T, &T) -> Ordering) {
    let both =
        |a: &Option<T>, b: &Option<T>| a.as_ref().zip(b.as_ref()).map_or(Ordering::Equal, |(a, b)| compare(a, b));
    *items = sorted(std::mem::take(items), both).collect();
}
