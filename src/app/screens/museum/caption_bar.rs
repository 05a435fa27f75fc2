//! The bar below an open exhibit: the current step's caption, and under that a row of buttons.
//!
//! In a *lecture*, which is an exhibit in full screen, the text is larger so that an audience can
//! read it.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};

use super::messages::PanelMessages;
use super::state::{Museum, OpenExhibit};
use crate::app::controls::Control;
use crate::app::requests::FileRequest;
use crate::app::screens::presenter::Presenter;
use crate::app::widgets::{
    Docking, Icon, ThemeColours, bind_to_control, bold, button, icon_button, primary_button,
    right_to_left_row, vertical_scroll_area,
};

/// The height that the bar keeps for the caption, in multiples of the font size: about three lines.
const CAPTION_HEIGHT_IN_FONT_SIZES: f32 = 3.9;

/// The height that the bar keeps for its buttons and margins, in points.
const BUTTONS_AND_MARGINS_HEIGHT: f32 = 64.0;

/// The size of the moves and of the explorer's findings, relative to that of the caption.
const SECONDARY_TEXT_SCALE: f32 = 0.8;

/// The largest font size for the moves, in points. They must fit into the row of buttons.
const MAX_MOVES_FONT_SIZE: f32 = 22.0;

/// The width of the Back, Play and Forward buttons, in points.
const PLAYBACK_BUTTON_WIDTH: f32 = 40.0;

/// Draws the caption bar for the exhibit that `presenter` shows.
pub(super) fn show_caption_bar(
    docking: &mut Docking,
    museum: &Museum,
    presenter: &Presenter,
    messages: &mut PanelMessages,
) {
    let font_size = caption_font_size(docking);
    let bar = CaptionBar { museum, presenter, font_size, is_lecture: docking.is_lecture };

    let colours = ThemeColours::of(&docking.ctx);
    let frame = egui::Frame::new().fill(colours.inset).inner_margin(vec2(font_size * 1.2, 12.0));
    // The height does not depend on the caption, so that the board stands still from step to step.
    let height = font_size * CAPTION_HEIGHT_IN_FONT_SIZES + BUTTONS_AND_MARGINS_HEIGHT;
    let panel = egui::Panel::bottom("caption panel").exact_size(height).frame(frame);

    docking.dock("caption", panel, |ui| {
        bar.show_button_row(ui, messages);
        vertical_scroll_area(ui, "caption", |ui| bar.show_caption(ui));
    });
}

/// Returns the caption's font size in points, which grows with the space that the board has.
fn caption_font_size(docking: &Docking) -> f32 {
    /// In a lecture, the height of the screen in multiples of the font size.
    const LECTURE_HEIGHT_IN_FONT_SIZES: f32 = 26.0;
    /// In a window, the width of the bar in multiples of the font size.
    const WIDTH_IN_FONT_SIZES: f32 = 60.0;

    if docking.is_lecture {
        (docking.free_area.height() / LECTURE_HEIGHT_IN_FONT_SIZES).round()
    } else {
        (docking.free_area.width() / WIDTH_IN_FONT_SIZES).clamp(16.0, 21.0).round()
    }
}

/// What the parts of the bar need to know in order to draw themselves.
struct CaptionBar<'a> {
    museum: &'a Museum,
    presenter: &'a Presenter,
    /// The size of the caption, in points.
    font_size: f32,
    is_lecture: bool,
}

