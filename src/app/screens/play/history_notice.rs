//! Warns the player that the board does not show the game as it stands, and offers to return to it.
//!
//! While the player looks back at an earlier move or tries out moves, the board gets an amber border. A
//! strip above it says what is shown, and has the buttons that lead back to play.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align2, Color32, CornerRadius, Rect, RichText, Stroke, StrokeKind, Ui, vec2};

use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::platform::PendingScreenshot;
use crate::app::widgets::{Docking, ThemeColours, bold, button, primary_button};
use crate::notation::describe_state;
use crate::rules::{Action, Game};

/// The height of the strip, in points.
const STRIP_HEIGHT: f32 = 40.0;
/// The width that the strip needs for its buttons and headline, in points.
const MIN_STRIP_WIDTH: f32 = 520.0;
/// The width that the strip needs to show its explanation as well, in points.
const WIDTH_WITH_EXPLANATION: f32 = 900.0;
/// The colour of the border round the board and round the strip, in both themes.
const AMBER: Color32 = ThemeColours::DARK.caution;

/// Shows the border and the strip, unless the game is live.
pub(super) fn show_history_notice(
    mut docking: ResMut<Docking>,
    current: Res<CurrentGame>,
    screenshot: Res<PendingScreenshot>,
    mut controls: MessageWriter<Control>,
) {
    if current.is_live() || screenshot.is_exporting() {
        return;
    }

    let placement = StripPlacement::choose(&docking);
    docking.top_banner_height = placement.height_over_board;
    paint_board_border(&docking);

    let frame = egui::Frame::new()
        .fill(ThemeColours::of(&docking.ctx).panel)
        .stroke(Stroke::new(2.0, AMBER))
        .corner_radius(placement.corner_radius)
        .inner_margin(vec2(10.0, 4.0));
    // The strip is anchored at its left, so that its buttons stay under the pointer as the text changes.
    let area = egui::Area::new("looking back".into())
        .order(egui::Order::Middle)
        .pivot(Align2::LEFT_TOP)
        .fixed_pos(placement.space.left_top())
        .default_width(placement.space.width());

    area.show(&docking.ctx, |ui| {
        frame.show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                show_buttons(ui, &current, &mut controls);
                ui.add_space(6.0);
                show_text(ui, &current, placement.space.width());
            });
        });
    });
}

/// Where the strip goes.
struct StripPlacement {
    /// The space that the strip may fill.
    space: Rect,
    corner_radius: CornerRadius,
    /// How much of the top of the board's area the strip covers, in points.
    height_over_board: f32,
}

impl StripPlacement {
    /// Places the strip in the empty middle of the top bar, where it hides no cell. Only in a small window
    /// does it lie over the board.
    fn choose(docking: &Docking) -> StripPlacement {
        // In the bar the strip looks like a tab, which overlaps the board's border a little.
        let tab_top = docking.free_area.top() + 2.0 - STRIP_HEIGHT;
        let space_in_bar = docking.top_bar_gap.shrink2(vec2(12.0, 0.0)).with_min_y(tab_top);

        if space_in_bar.width() >= MIN_STRIP_WIDTH {
            StripPlacement {
                space: space_in_bar,
                corner_radius: CornerRadius { nw: 8, ne: 8, ..CornerRadius::ZERO },
                height_over_board: 0.0,
            }
        } else {
            StripPlacement {
                space: docking.place_in_corner(Align2::LEFT_TOP, vec2(MIN_STRIP_WIDTH, STRIP_HEIGHT)),
                corner_radius: CornerRadius::same(8),
                height_over_board: STRIP_HEIGHT,
            }
        }
    }
}

/// Paints the amber border round the part of the window that the panels leave to the board.
fn paint_board_border(docking: &Docking) {
    let ui = docking.background_ui("looking back");
    ui.painter().rect_stroke(
        docking.free_area,
        CornerRadius::ZERO,
        Stroke::new(3.0, AMBER),
        StrokeKind::Inside,
    );
}

/// Shows the button that returns to the game, and the one that plays on from the position that is shown.
fn show_buttons(ui: &mut Ui, current: &CurrentGame, controls: &mut MessageWriter<Control>) {
    let is_over = current.session.outcome().is_some();
    let back_text = if is_over { "Back to the end" } else { "Back to the game" };
    if primary_button(ui, back_text).on_hover_text("End, or Esc").clicked() {
        controls.write(Control::Last);
    }

    let shows_latest_position = current.game().current() == current.session.live();
    if !shows_latest_position && current.remote.is_none() {
        let tooltip = "Play on from this position. The game so far stays as a variation.";
        if button(ui, Control::ContinueHere.name()).on_hover_text(tooltip).clicked() {
            controls.write(Control::ContinueHere);
        }
    }
}

/// Shows the headline, and the explanation too if the strip is wide enough.
fn show_text(ui: &mut Ui, current: &CurrentGame, strip_width: f32) {
    let colours = ThemeColours::of(ui.ctx());
    let text = NoticeText::new(current);

    ui.label(RichText::new(text.headline).font(bold(15.0)).color(colours.caution));
    if strip_width >= WIDTH_WITH_EXPLANATION {
        ui.label(text.explanation);
    }
}

/// What the strip says.
struct NoticeText {
    /// Says what the board shows, such as "Looking back at move 12".
    headline: String,
    /// Says that moves made there do not count.
    explanation: String,
}

impl NoticeText {
    fn new(current: &CurrentGame) -> NoticeText {
        let game = current.game();

        if current.is_analysing() {
            return NoticeText {
                headline: format!("Analysis: {}", short_state(game)),
                explanation: "These moves are not in the game.".into(),
            };
        }
        if let Some(Action::Move(played)) = game.action(game.current()) {
            return NoticeText {
                headline: format!("Looking back at move {}", played.round),
                explanation: format!("{}. Moves here are only tried.", short_state(game)),
            };
        }

        // The node is either the start or an event, such as a resignation.
        let headline =
            if game.current() == Game::ROOT { "Looking back at the start" } else { "Looking back" };
        NoticeText { headline: headline.into(), explanation: "Moves here are only tried.".into() }
    }
}

/// Returns the state of the game without its details: "Black to move" for "Black to move, in check".
fn short_state(game: &Game) -> String {
    let state = describe_state(game);
    let first_clause = state.split([':', ',']).next().unwrap_or_default();
    first_clause.into()
}
