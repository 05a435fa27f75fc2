//! A list of bitboards whose width is known only at run time.
//!
//! Positions and variants store their bitboards in such lists, so that their own types need no parameter
//! for the width. Code that is compiled for a width takes a [`CellSet`] out with [`CellSets::get`].

use super::{CellSet, bit_index, word_index};
use crate::rules::Cell;

/// A list of cell sets that all have the same width.
#[derive(Clone, Debug, Default)]
pub(crate) struct CellSets {
    /// The number of words in each set.
    width: usize,
    /// The words of all the sets, one set after another.
    words: Vec<u64>,
}

impl CellSets {
    /// Creates a list of `count` empty sets with `width` words each.
    pub(crate) fn new(count: usize, width: usize) -> CellSets {
        CellSets { width, words: vec![0; count * width] }
    }

    /// Returns the set at `index`. `W` must be the width of the list.
    #[inline(always)]
    pub(crate) fn get<const W: usize>(&self, index: usize) -> CellSet<W> {
        let (sets, _remainder) = self.words.as_chunks::<W>();
        CellSet(sets[index])
    }

    /// Returns whether `cell` is in the set at `index`.
    #[inline(always)]
    pub(in crate::rules) fn contains(&self, index: usize, cell: Cell) -> bool {
        let word = self.word_index_in_list(index, cell);
        (self.words[word] >> bit_index(cell)) & 1 == 1
    }

    /// Adds `cell` to the set at `index`.
    pub(crate) fn insert(&mut self, index: usize, cell: Cell) {
        let word = self.word_index_in_list(index, cell);
        self.words[word] |= 1 << bit_index(cell);
    }

    /// Adds `cell` to the set at `index` if it is absent, and removes it if it is present.
    #[inline(always)]
    pub(in crate::rules) fn toggle(&mut self, index: usize, cell: Cell) {
        let word = self.word_index_in_list(index, cell);
        self.words[word] ^= 1 << bit_index(cell);
    }

    /// Returns which of the list's words holds the bit of `cell` in the set at `index`.
    #[inline(always)]
    fn word_index_in_list(&self, index: usize, cell: Cell) -> usize {
        index * self.width + word_index(cell)
    }
}

impl<const W: usize> FromIterator<CellSet<W>> for CellSets {
    fn from_iter<I: IntoIterator<Item = CellSet<W>>>(sets: I) -> CellSets {
        let words = sets.into_iter().flat_map(|CellSet(words)| words).collect();
        CellSets { width: W, words }
    }
}
