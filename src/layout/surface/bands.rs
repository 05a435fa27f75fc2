//! Defines the shape of three plain bands between two hubs.
//!
//! The bands are opened right out, into a squashed globe with three windows.
//!
//! A *hub* is a place where the three players' parts of the board meet. Each player's part is one band.

use glam::Vec3;

use super::gluing::{Gluing, OuterEdge};
use super::implicit::{BETWEEN_THIRDS, ImplicitSurface, point_on_arch};

/// The radius of the globe at its equator, in cells.
const RADIUS: f32 = 5.4;
/// The globe's height over its width.
const SQUASH: f32 = 0.63;
/// The sine of half a window's width, as an angle seen from the centre of the globe.
const WINDOW_WIDTH: f32 = 0.41;
/// The sine of half a window's height, as an angle seen from the centre before the globe is squashed.
const WINDOW_HEIGHT: f32 = 0.75;
/// Half the width of the band on which the cells are first sketched, in cells.
const SKETCH_HALF_WIDTH: f32 = 3.5;

/// Three bands that run from the bottom of a globe to its top.
pub(super) struct Bands;

impl ImplicitSurface for Bands {
    fn gluing(&self) -> Gluing {
        Gluing { rows: 7, outer_edge: OuterEdge::PlainSeam, has_closed_ranks: false }
    }

    fn field(&self, point: Vec3) -> f32 {
        let unsquashed = point.with_y(point.y / SQUASH);
        unsquashed.length() - RADIUS
    }

    /// Returns zero on the ellipse round either of the windows beside White's band.
    fn rim_field(&self, point: Vec3) -> f32 {
        // White's left window mirrors the right one.
        let direction = Vec3::new(point.x.abs(), point.y / SQUASH, point.z).normalize();
        let right_window = BETWEEN_THIRDS[0];
        let sideways = right_window.cross(direction).y;
        (sideways / WINDOW_WIDTH).hypot(direction.y / WINDOW_HEIGHT) - 1.0
    }

    fn sketch(&self, across: f32, along: f32) -> Vec3 {
        let on_arch = point_on_arch(RADIUS, across * SKETCH_HALF_WIDTH, along);
        let on_sphere = on_arch.normalize() * RADIUS;
        on_sphere.with_y(on_sphere.y * SQUASH)
    }

    fn seat(&self) -> Vec3 {
        Vec3::new(0.0, 0.33, 1.0)
    }
}
