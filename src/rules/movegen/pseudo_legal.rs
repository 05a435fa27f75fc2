//! Short cuts for a search, which seldom needs all the legal moves.

use super::Scope;
use super::pins::CheckInfo;
use crate::rules::{CellSet, Move, Position};

impl Position {
    /// The moves of the pieces on these cells, which may leave the king attacked. It is only for a
    /// variant in which nothing else can forbid a piece's move, or add one but castling.
    pub(crate) fn push_pseudo_legal_moves<const W: usize>(
        &self,
        origins: CellSet<W>,
        scope: Scope,
        moves: &mut Vec<Move>,
    ) {
        if let Some(table) = self.variant.attack_tables.move_table::<W>() {
            table.generate::<true>(self, origins.to_bits(), 0, scope, moves);
        } else {
            let occupied = self.occupied::<W>();
            let (check_info, enemies) =
                (CheckInfo::without_king(self, occupied), occupied - self.cells_of(self.turn()));
            for from in origins {
                self.generate_for::<W, true>(from, scope, &check_info, (enemies, occupied), moves);
            }
        }
        if scope == Scope::All
            && self.variant.has_castling()
            && self.king(self.turn()).is_some_and(|king| origins.has(king))
        {
            moves.extend(self.castlings());
        }
    }

    /// Whether some double step may still be answered.
    pub(crate) fn has_en_passant_right(&self) -> bool {
        self.state.en_passant_rights.iter().any(Option::is_some)
    }

    /// Quicker than counting them, since mostly the king can move.
    pub(crate) fn has_legal_move(&self) -> bool {
        let king = self.king(self.turn()).filter(|&king| self.freezer_of(king).is_none());
        let mut moves = Vec::with_capacity(32);
        if let Some((from, piece)) = king.and_then(|king| Some((king, self.piece_on(king)?))) {
            self.push_piece_moves(from, piece, &mut moves);
        }
        moves.into_iter().any(|mv| self.test_move(mv).is_ok()) || self.count_moves() > 0
    }
}
