//! The board plugin. It draws whatever [`BoardState`] it is given, and reports the player's clicks and drags
//! as [`BoardInput`]. It does not know which screen is using it.
//!
//! For the screens, to describe what is to be shown:
//! - `state`: [`BoardState`], the plain data that the board draws.
//! - `interaction`: turns input into moves, and a game with a selection into a [`BoardState`].
//! - `sandbox`: a game and its selection, for lessons, exhibits and exercises.
//! - `aids` and `warnings`: optional marks that a screen can add to a [`BoardState`].
//!
//! The board's own systems:
//! - `input`: reads the pointer and the keyboard.
//! - `camera`: lays out the cells in space, and moves the camera.
//! - `hover`: finds the explanation of the cell under the pointer.
//! - `marks`: collects all the marks, which are the tints, dots, rings and arrows on the cells.
//! - `entities`: the 3D meshes. `overlay`: what egui draws over them. `diagram`: the flat view.
//! - `audio`: the sounds of the moves.

mod aids;
pub(crate) mod audio;
mod camera;
mod diagram;
pub(crate) mod entities;
mod hover;
mod input;
mod interaction;
mod marks;
mod overlay;
mod sandbox;
mod state;
mod warnings;

pub(crate) use aids::{add_king_flight_marks, add_unicorn_colours};
pub(crate) use camera::{CameraAngle, CameraCommand, CurrentLayout, OrbitCamera, ProjectedBoard, View};
pub(crate) use input::{BoardInput, PointerState};
pub(crate) use interaction::{Interaction, accepts_moves};
pub(crate) use marks::list_marks;
pub(crate) use overlay::{FreeSpace, LEVEL_HELP, PieceCard, PlaceCache, clearest_corner, handle_level_click};
pub(crate) use sandbox::SandboxGame;
pub(crate) use state::{Arrival, BoardState, TransientMarks};
pub(crate) use warnings::{add_warnings, mark_threats};

// The app's tests also look at what the board has drawn.
#[cfg(test)]
pub(crate) use camera::polygon_contains;
#[cfg(test)]
pub(crate) use entities::{BoardCell, BoardMaterial, BoardPiece, CapturedPiece, PieceCopy, PiecePose};
#[cfg(test)]
pub(crate) use marks::Marks;

use bevy::prelude::*;

use crate::app::schedule::AppSet;

/// Registers all of the board except its sounds, which are in [`audio::plugin`].
pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<TransientMarks>();
    app.init_resource::<marks::Marks>();
    app.add_plugins((input::plugin, camera::plugin, entities::plugin, overlay::plugin, diagram::plugin));

    let collect_marks = (hover::explain_hovered_cell, marks::update_marks).chain();
    app.add_systems(Update, collect_marks.in_set(AppSet::Draw));
}
