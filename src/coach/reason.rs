//! Decides why a move is worse than the best one.
//!
//! There are two candidates: a tactic that the move allows an opponent, and a tactic in the best line that
//! the move misses. The one that costs more is the reason, provided that it costs enough to account for the
//! fall in the engine's score. A hanging pawn does not explain a fall of nine pawns.

use super::review::MoveReview;
use super::tactic::{Motif, Tactic};
use crate::aids::{Pawns, material_balance, position_after, value_at_stake};
use crate::engine::{Line, Score};
use crate::rules::{Cell, Move, Position};

/// The least share of the fall in score that a tactic must account for, to be given as the reason.
const MIN_SHARE_OF_SCORE_FALL: f32 = 0.25;

/// The greatest fall in score that a reason has to account for, in centipawns. A greater fall only comes
/// from a mate that lies beyond the depth of the search.
const MAX_SCORE_FALL_CENTIPAWNS: i32 = 1500;

/// Why a move is worse than the best one.
#[derive(Clone, Debug)]
pub(crate) enum Reason {
    /// The move lets an opponent play `tactic`.
    Allows {
        tactic: Tactic,
        /// Among three players, the first opponent's move, if the tactic is the second opponent's.
        interlude: Option<Move>,
    },
    /// The move is a capture, and this tactic takes back a piece that is worth more.
    BadExchange(Tactic),
    /// The best move would have started this tactic.
    Misses(Tactic),
    /// No simple tactic explains the fall in score, so the engine's line is shown instead.
    NoSimpleTactic,
}

/// What a tactic costs the player who allows or misses it. The variants go from least to most costly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cost {
    Material(Pawns),
    MissedMate,
    AllowedMate,
}

impl Cost {
    /// Returns the cost of losing this much material, or `None` if that is no loss.
    fn from_material_lost(lost: Pawns) -> Option<Cost> {
        (lost > Pawns::ZERO).then_some(Cost::Material(lost))
    }

    /// Returns whether this cost is large enough to be given as the reason for a fall in the engine's score.
    ///
    /// This is the coach's only comparison of material, valued by the variant's file, with a score, valued by
    /// the engine. The two can disagree about a piece, so only a small share of the fall is asked for.
    fn accounts_for(self, score_fall_centipawns: i32) -> bool {
        match self {
            Cost::Material(lost) => {
                let least_centipawns = MIN_SHARE_OF_SCORE_FALL * score_fall_centipawns as f32;
                lost.to_nominal_centipawns() as f32 >= least_centipawns
            }
            Cost::MissedMate | Cost::AllowedMate => true,
        }
    }
}

/// A possible reason, with what it costs the player.
struct Candidate {
    reason: Reason,
    cost: Cost,
}

/// An opponent's tactic against the player who has moved, with what it costs that player.
struct Punishment {
    tactic: Tactic,
    cost: Cost,
}

impl MoveReview {
    /// Returns why the played move is worse than the best. `before` is the position that it was made in.
    pub(crate) fn reason(&self, before: &Position) -> Reason {
        let score_fall = self.score_fall_centipawns();

        // If both cost the same, `max_by_key` takes the last: the tactic that was allowed.
        let candidates = [self.find_missed_tactic(before), self.find_allowed_tactic(before)];
        let costliest = candidates
            .into_iter()
            .flatten()
            .filter(|candidate| candidate.cost.accounts_for(score_fall))
            .max_by_key(|candidate| candidate.cost);

        match costliest {
            Some(candidate) => candidate.reason,
            None => Reason::NoSimpleTactic,
        }
    }

    /// Returns how an opponent punishes the played move, however little that wins, or `None` if no simple
    /// tactic does. Unlike [`MoveReview::reason`], this never gives the best move away.
    pub(crate) fn refutation(&self, before: &Position) -> Option<Reason> {
        let candidate = self.find_allowed_tactic(before)?;
        Some(candidate.reason)
    }

    /// Returns how much lower the played move scores than the best, up to [`MAX_SCORE_FALL_CENTIPAWNS`]. If
    /// either score is a mate, the fall counts as that maximum.
    fn score_fall_centipawns(&self) -> i32 {
        match (self.best.score, self.played.score) {
            (Score::Centipawns(best), Score::Centipawns(played)) => {
                best.saturating_sub(played).min(MAX_SCORE_FALL_CENTIPAWNS)
            }
            _ => MAX_SCORE_FALL_CENTIPAWNS,
        }
    }

