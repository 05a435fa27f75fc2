//! Converts between the camera's [`View`] and a [`Viewpoint`], the form in which a game file or an exhibit
//! stores it. A viewpoint has its angles in degrees, omits them for the view from a seat, and has no pan.

use std::f32::consts::TAU;

use super::view::{CameraAngle, MAX_PITCH, NO_PAN, View, WHOLE_BOARD_ZOOM};
use crate::layout::{Layout, Orbit};
use crate::notation::Viewpoint;

/// The pitch, in radians, above which a viewpoint that gives no yaw means the view from the top.
const TOP_VIEW_MIN_PITCH: f32 = MAX_PITCH - 0.1;

impl View {
    /// Returns the view that a stored viewpoint describes, fitted to the board of `layout`.
    pub(super) fn from_viewpoint(viewpoint: &Viewpoint, layout: &Layout) -> View {
        let view = View {
            spread: viewpoint.spread,
            curved: viewpoint.is_curved,
            focus: viewpoint.focused_level.map(usize::from),
            pulled: viewpoint.pulled_level.map(usize::from),
            seat: viewpoint.seat.index(),
            vantage: camera_angle(viewpoint, layout),
            zoom: viewpoint.zoom,
            pan: NO_PAN,
            leaning: viewpoint.is_leaning,
            is_close_up: viewpoint.is_close_up,
        };
        view.fitted_to(&layout.variant)
    }

    /// Returns this view in the form that a game file or an exhibit stores. `orbit` is where the camera is.
    pub(crate) fn viewpoint(&self, orbit: Orbit) -> Viewpoint {
        let stored_level = |level: usize| u8::try_from(level).ok();

        let mut viewpoint = Viewpoint {
            spread: self.spread,
            is_curved: self.curved,
            seat: self.player(),
            yaw: None,
            pitch: None,
            // A close-up works out its own zoom whenever it is shown.
            zoom: if self.is_close_up { WHOLE_BOARD_ZOOM } else { self.zoom },
            is_close_up: self.is_close_up,
            is_leaning: false,
            focused_level: self.focus.and_then(stored_level),
            pulled_level: self.pulled.and_then(stored_level),
        };

        // The angles and the lean of the view from a seat follow from the seat, so they are not stored.
        if self.vantage != CameraAngle::Seat {
            viewpoint.yaw = Some(orbit.yaw.rem_euclid(TAU).to_degrees().round());
            viewpoint.pitch = Some(orbit.pitch.to_degrees().round());
            viewpoint.is_leaning = self.lean() != 0.0;
        }
        viewpoint
    }
}

/// Returns the direction that a viewpoint looks from. An angle that it leaves out is that of its seat.
fn camera_angle(viewpoint: &Viewpoint, layout: &Layout) -> CameraAngle {
    let seat = layout.seat(viewpoint.seat);
    let yaw = viewpoint.yaw.map(f32::to_radians);
    let pitch = viewpoint.pitch.map(f32::to_radians);

    match (yaw, pitch) {
        (None, None) => CameraAngle::Seat,
        (None, Some(pitch)) if pitch > TOP_VIEW_MIN_PITCH => CameraAngle::Top,
        _ => CameraAngle::Free { yaw: yaw.unwrap_or(seat.yaw), pitch: pitch.unwrap_or(seat.pitch) },
    }
}
