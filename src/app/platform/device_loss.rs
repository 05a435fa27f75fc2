//! Restarting the program when the graphics device is lost, as when its driver is reset.
//!
//! wgpu panics when the window surface of a lost device is dropped, so only a new process can get a new
//! device. That process resumes the game from the autosave.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use wgpu::DeviceLostReason;

use super::failure::WindowFailure;
use super::waker::Waker;
use crate::app::notices::Notices;

/// The environment variable that tells a new process how many restarts have led to it.
const RESTARTS_VARIABLE: &str = "RAUMSCHACH_RESTARTS";

/// The most restarts in a row. Without a limit, a device that keeps being lost would make the window flash.
const MAX_RESTARTS: u8 = 3;

/// Whether the graphics device has been lost. This is not a resource, since the panic hook reads it.
static IS_DEVICE_LOST: AtomicBool = AtomicBool::new(false);

/// Adds the systems that notice a lost device and end the app, after which [`restart_if_lost`] can act.
pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, watch_device);
    app.add_systems(First, exit_if_lost);
}

/// Replaces this process with a new one if the graphics device was lost.
///
/// Returns only if the device was not lost, the limit of restarts is reached, or the restart fails.
pub(crate) fn restart_if_lost() {
    // Clearing the flag ensures that only one thread restarts, even if several panic.
    let was_lost = IS_DEVICE_LOST.swap(false, Ordering::SeqCst);
    if !was_lost {
        return;
    }
    let restarts = restarts_so_far();
    if restarts >= MAX_RESTARTS {
        return;
    }
    let Ok(program) = std::env::current_exe() else {
        return;
    };

    let mut command = Command::new(program);
    command.env(RESTARTS_VARIABLE, (restarts + 1).to_string());
    replace_process(&mut command);
}

/// Installs a panic hook that calls [`restart_if_lost`].
///
/// The loss of a device may end in a panic. Nothing can be dropped safely then, so the restart must come
/// before the stack unwinds.
pub(crate) fn restart_on_panic() {
    let previous_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        previous_hook(panic);
        restart_if_lost();
    }));
}

/// Asks wgpu to report the loss of the device, and tells the player if this process is itself a restart.
fn watch_device(
    device: Res<RenderDevice>,
    failure: Res<WindowFailure>,
    waker: Res<Waker>,
    mut notices: ResMut<Notices>,
) {
    let failure = failure.clone();
    let waker = waker.clone();
    device.wgpu_device().set_device_lost_callback(move |reason, description| {
        // A device that was destroyed on purpose has not failed.
        if reason == DeviceLostReason::Destroyed {
            return;
        }
        failure.set(format!("the graphics device failed: {description}"));
        IS_DEVICE_LOST.store(true, Ordering::SeqCst);
        waker.wake();
    });

    if restarts_so_far() > 0 {
        notices.announce("The graphics device was lost, so the window has opened again.");
    }
}

/// Ends the app with an error once the device is lost.
fn exit_if_lost(mut exit: MessageWriter<AppExit>) {
    if IS_DEVICE_LOST.load(Ordering::SeqCst) {
        exit.write(AppExit::error());
    }
}

/// Returns how many restarts have led to this process.
fn restarts_so_far() -> u8 {
    match std::env::var(RESTARTS_VARIABLE) {
        Ok(count) => count.parse().unwrap_or(0),
        Err(_) => 0,
    }
}

/// Runs `command` in place of this process. Returns only if it cannot be started.
#[cfg(unix)]
fn replace_process(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    let _error = command.exec();
}

/// Starts `command` and ends this process. Returns only if it cannot be started.
#[cfg(not(unix))]
fn replace_process(command: &mut Command) {
    if command.spawn().is_ok() {
        std::process::exit(0);
    }
}
