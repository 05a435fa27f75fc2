//! The checkboxes for the settings that warn a human player against mistakes.

use bevy_egui::egui::Ui;

use crate::app::settings::Settings;
use crate::app::widgets::check;
use crate::engine::SkillLevel;

/// Shows the checkbox that makes the board mark unsafe moves and threatened pieces.
///
/// The setting is kept separately for games between humans, against a weak computer and against a strong
/// one. `strongest_computer` selects which of them is edited, and is `None` in a game between humans.
#[deprecated = "rename: show_danger_warning_checkbox"]
pub(crate) fn switch_warnings(ui: &mut Ui, settings: &mut Settings, strongest_computer: Option<SkillLevel>) {
    let warns_of_danger = settings.warnings.against(strongest_computer);
    check(ui, warns_of_danger, "Warn of danger")
        .on_hover_text("Marks the targets where a piece could be won, and the pieces that are threatened.");
}

/// Shows the checkbox that makes the computer offer to take back the player's blunders.
#[deprecated = "rename: show_blunder_warning_checkbox"]
pub(crate) fn ask_before_blunders(ui: &mut Ui, settings: &mut Settings) {
    check(ui, &mut settings.asks_before_blunders, "Ask before a blunder")
        .on_hover_text("The computer says why, and lets you take the move back. Not in games with clocks.");
}
