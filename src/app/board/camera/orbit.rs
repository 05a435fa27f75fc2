//! The camera that orbits the board, and how it eases towards the [`View`] that the player has asked for.
//!
//! The camera has no position of its own. It keeps a direction, and from there it always stands just far
//! enough away to fit the board into the space that the panels leave. Zoom and pan come on top of that.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::current_layout::CurrentLayout;
use super::framing::{BoundingBox, points_to_frame};
use super::view::{CameraAngle, NO_PAN, View, WHOLE_BOARD_ZOOM};
use crate::app::platform::{Redraw, Viewport};
use crate::layout::{Layout, Orbit, ViewProjection};

/// The gap between the board and the panels, in logical pixels.
const MARGIN: f32 = 14.0;

/// The width and height of the camera's area, in logical pixels, until the panels have been laid out.
const INITIAL_AREA_SIZE: f32 = 100.0;

/// About how long the camera takes to follow a drag, in seconds. It is short, so that dragging feels direct.
const FREE_TURN_SECONDS: f32 = 0.15;

/// About how long the camera takes to turn to a seat, the side or the top, in seconds.
const PRESET_TURN_SECONDS: f32 = 0.5;

/// About how long a change of zoom or pan takes, in seconds.
const ZOOM_AND_PAN_SECONDS: f32 = 0.25;

/// About how long the camera's area takes to adjust when the flat diagram moves aside, in seconds.
const AREA_SECONDS: f32 = 0.3;

/// Where the camera is in this frame, on its way to the [`View`].
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct OrbitCamera {
    /// The direction from the board to the camera.
    pub orbit: Orbit,
    /// The magnification. At 1 the whole board fits the frame.
    zoom: f32,
    /// How far the camera has moved right and up from the middle of the board, in cells.
    pan: Vec2,
    /// The part of the window that the board is framed in, in logical pixels.
    pub(super) area: Rect,
    /// The correction that keeps the board clear of the cards that float over `area`.
    pub(super) card_fit: CardFit,
}

/// How the picture of the board is moved and shrunk so that no card covers it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct CardFit {
    /// How far the picture is moved right and down, in logical pixels.
    pub shift: Vec2,
    /// The size of the picture, where 1 is its full size.
    pub scale: f32,
}

impl Default for CardFit {
    /// Returns the fit that leaves the picture as it is.
    fn default() -> CardFit {
        CardFit { shift: Vec2::ZERO, scale: 1.0 }
    }
}

impl OrbitCamera {
    /// Returns a camera that sees the whole board from the direction `orbit`.
    pub(super) fn new(orbit: Orbit) -> OrbitCamera {
        OrbitCamera {
            orbit,
            zoom: WHOLE_BOARD_ZOOM,
            pan: Vec2::ZERO,
            area: Rect::new(0.0, 0.0, INITIAL_AREA_SIZE, INITIAL_AREA_SIZE),
            card_fit: CardFit::default(),
        }
    }

    /// Returns the size that the board may take up: that of the camera's area, less the margins.
    pub(super) fn frame_size(&self) -> Vec2 {
        self.area.size() - 2.0 * MARGIN
    }

    /// Returns the projection from space to the window with which this camera shows `layout`.
    pub(super) fn projection(&self, layout: &Layout) -> ViewProjection {
        let points = points_to_frame(layout, self.orbit);
        let frame_centre = self.area.center() + self.card_fit.shift;
        let whole_board = ViewProjection::framing(&points, self.orbit, frame_centre, self.frame_size());
        whole_board.zoomed_and_panned(self.zoom * self.card_fit.scale, self.pan)
    }
}

/// Moves the camera one frame closer to the view. When a new board appears, the camera jumps there instead.
pub(super) fn ease_towards_view(
    mut view: ResMut<View>,
    current_layout: Res<CurrentLayout>,
    viewport: Res<Viewport>,
    mut orbit_camera: ResMut<OrbitCamera>,
    mut redraw: ResMut<Redraw>,
    mut previous_generation: Local<Option<u32>>,
) {
    let layout = &current_layout.layout;
    let target_orbit = view.target_orbit(layout);

    let mut start = *orbit_camera;
    if *previous_generation != Some(current_layout.generation) {
        *previous_generation = Some(current_layout.generation);
        start.orbit = target_orbit;
        start.zoom = view.zoom;
        start.pan = Vec2::from(view.pan);
        start.area = viewport.area;
    }

    if view.pan != NO_PAN && !view.is_close_up {
        view.pan = pan_within_board(&view, layout);
    }

    // The area follows a resized window at once. But when the diagram makes way for levels that are sliding,
    // the area eases along with them.
    let are_levels_sliding = current_layout.is_changed() && layout.arrangement.spread != view.spread;
    if !are_levels_sliding {
        start.area = viewport.area;
    }

    let is_turned_by_hand = matches!(view.vantage, CameraAngle::Free { .. });
    let turn_seconds = if is_turned_by_hand { FREE_TURN_SECONDS } else { PRESET_TURN_SECONDS };

    orbit_camera.set_if_neq(OrbitCamera {
        orbit: approach_orbit(&mut redraw, start.orbit, target_orbit, turn_seconds),
        zoom: redraw.approach(start.zoom, view.zoom, ZOOM_AND_PAN_SECONDS),
        pan: approach_point(&mut redraw, start.pan, Vec2::from(view.pan), ZOOM_AND_PAN_SECONDS),
        area: Rect {
            min: approach_point(&mut redraw, start.area.min, viewport.area.min, AREA_SECONDS),
            max: approach_point(&mut redraw, start.area.max, viewport.area.max, AREA_SECONDS),
        },
        card_fit: start.card_fit,
    });
}

/// Returns the view's pan, shortened if need be so that the middle of the frame stays over the board.
fn pan_within_board(view: &View, layout: &Layout) -> [f32; 2] {
    let board_bounds = BoundingBox::around(&layout.hull(view.focus));
    let board_radius = board_bounds.diagonal() / 2.0;
    Vec2::from(view.pan).clamp_length_max(board_radius).to_array()
}

/// Returns this frame's orbit on the way from `current` to `target`, going the shorter way round the board.
fn approach_orbit(redraw: &mut Redraw, current: Orbit, target: Orbit, seconds: f32) -> Orbit {
    // Wrap the turn into the range from -π to π, and start from the yaw that lies that far from the target.
    let shortest_turn = (target.yaw - current.yaw + PI).rem_euclid(TAU) - PI;
    let start_yaw = target.yaw - shortest_turn;

    Orbit {
        yaw: redraw.approach(start_yaw, target.yaw, seconds),
        pitch: redraw.approach(current.pitch, target.pitch, seconds),
    }
}

/// Returns this frame's point on the way from `current` to `target`.
pub(super) fn approach_point(redraw: &mut Redraw, current: Vec2, target: Vec2, seconds: f32) -> Vec2 {
    let x = redraw.approach(current.x, target.x, seconds);
    let y = redraw.approach(current.y, target.y, seconds);
    Vec2::new(x, y)
}
