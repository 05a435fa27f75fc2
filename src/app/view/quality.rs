//! Anti-aliasing. A graphics card always has it; a software renderer only once the picture is still.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::WindowEvent;

use crate::app::capture::Sitting;
use crate::app::pace::{self, Pace};
use crate::app::store::{Quality, Settings};

/// How long the picture must be still before a software renderer spends a slow frame on it.
const PAUSE: Duration = Duration::from_millis(900);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, choose.before(pace::end_frame));
}

fn choose(
    (adapter, settings, sitting): (Res<RenderAdapterInfo>, Res<Settings>, Res<Sitting>),
    mut events: MessageReader<WindowEvent>,
    mut msaa: Single<&mut Msaa, With<Camera3d>>,
    mut pace: ResMut<Pace>,
    mut last_motion: Local<Option<Instant>>,
) {
    let is_software = format!("{:?}", adapter.device_type) == "Cpu";
    let saves_effort =
        settings.quality == Quality::Automatic && is_software && !pace.instant && !sitting.is_posing();
    if events.read().filter(|event| pace::is_input(event)).count() > 0 || pace.is_moving() {
        *last_motion = Some(Instant::now());
    }
    let wait = last_motion.filter(|_| saves_effort).and_then(|then| PAUSE.checked_sub(then.elapsed()));
    if let Some(wait) = wait {
        pace.wake_after(wait);
    }
    if msaa.set_if_neq(if wait.is_some() || settings.quality == Quality::Fast {
        Msaa::Off
    } else {
        Msaa::Sample4
    }) {
        pace.redraw();
    }
}
