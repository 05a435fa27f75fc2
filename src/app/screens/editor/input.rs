//! Applies the player's keys, clicks and drags to the position editor.
//!
//! A *platform* is a small board that the players can move, and a *plate* is a place where one can stand.

use bevy::prelude::*;

use super::state::{Editor, Tool};
use crate::app::board::{BoardInput, PointerState};
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::schedule::Screen;
use crate::layout::Location;

/// Adds the setup to the undo history if the board or the panel has changed it since the last frame.
pub(super) fn record_history(mut editor: ResMut<Editor>) {
    if editor.is_changed() && editor.history.last() != Some(&editor.setup) {
        // The board does not show the history, so it need not be described again.
        let editor = editor.bypass_change_detection();
        editor.history.push(editor.setup.clone());
    }
}

/// Carries out Undo, Remove (the Delete key) and Cancel (the Escape key).
pub(super) fn handle_controls(
    mut controls: MessageReader<Control>,
    current: Res<CurrentGame>,
    pointer: Res<PointerState>,
    mut editor: ResMut<Editor>,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    for control in controls.read() {
        match control {
            Control::Undo => editor.undo(),
            Control::Remove => {
                let selected = editor.selected.take();
                if let Some(location) = selected.or(pointer.hover()) {
                    editor.remove_piece(location);
                }
            }
            // Each Escape backs out one step. It leaves the screen only if no edit would be lost.
            Control::Cancel => {
                if editor.tool != Tool::Move {
                    editor.tool = Tool::Move;
                } else if editor.selected.is_some() {
                    editor.selected = None;
                } else if editor.position().is_ok_and(|edited| edited == *current.position()) {
                    next_screen.set(Screen::Play);
                }
            }
            _ => {}
        }
    }
}

/// Applies the clicks and drags on the board.
pub(super) fn handle_board_input(mut inputs: MessageReader<BoardInput>, mut editor: ResMut<Editor>) {
    for &input in inputs.read() {
        apply_input(&mut editor, input);
    }
}

/// Applies one click or drag on the board.
fn apply_input(editor: &mut Editor, input: BoardInput) {
    // An input that was meant for the previous board may name a cell that this one lacks.
    if !input.is_valid_for(&editor.variant) {
        return;
    }

    match input {
        BoardInput::Grab(location) => editor.selected = Some(location),
        BoardInput::Drop(destination) => apply_drop(editor, destination),
        BoardInput::Click(Some(location)) => apply_click(editor, location),
        // A right click draws a circle on other screens. Here it removes the piece.
        BoardInput::Draw(drawing) => {
            editor.remove_piece(Location::Cell(drawing.from));
        }
        BoardInput::Click(None) | BoardInput::Promote(_) => editor.selected = None,
    }
}

/// Puts down the platform or the piece that is being dragged. `None` is a drop beside the board.
fn apply_drop(editor: &mut Editor, destination: Option<Location>) {
    if let Some(Location::Cell(cell)) = destination {
        if let Some(platform) = editor.selected_platform() {
            editor.move_platform(platform, cell);
            return;
        }
        if !editor.has_cell(cell) {
            editor.selected = None;
            return;
        }
    }
    editor.move_selected_piece(destination);
}

/// Applies a click on a cell or a reserve.
fn apply_click(editor: &mut Editor, location: Location) {
    // Platforms come first, since only they can be put where there is no cell.
    if let Location::Cell(cell) = location {
        if let Some(platform) = editor.selected_platform() {
            editor.move_platform(platform, cell);
            return;
        }
        if let Tool::Platform(owner) = editor.tool {
            if let Some(plate) = editor.variant.movable_plate_of(cell) {
                editor.toggle_platform(plate, owner);
            }
            return;
        }
        if !editor.has_cell(cell) {
            editor.selected = None;
            return;
        }
    }

    match editor.tool {
        Tool::Move => editor.move_selected_piece(Some(location)),
        Tool::Place(piece) => editor.toggle_piece(location, piece),
        Tool::Remove => {
            editor.remove_piece(location);
        }
        // The click was on a reserve, where no platform can go.
        Tool::Platform(_) => editor.selected = None,
    }
}
