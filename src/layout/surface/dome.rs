//! The standard board: a round, gently domed disc.

use glam::Vec3;

use super::model::{ImplicitSurface, SQRT_3};
use super::net::{Gluing, Outer};

const RADIUS: f32 = 5.6;
/// Height of the centre above the rim.
const RISE: f32 = 1.2;

pub(super) struct Dome;

impl ImplicitSurface for Dome {
    fn gluing(&self) -> Gluing {
        Gluing { rows: 4, outer: Outer::Rim, closed_ranks: false }
    }

    fn level(&self, p: Vec3) -> f32 {
        p.y - RISE * (0.5 - p.with_y(0.0).length_squared() / (RADIUS * RADIUS))
    }

    fn rim_level(&self, p: Vec3) -> f32 {
        p.with_y(0.0).length() - RADIUS
    }

    /// The familiar hexagon.
    fn sketch(&self, across: f32, along: f32) -> Vec3 {
        let first_rank = Vec3::new(across / SQRT_3, 0.0, 1.0);
        let seam = Vec3::new(across * SQRT_3, 0.0, across.abs()) / 2.0;
        first_rank.lerp(seam, along) * RADIUS
    }

    fn seat(&self) -> Vec3 {
        Vec3::new(0.0, 1.3, 1.0)
    }
}
