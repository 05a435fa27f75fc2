//! What all questions about files share: the dialog's frame, its row of buttons, and the type of answer.

use std::path::Path;

use bevy_egui::egui::{self, Response, Ui, vec2};

use crate::app::dialog::Dialog;
use crate::app::requests::FileRequest;
use crate::app::widgets::{self, modal, right_to_left_row};
use crate::text::excerpt;

/// The width of most questions, in points.
pub(super) const NORMAL_WIDTH: f32 = 520.0;

/// The width of a question that quotes a long message or has many buttons, in points.
pub(super) const LARGE_WIDTH: f32 = 600.0;

/// What is to happen now that the player has answered a question. The question closes in every case.
pub(super) enum Answer {
    /// Do nothing more.
    Cancel,
    /// Send this request.
    Send(FileRequest),
    /// Go on to another dialog.
    OpenDialog(Dialog),
    /// End the program at once.
    QuitWithoutSaving,
}

/// Shows a question in a modal dialog, and returns the answer that was given in this frame, if any.
///
/// `show_contents` draws the text and the buttons. Closing the dialog counts as [`Answer::Cancel`].
pub(super) fn ask(
    ctx: &egui::Context,
    title: &str,
    width: f32,
    show_contents: impl FnOnce(&mut Ui) -> Option<Answer>,
) -> Option<Answer> {
    let mut answer = None;
    // A height of 0 fits the dialog to its contents.
    let is_dismissed = modal(ctx, title, vec2(width, 0.0), |ui| {
        answer = show_contents(ui);
        // The contents report through `answer`. Returning `false` makes `modal` report only a dismissal.
        false
    });

    if answer.is_none() && is_dismissed {
        return Some(Answer::Cancel);
    }
    answer
}

/// Shows the buttons that `add_buttons` adds, and returns the answer of the one that was clicked, if any.
pub(super) fn answer_buttons(ui: &mut Ui, add_buttons: impl FnOnce(&mut ButtonRow)) -> Option<Answer> {
    ui.add_space(8.0);
    right_to_left_row(ui, |ui| {
        let mut row = ButtonRow { ui, answer: None };
        add_buttons(&mut row);
        row.answer
    })
}

/// A row of buttons that is filled from right to left.
///
/// Each button takes a function that makes its answer. It is called only on a click, because some answers
/// hold a copy of a whole game.
pub(super) struct ButtonRow<'ui> {
    ui: &'ui mut Ui,
    /// The answer of the first button that was clicked in this frame.
    answer: Option<Answer>,
}

impl ButtonRow<'_> {
    /// Adds the highlighted button, for the answer that is recommended.
    pub(super) fn add_primary(&mut self, label: &str, make_answer: impl FnOnce() -> Answer) {
        let button = widgets::primary_button(self.ui, label);
        self.record_click(&button, make_answer);
    }

    /// Adds an ordinary button.
    pub(super) fn add_plain(&mut self, label: &str, make_answer: impl FnOnce() -> Answer) {
        let button = widgets::button(self.ui, label);
        self.record_click(&button, make_answer);
    }

    /// Adds a button in the warning colour, for an answer that cannot be undone.
    pub(super) fn add_destructive(&mut self, label: &str, make_answer: impl FnOnce() -> Answer) {
        let button = widgets::destructive_button(self.ui, label);
        self.record_click(&button, make_answer);
    }

    /// Keeps the answer of `button` if it is the first one clicked.
    fn record_click(&mut self, button: &Response, make_answer: impl FnOnce() -> Answer) {
        if button.clicked() && self.answer.is_none() {
            self.answer = Some(make_answer());
        }
    }
}

/// Returns the name of the file at `path` in quotation marks, cut short if it is long.
pub(super) fn quoted_file_name(path: &Path) -> String {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    format!("“{}”", excerpt(&file_name))
}
