//! Keeps the explanation of the cell under the pointer up to date. The tooltip shows its text, and its
//! marks are drawn on the board.

use bevy::prelude::*;

use super::input::PointerState;
use super::state::{BoardState, TransientMarks};
use crate::layout::Location;

/// Looks up the explanation of the hovered cell. That can be expensive, so it is done only when the pointer
/// reaches another cell or the board changes.
pub(super) fn explain_hovered_cell(
    state: Res<BoardState>,
    pointer: Res<PointerState>,
    mut transient: ResMut<TransientMarks>,
    mut previously_hovered: Local<Option<Location>>,
) {
    let hovered = pointer.hover();
    if hovered == *previously_hovered && !state.is_changed() {
        return;
    }
    *previously_hovered = hovered;

    let hovered_cell = hovered.and_then(Location::cell);
    let explanation = hovered_cell.and_then(|cell| state.explain(cell));
    transient.hover = explanation.unwrap_or_default();
}
