//! Choosing the explorer's board: from a drop-down list, or automatically when a topic needs another.
//!
//! A board is given as a variant. A *bare board* is a variant that has a size but no real game.

use std::sync::Arc;

use bevy_egui::egui::{self, Ui};

use super::panel_state::PanelState;
use crate::app::game::CurrentGame;
use crate::app::persistence::OwnVariants;
use crate::app::widgets::{named, toggle_button};
use crate::explorer::{BareBoard, Explorer, Topic, bare_boards};
use crate::notation::StartOptions;
use crate::rules::{Variant, built_in_variants};

/// Moves the explorer to the board of `variant`, keeping the topic and the piece where it can.
///
/// If that board cannot be explored, the old one stays and the panel is told why.
pub(super) fn change_board(variant: &Arc<Variant>, explorer: &mut Explorer, state: &mut PanelState) {
    match Explorer::new(variant, Some(explorer)) {
        Ok(on_new_board) => {
            *explorer = on_new_board;
            state.error = None;
        }
        Err(reason) => state.error = Some(reason),
    }
}

/// Moves the explorer to another board if its present one does not suit `topic`.
pub(super) fn change_board_to_suit(topic: Topic, explorer: &mut Explorer, state: &mut PanelState) {
    if let Some(variant) = replacement_board(topic, &explorer.base_variant) {
        change_board(&variant, explorer, state);
    }
}

/// Returns a variant whose board suits `topic`, or `None` if the `present` one will do.
fn replacement_board(topic: Topic, present: &Variant) -> Option<Arc<Variant>> {
    let topic_fits = topic.can_be_shown_on(&present.board);
    match topic {
        // A new piece needs a real game to be played in, so this falls back on the default game.
        Topic::Make if !topic_fits || BareBoard::named(present.id()).is_some() => {
            let default_game = StartOptions::default().new_game().ok()?;
            Some(default_game.variant().clone())
        }
        // These topics are about surfaces: boards whose edges are glued together along *seams*.
        Topic::Ways | Topic::Rim if !topic_fits || !present.board.has_seams() => {
            built_in_variants().iter().find(|variant| variant.shape.is_some()).cloned()
        }
        _ => None,
    }
}

/// Draws the drop-down list of boards, and returns the one that the player has just clicked, if any.
pub(super) fn show_board_list(
    ui: &mut Ui,
    explorer: &Explorer,
    current: &CurrentGame,
    own_variants: &OwnVariants,
) -> Option<Arc<Variant>> {
    let list = egui::ComboBox::from_id_salt("board")
        .width(ui.available_width())
        .height(520.0)
        .truncate()
        .selected_text(format!("Board: {}", explorer.base_variant.about.name));

    let mut clicked = None;
    let shown = list.show_ui(ui, |ui| clicked = show_entries(ui, current, own_variants));
    named(shown.response, "Board");
    clicked
}

/// Draws the entries of the open list: the current game, the bare boards and all variants. Returns
/// the one that is clicked, if any.
fn show_entries(ui: &mut Ui, current: &CurrentGame, own_variants: &OwnVariants) -> Option<Arc<Variant>> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut clicked = None;

    if show_entry(ui, "The current game's board").clicked() {
        clicked = Some(current.game().variant().clone());
    }
    for bare_board in bare_boards() {
        if show_entry(ui, bare_board.name).clicked() {
            clicked = Some(bare_board.variant());
        }
    }
    ui.separator();

    let loaded_own_variants = own_variants.files.iter().filter_map(|(_path, loaded)| loaded.as_ref().ok());
    for variant in built_in_variants().iter().chain(loaded_own_variants) {
        if show_entry(ui, &variant.about.name).clicked() {
            clicked = Some(variant.clone());
        }
    }
    clicked
}

/// Draws one entry of the list. None is highlighted, since the list's button names the chosen board.
fn show_entry(ui: &mut Ui, name: &str) -> egui::Response {
    let is_highlighted = false;
    toggle_button(ui, is_highlighted, name)
}
