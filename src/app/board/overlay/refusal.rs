//! The banner that tells the player why the move that they tried is not allowed.

use bevy::prelude::{Local, Res};
use bevy_egui::egui::{self, Color32, Id, LayerId, Order, vec2};

use super::free_space::{FreeSpace, PlaceCache};
use crate::app::board::state::BoardState;
use crate::app::platform::Redraw;
use crate::app::widgets::{ALARM_COLOUR, CORNER_RADIUS, Docking, bold};
use crate::text::capitalised;

/// The space between the text and the banner's edge, in points.
const PADDING: egui::Vec2 = vec2(16.0, 9.0);
/// The text wraps before it comes closer than this to either side of the view, in points.
const SIDE_MARGIN: f32 = 30.0;
/// The width at which the text wraps if one long line would hide more of the board, in points.
const NARROW_TEXT_WIDTH: f32 = 280.0;

/// Shows the reason for a refused move, for as long as the board's state has one. The banner lies as near
/// to the top of the view as it can without hiding pieces.
pub(super) fn show_refusal(
    docking: Res<Docking>,
    state: Res<BoardState>,
    redraw: Res<Redraw>,
    free_space: FreeSpace,
    mut place_cache: Local<PlaceCache>,
) {
    let Some(reason) = &state.refusal else {
        *place_cache = PlaceCache::default();
        return;
    };
    let id = Id::new("refusal");
    let painter = docking.ctx.layer_painter(LayerId::new(Order::Foreground, id));

    let sentence = capitalised(reason) + ".";
    let full_width = docking.free_area.width() - 2.0 * SIDE_MARGIN;
    let wrap_widths = [full_width, NARROW_TEXT_WIDTH.min(full_width)];
    let galleys =
        wrap_widths.map(|width| painter.layout(sentence.clone(), bold(16.0), Color32::WHITE, width));

    let sizes = galleys.iter().map(|galley| galley.size() + 2.0 * PADDING).collect();
    let request = free_space.request(id, sizes, docking.free_area.center_top());
    let is_view_moving = redraw.is_moving() || docking.ctx.input(|input| input.pointer.any_down());
    let placement = place_cache.place(request, is_view_moving);

    painter.rect_filled(placement.area, CORNER_RADIUS, ALARM_COLOUR);
    painter.galley(placement.area.min + PADDING, galleys[placement.size_index].clone(), Color32::WHITE);
}
