//! Bitboards: sets of cells, one bit each, in as many words as the board needs.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::rules::Cell;

/// The widths that code is compiled for. [`by_width`] has one arm for each.
const WIDTHS: [usize; 5] = [2, 3, 8, 16, 64];

/// How many words a set takes on a board of this many cells.
pub(in crate::rules) fn width(cells: usize) -> usize {
    WIDTHS.into_iter().find(|width| width * 64 >= cells).expect("a board has at most 4,096 cells")
}

/// Evaluates an expression with the constant `$name` set to the width of a variant's sets.
macro_rules! by_width {
    ($variant:expr, $name:ident => $body:expr) => {
        by_width!(@arms $variant.set_width(), $name, $body, 2 3 8 16)
    };
    (@arms $width:expr, $name:ident, $body:expr, $($words:literal)*) => {
        match $width {
            $($words => {
                const $name: usize = $words;
                $body
            })*
            _ => {
                const $name: usize = 64;
                $body
            }
        }
    };
}
pub(crate) use by_width;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellSet<const W: usize>(pub(crate) [u64; W]);

// Plain loops and forced inlining keep these quick in the lightly optimised dev profile too.
impl<const W: usize> CellSet<W> {
    pub(crate) const EMPTY: Self = CellSet([0; W]);
    /// Holds cells beyond the board too, so it serves only as a filter.
    pub(crate) const ALL: Self = CellSet([u64::MAX; W]);

    #[inline(always)]
    pub(crate) fn of(cell: Cell) -> Self {
        let (mut set, mut word) = (Self::EMPTY, 0);
        while word < W {
            set.0[word] = u64::from(word == cell.index() / 64) << (cell.0 % 64);
            word += 1;
        }
        set
    }

    /// The first 128 cells.
    #[inline(always)]
    pub(in crate::rules) fn to_bits(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }

    #[inline(always)]
    pub(in crate::rules) fn from_bits(bits: u128) -> Self {
        let mut set = Self::EMPTY;
        (set.0[0], set.0[1]) = (bits as u64, (bits >> 64) as u64);
        set
    }

    #[inline(always)]
    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.0 % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.0 % 64);
    }

    /// Indexing a word would force a small set out of its register, and stall the next read of it.
    #[inline(always)]
    pub(crate) fn with(mut self, cell: Cell) -> Self {
        if W <= 3 {
            return self | Self::of(cell);
        }
        self.insert(cell);
        self
    }

    #[inline(always)]
    pub(crate) fn without(mut self, cell: Cell) -> Self {
        if W <= 3 {
            return self - Self::of(cell);
        }
        self.0[cell.index() / 64] &= !(1 << (cell.0 % 64));
        self
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        let (mut any, mut word) = (0, 0);
        while word < W {
            any |= self.0[word];
            word += 1;
        }
        any == 0
    }

    #[inline(always)]
    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> u32 {
        let (mut count, mut word) = (0, 0);
        while word < W {
            count += self.0[word].count_ones();
            word += 1;
        }
        count
    }

    #[inline(always)]
    pub(crate) fn filter(self, mut keep: impl FnMut(Cell) -> bool) -> Self {
        let mut kept = Self::EMPTY;
        for cell in self {
            if keep(cell) {
                kept = kept.with(cell);
            }
        }
        kept
    }
}

macro_rules! word_by_word {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $op for CellSet<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                let mut word = 0;
                while word < W {
                    let ($a, $b) = (self.0[word], other.0[word]);
                    self.0[word] = $word;
                    word += 1;
                }
                self
            }
        }

        impl<const W: usize> $assign for CellSet<W> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

word_by_word!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
word_by_word!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
word_by_word!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl<const W: usize> FromIterator<Cell> for CellSet<W> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}

pub(crate) struct Members<const W: usize> {
    words: [u64; W],
    word: usize,
    rest: u64,
}

impl<const W: usize> IntoIterator for CellSet<W> {
    type Item = Cell;
    type IntoIter = Members<W>;

    #[inline(always)]
    fn into_iter(self) -> Members<W> {
        Members { words: self.0, word: 0, rest: self.0[0] }
    }
}

impl<const W: usize> Iterator for Members<W> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        while self.rest == 0 {
            self.word += 1;
            if self.word >= W {
                return None;
            }
            self.rest = self.words[self.word];
        }
        let bit = self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(Cell((self.word * 64 + bit) as u16))
    }
}

/// A list of sets whose width is known only at run time.
#[derive(Clone, Debug, Default)]
pub(crate) struct CellSets {
    width: usize,
    words: Vec<u64>,
}

impl CellSets {
    pub(crate) fn new(count: usize, width: usize) -> CellSets {
        CellSets { width, words: vec![0; count * width] }
    }

    #[inline(always)]
    pub(crate) fn get<const W: usize>(&self, index: usize) -> CellSet<W> {
        CellSet(self.words.as_chunks().0[index])
    }

    #[inline(always)]
    pub(in crate::rules) fn has(&self, index: usize, cell: Cell) -> bool {
        self.words[index * self.width + cell.index() / 64] >> (cell.0 % 64) & 1 == 1
    }

    pub(crate) fn insert(&mut self, index: usize, cell: Cell) {
        self.words[index * self.width + cell.index() / 64] |= 1 << (cell.0 % 64);
    }

    #[inline(always)]
    pub(in crate::rules) fn toggle(&mut self, index: usize, cell: Cell) {
        self.words[index * self.width + cell.index() / 64] ^= 1 << (cell.0 % 64);
    }
}

impl<const W: usize> FromIterator<CellSet<W>> for CellSets {
    fn from_iter<I: IntoIterator<Item = CellSet<W>>>(sets: I) -> CellSets {
        CellSets { width: W, words: sets.into_iter().flat_map(|set| set.0).collect() }
    }
}
