//! The board's part of the top bar: sliding it apart, and the way back from a view of one's own.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Ui};

use crate::app::board::camera::{CameraCommand, CurrentLayout, View};
use crate::app::controls::Control;
use crate::app::widgets::{Docking, Icon, PanelMode, choice, icon_button, stops, tooltip, wire};
use crate::layout::{Layout, Spread, is_sheet};

pub(crate) const LEVEL_HELP: &str =
    "Click to focus this level (1–9). Right-click to pull it out (Shift+1–9).";

pub(crate) fn bar(
    mut docking: ResMut<Docking>,
    (current_layout, view): (Res<CurrentLayout>, Res<View>),
    (mut controls, mut camera): (MessageWriter<Control>, MessageWriter<CameraCommand>),
) {
    if docking.mode == PanelMode::Welcome {
        return;
    }
    let room = docking.bar_gap.shrink2(egui::vec2(10.0, 0.0));
    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(room);
    let from_right = egui::Layout::right_to_left(egui::Align::Center);
    let mut ui = Ui::new(docking.ctx.clone(), "view bar".into(), builder.layout(from_right));
    arrangement(&mut ui, &current_layout.layout, &view, &mut controls, &mut camera);
    let left = ui.cursor().right() - 30.0;
    if !view.is_reset() {
        wire(icon_button(&mut ui, Icon::RESET, 30.0, false), Control::ResetView, &mut controls);
    }
    docking.bar_gap.max.x = left;
}

fn arrangement(
    ui: &mut Ui,
    layout: &Layout,
    view: &View,
    controls: &mut MessageWriter<Control>,
    camera: &mut MessageWriter<CameraCommand>,
) {
    let tip = |ui: &Ui, stop| format!("{}. Drag to slide.", tooltip(ui.ctx(), Control::Spread(stop)));
    if layout.variant.shape.is_some() {
        let mut curved = view.curved;
        // From the right, as the bar is.
        let shown = ui.scope(|ui| choice(ui, &mut curved, &[(true, "Surface"), (false, "Flat")]));
        shown.response.on_hover_text(tooltip(ui.ctx(), Control::Curve));
        controls.write_batch(shown.inner.then_some(Control::Curve));
    }
    let mut spread = view.spread;
    if !is_sheet(&layout.variant) && layout.board_plates() > 1 {
        let names = Spread::ALL.map(|stop| (Control::Spread(stop).name(), tip(ui, stop)));
        // The levels pass over each other on their way into rows, which is no place to stop.
        if stops(ui, &mut spread, Spread::Staircase.amount(), &names) {
            controls.write(Control::ResetView);
        }
    } else if layout.board_plates() > 1 {
        let mut share = view.spread / Spread::MOST;
        stops(
            ui,
            &mut share,
            1.0,
            &[
                ("Together", tooltip(ui.ctx(), Control::Slide(-1))),
                ("Apart", tooltip(ui.ctx(), Control::Slide(1))),
            ],
        );
        if share != view.spread / Spread::MOST {
            spread = share * Spread::MOST;
        }
    }
    camera.write_batch((spread != view.spread).then_some(CameraCommand::Slide(spread)));
}

/// Works a level's name, wherever it stands.
pub(crate) fn work_level(response: &egui::Response, plate: usize, camera: &mut MessageWriter<CameraCommand>) {
    if response.secondary_clicked() || response.clicked() && response.ctx.input(|input| input.modifiers.shift)
    {
        camera.write(CameraCommand::TogglePull(plate));
    } else if response.clicked() {
        camera.write(CameraCommand::ToggleFocus(plate));
    }
}
