//! The dialogs that confirm a draw, a resignation, or a change that would reopen a finished game.
//!
//! All three are a [`Question`], with a button for each way of saying yes and one for saying no.

use std::collections::BTreeSet;

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{Ui, vec2};

use crate::app::dialog::Dialog;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::widgets::{Docking, button, modal, primary_button, right_to_left_row};
use crate::rules::{Game, Player};
use crate::session::{Rewrite, Seat, Session};

/// The most characters that a player's name may have to fit on a button.
const MAX_BUTTON_NAME_LENGTH: usize = 12;

/// What a dialog asks the player to confirm.
struct Question {
    title: &'static str,
    explanation: String,
    /// The buttons that say yes, from left to right.
    confirmations: Vec<Confirmation>,
}

/// A button that answers a [`Question`] with yes.
struct Confirmation {
    label: String,
    /// The command that a click on the button sends.
    command: GameCommand,
}

/// Shows the question about a draw, a resignation or a reopening, while one of them is the open dialog.
pub(super) fn show(
    docking: Res<Docking>,
    current: Res<CurrentGame>,
    mut dialog: ResMut<Dialog>,
    mut commands: MessageWriter<GameCommand>,
) {
    let session = &current.session;
    let question = match *dialog {
        // The game may end while the question is open, as when a player runs out of time.
        Dialog::Draw | Dialog::Resign if !can_end_game_here(&current) => {
            *dialog = Dialog::None;
            return;
        }
        Dialog::Draw => draw_question(&current),
        Dialog::Resign => resignation_question(&current),
        Dialog::Reopen(rewrite) => reopening_question(session, rewrite),
        _ => return,
    };

    let refusal_label = if session.outcome().is_some() { "Keep the result" } else { "Play on" };
    let has_many_buttons = question.confirmations.len() > 2;
    let width = if has_many_buttons { 600.0 } else { 460.0 };
    // A height of 0 fits the dialog to its contents.
    let should_close = modal(&docking.ctx, question.title, vec2(width, 0.0), |ui| {
        ui.label(question.explanation);
        ui.add_space(8.0);
        right_to_left_row(ui, |ui| show_buttons(ui, refusal_label, question.confirmations, &mut commands))
    });
    if should_close {
        *dialog = Dialog::None;
    }
}

/// Returns whether the game is still going on, and somebody at this desk could resign or agree to a draw.
fn can_end_game_here(current: &CurrentGame) -> bool {
    !current.is_over() && !current.sides_at_this_desk().is_empty()
}

/// Adds the buttons to a right-to-left row, and sends the command of a confirmation that is clicked.
/// Returns whether any button was clicked.
fn show_buttons(
    ui: &mut Ui,
    refusal_label: &str,
    confirmations: Vec<Confirmation>,
    commands: &mut MessageWriter<GameCommand>,
) -> bool {
    let mut is_answered = button(ui, refusal_label).clicked();
    for confirmation in confirmations.into_iter().rev() {
        if primary_button(ui, &confirmation.label).clicked() {
            commands.write(confirmation.command);
            is_answered = true;
        }
    }
    is_answered
}

/// Returns the question about a draw. People at one desk simply agree to one, but others may decline it.
fn draw_question(current: &CurrentGame) -> Question {
    let session = &current.session;
    let has_computer_player =
        session.live_position().remaining_players().any(|player| session.computer_level(player).is_some());

    if has_computer_player || current.remote.is_some() {
        let offer = Confirmation { label: "Offer a draw".into(), command: GameCommand::AgreeToDraw };
        let explanation = if has_computer_player {
            "The computer accepts a draw if it stands worse, or if the game is level after the opening."
        } else {
            "The offer stands until an opponent answers it or moves."
        };
        Question { title: "Offer a draw?", explanation: explanation.into(), confirmations: vec![offer] }
    } else {
        let agree = Confirmation { label: "Draw agreed".into(), command: GameCommand::AgreeToDraw };
        let explanation = "Every player must agree.";
        Question { title: "Agree a draw?", explanation: explanation.into(), confirmations: vec![agree] }
    }
}

/// Returns the question about resigning, with a button for each person at this desk who is still in the game.
///
/// The buttons use the players' first names if these are short and distinct, and otherwise their colours.
fn resignation_question(current: &CurrentGame) -> Question {
    let session = &current.session;
    let game = session.game();
    let uses_first_names = are_first_names_usable(session);

    let mut confirmations = Vec::new();
    for player in current.sides_at_this_desk() {
        let name = if uses_first_names {
            first_name(game, player)
        } else {
            game.variant().player_name(player).into()
        };
        let label = format!("{name} resigns");
        confirmations.push(Confirmation { label, command: GameCommand::Resign(player) });
    }

    let explanation = format!("The game stands at move {}.", session.live_position().round());
    Question { title: "Resign?", explanation, confirmations }
}

/// Returns whether every human in the game has a first name that fits on a button and that no other has.
fn are_first_names_usable(session: &Session) -> bool {
    let fits_on_button = |name: &String| (1..=MAX_BUTTON_NAME_LENGTH).contains(&name.chars().count());
    let distinct_names: BTreeSet<String> =
        session.humans().map(|player| first_name(session.game(), player)).filter(fits_on_button).collect();
    distinct_names.len() == session.humans().count()
}

/// Returns the first word of a player's name, which is empty if they have no name.
fn first_name(game: &Game, player: Player) -> String {
    let full_name = Seat::from_tags(game, player).name;
    full_name.split(' ').next().unwrap_or_default().to_owned()
}

/// Returns the question that is asked before `rewrite` changes the moves of a finished game.
fn reopening_question(session: &Session, rewrite: Rewrite) -> Question {
    let result = match session.ending() {
        Some(ending) => format!("{ending}. "),
        None => String::new(),
    };
    let consequence = match rewrite {
        Rewrite::Delete(_) => "Deleting these moves takes that result away.",
        _ => "If you change that, the old ending stays as a variation.",
    };

    let reopen =
        Confirmation { label: "Reopen the game".into(), command: GameCommand::ConfirmedRewrite(rewrite) };
    Question { title: "This game is over", explanation: result + consequence, confirmations: vec![reopen] }
}
