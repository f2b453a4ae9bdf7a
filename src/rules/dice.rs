//! Seeded random numbers.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// A seed gives the same rolls in every release: the generator is a named one, and the mapping onto a range is ours,
/// because rand's own may change between its versions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dice(SplitMix64);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(SplitMix64::from_seed(seed.to_le_bytes()))
    }

    /// A number below `sides`.
    pub fn roll(&mut self, sides: usize) -> usize {
        (self.0.next_u64() % sides as u64) as usize
    }
}