impl CaptionBar<'_> {
    /// Draws the caption. On a step taken from the explorer, its findings follow.
    fn show_caption(&self, ui: &mut Ui) {
        let colours = ThemeColours::of(ui.ctx());
        ui.label(RichText::new(self.caption_text()).size(self.font_size).color(colours.strong));

        if let Some(findings) = &self.presenter.findings {
            let size = (self.font_size * SECONDARY_TEXT_SCALE).round();
            ui.label(RichText::new(findings).size(size).color(colours.link));
        }
    }

    /// Returns the step's caption. A step without one, such as a move of a game that has no
    /// comment, shows its moves instead, or failing that the exhibit's title.
    fn caption_text(&self) -> &str {
        let step = self.presenter.step();
        if !step.caption.is_empty() {
            &step.caption
        } else if !step.moves.is_empty() {
            &step.moves
        } else {
            &self.presenter.presentation.info.title
        }
    }

    /// Draws the row along the bottom of the bar: buttons at both ends, and the moves between them.
    fn show_button_row(&self, ui: &mut Ui, messages: &mut PanelMessages) {
        let row = egui::Panel::bottom("steps")
            .frame(egui::Frame::new())
            .resizable(false)
            .show_separator_line(false);
        row.show(ui, |ui| {
            ui.horizontal(|ui| {
                self.show_playback_buttons(ui, &mut messages.controls);
                self.show_step_number(ui);

                // The moves come last, so that they are cut to whatever space the buttons leave.
                right_to_left_row(ui, |ui| {
                    if self.presenter.is_at_end() {
                        self.show_continue_button(ui, &mut messages.open_requests);
                    }
                    if self.presenter.step().shows_position() {
                        self.show_play_from_here_button(ui, messages);
                    }
                    self.show_full_screen_button(ui, &mut messages.controls);
                    self.show_moves(ui);
                });
            });
        });
    }

    /// Draws the Back, Play or Pause, and Forward buttons.
    fn show_playback_buttons(&self, ui: &mut Ui, controls: &mut MessageWriter<Control>) {
        let is_playing = self.museum.is_playing();
        let play_or_pause = if is_playing { Icon::PAUSE } else { Icon::PLAY };
        let buttons = [
            (Icon::BACK, Control::Back),
            (play_or_pause, Control::Replay),
            (Icon::FORWARD, Control::Forward),
        ];

        for (icon, control) in buttons {
            let is_enabled = match control {
                Control::Back => self.presenter.step_index > 0,
                Control::Forward => !self.presenter.is_at_end(),
                _ => true,
            };
            let is_highlighted = is_playing && control == Control::Replay;
            let shown = ui.add_enabled_ui(is_enabled, |ui| {
                icon_button(ui, icon, PLAYBACK_BUTTON_WIDTH, is_highlighted)
            });
            bind_to_control(shown.inner, control, controls);
        }
    }

    /// Draws how far the exhibit has got, as in "3 of 12".
    fn show_step_number(&self, ui: &mut Ui) {
        let step_number = self.presenter.step_index + 1;
        let step_count = self.presenter.presentation.steps.len();
        ui.label(RichText::new(format!("{step_number} of {step_count}")).weak());
        ui.add_space(10.0);
    }

    /// Draws the button that leads on from the last step: to the next exhibit, or to the timeline.
    fn show_continue_button(&self, ui: &mut Ui, open_requests: &mut MessageWriter<OpenExhibit>) {
        let (label, request) = match self.museum.next_exhibit_index() {
            Some(index) => ("Next exhibit", OpenExhibit::BuiltIn(index)),
            None => ("Timeline", OpenExhibit::Timeline),
        };
        if button(ui, label).clicked() {
            open_requests.write(request);
        }
    }

    /// Draws the button that starts a game from the step's position. That also ends a lecture.
    fn show_play_from_here_button(&self, ui: &mut Ui, messages: &mut PanelMessages) {
        if primary_button(ui, "Play from here").clicked() {
            let game = self.presenter.step().game();
            messages.file_requests.write(FileRequest::PlayFrom(Box::new(game)));
            if self.is_lecture {
                messages.controls.write(Control::FullScreen);
            }
        }
    }

    /// Draws the button that begins or ends a lecture.
    fn show_full_screen_button(&self, ui: &mut Ui, controls: &mut MessageWriter<Control>) {
        let label = if self.is_lecture { "Leave full screen" } else { "Full screen" };
        bind_to_control(ui.button(label), Control::FullScreen, controls);
    }

    /// Draws the moves of the step. A lecture has no side panel to name the exhibit, so there a step
    /// without moves shows the title.
    fn show_moves(&self, ui: &mut Ui) {
        let moves = &self.presenter.step().moves;
        let text =
            if self.is_lecture && moves.is_empty() { &self.presenter.presentation.info.title } else { moves };

        let colours = ThemeColours::of(ui.ctx());
        let size = (self.font_size * SECONDARY_TEXT_SCALE).min(MAX_MOVES_FONT_SIZE);
        let label = egui::Label::new(RichText::new(text).font(bold(size)).color(colours.link)).truncate();
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label));
    }
}
