//! Bitboards: sets of cells, with one bit for each cell.
//!
//! A chess board fits in one 64-bit word, but these boards have up to 4,096 cells. So a [`CellSet`] is an
//! array of `W` words, and cell `n` is bit `n % 64` of word `n / 64`. The number of words is called the
//! set's *width*.
//!
//! - `widths` chooses the width for a board, and calls the code that is compiled for it.
//! - `list` stores sets whose width is known only at run time.
//!
//! The methods use `while` loops and forced inlining where iterators would be shorter. That keeps them
//! fast in lightly optimised builds too, such as that of the tests.

mod list;
mod widths;

pub(crate) use list::CellSets;
pub(crate) use widths::by_width;
pub(in crate::rules) use widths::width;

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::rules::Cell;

/// The number of cells that one word of a set holds.
const CELLS_PER_WORD: usize = 64;

/// The width up to which a set is small enough to stay in the processor's registers.
const MAX_REGISTER_WIDTH: usize = 3;

/// A bitboard of `W` words. `a & b` is the intersection of two sets, `a | b` is their union, and `a - b`
/// has the cells of `a` that are not in `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellSet<const W: usize>(pub(crate) [u64; W]);

/// Returns the index of the word that holds the bit of `cell`.
#[inline(always)]
fn word_index(cell: Cell) -> usize {
    cell.index() / CELLS_PER_WORD
}

/// Returns which bit of its word stands for `cell`, counting from the least significant.
#[inline(always)]
fn bit_index(cell: Cell) -> usize {
    cell.index() % CELLS_PER_WORD
}

impl<const W: usize> CellSet<W> {
    /// The set without any cell.
    pub(crate) const EMPTY: Self = CellSet([0; W]);

    /// The set with every bit set. It holds cells beyond the board too, so it serves only as a mask.
    pub(crate) const ALL: Self = CellSet([u64::MAX; W]);

    /// Returns the set that holds only `cell`.
    #[inline(always)]
    pub(crate) fn from_cell(cell: Cell) -> Self {
        // Every word is written, without a branch: 1 is shifted into the cell's own word, and 0 into the
        // others. Unlike indexing by the cell, this lets a small set stay in registers.
        let mut words = [0; W];
        let mut index = 0;
        while index < W {
            let is_word_of_cell = index == word_index(cell);
            words[index] = u64::from(is_word_of_cell) << bit_index(cell);
            index += 1;
        }
        CellSet(words)
    }

    /// Returns the first 128 cells of the set as one number, in which bit `n` stands for cell `n`.
    #[inline(always)]
    pub(in crate::rules) fn to_bits(self) -> u128 {
        let CellSet(words) = self;
        let low_word = u128::from(words[0]);
        let high_word = u128::from(words[1]);
        low_word | (high_word << CELLS_PER_WORD)
    }

    /// Returns the set that holds cell `n` if bit `n` of `bits` is set.
    #[inline(always)]
    pub(in crate::rules) fn from_bits(bits: u128) -> Self {
        let mut words = [0; W];
        words[0] = bits as u64;
        words[1] = (bits >> CELLS_PER_WORD) as u64;
        CellSet(words)
    }

