//! Mop-up evaluation: how to finish a game that is won, which no tuner can learn from results.
//!
//! A player who is far behind and has little left is penalised for a king near a corner, with few flight
//! cells, and with enemies close by. That leads the winner's search towards a mate, or a last capture, that
//! lies beyond its horizon.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::attack_map::AttackMap;
use super::evaluator::Evaluator;
use super::geometry::MAX_CENTRALITY;
use super::piece_values::{PAWN_VALUE, PieceClass};
use super::side_map::SideMap;
use crate::rules::{CellSet, Player};

/// The penalty for standing in a corner rather than in the centre, in centipawns.
const CORNER_PENALTY: i32 = 160;

/// The penalty for each flight cell that is lost, in centipawns.
const LOST_FLIGHT_PENALTY: i32 = 8;

/// The penalty for each step that the enemy king comes nearer, in centipawns.
const KING_APPROACH_PENALTY: i32 = 25;

/// The penalty for each step that an enemy officer comes nearer, in centipawns.
const OFFICER_APPROACH_PENALTY: i32 = 6;

/// An attacker gains nothing by coming nearer than this many steps, where a king could capture it.
const IDEAL_ATTACKER_DISTANCE: i32 = 2;

impl Evaluator {
    /// Returns the mop-up score of a player who is lost, in centipawns, or `None` if they are not lost.
    #[inline(always)]
    pub(super) fn mop_up_score<const W: usize>(&self, map: &AttackMap<W>, player: Player) -> Option<i32> {
        let own = map.side(player);
        let has_a_third_of_the_officers = 3 * own.non_pawn_material >= self.start_non_pawn_material;
        if has_a_third_of_the_officers {
            return None;
        }

        let enemy = map.main_enemy(player);
        let is_far_behind = enemy.non_pawn_material > own.non_pawn_material
            && enemy.material > 2 * own.material + 2 * PAWN_VALUE;
        if !is_far_behind {
            return None;
        }
        Some(self.score_hunted_piece(own, enemy, map.attacks_against(player).once))
    }

    /// Scores how freely the loser's king stands, or their best piece if they have no king.
    ///
    /// Each part is measured from the loser's best case, so that starting the mop-up never costs the winner
    /// anything. `attacked` is the cells that the loser's enemies attack.
    #[inline(never)]
    fn score_hunted_piece<const W: usize>(
        &self,
        loser: &SideMap<W>,
        winner: &SideMap<W>,
        attacked: CellSet<W>,
    ) -> i32 {
        // The cell breaks ties, since the order of the list depends on the moves that led here.
        let hunted =
            loser.pieces.iter().max_by_key(|info| (info.class, self.kind(info.piece.kind).value, info.cell));
        let Some(hunted) = hunted else {
            return 0;
        };

        let centrality = i32::from(self.geometry.centrality[hunted.cell.index()]);
        let corner_penalty = CORNER_PENALTY * (MAX_CENTRALITY - centrality) / (2 * MAX_CENTRALITY);

        let flight_count = (hunted.attacks - loser.cells - attacked).len() as i32;
        let best_flight_count = (2.0 * self.kind(hunted.piece.kind).mean_mobility) as i32;
        let flight_penalty = LOST_FLIGHT_PENALTY * (best_flight_count - flight_count);

        let mut approach_penalty = 0;
        for attacker in &winner.pieces {
            let penalty_per_step = match attacker.class {
                PieceClass::Pawn => continue,
                PieceClass::King => KING_APPROACH_PENALTY,
                _ => OFFICER_APPROACH_PENALTY,
            };
            let distance = self.geometry.distance(hunted.cell, attacker.cell).max(IDEAL_ATTACKER_DISTANCE);
            approach_penalty += penalty_per_step * (self.geometry.diameter - distance);
        }

        -(corner_penalty + flight_penalty + approach_penalty)
    }
}
