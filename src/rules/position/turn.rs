//! Passing the turn from one player to the next.
//!
//! In a game of two, the turn simply alternates. In a game of three it skips a player who is out. If the
//! game goes on until one player is left ([`MateRule::LastStanding`]), a player also goes out when their
//! turn finds them mated, and skips a turn that finds them stalemated.

use super::PositionState;
use super::make_move::Changes;
use crate::rules::{MateRule, Position};

impl Position {
    /// Returns whether the variant has three players, even if one of them is out by now.
    #[inline(always)]
    pub(super) fn is_game_of_three(&self) -> bool {
        self.variant.players().len() > 2
    }

    /// Gives the turn to the next player in the variant's order, even if that player is out.
    pub(super) fn pass_turn(&mut self) {
        let next_player = self.variant.next_after(self.state.turn);
        let starts_new_round = next_player == self.variant.turn_order[0];

        let state = &mut self.state;
        state.turn = next_player;
        if starts_new_round {
            state.round = state.round.saturating_add(1);
        }
        state.quiet_turns = state.quiet_turns.saturating_add(1);
        // A player's double step can be answered en passant only until their next turn.
        state.en_passant_rights[next_player.index()] = None;
    }

    /// In a game of three, passes the turn on until it rests with a player who must move, or who ends the
    /// game by having no move. Does nothing in a game of two.
    #[inline(always)]
    pub(super) fn settle_turn(&mut self, changes: &mut Changes) {
        if self.is_game_of_three() {
            self.skip_turns(changes);
        }
    }

    /// Skips the players who are out or stalemated, and eliminates those who are mated.
    fn skip_turns(&mut self, changes: &mut Changes) {
        let mut state_at_first_stalemate: Option<PositionState> = None;

        while !self.is_decided() {
            let player = self.turn();
            if self.is_out(player) {
                self.pass_turn();
                continue;
            }

            // If the first mate ends the game, the turn stays with the player whether or not they can move.
            let plays_on_after_mate = self.variant.game_rules.mate_rule == MateRule::LastStanding;
            if !plays_on_after_mate || self.count_moves() > 0 {
                return;
            }

            if let Some(elimination) = self.defeat_without_moves() {
                self.eliminate(player, elimination, changes);
                continue;
            }

            // The player is stalemated. Between the last two players, that is a draw.
            if self.remaining_players().count() == 2 {
                return;
            }

            match state_at_first_stalemate {
                // The turn is back with this player, so all three are stalemated. The game is drawn where
                // the skipping began, and the skipped turns do not count.
                Some(earlier_state) if earlier_state.turn == player => {
                    self.state = earlier_state;
                    return;
                }
                Some(_) => {}
                None => state_at_first_stalemate = Some(self.state),
            }
            self.pass_turn();
        }
    }
}
