//! Plays a sound for each move that is made on the board: one for a check, one for a capture, and one for
//! any other move.

use bevy::prelude::*;

use super::state::BoardState;
use crate::app::platform::{Sound, Speaker};
use crate::app::schedule::{AppSet, Screen};
use crate::app::settings::Settings;
use crate::rules::Piece;

/// Registers the system that plays the sounds of the moves.
pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, play_move_sound.in_set(AppSet::Draw));
}

/// Plays a sound when the pieces on the board have changed through a move.
fn play_move_sound(
    state: Res<BoardState>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    mut previous_pieces: Local<Vec<Option<Piece>>>,
    speaker: Local<Speaker>,
) {
    // The state also changes with the selection and the marks, and those make no sound.
    if !state.is_changed() || *previous_pieces == state.pieces {
        return;
    }
    let is_capture = count_pieces(&state.pieces) < count_pieces(&previous_pieces);
    previous_pieces.clone_from(&state.pieces);

    // A screen that has just been opened may still show its last move, but that move is not new.
    let is_new_move = state.arrival.is_some() && !screen.is_changed();
    let is_sound_wanted = settings.sound && *screen.get() != Screen::Explorer;
    if !is_new_move || !is_sound_wanted {
        return;
    }

    let sound = if !state.checks.is_empty() {
        Sound::Check
    } else if is_capture {
        Sound::Capture
    } else {
        Sound::Move
    };
    speaker.play(sound);
}

/// Returns how many of the cells are occupied.
fn count_pieces(cells: &[Option<Piece>]) -> usize {
    cells.iter().flatten().count()
}
