//! The coach's card, and the advice on it.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align2, Color32, RichText, Ui, vec2};

use crate::app::computer::{Advice, AdviceKind};
use crate::app::controls::Control;
use crate::app::platform::PendingScreenshot;
use crate::app::widgets::{
    Docking, Icon, ThemeColours, bold, button, from_right, icon_button, named, primary, say,
};

const WIDTH: f32 = 348.0;

/// In the corner that a staircase leaves empty, and as high as its contents were in the frame before.
pub(crate) fn coach_card(docking: &mut Docking, name: &str, contents: impl FnOnce(&mut Ui)) {
    let (id, frame) = (egui::Id::new((name, "height")), docking.card_frame().inner_margin(12));
    let height = docking.ctx.data(|data| data.get_temp(id)).unwrap_or(120.0);
    let below = if docking.top_strip > 0.0 { docking.top_strip + 8.0 } else { 0.0 };
    let place = docking.corner(Align2::LEFT_TOP, vec2(WIDTH, height)).translate(vec2(0.0, below));
    docking.float(name, place, frame, |ui| {
        let needed = (ui.scope(contents).response.rect.height() + 24.0).ceil();
        if needed != height {
            ui.ctx().data_mut(|data| data.insert_temp(id, needed));
            ui.ctx().request_repaint();
        }
    });
}

/// Says whether its cross is clicked.
pub(crate) fn title(ui: &mut Ui, text: &str, ink: Color32) -> bool {
    let row = ui.horizontal(|ui| {
        ui.allocate_ui(vec2(ui.available_width() - 36.0, 28.0), |ui| {
            ui.add(egui::Label::new(RichText::new(text).font(bold(16.0)).color(ink)).truncate())
        });
        from_right(ui, |ui| named(icon_button(ui, Icon::CLOSE, 28.0, false), "Close the card").clicked())
    });
    row.inner
}

pub(crate) fn advice(
    mut docking: ResMut<Docking>,
    mut advice: ResMut<Advice>,
    mut controls: MessageWriter<Control>,
    screenshot: Res<PendingScreenshot>,
) {
    let Some(kind) = advice.kind().filter(|_| advice.is_shown() && !screenshot.is_exporting()) else {
        return;
    };
    let (colours, mut is_closed) = (ThemeColours::of(&docking.ctx), false);
    coach_card(&mut docking, "advice", |ui| {
        is_closed = match kind {
            AdviceKind::Hint(_) => title(ui, "Hint", colours.strong),
            AdviceKind::Threat => title(ui, Control::Threat.name(), colours.strong),
            AdviceKind::Blunder => title(ui, "Are you sure?", colours.caution),
        };
        match &advice.answer {
            Some(answer) => say(ui, &answer.text, colours.text),
            None => say(ui, "Thinking…", colours.weak),
        }
        match kind {
            AdviceKind::Hint(step @ (1 | 2)) => drop(ui.horizontal(|ui| {
                let more = button(ui, if step == 1 { "Which piece?" } else { "Which move?" });
                controls.write_batch(more.on_hover_text("H").clicked().then_some(Control::Hint));
                controls.write_batch(
                    button(ui, Control::Threat.name())
                        .on_hover_text("F3")
                        .clicked()
                        .then_some(Control::Threat),
                );
            })),
            AdviceKind::Blunder => drop(ui.horizontal(|ui| {
                controls.write_batch(primary(ui, "Take it back").clicked().then_some(Control::TakeBack));
                is_closed |= button(ui, "Play it anyway").clicked();
            })),
            _ => {}
        }
    });
    if is_closed {
        advice.dismiss();
    }
}
