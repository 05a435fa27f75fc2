//! The Export dialog, in which the player chooses what to make of the current screen. It leads on to the
//! file chooser.

use bevy::prelude::{Res, ResMut, UVec2};
use bevy_egui::egui::{self, Ui, vec2};

use super::choices::{Background, ExportChoices};
use super::visible_content::VisibleContent;
use crate::app::dialog::{Dialog, DocumentTitle, FilePurpose};
use crate::app::requests::ExportKind;
use crate::app::schedule::Screen;
use crate::app::widgets::{
    Docking, is_clicked_or_entered, list_row, modal, named, note, primary_button, right_to_left_row,
    section_heading, segmented_choice,
};

/// The size of the dialog in points. A height of 0 fits it to its contents.
const DIALOG_SIZE: egui::Vec2 = vec2(460.0, 0.0);

/// The height of the options below the list, in points. It is the same for every kind of export, so that
/// selecting one does not move the list from under the pointer.
const OPTIONS_HEIGHT: f32 = 104.0;

/// The least width or height of a picture or an animation, in pixels.
const MIN_SIDE: u32 = 64;

/// The greatest width or height of a still picture, in pixels.
const MAX_PICTURE_SIDE: u32 = 8192;

/// The greatest width or height of an animation, in pixels.
const MAX_ANIMATION_SIDE: u32 = 2048;

/// The backgrounds that a still picture can have, with their labels.
const PICTURE_BACKGROUNDS: &[(Background, &str)] = &[
    (Background::Backdrop, "As on screen"),
    (Background::White, "White"),
    (Background::Transparent, "Clear"),
];

/// The backgrounds that an animation can have, with their labels.
const ANIMATION_BACKGROUNDS: &[(Background, &str)] =
    &[(Background::Backdrop, "As on screen"), (Background::White, "White")];

/// Shows the Export dialog while it is open.
pub(super) fn show(
    docking: Res<Docking>,
    visible: VisibleContent,
    mut dialog: ResMut<Dialog>,
    mut choices: ResMut<ExportChoices>,
    mut document_title: ResMut<DocumentTitle>,
) {
    if !matches!(*dialog, Dialog::Export) {
        return;
    }

    let offers = available_exports(&visible);
    let mut is_confirmed = false;
    let should_close = modal(&docking.ctx, "Export", DIALOG_SIZE, |ui| {
        is_confirmed = show_contents(ui, &offers, &mut choices);
        is_confirmed
    });
    if !should_close {
        return;
    }

    // The file chooser proposes the title as the file's name.
    *document_title = DocumentTitle(visible.presentation_title().map(String::from));
    if is_confirmed {
        *dialog = Dialog::ChooseFile(FilePurpose::Document(choices.kind));
    } else {
        *dialog = Dialog::None;
    }
}

/// A row of the dialog's list: a kind of export that the current screen allows.
struct ExportOffer {
    kind: ExportKind,
    label: String,
}

/// Returns the exports that can be made of the current screen, in the order in which they are listed.
fn available_exports(visible: &VisibleContent) -> Vec<ExportOffer> {
    let screen = visible.screen();
    let has_board = visible.has_board();
    // An illustration is a drawing that takes the board's place.
    let is_illustration = visible.board.illustration.is_some();

    let mut offers = Vec::new();
    let mut offer = |kind, label: &str| offers.push(ExportOffer { kind, label: label.into() });

    if has_board && !is_illustration {
        offer(ExportKind::View, "The 3D view");
        offer(ExportKind::Turntable, "A turn round the set");
    }
    if screen == Screen::Play {
        offer(ExportKind::GameInSpace, "The game, move by move in 3D");
    }
    if has_board {
        let label = if is_illustration { "This drawing" } else { "The diagram, with its marks" };
        offer(ExportKind::Diagram, label);
    }
    if let Some(noun) = visible.presentation_noun() {
        offer(ExportKind::WebPage, &format!("The {noun} as a web page"));
        offer(ExportKind::Handout, &format!("The {noun} as a handout"));
        offer(ExportKind::AnimatedDiagram, &format!("The {noun} as a moving diagram"));
    }
    if has_board && screen != Screen::Explorer {
        offer(ExportKind::Rules, "The rules of this variant");
    }
    offers
}

/// Shows the list of `offers`, the options of the selected one, and the button that goes on to the file
/// chooser. Returns whether that button was pressed.
fn show_contents(ui: &mut Ui, offers: &[ExportOffer], choices: &mut ResMut<ExportChoices>) -> bool {
    // Only the museum's timeline has nothing to export.
    let Some(first_offer) = offers.first() else {
        note(ui, "Open an exhibit first.");
        return false;
    };

    // The kind that was selected on another screen may not be possible on this one.
    let is_selection_offered = offers.iter().any(|offer| offer.kind == choices.kind);
    if !is_selection_offered {
        choices.kind = first_offer.kind;
    }

    ui.scope(|ui| show_offers(ui, offers, choices));
    ui.allocate_ui(vec2(ui.available_width(), OPTIONS_HEIGHT), |ui| {
        ui.set_min_height(OPTIONS_HEIGHT);
        show_options(ui, choices);
    });
    right_to_left_row(ui, |ui| is_clicked_or_entered(&primary_button(ui, "Choose a file…")))
}

/// Shows a row for each offer, with its file formats on the right. A click selects it.
fn show_offers(ui: &mut Ui, offers: &[ExportOffer], choices: &mut ResMut<ExportChoices>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for offer in offers {
        let is_selected = choices.kind == offer.kind;
        let formats = offer.kind.extensions().join(", ").to_uppercase();
        if list_row(ui, is_selected, &offer.label, &formats).clicked() {
            choices.kind = offer.kind;
        }
    }
}

/// Shows the options of the selected kind of export, if it has any.
fn show_options(ui: &mut Ui, choices: &mut ResMut<ExportChoices>) {
    match choices.kind {
        ExportKind::View => {
            show_size_fields(ui, &mut choices.picture_size, MAX_PICTURE_SIDE);
            segmented_choice(ui, &mut choices.background, PICTURE_BACKGROUNDS);
        }
        ExportKind::Turntable | ExportKind::GameInSpace => {
            show_size_fields(ui, &mut choices.animation_size, MAX_ANIMATION_SIDE);
            if choices.background == Background::Transparent {
                choices.background = Background::White;
            }
            segmented_choice(ui, &mut choices.background, ANIMATION_BACKGROUNDS);
        }
        document_kind => {
            let has_several_formats = document_kind.extensions().len() > 1;
            if has_several_formats {
                note(ui, "The ending of the file's name chooses the format.");
            }
        }
    }
}

/// Shows the heading of the options, and the fields that edit `size`. Neither side can exceed `max_side`
/// pixels.
fn show_size_fields(ui: &mut Ui, size: &mut UVec2, max_side: u32) {
    section_heading(ui, "Size and ground");
    ui.horizontal(|ui| {
        show_side_field(ui, "Width", &mut size.x, max_side);
        ui.label("×");
        show_side_field(ui, "Height", &mut size.y, max_side);
        note(ui, "pixels. Click and type, or drag.");
    });
}

/// Shows the field for the width or the height, in pixels.
fn show_side_field(ui: &mut Ui, name: &str, side: &mut u32, max_side: u32) {
    // A number counts only once it is complete, since its first digits would be below the minimum.
    let field = egui::DragValue::new(side).range(MIN_SIDE..=max_side).speed(10).update_while_editing(false);
    named(ui.add(field), name);
}
