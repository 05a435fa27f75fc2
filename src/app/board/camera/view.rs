//! How the player wants to see the board: from where, how close, and with its levels how far apart.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::layout::{Layout, Orbit, Spread, bases, is_sheet};
use crate::rules::{Player, Variant};

/// The zoom at which the whole board just fits the frame.
pub(super) const WHOLE_BOARD_ZOOM: f32 = 1.0;

/// The farthest that the player can zoom out.
const MIN_ZOOM: f32 = 0.5;

/// The farthest that the player can zoom in.
const MAX_ZOOM: f32 = 8.0;

/// The pan that leaves the board in the middle of the frame.
pub(super) const NO_PAN: [f32; 2] = [0.0; 2];

/// The steepest pitch, in radians. It stops short of straight down, where "up" on the screen would be
/// undefined.
pub(super) const MAX_PITCH: f32 = 1.55;

/// The yaw of the side view, in radians: from White's left, turned a little towards White.
const SIDE_VIEW_YAW: f32 = -FRAC_PI_2 + 0.3;

/// The steepest pitch of the side view, in radians.
const SIDE_VIEW_MAX_PITCH: f32 = 0.55;

/// The largest spread at which the levels count as above each other: halfway from the stack to the staircase.
const MAX_UPRIGHT_SPREAD: f32 = 1.5;

/// No number in a real view is this large, so a view that has one comes from a damaged file.
const IMPLAUSIBLY_LARGE: f32 = 1e4;

/// How the player wants to see the board. The layout and the camera ease towards it.
///
/// Other plugins change it only by sending a `CameraCommand` or a `Control`. It is saved with the settings,
/// so the names of its fields are part of that file's format.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct View {
    /// How far apart the levels are: 0 is a tight cube, 1 a stack, 2 a staircase, and 3 is side by side.
    pub spread: f32,
    /// Whether a board with glued edges is wrapped onto its curved surface, rather than laid out flat.
    pub curved: bool,
    /// The index of the level that fills the frame, while the others fade.
    pub focus: Option<usize>,
    /// The index of the level that is pulled out from the others, like a drawer.
    pub pulled: Option<usize>,
    /// The index of the player whose side of the board is nearest to the camera.
    pub seat: usize,
    /// The direction from which the camera looks at the board.
    pub vantage: CameraAngle,
    /// The magnification. At 1 the whole board fits the frame.
    pub zoom: f32,
    /// How far the camera has moved right and up from the middle of the board, in cells.
    pub pan: [f32; 2],
    /// Whether a free camera began at a seat, and so keeps the staircase leaning as it did there. See
    /// [`View::lean`].
    pub leaning: bool,
    /// Whether the zoom and the pan follow the cells that a caption is about. That ends when the player
    /// changes either of them.
    #[serde(skip)]
    pub is_close_up: bool,
}

/// The direction from which the camera looks at the board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum CameraAngle {
    /// From where the player of [`View::seat`] would sit.
    Seat,
    /// From low down beside the board.
    Side,
    /// From almost straight above.
    Top,
    /// From wherever the player has turned the camera. Both angles are in radians, as in an [`Orbit`].
    Free { yaw: f32, pitch: f32 },
}

impl Default for View {
    fn default() -> View {
        View {
            spread: Spread::Staircase.amount(),
            curved: false,
            focus: None,
            pulled: None,
            seat: 0,
            vantage: CameraAngle::Seat,
            zoom: WHOLE_BOARD_ZOOM,
            pan: NO_PAN,
            leaning: false,
            is_close_up: false,
        }
    }
}

impl View {
    /// Returns the view in which a variant is first shown.
    pub(crate) fn best_for(variant: &Variant) -> View {
        View { spread: Spread::best_for(variant), ..View::default() }
    }

    /// Returns the nearest view that is valid for a variant. `self` may have been meant for another board,
    /// or have come from a damaged file.
    pub(crate) fn fitted_to(self, variant: &Variant) -> View {
        if !self.has_plausible_numbers() {
            return View::best_for(variant);
        }

        // A small plate that stands on a larger one, its base, is focused and pulled out only with that base.
        let bases = bases(variant);
        let base_of = |plate: usize| bases.get(plate).copied();
        let can_curve = variant.shape.is_some();

        View {
            spread: self.spread.clamp(0.0, Spread::MAX),
            curved: self.curved && can_curve,
            focus: self.focus.and_then(base_of),
            pulled: self.pulled.and_then(base_of),
            seat: self.seat % variant.players().len(),
            zoom: self.zoom.clamp(MIN_ZOOM, MAX_ZOOM),
            ..self
        }
    }

    /// Returns `false` if any of the view's numbers is huge, infinite or NaN.
    fn has_plausible_numbers(&self) -> bool {
        let is_plausible = |number: f32| number.abs() < IMPLAUSIBLY_LARGE;

        let has_plausible_angles = match self.vantage {
            CameraAngle::Free { yaw, pitch } => is_plausible(yaw) && is_plausible(pitch),
            CameraAngle::Seat | CameraAngle::Side | CameraAngle::Top => true,
        };
        let [pan_right, pan_up] = self.pan;
        has_plausible_angles && [self.spread, self.zoom, pan_right, pan_up].into_iter().all(is_plausible)
    }

    /// Returns the player whose side of the board is nearest to the camera.
    pub(crate) fn player(&self) -> Player {
        Player::ALL[self.seat % Player::ALL.len()]
    }

