//! Seeded choices that are the same on every machine and in every release.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::game::boxes_in;

/// Saved games hold only a seed, so neither the key, the cipher nor the way a number is drawn may change.
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// One of the boxes in a bitboard, each as likely as the others (to within 2⁻⁵⁸).
    pub fn pick(&mut self, set: u64) -> Option<u8> {
        let index = self.0.next_u64().checked_rem(set.count_ones().into())?;
        boxes_in(set).nth(index as usize)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.0.next_u32() as usize % (last + 1));
        }
    }
}
