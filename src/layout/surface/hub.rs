//! Defines the shape of one hub with three stubs of tube.
//!
//! Picture a thick slab with three rounded notches, inflated. What is left between the notches forms the
//! tubes. All lengths are in cells.
//!
//! The *hub* is the place where the tubes meet, and each tube is one player's part of the board.

use std::f32::consts::PI;

use glam::Vec3;

use super::gluing::{Gluing, OuterEdge};
use super::implicit::{BETWEEN_THIRDS, ImplicitSurface, SQRT_3};

/// The distance from the y axis to a tube's mouth.
const TUBE_LENGTH: f32 = 5.2;
/// Half the slab's thickness, before the notches thin it.
const HALF_THICKNESS: f32 = 1.75;
/// How far a notch's sides stay from a tube's centre line, which sets the tubes' width.
const NOTCH_SETBACK: f32 = 1.15;
/// How much the fork between two tubes is rounded. Pieces lean towards each other there.
const NOTCH_ROUNDING: f32 = 1.1;
/// How quickly the slab thins towards a notch.
const NOTCH_STEEPNESS: f32 = 1.2;
/// The radius of the round tube on which the cells are first sketched.
const SKETCH_TUBE_RADIUS: f32 = 1.3;

/// Three open tubes that meet in the middle.
pub(super) struct Hub;

impl ImplicitSurface for Hub {
    fn gluing(&self) -> Gluing {
        Gluing { rows: 4, outer_edge: OuterEdge::Rim, has_closed_ranks: true }
    }

    fn field(&self, point: Vec3) -> f32 {
        let slab = (point.y / HALF_THICKNESS).powi(2);
        let notches: f32 = BETWEEN_THIRDS.into_iter().map(|direction| notch_field(point, direction)).sum();
        slab + notches - 1.0
    }

    fn rim_field(&self, point: Vec3) -> f32 {
        point.z - TUBE_LENGTH
    }

    /// Sketches a straight tube, from its mouth to where it meets the other two.
    fn sketch(&self, across: f32, along: f32) -> Vec3 {
        let (x, y) = (across * PI).sin_cos();
        let at_mouth = (Vec3::new(x, y, 0.0) * SKETCH_TUBE_RADIUS).with_z(TUBE_LENGTH);
        let at_seam = at_mouth.with_z(at_mouth.x.abs() / SQRT_3);
        at_mouth.lerp(at_seam, along)
    }

    fn seat(&self) -> Vec3 {
        Vec3::new(0.0, 1.0, 1.0)
    }
}

/// Returns what the notch that opens in `direction` adds to the field: nearly 0 far from it, and more than
/// 1 within it.
fn notch_field(point: Vec3, direction: Vec3) -> f32 {
    // A notch is a hyperbola whose arms run along the two tubes beside it.
    let sideways = direction.cross(point).y;
    let depth_in_notch = point.dot(direction) - NOTCH_ROUNDING.hypot(sideways / SQRT_3);
    (NOTCH_STEEPNESS * (depth_in_notch - NOTCH_SETBACK)).exp()
}
