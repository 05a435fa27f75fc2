//! Tells the board what to show in the position editor: the edited pieces and platforms, and which
//! of them the current tool can pick up.
//!
//! A *platform* is a small board that the players can move, and a *plate* is a place where one can stand.

use bevy::prelude::*;

use super::state::{Editor, Tool};
use crate::app::board::BoardState;
use crate::layout::Location;

/// Rewrites the [`BoardState`] whenever the editor has changed.
pub(super) fn describe_board(editor: Res<Editor>, mut board_state: ResMut<BoardState>) {
    if editor.is_changed() {
        *board_state = build_board_state(&editor);
    }
}

/// Returns what the board shows for the editor's setup and tool.
fn build_board_state(editor: &Editor) -> BoardState {
    let variant = &editor.variant;
    let mut state = BoardState::with_pieces(variant, &editor.setup.pieces);
    state.selected = editor.selected;
    state.platforms = editor.platforms();

    for &owner in variant.players() {
        for kind in variant.kinds() {
            let count = editor.reserve_count(owner, kind);
            if count > 0 {
                state.reserves.push((owner, kind, count));
            }
        }
    }

    match editor.tool {
        Tool::Move => {
            state.movable = movable_locations(editor);
            if let Some(platform) = editor.selected_platform() {
                state.selected_platform = Some(platform);
                state.target_plates = editor.platform_destinations(platform);
            }
        }
        Tool::Platform(_) => state.target_plates = variant.movable_plates().collect(),
        Tool::Place(_) | Tool::Remove => {}
    }
    state
}

/// Returns every location at which the Move tool can pick up a piece or a platform.
fn movable_locations(editor: &Editor) -> Vec<Location> {
    let mut locations = Vec::new();
    for &(cell, _) in &editor.setup.pieces {
        locations.push(Location::Cell(cell));
    }
    for &(owner, kind) in &editor.setup.reserves {
        locations.push(Location::Reserve(owner, kind));
    }

    // While a piece is selected, a click on a platform puts the piece there, and must not pick up
    // the platform instead.
    let is_piece_selected = editor.selected.is_some() && editor.selected_platform().is_none();
    if !is_piece_selected {
        for plate in editor.platforms().plates() {
            let cells = &editor.variant.board.plate(plate).cells;
            locations.extend(cells.iter().copied().map(Location::Cell));
        }
    }
    locations
}
