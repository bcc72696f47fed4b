//! Seeded randomness that is the same on every platform and in every release.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::board::Board;

/// Uses only ChaCha's raw words, since rand's distributions may change between versions.
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of a seed's independent sequences, so that any case can be made without those before.
    pub(super) fn stream(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&stream.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A number from 0 to `n - 1`.
    pub(crate) fn below(&mut self, n: usize) -> usize {
        ((u128::from(self.0.next_u64()) * n as u128) >> 64) as usize
    }

    /// A board on which each cell is live with probability `density`.
    pub(crate) fn board(&mut self, rows: usize, cols: usize, density: f64) -> Board {
        let threshold = (density * (1u64 << 32) as f64) as u64;
        Board::from_fn(rows, cols, |_, _| u64::from(self.0.next_u32()) < threshold)
    }
}
