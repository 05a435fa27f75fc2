//! Turns what a text says into a position that can be played, or says why it cannot.
//!
//! The rules check the setup. Before that, each en passant cell that the text gave alone, as in `e.p. d6`,
//! needs the pawn that has stepped over it. That pawn is found by trying each pawn on the board.

use std::sync::Arc;

use super::UncheckedPosition;
use crate::rules::{Cell, EnPassantRight, Position, Setup, Variant};

/// The most reasons that an error gives. Any more would probably repeat the same mistake.
const MAX_REASONS_SHOWN: usize = 10;

/// Completes the en passant rights of `unchecked`, and checks it. The error is a message for the user.
pub(super) fn playable_position(
    variant: &Arc<Variant>,
    unchecked: UncheckedPosition,
) -> Result<Position, String> {
    let mut setup = unchecked.setup;
    for skipped in unchecked.skipped_cells {
        // The search for the pawn always fails in an unplayable setup, so that setup's own faults are
        // reported first.
        check_setup(variant, &setup)?;
        let right = only_en_passant_right_over(variant, &setup, skipped)?;
        setup.en_passant_rights.push(right);
    }
    check_setup(variant, &setup)
}

/// Returns the position of `setup`, or a message with the reasons why it cannot be played.
fn check_setup(variant: &Arc<Variant>, setup: &Setup) -> Result<Position, String> {
    let mut faults = match setup.check(variant) {
        Ok(position) => return Ok(position),
        Err(faults) => faults,
    };
    faults.dedup();
    let reasons: Vec<String> =
        faults.iter().take(MAX_REASONS_SHOWN).map(|fault| fault.explain(variant)).collect();
    Err(format!("the position cannot be played: {}", reasons.join("; ")))
}

/// Returns the en passant right of the one pawn that can just have stepped over `skipped`, or a message
/// if there is none or several.
fn only_en_passant_right_over(
    variant: &Arc<Variant>,
    setup: &Setup,
    skipped: Cell,
) -> Result<EnPassantRight, String> {
    let cell = variant.board.display_name(skipped);
    match en_passant_rights_over(variant, setup, skipped)[..] {
        [right] => Ok(right),
        [] => Err(format!("no pawn can just have stepped over {cell}")),
        _ => Err(format!("say which pawn has stepped over {cell}: `En passant over {cell} to ...`")),
    }
}

/// Returns an en passant right for each pawn that can just have stepped over `skipped`.
///
/// A setup that cannot be played has none.
pub(in crate::notation) fn en_passant_rights_over(
    variant: &Arc<Variant>,
    setup: &Setup,
    skipped: Cell,
) -> Vec<EnPassantRight> {
    let mut rights = Vec::new();
    for &(cell, piece) in &setup.pieces {
        if !variant.piece(piece.kind).has_double_step {
            continue;
        }
        let right = EnPassantRight { skipped, pawn: cell };
        let setup_with_right = Setup { en_passant_rights: vec![right], ..setup.clone() };
        if setup_with_right.check(variant).is_ok() {
            rights.push(right);
        }
    }
    rights
}
