//! Shows the player the [`Reason`] why a move is bad: as one sentence, and as marks on the board.

use super::move_text::numbered_line;
use super::reason::Reason;
use super::review::MoveReview;
use super::tactic::{Motif, Tactic};
use crate::aids::position_after;
use crate::diagram::Mark;
use crate::models::{MarkColours, Rgb};
use crate::notation::NotationStyle;
use crate::rules::{Brush, Position};

/// The most plies of the expected answer that are written out when no simple tactic explains a move.
const MAX_PLIES_SHOWN: usize = 5;

/// The weight of the arrow for the first move of that answer, from 0 to 1.
const ANSWER_ARROW_WEIGHT: f32 = 0.6;

impl MoveReview {
    /// Returns one sentence that gives the reason. `before` is the position that the move was made in.
    pub(crate) fn explain(&self, reason: &Reason, before: &Position, style: NotationStyle) -> String {
        let after_move = self.position_after_played_move(before);
        match reason {
            Reason::Allows { tactic, interlude } => {
                let consequence = describe_consequence(tactic);
                let description = tactic.describe(style);
                match *interlude {
                    Some(mv) => {
                        let earlier_move = numbered_line(&after_move, &[mv], style);
                        format!("This {consequence}: after {earlier_move}, {description}.")
                    }
                    None => format!("This {consequence}: {description}."),
                }
            }
            Reason::BadExchange(tactic) => format!("This is a bad exchange: {}.", tactic.describe(style)),
            Reason::Misses(tactic) => format!("This misses {}: {}.", tactic.name(), tactic.describe(style)),
            Reason::NoSimpleTactic => self.describe_score_fall(&after_move, style),
        }
    }

    /// Returns the marks that show the reason. They are meant for the board after the move, although `before`
    /// is the position that the move was made in.
    pub(crate) fn marks(&self, reason: &Reason, before: &Position, colours: MarkColours) -> Vec<Mark> {
        match reason {
            Reason::Allows { tactic, .. } | Reason::BadExchange(tactic) => tactic.marks(colours.danger),
            Reason::Misses(tactic) => tactic.marks(Rgb::brush(Brush::Blue)),
            Reason::NoSimpleTactic => {
                let after_move = self.position_after_played_move(before);
                let Some(&answer) = self.played.moves.get(1) else {
                    return Vec::new();
                };
                vec![Mark::for_move(&after_move, answer, colours.danger, ANSWER_ARROW_WEIGHT)]
            }
        }
    }

    /// Gives the two scores, and the first moves of the answer that the engine expects.
    fn describe_score_fall(&self, after_move: &Position, style: NotationStyle) -> String {
        let fall = format!("The score falls from {} to {}", self.best.score, self.played.score);

        let answer = &self.played.moves[1..];
        let shown_moves = &answer[..answer.len().min(MAX_PLIES_SHOWN)];
        let expected_line = numbered_line(after_move, shown_moves, style);

        if expected_line.is_empty() {
            format!("{fall}.")
        } else {
            format!("{fall}; the computer expects {expected_line}.")
        }
    }

    fn position_after_played_move(&self, before: &Position) -> Position {
        position_after(before, self.played.moves[0])
    }
}

/// Says what a move does that allows an opponent this tactic, in words that follow "This".
fn describe_consequence(tactic: &Tactic) -> String {
    let captured = tactic.position.captured_by(tactic.first_move());
    match (&tactic.motif, captured) {
        (Motif::Hanging, Some(piece)) => {
            let name = &tactic.position.variant().piece(piece.kind).name;
            format!("leaves the {name} hanging")
        }
        (Motif::Exchange, Some(_)) => "loses material".into(),
        _ => format!("allows {}", tactic.name()),
    }
}
