//! The mark on a board that does not show the game as it stands, and the ways back from there.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align2, CornerRadius, RichText, Stroke, StrokeKind, vec2};

use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::platform::PendingScreenshot;
use crate::app::widgets::{Docking, ThemeColours, bold, button, primary};
use crate::notation::describe_state;
use crate::rules::{Action, Game};

const HEIGHT: f32 = 40.0;
/// The room that the strip needs without its explanation, and with it.
const WIDTHS: [f32; 2] = [520.0, 900.0];

/// "Black to move", or "White wins".
fn short_state(game: &Game) -> String {
    describe_state(game).split([':', ',']).next().unwrap_or_default().into()
}

fn words(current: &CurrentGame) -> (String, String) {
    let game = current.game();
    match game.action(game.current()) {
        _ if current.is_analysing() => {
            (format!("Analysis: {}", short_state(game)), "These moves are not in the game.".into())
        }
        Some(Action::Move(played)) => (
            format!("Looking back at move {}", played.round),
            format!("{}. Moves here are only tried.", short_state(game)),
        ),
        _ if game.current() == Game::ROOT => {
            ("Looking back at the start".into(), "Moves here are only tried.".into())
        }
        _ => ("Looking back".into(), "Moves here are only tried.".into()),
    }
}

pub(crate) fn looking_back(
    (mut docking, current, screenshot): (ResMut<Docking>, Res<CurrentGame>, Res<PendingScreenshot>),
    mut controls: MessageWriter<Control>,
) {
    if current.is_live() || screenshot.is_exporting() {
        return;
    }
    let (colours, free) = (ThemeColours::of(&docking.ctx), docking.free);
    let amber = ThemeColours::DARK.caution;
    // In the top bar it hides no cell. Only a small window has it lie over the board.
    let gap = docking.bar_gap.shrink2(vec2(12.0, 0.0)).with_min_y(free.top() + 2.0 - HEIGHT);
    let fits_bar = gap.width() >= WIDTHS[0];
    let room = if fits_bar { gap } else { docking.corner(Align2::LEFT_TOP, vec2(WIDTHS[0], HEIGHT)) };
    docking.top_strip = if fits_bar { 0.0 } else { HEIGHT };
    let corners =
        if fits_bar { CornerRadius { nw: 8, ne: 8, ..CornerRadius::ZERO } } else { CornerRadius::same(8) };
    docking.root("looking back").painter().rect_stroke(free, 0, Stroke::new(3.0, amber), StrokeKind::Inside);
    let (headline, explanation) = words(&current);
    let frame = egui::Frame::new()
        .fill(colours.panel)
        .stroke(Stroke::new(2.0, amber))
        .corner_radius(corners)
        .inner_margin(vec2(10.0, 4.0));
    // From the left, so that its buttons stay under the pointer as the words change.
    let area = egui::Area::new("looking back".into()).order(egui::Order::Middle).pivot(Align2::LEFT_TOP);
    area.fixed_pos(room.left_top()).default_width(room.width()).show(&docking.ctx, |ui| {
        frame.show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                let back = primary(
                    ui,
                    if current.session.outcome().is_some() { "Back to the end" } else { "Back to the game" },
                );
                controls.write_batch(back.on_hover_text("End, or Esc").clicked().then_some(Control::Last));
                if current.game().current() != current.session.live() {
                    let go_on = button(ui, Control::ContinueHere.name());
                    let go_on = go_on
                        .on_hover_text("Play on from this position. The game so far stays as a variation.");
                    controls.write_batch(go_on.clicked().then_some(Control::ContinueHere));
                }
                ui.add_space(6.0);
                ui.label(RichText::new(headline).font(bold(15.0)).color(colours.caution));
                if room.width() >= WIDTHS[1] {
                    ui.label(explanation);
                }
            });
        });
    });
}
