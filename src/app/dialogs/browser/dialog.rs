//! The game browser's system, which opens the dialog and lays out its parts.

use bevy::prelude::{Local, Res};
use bevy_egui::egui::{self, Key, Modifiers, Ui, vec2};

use super::params::{BrowserParams, BrowserUiState};
use super::{details, keyboard, rows, status_bar, toolbar};
use crate::app::dialog::Dialog;
use crate::app::widgets::{Docking, footer, modal};
use crate::text::excerpt;

/// The size of the dialog in points, where the window is large enough.
const DIALOG_SIZE: egui::Vec2 = vec2(1240.0, 860.0);

/// Shows the game browser while it is the open dialog.
pub(crate) fn show(docking: Res<Docking>, mut params: BrowserParams, mut state: Local<BrowserUiState>) {
    if !matches!(*params.dialog, Dialog::Browser) {
        return;
    }

    // A different list starts with a fresh state.
    let generation = params.browser.generation;
    if state.generation != generation {
        *state = BrowserUiState { generation, ..BrowserUiState::default() };
    }

    cancel_renaming_on_escape(&docking.ctx, &mut state);

    let title = match &params.browser.file_name {
        Some(file_name) => excerpt(file_name),
        None => "Library".into(),
    };
    let should_close = modal(&docking.ctx, &title, DIALOG_SIZE, |ui| {
        show_contents(ui, &mut params, &mut state);
        // This `false` tells `modal` to stay open: nothing in the contents closes the dialog directly.
        false
    });
    if should_close {
        *params.dialog = Dialog::None;
    }
}

/// Lets Escape discard a title that is being typed. The key is consumed, so the dialog stays open.
fn cancel_renaming_on_escape(ctx: &egui::Context, state: &mut BrowserUiState) {
    if !state.is_renaming() {
        return;
    }
    if ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) {
        state.title_draft = None;
    }
}

/// Shows the parts of the browser. The list comes last, because it fills the space that the others leave.
fn show_contents(ui: &mut Ui, params: &mut BrowserParams, state: &mut BrowserUiState) {
    if !state.is_renaming() && !egui::Popup::is_any_open(ui.ctx()) {
        keyboard::handle_keys(ui, params);
    }

    toolbar::show(ui, params, state);
    ui.add_space(4.0);
    footer(ui, "browser", |ui| status_bar::show(ui, params));
    details_panel(ui).show(ui, |ui| details::show(ui, params, &mut state.title_draft));
    rows::show(ui, params, state);
}

/// Returns the panel for the selected game, which takes about a third of the width, on the right.
fn details_panel(ui: &Ui) -> egui::Panel {
    let width = (ui.available_width() * 0.34).clamp(280.0, 400.0).round();
    let frame = egui::Frame::new().inner_margin(egui::Margin { left: 16, ..Default::default() });
    egui::Panel::right("selected game")
        .exact_size(width)
        .frame(frame)
        .resizable(false)
        .show_separator_line(false)
}
