//! The "Play a friend" dialog: at this desk, by link or by letter, or with a link that a friend has sent.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Key, Ui, vec2};

use super::link_progress::show_link_progress;
use crate::app::dialog::{Dialog, Opponent, WantedOpponent};
use crate::app::online::Online;
use crate::app::requests::LinkRequest;
use crate::app::widgets::{
    Docking, ThemeColours, blank_button, bold, button_enabled_if, modal, named, paint_paragraphs, regular,
    right_to_left_row, section_heading, text_field,
};

/// The size of the dialog in points. A height of 0 fits it to its contents.
const DIALOG_SIZE: egui::Vec2 = vec2(500.0, 0.0);

/// The height of the button of one way to play, in points.
const CHOICE_HEIGHT: f32 = 62.0;

/// The most characters that the field for a link holds.
const MAX_LINK_LENGTH: usize = 2000;

/// The ways to play a friend, each with its title and its explanation.
const CHOICES: [(Opponent, &str, &str); 3] = [
    (Opponent::AtThisDesk, "At this desk", "Take turns in this window."),
    (Opponent::ByLink, "By link", "Send a link, and play each at your own computer."),
    (Opponent::ByLetter, "By letter", "Send each move by mail or chat. It needs no connection."),
];

/// Shows the dialog while it is open.
pub(super) fn show(
    docking: Res<Docking>,
    online: Res<Online>,
    mut dialog: ResMut<Dialog>,
    mut wanted_opponent: ResMut<WantedOpponent>,
    mut link_requests: MessageWriter<LinkRequest>,
    mut link: Local<String>,
) {
    if !matches!(*dialog, Dialog::PlayFriend) {
        link.clear();
        return;
    }

    let mut chosen = None;
    let should_close = modal(&docking.ctx, "Play a friend", DIALOG_SIZE, |ui| {
        for (opponent, title, explanation) in CHOICES {
            if show_choice(ui, title, explanation) {
                chosen = Some(opponent);
            }
        }

        section_heading(ui, "Has a friend sent you a link?");
        if show_link_field(ui, &mut link) && !online.is_beginning() {
            link_requests.write(LinkRequest::Join(link.clone()));
        }
        show_link_progress(ui, &online);

        // The dialog closes when the link's game opens.
        false
    });

    if chosen.is_some() {
        *wanted_opponent = WantedOpponent(chosen);
        *dialog = Dialog::Gallery;
    } else if should_close {
        *dialog = Dialog::None;
    }
}

/// Shows a wide button with a title and an explanation. Returns whether it was clicked.
fn show_choice(ui: &mut Ui, title: &str, explanation: &str) -> bool {
    let colours = ThemeColours::of(ui.ctx());
    let size = vec2(ui.available_width(), CHOICE_HEIGHT);
    let background = egui::Rect::from_min_size(ui.cursor().min, size);
    ui.painter().rect_filled(background, 6, colours.button);

    let is_selected = false;
    let (button, _) = blank_button(ui, size, is_selected);
    let max_lines = 1;
    let title_line = (title.into(), bold(17.0), colours.strong, max_lines);
    let explanation_line = (explanation.into(), regular(13.0), colours.text, max_lines);
    paint_paragraphs(ui, button.rect.shrink2(vec2(16.0, 10.0)), [title_line, explanation_line]);
    named(button, title).clicked()
}

/// Shows the field for a friend's link. Returns whether the player wants to join with what it holds.
fn show_link_field(ui: &mut Ui, link: &mut String) -> bool {
    right_to_left_row(ui, |ui| {
        let has_text = !link.trim().is_empty();
        let is_clicked = button_enabled_if(ui, has_text, "Join").clicked();

        let field = named(ui.add(text_field(link, "Paste it here", MAX_LINK_LENGTH)), "Link");
        if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
            field.request_focus();
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        is_clicked || (is_entered && has_text)
    })
}
