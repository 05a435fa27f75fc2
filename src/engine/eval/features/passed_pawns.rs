//! The features of passed pawns that depend on other pieces, and so cannot be cached with the pawn structure.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::FeatureCounter;
use crate::engine::eval::tally::Tally;
use crate::engine::eval::terms::{Term, slot};
use crate::rules::Cell;

/// A king farther than this many steps from a pawn's stop counts as being just this far.
const MAX_KING_DISTANCE: i32 = 5;

/// The distance from a pawn's stop, in steps, at which a king is neither a gain nor a loss.
const NEUTRAL_KING_DISTANCE: i32 = 3;

impl<const W: usize> FeatureCounter<'_, W> {
    /// Counts, for each of the player's passed pawns that is near promotion, whether it can advance and how
    /// near the kings are to its *stop*: the next cell on its path.
    #[inline(always)]
    pub(super) fn count_passed_pawns(&self, tally: &mut impl Tally) {
        let pawn_paths = self.evaluator.geometry.pawn_paths(self.player);
        let attacked = &self.map.attacks_against(self.player).once;
        let enemy = self.map.main_enemy(self.player);

        for cell in self.map.pawn_structure.passed & self.own.cells {
            let distance_slot = pawn_paths.distance_slot(cell);
            let stop = pawn_paths.stop(cell);
            let is_far_from_promotion = distance_slot >= Term::PassedFree.slot_count();
            if is_far_from_promotion {
                continue;
            }

            // `&` in place of `&&` spares the processor a branch.
            let can_advance = !self.map.occupied.contains(stop) & !attacked.contains(stop);
            tally.add_if(Term::PassedFree, distance_slot, can_advance);

            let (Some(own_king), Some(enemy_king)) = (self.own.king, enemy.king) else {
                continue;
            };
            tally.add(Term::PassedOwnKing, distance_slot, self.king_distance_from_stop(own_king, stop));
            tally.add(Term::PassedEnemyKing, distance_slot, self.king_distance_from_stop(enemy_king, stop));

            if enemy.non_pawn_material == 0 {
                let pawn_moves = distance_slot as i32 + 1;
                let outruns_king = self.outruns_king(pawn_moves, pawn_paths.promotion_cell(cell), enemy_king);
                tally.add_if(Term::Unstoppable, slot::ONLY, outruns_king);
            }
        }
    }

    /// Returns how many steps farther than the neutral distance a king is from a pawn's stop.
    #[inline(always)]
    fn king_distance_from_stop(&self, king: Cell, stop: Cell) -> i32 {
        self.evaluator.geometry.distance(king, stop).min(MAX_KING_DISTANCE) - NEUTRAL_KING_DISTANCE
    }

    /// The rule of the square: whether a pawn that needs `pawn_moves` promotes before the king gets there.
    #[inline(always)]
    fn outruns_king(&self, pawn_moves: i32, promotion_cell: Cell, enemy_king: Cell) -> bool {
        let king_moves = self.evaluator.geometry.distance(enemy_king, promotion_cell);
        let king_head_start = if self.is_to_move { 0 } else { 1 };
        king_moves > pawn_moves + king_head_start
    }
}
