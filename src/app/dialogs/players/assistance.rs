//! The checkboxes for the settings that warn a human player against mistakes.

use bevy_egui::egui::Ui;

use crate::app::settings::Settings;
use crate::app::widgets::checkbox;
use crate::engine::SkillLevel;

/// Shows the checkbox that makes the board mark unsafe moves and threatened pieces.
///
/// The setting is kept separately for games between humans, against a weak computer and against a strong
/// one. `strongest_computer` selects which of them is edited, and is `None` in a game between humans.
pub(crate) fn show_danger_warning_checkbox(
    ui: &mut Ui,
    settings: &mut Settings,
    strongest_computer: Option<SkillLevel>,
) {
    let warns_of_danger = settings.warnings.switch_against(strongest_computer);
    checkbox(ui, warns_of_danger, "Warn of danger")
        .on_hover_text("Marks the targets where a piece could be won, and the pieces that are threatened.");
}

/// Shows the checkbox that makes the computer offer to take back the player's blunders.
pub(crate) fn show_blunder_warning_checkbox(ui: &mut Ui, settings: &mut Settings) {
    checkbox(ui, &mut settings.asks_before_blunders, "Ask before a blunder")
        .on_hover_text("The computer says why, and lets you take the move back. Not in games with clocks.");
}