    /// Looks for a tactic in the best line that wins more than the played move does.
    fn find_missed_tactic(&self, before: &Position) -> Option<Candidate> {
        let tactic = Tactic::find(before, &self.best)?;
        let best_move = tactic.first_move();
        let played_move = self.played.moves[0];
        if played_move == best_move {
            return None;
        }
        if tactic.is_mate() {
            return Some(Candidate { reason: Reason::Misses(tactic), cost: Cost::MissedMate });
        }

        // A player who takes the right piece in the wrong way has not missed the capture.
        let best_victim = captured_cell(before, best_move);
        if best_victim.is_some() && best_victim == captured_cell(before, played_move) {
            return None;
        }

        let played_tactic = Tactic::find(before, &self.played);
        let gained_anyway = played_tactic.map_or(Pawns::ZERO, |played| played.gain);
        let cost = Cost::from_material_lost(tactic.gain - gained_anyway)?;
        Some(Candidate { reason: Reason::Misses(tactic), cost })
    }

    /// Looks for a tactic against the player in the answer to the played move.
    fn find_allowed_tactic(&self, before: &Position) -> Option<Candidate> {
        let (&played_move, answer) = self.played.moves.split_first()?;
        let after_move = position_after(before, played_move);

        if let Some(punishment) = self.find_punishment(before, &after_move, answer)
            && let Some(reason) = reason_for_direct_answer(before, played_move, punishment.tactic)
        {
            return Some(Candidate { reason, cost: punishment.cost });
        }

        // Among three players, the tactic may be the second opponent's, after a move by the first.
        if after_move.remaining_players().count() <= 2 {
            return None;
        }
        let (&interlude, later_moves) = answer.split_first()?;
        let after_interlude = position_after(&after_move, interlude);
        let Punishment { tactic, cost } = self.find_punishment(before, &after_interlude, later_moves)?;
        Some(Candidate { reason: Reason::Allows { tactic, interlude: Some(interlude) }, cost })
    }

    /// Looks for a tactic against the player in `moves`, the part of the played line that starts in
    /// `position`. `before` is the position before the played move.
    fn find_punishment(&self, before: &Position, position: &Position, moves: &[Move]) -> Option<Punishment> {
        let player = before.turn();
        let opponents_line = Line { score: -self.played.score, moves: moves.to_vec() };
        let tactic = Tactic::find(position, &opponents_line)?;
        if position.turn() == player || tactic.victim != player {
            return None;
        }

        // A mate is not the fault of this move if even the best move could not avoid one.
        let was_mated_anyway = matches!(self.best.score, Score::Mated(_));
        if tactic.is_mate() && !was_mated_anyway {
            return Some(Punishment { tactic, cost: Cost::AllowedMate });
        }

        // What the played move has captured is set against what the tactic wins.
        let gained_first = material_balance(position, player) - material_balance(before, player);
        let cost = Cost::from_material_lost(tactic.gain - gained_first)?;
        Some(Punishment { tactic, cost })
    }
}

/// Returns the reason to give for a tactic that starts right after `played_move`, or `None` if the tactic
/// only completes a fair exchange.
fn reason_for_direct_answer(before: &Position, played_move: Move, tactic: Tactic) -> Option<Reason> {
    let is_plain_capture = matches!(tactic.motif, Motif::Hanging | Motif::Exchange);
    let is_recapture = is_plain_capture && tactic.takes_back(played_move, before);
    if !is_recapture {
        return Some(Reason::Allows { tactic, interlude: None });
    }

    let value_taken = value_at_stake(before, before.victim_cell(played_move));
    let value_given = value_at_stake(&tactic.position, played_move.to());
    if value_given <= value_taken {
        // The exchange is fair, so the loss lies further on in the line.
        return None;
    }
    Some(Reason::BadExchange(tactic))
}

/// Returns the cell of the piece that `mv` captures, or `None` if it captures nothing.
fn captured_cell(position: &Position, mv: Move) -> Option<Cell> {
    let is_capture = position.captured_by(mv).is_some();
    if is_capture { Some(position.victim_cell(mv)) } else { None }
}
