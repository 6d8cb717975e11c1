//! Random choices that are the same on every machine.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

#[derive(Clone, Debug)]
pub struct Random(SplitMix64);

impl Random {
    /// SplitMix64, with its state at `seed`.
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::from_seed(seed.to_le_bytes()))
    }

    /// The stream of `seed`, with its first `words` skipped: SplitMix64 adds a constant to its state for each.
    pub fn after(seed: u64, words: u64) -> Self {
        Self::new(seed.wrapping_add(words.wrapping_mul(0x9e37_79b9_7f4a_7c15)))
    }

    /// A stream of its own for each `step` under one `seed`. A choice made from it needs no stored
    /// state, so taking an action back takes the randomness back with it.
    pub fn at(seed: u64, step: u64) -> Self {
        Self::new(Self::new(Self::new(seed).word() ^ step).word())
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// One of `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.word()) * count as u128) >> 64) as usize
    }

    /// From 0 up to, and never, 1.
    pub fn unit(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn happens(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// One of `0..count`, by `probability`, or uniformly where that gives none.
    pub fn weighted(&mut self, count: usize, probability: impl Fn(usize) -> Option<f64>) -> usize {
        let mut left = self.unit();
        let reached = |&index: &usize| {
            left -= probability(index).unwrap_or(1.0 / count as f64);
            left < 0.0
        };
        (0..count).find(reached).unwrap_or(count.saturating_sub(1))
    }
}
