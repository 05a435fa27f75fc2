//! The description of a kind of piece: its moves and its traits.
//!
//! A variant file's `role` (king, officer or pawn) does not appear here, since it only sets defaults for the
//! traits.

use super::{MoveRule, Region};
use crate::rules::{Kind, Vector};

/// The moves and traits that all pieces of one [`Kind`] share.
#[derive(Debug)]
pub(crate) struct PieceType {
    /// The capital letter that stands for the piece in files and in notation.
    pub letter: char,
    pub name: String,
    /// The name of the model that the piece is drawn with. A model of that name need not exist.
    pub model: String,
    /// The piece's value in pawns, for the material balance.
    pub value: u8,
    pub move_rules: Vec<MoveRule>,
    /// Whether any of the move rules captures from afar, without moving the piece.
    pub(in crate::rules) captures_remotely: bool,
    /// Whether the piece is a king, which may not be left in check.
    pub is_royal: bool,
    /// Whether the piece is a pawn: its moves are written without its letter, and it is the unit of material.
    pub is_pawn: bool,
    /// Whether the piece may take a double step on its first move, and capture en passant if the variant
    /// allows that.
    pub has_double_step: bool,
    /// Whether the piece's moves restart the count of the fifty-move rule.
    pub resets_clock: bool,
    /// Whether a player who has no piece of this kind left has lost.
    pub is_vital: bool,
    /// The cells on which the piece freezes enemies, as offsets from its own cell, as White sees them. A
    /// frozen piece cannot move and attacks nothing.
    pub freeze_offsets: Vec<Vector>,
    /// The kinds that the piece may promote to, the most valuable first.
    pub promotions: Vec<Kind>,
    /// The cells where the piece promotes, or `None` if it uses the promotion zone of its army.
    pub(in crate::rules) promotion_zone: Option<Region>,
}

impl PieceType {
    /// Returns whether the piece is neither a king nor a pawn.
    pub(crate) fn is_officer(&self) -> bool {
        !self.is_royal && !self.is_pawn
    }
}
