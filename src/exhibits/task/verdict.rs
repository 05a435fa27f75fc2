//! Judges a learner's click or legal move, and writes the correction if it is wrong.

use super::{TaskGoal, shortest_solution};
use crate::notation::{NotationStyle, describe_piece};
use crate::rules::{Board, Cell, Move, Origin, Position};

/// How an attempt at a task stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AttemptVerdict {
    /// The task is not solved yet, and nothing has gone wrong.
    InProgress,
    /// The goal has been reached.
    Solved,
    /// The learner has made a mistake, which the text explains in a sentence or two. Show the attempt's
    /// game with the text, and then start again.
    Wrong(String),
}

/// Judges a click on `clicked`, in a task that asks for `target`.
pub(super) fn judge_click(board: &Board, clicked: Cell, target: Cell) -> AttemptVerdict {
    let mut wrong_coordinates = Vec::new();
    if !board.are_on_same_level(clicked, target) {
        wrong_coordinates.push("level");
    }
    if board.file_letter(clicked) != board.file_letter(target) {
        wrong_coordinates.push("file");
    }
    if board.coordinates(clicked).rank() != board.coordinates(target).rank() {
        wrong_coordinates.push("rank");
    }

    let advice = match wrong_coordinates[..] {
        [] => return AttemptVerdict::Solved,
        [coordinate] => format!("Only the {coordinate} is wrong."),
        _ => format!("Look for {}.", board.display_name(target)),
    };
    let clicked_name = board.display_name(clicked);
    AttemptVerdict::Wrong(format!("That is {clicked_name}. {advice}"))
}

/// Judges the legal move `mv`, which has led to the position `after`.
///
/// If the task is for a single piece, `goal` names that piece's new cell, and the learner is to move
/// again in `after`.
pub(super) fn judge_move(goal: TaskGoal, mv: Move, after: &Position) -> AttemptVerdict {
    match goal {
        TaskGoal::Play(wanted) if mv == wanted => AttemptVerdict::Solved,
        TaskGoal::Play(_) => wrong("That is allowed, but it is not what was asked."),

        // Every legal move gets out of check.
        TaskGoal::Escape => AttemptVerdict::Solved,

        TaskGoal::Check if is_any_king_in_check(after) => AttemptVerdict::Solved,
        TaskGoal::Check => wrong("That does not attack the king."),

        TaskGoal::Mate => judge_mate(after),

        TaskGoal::TakeAll { .. } if !has_enemy_pieces(after) => AttemptVerdict::Solved,
        TaskGoal::Visit { target, .. } if mv.to() == target => AttemptVerdict::Solved,
        TaskGoal::Promote { .. } if mv.promotion().is_some() => AttemptVerdict::Solved,

        // The piece has not reached its goal yet. The learner may go on for as long as it still can.
        _ if shortest_solution(after, goal).is_some() => AttemptVerdict::InProgress,
        _ => wrong("From there it can no longer be done."),
    }
}

/// Judges the position after a move that was meant to give mate.
fn judge_mate(after: &Position) -> AttemptVerdict {
    let is_check = is_any_king_in_check(after);
    let replies = after.legal_moves();
    match replies.first() {
        None if is_check => AttemptVerdict::Solved,
        None => wrong("Stalemate! The king cannot move, but he is not in check: that is a draw."),
        Some(&reply) if is_check => {
            let defence = describe_defence(after, reply);
            AttemptVerdict::Wrong(format!("Check, but not mate: {defence}."))
        }
        Some(_) => wrong("A mate must attack the king, and that does not."),
    }
}

/// Says how `reply` answers the check in `position`, such as "the king escapes to Ee4".
fn describe_defence(position: &Position, reply: Move) -> String {
    let destination = position.variant().board.display_name(reply.to());
    let Origin::Cell(from) = reply.from() else {
        return format!("a piece can be placed on {destination}");
    };

    let defender = describe_piece(position, from, NotationStyle::default());
    if position.captured_by(reply).is_some() {
        let victim = describe_piece(position, position.victim_cell(reply), NotationStyle::default());
        format!("{defender} takes {victim}")
    } else if position.king(position.turn()) == Some(from) {
        format!("the king escapes to {destination}")
    } else {
        format!("{defender} blocks on {destination}")
    }
}

/// Returns whether any player who is still in the game is in check.
fn is_any_king_in_check(position: &Position) -> bool {
    position.remaining_players().any(|player| position.in_check(player))
}

/// Returns whether any piece belongs to another player than the one to move.
fn has_enemy_pieces(position: &Position) -> bool {
    position.pieces().any(|(_cell, piece)| piece.owner != position.turn())
}

/// Returns the verdict for a mistake that `explanation` describes.
fn wrong(explanation: &str) -> AttemptVerdict {
    AttemptVerdict::Wrong(explanation.into())
}
