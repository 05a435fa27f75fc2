//! The camera plugin. It orbits the board and slides the board's levels apart. Nothing else changes the view.
//!
//! The [`View`] is what the player has asked for, and it changes at once. The [`CurrentLayout`] and the
//! [`OrbitCamera`] are what is on the screen, and they ease towards the view over several frames.
//!
//! - `view`: [`View`], and the ways in which it can change.
//! - `viewpoint`: converts a view to and from the form that games and exhibits store.
//! - `commands`: applies [`CameraCommand`]s and keys to the view.
//! - `current_layout`: [`CurrentLayout`], where the cells are in space.
//! - `opening`: the animation with which a game opens.
//! - `close_up`: zooms the view in on a few cells.
//! - `orbit`: [`OrbitCamera`], and how it eases towards the view.
//! - `framing`: the points that must stay in the picture.
//! - `cards`: keeps the board clear of the cards that float over it.
//! - `bevy_camera`: hands the result to Bevy's camera entity.
//! - `projected`: [`ProjectedBoard`], where the cells are on the screen.

mod bevy_camera;
mod cards;
mod close_up;
mod commands;
mod current_layout;
mod framing;
mod opening;
mod orbit;
mod projected;
mod view;
mod viewpoint;

pub(crate) use commands::CameraCommand;
pub(crate) use current_layout::CurrentLayout;
pub(crate) use opening::Opening;
pub(crate) use orbit::OrbitCamera;
pub(crate) use projected::{ProjectedBoard, polygon_contains};
pub(crate) use view::{CameraAngle, View};

use bevy::prelude::*;

use crate::app::schedule::AppSet;

/// Registers [`CameraCommand`], and the systems that arrange the board and aim the camera.
pub(crate) fn plugin(app: &mut App) {
    app.add_message::<CameraCommand>();
    app.insert_resource(Opening::started());
    app.add_systems(PreStartup, (current_layout::insert_layout, bevy_camera::spawn_camera).chain());

    let arrange = (
        opening::skip_on_input,
        current_layout::switch_board,
        commands::apply_commands,
        commands::apply_controls,
        current_layout::animate_layout,
        close_up::frame_close_up,
        orbit::ease_towards_view,
        cards::avoid_cards,
        bevy_camera::update_camera,
    );
    app.add_systems(Update, arrange.chain().in_set(AppSet::Arrange));
}
