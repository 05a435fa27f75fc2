//! The Help dialog's system, which shows one of its two pages and the tabs that switch between them.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Ui, vec2};

use super::featured_piece::FeaturedPieceTracker;
use super::{controls_page, rules_page};
use crate::app::board::BoardState;
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::settings::Settings;
use crate::app::widgets::{
    Docking, Textures, modal, primary_button, right_to_left_row, segmented_choice, vertical_scroll_area,
};
use crate::exhibits::{self, PresentationInfo};

/// Shows the Help dialog while it is open, on either page.
///
/// `lessons` caches the list of lessons, which is read when the dialog is first opened.
pub(crate) fn show(
    docking: Res<Docking>,
    board: Res<BoardState>,
    settings: Res<Settings>,
    mut dialog: ResMut<Dialog>,
    mut textures: ResMut<Textures>,
    mut controls: MessageWriter<Control>,
    mut lessons: Local<Option<Vec<PresentationInfo>>>,
    mut featured_piece: FeaturedPieceTracker,
) {
    let featured_piece = featured_piece.update(matches!(*dialog, Dialog::Rules));
    let Some(mut page) = HelpPage::from_dialog(&dialog) else {
        return;
    };
    let variant = &board.variant;

    // The page of rules offers the lesson that teaches this variant, if there is one.
    let lessons = lessons.get_or_insert_with(exhibits::built_in_lessons);
    let offered_lesson = match page {
        HelpPage::Rules => lessons.iter().position(|lesson| lesson.taught_variant == variant.id()),
        HelpPage::Controls => None,
    };

    let should_close = modal(&docking.ctx, "Help", page.dialog_size(), |ui| {
        let chosen_lesson = show_header(ui, &mut page, offered_lesson);
        match page {
            HelpPage::Controls => vertical_scroll_area(ui, "controls", controls_page::show),
            HelpPage::Rules => {
                vertical_scroll_area(ui, "rules", |ui| {
                    rules_page::show(ui, variant, featured_piece, &settings, &mut textures)
                });
            }
        }

        if let Some(lesson_index) = chosen_lesson {
            controls.write(Control::Lesson(lesson_index));
        }
        chosen_lesson.is_some()
    });
    *dialog = if should_close { Dialog::None } else { page.to_dialog() };
}

/// Shows the tabs that change `page`, and a button for the lesson with the index `offered_lesson`, if any.
/// Returns that index if the button was clicked.
fn show_header(ui: &mut Ui, page: &mut HelpPage, offered_lesson: Option<usize>) -> Option<usize> {
    let mut chosen_lesson = None;
    ui.horizontal(|ui| {
        segmented_choice(
            ui,
            page,
            &[(HelpPage::Controls, "Controls"), (HelpPage::Rules, "Rules and pieces")],
        );
        right_to_left_row(ui, |ui| {
            if offered_lesson.is_some() && primary_button(ui, "Take the lesson").clicked() {
                chosen_lesson = offered_lesson;
            }
        });
    });
    chosen_lesson
}

/// A page of the Help dialog. Each has its own value of [`Dialog`], so that a shortcut can open it.
#[derive(Clone, Copy, PartialEq)]
enum HelpPage {
    Controls,
    Rules,
}

impl HelpPage {
    /// Returns the page that `dialog` stands for, or `None` if it is not the Help dialog.
    fn from_dialog(dialog: &Dialog) -> Option<HelpPage> {
        match dialog {
            Dialog::Help => Some(HelpPage::Controls),
            Dialog::Rules => Some(HelpPage::Rules),
            _ => None,
        }
    }

    /// Returns the value of [`Dialog`] that shows this page.
    fn to_dialog(self) -> Dialog {
        match self {
            HelpPage::Controls => Dialog::Help,
            HelpPage::Rules => Dialog::Rules,
        }
    }

    /// Returns the size of the dialog in points, where the window is large enough.
    fn dialog_size(self) -> egui::Vec2 {
        match self {
            HelpPage::Controls => vec2(1120.0, 760.0),
            HelpPage::Rules => vec2(1120.0, 900.0),
        }
    }
}
