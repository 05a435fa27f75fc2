//! Sets of cells as bits, for boards of up to 128 cells. A cube of five cells a side has 125.

/// A set of cells, in which bit `n` stands for the cell with the number `n`.
pub(super) type Bitboard = u128;

/// Returns the set that holds only this cell.
#[inline(always)]
pub(super) fn single_cell(cell: usize) -> Bitboard {
    1 << cell
}

/// Returns whether the set holds the cell.
#[inline(always)]
pub(super) fn contains(set: Bitboard, cell: usize) -> bool {
    (set >> cell) & 1 == 1
}

/// Returns the cells of the set, the lowest first.
#[inline(always)]
pub(super) fn cells_in(set: Bitboard) -> CellIter {
    CellIter { remaining: set }
}

/// The iterator that [`cells_in`] returns.
pub(super) struct CellIter {
    remaining: Bitboard,
}

impl Iterator for CellIter {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.remaining == 0 {
            return None;
        }
        let lowest_cell = self.remaining.trailing_zeros() as usize;
        // This clears the lowest bit.
        self.remaining &= self.remaining.wrapping_sub(1);
        Some(lowest_cell)
    }
}
