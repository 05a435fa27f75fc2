//! A close-up: the zoom and the pan that fill the frame with what a caption is about.

use bevy::prelude::*;

use super::current_layout::CurrentLayout;
use super::orbit::{bounds, hull, wanted_orbit};
use super::view::View;
use crate::app::board::state::BoardState;
use crate::app::platform::Viewport;
use crate::layout::ViewProjection;

/// Any closer, and one could not tell where on the board it is.
const CLOSEST: f32 = 2.6;
/// In cells: the room round the subject, and the height of a piece.
const AROUND: f32 = 1.0;
const HEIGHT: f32 = 1.0;

pub(crate) fn close_in(
    (state, current_layout, viewport): (Res<BoardState>, Res<CurrentLayout>, Res<Viewport>),
    mut view: ResMut<View>,
) {
    if !view.close {
        return;
    }
    let (layout, room) = (&current_layout.layout, viewport.area.size());
    let orbit = wanted_orbit(&view, layout);
    let whole = ViewProjection::framing(&hull(layout, orbit), orbit, Vec2::ZERO, room);
    let feet = state.subject.iter().map(|cell| layout.poses[cell.index()].centre);
    let points: Vec<_> = feet.flat_map(|foot| [foot, foot + Vec3::Y * HEIGHT]).collect();
    let mut wanted = View { zoom: 1.0, pan: [0.0; 2], ..*view };
    if let Some(&first) = points.first() {
        let seen: Vec<_> = points.iter().map(|&point| whole.project(point).extend(0.0)).collect();
        let ((low, high), unit) = (bounds(&seen), whole.magnification(first));
        let zoom = (room / ((high - low).truncate() + 2.0 * AROUND * unit)).min_element();
        let middle = low.midpoint(high) / unit;
        if zoom > 1.0 {
            (wanted.zoom, wanted.pan) = (zoom.min(CLOSEST), [middle.x, -middle.y]);
        }
    }
    view.set_if_neq(wanted);
}
