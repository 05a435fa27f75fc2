//! Defines the shape of the standard three-player board: a round, gently domed disc.

use glam::Vec3;

use super::gluing::{Gluing, OuterEdge};
use super::implicit::{ImplicitSurface, SQRT_3};

/// The radius of the disc, in cells.
const RADIUS: f32 = 5.6;
/// The height of the centre above the rim, in cells.
const RISE: f32 = 1.2;

/// A paraboloid that is cut off at a circle.
pub(super) struct Dome;

impl ImplicitSurface for Dome {
    fn gluing(&self) -> Gluing {
        Gluing { rows: 4, outer_edge: OuterEdge::Rim, has_closed_ranks: false }
    }

    fn field(&self, point: Vec3) -> f32 {
        let radius_share_squared = point.with_y(0.0).length_squared() / (RADIUS * RADIUS);
        // The centre is as far above the origin as the rim is below it.
        let dome_height = RISE * (0.5 - radius_share_squared);
        point.y - dome_height
    }

    fn rim_field(&self, point: Vec3) -> f32 {
        point.with_y(0.0).length() - RADIUS
    }

    /// Sketches the familiar flat hexagon, whose files run straight from the first rank to the seam.
    fn sketch(&self, across: f32, along: f32) -> Vec3 {
        let on_first_rank = Vec3::new(across / SQRT_3, 0.0, 1.0);
        let on_seam = Vec3::new(across * SQRT_3, 0.0, across.abs()) / 2.0;
        on_first_rank.lerp(on_seam, along) * RADIUS
    }

    fn seat(&self) -> Vec3 {
        Vec3::new(0.0, 1.3, 1.0)
    }
}
