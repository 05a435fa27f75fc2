//! The board and the keys of the game in hand.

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

pub(crate) fn send_commands(
    (mut inputs, mut controls): (MessageReader<BoardInput>, MessageReader<Control>),
    (current, walkthrough): (Res<CurrentGame>, Res<Walkthrough>),
    mut commands: MessageWriter<GameCommand>,
) {
    let has_board = walkthrough.sideline.is_none();
    commands.write_batch(inputs.read().filter(|_| has_board).map(|&input| GameCommand::Input(input)));
    commands.write_batch(controls.read().filter_map(|control| {
        Some(match *control {
            Control::First => GameCommand::Navigate(Navigation::First),
            Control::Back => GameCommand::Navigate(Navigation::Back),
            Control::Forward => GameCommand::Navigate(Navigation::Forward),
            Control::Last => GameCommand::Navigate(Navigation::Live),
            Control::Branch(step) => GameCommand::Navigate(Navigation::Branch(step)),
            Control::Cancel if has_board => GameCommand::Navigate(Navigation::Cancel),
            Control::TryMoves => GameCommand::Navigate(Navigation::ToggleTrying),
            Control::Undo => GameCommand::UndoOrTakeBack,
            Control::Redo => GameCommand::Redo,
            Control::TakeBack => GameCommand::Rewrite(Rewrite::TakeBack),
            Control::ContinueHere => GameCommand::Rewrite(Rewrite::ContinueFrom(current.game().current())),
            Control::Pause => GameCommand::TogglePause,
            _ => return None,
        })
    }));
}

pub(crate) fn describe(
    (current, screen, settings): (Res<CurrentGame>, Res<State<Screen>>, Res<Settings>),
    walkthrough: Res<Walkthrough>,
    mut state: ResMut<BoardState>,
) {
    if !(current.is_changed() || screen.is_changed() || settings.is_changed() || walkthrough.is_changed()) {
        return;
    }
    if let Some(sideline) = &walkthrough.sideline {
        return *state = sideline.describe(&settings);
    }
    *state = current.describe(settings.notation, settings.signals());
    match &walkthrough.fault {
        Some(fault) => state.marks.extend(fault.explanation.marks.clone()),
        None => add_aids(&mut state, &current, &settings),
    }
}

/// Only once the move has been seen to arrive, and never to a seat where the computer sits.
pub(crate) fn turn_to_mover(
    (current, settings): (Res<CurrentGame>, Res<Settings>),
    mut camera: MessageWriter<CameraCommand>,
    mut redraw: ResMut<Redraw>,
    mut seen: Local<(Option<Player>, Option<Instant>)>,
) {
    const PAUSE: Duration = Duration::from_millis(600);
    let is_humans = settings.turn_to_mover && current.is_live() && !current.awaits_computer();
    let mover = current.session.turn().filter(|_| is_humans);
    if mover != seen.0 {
        *seen = (mover, Some(Instant::now()));
    }
    let (Some(player), Some(since)) = *seen else { return };
    match PAUSE.checked_sub(since.elapsed()) {
        Some(wait) => redraw.wake_after(wait),
        None => {
            camera.write(CameraCommand::Sit(player));
            seen.1 = None;
        }
    }
}
