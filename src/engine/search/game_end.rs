//! Recognises the end of the game inside the search, and gives it a score for the side to move.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::score::{DRAW, MATE};
use super::searcher::Searcher;
use crate::rules::{Outcome, Player, Position};

/// The fewest turns that are always looked through for a repetition. A capture or a pawn move does not
/// rule one out, since some pawns can go back and captured pieces can return.
const MIN_REPETITION_SPAN: usize = 16;

/// What the root player loses, in centipawns, by a line in which one opponent lets the other win.
const KINGMAKER_PENALTY: i32 = 100;

/// The last ply at which one opponent can beat the other without that other having had a turn: the root
/// player moves, and then the winner.
const LAST_UNAVOIDABLE_PLY: usize = 2;

/// Returns how many turns ago, at most, the same position may have stood on the board.
pub(super) fn repetition_span(position: &Position) -> usize {
    (position.quiet_turns() as usize).max(MIN_REPETITION_SPAN)
}

impl<const W: usize> Searcher<'_, W> {
    /// Returns the score if the game has ended by an elimination, the fifty-move rule or a repetition.
    ///
    /// Mate and stalemate show only when a node finds no move: see [`Self::score_without_moves`].
    #[inline(always)]
    pub(super) fn score_if_game_is_over(&self) -> Option<i32> {
        if let Some(score) = self.score_after_elimination() {
            return Some(score);
        }

        if self.position.quiet_turns() >= self.position.quiet_turn_limit() {
            // A mate on the last move takes precedence over the fifty-move rule.
            if self.position.count_moves() == 0 {
                return Some(self.score_without_moves());
            }
            return Some(DRAW);
        }

        if self.is_draw_by_repetition() {
            return Some(DRAW);
        }
        None
    }

    /// Returns the score if a player's elimination has ended the game, or the root player's part in it.
    #[inline]
    fn score_after_elimination(&self) -> Option<i32> {
        let is_anyone_out = self.position.eliminations().next().is_some();
        if !is_anyone_out {
            return None;
        }

        if let Some(Outcome::Win { winner, loser, .. }) = self.position.outcome_by_elimination() {
            return Some(self.score_of_win(winner, loser));
        }
        if self.position.is_out(self.shared.root_player) {
            let mate = MATE - self.ply as i32;
            return Some(self.for_side_to_move(-mate));
        }
        None
    }

    /// Returns whether the position stands for the third time, or for the second time since the root.
    /// What can be repeated once within the search can be repeated again.
    fn is_draw_by_repetition(&self) -> bool {
        let current = self.position_keys.len() - 1;
        let root = self.shared.game_keys.len() - 1;
        let first = current.saturating_sub(repetition_span(&self.position)).max(self.first_repeatable);

        let mut was_seen = false;
        for earlier in first..current {
            if self.position_keys[earlier] != self.position_keys[current] {
                continue;
            }
            if was_seen || earlier >= root {
                return true;
            }
            was_seen = true;
        }
        false
    }

    /// Returns the score of a node in which the player has no legal move: a defeat, or a stalemate.
    pub(super) fn score_without_moves(&self) -> i32 {
        let Some(elimination) = self.position.defeat_without_moves() else {
            return DRAW;
        };
        let loser = self.position.turn();
        let winner = elimination.caused_by().unwrap_or(self.position.next_after(loser));
        self.score_of_win(winner, loser)
    }

    /// Returns the score, for the side to move, of a game that ends at the current node with this winner.
    fn score_of_win(&self, winner: Player, loser: Player) -> i32 {
        let root_player = self.shared.root_player;
        let mate = MATE - self.ply as i32;

        // Among three, one opponent may beat the other. The search treats the two as one side, but a loser
        // who has had a turn would really have used it to escape. So such a line is not feared as a mate.
        let needs_losers_help =
            loser != root_player && self.ply > LAST_UNAVOIDABLE_PLY && !self.position.is_out(root_player);

        let root_score = if winner == root_player {
            mate
        } else if needs_losers_help {
            let root_eval = self.stack[0].eval;
            root_eval - KINGMAKER_PENALTY
        } else {
            -mate
        };
        self.for_side_to_move(root_score)
    }
}
