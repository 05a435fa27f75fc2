//! Starting afresh when the graphics device is lost. wgpu panics when the lost device's window surface is dropped,
//! so only a new process can have a new device. The autosave brings the game back.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;

use super::failure::WindowFailure;
use super::redraw::Waker;
use crate::app::notices::Notices;

/// Tells the new process how many came before it.
const RESTARTS: &str = "RAUMSCHACH_RESTARTS";
/// A device that keeps being lost would make the window flash.
const MOST_RESTARTS: u8 = 3;

/// Not a resource, since the panic hook asks.
static IS_LOST: AtomicBool = AtomicBool::new(false);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, watch).add_systems(First, exit);
}

fn restarts() -> u8 {
    std::env::var(RESTARTS).ok().and_then(|count| count.parse().ok()).unwrap_or(0)
}

fn watch(
    device: Res<RenderDevice>,
    failure: Res<WindowFailure>,
    waker: Res<Waker>,
    mut notices: ResMut<Notices>,
) {
    let (failure, waker) = (failure.clone(), waker.clone());
    device.wgpu_device().set_device_lost_callback(move |reason, text| {
        if reason != wgpu::DeviceLostReason::Destroyed {
            failure.set(format!("the graphics device failed: {text}"));
            IS_LOST.store(true, Ordering::SeqCst);
            waker.wake();
        }
    });
    if restarts() > 0 {
        notices.announce("The graphics device was lost, so the window has opened again.");
    }
}

fn exit(mut exits: MessageWriter<AppExit>) {
    exits.write_batch(IS_LOST.load(Ordering::SeqCst).then(AppExit::error));
}

/// Returns only if the device is sound, or a restart is of no use.
pub(crate) fn restart_if_lost() {
    if IS_LOST.swap(false, Ordering::SeqCst)
        && restarts() < MOST_RESTARTS
        && let Ok(program) = std::env::current_exe()
    {
        let mut command = Command::new(program);
        command.env(RESTARTS, (restarts() + 1).to_string());
        #[cfg(unix)]
        let _ = std::os::unix::process::CommandExt::exec(&mut command);
        #[cfg(not(unix))]
        if command.spawn().is_ok() {
            std::process::exit(0);
        }
    }
}

/// Also when the loss ends in a panic, after which nothing can be dropped safely.
pub(crate) fn restart_on_panic() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        usual(panic);
        restart_if_lost();
    }));
}
