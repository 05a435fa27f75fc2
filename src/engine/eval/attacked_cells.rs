//! Sets of attacked cells that also tell how often, and by how cheap a piece, each cell is attacked.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::piece_values::PieceClass;
use crate::rules::CellSet;

/// The cells that a group of pieces attacks.
#[derive(Clone, Copy)]
pub(super) struct AttackedCells<const W: usize> {
    /// The cells that at least one of the pieces attacks.
    pub once: CellSet<W>,
    /// The cells that at least two of the pieces attack.
    pub twice: CellSet<W>,
}

impl<const W: usize> AttackedCells<W> {
    pub(super) const NONE: Self = AttackedCells { once: CellSet::EMPTY, twice: CellSet::EMPTY };

    /// Adds the attacks of one more piece.
    #[inline(always)]
    pub(super) fn add(&mut self, attacks: CellSet<W>) {
        self.twice |= self.once & attacks;
        self.once |= attacks;
    }
}

/// The cells that all the pieces of one player attack, or those of two players together.
#[derive(Clone, Copy)]
pub(super) struct SideAttacks<const W: usize> {
    /// Indexed by [`PieceClass`]: the cells that a piece of some cheaper class attacks. For the king's class
    /// it is every attacked cell.
    pub by_cheaper_class: [CellSet<W>; PieceClass::COUNT],
    /// The cells that at least one piece attacks.
    pub once: CellSet<W>,
    /// The cells that at least two pieces attack.
    pub twice: CellSet<W>,
}

impl<const W: usize> SideAttacks<W> {
    pub(super) const NONE: Self = SideAttacks {
        by_cheaper_class: [CellSet::EMPTY; PieceClass::COUNT],
        once: CellSet::EMPTY,
        twice: CellSet::EMPTY,
    };

    /// Replaces the sets, given what the side attacks in all and what each class of its pieces attacks.
    #[inline(always)]
    pub(super) fn set(&mut self, attacked: &AttackedCells<W>, by_class: &[CellSet<W>; PieceClass::COUNT]) {
        // Nothing is cheaper than a pawn, so the first set stays empty.
        for class in PieceClass::Minor.index()..PieceClass::King.index() {
            let class_below = class - 1;
            self.by_cheaper_class[class] = self.by_cheaper_class[class_below] | by_class[class_below];
        }
        self.by_cheaper_class[PieceClass::King.index()] = attacked.once;
        self.once = attacked.once;
        self.twice = attacked.twice;
    }

    /// Adds the attacks of another player.
    #[inline(always)]
    pub(super) fn merge(&mut self, other: &Self) {
        for class in 0..PieceClass::COUNT {
            self.by_cheaper_class[class] |= other.by_cheaper_class[class];
        }
        self.twice |= other.twice | (self.once & other.once);
        self.once |= other.once;
    }
}
