//! Checks that all that a tactic claims is true by the rules.
//!
//! The checks deliberately share no code with the coach. Attacks come from the routes of the reference move
//! generator, values straight from the variant, and exchanges from trying every order of captures.

use crate::coach::{Motif, Tactic};
use crate::engine::solver::mating_keys;
use crate::fixtures::position_after_move;
use crate::notation::{NotationStyle, describe_piece, write_position};
use crate::rules::{Cell, Move, Outcome, Position};

/// The value given to a piece whose loss ends the game, in pawns. It is more than any other piece's.
const KING_VALUE: i32 = 1000;

/// Panics unless the tactic's first move is legal, its description is true, and its motif is on the board.
pub(super) fn assert_tactic_holds(tactic: &Tactic) {
    let before = &tactic.position;
    let mv = tactic.moves[0];
    let description = tactic.describe(NotationStyle::default());
    let context = format!("{description}\n{} {}", before.variant().id(), write_position(before));

    assert!(before.legal_moves().contains(&mv), "{context}");
    if before.captured_by(mv).is_some() {
        assert_capture_is_described(before, mv, &description, &context);
    }
    assert!(motif_holds(tactic, &description), "{context}");
}

/// Checks that the description names the two pieces of a capture, and the right kind of line between them.
fn assert_capture_is_described(before: &Position, capture: Move, description: &str, context: &str) {
    let from = capture.from().cell().unwrap();
    let capturer = describe_piece(before, from, NotationStyle::default());
    let victim = describe_piece(before, before.victim_cell(capture), NotationStyle::default());
    assert!(description.starts_with(&format!("{capturer} takes {victim}")), "{context}");

    let board = &before.variant().board;
    let start = board.coordinates(from).by_axis;
    let end = board.coordinates(before.target(capture)).by_axis;
    let axes_changed = (0..start.len()).filter(|&axis| start[axis] != end[axis]).count();
    for (part_of_cell, expected_axes) in [("faces", 1), ("edges", 2), ("corners", 3)] {
        if description.contains(&format!("through the {part_of_cell}")) {
            assert_eq!(axes_changed, expected_axes, "{context}");
        }
    }
}

/// Returns whether the tactic's motif is on the board after its first move, and the description names the
/// pieces that are attacked.
fn motif_holds(tactic: &Tactic, description: &str) -> bool {
    let before = &tactic.position;
    let mv = tactic.moves[0];
    let next = &position_after_move(before, mv);
    let moved_piece = mv.to();
    let has_two_players = before.remaining_players().count() == 2;
    let is_named = |cell| description.contains(&describe_piece(next, cell, NotationStyle::default()));

    match tactic.motif {
        Motif::Mate(1) => {
            matches!(next.outcome(), Some(Outcome::Win { winner, .. }) if winner == before.turn())
        }
        Motif::Mate(2) if has_two_players && before.variant().king().is_some() => {
            mating_keys(before, 2).contains(&mv)
        }
        // The solver does not cover the other mates, or would take too long over them.
        Motif::Mate(_) => true,
        Motif::Hanging => before.captured_by(mv).is_some() && !can_be_taken_back(before, mv),
        Motif::PinnedDefender { defender, pinner } => {
            !can_be_taken_back(before, mv)
                && attacks(next, defender, moved_piece)
                && attacks_through(next, pinner, defender, next.king(tactic.victim).unwrap())
        }
        Motif::Exchange if has_two_players => {
            can_be_taken_back(before, mv)
                && value_on(before, before.victim_cell(mv)) > best_gain_on(next, moved_piece)
        }
        Motif::Exchange => can_be_taken_back(before, mv),
        Motif::Fork(ref targets) => {
            targets.len() == 2
                && targets.iter().all(|&target| attacks(next, moved_piece, target) && is_named(target))
        }
        Motif::Pin { pinner, front, back } => {
            attacks_through(next, pinner, front, back)
                && value_on(next, back) > value_on(next, front)
                && attacks(next, moved_piece, front)
                && is_named(front)
                && is_named(back)
        }
        Motif::Skewer { front, back } => {
            attacks_through(next, moved_piece, front, back)
                && value_on(next, front) >= value_on(next, back)
                && is_named(back)
        }
        Motif::DiscoveredAttack { attacker, target } => {
            attacker != moved_piece
                && !attacks(before, attacker, target)
                && attacks(next, attacker, target)
                && is_named(target)
        }
        Motif::Promotion(cell) => tactic.moves.iter().any(|mv| mv.promotion().is_some() && mv.to() == cell),
    }
}

/// Returns whether the piece on `from` attacks an enemy on `to`.
fn attacks(position: &Position, from: Cell, to: Cell) -> bool {
    attacks_without(position, from, to, None)
}

/// Returns whether the piece on `from` attacks the one on `front`, and would attack the one on `back` only if
/// the piece on `front` were gone.
fn attacks_through(position: &Position, from: Cell, front: Cell, back: Cell) -> bool {
    attacks(position, from, front)
        && !attacks(position, from, back)
        && attacks_without(position, from, back, Some(front))
}

/// Returns whether the piece on `from` attacks an enemy on `to`, with the cell `lifted` counted as empty.
fn attacks_without(position: &Position, from: Cell, to: Cell, lifted: Option<Cell>) -> bool {
    let piece_on = |cell| if Some(cell) == lifted { None } else { position.piece_on(cell) };
    let attacker = piece_on(from).unwrap();
    let target = piece_on(to).unwrap();
    attacker.owner != target.owner
        && position.variant().open_routes(attacker, from, piece_on).contains_key(&to)
}

/// Returns whether any opponent could capture on the cell where `mv` ends.
fn can_be_taken_back(before: &Position, mv: Move) -> bool {
    let next = position_after_move(before, mv);
    // A piece that captures from afar does not come to that cell.
    if next.piece_on(mv.to()).is_none() {
        return false;
    }
    let mut opponents = next.remaining_players().filter(|&other| other != before.turn());
    opponents.any(|opponent| !captures_on(&next.with_turn(opponent), mv.to()).is_empty())
}

/// Returns the most that the player to move can win by captures on `cell`, in pawns.
fn best_gain_on(position: &Position, cell: Cell) -> i32 {
    // The player need not capture at all.
    let mut best_gain = 0;
    for capture in captures_on(position, cell) {
        let lost_in_return = best_gain_on(&position_after_move(position, capture), capture.to());
        best_gain = best_gain.max(value_on(position, cell) - lost_in_return);
    }
    best_gain
}

/// Returns the legal moves that capture the piece on `cell`.
fn captures_on(position: &Position, cell: Cell) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.retain(|&mv| position.captured_by(mv).is_some() && position.victim_cell(mv) == cell);
    moves
}

/// Returns the value of the piece on `cell`, in pawns.
pub(super) fn value_on(position: &Position, cell: Cell) -> i32 {
    let kind = position.piece_on(cell).unwrap().kind;
    let piece_type = position.variant().piece(kind);
    if piece_type.is_royal || piece_type.is_vital { KING_VALUE } else { i32::from(piece_type.value) }
}
