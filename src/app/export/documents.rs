//! Exports are written on another thread, one at a time, with a bar that can cancel them.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2};

use super::visible_content::VisibleContent;
use crate::app::board::{PointerState, TransientMarks, list_marks};
use crate::app::dialog::Dialog;
use crate::app::notices::Notices;
use crate::app::platform::{Job, Redraw, Waker};
use crate::app::requests::{ExportKind, FileRequest, RunningExport};
use crate::app::schedule::Screen;
use crate::app::widgets::{Docking, button, texts};
use crate::diagram::Diagram;
use crate::export::{Document, illustration};
use crate::notation::Style;

fn picture(on_show: &VisibleContent, transient: &TransientMarks) -> Document {
    let (state, settings) = (&on_show.state, &on_show.settings);
    let diagram = Diagram {
        variant: state.variant.clone(),
        pieces: state.pieces.clone(),
        reserves: state.reserves.clone(),
        platforms: state.platforms,
        paint: state.paint.clone(),
        marks: list_marks(state, transient, &PointerState::default(), settings.signals()),
        caption: match on_show.screen.get() {
            Screen::Play => Diagram::of(on_show.current.game()).caption,
            _ => on_show.caption().into_iter().map(String::from).collect(),
        },
    };
    let style: Style = state.style(settings);
    let svg = state
        .illustration
        .as_ref()
        .map_or_else(|| diagram.svg(on_show.view.player(), style, None), illustration);
    Document::Picture(svg, state.variant.about.name.clone())
}

pub(crate) fn start(
    mut requests: MessageReader<FileRequest>,
    (on_show, transient, waker): (VisibleContent, Res<TransientMarks>, Res<Waker>),
    (mut running, mut notices): (ResMut<RunningExport>, ResMut<Notices>),
) {
    for request in requests.read() {
        let FileRequest::Export(kind, path) = request else { continue };
        let document = match kind {
            ExportKind::View | ExportKind::Turn | ExportKind::GameInSpace => continue,
            ExportKind::Diagram => picture(&on_show, &transient),
            ExportKind::WebPage | ExportKind::Handout | ExportKind::Diagrams => {
                Document::Presentation(Box::new(on_show.tour()))
            }
            ExportKind::Rules => Document::Rules(on_show.state.variant.clone()),
        };
        if running.is_free(&mut notices) {
            let file = path.clone();
            let job = Job::start(&waker, move |worker| {
                document.export(&file, &mut |done, total| {
                    worker.advance(done, total);
                    !worker.is_stopped()
                })
            });
            running.0 = Some((path.clone(), job));
        }
    }
}

pub(crate) fn finish(
    mut running: ResMut<RunningExport>,
    mut notices: ResMut<Notices>,
    mut dialog: ResMut<Dialog>,
    mut requests: MessageWriter<FileRequest>,
    mut redraw: ResMut<Redraw>,
) {
    let Some((path, (written, _))) = running.0.as_ref().and_then(|(path, job)| Some((path, job.poll()?)))
    else {
        return;
    };
    // The player wanted to quit, and the reason for asking has gone. A failure must still be seen.
    if matches!(*dialog, Dialog::QuitDuringExport(_)) {
        *dialog = Dialog::None;
        if written.is_ok() {
            requests.write(FileRequest::Quit);
        }
    }
    match written {
        Ok(()) => notices.tell(format!("Exported {}", path.display())),
        Err(reason) => notices.warn(reason),
    }
    running.0 = None;
    redraw.request();
}

/// It lies in the strip at the top of the window that no tile of a picture takes.
pub(crate) fn progress(
    docking: Res<Docking>,
    mut running: ResMut<RunningExport>,
    mut notices: ResMut<Notices>,
) {
    let Some((_, job)) = running.0.as_ref().filter(|_| docking.ready) else { return };
    let area = egui::Area::new("export".into())
        .order(egui::Order::Foreground)
        .anchor(Align2::CENTER_TOP, [0.0, 1.0]);
    let shown = area.fade_in(false).show(&docking.ctx, |ui| {
        let frame = egui::Frame::popup(ui.style()).inner_margin(4).shadow(egui::Shadow::NONE);
        let row = |ui: &mut egui::Ui| {
            ui.allocate_ui(egui::vec2(180.0, 28.0), |ui| {
                ui.centered_and_justified(|ui| texts::progress(ui, job.progress(), "Exporting"))
            });
            button(ui, "Cancel the export").clicked()
        };
        frame.show(ui, |ui| ui.horizontal(row).inner).inner
    });
    if shown.inner || docking.ctx.input(|input| input.key_pressed(egui::Key::Escape)) {
        running.0 = None;
        notices.tell("The export is cancelled, and nothing is written.");
    }
}
