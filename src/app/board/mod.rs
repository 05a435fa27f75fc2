//! The board, which knows no screen: it shows a `BoardState`, and answers with `BoardInput`.

mod aids;
pub(crate) mod audio;
mod camera;
mod diagram;
pub(crate) mod entities;
mod input;
mod interaction;
mod marks;
mod overlay;
mod rule_marks;
mod sandbox;
mod state;
mod warnings;

pub(crate) use aids::{king_net, unicorn_colours};
#[cfg(test)]
pub(crate) use camera::contains;
pub(crate) use camera::{CameraAngle, CameraCommand, CurrentLayout, OrbitCamera, ProjectedBoard, View};
#[cfg(test)]
pub(crate) use entities::BoardCell;
#[cfg(test)]
pub(crate) use entities::BoardMaterial;
#[cfg(test)]
pub(crate) use entities::BoardPiece;
#[cfg(test)]
pub(crate) use entities::CapturedPiece;
#[cfg(test)]
pub(crate) use entities::PieceCopy;
#[cfg(test)]
pub(crate) use entities::PiecePose;
pub(crate) use input::{BoardInput, PointerState};
pub(crate) use interaction::{Interaction, takes_moves};
#[cfg(test)]
pub(crate) use marks::Marks;
pub(crate) use marks::list_marks;
pub(crate) use overlay::{LEVEL_HELP, clearest_corner, work_level};
pub(crate) use sandbox::SandboxGame;
pub(crate) use state::{Arrival, BoardState, TransientMarks};
pub(crate) use warnings::{add_warnings, flag_threats};

use bevy::prelude::*;

use crate::app::schedule::AppSet;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<state::TransientMarks>()
        .init_resource::<marks::Marks>()
        .add_plugins((input::plugin, camera::plugin, entities::plugin, overlay::plugin, diagram::plugin))
        .add_systems(Update, (aids::explain_hover, marks::update_marks).chain().in_set(AppSet::Draw));
}
