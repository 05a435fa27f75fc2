//! The evaluation of one position, as the search calls it at every node.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::attack_map::AttackMap;
use super::evaluator::Evaluator;
use super::features::FeatureCounter;
use super::scale_factor::FULL_SCALE;
use super::tally::ScoreTally;
use super::tapered::MIDDLE_GAME_PHASE;
use crate::rules::{Player, Position};

/// Every evaluation lies strictly within plus and minus this many centipawns. A score beyond means mate.
pub(crate) const EVAL_LIMIT: i32 = 28_000;

/// The bonus for outliving one of two opponents, in centipawns.
const SURVIVAL_BONUS: i32 = 600;

impl Evaluator {
    /// Returns how far `root_player` is ahead of their opponent, or of the mean of two, in centipawns.
    ///
    /// `root_opponents` is the number of opponents who were still in the game at the root of the search:
    /// 1 or 2. Without `with_threats`, the terms for pieces that can be captured are left out.
    #[inline(always)]
    pub(crate) fn evaluate<const W: usize>(
        &self,
        position: &Position,
        map: &AttackMap<W>,
        (root_player, root_opponents): (Player, i32),
        with_threats: bool,
    ) -> i32 {
        let phase = self.game_phase(map);

        let mut own_score = 0;
        let mut opponents_total = 0;
        let mut opponents_left = 0;
        for &player in self.variant.players() {
            if position.is_out(player) {
                continue;
            }
            let mut tally = ScoreTally::new(self);
            FeatureCounter::new(self, position, map, player).count_all(with_threats, &mut tally);
            let score = tally.score.blend(phase) + self.mop_up_score(map, player).unwrap_or(0);
            if player == root_player {
                own_score = score;
            } else {
                opponents_total += score;
                opponents_left += 1;
            }
        }

        // The shift divides by 1 or by 2, more quickly than a division would.
        let opponents_mean = opponents_total >> (root_opponents - 1);
        let opponents_outlived = root_opponents - opponents_left;
        let mut lead = own_score - opponents_mean + opponents_outlived * SURVIVAL_BONUS;
        if root_opponents == 1 {
            lead = self.scale_down_if_drawish(lead, map, root_player);
        }
        fade_towards_fifty_move_draw(lead.clamp(1 - EVAL_LIMIT, EVAL_LIMIT - 1), position)
    }

    /// Returns the game phase: [`MIDDLE_GAME_PHASE`] while all the officers are there, falling to 0 as they
    /// are captured.
    #[inline(always)]
    pub(super) fn game_phase<const W: usize>(&self, map: &AttackMap<W>) -> i32 {
        let at_start = self.start_non_pawn_material * self.variant.players().len() as i32;
        let [white, black, red] = &map.sides;
        let remaining = white.non_pawn_material + black.non_pawn_material + red.non_pawn_material;
        // Promotions can raise the material above what it was at the start.
        let remaining = remaining.min(at_start);
        (MIDDLE_GAME_PHASE as f32 * remaining as f32 / at_start as f32) as i32
    }

    /// Shrinks the `lead` of `player` over their one opponent, if the side that is ahead can hardly mate.
    #[inline(always)]
    fn scale_down_if_drawish<const W: usize>(&self, lead: i32, map: &AttackMap<W>, player: Player) -> i32 {
        let mut ahead = map.side(player);
        let mut behind = map.main_enemy(player);
        if lead < 0 {
            std::mem::swap(&mut ahead, &mut behind);
        }
        lead * self.scale_factor(ahead, behind) / FULL_SCALE
    }
}

/// Shrinks a lead evenly to a half as the fifty-move draw nears, which urges the leader to make progress.
#[inline(always)]
fn fade_towards_fifty_move_draw(lead: i32, position: &Position) -> i32 {
    let turn_limit = position.quiet_turn_limit();
    let turns_used = position.quiet_turns().min(turn_limit) as i32;
    let turns_to_fade_out = 2 * turn_limit as i32;
    lead * (turns_to_fade_out - turns_used) / turns_to_fade_out
}
