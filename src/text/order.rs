//! Sorting, grouping and deduplicating, in a fixed order.

use std::cmp::Ordering;

/// Stable sorts that all share one copy of the algorithm. The standard ones bring a copy for each type, which adds up
/// in the slim build.
pub trait Arrange<T> {
    fn arrange_with(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn arrange_by<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange_with(|a, b| key(a).cmp(&key(b)));
    }

    fn arrange(&mut self)
    where
        T: Ord,
    {
        self.arrange_with(T::cmp);
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_with(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (to, from) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])).into_iter().enumerate() {
            self.swap(to, from);
        }
    }
}

/// For the hot loops, where the full build has room for the standard sort.
pub fn sort_quickly<T: Ord>(items: &mut [T]) {
    if cfg!(feature = "source") { items.sort_unstable() } else { items.arrange() }
}

/// For each place in turn, the place to swap it with.
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|a, b| compare(*a, *b));
    for to in 0..length {
        // An item before this place has been swapped away, to where that place's own came from.
        while sources[to] < to {
            sources[to] = sources[sources[to]];
        }
    }
    sources
}

/// The values of each key, in the order of the keys.
pub fn grouped<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut pairs: Vec<(K, V)> = pairs.into_iter().collect();
    pairs.arrange_with(|a, b| a.0.cmp(&b.0));
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.last_mut() {
            Some((last, values)) if *last == key => values.push(value),
            _ => groups.push((key, vec![value])),
        }
    }
    groups
}

/// In order, each once.
pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.arrange();
    items.dedup();
    items
}

#[test]
fn arranging_is_a_stable_sort() {
    let mut random = fastrand::Rng::with_seed(7);
    for length in 0..200 {
        let mut arranged: Vec<(u8, usize)> = (0..length).map(|at| (random.u8(..8), at)).collect();
        let mut sorted = arranged.clone();
        arranged.arrange_by(|item| item.0);
        sorted.sort_by_key(|item| item.0);
        assert_eq!(arranged, sorted);
    }
}
