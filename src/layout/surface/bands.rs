//! Three plain bands between two hubs, opened right out: a squashed globe with three windows.

use glam::Vec3;

use super::model::{GAPS, ImplicitSurface, arch};
use super::net::{Gluing, Outer};

const RADIUS: f32 = 5.4;
/// Height over width.
const SQUASH: f32 = 0.63;
/// The sines of a window's half-angles, seen from the centre of the globe before it is squashed.
const WINDOW_WIDTH: f32 = 0.41;
const WINDOW_HEIGHT: f32 = 0.75;
const SKETCH_HALF_WIDTH: f32 = 3.5;

pub(super) struct Bands;

impl ImplicitSurface for Bands {
    fn gluing(&self) -> Gluing {
        Gluing { rows: 7, outer: Outer::Plain, closed_ranks: false }
    }

    fn level(&self, p: Vec3) -> f32 {
        p.with_y(p.y / SQUASH).length() - RADIUS
    }

    fn rim_level(&self, p: Vec3) -> f32 {
        // White's left window mirrors the right one.
        let bearing = Vec3::new(p.x.abs(), p.y / SQUASH, p.z).normalize();
        (GAPS[0].cross(bearing).y / WINDOW_WIDTH).hypot(bearing.y / WINDOW_HEIGHT) - 1.0
    }

    fn sketch(&self, across: f32, along: f32) -> Vec3 {
        let p = arch(RADIUS, across * SKETCH_HALF_WIDTH, along).normalize() * RADIUS;
        p.with_y(p.y * SQUASH)
    }

    fn seat(&self) -> Vec3 {
        Vec3::new(0.0, 0.33, 1.0)
    }
}
