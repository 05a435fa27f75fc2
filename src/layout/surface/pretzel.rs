//! Defines the shape of three tubes between two hubs.
//!
//! Picture a thick spherical shell with three round holes through it. What is left between the holes forms
//! the tubes.
//!
//! A *hub* is a place where the three players' parts of the board meet. Each player's part is one tube.

use std::f32::consts::PI;

use glam::Vec3;

use super::gluing::{Gluing, OuterEdge};
use super::implicit::{BETWEEN_THIRDS, ImplicitSurface, point_on_arch};

/// The radius of the middle of the shell, in cells.
const RADIUS: f32 = 4.8;
/// The shell's height over its width.
const SQUASH: f32 = 0.88;
/// Half the shell's thickness before the holes thin it, in cells.
const HALF_THICKNESS: f32 = 2.2;
/// Roughly the cosine of a hole's angular radius.
const HOLE_COSINE: f32 = 0.735;
/// How quickly the shell thins towards a hole.
const HOLE_STEEPNESS: f32 = 3.6;
/// How far the holes are drawn out towards the hubs, which slims the hubs and so evens out the cells.
const HOLE_STRETCH: f32 = 0.27;
/// How the holes are bored: 0 as cones from the centre, and 1 as flat cuts. A value a little above 0
/// rounds the tubes.
const HOLE_FLARE: f32 = 0.25;
/// The radius of the round tube on which the cells are first sketched, in cells.
const SKETCH_TUBE_RADIUS: f32 = 1.2;

/// A board on the pretzel. The plain and the twisted board share the surface, and differ in their grids.
pub(super) struct Pretzel {
    outer_edge: OuterEdge,
    /// How many half turns the grid makes round each tube.
    half_turns: f32,
    /// A direction from the centre towards White's camera.
    seat: Vec3,
}

/// The board whose files run straight along the tubes.
pub(super) const PLAIN: Pretzel =
    Pretzel { outer_edge: OuterEdge::PlainSeam, half_turns: 0.0, seat: Vec3::new(0.1, 0.2, 1.0) };

/// The board whose files turn half way round each tube. The twist brings the king and queen round to the
/// side of the tube, and the seat follows them.
pub(super) const TWISTED: Pretzel =
    Pretzel { outer_edge: OuterEdge::TwistedSeam, half_turns: 1.0, seat: Vec3::new(0.82, 0.25, 0.57) };

impl ImplicitSurface for Pretzel {
    fn gluing(&self) -> Gluing {
        Gluing { rows: 7, outer_edge: self.outer_edge, has_closed_ranks: true }
    }

    fn field(&self, point: Vec3) -> f32 {
        let unsquashed = point.with_y(point.y / SQUASH);
        let radius = unsquashed.length();
        let shell = ((radius - RADIUS) / HALF_THICKNESS).powi(2);

        // A hole adds more than 1 where the point's direction is nearer to its axis than its edge is.
        let direction = unsquashed / (radius + HOLE_FLARE * (RADIUS - radius));
        let edge_cosine = HOLE_COSINE - HOLE_STRETCH * direction.y * direction.y;
        let hole = |axis: Vec3| (HOLE_STEEPNESS * (direction.dot(axis) - edge_cosine)).exp();
        let holes: f32 = BETWEEN_THIRDS.into_iter().map(hole).sum();

        shell + holes - 1.0
    }

    /// Sketches a round tube that is bent into an arch.
    fn sketch(&self, across: f32, along: f32) -> Vec3 {
        let angle_round_tube = (across + self.half_turns * (1.0 - along)) * PI;
        let (sideways, outwards) = angle_round_tube.sin_cos();
        let arch_radius = RADIUS + outwards * SKETCH_TUBE_RADIUS;
        let unsquashed = point_on_arch(arch_radius, sideways * SKETCH_TUBE_RADIUS, along);
        unsquashed.with_y(unsquashed.y * SQUASH)
    }

    fn seat(&self) -> Vec3 {
        self.seat
    }
}
