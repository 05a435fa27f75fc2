//! The banner that tells the player why the move that they tried is not allowed.

use bevy::prelude::Res;
use bevy_egui::egui::{self, Align2, Color32, LayerId, Order, vec2};

use crate::app::board::state::BoardState;
use crate::app::widgets::{ALARM_COLOUR, CORNER_RADIUS, Docking, bold};
use crate::text::capitalised;

/// The space between the text and the banner's edge, in points.
const PADDING: egui::Vec2 = vec2(16.0, 9.0);
/// The distance from the top of the view to the text, in points.
const TOP_MARGIN: f32 = 22.0;
/// The text wraps before it comes closer than this to either side of the view, in points.
const SIDE_MARGIN: f32 = 30.0;

/// Shows the reason for a refused move at the top of the view, for as long as the board's state has one.
pub(super) fn show_refusal(docking: Res<Docking>, state: Res<BoardState>) {
    let Some(reason) = &state.refusal else {
        return;
    };
    let painter = docking.ctx.layer_painter(LayerId::new(Order::Foreground, "refusal".into()));

    let sentence = capitalised(reason) + ".";
    let wrap_width = docking.free_area.width() - 2.0 * SIDE_MARGIN;
    let galley = painter.layout(sentence, bold(16.0), Color32::WHITE, wrap_width);

    // Something else may already lie over the top of the view, so the banner goes below that.
    let top_centre = docking.free_area.center_top() + vec2(0.0, TOP_MARGIN + docking.top_banner_height);
    let text_rect = Align2::CENTER_TOP.anchor_size(top_centre, galley.size());
    painter.rect_filled(text_rect.expand2(PADDING), CORNER_RADIUS, ALARM_COLOUR);
    painter.galley(text_rect.min, galley, Color32::WHITE);
}
