//! Chooses a reply for the side that is being mated, so that a player can practise a mate against the
//! stiffest defence.

use std::sync::atomic::AtomicBool;

use super::problem::{ProblemKind, Stipulation, check_problem};
use super::search::{Continuation, Search, Stoppable};
use crate::rules::{Move, Position};

/// Returns the best reply for the player to move, whom the attacker means to mate within `moves_left`.
///
/// That is a reply which escapes the mate, if there is one. Otherwise it is the one that holds out longest
/// and leaves the attacker the fewest ways to go on. Returns `None` if there is no legal move, or if the
/// solver cannot take the problem.
pub(crate) fn best_defence(position: &Position, moves_left: u32) -> Option<Move> {
    // An attacker with no move left is no error here, although no problem can be so short.
    let stipulation = Stipulation { kind: ProblemKind::Mate, moves: moves_left.max(1) };
    if check_problem(position, stipulation).is_err() {
        return None;
    }

    let never_stop = AtomicBool::new(false);
    let mut search = Search::new(position, ProblemKind::Mate, &never_stop);
    search.find_best_defence(moves_left).unwrap_or(None)
}

impl Search<'_> {
    /// Returns a reply that escapes a mate within `moves_left`, or else the most stubborn of those that lose.
    fn find_best_defence(&mut self, moves_left: u32) -> Stoppable<Option<Move>> {
        // Captures come first: of several escapes, a capture shows the attacker best what went wrong.
        let mut replies = self.position.legal_moves();
        replies.sort_by_key(|&reply| self.position.captured_by(reply).is_none());

        let mut losing_replies = Vec::new();
        for reply in replies {
            match self.length_after_reply(reply, moves_left)? {
                Some(length) => losing_replies.push(Continuation { mv: reply, length }),
                None => return Ok(Some(reply)),
            }
        }
        self.most_stubborn_reply(&losing_replies)
    }

    /// Returns the first of the longest replies that leaves the attacker the fewest moves that mate as
    /// quickly as possible.
    fn most_stubborn_reply(&mut self, losing_replies: &[Continuation]) -> Stoppable<Option<Move>> {
        let Some(longest) = losing_replies.iter().map(|reply| reply.length).max() else {
            return Ok(None);
        };

        let mut best_reply = None;
        let mut fewest_attacks = usize::MAX;
        for reply in losing_replies.iter().filter(|reply| reply.length == longest) {
            let attacks = self.after_move(reply.mv, |search| search.successful_moves(longest))?;
            if attacks.len() < fewest_attacks {
                fewest_attacks = attacks.len();
                best_reply = Some(reply.mv);
            }
        }
        Ok(best_reply)
    }
}
