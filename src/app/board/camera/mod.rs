//! The camera plugin: it orbits the board and slides its levels apart. Nothing else changes the view.

mod close_up;
mod commands;
mod current_layout;
mod orbit;
mod projected;
mod view;

pub(crate) use commands::CameraCommand;
pub(crate) use current_layout::CurrentLayout;
pub(crate) use orbit::OrbitCamera;
pub(crate) use projected::{ProjectedBoard, contains};
pub(crate) use view::{CameraAngle, View};

use bevy::prelude::*;

use crate::app::schedule::AppSet;

pub(crate) fn plugin(app: &mut App) {
    let arrange = (
        current_layout::change_board,
        commands::apply_commands,
        commands::apply_controls,
        current_layout::slide,
        close_up::close_in,
        orbit::glide,
        orbit::avoid_cards,
        orbit::frame,
    );
    app.add_message::<commands::CameraCommand>()
        .add_systems(PreStartup, (current_layout::insert_layout, orbit::spawn_camera).chain())
        .add_systems(Update, arrange.chain().in_set(AppSet::Arrange));
}
