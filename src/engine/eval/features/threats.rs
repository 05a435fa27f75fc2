//! The features of pieces that an enemy could capture at a profit.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::FeatureCounter;
use crate::engine::eval::piece_values::PieceClass;
use crate::engine::eval::tally::Tally;
use crate::engine::eval::terms::{PieceTerm, Term, slot};

impl<const W: usize> FeatureCounter<'_, W> {
    /// Counts the player's pieces that are *hanging* (attacked and not guarded) or *outranked* (attacked by
    /// a cheaper class of piece), and the pawns that are guarded.
    #[inline(always)]
    pub(super) fn count_threats(&self, tally: &mut impl Tally) {
        let own = self.own;
        let enemy_attacks = self.map.attacks_against(self.player);
        let pawns = self.map.pawn_structure.pawns[self.player.index()];
        let hanging_cells = enemy_attacks.once - own.guarded.once;

        if let Some(pawn_kind) = self.evaluator.pawn_kind {
            let pawn = self.evaluator.kind(pawn_kind);
            let hanging_pawns = (pawns & hanging_cells).len() as i32;
            let guarded_pawns = (pawns & own.guarded.once).len() as i32;
            tally.add_for_kind(pawn, PieceTerm::Hanging, self.turn_slot(), hanging_pawns);
            tally.add_for_kind(pawn, PieceTerm::Guarded, slot::ONLY, guarded_pawns);
        }

        // A cell on which any officer is outranked is one on which a major piece would be.
        let risky_cells = hanging_cells | enemy_attacks.by_cheaper_class[PieceClass::Major.index()];
        let mut threatened_pieces = 0;
        for cell in (own.cells - pawns) & risky_cells {
            let Some(piece) = self.position.piece_on(cell) else {
                continue;
            };
            let kind = self.evaluator.kind(piece.kind);
            let is_hanging = hanging_cells.contains(cell);
            let is_outranked = enemy_attacks.by_cheaper_class[kind.class.index()].contains(cell);
            tally.add_for_kind_if(kind, PieceTerm::Hanging, self.turn_slot(), is_hanging);
            tally.add_for_kind_if(kind, PieceTerm::Outranked, self.turn_slot(), is_outranked);
            if is_hanging || is_outranked {
                threatened_pieces += 1;
            }
        }

        // One move saves only one piece.
        let forked_pieces = i32::max(threatened_pieces - 1, 0);
        tally.add(Term::Forked, self.turn_slot(), forked_pieces);
    }
}
