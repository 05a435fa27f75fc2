//! Switching the costly effects on and off: multisample anti-aliasing (MSAA), and the pieces' reflections.
//!
//! With the quality setting at automatic, a graphics card always draws both. A software renderer would be too
//! slow for that. It leaves out MSAA while anything moves, and the reflections once the camera moves, and adds
//! them again when the picture has come to rest.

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

/// Says which of the effects that the scene may leave out are drawn.
#[derive(Resource, PartialEq)]
pub(crate) struct CostlyEffects {
    /// Whether the pieces are reflected in the glass.
    pub has_reflections: bool,
}

impl Default for CostlyEffects {
    fn default() -> CostlyEffects {
        CostlyEffects { has_reflections: true }
    }
}

/// Adds the systems that choose the effects at the end of every frame.
pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Last, (choose_antialiasing, choose_reflections).chain().before(redraw::end_frame));
}

/// Turns the reflections on along with MSAA, and off when the camera moves without it.
///
/// Unlike smooth edges, reflections would be missed if they vanished whenever the pointer moves.
fn choose_reflections(
    camera: Single<(&Msaa, &Transform), With<Camera3d>>,
    settings: Res<Settings>,
    mut effects: ResMut<CostlyEffects>,
    mut last_transform: Local<Transform>,
) {
    let (&msaa, &transform) = *camera;
    let has_camera_moved = transform != *last_transform;
    *last_transform = transform;

    if msaa != Msaa::Off {
        effects.set_if_neq(CostlyEffects { has_reflections: true });
    } else if has_camera_moved || settings.quality == Quality::Fast {
        effects.set_if_neq(CostlyEffects { has_reflections: false });
    }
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
