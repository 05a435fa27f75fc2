//! Follows the export that is running on another thread: shows its progress bar, lets the player cancel it,
//! and reports how it ended.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Key, Ui, vec2};

use crate::app::dialog::Dialog;
use crate::app::notices::Notices;
use crate::app::platform::Redraw;
use crate::app::requests::{ExportTask, FileRequest, RunningExport};
use crate::app::widgets::{Docking, button, texts};

/// Once the running export has ended, tells the player whether its file was written.
pub(super) fn finish_export(
    mut running: ResMut<RunningExport>,
    mut notices: ResMut<Notices>,
    mut dialog: ResMut<Dialog>,
    mut requests: MessageWriter<FileRequest>,
    mut redraw: ResMut<Redraw>,
) {
    let Some(ExportTask { path, job }) = &running.task else {
        return;
    };
    // An export's job sends nothing but its final result.
    let Some(result) = job.poll() else {
        return;
    };

    // If the player is being asked whether to quit during the export, the reason for asking has gone. The
    // program quits as they wanted, unless there is a failure that they must see.
    if matches!(*dialog, Dialog::QuitDuringExport(_)) {
        *dialog = Dialog::None;
        if result.is_ok() {
            requests.write(FileRequest::Quit);
        }
    }

    match result {
        Ok(()) => notices.tell(format!("Exported {}", path.display())),
        Err(reason) => notices.warn(reason),
    }
    running.task = None;
    redraw.request();
}

/// Shows the progress of the running export, and cancels it on a click of the button or on Escape.
pub(super) fn show_progress_bar(
    docking: Res<Docking>,
    mut running: ResMut<RunningExport>,
    mut notices: ResMut<Notices>,
) {
    if !docking.is_ready {
        return;
    }
    let Some(ExportTask { job, .. }) = &running.task else {
        return;
    };

    // The bar lies in the strip at the top of the window that a capture of the 3D view leaves out, so it
    // never appears in an exported picture.
    let area = egui::Area::new("export".into())
        .order(egui::Order::Foreground)
        .anchor(Align2::CENTER_TOP, [0.0, 1.0])
        .fade_in(false);
    let is_cancel_clicked = area.show(&docking.ctx, |ui| show_bar_and_button(ui, job.progress())).inner;

    if is_cancel_clicked || docking.ctx.input(|input| input.key_pressed(Key::Escape)) {
        // Dropping the job stops its thread.
        running.task = None;
        notices.tell("The export is cancelled, and nothing is written.");
    }
}

/// Shows a bar that is filled to `fraction_done`, from 0 to 1, with a button to cancel beside it.
/// Returns whether the button was clicked.
fn show_bar_and_button(ui: &mut Ui, fraction_done: f32) -> bool {
    let frame = egui::Frame::popup(ui.style()).inner_margin(4).shadow(egui::Shadow::NONE);

    let mut is_cancel_clicked = false;
    frame.show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.allocate_ui(vec2(180.0, 28.0), |ui| {
                ui.centered_and_justified(|ui| texts::progress_bar(ui, fraction_done, "Exporting"));
            });
            is_cancel_clicked = button(ui, "Cancel the export").clicked();
        });
    });
    is_cancel_clicked
}
