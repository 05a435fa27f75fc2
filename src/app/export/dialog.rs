//! Choosing what to export.

use bevy::prelude::{Res, ResMut, Resource, UVec2};
use bevy_egui::egui::{self, Ui, vec2};

use super::visible_content::VisibleContent;
use crate::app::dialog::{Dialog, DocumentTitle, FilePurpose};
use crate::app::requests::ExportKind;
use crate::app::schedule::Screen;
use crate::app::widgets::{
    Docking, choice, confirms, from_right, list_row, modal, named, note, primary, section,
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ground {
    Backdrop,
    White,
    Clear,
}

#[derive(Resource)]
pub(crate) struct ExportChoices {
    kind: ExportKind,
    /// In pixels.
    pub picture_size: UVec2,
    pub animation_size: UVec2,
    pub ground: Ground,
}

impl Default for ExportChoices {
    fn default() -> ExportChoices {
        let (picture_size, animation_size) = (UVec2::new(1920, 1080), UVec2::new(800, 500));
        ExportChoices { kind: ExportKind::View, picture_size, animation_size, ground: Ground::Backdrop }
    }
}

/// What can be made of the screen on show.
fn offers(on_show: &VisibleContent) -> Vec<(ExportKind, String)> {
    let (has_board, is_drawing) = (on_show.has_board(), on_show.state.illustration.is_some());
    let of_steps = |text: &str| on_show.steps_name().map(|name| text.replace("{}", name));
    let when = |holds: bool, text: &str| holds.then(|| text.to_owned());
    let all = [
        (ExportKind::View, when(has_board && !is_drawing, "The 3D view")),
        (ExportKind::Turn, when(has_board && !is_drawing, "A turn round the set")),
        (
            ExportKind::GameInSpace,
            when(*on_show.screen.get() == Screen::Play, "The game, move by move in 3D"),
        ),
        (
            ExportKind::Diagram,
            when(has_board, if is_drawing { "This drawing" } else { "The diagram, with its marks" }),
        ),
        (ExportKind::WebPage, of_steps("The {} as a web page")),
        (ExportKind::Handout, of_steps("The {} as a handout")),
        (ExportKind::Diagrams, of_steps("The {} as a moving diagram")),
        (
            ExportKind::Rules,
            when(has_board && *on_show.screen.get() != Screen::Explorer, "The rules of this variant"),
        ),
    ];
    all.into_iter().filter_map(|(kind, name)| Some((kind, name?))).collect()
}

pub(crate) fn show(
    mut title: ResMut<DocumentTitle>,
    (docking, on_show): (Res<Docking>, VisibleContent),
    (mut dialog, mut choices): (ResMut<Dialog>, ResMut<ExportChoices>),
) {
    if !matches!(*dialog, Dialog::Export) {
        return;
    }
    let (offers, mut goes_on) = (offers(&on_show), false);
    let closed = modal(&docking.ctx, "Export", vec2(460.0, 0.0), |ui| {
        let Some(first) = offers.first() else {
            note(ui, "Open an exhibit first.");
            return false;
        };
        if offers.iter().all(|offer| offer.0 != choices.kind) {
            choices.kind = first.0;
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (kind, name) in &offers {
                if list_row(ui, choices.kind == *kind, name, &kind.endings().join(", ").to_uppercase())
                    .clicked()
                {
                    choices.kind = *kind;
                }
            }
        });
        // Of one height, so that the list stays under the pointer.
        ui.allocate_ui(vec2(ui.available_width(), 104.0), |ui| {
            ui.set_min_height(104.0);
            match choices.kind {
                ExportKind::View | ExportKind::Turn | ExportKind::GameInSpace => picture(ui, &mut choices),
                kind if kind.endings().len() > 1 => {
                    note(ui, "The ending of the file's name chooses the format.")
                }
                _ => {}
            }
        });
        goes_on = from_right(ui, |ui| confirms(&primary(ui, "Choose a file…")));
        goes_on
    });
    if closed {
        title.0 = on_show.title().map(String::from);
        *dialog =
            if goes_on { Dialog::ChooseFile(FilePurpose::Document(choices.kind)) } else { Dialog::None };
    }
}

fn picture(ui: &mut Ui, choices: &mut ExportChoices) {
    let is_still = choices.kind == ExportKind::View;
    let (size, longest) =
        if is_still { (&mut choices.picture_size, 8192) } else { (&mut choices.animation_size, 2048) };
    section(ui, "Size and ground");
    ui.horizontal(|ui| {
        named(
            ui.add(
                egui::DragValue::new(&mut size.x).range(64..=longest).speed(10).update_while_editing(false),
            ),
            "Width",
        );
        ui.label("×");
        named(
            ui.add(
                egui::DragValue::new(&mut size.y).range(64..=longest).speed(10).update_while_editing(false),
            ),
            "Height",
        );
        note(ui, "pixels. Click and type, or drag.");
    });
    if !is_still && choices.ground == Ground::Clear {
        choices.ground = Ground::White;
    }
    let grounds = [(Ground::Backdrop, "The room"), (Ground::White, "White"), (Ground::Clear, "Clear")];
    choice(ui, &mut choices.ground, &grounds[..2 + usize::from(is_still)]);
}
