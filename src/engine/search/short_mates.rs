//! An exhaustive search for mates in one and two at the root, for games of two players. The main search
//! prunes, and so could take many iterations to find such a mate.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::searcher::Searcher;
use crate::rules::{Goal, Move, Outcome, Position};

impl<const W: usize> Searcher<'_, W> {
    /// Returns a line that starts with this root move and ends in mate, if the move mates at once or forces
    /// mate with the next move.
    ///
    /// `last_refutation` is the reply that refuted the previous root move. It is tried first, and replaced
    /// by the one that refutes this move.
    pub(super) fn find_short_mate(
        &mut self,
        mv: Move,
        last_refutation: &mut Option<Move>,
    ) -> Option<Vec<Move>> {
        let undo = self.position.play_unchecked(mv);
        let line = if has_player_to_move_lost(&self.position) {
            Some(vec![mv])
        } else {
            let ending = self.find_mate_after_every_reply(last_refutation);
            ending.map(|ending| vec![mv, ending.reply, ending.mate])
        };
        self.position.undo(&undo);
        line
    }

    /// Returns one of the defender's replies and the mate that follows it, if every reply allows a mate in
    /// one. Returns `None` for a stalemate too.
    fn find_mate_after_every_reply(&mut self, last_refutation: &mut Option<Move>) -> Option<MatedReply> {
        if self.is_drawn_by_rule() {
            return None;
        }

        let mut replies = self.position.legal_moves();
        if let Some(index) = replies.iter().position(|&reply| Some(reply) == *last_refutation) {
            replies.swap(0, index);
        }

        let mut example = None;
        for reply in replies {
            let Some(mate) = self.find_mate_after_reply(reply) else {
                *last_refutation = Some(reply);
                return None;
            };
            if example.is_none() {
                example = Some(MatedReply { reply, mate });
            }
        }
        example
    }

    /// Returns a move that mates after the defender's reply. Once time has run out, it finds none.
    fn find_mate_after_reply(&mut self, reply: Move) -> Option<Move> {
        self.is_stopped |= self.shared.is_out_of_time_for_short_mates();
        if self.is_stopped {
            return None;
        }

        let undo = self.position.play_unchecked(reply);
        let mate = if self.is_drawn_by_rule() { None } else { find_mate_in_one(&mut self.position) };
        self.position.undo(&undo);
        mate
    }

    /// Returns whether the position is drawn by the fifty-move rule, or has stood twice in the game before.
    fn is_drawn_by_rule(&self) -> bool {
        if self.position.quiet_turns() >= self.position.quiet_turn_limit() {
            return true;
        }
        let key = self.position.key();
        let earlier_occurrences = self.shared.game_keys.iter().filter(|&&earlier| earlier == key).count();
        earlier_occurrences >= 2
    }
}

/// A reply of the defender's, and the move that then mates.
struct MatedReply {
    reply: Move,
    mate: Move,
}

/// Returns a move that wins at once. The position is left as it was.
fn find_mate_in_one(position: &mut Position) -> Option<Move> {
    for mv in moves_that_may_win(position) {
        let undo = position.play_unchecked(mv);
        let wins = has_player_to_move_lost(position);
        position.undo(&undo);
        if wins {
            return Some(mv);
        }
    }
    None
}

/// Returns the legal moves that could win at once: the checks or, against a player without a king, the
/// captures.
fn moves_that_may_win(position: &Position) -> Vec<Move> {
    let defender = position.next_after(position.turn());
    if position.king(defender).is_some() {
        return position.likely_checks();
    }
    let mut moves = position.legal_moves();
    moves.retain(|&mv| position.captured_by(mv).is_some());
    moves
}

/// Returns whether the player to move is mated, or has lost in another way.
fn has_player_to_move_lost(position: &Position) -> bool {
    let player = position.turn();
    if let Some(outcome) = position.outcome_by_elimination() {
        return matches!(outcome, Outcome::Win { loser, .. } if loser == player);
    }

    // Having no move loses only in check, or in a game that is won by taking every piece. That is
    // quicker to test than the moves are.
    let may_have_lost = position.variant().game_rules.goal == Goal::TakeAll || position.in_check(player);
    may_have_lost && !position.has_legal_move() && position.defeat_without_moves().is_some()
}
