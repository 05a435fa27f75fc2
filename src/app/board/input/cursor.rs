//! The cell cursor, with which the keyboard does what the pointer does: it points at a cell, clicks on it,
//! and draws arrows.
//!
//! A *tile* is one square that is drawn, named by its index in the layout.

use bevy::prelude::*;

use super::cursor_steps::{CursorStep, tile_after_step};
use super::gesture::Gesture;
use super::message::BoardInput;
use super::pointer_state::PointerState;
use crate::app::board::camera::{CameraCommand, CurrentLayout, ProjectedBoard};
use crate::app::board::state::BoardState;
use crate::app::controls::Control;
use crate::app::schedule::AppSet;
use crate::layout::{Layout, Location};
use crate::rules::{Brush, Drawing};

/// Registers the system that reads the cell cursor's keys.
pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, handle_cursor_keys.in_set(AppSet::ReadInput));
}

/// Shows, moves and hides the cell cursor, and sends the clicks and drawings that are made with it.
fn handle_cursor_keys(
    mut controls: MessageReader<Control>,
    mut mouse_moves: MessageReader<CursorMoved>,
    state: Res<BoardState>,
    current_layout: Res<CurrentLayout>,
    projected: Res<ProjectedBoard>,
    mut pointer: ResMut<PointerState>,
    mut camera: MessageWriter<CameraCommand>,
    mut inputs: MessageWriter<BoardInput>,
) {
    let layout = &current_layout.layout;

    let has_mouse_moved = mouse_moves.read().count() > 0;
    if has_mouse_moved && pointer.cursor.is_some() {
        pointer.cursor = None;
    }

    for &control in controls.read() {
        let Some(tile) = tile_under_cursor(&pointer, layout) else {
            // While the cursor is hidden, a direction key only shows it, and its other keys do nothing.
            if matches!(control, Control::Cursor(..)) {
                pointer.cursor = Some(starting_location(&pointer, &state, layout));
            }
            continue;
        };
        let location = layout.tiles[tile].location;

        match control {
            Control::Cursor(right, away, up) => {
                let next_tile = tile_after_step(layout, &projected, tile, CursorStep { right, away, up });
                move_cursor(&mut pointer, layout.tiles[next_tile].location);
                // If one level has the focus, the focus follows the cursor to keep it in sight.
                camera.write(CameraCommand::MoveFocus(layout.tiles[next_tile].plate));
            }
            Control::Press => click(&state, location, &mut inputs),
            Control::DrawArrow(brush) => begin_or_finish_drawing(&mut pointer, location, brush, &mut inputs),
            // While a piece is selected, the key is meant to drop the selection, and the cursor stays.
            Control::Cancel if state.selected.is_none() => pointer.cursor = None,
            _ => {}
        }
    }
}

/// Returns the index of the layout's tile that the cursor is on, or `None` if the cursor is hidden.
fn tile_under_cursor(pointer: &PointerState, layout: &Layout) -> Option<usize> {
    let location = pointer.cursor?;
    layout.tiles.iter().position(|tile| tile.location == location)
}

/// Returns where the cursor appears: under the pointer, or else on the selected or a movable piece.
fn starting_location(pointer: &PointerState, state: &BoardState, layout: &Layout) -> Location {
    let first_movable = state.movable.first().copied();
    let first_cell = layout.tiles[0].location;
    pointer.hover().or(state.selected).or(first_movable).unwrap_or(first_cell)
}

/// Puts the cursor on `location`, along with the head of any arrow that is being drawn.
fn move_cursor(pointer: &mut PointerState, location: Location) {
    pointer.cursor = Some(location);

    if let Some(drawing) = &mut pointer.unfinished_drawing
        && let Some(cell) = location.cell()
    {
        drawing.to = cell;
    }
}

/// Sends the inputs that pressing and releasing the pointer's primary button on `location` would.
fn click(state: &BoardState, location: Location, inputs: &mut MessageWriter<BoardInput>) {
    // The position on the screen matters only for a drag.
    let gesture = Gesture::press(state, Some(location), Vec2::ZERO);

    if let Some(input) = gesture.input_on_press() {
        inputs.write(input);
    }
    if let Some(input) = gesture.input_on_release(Some(location)) {
        inputs.write(input);
    }
}

/// Sends the drawing that is in progress. If there is none, it begins one at `location`, if that is a cell.
fn begin_or_finish_drawing(
    pointer: &mut PointerState,
    location: Location,
    brush: Brush,
    inputs: &mut MessageWriter<BoardInput>,
) {
    if let Some(drawing) = pointer.unfinished_drawing.take() {
        inputs.write(BoardInput::Draw(drawing));
    } else if let Some(cell) = location.cell() {
        pointer.unfinished_drawing = Some(Drawing { from: cell, to: cell, brush });
    }
}
