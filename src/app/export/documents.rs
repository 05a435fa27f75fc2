//! Starts the exports that are made from data alone: diagrams, web pages, handouts and rules.
//!
//! What the screen shows is copied into a [`Document`], which another thread then renders and writes.

use std::path::PathBuf;

use bevy::prelude::*;

use super::visible_content::VisibleContent;
use crate::app::board::{PointerState, TransientMarks, list_marks};
use crate::app::notices::Notices;
use crate::app::platform::{Job, Waker};
use crate::app::requests::{ExportKind, ExportTask, FileRequest, RunningExport};
use crate::app::schedule::Screen;
use crate::diagram::Diagram;
use crate::export::{self, Document};

/// Starts writing each document that has been requested, unless another export is running.
pub(super) fn start(
    mut requests: MessageReader<FileRequest>,
    visible: VisibleContent,
    transient_marks: Res<TransientMarks>,
    waker: Res<Waker>,
    mut running: ResMut<RunningExport>,
    mut notices: ResMut<Notices>,
) {
    for request in requests.read() {
        let FileRequest::Export(kind, path) = request else {
            continue;
        };
        let Some(document) = make_document(*kind, &visible, &transient_marks) else {
            continue;
        };

        if running.is_idle_or_warn(&mut notices) {
            let job = start_writing(document, path.clone(), &waker);
            running.task = Some(ExportTask { path: path.clone(), job });
        }
    }
}

/// Returns the document of `kind` for the current screen, or `None` for a picture or an animation of the 3D
/// view, which the `capture` module makes.
fn make_document(
    kind: ExportKind,
    visible: &VisibleContent,
    transient_marks: &TransientMarks,
) -> Option<Document> {
    match kind {
        ExportKind::View | ExportKind::Turntable | ExportKind::GameInSpace => None,
        ExportKind::Diagram => Some(make_picture(visible, transient_marks)),
        // The extension of the file decides which of the three is written.
        ExportKind::WebPage | ExportKind::Handout | ExportKind::AnimatedDiagram => {
            Some(Document::Presentation(Box::new(visible.presentation())))
        }
        ExportKind::Rules => Some(Document::Rules(visible.board.variant.clone())),
    }
}

/// Returns a flat picture of the board, or of the illustration that is shown in the board's place.
fn make_picture(visible: &VisibleContent, transient_marks: &TransientMarks) -> Document {
    let board = &visible.board;
    let svg = match &board.illustration {
        Some(illustration) => export::draw_illustration(illustration),
        None => {
            let player_at_bottom = visible.view.player();
            let notation = board.notation_style(&visible.settings);
            let no_fixed_aspect_ratio = None;
            make_diagram(visible, transient_marks).to_svg(player_at_bottom, notation, no_fixed_aspect_ratio)
        }
    };

    let title = board.variant.about.name.clone();
    Document::Picture(svg, title)
}

/// Returns the diagram of the board as it is shown, with its marks and a caption.
fn make_diagram(visible: &VisibleContent, transient_marks: &TransientMarks) -> Diagram {
    let board = &visible.board;

    // The cell that the pointer happens to be over gets no highlight of its own.
    let idle_pointer = PointerState::default();
    let marks = list_marks(board, transient_marks, &idle_pointer, visible.settings.mark_colours());

    let caption = if visible.screen() == Screen::Play {
        Diagram::from_game(visible.current.game()).caption
    } else if let Some(step_caption) = visible.step_caption() {
        vec![step_caption.to_owned()]
    } else {
        Vec::new()
    };

    Diagram {
        variant: board.variant.clone(),
        pieces: board.pieces.clone(),
        reserves: board.reserves.clone(),
        platforms: board.platforms,
        cell_colours: board.cell_colours.clone(),
        marks,
        caption,
    }
}

/// Starts a thread that renders `document` and writes it to `path`. Dropping the job cancels it.
fn start_writing(document: Document, path: PathBuf, waker: &Waker) -> Job<Result<(), String>> {
    Job::start(waker, move |worker| {
        // The export calls this as it goes, and carries on for as long as it returns `true`.
        let mut report_progress = |parts_done, part_count| {
            worker.report_progress(parts_done, part_count);
            !worker.is_stopped()
        };
        document.export(&path, &mut report_progress)
    })
}
