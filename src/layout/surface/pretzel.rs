//! Three tubes between two hubs: a thick spherical shell with three round holes through it.

use std::f32::consts::PI;

use glam::Vec3;

use super::model::{GAPS, ImplicitSurface, arch};
use super::net::{Gluing, Outer};

/// Radius of the middle of the shell.
const RADIUS: f32 = 4.8;
/// Height over width.
const SQUASH: f32 = 0.88;
/// Half the shell's thickness, before the holes thin it.
const THICKNESS: f32 = 2.2;
/// About the cosine of a hole's angular radius.
const HOLE_COSINE: f32 = 0.735;
/// How quickly the shell thins towards a hole.
const HOLE_STEEPNESS: f32 = 3.6;
/// Draws the holes out towards the hubs, which slims the hubs and so evens out the cells.
const HOLE_STRETCH: f32 = 0.27;
/// 0 bores the holes as cones from the centre and 1 as flat cuts. A little of the second rounds
/// the tubes.
const HOLE_FLARE: f32 = 0.25;
const SKETCH_TUBE_RADIUS: f32 = 1.2;

/// Both pretzels are the same surface; the twisted one's grid turns half way round each tube.
pub(super) struct Pretzel {
    outer: Outer,
    half_turns: f32,
    seat: Vec3,
}

pub(super) const PLAIN: Pretzel =
    Pretzel { outer: Outer::Plain, half_turns: 0.0, seat: Vec3::new(0.1, 0.2, 1.0) };

/// The twist brings the king and queen round to the side of the tube, and the seat follows them.
pub(super) const TWISTED: Pretzel =
    Pretzel { outer: Outer::Twisted, half_turns: 1.0, seat: Vec3::new(0.82, 0.25, 0.57) };

impl ImplicitSurface for Pretzel {
    fn gluing(&self) -> Gluing {
        Gluing { rows: 7, outer: self.outer, closed_ranks: true }
    }

    fn level(&self, p: Vec3) -> f32 {
        let round = p.with_y(p.y / SQUASH);
        let radius = round.length();
        let bearing = round / (radius + HOLE_FLARE * (RADIUS - radius));
        let edge = HOLE_COSINE - HOLE_STRETCH * bearing.y * bearing.y;
        let hole = |gap: Vec3| (HOLE_STEEPNESS * (bearing.dot(gap) - edge)).exp();
        ((radius - RADIUS) / THICKNESS).powi(2) + GAPS.into_iter().map(hole).sum::<f32>() - 1.0
    }

    fn sketch(&self, across: f32, along: f32) -> Vec3 {
        let (x, out) = ((across + self.half_turns * (1.0 - along)) * PI).sin_cos();
        let p = arch(RADIUS + out * SKETCH_TUBE_RADIUS, x * SKETCH_TUBE_RADIUS, along);
        p.with_y(p.y * SQUASH)
    }

    fn seat(&self) -> Vec3 {
        self.seat
    }
}
