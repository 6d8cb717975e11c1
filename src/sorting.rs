//! Stable sorts that share one copy of the algorithm.
//!
//! The standard library compiles its sort again for each comparison, at about 2 kB compressed each, which was a tenth
//! of the page. These sorts allocate, so only the page uses them, and the native program the standard ones.

use std::cmp::Ordering;

use crate::host::IS_WASM;

pub trait SharedSort<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Computes each key once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> SharedSort<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        if !IS_WASM {
            return self.sort_by(compare);
        }
        let swaps = swaps_that_sort(self.len(), &mut |one, other| {
            compare(&self[one], &self[other])
        });
        apply(self, &swaps);
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if !IS_WASM {
            return self.sort_by_cached_key(key);
        }
        let keys: Vec<K> = self.iter().map(key).collect();
        let swaps = swaps_that_sort(keys.len(), &mut |one, other| keys[one].cmp(&keys[other]));
        apply(self, &swaps);
    }
}

fn apply<T>(items: &mut [T], swaps: &[usize]) {
    for (index, &other) in swaps.iter().enumerate() {
        items.swap(index, other);
    }
}

/// For each index in turn, the index to swap it with.
fn swaps_that_sort(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    for index in 0..length {
        // An item that stood before `index` has been swapped away since: follow it.
        let mut source = sources[index];
        while source < index {
            source = sources[source];
        }
        sources[index] = source;
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut random = Random::new(1);
        for length in 0..200 {
            let items: Vec<_> = (0..length).map(|index| (random.below(9), index)).collect();
            let swaps =
                swaps_that_sort(length, &mut |one, other| items[one].0.cmp(&items[other].0));
            let mut shared = items.clone();
            apply(&mut shared, &swaps);
            let (mut expected, mut by_key, mut compared) = (items.clone(), items.clone(), items);
            expected.sort_by_key(|item| item.0);
            by_key.order_by_key(|item| item.0);
            compared.order_by(|one, other| one.0.cmp(&other.0));
            assert_eq!((&by_key, &compared), (&expected, &expected));
            assert_eq!(shared, expected);
        }
    }
}