    /// Returns which way the staircase of levels leans, for `Arrangement::lean`.
    ///
    /// At 1 its steps overlap and rise to White's right, and at -1 to Black's. At 0 they are clear of each
    /// other even from above.
    pub(super) fn lean(&self) -> f32 {
        let is_leaning = match self.vantage {
            CameraAngle::Seat => true,
            CameraAngle::Free { .. } => self.leaning,
            CameraAngle::Side | CameraAngle::Top => false,
        };
        if !is_leaning {
            return 0.0;
        }

        match self.player() {
            Player::White => 1.0,
            Player::Black => -1.0,
            Player::Red => 0.0,
        }
    }

    /// Returns whether the whole board is seen from a seat, so that resetting the view would change nothing.
    pub(crate) fn is_reset(&self) -> bool {
        self.vantage == CameraAngle::Seat
            && self.zoom == WHOLE_BOARD_ZOOM
            && self.pan == NO_PAN
            && self.focus.is_none()
            && self.pulled.is_none()
    }

    /// Returns whether the levels are above each other, as in the cube and the stack.
    pub(crate) fn is_upright(&self) -> bool {
        self.spread <= MAX_UPRIGHT_SPREAD
    }

    /// Returns the yaw and the pitch at which this view wants the camera.
    pub(super) fn target_orbit(&self, layout: &Layout) -> Orbit {
        let seat = layout.seat(self.player());
        match self.vantage {
            CameraAngle::Seat => seat,
            CameraAngle::Side => Orbit { yaw: SIDE_VIEW_YAW, pitch: seat.pitch.min(SIDE_VIEW_MAX_PITCH) },
            CameraAngle::Top => {
                // A seat looks at a board of levels from a slant. Rounding its yaw to a half turn makes the
                // files run straight up the screen. A flat board keeps the seat's yaw.
                let yaw = if is_sheet(&layout.variant) { seat.yaw } else { (seat.yaw / PI).round() * PI };
                Orbit { yaw, pitch: MAX_PITCH }
            }
            CameraAngle::Free { yaw, pitch } => Orbit { yaw, pitch: pitch.clamp(-MAX_PITCH, MAX_PITCH) },
        }
    }
}

// The changes that commands and keys make.
impl View {
    /// Undoes any zoom, pan or close-up.
    fn reset_zoom_and_pan(&mut self) {
        self.zoom = WHOLE_BOARD_ZOOM;
        self.pan = NO_PAN;
        self.is_close_up = false;
    }

    /// Looks at the board from a direction, without any zoom or pan.
    pub(super) fn look_from(&mut self, angle: CameraAngle) {
        self.vantage = angle;
        self.reset_zoom_and_pan();
    }

    /// Looks at the board from a player's seat.
    pub(super) fn take_seat(&mut self, player: Player) {
        self.seat = player.index();
        self.look_from(CameraAngle::Seat);
    }

    /// Shows the whole board from the current seat. The spread stays as it is.
    pub(super) fn reset(&mut self) {
        self.focus = None;
        self.pulled = None;
        self.look_from(CameraAngle::Seat);
    }

    /// Focuses on a level, or shows all the levels again if that one has the focus already.
    pub(super) fn toggle_focus(&mut self, level: usize) {
        self.focus = if self.focus == Some(level) { None } else { Some(level) };
        self.reset_zoom_and_pan();
    }

    /// Pulls a level out, or pushes it back if it is out already.
    pub(super) fn toggle_pull(&mut self, level: usize) {
        self.pulled = if self.pulled == Some(level) { None } else { Some(level) };
    }

    /// Turns the board as if it were dragged right and down by `drag` radians. This frees the camera.
    ///
    /// `current_orbit` is where the camera is now, which the turn starts from unless it is free already.
    pub(super) fn orbit_by(&mut self, current_orbit: Orbit, drag: Vec2) {
        let start = match self.vantage {
            CameraAngle::Free { yaw, pitch } => Orbit { yaw, pitch },
            CameraAngle::Seat | CameraAngle::Side | CameraAngle::Top => current_orbit,
        };
        let yaw = start.yaw - drag.x;
        let pitch = (start.pitch + drag.y).clamp(-MAX_PITCH, MAX_PITCH);

        // The levels must not shift when the player begins to turn the board, so the lean is carried over.
        self.leaning = self.lean() != 0.0;
        self.vantage = CameraAngle::Free { yaw, pitch };
    }

    /// Moves the board right and down by `drag` cells. The camera goes the opposite way: left and up.
    pub(super) fn pan_by(&mut self, drag: Vec2) {
        let [right, up] = self.pan;
        self.pan = [right - drag.x, up + drag.y];
        self.is_close_up = false;
    }

    /// Multiplies the zoom by `factor`.
    ///
    /// Zooming in keeps in place the point that is `anchor` cells right of and below the middle of the frame.
    /// Zooming out drifts back to the middle instead, so that it always ends on the whole board.
    pub(super) fn zoom_about(&mut self, factor: f32, anchor: Vec2) {
        let old_zoom = self.zoom;
        let new_zoom = (old_zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM);

        if new_zoom > old_zoom {
            self.pan_by(anchor * (old_zoom / new_zoom - 1.0));
        } else {
            // The pan shrinks in step with how far the view is zoomed in beyond the whole board.
            let old_excess = old_zoom - WHOLE_BOARD_ZOOM;
            let new_excess = (new_zoom - WHOLE_BOARD_ZOOM).max(0.0);
            let share_kept = if old_zoom > WHOLE_BOARD_ZOOM { new_excess / old_excess } else { 0.0 };
            self.pan = self.pan.map(|cells| cells * share_kept);
        }

        self.zoom = new_zoom;
        self.is_close_up = false;
    }
}
