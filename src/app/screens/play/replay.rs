//! The replay, which steps forward through the moves of the game automatically.

use std::time::{Duration, Instant};

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand, Navigation};
use crate::app::platform::Redraw;
use crate::app::settings::Settings;

/// The time from starting a replay to its first step, whatever its speed.
const FIRST_STEP_DELAY: Duration = Duration::from_millis(300);

/// The replay, which steps through the game by itself.
#[derive(Resource, Default)]
pub(crate) struct Replay {
    /// The time of the next step, or `None` if no replay is running.
    pub next_step_time: Option<Instant>,
}

impl Replay {
    pub(super) fn is_running(&self) -> bool {
        self.next_step_time.is_some()
    }

    fn schedule_step(&mut self, time: Instant) {
        self.next_step_time = Some(time);
    }

    fn stop(&mut self) {
        self.next_step_time = None;
    }
}

/// Starts or stops the replay when the player asks, and takes its next step when that is due.
///
/// Whatever the player does to the game stops the replay. To notice that, this system reads the same queue
/// of commands that it writes to, so it holds the queue and a cursor in place of a reader and a writer.
pub(super) fn run_replay(
    mut controls: MessageReader<Control>,
    mut commands: ResMut<Messages<GameCommand>>,
    mut command_cursor: Local<MessageCursor<GameCommand>>,
    current: Res<CurrentGame>,
    settings: Res<Settings>,
    mut replay: ResMut<Replay>,
    mut redraw: ResMut<Redraw>,
) {
    let now = Instant::now();
    let is_interrupted = command_cursor.read(&commands).any(is_from_player);
    // Two presses in one frame cancel each other out.
    let presses = controls.read().filter(|&&control| control == Control::Replay).count();
    let is_toggled = presses % 2 == 1;
    let is_step_due = replay.next_step_time.is_some_and(|time| time <= now);

    if is_toggled && replay.is_running() {
        replay.stop();
    } else if is_toggled {
        let is_at_end = current.next_node().is_none();
        if is_at_end {
            commands.write(GameCommand::Navigate(Navigation::First));
        }
        replay.schedule_step(now + FIRST_STEP_DELAY);
    } else if is_interrupted {
        replay.stop();
    } else if is_step_due {
        commands.write(GameCommand::Navigate(Navigation::Forward));
        let seconds_per_move = 1.0 / settings.replay_speed;
        replay.schedule_step(now + Duration::from_secs_f32(seconds_per_move));
    }

    // Skip the commands written above, so that the replay does not interrupt itself in the next frame.
    command_cursor.clear(&commands);

    if let Some(time) = replay.next_step_time {
        redraw.wake_after(time.saturating_duration_since(now));
    }
}

/// Returns whether a command is anything other than the reply of a computer player.
fn is_from_player(command: &GameCommand) -> bool {
    !matches!(command, GameCommand::ComputerAction(..))
}

/// Stops the replay once there is no move left to step to.
pub(super) fn stop_replay_at_end(current: Res<CurrentGame>, mut replay: ResMut<Replay>) {
    if replay.is_running() && current.next_node().is_none() {
        replay.stop();
    }
}

/// Stops the replay when the player leaves the screen.
pub(super) fn stop_replay(mut replay: ResMut<Replay>) {
    replay.stop();
}
