//! The window system, the frame loop and other threads.

pub(crate) mod accessibility;
pub(crate) mod antialiasing;
pub(crate) mod device_loss;
mod egui_setup;
pub(crate) mod failure;
mod job;
mod keyboard;
pub(crate) mod redraw;
mod renderer;
pub(crate) mod screenshot;
mod speaker;
mod synth;
mod viewport;
pub(crate) mod window;

pub(crate) use failure::WindowFailure;
pub(crate) use job::{Job, Worker};
pub(crate) use redraw::{Redraw, Waker};
pub(crate) use renderer::RendererPlugin;
pub(crate) use screenshot::{PendingScreenshot, PictureTile};
pub(crate) use speaker::Speaker;
pub(crate) use synth::Sound;
pub(crate) use viewport::Viewport;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<viewport::Viewport>().add_plugins((
        redraw::plugin,
        screenshot::plugin,
        egui_setup::plugin,
        keyboard::plugin,
    ));
}
