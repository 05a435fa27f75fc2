//! Where a piece goes on an imagined board, by a chosen part of its move rules.
//!
//! The search for a mate must always err in favour of the mate. So it credits an attacker with every
//! rule that it *may* have, and a defender only with those that it *always* has. The small functions
//! here name those choices, and are passed as arguments to [`reached_cells`].

use crate::rules::{Cell, Modality, MoveRule, Piece, Variant, When};

/// Returns the cells that `piece` reaches from `from`, by the move rules for which `is_rule_used` holds.
/// Each ride stops on the first cell for which `is_occupied` holds.
pub(super) fn reached_cells(
    variant: &Variant,
    piece: Piece,
    from: Cell,
    is_rule_used: impl Fn(&MoveRule) -> bool,
    is_occupied: impl Fn(Cell) -> bool,
) -> Vec<Cell> {
    // The walker asks only whether a cell is empty, so any piece will do for an occupied one.
    let piece_on = |cell| if is_occupied(cell) { Some(piece) } else { None };

    let mut cells = Vec::new();
    for rule in &variant.piece(piece.kind).move_rules {
        if is_rule_used(rule) {
            variant.walk_rule(piece, from, rule, piece_on, |to| cells.push(to));
        }
    }
    cells
}

/// Chooses every move rule.
pub(super) fn any_rule(_rule: &MoveRule) -> bool {
    true
}

/// Chooses the rules that can capture, even if only before or only after the piece's first move.
pub(super) fn may_capture(rule: &MoveRule) -> bool {
    rule.modality != Modality::Move
}

/// Chooses the rules that can capture, whether or not the piece has moved.
pub(super) fn always_captures(rule: &MoveRule) -> bool {
    rule.when == When::Always && may_capture(rule)
}

/// Chooses the rules that can move the piece to an empty cell, whether or not it has moved.
pub(super) fn always_moves(rule: &MoveRule) -> bool {
    rule.when == When::Always && rule.modality != Modality::Capture && !rule.is_remote
}

/// Takes no cell to be occupied, so that a piece reaches all that it ever could.
pub(super) fn no_cell(_cell: Cell) -> bool {
    false
}

/// Takes every cell to be occupied, so that a piece reaches only the cells that cannot be blocked.
pub(super) fn every_cell(_cell: Cell) -> bool {
    true
}
