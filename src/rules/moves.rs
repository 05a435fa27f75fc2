//! The encoding of a move in 32 bits.
//!
//! A [`Move`] only names a move. What the move does to the board is worked out by
//! [`super::Position::edits`].
//!
//! | bits | field |
//! | --- | --- |
//! | 0 to 11 | the destination cell |
//! | 12 to 23 | the origin: a cell, the kind of a dropped piece, or the plate that a platform leaves |
//! | 24 to 28 | the kind that the piece promotes to, plus 1; or 0 for no promotion |
//! | 29 to 31 | the [`MoveType`] |
//!
//! A *platform* is a small board that the players can move, and a *plate* is a place where it can stand.

use std::fmt;

use super::{Cell, Kind, PlateId};

/// The lowest bit of the origin field.
const ORIGIN_SHIFT: u32 = 12;

/// The lowest bit of the promotion field.
const PROMOTION_SHIFT: u32 = 24;

/// The lowest bit of the type field.
const TYPE_SHIFT: u32 = 29;

/// Selects the 12 bits of a destination or an origin, once they are shifted to the bottom.
const CELL_MASK: u32 = 0xfff;

/// Selects the 5 bits of the promotion field, once they are shifted to the bottom.
const PROMOTION_MASK: u32 = 0x1f;

/// A move. It has a meaning only in the position that it came from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u32);

/// Where a move starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    /// The piece on this cell moves.
    Cell(Cell),
    /// A piece of this kind is dropped from the player's reserve.
    Reserve(Kind),
    /// The platform (a small movable board) that stands on this plate moves.
    Platform(PlateId),
}

impl Origin {
    /// Returns the cell where the move starts, or `None` for a drop or a platform's move.
    pub(crate) fn cell(self) -> Option<Cell> {
        match self {
            Origin::Cell(cell) => Some(cell),
            Origin::Reserve(_) | Origin::Platform(_) => None,
        }
    }
}

/// Tells ordinary moves from the special ones. A promotion is no type of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveType {
    /// An ordinary move or capture.
    Normal,
    /// A piece from the reserve is put on an empty cell.
    Drop,
    /// A pawn advances two cells with its first move.
    DoubleStep,
    /// A pawn captures en passant. The destination is the cell that the victim has skipped.
    EnPassant,
    /// The king castles. The origin and the destination are the king's.
    Castling,
    /// A piece captures without moving. The destination is the victim's cell.
    Remote,
    /// A platform moves to another plate. The destination is the cell where the piece on the platform
    /// arrives, or the first cell of the new plate if the platform is empty.
    Platform,
}

impl Move {
    /// Creates a move of this type without a promotion.
    #[inline(always)]
    pub(super) fn new(from: Cell, to: Cell, move_type: MoveType) -> Move {
        Move::from_fields(move_type, from.0, to)
    }

    /// Creates the ordinary move, the drop or the platform's move that leads from `from` to `to`, without
    /// a promotion.
    #[inline(always)]
    pub(crate) fn plain(from: Origin, to: Cell) -> Move {
        match from {
            Origin::Cell(Cell(cell)) => Move::from_fields(MoveType::Normal, cell, to),
            Origin::Reserve(Kind(kind)) => Move::from_fields(MoveType::Drop, kind.into(), to),
            Origin::Platform(PlateId(plate)) => Move::from_fields(MoveType::Platform, plate.into(), to),
        }
    }

    /// Packs a move. `origin` is the number of a cell, a kind or a plate, depending on `move_type`.
    #[inline(always)]
    fn from_fields(move_type: MoveType, origin: u16, to: Cell) -> Move {
        let type_bits = (move_type as u32) << TYPE_SHIFT;
        let origin_bits = u32::from(origin) << ORIGIN_SHIFT;
        let destination_bits = u32::from(to.0);
        Move(type_bits | origin_bits | destination_bits)
    }

    /// Returns the same move with this promotion. The move must not have a promotion yet.
    #[inline(always)]
    pub(super) fn with_promotion(self, promotion: Option<Kind>) -> Move {
        let promotion_field = match promotion {
            Some(Kind(kind)) => u32::from(kind) + 1,
            None => 0,
        };
        Move(self.to_bits() | (promotion_field << PROMOTION_SHIFT))
    }

    /// Returns the move's encoding. That is never 0, which would be a move from cell 0 to itself, so a
    /// table can store 0 for "no move".
    #[inline(always)]
    pub(crate) fn to_bits(self) -> u32 {
        self.0
    }

    /// Returns the move with this encoding, or `None` for 0. The move need not be legal in any position.
    #[inline(always)]
    pub(crate) fn from_bits(bits: u32) -> Option<Move> {
        if bits == 0 { None } else { Some(Move(bits)) }
    }

    /// Returns where the move starts.
    #[inline(always)]
    pub(crate) fn from(self) -> Origin {
        let origin_field = (self.to_bits() >> ORIGIN_SHIFT) & CELL_MASK;
        if self.is(MoveType::Drop) {
            Origin::Reserve(Kind(origin_field as u8))
        } else if self.is(MoveType::Platform) {
            Origin::Platform(PlateId(origin_field as u8))
        } else {
            Origin::Cell(Cell(origin_field as u16))
        }
    }

    /// Returns the cell where the piece ends. If the piece passes on to another cell after moving, as in
    /// Alice chess, this is that other cell. For a capture without moving, it is the victim's cell.
    #[inline(always)]
    pub fn to(self) -> Cell {
        Cell((self.to_bits() & CELL_MASK) as u16)
    }

    /// Returns the kind that the piece promotes to, or `None` if it does not promote.
    #[inline(always)]
    pub fn promotion(self) -> Option<Kind> {
        let promotion_field = ((self.to_bits() >> PROMOTION_SHIFT) & PROMOTION_MASK) as u8;
        // The field holds the kind plus 1, so the subtraction fails if there is no promotion.
        promotion_field.checked_sub(1).map(Kind)
    }

    /// Returns whether the move is of this type.
    #[inline(always)]
    pub(crate) fn is(self, move_type: MoveType) -> bool {
        let type_field = self.to_bits() >> TYPE_SHIFT;
        type_field == move_type as u32
    }
}

/// Shows the origin, the destination and the promotion instead of the bits.
impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Move").field(&self.from()).field(&self.to()).field(&self.promotion()).finish()
    }
}
