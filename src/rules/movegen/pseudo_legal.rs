//! Short cuts for a search, which seldom needs all the legal moves of a position.
//!
//! A *pseudo-legal* move follows its piece's move rules, but may leave the king attacked. Such moves
//! are cheaper to generate, and the search need test only those that it actually plays.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::Scope;
use super::piece_moves::{PLAIN_RULES, TargetMasks};
use super::pins::CheckInfo;
use super::sliders::WIDE_BOARD;
use crate::rules::{CellSet, Move, Position};

/// How many moves the list of a king's moves has space for. A king on a cubic board has up to 26.
const KING_MOVES_CAPACITY: usize = 32;

impl Position {
    /// Appends the pseudo-legal moves within `scope` of the pieces on `origins` to `moves`.
    ///
    /// This is only right for a variant in which nothing but the king's safety can forbid a piece's
    /// move, and nothing but castling can add one.
    pub(crate) fn push_pseudo_legal_moves<const W: usize>(
        &self,
        origins: CellSet<W>,
        scope: Scope,
        moves: &mut Vec<Move>,
    ) {
        if let Some(table) = self.variant.attack_tables.move_table::<W>() {
            let no_king_danger = 0;
            // The code for a wide board is right for a narrow one too.
            table.generate::<WIDE_BOARD>(self, origins.to_bits(), no_king_danger, scope, moves);
        } else {
            let occupied = self.occupied::<W>();
            let check_info = CheckInfo::allowing_all_moves(self, occupied);
            let masks = TargetMasks { capturable: occupied - self.cells_of(self.turn()), closed: occupied };
            for from in origins {
                self.generate_piece_moves::<W, PLAIN_RULES>(from, scope, &check_info, &masks, moves);
            }
        }

        // Castling counts as a move of the king.
        if scope == Scope::All
            && self.variant.has_castling()
            && self.king(self.turn()).is_some_and(|king| origins.contains(king))
        {
            moves.extend(self.legal_castlings());
        }
    }

    /// Returns whether some double step may still be answered en passant.
    pub(crate) fn has_en_passant_right(&self) -> bool {
        self.state.en_passant_rights.iter().any(Option::is_some)
    }

    /// Returns whether the player to move has a legal move. This is quicker than counting the moves,
    /// since usually the king has one.
    pub(crate) fn has_legal_move(&self) -> bool {
        self.can_king_move() || self.count_moves() > 0
    }

    /// Returns whether the king of the player to move has a move to a safe cell, castling aside.
    fn can_king_move(&self) -> bool {
        let Some(king) = self.king(self.turn()) else { return false };
        if self.freezer_of(king).is_some() {
            return false;
        }
        let Some(king_piece) = self.piece_on(king) else { return false };

        let mut moves = Vec::with_capacity(KING_MOVES_CAPACITY);
        self.push_piece_moves(king, king_piece, &mut moves);
        moves.into_iter().any(|mv| self.test_legality(mv).is_ok())
    }
}
