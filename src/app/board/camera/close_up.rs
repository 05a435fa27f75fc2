//! The close-up, which zooms and pans the view until the cells that a caption is about fill the frame.

use bevy::prelude::*;

use super::current_layout::CurrentLayout;
use super::framing::{BoundingBox, points_to_frame};
use super::view::{NO_PAN, View, WHOLE_BOARD_ZOOM};
use crate::app::board::state::BoardState;
use crate::app::platform::Viewport;
use crate::layout::{Layout, Orbit, ViewProjection};
use crate::rules::Cell;

/// The largest zoom of a close-up. Any closer, and the viewer could not tell where on the board it is.
const MAX_CLOSE_UP_ZOOM: f32 = 2.6;

/// The space that is left on each side of the framed cells, in cells.
const MARGIN: f32 = 1.0;

/// The height that is kept in the frame above each cell, for a piece, in cells.
const PIECE_HEIGHT: f32 = 1.0;

/// The values that a close-up gives to [`View::zoom`] and [`View::pan`].
struct CloseUp {
    zoom: f32,
    pan: [f32; 2],
}

impl CloseUp {
    /// The fallback when there is nothing to close in on.
    const WHOLE_BOARD: CloseUp = CloseUp { zoom: WHOLE_BOARD_ZOOM, pan: NO_PAN };
}

/// While the view is a close-up, keeps its zoom and its pan on the cells that the board state names.
pub(super) fn frame_close_up(
    state: Res<BoardState>,
    current_layout: Res<CurrentLayout>,
    viewport: Res<Viewport>,
    mut view: ResMut<View>,
) {
    if !view.is_close_up {
        return;
    }
    let layout = &current_layout.layout;
    let orbit = view.target_orbit(layout);

    let CloseUp { zoom, pan } = close_up_of(&state.close_up_cells, layout, orbit, viewport.area.size());
    view.set_if_neq(View { zoom, pan, ..*view });
}

/// Returns the close-up that fits `cells` and their pieces into a frame of `frame_size` pixels.
fn close_up_of(cells: &[Cell], layout: &Layout, orbit: Orbit, frame_size: Vec2) -> CloseUp {
    let Some(first_cell) = cells.first() else {
        return CloseUp::WHOLE_BOARD;
    };

    // Find where the cells are on the screen, measured from its middle, while the whole board is framed.
    let whole_board = ViewProjection::framing(&points_to_frame(layout, orbit), orbit, Vec2::ZERO, frame_size);
    let mut screen_points = Vec::with_capacity(2 * cells.len());
    for cell in cells {
        let foot = layout.poses[cell.index()].centre;
        let head = foot + Vec3::Y * PIECE_HEIGHT;
        screen_points.push(whole_board.project(foot).extend(0.0));
        screen_points.push(whole_board.project(head).extend(0.0));
    }
    let bounds = BoundingBox::around(&screen_points);
    let pixels_per_cell = whole_board.magnification(layout.poses[first_cell.index()].centre);

    let size_with_margin = (bounds.max - bounds.min).truncate() + 2.0 * MARGIN * pixels_per_cell;
    let zoom_to_fill = (frame_size / size_with_margin).min_element();

    if zoom_to_fill > WHOLE_BOARD_ZOOM {
        // The screen's y axis points down, and that of the pan points up.
        let centre_in_cells = bounds.centre() / pixels_per_cell;
        CloseUp { zoom: zoom_to_fill.min(MAX_CLOSE_UP_ZOOM), pan: [centre_in_cells.x, -centre_in_cells.y] }
    } else {
        CloseUp::WHOLE_BOARD
    }
}
