//! Connects the board to the current game.
//!
//! Clicks and keys become [`GameCommand`]s, and the changed game becomes a new [`BoardState`] to be drawn.
//! While the coach shows a sideline (moves played on a copy of the game), the board belongs to that instead.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::aids::add_aids;
use super::coach::Walkthrough;
use crate::app::board::{BoardInput, BoardState, CameraCommand};
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand, Navigation};
use crate::app::platform::Redraw;
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::rules::Player;
use crate::session::Rewrite;

/// How long the camera waits before it turns to the next player, so that the last move is seen to arrive.
const CAMERA_TURN_DELAY: Duration = Duration::from_millis(600);

/// Passes the player's input on the board, and the keys and buttons that concern the game, on to the game.
pub(super) fn send_game_commands(
    mut inputs: MessageReader<BoardInput>,
    mut controls: MessageReader<Control>,
    current: Res<CurrentGame>,
    walkthrough: Res<Walkthrough>,
    mut commands: MessageWriter<GameCommand>,
) {
    let shows_sideline = walkthrough.sideline.is_some();

    for &input in inputs.read() {
        if !shows_sideline {
            commands.write(GameCommand::Input(input));
        }
    }

    for &control in controls.read() {
        // During a sideline, Cancel is left to the coach, which closes the sideline.
        if shows_sideline && control == Control::Cancel {
            continue;
        }
        if let Some(command) = command_for_control(control, &current) {
            commands.write(command);
        }
    }
}

/// Returns the command that a key or button stands for, or `None` if it is handled elsewhere.
fn command_for_control(control: Control, current: &CurrentGame) -> Option<GameCommand> {
    let command = match control {
        Control::First => GameCommand::Navigate(Navigation::First),
        Control::Back => GameCommand::Navigate(Navigation::Back),
        Control::Forward => GameCommand::Navigate(Navigation::Forward),
        Control::Last => GameCommand::Navigate(Navigation::Live),
        Control::SwitchVariation(step) => GameCommand::Navigate(Navigation::Branch(step)),
        Control::Cancel => GameCommand::Navigate(Navigation::Cancel),
        Control::TryMoves => GameCommand::Navigate(Navigation::ToggleTrying),
        Control::Undo => GameCommand::UndoOrTakeBack,
        Control::Redo => GameCommand::Redo,
        Control::TakeBack => GameCommand::Rewrite(Rewrite::TakeBack),
        Control::ContinueHere => GameCommand::Rewrite(Rewrite::ContinueFrom(current.game().current())),
        Control::Pause => GameCommand::TogglePause,
        _ => return None,
    };
    Some(command)
}

/// Rebuilds the [`BoardState`] whenever something that it depends on has changed.
pub(super) fn describe_board(
    current: Res<CurrentGame>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    walkthrough: Res<Walkthrough>,
    mut state: ResMut<BoardState>,
) {
    let is_outdated =
        current.is_changed() || screen.is_changed() || settings.is_changed() || walkthrough.is_changed();
    if !is_outdated {
        return;
    }

    if let Some(sideline) = &walkthrough.sideline {
        *state = sideline.describe_board(&settings);
        return;
    }

    *state = current.describe(settings.notation, settings.mark_colours());
    // The marks that explain a mistake take the place of the aids.
    match &walkthrough.mistake {
        Some(mistake) => state.marks.extend(mistake.explanation.marks.clone()),
        None => add_aids(&mut state, &current, &settings),
    }
}

/// What [`turn_camera_to_mover`] remembers between frames.
#[derive(Default)]
pub(super) struct CameraTurn {
    /// The player whose side the camera has turned to or is about to, if any.
    mover: Option<Player>,
    /// When that player's turn began, or `None` once the camera has been told to turn.
    waiting_since: Option<Instant>,
}

/// Turns the camera to the side of the human player to move, shortly after the last move, if the settings
/// ask for that. The camera never turns to the side of a computer player.
pub(super) fn turn_camera_to_mover(
    current: Res<CurrentGame>,
    settings: Res<Settings>,
    mut camera: MessageWriter<CameraCommand>,
    mut redraw: ResMut<Redraw>,
    mut turn: Local<CameraTurn>,
) {
    let should_follow_mover = settings.turn_to_mover && current.is_live() && !current.awaits_opponent();
    let mover = if should_follow_mover { current.session.player_to_move() } else { None };
    if mover != turn.mover {
        turn.mover = mover;
        turn.waiting_since = Some(Instant::now());
    }

    let Some(player) = turn.mover else { return };
    let Some(waiting_since) = turn.waiting_since else { return };
    match CAMERA_TURN_DELAY.checked_sub(waiting_since.elapsed()) {
        Some(time_left) => redraw.wake_after(time_left),
        None => {
            camera.write(CameraCommand::TakeSeat(player));
            turn.waiting_since = None;
        }
    }
}