    /// Returns whether `cell` is in the set.
    #[inline(always)]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        let CellSet(words) = self;
        (words[word_index(cell)] >> bit_index(cell)) & 1 == 1
    }

    /// Adds `cell` to the set in place. For a small set in a hot loop, [`CellSet::with`] is faster.
    #[inline(always)]
    pub(crate) fn insert(&mut self, cell: Cell) {
        let CellSet(words) = self;
        words[word_index(cell)] |= 1 << bit_index(cell);
    }

    /// Returns the set with `cell` added.
    #[inline(always)]
    pub(crate) fn with(mut self, cell: Cell) -> Self {
        // Indexing a word would force a small set out of its registers, and stall the next read of it.
        if W <= MAX_REGISTER_WIDTH {
            return self | Self::from_cell(cell);
        }
        self.insert(cell);
        self
    }

    /// Returns the set with `cell` removed.
    #[inline(always)]
    pub(crate) fn without(mut self, cell: Cell) -> Self {
        // A small set is not indexed, for the same reason as in `with`.
        if W <= MAX_REGISTER_WIDTH {
            return self - Self::from_cell(cell);
        }
        let CellSet(words) = &mut self;
        words[word_index(cell)] &= !(1 << bit_index(cell));
        self
    }

    /// Returns whether the set holds no cell.
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        // Merging all the words takes one test at the end, instead of a branch for each word.
        let CellSet(words) = self;
        let mut merged_words = 0;
        let mut index = 0;
        while index < W {
            merged_words |= words[index];
            index += 1;
        }
        merged_words == 0
    }

    /// Returns whether the two sets have a cell in common.
    #[inline(always)]
    pub(crate) fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Returns the number of cells in the set, which is its population count.
    #[inline(always)]
    pub(crate) fn len(&self) -> u32 {
        let CellSet(words) = self;
        let mut count = 0;
        let mut index = 0;
        while index < W {
            count += words[index].count_ones();
            index += 1;
        }
        count
    }

    /// Returns the cells of the set for which `is_kept` holds.
    #[inline(always)]
    pub(crate) fn filter(self, mut is_kept: impl FnMut(Cell) -> bool) -> Self {
        let mut kept = Self::EMPTY;
        for cell in self {
            if is_kept(cell) {
                kept = kept.with(cell);
            }
        }
        kept
    }
}

/// Implements an operator and its assigning form for [`CellSet`], given what it does to a pair of words.
macro_rules! impl_set_operator {
    (
        $operator:ident::$method:ident,
        $assigning_operator:ident::$assigning_method:ident,
        |$left:ident, $right:ident| $combined_word:expr
    ) => {
        impl<const W: usize> $operator for CellSet<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                let mut index = 0;
                while index < W {
                    let $left = self.0[index];
                    let $right = other.0[index];
                    self.0[index] = $combined_word;
                    index += 1;
                }
                self
            }
        }

        impl<const W: usize> $assigning_operator for CellSet<W> {
            #[inline(always)]
            fn $assigning_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

impl_set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |left, right| left & right);
impl_set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, |left, right| left | right);
impl_set_operator!(Sub::sub, SubAssign::sub_assign, |left, right| left & !right);

impl<const W: usize> FromIterator<Cell> for CellSet<W> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const W: usize> IntoIterator for CellSet<W> {
    type Item = Cell;
    type IntoIter = CellSetIter<W>;

    #[inline(always)]
    fn into_iter(self) -> CellSetIter<W> {
        let CellSet(words) = self;
        CellSetIter { words, current_word: 0, remaining_bits: words[0] }
    }
}

/// Yields the cells of a [`CellSet`] in ascending order. Chess programmers call this bitboard
/// serialisation.
pub(crate) struct CellSetIter<const W: usize> {
    words: [u64; W],
    /// The index of the word whose cells are being yielded.
    current_word: usize,
    /// The bits of the current word that have not been yielded yet.
    remaining_bits: u64,
}

impl<const W: usize> Iterator for CellSetIter<W> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        while self.remaining_bits == 0 {
            self.current_word += 1;
            if self.current_word >= W {
                return None;
            }
            self.remaining_bits = self.words[self.current_word];
        }

        // A forward bit scan finds the least significant one bit (LS1B).
        let lowest_bit = self.remaining_bits.trailing_zeros() as usize;
        // Subtracting 1 flips that bit and all below it, so the `&` resets just that bit.
        self.remaining_bits &= self.remaining_bits - 1;

        let cell_number = self.current_word * CELLS_PER_WORD + lowest_bit;
        Some(Cell(cell_number as u16))
    }
}
