//! The values of the pieces. The aids and the coach look them up here, and nowhere else.
//!
//! A piece is worth the `value` in its variant's file, which is a whole number of [`Pawns`]. The engine
//! does not use these values: it has estimates of its own, in centipawns, and its scores count more than
//! material. The two units have different types, and [`Pawns::to_nominal_centipawns`] is the only conversion
//! between them.

use std::ops::{Add, AddAssign, Sub, SubAssign};

use crate::engine::eval::PAWN_VALUE;
use crate::rules::{Cell, Kind, Move, Player, Position, Variant};

/// An amount of material, in pawns, by the values in the variant's file. A loss is negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pawns {
    count: i32,
}

impl Pawns {
    /// No material.
    pub(crate) const ZERO: Pawns = Pawns { count: 0 };

    /// More than any piece is worth. It is only for comparing, since a sum with it would overflow.
    const PRICELESS: Pawns = Pawns { count: i32::MAX };

    /// Converts this amount to the unit of an engine score, at the engine's value of a pawn.
    ///
    /// The result is only nominal. The engine may value a piece quite differently from the variant's file,
    /// so a comparison with one of its scores must leave a wide margin.
    pub(crate) fn to_nominal_centipawns(self) -> i32 {
        self.count * PAWN_VALUE
    }
}

/// Returns the value of a kind of piece, as the variant's file gives it.
pub(super) fn piece_value(variant: &Variant, kind: Kind) -> Pawns {
    Pawns { count: i32::from(variant.piece(kind).value) }
}

/// Returns the value of the piece that `mv` captures, or zero if it captures nothing.
pub(crate) fn captured_value(position: &Position, mv: Move) -> Pawns {
    match position.captured_by(mv) {
        Some(victim) => piece_value(position.variant(), victim.kind),
        None => Pawns::ZERO,
    }
}

/// Returns what is at stake if the piece on `cell` is attacked: its value, or zero if the cell is empty.
///
/// A king counts for more than any other piece, so the result is for comparing and not for adding up.
pub(crate) fn value_at_stake(position: &Position, cell: Cell) -> Pawns {
    if is_king(position, cell) {
        return Pawns::PRICELESS;
    }
    match position.piece_on(cell) {
        Some(piece) => piece_value(position.variant(), piece.kind),
        None => Pawns::ZERO,
    }
}

/// Returns whether a king stands on `cell`: either one that is checkmated, or one that is captured like any
/// other piece, whereupon its owner loses the game.
pub(crate) fn is_king(position: &Position, cell: Cell) -> bool {
    let Some(piece) = position.piece_on(cell) else {
        return false;
    };
    let variant = position.variant();
    variant.piece(piece.kind).is_royal || variant.sole_vital_kind() == Some(piece.kind)
}

/// Returns the player's material less that of all the others. Pieces in reserve count too.
pub(crate) fn material_balance(position: &Position, player: Player) -> Pawns {
    let variant = position.variant();
    let mut balance = Pawns::ZERO;
    let mut add_to_balance = |owner: Player, value: Pawns| {
        if owner == player {
            balance += value;
        } else {
            balance -= value;
        }
    };

    for (_cell, piece) in position.pieces() {
        add_to_balance(piece.owner, piece_value(variant, piece.kind));
    }
    for (owner, kind, number_held) in position.reserves() {
        let value_of_one = piece_value(variant, kind);
        let value_of_all = Pawns { count: value_of_one.count * i32::from(number_held) };
        add_to_balance(owner, value_of_all);
    }
    balance
}

impl Add for Pawns {
    type Output = Pawns;

    fn add(self, other: Pawns) -> Pawns {
        Pawns { count: self.count + other.count }
    }
}

impl Sub for Pawns {
    type Output = Pawns;

    fn sub(self, other: Pawns) -> Pawns {
        Pawns { count: self.count - other.count }
    }
}

impl AddAssign for Pawns {
    fn add_assign(&mut self, other: Pawns) {
        self.count += other.count;
    }
}

impl SubAssign for Pawns {
    fn sub_assign(&mut self, other: Pawns) {
        self.count -= other.count;
    }
}
