//! The castling rights of a variant, and the letters with which FEN names them.

use super::letter_for_owner;
use crate::rules::{Board, Cell, Player, Variant};

/// One of a variant's castlings, with the cells on which its king and its rook start.
#[derive(Clone, Copy)]
pub(super) struct CastlingRight {
    pub owner: Player,
    king: Cell,
    rook: Cell,
}

impl CastlingRight {
    /// Returns every castling of the variant, for all players.
    pub(super) fn all(variant: &Variant) -> impl Iterator<Item = CastlingRight> {
        variant.castling_cells().map(|(owner, [king, rook])| CastlingRight { owner, king, rook })
    }

    /// Finds the castling that a letter stands for: one of `KQkq`, or else the rook's file.
    pub(super) fn for_letter(variant: &Variant, letter: char) -> Option<CastlingRight> {
        if let Some(right) = CastlingRight::all(variant).find(|right| right.wing_letter() == letter) {
            return Some(right);
        }
        CastlingRight::all(variant).find(|right| right.rook_file_letter(&variant.board) == letter)
    }

    /// Returns the usual letter: `K` for the kingside or `Q` for the queenside, small for Black.
    pub(super) fn wing_letter(self) -> char {
        // Within a rank, the cells are numbered from the a-file on.
        let is_kingside = self.rook > self.king;
        let capital = if is_kingside { 'K' } else { 'Q' };
        letter_for_owner(self.owner, capital)
    }

    /// Returns the letter that Shredder-FEN, a dialect of FEN, uses: the rook's file, as a capital for White.
    fn rook_file_letter(self, board: &Board) -> char {
        let capital = board.file_letter(self.rook).to_ascii_uppercase();
        letter_for_owner(self.owner, capital)
    }

    /// Returns the cells on which the king and the rook start.
    pub(super) fn cells(self) -> [Cell; 2] {
        [self.king, self.rook]
    }
}
