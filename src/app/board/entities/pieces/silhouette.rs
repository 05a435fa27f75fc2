//! Tells whether a piece covers a point on the screen, without testing its triangles.
//!
//! The piece is approximated by a stack of discs. Each disc shows on the screen as an ellipse, and the
//! piece covers a point if one of those ellipses contains it.

use bevy::prelude::*;

use crate::layout::{KING_HEIGHT, Pose, ViewProjection};
use crate::models::TriangleMesh;

/// The number of discs in a stack as tall as a king.
const SLICES: usize = 12;
/// The least radius of a disc within the piece's height, in cells. A long, smooth stem has no vertices of
/// its own, and would otherwise leave a gap.
const MIN_RADIUS: f32 = 0.14;
/// The greatest radius of a disc, in cells.
const MAX_RADIUS: f32 = 0.33;
/// The distance from a piece's foot, in cells, beyond which no piece can cover anything.
const MAX_REACH: f32 = 1.5;

/// The rough shape of a piece, as a stack of discs.
#[derive(Clone)]
pub(super) struct Silhouette {
    /// The radius of each disc in cells, from the foot upwards. It is 0 above the piece's top.
    radii: [f32; SLICES],
}

impl Silhouette {
    /// Measures the radius of a piece's mesh at each height.
    pub(super) fn new(mesh: &TriangleMesh) -> Silhouette {
        let height = mesh.positions.iter().map(|position| position.y).fold(0.0, f32::max);
        let top_slice = slice_at_height(height);

        let mut radii = [0.0; SLICES];
        radii[..=top_slice].fill(MIN_RADIUS);
        for position in &mesh.positions {
            let slice = slice_at_height(position.y);
            let radius = position.xz().length().min(MAX_RADIUS);
            radii[slice] = radii[slice].max(radius);
        }
        Silhouette { radii }
    }

    /// Returns whether the piece, standing on the tile with this pose, covers a position on the screen.
    pub(super) fn covers(&self, pose: &Pose, projection: &ViewProjection, screen_position: Vec2) -> bool {
        let pixels_per_cell = projection.magnification(pose.centre) * pose.scale;
        let foot = projection.project(pose.centre);
        let is_within_reach = foot.distance(screen_position) < pixels_per_cell * MAX_REACH;
        if !is_within_reach {
            return false;
        }

        let top = projection.project(pose.centre + pose.normal * pose.scale * KING_HEIGHT);
        let slice_step = (top - foot) / SLICES as f32;
        let up = slice_step.normalize_or(Vec2::Y);
        // A disc is a circle from straight above (1), and a line from the side (0).
        let roundness = pose.normal.dot(projection.towards_eye()).abs();

        for (slice, &radius) in self.radii.iter().enumerate() {
            if radius <= 0.0 {
                continue;
            }
            let from_disc_centre = screen_position - foot - slice_step * (slice as f32 + 0.5);
            let across_and_up = Vec2::new(from_disc_centre.perp_dot(up), from_disc_centre.dot(up));

            // The disc's own thickness adds to the height of its ellipse.
            let half_width = radius * pixels_per_cell;
            let half_height = half_width * roundness + slice_step.length() / 2.0;
            let is_inside_ellipse =
                (across_and_up / Vec2::new(half_width, half_height)).length_squared() <= 1.0;
            if is_inside_ellipse {
                return true;
            }
        }
        false
    }
}

/// Returns the index of the disc that lies `height` cells above the piece's foot.
fn slice_at_height(height: f32) -> usize {
    let slice = (height / KING_HEIGHT * SLICES as f32) as usize;
    slice.min(SLICES - 1)
}
