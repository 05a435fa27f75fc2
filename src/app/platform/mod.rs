//! The window system, the frame loop and other threads.

pub(crate) mod accessibility;
pub(crate) mod antialiasing;
pub(crate) mod device_loss;
pub(crate) mod egui_setup;
pub(crate) mod failure;
pub(crate) mod job;
pub(crate) mod keyboard;
pub(crate) mod redraw;
pub(crate) mod renderer;
pub(crate) mod screenshot;
pub(crate) mod speaker;
pub(crate) mod synth;
pub(crate) mod viewport;
pub(crate) mod window;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<viewport::Viewport>().add_plugins((
        redraw::plugin,
        screenshot::plugin,
        egui_setup::plugin,
        keyboard::plugin,
    ));
}
