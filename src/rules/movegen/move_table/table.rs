//! The layout of the move table, and the look-ups in it.

use crate::rules::movegen::sliders::{NARROW_BOARD, WIDE_BOARD, follow_ray_masks};
use crate::rules::{Cell, EnPassantRight, Kind, Piece};

/// The number of 64-bit words in a set of cells on the boards that can have a move table.
pub(in crate::rules) const MOVE_TABLE_WORDS: usize = 2;

/// How many values [`piece_index`] can take: all those of a byte.
pub(super) const PIECE_INDEX_COUNT: usize = 256;

/// The moves of every piece from every cell. A piece has a *row* of entries, one for each cell.
#[derive(Debug)]
pub(in crate::rules) struct MoveTable {
    /// For each [`piece_index`], the index in `entries` at which the piece's row begins.
    pub(super) row_starts: [u32; PIECE_INDEX_COUNT],
    pub(super) entries: Vec<MoveEntry>,
    /// The ray masks of all rows, in the layout that [`follow_ray_masks`] reads.
    pub(super) ray_masks: Vec<u128>,
    /// The board has more than 64 cells, so its bitboards do not fit a `u64`.
    pub is_wide: bool,
}

/// The moves of one piece from one cell. It fills exactly one cache line of 64 bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct MoveEntry {
    /// The cells on which the piece captures by a leap.
    pub leap_attacks: u128,
    /// The cells to which the piece leaps without capturing.
    pub quiet_leaps: u128,
    /// The cells that the piece attacks on an empty board, by leaps and rides.
    pub pseudo_attacks: u128,
    /// The piece's double step, if it has one: the cell that is skipped, and the pawn's new cell.
    pub double_step: Option<EnPassantRight>,
    /// The index in [`MoveTable::ray_masks`] at which its rays begin, or `None` if it has no rides.
    pub first_ray_mask: Option<u32>,
    /// The fields above give all of the piece's moves. If not, a slower generator must take over.
    pub is_complete: bool,
}

impl MoveTable {
    /// Returns the cells that `piece` attacks from `from`, whoever stands on them.
    #[inline(always)]
    pub(in crate::rules) fn attacks(&self, piece: Piece, from: Cell, occupied: u128) -> u128 {
        let entry = self.entry(piece, from);
        let rides = if self.is_wide {
            self.rides::<WIDE_BOARD>(entry, occupied)
        } else {
            self.rides::<NARROW_BOARD>(entry, occupied)
        };
        entry.leap_attacks | rides
    }

    /// Returns the entry for `piece` on `from`.
    #[inline(always)]
    pub(super) fn entry(&self, piece: Piece, from: Cell) -> &MoveEntry {
        let row_start = self.row_starts[piece_index(piece)] as usize;
        &self.entries[row_start + from.index()]
    }

    /// Returns the cells on the rides of `entry`, up to and including the first `occupied` cell of each.
    #[inline(always)]
    pub(super) fn rides<const WIDE: bool>(&self, entry: &MoveEntry, occupied: u128) -> u128 {
        match entry.first_ray_mask {
            Some(start) => follow_ray_masks::<WIDE>(&self.ray_masks[start as usize..], occupied),
            None => 0,
        }
    }
}

/// Returns the index of `piece` in [`MoveTable::row_starts`].
///
/// The piece is packed into one byte: its owner in bits 6 and 7, its kind in bits 1 to 5, and whether
/// it is unmoved in bit 0. A byte cannot be out of bounds there, so the compiler checks no bound.
#[inline(always)]
pub(super) fn piece_index(piece: Piece) -> usize {
    let Kind(kind_number) = piece.kind;
    let owner_bits = (piece.owner as u8) << 6;
    let kind_bits = kind_number << 1;
    let unmoved_bit = u8::from(piece.unmoved);
    usize::from(owner_bits | kind_bits | unmoved_bit)
}
