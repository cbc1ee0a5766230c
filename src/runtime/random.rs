//! Seeded randomness that is the same on every machine and in every release.
//!
//! The generator is xoshiro256++. Ranges and shuffles are derived here, because those of the
//! `rand` crate change between its releases.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// A stream of random numbers.
#[derive(Clone, Debug)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many unrelated streams under a seed, so that parallel jobs need no shared order.
    pub(crate) fn stream(seed: u64, index: u64) -> Self {
        Self::new(Self::new(seed).bits() ^ Self::new(!index).bits())
    }

    #[inline]
    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, which is at least 1. The bias is under 2⁻³².
    #[inline]
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u32
    }

    /// An exactly uniform number below `bound`, which is at least 1.
    pub(crate) fn below_wide(&mut self, bound: u64) -> u64 {
        let mask = u64::MAX >> bound.leading_zeros();
        loop {
            let drawn = self.bits() & mask;
            if drawn < bound {
                return drawn;
            }
        }
    }

    /// True with the given probability.
    #[inline]
    pub(crate) fn chance(&mut self, probability: f64) -> bool {
        ((self.bits() >> 11) as f64) < probability * (1u64 << 53) as f64
    }

    /// Shuffles fewer than 2³² items, by Fisher and Yates's method.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_fixes_the_stream() {
        assert_eq!(Random::new(0).bits(), 5_987_356_902_031_041_503);
    }
}
