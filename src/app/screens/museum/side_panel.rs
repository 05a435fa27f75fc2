//! The panel beside an open exhibit: its title and sources, the list of its steps, and the buttons
//! that export, edit or delete it.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, RichText, Ui};

use super::deleting::MoveExhibit;
use super::edit_tools::{TextDrafts, show_edit_tools};
use super::messages::PanelMessages;
use super::own_exhibits::OwnExhibits;
use super::state::{Museum, OpenExhibit};
use crate::app::controls::Control;
use crate::app::screens::presenter::Presenter;
use crate::app::widgets::{
    ThemeColours, bind_to_control, bold, button, footer, heading, list_row, note, right_to_left_row,
    section_heading,
};
use crate::exhibits::{Presentation, PresentationInfo};
use crate::text::excerpt;

/// The height of a row in the list of steps, in points. It must match that of [`list_row`].
const ROW_HEIGHT: f32 = 30.0;

/// Draws the side panel for the exhibit that `presenter` shows.
pub(super) fn show_side_panel(
    ui: &mut Ui,
    museum: &Museum,
    presenter: &Presenter,
    own_exhibits: &OwnExhibits,
    drafts: &mut TextDrafts,
    messages: &mut PanelMessages,
) {
    // The footer comes first, so that the list of steps can take all the space that is left.
    footer(ui, "tools", |ui| {
        if let Some(path) = museum.own_exhibit_path() {
            show_edit_tools(ui, path, presenter, drafts, &mut messages.edits);
        }
        show_export_buttons(ui, &mut messages.controls);
    });

    ui.horizontal(|ui| show_top_buttons(ui, museum, own_exhibits, messages));
    show_description(ui, &presenter.presentation.info);
    show_step_list(ui, presenter, &mut messages.controls);
}

/// Draws the buttons that add the current step to one of the player's exhibits, or export it.
fn show_export_buttons(ui: &mut Ui, controls: &mut MessageWriter<Control>) {
    ui.horizontal(|ui| {
        for control in [Control::AddToExhibit, Control::Export] {
            bind_to_control(button(ui, control.name()), control, controls);
        }
    });
}

/// Draws the button that goes back to the timeline, and the one that deletes the player's exhibit.
fn show_top_buttons(ui: &mut Ui, museum: &Museum, own_exhibits: &OwnExhibits, messages: &mut PanelMessages) {
    if button(ui, "← Timeline").clicked() {
        messages.open_requests.write(OpenExhibit::Timeline);
    }

    // A symbolic link in the folder leads to a file elsewhere, which the program must not move.
    let Some(path) = museum.own_exhibit_path() else { return };
    let is_in_exhibits_folder = path.parent() == own_exhibits.folder.as_deref();
    if !is_in_exhibits_folder {
        return;
    }

    let delete_button = right_to_left_row(ui, |ui| button(ui, "Delete exhibit"));
    if delete_button.clicked() {
        messages.file_moves.write(MoveExhibit::Delete(path.into()));
    }
}

/// Draws an exhibit's year, title, summary and sources, and leaves out those that it lacks.
fn show_description(ui: &mut Ui, info: &PresentationInfo) {
    if !info.year.is_empty() {
        let colours = ThemeColours::of(ui.ctx());
        ui.label(RichText::new(&info.year).font(bold(15.0)).color(colours.link));
    }
    heading(ui, &info.title);

    if !info.summary.is_empty() {
        note(ui, &info.summary);
    }
    if !info.source.is_empty() {
        section_heading(ui, "Source");
        note(ui, &info.source);
    }
    if !info.caveats.is_empty() {
        section_heading(ui, "Missing or reconstructed");
        note(ui, &info.caveats);
    }
}

/// Draws the list of an exhibit's steps. A click on a row goes to that step.
fn show_step_list(ui: &mut Ui, presenter: &Presenter, controls: &mut MessageWriter<Control>) {
    section_heading(ui, "Steps");
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut list = egui::ScrollArea::vertical().id_salt("steps").auto_shrink(false);

    // The list centres the current step only when that changes, and is otherwise free to scroll.
    let previous_index = replace_remembered_index(ui, presenter.step_index);
    if previous_index != Some(presenter.step_index) {
        let row_centre = ROW_HEIGHT * (presenter.step_index as f32 + 0.5);
        let offset = row_centre - ui.available_height() / 2.0;
        list = list.vertical_scroll_offset(offset.max(0.0));
    }

    list.show_rows(ui, ROW_HEIGHT, presenter.presentation.steps.len(), |ui, visible_rows| {
        for index in visible_rows {
            let is_current = index == presenter.step_index;
            let label = step_label(&presenter.presentation, index);
            let text_at_right = "";
            if list_row(ui, is_current, &label, text_at_right).clicked() {
                controls.write(Control::Step(index));
            }
        }
    });
}

/// Stores the current step's index in egui's memory, and returns the one that was stored before.
fn replace_remembered_index(ui: &Ui, index: usize) -> Option<usize> {
    let id = ui.id();
    ui.data_mut(|data| {
        let previous = data.get_temp::<usize>(id);
        data.insert_temp(id, index);
        previous
    })
}

/// Returns the text of a step's row in the list: its moves, and the beginning of its caption unless
/// that is carried over from the step before.
fn step_label(presentation: &Presentation, index: usize) -> String {
    let moves = &presentation.steps[index].moves;
    let caption = presentation.caption_if_changed(index);

    if !caption.is_empty() {
        format!("{moves}  {}", excerpt(caption)).trim().to_owned()
    } else if !moves.is_empty() {
        moves.clone()
    } else {
        "The start".to_owned()
    }
}
