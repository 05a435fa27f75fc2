//! Why a move is worse than the best one.

use super::review::MoveReview;
use super::tactic::{Motif, Tactic, balance, worth};
use super::words::numbered_line;
use crate::aids::after;
use crate::diagram::Mark;
use crate::engine::eval::PAWN;
use crate::engine::{Line, Score};
use crate::models::{MarkColours, Rgb};
use crate::notation::Style;
use crate::rules::{Brush, Move, Position};

/// A tactic is the reason only if its gain is at least this share of what the move lost.
const LEAST_SHARE: f32 = 0.25;
/// In centipawns. More than this is lost only to a mate that is out of sight.
const LARGEST_LOSS: i32 = 1500;
const PLIES_SHOWN: usize = 5;

#[derive(Clone, Debug)]
pub(crate) enum Reason {
    /// The move lets an opponent do this. Among three, it may come after the first opponent's move.
    Allows {
        tactic: Tactic,
        interlude: Option<Move>,
    },
    /// The move captures, and is taken back at a loss.
    BadExchange(Tactic),
    Misses(Tactic),
    /// There is no simple one, so the line is shown.
    Line,
}

impl MoveReview {
    /// What the opponents' answer achieves, and what that costs in all, in pawns.
    pub(super) fn allowed(&self, before: &Position) -> Option<(Reason, i32)> {
        let (mover, (&mv, rest)) = (before.turn(), self.played.moves.split_first()?);
        let next = after(before, mv);
        let by = |position: &Position, moves: &[Move]| {
            let tactic = Tactic::find(position, &Line { score: -self.played.score, moves: moves.into() })?;
            let loss = tactic.gain - (balance(position, mover) - balance(before, mover));
            let is_new =
                matches!(tactic.motif, Motif::Mate(_)) && !matches!(self.best.score, Score::Mated(_));
            let loss = if is_new { i32::MAX / PAWN } else { loss };
            (position.turn() != mover && tactic.victim == mover && loss > 0).then_some((tactic, loss))
        };
        let first = by(&next, rest).and_then(|(tactic, loss)| {
            let takes_back = before.captured_by(mv).is_some() && next.victim_cell(tactic.moves[0]) == mv.to();
            match tactic.motif {
                // After a fair exchange, the loss lies further on.
                Motif::Hanging | Motif::Exchange if takes_back => {
                    let is_dear = worth(&next, mv.to()) > worth(before, before.victim_cell(mv));
                    is_dear.then_some((Reason::BadExchange(tactic), loss))
                }
                _ => Some((Reason::Allows { tactic, interlude: None }, loss)),
            }
        });
        first.or_else(|| {
            let (&interlude, rest) = rest.split_first().filter(|_| next.players_in().count() > 2)?;
            let (tactic, loss) = by(&after(&next, interlude), rest)?;
            Some((Reason::Allows { tactic, interlude: Some(interlude) }, loss))
        })
    }

    /// Unless the move that was played wins as much.
    fn missed(&self, before: &Position) -> Option<(Reason, i32)> {
        let (tactic, own) = (Tactic::find(before, &self.best)?, Tactic::find(before, &self.played));
        let takes = |mv: Move| before.captured_by(mv).map(|_| before.victim_cell(mv));
        let loss = match tactic.motif {
            _ if tactic.moves[0] == self.played.moves[0] => 0,
            Motif::Mate(_) => i32::MAX / PAWN - 1,
            _ if takes(tactic.moves[0]).is_some_and(|cell| Some(cell) == takes(self.played.moves[0])) => 0,
            _ => tactic.gain - own.map_or(0, |own| own.gain),
        };
        (loss > 0).then_some((Reason::Misses(tactic), loss))
    }

    /// `before` is the position that the move was made in.
    pub(crate) fn reason(&self, before: &Position) -> Reason {
        let lost = match (self.best.score, self.played.score) {
            (Score::Centipawns(best), Score::Centipawns(played)) => {
                best.saturating_sub(played).min(LARGEST_LOSS)
            }
            _ => LARGEST_LOSS,
        };
        let reasons = self.missed(before).into_iter().chain(self.allowed(before));
        let large = reasons.filter(|(_, loss)| (loss * PAWN) as f32 >= LEAST_SHARE * lost as f32);
        large.max_by_key(|(_, loss)| *loss).map_or(Reason::Line, |(reason, _)| reason)
    }

    /// The same, if it does not give the best move away.
    pub(crate) fn refutation(&self, before: &Position) -> Option<Reason> {
        Some(self.allowed(before)?.0)
    }

    /// One sentence.
    pub(crate) fn explain(&self, reason: &Reason, before: &Position, style: Style) -> String {
        let next = after(before, self.played.moves[0]);
        match reason {
            Reason::Allows { tactic, interlude } => {
                let taken = tactic
                    .position
                    .captured_by(tactic.moves[0])
                    .map(|piece| &before.variant().piece(piece.kind).name);
                let what = match (&tactic.motif, taken) {
                    (Motif::Hanging, Some(taken)) => format!("leaves the {taken} hanging"),
                    (Motif::Exchange, Some(_)) => "loses material".into(),
                    _ => format!("allows {}", tactic.name()),
                };
                let first = interlude.map(|mv| format!("after {}, ", numbered_line(&next, &[mv], style)));
                format!("This {what}: {}{}.", first.unwrap_or_default(), tactic.describe(style))
            }
            Reason::BadExchange(tactic) => format!("This is a bad exchange: {}.", tactic.describe(style)),
            Reason::Misses(tactic) => format!("This misses {}: {}.", tactic.name(), tactic.describe(style)),
            Reason::Line => {
                let (before_score, now) = (self.best.score, self.played.score);
                let moves = &self.played.moves[1..self.played.moves.len().min(1 + PLIES_SHOWN)];
                match numbered_line(&next, moves, style) {
                    line if line.is_empty() => format!("The score falls from {before_score} to {now}."),
                    line => {
                        format!("The score falls from {before_score} to {now}; the computer expects {line}.")
                    }
                }
            }
        }
    }

    /// For the board after the move.
    pub(crate) fn marks(&self, reason: &Reason, before: &Position, signals: MarkColours) -> Vec<Mark> {
        match reason {
            Reason::Allows { tactic, .. } | Reason::BadExchange(tactic) => tactic.marks(signals.danger),
            Reason::Misses(tactic) => tactic.marks(Rgb::brush(Brush::Blue)),
            Reason::Line => {
                let next = after(before, self.played.moves[0]);
                Vec::from_iter(
                    self.played.moves.get(1).map(|&reply| Mark::for_move(&next, reply, signals.danger, 0.6)),
                )
            }
        }
    }
}
