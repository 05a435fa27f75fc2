//! The card with the coach's advice during a game: a hint, the opponent's threat, or a warning of a blunder.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{Response, Ui};

use super::card::{show_coach_card, title_with_close_button};
use crate::app::computer::{Advice, AdviceKind};
use crate::app::controls::Control;
use crate::app::platform::PendingScreenshot;
use crate::app::widgets::{Docking, ThemeColours, button, primary_button, teaching_text};

/// The first step of a hint, which gives only the idea.
const HINT_OF_IDEA: u8 = 1;
/// The second step of a hint, which names the piece. The third and last gives the move.
const HINT_OF_PIECE: u8 = 2;

/// Shows the current advice, if there is any, and dismisses it when the player closes the card.
pub(super) fn show_advice_card(
    mut docking: ResMut<Docking>,
    mut advice: ResMut<Advice>,
    mut controls: MessageWriter<Control>,
    screenshot: Res<PendingScreenshot>,
) {
    let Some(kind) = advice.kind() else { return };
    if !advice.is_shown() || screenshot.is_exporting() {
        return;
    }

    show_coach_card(&mut docking, "advice", |ui| {
        let mut is_closed = show_title(ui, kind).clicked();
        show_answer(ui, &advice);

        match kind {
            AdviceKind::Hint(HINT_OF_IDEA) => show_hint_buttons(ui, "Which piece?", &mut controls),
            AdviceKind::Hint(HINT_OF_PIECE) => show_hint_buttons(ui, "Which move?", &mut controls),
            AdviceKind::Hint(_) | AdviceKind::Threat => {}
            AdviceKind::Blunder => {
                ui.horizontal(|ui| {
                    if primary_button(ui, "Take it back").clicked() {
                        controls.write(Control::TakeBack);
                    }
                    if button(ui, "Play it anyway").clicked() {
                        is_closed = true;
                    }
                });
            }
        }

        if is_closed {
            advice.dismiss();
        }
    });
}

/// Shows the title for this kind of advice, and returns the response of the card's close button.
fn show_title(ui: &mut Ui, kind: AdviceKind) -> Response {
    let colours = ThemeColours::of(ui.ctx());
    match kind {
        AdviceKind::Hint(_) => title_with_close_button(ui, "Hint", colours.strong),
        AdviceKind::Threat => title_with_close_button(ui, Control::Threat.name(), colours.strong),
        AdviceKind::Blunder => title_with_close_button(ui, "Are you sure?", colours.caution),
    }
}

/// Shows the text of the advice, or that the engine is still working it out.
fn show_answer(ui: &mut Ui, advice: &Advice) {
    let colours = ThemeColours::of(ui.ctx());
    match &advice.answer {
        Some(answer) => teaching_text(ui, &answer.text, colours.text),
        None => teaching_text(ui, "Thinking…", colours.weak),
    }
}

/// Shows a button for the hint's next step and one for the opponent's threat. Their tooltips name their keys.
fn show_hint_buttons(ui: &mut Ui, next_step_text: &str, controls: &mut MessageWriter<Control>) {
    ui.horizontal(|ui| {
        if button(ui, next_step_text).on_hover_text("H").clicked() {
            controls.write(Control::Hint);
        }
        if button(ui, Control::Threat.name()).on_hover_text("F3").clicked() {
            controls.write(Control::Threat);
        }
    });
}
