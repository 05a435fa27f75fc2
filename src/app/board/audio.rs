//! Playing a sound for each move that arrives.

use bevy::prelude::*;

use super::state::BoardState;
use crate::app::platform::{Sound, Speaker};
use crate::app::schedule::{AppSet, Screen};
use crate::app::settings::Settings;
use crate::rules::Piece;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, listen.in_set(AppSet::Draw));
}

fn listen(
    (state, settings, screen): (Res<BoardState>, Res<Settings>, Res<State<Screen>>),
    mut before: Local<Vec<Option<Piece>>>,
    speaker: Local<Speaker>,
) {
    if !state.is_changed() || *before == state.pieces {
        return;
    }
    let count = |pieces: &[Option<Piece>]| pieces.iter().flatten().count();
    let takes = count(&state.pieces) < count(&std::mem::replace(&mut *before, state.pieces.clone()));
    if settings.sound && state.arrival.is_some() && *screen.get() != Screen::Explorer && !screen.is_changed()
    {
        let sound = if !state.checks.is_empty() {
            Sound::Check
        } else if takes {
            Sound::Capture
        } else {
            Sound::Move
        };
        speaker.play(sound);
    }
}
