//! The search among three players, in which the two opponents act as one side against the root player,
//! for whom the search is run.
//!
//! If both opponents chose freely, the search would see few of the root player's own moves, and would fear
//! plots that neither opponent has reason to join. So in each round only one opponent gets the *free move*,
//! which is any legal move. The other passes, captures a piece of the root player's, or answers a check.
//! This is close to Schadd and Winands's best-reply search. Only where a mate is at stake do both choose
//! freely.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::alpha_beta::NodeType;
use super::move_picker::{Candidate, Quiets};
use super::score::{INFINITE, Window, is_loss};
use super::searcher::Searcher;
use crate::engine::eval::EVAL_LIMIT;
use crate::rules::Move;

impl<const W: usize> Searcher<'_, W> {
    /// Returns whether an opponent is to move, and the other opponent comes next.
    #[inline]
    pub(super) fn is_first_opponent_to_move(&self) -> bool {
        self.shared.has_two_opponents()
            && !self.is_root_player_to_move()
            && self.position.next_after(self.position.turn()) != self.shared.root_player
    }

    /// Returns whether an opponent is to move, and the other opponent has just had the round's free move.
    /// After a pass by the other, the answer is no.
    #[inline]
    pub(super) fn is_second_opponent_to_move(&self) -> bool {
        if !self.shared.has_two_opponents() || self.is_root_player_to_move() {
            return false;
        }
        match self.stack[self.ply - 1].current_move {
            Some(previous_move) => self.history.player(previous_move) != self.shared.root_player,
            None => false,
        }
    }

    /// Lets the opponent to move pass, and returns the opponents' score as `search_child` finds it.
    ///
    /// A pass may save the opponents, but it is no legal move, so a mate that they give after it is not
    /// yet proven. The score is therefore capped at `EVAL_LIMIT`, just short of the mates.
    #[inline(always)]
    pub(super) fn after_opponent_passes(
        &mut self,
        window: Window,
        search_child: impl FnOnce(&mut Self, Window) -> i32,
    ) -> i32 {
        self.after_null_move(window, search_child).min(EVAL_LIMIT)
    }

    /// Searches the turn of an opponent whose ally has just had the round's free move. The turn costs no
    /// depth.
    pub(super) fn search_second_opponent(&mut self, depth: i32, mut window: Window) -> i32 {
        // Only the attack map is wanted, not the evaluation.
        self.static_eval();
        let search_child = |child: &mut Self, window| child.search(depth, window, NodeType::PvOrAll);

        let mut best_score = -INFINITE;
        if !self.is_in_check() {
            best_score = self.after_opponent_passes(window, search_child);
        }
        window.raise_alpha(best_score);

        let lists_all_moves = self.may_second_opponent_move_freely(best_score, window.alpha);
        let quiets = if lists_all_moves { Quiets::All } else { Quiets::None };
        let tt_move = None;
        self.start_picking(quiets, tt_move);

        // Finding no move proves a mate or a stalemate only if all the moves are looked for.
        let mut may_have_no_move = lists_all_moves && !window.is_closed();
        while !window.is_closed()
            && let Some(candidate) = self.next_move()
        {
            may_have_no_move = false;
            let is_allowed = self.may_second_opponent_move_freely(best_score, window.alpha)
                || self.is_sound_attack_on_root_player(candidate);
            if !is_allowed {
                continue;
            }

            let score = self.after_move(candidate.mv, window, search_child);
            best_score = best_score.max(score);
            if best_score > window.alpha {
                window.alpha = best_score;
                self.update_pv(candidate.mv);
            }
        }

        if may_have_no_move { self.score_without_moves() } else { best_score }
    }

    /// Returns whether the second opponent may make any move, although the round's free move is used up.
    /// They may when in check, and when a mate is at stake, since that must hold whatever is really played.
    #[inline(always)]
    fn may_second_opponent_move_freely(&self, best_score: i32, alpha: i32) -> bool {
        let opponents_may_be_mated = is_loss(best_score);
        let opponents_may_mate = alpha >= EVAL_LIMIT;
        self.is_in_check() || opponents_may_be_mated || opponents_may_mate
    }

    /// Returns whether an opponent's move is a capture or a promotion that seems to lose no material and
    /// does not harm their ally.
    #[inline(always)]
    fn is_sound_attack_on_root_player(&self, candidate: Candidate) -> bool {
        !candidate.is_quiet && candidate.seems_safe && !self.captures_ally(candidate.mv)
    }

    /// Returns whether the move is one opponent's capture of the other's piece. Taking the king does not
    /// count, since that may win the game.
    pub(super) fn captures_ally(&self, mv: Move) -> bool {
        let Some(victim) = self.position.captured_by(mv) else {
            return false;
        };
        if self.is_root_player_to_move() || victim.owner == self.shared.root_player {
            return false;
        }
        let captures_king = self.position.king(victim.owner) == Some(self.position.target(mv));
        !captures_king
    }
}
