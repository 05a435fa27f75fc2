//! Chooses the direction from which each player looks at the board.
//!
//! The *spread* says how far the levels are slid apart, and its *stops* are the cube, the stack, the
//! staircase and side by side. A *sheet* is a board without levels. *Offset plates* are small boards that do
//! not lie right above each other, as in Tri-Dimensional Chess.

use std::f32::consts::TAU;

use glam::Vec2;

use super::projection::FIELD_OF_VIEW;
use super::spread::blend_stops;
use super::{Layout, Orbit, Spread, flight_length, is_large, is_sheet};
use crate::rules::{Board, Player, Variant};

/// The view of a cube of levels. From here the cells of a cube of five are farthest from lining up.
const CUBE_VIEW: ViewAngles = ViewAngles { yaw: 10.5, pitch: 20.5 };
/// The view of a stack of levels, unless the chess set fixes the distance between them. From here the nearest
/// post passes between the pieces of the first ranks.
const STACK_VIEW: ViewAngles = ViewAngles { yaw: 33.0, pitch: 17.0 };
/// The view of a staircase of levels.
const STAIRCASE_VIEW: ViewAngles = ViewAngles { yaw: 27.0, pitch: 32.5 };
/// The view of the flights of a large board. It is nearly head-on, so that they fill a rectangle.
const FLIGHTS_VIEW: ViewAngles = ViewAngles { yaw: 15.0, pitch: 32.0 };
/// The view of flights of two levels. There are few of them, which leaves height for a steeper look.
const SHORT_FLIGHTS_VIEW: ViewAngles = ViewAngles { yaw: 13.0, pitch: 38.0 };

/// The view of offset plates from the side, where the upper ones do not hide the lower ones.
const PLATES_SIDE_VIEW: ViewAngles = ViewAngles { yaw: 80.0, pitch: 20.0 };
/// White's view of a stack of offset plates.
const PLATES_STACK_VIEW: ViewAngles = ViewAngles { yaw: 20.0, pitch: 18.0 };
/// The view of a staircase of offset plates.
const PLATES_STAIRCASE_VIEW: ViewAngles = ViewAngles { yaw: -62.0, pitch: 36.0 };

/// The pitch for levels side by side, in degrees.
const ROWS_PITCH: f32 = 50.0;
/// The pitch for a large board's levels side by side, in degrees. Flat symbols read best from high up.
const LARGE_ROWS_PITCH: f32 = 72.0;
/// The pitch for one level in focus, in degrees. It is low, since models are best recognised from the side.
const FOCUS_PITCH: f32 = 44.0;
/// The pitch for a flat sheet, in degrees.
const SHEET_PITCH: f32 = 45.0;

/// The share of the distance between two levels that the line of sight may use up. The rest is a gap.
const USABLE_SPACING: f32 = 0.92;

/// How far a sheet must be curled before the players take the seats of its curved surface.
const CURVED_SEAT_THRESHOLD: f32 = 0.5;

/// The direction from which a player looks at a board with levels.
#[derive(Clone, Copy)]
pub(super) struct ViewAngles {
    /// How far to the player's left the camera is, in degrees. Looking a little across the files lets each
    /// pawn show from behind its officer.
    pub yaw: f32,
    /// How far above the horizontal the camera is, in degrees.
    pub pitch: f32,
}

impl ViewAngles {
    fn lerp(self, other: ViewAngles, share: f32) -> ViewAngles {
        let blended = Vec2::new(self.yaw, self.pitch).lerp(Vec2::new(other.yaw, other.pitch), share);
        ViewAngles { yaw: blended.x, pitch: blended.y }
    }
}

impl Layout {
    /// Returns the direction from the board to where a player would sit.
    pub(crate) fn seat(&self, player: Player) -> Orbit {
        if !is_sheet(&self.variant) {
            return seat_at_levels(self, player);
        }
        match &self.surface {
            Some(surface) if self.arrangement.curve > CURVED_SEAT_THRESHOLD => {
                Orbit::from_direction(surface.seat(player.index()))
            }
            _ => seat_at_flat_sheet(&self.variant.board, player),
        }
    }
}

/// Returns a player's seat at a flat sheet. A player for whom the board has no end sits on White's left.
pub(super) fn seat_at_flat_sheet(board: &Board, player: Player) -> Orbit {
    let ends = board.patches().max(2);
    let yaw = if player.index() < ends { TAU * player.index() as f32 / ends as f32 } else { -TAU / 4.0 };
    Orbit { yaw, pitch: SHEET_PITCH.to_radians() }
}

/// Returns a player's seat at a board with levels, which shifts as the levels slide apart.
fn seat_at_levels(layout: &Layout, player: Player) -> Orbit {
    // From the high end, the upper plates would hide the lower ones.
    let is_at_high_end = player == Player::Black && layout.variant.board.has_named_plates();
    let view_at = |stop: Spread| {
        if is_at_high_end && stop == Spread::Stack { PLATES_SIDE_VIEW } else { view_angles(layout, stop) }
    };
    let view = blend_stops(layout.arrangement.spread, view_at, ViewAngles::lerp);

    let yaw = match player {
        Player::White => -view.yaw,
        Player::Black => -view.yaw - 180.0,
        Player::Red => -90.0,
    };
    Orbit { yaw: yaw.to_radians(), pitch: view.pitch.to_radians() }
}

/// Returns the direction from which a board with levels is seen at one stop of the spread.
pub(super) fn view_angles(layout: &Layout, stop: Spread) -> ViewAngles {
    let has_offset_plates = layout.variant.board.has_named_plates();
    match stop {
        Spread::Cube if has_offset_plates => PLATES_SIDE_VIEW,
        Spread::Stack if has_offset_plates => PLATES_STACK_VIEW,
        Spread::Staircase if has_offset_plates => PLATES_STAIRCASE_VIEW,
        Spread::Cube => CUBE_VIEW,
        Spread::Stack => stack_view(layout),
        Spread::Staircase => match flight_length(&layout.variant) {
            None => STAIRCASE_VIEW,
            Some(2) => SHORT_FLIGHTS_VIEW,
            Some(_) => FLIGHTS_VIEW,
        },
        Spread::SideBySide => side_by_side_view(layout),
    }
}

/// Returns the view of a stack of levels. Where the chess set fixes the distance between the levels, the
/// camera comes down until none hides another.
fn stack_view(layout: &Layout) -> ViewAngles {
    let Some(spacing) = layout.arrangement.chess_set.spacing else {
        return STACK_VIEW;
    };
    let steepest_clear_angle = (USABLE_SPACING * spacing).atan();
    let pitch = (steepest_clear_angle - FIELD_OF_VIEW / 2.0).to_degrees();
    ViewAngles { pitch, ..STACK_VIEW }
}

/// Returns the view of levels side by side. The camera comes down as all levels but one fade.
fn side_by_side_view(layout: &Layout) -> ViewAngles {
    let focus = layout.arrangement.fades.iter().copied().fold(0.0, f32::max);
    let unfocused_pitch = rows_pitch(&layout.variant);
    ViewAngles { yaw: 0.0, pitch: unfocused_pitch + (FOCUS_PITCH - unfocused_pitch) * focus }
}

/// Returns the pitch from which levels side by side are seen, in degrees.
pub(super) fn rows_pitch(variant: &Variant) -> f32 {
    if is_large(variant) { LARGE_ROWS_PITCH } else { ROWS_PITCH }
}
