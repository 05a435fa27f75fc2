//! How the player wants to see the board.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::layout::{Layout, Orbit, Spread, bases};
use crate::notation::Viewpoint;
use crate::rules::{Player, Variant};

const ZOOM_RANGE: (f32, f32) = (0.5, 8.0);

/// Short of straight down, where "up" on the screen would be undefined.
pub(crate) const STEEPEST: f32 = 1.55;

/// The layout and the camera glide towards it. Only a `CameraCommand` or a `Control` changes it.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct View {
    pub spread: f32,
    /// On the board's surface rather than flat.
    pub curved: bool,
    pub focus: Option<usize>,
    pub pulled: Option<usize>,
    /// The index of the player whose side is nearest.
    pub seat: usize,
    pub vantage: CameraAngle,
    pub zoom: f32,
    /// In cells, right and up.
    pub pan: [f32; 2],
    /// A free camera began at a seat, and keeps the staircase as it was there.
    pub leaning: bool,
    /// The zoom and the pan follow the board's subject, until the player changes either.
    #[serde(skip)]
    pub close: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum CameraAngle {
    Seat,
    Side,
    Top,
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
            zoom: 1.0,
            pan: [0.0; 2],
            leaning: false,
            close: false,
        }
    }
}

impl View {
    pub(crate) fn best_for(variant: &Variant) -> View {
        View { spread: Spread::best_for(variant), ..View::default() }
    }

    /// Whatever a file said, this can be shown.
    pub(crate) fn fitted_to(self, variant: &Variant) -> View {
        let (yaw, pitch) = match self.vantage {
            CameraAngle::Free { yaw, pitch } => (yaw, pitch),
            _ => (0.0, 0.0),
        };
        let numbers = [self.spread, self.zoom, self.pan[0], self.pan[1], yaw, pitch];
        if !numbers.iter().all(|number| number.abs() < 1e4) {
            return View::best_for(variant);
        }
        let bases = bases(variant);
        let base = |plate: usize| bases.get(plate).copied();
        View {
            spread: self.spread.clamp(0.0, Spread::MOST),
            curved: self.curved && variant.shape.is_some(),
            focus: self.focus.and_then(base),
            pulled: self.pulled.and_then(base),
            seat: self.seat % variant.players().len(),
            zoom: self.zoom.clamp(ZOOM_RANGE.0, ZOOM_RANGE.1),
            ..self
        }
    }

    pub(super) fn of(camera: &Viewpoint, layout: &Layout) -> View {
        let seat = layout.seat(camera.seat);
        let angle = |degrees: Option<f32>, usual: f32| degrees.map_or(usual, f32::to_radians);
        let vantage = match (camera.yaw, camera.pitch) {
            (None, None) => CameraAngle::Seat,
            (None, Some(pitch)) if pitch.to_radians() > STEEPEST - 0.1 => CameraAngle::Top,
            (yaw, pitch) => CameraAngle::Free { yaw: angle(yaw, seat.yaw), pitch: angle(pitch, seat.pitch) },
        };
        let Viewpoint { spread, curved, zoom, leaning, close, .. } = *camera;
        let view = View {
            spread,
            curved,
            zoom,
            leaning,
            close,
            vantage,
            seat: camera.seat.index(),
            focus: camera.level.map(usize::from),
            pulled: camera.pulled.map(usize::from),
            ..default()
        };
        view.fitted_to(&layout.variant)
    }

    /// The view as a game file or an exhibit keeps it.
    pub(crate) fn camera(&self, orbit: Orbit) -> Viewpoint {
        let angle = |radians: f32| (self.vantage != CameraAngle::Seat).then(|| radians.to_degrees().round());
        Viewpoint {
            spread: self.spread,
            curved: self.curved,
            seat: self.player(),
            yaw: angle(orbit.yaw.rem_euclid(std::f32::consts::TAU)),
            pitch: angle(orbit.pitch),
            zoom: if self.close { 1.0 } else { self.zoom },
            close: self.close,
            leaning: self.vantage != CameraAngle::Seat && self.lean() != 0.0,
            level: self.focus.and_then(|plate| plate.try_into().ok()),
            pulled: self.pulled.and_then(|plate| plate.try_into().ok()),
        }
    }

    pub(crate) fn player(&self) -> Player {
        Player::ALL[self.seat % Player::ALL.len()]
    }

    /// As in an `Arrangement`.
    pub(crate) fn lean(&self) -> f32 {
        let leans = self.vantage == CameraAngle::Seat
            || matches!(self.vantage, CameraAngle::Free { .. }) && self.leaning;
        if leans { [1.0, -1.0, 0.0][self.player().index()] } else { 0.0 }
    }

    /// The whole board is in the frame, from a seat.
    pub(crate) fn is_reset(&self) -> bool {
        (self.vantage, self.zoom, self.pan, self.focus, self.pulled)
            == (CameraAngle::Seat, 1.0, [0.0; 2], None, None)
    }

    /// The levels are above each other, as in the cube and the stack.
    pub(crate) fn is_upright(&self) -> bool {
        self.spread <= 1.5
    }

    /// Goes to a named view, with the whole board in the frame.
    pub(super) fn look_from(&mut self, vantage: CameraAngle) {
        (self.vantage, self.zoom, self.pan, self.close) = (vantage, 1.0, [0.0; 2], false);
    }

    pub(super) fn sit(&mut self, player: Player) {
        self.seat = player.index();
        self.look_from(CameraAngle::Seat);
    }

    pub(super) fn reset(&mut self) {
        (self.focus, self.pulled) = (None, None);
        self.look_from(CameraAngle::Seat);
    }

    /// Focuses a level, or lets go of it if it has the focus.
    pub(super) fn toggle_focus(&mut self, plate: usize) {
        self.focus = (self.focus != Some(plate)).then_some(plate);
        self.look_from(self.vantage);
    }

    pub(super) fn toggle_drawer(&mut self, plate: usize) {
        self.pulled = (self.pulled != Some(plate)).then_some(plate);
    }

    /// Turns the board as if dragged this many radians right and down.
    pub(super) fn orbit_by(&mut self, orbit: Orbit, turn: Vec2) {
        let (yaw, pitch) = match self.vantage {
            CameraAngle::Free { yaw, pitch } => (yaw, pitch),
            _ => (orbit.yaw, orbit.pitch),
        };
        self.leaning = self.lean() != 0.0;
        self.vantage =
            CameraAngle::Free { yaw: yaw - turn.x, pitch: (pitch + turn.y).clamp(-STEEPEST, STEEPEST) };
    }

    /// Moves the board this many cells right and down.
    pub(super) fn pan_by(&mut self, cells: Vec2) {
        (self.pan, self.close) = ([self.pan[0] - cells.x, self.pan[1] + cells.y], false);
    }

    /// Keeps in place the point that is `anchor` cells right of and below the middle.
    pub(super) fn zoom_about(&mut self, factor: f32, anchor: Vec2) {
        let zoom = (self.zoom * factor).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        if zoom > self.zoom {
            self.pan_by(anchor * (self.zoom / zoom - 1.0));
        } else {
            // Backing away drifts to the middle, so that it always ends on the whole board.
            let kept = if self.zoom > 1.0 { (zoom - 1.0).max(0.0) / (self.zoom - 1.0) } else { 0.0 };
            self.pan = self.pan.map(|pan| pan * kept);
        }
        (self.zoom, self.close) = (zoom, false);
    }
}
