//! What the keys, menu items and buttons mean during a game by link.

use bevy::ecs::message::MessageMutator;
use bevy::prelude::*;

use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::notices::Notices;
use crate::app::schedule::Screen;
use crate::online::protocol::{OfferKind, Request};

/// Replaces the controls that mean something else in a game by link, before any other plugin reads them.
pub(super) fn redirect_controls(
    mut controls: MessageMutator<Control>,
    current: Res<CurrentGame>,
    screen: Res<State<Screen>>,
) {
    let is_by_link = current.remote.is_some();
    // The lessons and the training have hints of their own.
    let forbids_help = !current.allows_help() && *screen.get() == Screen::Play;

    for control in controls.read() {
        *control = match *control {
            Control::Players | Control::CopyLetter if is_by_link => Control::Links,
            Control::Rematch if is_by_link => Control::OfferRematch,
            Control::Hint
            | Control::Threat
            | Control::Analyse
            | Control::Review
            | Control::GoToMistake(_)
                if forbids_help =>
            {
                Control::ExplainNoHelp
            }
            other => other,
        };
    }
}

/// Carries out the controls that [`redirect_controls`] has put in place.
pub(super) fn handle_controls(
    mut controls: MessageReader<Control>,
    mut commands: MessageWriter<GameCommand>,
    mut notices: ResMut<Notices>,
) {
    for control in controls.read() {
        match control {
            Control::OfferRematch => {
                commands.write(GameCommand::Ask(Request::Offer { kind: OfferKind::Rematch }));
            }
            Control::ExplainNoHelp => notices.tell("Hints and analysis are off until this game is over."),
            _ => {}
        }
    }
}
