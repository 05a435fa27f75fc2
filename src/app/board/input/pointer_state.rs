//! What the player is pointing at, dragging or drawing, before it becomes a [`BoardInput`].

use bevy::prelude::*;

use super::message::BoardInput;
use crate::app::board::state::BoardState;
use crate::layout::Location;
use crate::rules::Drawing;

/// What the pointer and the keyboard's cell cursor are doing on the board in this frame.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct PointerState {
    /// The location under the pointer in the 3D view.
    pub in_3d_view: Option<Location>,
    /// The location under the pointer in the flat diagram.
    pub in_diagram: Option<Location>,
    /// The location of the keyboard's cell cursor. The cursor disappears when the pointer moves.
    pub cursor: Option<Location>,
    /// The pointer's position on the screen, while it drags the selected piece through the 3D view.
    pub drag_position: Option<Vec2>,
    /// The arrow or circle that the player is still drawing.
    pub unfinished_drawing: Option<Drawing>,
}

impl PointerState {
    /// Returns the location that the player is pointing at: with the cell cursor if that is shown, and
    /// otherwise with the pointer.
    pub(crate) fn hover(&self) -> Option<Location> {
        self.cursor.or(self.in_diagram).or(self.in_3d_view)
    }
}

/// Forgets every location that the board lacks, which happens when a smaller board has just replaced another.
pub(super) fn forget_missing_locations(state: Res<BoardState>, mut pointer: ResMut<PointerState>) {
    let is_on_board = |location: &Location| location.exists_in(&state.variant);
    let fits_board = |drawing: &Drawing| BoardInput::Draw(*drawing).is_valid_for(&state.variant);

    let valid_pointer = PointerState {
        in_3d_view: pointer.in_3d_view.filter(is_on_board),
        in_diagram: pointer.in_diagram.filter(is_on_board),
        cursor: pointer.cursor.filter(is_on_board),
        drag_position: pointer.drag_position,
        unfinished_drawing: pointer.unfinished_drawing.filter(fits_board),
    };
    pointer.set_if_neq(valid_pointer);
}
