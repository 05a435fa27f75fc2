//! Adds the optional learning aids to a [`BoardState`]. The screens call these in play and in the exhibits.

use super::state::BoardState;
use crate::aids::{class_colours, flight_cell_marks};
use crate::app::settings::{Settings, UnicornColours};
use crate::rules::{Player, Position};

/// Colours every cell by its unicorn class, either with a disc or all over, as `setting` says.
///
/// The unicorn is the piece that moves through the corners of the cells. Just as a bishop stays on light or
/// on dark squares, a unicorn never leaves its class of cells, of which a cube has four.
pub(crate) fn add_unicorn_colours(state: &mut BoardState, setting: UnicornColours) {
    let board = &state.variant.board;
    match setting {
        UnicornColours::Off => {}
        UnicornColours::Discs => state.discs = class_colours(board),
        UnicornColours::Full => state.cell_colours = class_colours(board),
    }
}

/// Marks each flight cell of the player's king as free, blocked or attacked, and explains it on hover.
pub(crate) fn add_king_flight_marks(
    state: &mut BoardState,
    position: &Position,
    player: Player,
    settings: &Settings,
) {
    let style = state.notation_style(settings);
    let colours = settings.mark_colours();

    for (cell, marks, explanation) in flight_cell_marks(position, player, style, colours) {
        state.marks.extend(marks);
        state.explanations.insert(cell, explanation);
    }
}
