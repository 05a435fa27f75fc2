//! The lines below the players' cards, which say how the game stands and who is in check.

use bevy_egui::egui::{RichText, Ui};

use super::params::PlayParams;
use crate::app::game::CurrentGame;
use crate::app::screens::play::aids::FLIGHT_CELL_LEGEND;
use crate::app::widgets::{ThemeColours, bold, note};
use crate::notation::{NotationStyle, cell_name};
use crate::rules::{Cell, Player, Position};
use crate::session::distinct_title;
use crate::text::join_in_words;

/// Shows how the game stands, and describes every check in the position on the board.
pub(super) fn show_status(ui: &mut Ui, play: &PlayParams) {
    let colours = ThemeColours::of(ui.ctx());
    if play.walkthrough.sideline.is_some() {
        ui.label(RichText::new("Away from the game").font(bold(15.0)).color(colours.weak));
        return;
    }

    let headline_colour = if play.current.is_live() { colours.strong } else { colours.weak };
    ui.label(RichText::new(headline(&play.current)).font(bold(15.0)).color(headline_colour));

    let position = play.current.position();
    let marks_flight_cells = play.settings.aids.net;
    if marks_flight_cells && position.remaining_players().any(|player| position.in_check(player)) {
        note(ui, FLIGHT_CELL_LEGEND);
    }

    if play.current.game().outcome().is_some() {
        return;
    }
    for player in position.remaining_players() {
        if position.in_check(player) {
            let sentence = describe_check(position, player, play.settings.notation);
            ui.label(RichText::new(sentence).size(13.0).color(colours.danger));
        }
    }
}

/// Returns how the game stands in its latest position, whichever position is on the board.
fn headline(current: &CurrentGame) -> String {
    if let Some(ending) = current.session.ending() {
        return ending.to_string();
    }
    if current.is_over() {
        return "The game is aborted".into();
    }
    let turn = describe_turn(current);
    if current.is_live() { turn } else { format!("In the game: {turn}") }
}

/// Returns whom an unfinished game is waiting for, such as "White to move".
fn describe_turn(current: &CurrentGame) -> String {
    let session = &current.session;
    let position = session.live_position();
    let mover = position.variant().player_name(position.turn());

    if let Some(player) = session.player_to_answer_draw() {
        format!("{} weighs the draw…", distinct_title(current.game(), player))
    } else if current.remote.as_ref().is_some_and(|remote| remote.sides.len() == 1 && remote.is_own_turn()) {
        format!("Your move, with {mover}")
    } else if current.remote.as_ref().is_some_and(|remote| remote.is_move_delayed) {
        "Your move has not arrived yet".into()
    } else if session.is_paused() && current.remote.is_none() {
        format!("{mover} to move. Paused.")
    } else if current.computer_to_move().is_some() {
        format!("{mover} is thinking…")
    } else if position.remaining_players().count() > 2 {
        let next_player = position.next_after(position.turn());
        format!("{mover} to move, then {}", position.variant().player_name(next_player))
    } else if position.must_capture() {
        format!("{mover} must capture")
    } else {
        format!("{mover} to move")
    }
}

/// Returns a sentence such as "Black is in check from the queen on Cc3."
fn describe_check(position: &Position, player: Player, style: NotationStyle) -> String {
    let checker_cells = position.checkers(player).into_iter();
    let checkers = checker_cells.filter_map(|cell| describe_checker(position, cell, style));
    format!("{} is in check from {}.", position.variant().player_name(player), join_in_words(checkers, "and"))
}

/// Returns "the queen on Cc3", or among three players "Red's queen on l4". Returns `None` for an empty cell.
fn describe_checker(position: &Position, cell: Cell, style: NotationStyle) -> Option<String> {
    let variant = position.variant();
    let piece = position.piece_on(cell)?;
    let piece_name = &variant.piece(piece.kind).name;
    let place = cell_name(variant, cell, style);

    if variant.players().len() > 2 {
        Some(format!("{}'s {piece_name} on {place}", variant.player_name(piece.owner)))
    } else {
        Some(format!("the {piece_name} on {place}"))
    }
}
