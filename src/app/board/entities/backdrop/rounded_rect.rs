//! A horizontal rectangle with round corners, which is the shape of the shadows on the table.
//!
//! Their meshes are grids whose rows are outlines of one such rectangle, each grown or shrunk by a margin.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

/// A rectangle with round corners, seen from above. Lengths are in cells.
#[derive(Clone, Copy)]
pub(super) struct RoundedRect {
    pub centre: Vec2,
    pub half_size: Vec2,
    pub corner_radius: f32,
    /// The number of straight segments in each corner. There are few, because a software renderer is slow
    /// at long, thin triangles.
    pub corner_segments: usize,
}

impl RoundedRect {
    /// Returns the number of points in an [`outline`](Self::outline), counting the one that closes it.
    pub(super) fn outline_len(self) -> usize {
        4 * self.points_per_corner() + 1
    }

    /// Returns the points round the rectangle after growing it by `margin`, which may be negative.
    ///
    /// The last point is the first again.
    pub(super) fn outline(self, margin: f32) -> impl Iterator<Item = Vec2> {
        let radius = (self.corner_radius + margin).max(0.0);
        // Each corner is a quarter circle, whose centre is this far from the rectangle's along each axis.
        let arc_offset = (self.half_size + margin - radius).max(Vec2::ZERO);

        (0..self.outline_len()).map(move |index| {
            let corner = index / self.points_per_corner();
            let segment = index % self.points_per_corner();

            // The signs of the direction halfway round a corner say which quadrant the corner is in.
            let quadrant = direction_in_corner(corner, 0.5).signum();
            let arc_centre = self.centre + arc_offset * quadrant;
            let share = segment as f32 / self.corner_segments as f32;
            arc_centre + direction_in_corner(corner, share) * radius
        })
    }

    fn points_per_corner(self) -> usize {
        self.corner_segments + 1
    }
}

/// Returns the unit vector that points `share` of the way, from 0 to 1, round the given corner's arc.
fn direction_in_corner(corner: usize, share: f32) -> Vec2 {
    Vec2::from_angle((corner as f32 + share) * FRAC_PI_2)
}
