//! The app's contact with the machine: the window, the graphics device, the keyboard, sound and other
//! threads.
//!
//! The window draws a frame only when something changes, and sleeps otherwise. Much of this folder makes Bevy
//! and egui work in that way.
//!
//! | file | job |
//! | --- | --- |
//! | `redraw` | decides whether another frame is needed, and keeps time for animations |
//! | `waker` | wakes the sleeping window, from another thread or at a set time |
//! | `job` | runs work on another thread |
//! | `viewport` | says which part of the window the board has |
//! | `window` | sets the window's icon and first size |
//! | `renderer` | finds a graphics device |
//! | `effects` | switches anti-aliasing and reflections on and off |
//! | `device_loss` | restarts the program when the graphics device is lost |
//! | `failure` | keeps and logs the reason why the window failed |
//! | `screenshot` | takes a picture of the window |
//! | `egui_setup`, `keyboard`, `accessibility` | add bevy_egui, and correct or complete its input |
//! | `synth`, `speaker` | make sounds, and play them |

pub(crate) mod accessibility;
pub(crate) mod device_loss;
pub(crate) mod effects;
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
mod waker;
pub(crate) mod window;

use bevy::prelude::*;
pub(crate) use effects::CostlyEffects;
pub(crate) use failure::WindowFailure;
pub(crate) use job::{Job, JobReport, Worker};
pub(crate) use redraw::Redraw;
pub(crate) use renderer::RendererPlugin;
pub(crate) use screenshot::{PendingScreenshot, PictureTile};
pub(crate) use speaker::Speaker;
pub(crate) use synth::Sound;
pub(crate) use viewport::Viewport;
pub(crate) use waker::Waker;

/// Adds the parts that work without a window, and so in tests too. `startup` adds the others.
pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Viewport>();
    app.init_resource::<CostlyEffects>();
    app.add_plugins((redraw::plugin, screenshot::plugin, egui_setup::plugin, keyboard::plugin));
}
