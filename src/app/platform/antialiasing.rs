//! Anti-aliasing. A graphics card always has it; a software renderer only once the picture is still.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::WindowEvent;

use super::redraw;
use super::redraw::Redraw;
use super::screenshot::PendingScreenshot;
use crate::app::settings::{Quality, Settings};

/// How long the picture must be still before a software renderer spends a slow frame on it.
const PAUSE: Duration = Duration::from_millis(900);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Last, choose.before(redraw::end_frame));
}

fn choose(
    (adapter, settings, screenshot): (Res<RenderAdapterInfo>, Res<Settings>, Res<PendingScreenshot>),
    mut events: MessageReader<WindowEvent>,
    mut msaa: Single<&mut Msaa, With<Camera3d>>,
    mut redraw: ResMut<Redraw>,
    mut last_motion: Local<Option<Instant>>,
) {
    let is_software = format!("{:?}", adapter.device_type) == "Cpu";
    let saves_effort = settings.quality == Quality::Automatic
        && is_software
        && redraw.fixed_step.is_none()
        && !screenshot.is_pending();
    if events.read().filter(|event| redraw::is_input(event)).count() > 0 || redraw.is_moving() {
        *last_motion = Some(Instant::now());
    }
    let wait = last_motion.filter(|_| saves_effort).and_then(|then| PAUSE.checked_sub(then.elapsed()));
    if let Some(wait) = wait {
        redraw.wake_after(wait);
    }
    if msaa.set_if_neq(if wait.is_some() || settings.quality == Quality::Fast {
        Msaa::Off
    } else {
        Msaa::Sample4
    }) {
        redraw.request();
    }
}
