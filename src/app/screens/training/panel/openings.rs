//! The panel of the Openings tab: the moves so far, the tree's next moves, and the list of trees.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::Ui;

use crate::app::screens::training::command::TrainingCommand;
use crate::app::screens::training::openings::{OpeningStudy, opening_style};
use crate::app::settings::Settings;
use crate::app::widgets::{
    ThemeColours, button, button_enabled_if, heading, list_row, note, right_to_left_row, section_heading,
    task_card, teaching_text,
};
use crate::coach::numbered_line;
use crate::notation::NotationStyle;
use crate::rules::{Game, Move, Position};
use crate::training::OPENING_TREES;

pub(super) fn show(
    ui: &mut Ui,
    study: &OpeningStudy,
    settings: &Settings,
    commands: &mut MessageWriter<TrainingCommand>,
) {
    let Some(game) = study.game() else { return };
    let colours = ThemeColours::of(ui.ctx());
    let style = opening_style(settings);
    let played = moves_played(game);

    heading(ui, "The first moves");
    task_card(ui, |ui| {
        teaching_text(ui, &numbered_line(game.start(), &played, style), colours.strong);
        if let Some(last) = study.last_book_move {
            teaching_text(ui, last.note, colours.text);
        }
        list_book_moves(ui, study, game.position(), style, commands);
    });

    ui.horizontal(|ui| {
        if button_enabled_if(ui, !played.is_empty(), "Back").on_hover_text("←").clicked() {
            commands.write(TrainingCommand::Back);
        }
        if right_to_left_row(ui, |ui| button(ui, "Play from here")).clicked() {
            commands.write(TrainingCommand::PlayFromHere);
        }
    });
    note(ui, OPENING_TREES[study.tree_index].description);

    ui.separator();
    list_trees(ui, study, commands);
}

/// Returns the moves that lead to the cursor of `game`, in the order of play.
fn moves_played(game: &Game) -> Vec<Move> {
    let mut moves: Vec<_> = game.moves_latest_first().map(|(mv, _)| mv).collect();
    moves.reverse();
    moves
}

/// Shows a row for each of the tree's moves in `position`, or says why there are none.
fn list_book_moves(
    ui: &mut Ui,
    study: &OpeningStudy,
    position: &Position,
    style: NotationStyle,
    commands: &mut MessageWriter<TrainingCommand>,
) {
    if study.book_moves.is_empty() {
        let is_in_tree = study.last_book_move.is_some();
        note(ui, if is_in_tree { "The tree ends here." } else { "This is not in the tree." });
    }

    ui.spacing_mut().item_spacing.y = 0.0;
    for book_move in &study.book_moves {
        let written_move = numbered_line(position, &[book_move.mv], style);
        let is_chosen = false;
        if list_row(ui, is_chosen, &written_move, book_move.label).clicked() {
            commands.write(TrainingCommand::Play(book_move.mv));
        }
    }
}

/// Shows a row for each opening tree.
fn list_trees(ui: &mut Ui, study: &OpeningStudy, commands: &mut MessageWriter<TrainingCommand>) {
    section_heading(ui, "Games");
    for (index, tree) in OPENING_TREES.iter().enumerate() {
        let is_chosen = index == study.tree_index;
        if list_row(ui, is_chosen, tree.name, "").clicked() {
            commands.write(TrainingCommand::Choose(index));
        }
    }
}
