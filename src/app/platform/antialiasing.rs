//! Switching multisample anti-aliasing (MSAA) on and off.
//!
//! With the quality setting at automatic, a graphics card always uses MSAA. A software renderer would be too
//! slow for animation with MSAA, so it draws without, and adds one smooth frame when the picture has come to
//! rest.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::WindowEvent;
use wgpu::DeviceType;

use super::redraw::{self, Redraw};
use super::screenshot::PendingScreenshot;
use crate::app::settings::{Quality, Settings};

/// How long the picture must be still before a software renderer spends a slow frame on smoothing it.
const STILLNESS_BEFORE_SMOOTHING: Duration = Duration::from_millis(900);

/// Adds the system that chooses the anti-aliasing at the end of every frame.
pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Last, choose_antialiasing.before(redraw::end_frame));
}

/// Sets the camera's MSAA from the quality setting, the kind of renderer and the time since the last motion.
fn choose_antialiasing(
    adapter: Res<RenderAdapterInfo>,
    settings: Res<Settings>,
    screenshot: Res<PendingScreenshot>,
    mut window_events: MessageReader<WindowEvent>,
    mut msaa: Single<&mut Msaa, With<Camera3d>>,
    mut redraw: ResMut<Redraw>,
    mut last_motion: Local<Option<Instant>>,
) {
    if redraw::has_new_input(&mut window_events) || redraw.is_moving() {
        *last_motion = Some(Instant::now());
    }

    let is_software_renderer = adapter.device_type == DeviceType::Cpu;
    // The frames of a screenshot or an export are not watched as they are drawn, so they may be slow.
    let is_interactive = redraw.fixed_step.is_none() && !screenshot.is_pending();
    let smooths_only_when_still =
        settings.quality == Quality::Automatic && is_software_renderer && is_interactive;

    let mut is_smooth = settings.quality != Quality::Fast;
    if smooths_only_when_still && let Some(time_left) = time_until_still(*last_motion) {
        is_smooth = false;
        redraw.wake_after(time_left);
    }

    let wanted_msaa = if is_smooth { Msaa::Sample4 } else { Msaa::Off };
    let has_changed = msaa.set_if_neq(wanted_msaa);
    if has_changed {
        redraw.request();
    }
}

/// Returns how long it is until the picture counts as still, or `None` if it already does.
fn time_until_still(last_motion: Option<Instant>) -> Option<Duration> {
    let time_since_motion = last_motion?.elapsed();
    STILLNESS_BEFORE_SMOOTHING.checked_sub(time_since_motion)
}
