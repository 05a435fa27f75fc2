//! The board's part of the top bar: the controls that slide the board apart, curve it, and reset the view.
//!
//! The *spread* says how far apart the board's plates are, from 0 to [`Spread::MAX`]. A *plate* is a part
//! that moves as one: a level, or one of the flat *patches* that a curved board is glued together from.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Response, Ui};

use crate::app::board::camera::{CameraCommand, CurrentLayout, View};
use crate::app::controls::Control;
use crate::app::widgets::{
    Docking, Icon, PanelMode, bind_to_control, control_tooltip, icon_button, segmented_choice, stepped_slider,
};
use crate::layout::{Spread, is_sheet};

/// The tooltip of a level's name, wherever that can be clicked.
pub(crate) const LEVEL_HELP: &str =
    "Click to focus this level (1–9). Right-click to pull it out (Shift+1–9).";

/// The width of the button that resets the view, in points.
const RESET_BUTTON_WIDTH: f32 = 30.0;

/// Shows the view's controls at the right end of the top bar's empty middle, and takes their space from it.
pub(crate) fn show_view_bar(
    mut docking: ResMut<Docking>,
    current_layout: Res<CurrentLayout>,
    view: Res<View>,
    mut controls: MessageWriter<Control>,
    mut camera: MessageWriter<CameraCommand>,
) {
    if docking.mode == PanelMode::Welcome {
        return;
    }
    let layout = &current_layout.layout;
    let mut ui = right_to_left_ui(&docking);

    let has_curved_form = layout.variant.shape.is_some();
    if has_curved_form {
        show_curve_switch(&mut ui, &view, &mut controls);
    }

    if layout.board_plate_count() > 1 {
        let spread = if is_sheet(&layout.variant) {
            show_patch_slider(&mut ui, view.spread)
        } else {
            show_level_slider(&mut ui, view.spread, &mut controls)
        };
        if spread != view.spread {
            camera.write(CameraCommand::SetSpread(spread));
        }
    }

    // The button's space is kept free even without the button, so that the rest of the bar does not move.
    let left_edge = ui.cursor().right() - RESET_BUTTON_WIDTH;
    if !view.is_reset() {
        let is_selected = false;
        let button = icon_button(&mut ui, Icon::RESET, RESET_BUTTON_WIDTH, is_selected);
        bind_to_control(button, Control::ResetView, &mut controls);
    }
    docking.top_bar_gap.max.x = left_edge;
}

/// Returns a `Ui` that fills the top bar's empty middle from the right.
fn right_to_left_ui(docking: &Docking) -> Ui {
    let builder = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(docking.top_bar_gap.shrink2(egui::vec2(10.0, 0.0)))
        .layout(egui::Layout::right_to_left(egui::Align::Center));
    Ui::new(docking.ctx.clone(), "view bar".into(), builder)
}

/// Shows the switch between the flat board and the board on its curved surface.
fn show_curve_switch(ui: &mut Ui, view: &View, controls: &mut MessageWriter<Control>) {
    // The bar is filled from the right, so "Flat" ends up on the left.
    let options = [(true, "Surface"), (false, "Flat")];
    let mut is_curved = view.curved;
    let switch = ui.scope(|ui| segmented_choice(ui, &mut is_curved, &options));
    switch.response.on_hover_text(control_tooltip(ui.ctx(), Control::ToggleCurved));

    let was_switched = switch.inner;
    if was_switched {
        controls.write(Control::ToggleCurved);
    }
}

/// Shows the slider that moves levels from the cube to lying side by side, and returns the new spread.
fn show_level_slider(ui: &mut Ui, mut spread: f32, controls: &mut MessageWriter<Control>) -> f32 {
    let names_and_tooltips = Spread::ALL.map(|stop| {
        let control = Control::Spread(stop);
        (control.name(), format!("{}. Drag to slide.", control_tooltip(ui.ctx(), control)))
    });
    // Beyond the staircase the levels pass over each other on their way into rows, which is no place to stop.
    let rests_anywhere_until = Spread::Staircase.amount();

    let was_stop_clicked = stepped_slider(ui, &mut spread, rests_anywhere_until, &names_and_tooltips);
    if was_stop_clicked {
        controls.write(Control::ResetView);
    }
    spread
}

/// Shows the slider that moves the patches of a flat board apart, and returns the new spread.
fn show_patch_slider(ui: &mut Ui, spread: f32) -> f32 {
    let names_and_tooltips = [
        ("Together", control_tooltip(ui.ctx(), Control::Slide(-1))),
        ("Apart", control_tooltip(ui.ctx(), Control::Slide(1))),
    ];
    // This slider has two stops, so it runs from 0 to 1, and may rest anywhere between them.
    let rests_anywhere_until = 1.0;
    let old_share = spread / Spread::MAX;
    let mut share = old_share;
    stepped_slider(ui, &mut share, rests_anywhere_until, &names_and_tooltips);

    // Converting back could change the spread by a rounding error, so an untouched slider returns
    // it as it was.
    if share == old_share { spread } else { share * Spread::MAX }
}

/// Handles clicks on a level's name: a click focuses the level, and a right-click or Shift-click
/// pulls it out.
pub(crate) fn handle_level_click(
    response: &Response,
    plate: usize,
    camera: &mut MessageWriter<CameraCommand>,
) {
    let is_shift_click = response.clicked() && response.ctx.input(|input| input.modifiers.shift);
    if response.secondary_clicked() || is_shift_click {
        camera.write(CameraCommand::TogglePull(plate));
    } else if response.clicked() {
        camera.write(CameraCommand::ToggleFocus(plate));
    }
}
