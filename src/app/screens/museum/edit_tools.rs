//! The widgets that edit one of the player's own exhibits: its title, the current step's caption,
//! and the order of its steps.
//!
//! Every edit rewrites the file. So typed text is kept as a draft, and becomes an edit only when its
//! text box loses the focus.

use std::path::Path;

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Ui};

use super::editing::EditExhibit;
use crate::app::screens::presenter::Presenter;
use crate::app::widgets::{button_enabled_if, named, section_heading};
use crate::exhibits::MAX_CAPTION_LENGTH;

/// The most characters in an exhibit's title.
const MAX_TITLE_LENGTH: usize = 100;

/// The text that the player has typed, and that is not yet in the exhibit's file.
#[derive(Default)]
pub(super) struct TextDrafts {
    title: Option<String>,
    caption: Option<CaptionDraft>,
}

/// A caption that is being typed.
struct CaptionDraft {
    /// The step at which the typing began. The caption belongs to it even if the exhibit moves on.
    step_index: usize,
    text: String,
}

/// Draws the editing widgets for the exhibit at `path`, and sends the edits that they ask for.
pub(super) fn show_edit_tools(
    ui: &mut Ui,
    path: &Path,
    presenter: &Presenter,
    drafts: &mut TextDrafts,
    edits: &mut MessageWriter<EditExhibit>,
) {
    section_heading(ui, "Title");
    if let Some(title) = show_title_box(ui, &presenter.presentation.info.title, &mut drafts.title) {
        edits.write(EditExhibit::SetTitle { path: path.into(), title });
    }

    section_heading(ui, "This step");
    let finished_caption = show_caption_box(ui, presenter, &mut drafts.caption);
    let button_edit = ui.horizontal(|ui| show_step_buttons(ui, path, presenter)).inner;

    // If a caption is finished in the same frame as a button is clicked, only the caption counts.
    if let Some(CaptionDraft { step_index, text }) = finished_caption {
        edits.write(EditExhibit::SetCaption { path: path.into(), index: step_index, caption: text });
    } else if let Some(edit) = button_edit {
        edits.write(edit);
    }
}

/// Draws the text box for the title. Returns the new title once the player has finished typing it,
/// unless it is blank.
fn show_title_box(ui: &mut Ui, saved_title: &str, draft: &mut Option<String>) -> Option<String> {
    let mut text = draft.as_deref().unwrap_or(saved_title).to_owned();
    let text_box =
        egui::TextEdit::singleline(&mut text).char_limit(MAX_TITLE_LENGTH).desired_width(f32::INFINITY);
    let response = named(ui.add(text_box), "Title");

    if response.changed() {
        *draft = Some(text);
    }
    if response.has_focus() {
        return None;
    }
    draft.take().filter(|title| !title.trim().is_empty())
}

/// Draws the text box for the current step's caption. Returns the draft once the player has
/// finished typing it.
fn show_caption_box(
    ui: &mut Ui,
    presenter: &Presenter,
    draft: &mut Option<CaptionDraft>,
) -> Option<CaptionDraft> {
    let mut text = match draft {
        Some(draft) => draft.text.clone(),
        None => presenter.step().caption.clone(),
    };
    let text_box = egui::TextEdit::multiline(&mut text)
        .desired_rows(2)
        .char_limit(MAX_CAPTION_LENGTH)
        .hint_text("Its caption")
        .desired_width(f32::INFINITY);
    let scroll_area = egui::ScrollArea::vertical().max_height(80.0);
    let response = scroll_area.show(ui, |ui| named(ui.add(text_box), "Caption")).inner;

    if response.changed() {
        let step_index = draft.as_ref().map_or(presenter.step_index, |draft| draft.step_index);
        *draft = Some(CaptionDraft { step_index, text });
    }
    if response.has_focus() {
        return None;
    }
    draft.take()
}

/// Draws the buttons that move or remove the current step, and returns the edit of the one that is
/// clicked, if any.
fn show_step_buttons(ui: &mut Ui, path: &Path, presenter: &Presenter) -> Option<EditExhibit> {
    let index = presenter.step_index;
    let step_count = presenter.presentation.steps.len();
    let has_earlier_step = index > 0;
    let has_later_step = index + 1 < step_count;
    let has_other_steps = step_count > 1;

    let mut edit = None;
    if button_enabled_if(ui, has_earlier_step, "Earlier").clicked() {
        edit = Some(EditExhibit::SwapSteps { path: path.into(), from: index, to: index.saturating_sub(1) });
    }
    if button_enabled_if(ui, has_later_step, "Later").clicked() {
        edit = Some(EditExhibit::SwapSteps { path: path.into(), from: index, to: index + 1 });
    }
    if button_enabled_if(ui, has_other_steps, "Remove").clicked() {
        edit = Some(EditExhibit::RemoveStep { path: path.into(), index });
    }
    edit
}
