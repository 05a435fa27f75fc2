//! Random numbers that can be repeated: the same seed always gives the same sequence.

use crate::rules::splitmix64;

/// A pseudo-random number generator. Its field is its state, and any seed will do to start: `Prng(7)`.
#[derive(Clone, Debug)]
pub(crate) struct Prng(pub u64);

impl Prng {
    /// Returns a random number from 0 up to, but not including, `bound`. Returns 0 if `bound` is 0.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let Prng(state) = self;
        // `splitmix64` leaves zero as it is, so the state would stick there without the increment.
        *state = splitmix64(state.wrapping_add(1));
        (*state % bound.max(1) as u64) as usize
    }

    /// Returns one of the items at random, or `None` if there are none.
    pub(crate) fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        let index = self.below(items.len());
        items.get(index).copied()
    }
}
