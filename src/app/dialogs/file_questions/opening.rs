//! The questions that come up when a game is opened or pasted.

use bevy_egui::egui::{self, RichText, Ui};

use super::prompt::{Answer, LARGE_WIDTH, NORMAL_WIDTH, answer_buttons, ask};
use crate::app::requests::FileRequest;
use crate::app::widgets::{ThemeColours, card, note};
use crate::rules::{Action, Game};
use crate::text::with_curly_quotes;

/// Tells the player why a game cannot be read.
///
/// `readable_part` is the game as far as it could be read. If it has any moves, the dialog offers to open it.
pub(super) fn report_unreadable_game(
    ctx: &egui::Context,
    reason: &str,
    readable_part: Option<&Game>,
) -> Option<Answer> {
    let part_with_moves = readable_part.filter(|game| !game.children(Game::ROOT).is_empty());
    let title = match part_with_moves {
        Some(_) => "This game cannot be read to its end",
        None => "This cannot be opened",
    };

    ask(ctx, title, LARGE_WIDTH, |ui| {
        show_error_message(ui, reason);
        note(ui, "Nothing has been changed.");

        answer_buttons(ui, |buttons| {
            if let Some(game) = part_with_moves {
                let label = format!("Open it as far as move {}", last_move_number(game));
                buttons.add_primary(&label, || Answer::Send(FileRequest::Salvage(Box::new(game.clone()))));
            }
            buttons.add_plain("Close", || Answer::Cancel);
        })
    })
}

/// Shows an error message on a card, where it can be scrolled, and selected for copying.
fn show_error_message(ui: &mut Ui, message: &str) {
    card(ui, |ui| {
        let text = RichText::new(with_curly_quotes(message)).color(ThemeColours::of(ui.ctx()).danger);
        let label = egui::Label::new(text).selectable(true);
        egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| ui.add(label));
    });
}

/// Returns the number of the move that ends the game's main line. If something other than a move ends it,
/// returns the move number of the game's current position.
fn last_move_number(game: &Game) -> u32 {
    match game.action(game.main_line_end()) {
        Some(Action::Move(last_move)) => last_move.round,
        _ => game.position().round(),
    }
}

/// Asks whether to adopt the moves of a letter that disagrees with the current game.
///
/// A letter is the text by which a correspondence player sends a move. `letter` is the game as the letter
/// has it, and `difference` says where the two games part.
pub(super) fn ask_to_follow_letter(ctx: &egui::Context, difference: &str, letter: &Game) -> Option<Answer> {
    ask(ctx, "The letter's moves differ from yours", NORMAL_WIDTH, |ui| {
        ui.label(difference);
        note(ui, "Nothing has changed yet. If you follow the letter, your own moves stay as a variation.");

        let follow_letter = || Answer::Send(FileRequest::FollowLetter(Box::new(letter.clone())));
        answer_buttons(ui, |buttons| {
            buttons.add_primary("Keep my game", || Answer::Cancel);
            buttons.add_plain("Follow the letter", follow_letter);
        })
    })
}
