//! Stepping through the game by itself.

use std::time::{Duration, Instant};

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand, Navigation};
use crate::app::platform::Redraw;
use crate::app::settings::Settings;

const FIRST_STEP: Duration = Duration::from_millis(300);

/// When the replay takes its next step, if one is running.
#[derive(Resource, Default)]
pub(crate) struct Replay(pub Option<Instant>);

/// Whatever the player does to the game stops it. Its own commands are passed over.
pub(crate) fn run_replay(
    mut controls: MessageReader<Control>,
    (mut commands, mut seen): (ResMut<Messages<GameCommand>>, Local<MessageCursor<GameCommand>>),
    (current, settings): (Res<CurrentGame>, Res<Settings>),
    (mut replay, mut redraw): (ResMut<Replay>, ResMut<Redraw>),
) {
    let now = Instant::now();
    let is_interrupted = seen.read(&commands).any(|command| !matches!(command, GameCommand::Reply(..)));
    if controls.read().filter(|&&control| control == Control::Replay).count() % 2 == 1 {
        if replay.0.is_none() && current.next().is_none() {
            commands.write(GameCommand::Navigate(Navigation::First));
        }
        replay.0 = replay.0.is_none().then_some(now + FIRST_STEP);
    } else if is_interrupted {
        replay.0 = None;
    } else if replay.0.is_some_and(|due| due <= now) {
        commands.write(GameCommand::Navigate(Navigation::Forward));
        replay.0 = Some(now + Duration::from_secs_f32(1.0 / settings.replay_speed));
    }
    seen.clear(&commands);
    replay.0.inspect(|due| redraw.wake_after(due.saturating_duration_since(now)));
}

pub(crate) fn stop_at_end(current: Res<CurrentGame>, mut replay: ResMut<Replay>) {
    replay.0.take_if(|_| current.next().is_none());
}
