//! The camera plugin: it orbits the board and slides its levels apart. Nothing else changes the view.

mod close_up;
pub(crate) mod commands;
pub(crate) mod current_layout;
pub(crate) mod orbit;
pub(crate) mod projected;
pub(crate) mod view;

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
