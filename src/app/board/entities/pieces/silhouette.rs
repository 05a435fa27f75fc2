//! Works out the area that a piece covers on the screen, without testing its triangles.
//!
//! A model is cut into horizontal slices, and each slice shows on the screen as an ellipse.

use bevy::prelude::*;

use crate::diagram::{Ellipse, Silhouette};
use crate::layout::{Point, ViewProjection};
use crate::models::TriangleMesh;

/// The number of slices into which a model is cut.
const SLICE_COUNT: usize = 20;
/// The least half width of a slice, in cells. A thinner stem would be hard to click.
const MIN_HALF_WIDTH: f32 = 0.12;

/// Where a piece stands, for working out its silhouette.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    /// The index of the piece's tile in the layout.
    pub tile: usize,
    /// The piece's foot in world space, with the direction that is up for it.
    pub foot: Point,
    /// The piece's size, where 1 fits an ordinary cell.
    pub scale: f32,
}

/// The rough shape of a model that faces +x. Lengths are in cells.
#[derive(Clone)]
pub(super) struct SlicedModel {
    slice_height: f32,
    /// The rectangle round each slice, from the foot upwards. Its y is the model's z.
    slices: [Rect; SLICE_COUNT],
}

impl SlicedModel {
    /// Measures a mesh in the middle of each slice, where the edges of its triangles cross that height.
    pub(super) fn new(mesh: &TriangleMesh) -> SlicedModel {
        let height = mesh.positions.iter().map(|position| position.y).fold(0.0, f32::max);
        let slice_height = height / SLICE_COUNT as f32;

        let mut slices = [Rect::EMPTY; SLICE_COUNT];
        for triangle in mesh.indices.chunks_exact(3) {
            for side in 0..3 {
                // Each edge belongs to two triangles, and rises in one of them.
                let low = mesh.positions[triangle[side] as usize];
                let high = mesh.positions[triangle[(side + 1) % 3] as usize];
                let first_slice = (low.y / slice_height).round() as usize;
                let end_slice = (high.y / slice_height).round() as usize;
                for (index, bounds) in slices.iter_mut().enumerate().take(end_slice).skip(first_slice) {
                    let share = f32::inverse_lerp(low.y, high.y, (index as f32 + 0.5) * slice_height);
                    *bounds = bounds.union_point(low.lerp(high, share).xz());
                }
            }
        }
        SlicedModel { slice_height, slices }
    }

    /// Returns the area that this model covers, in the projection's pixels times `units_per_pixel`.
    ///
    /// `facing` is 1 if the piece looks to the right on the screen, and -1 if it looks to the left.
    pub(super) fn silhouette(
        &self,
        stance: Stance,
        facing: f32,
        projection: &ViewProjection,
        units_per_pixel: f32,
    ) -> Silhouette {
        let project = |point: Vec3| projection.project(point) * units_per_pixel;
        let units_per_cell = projection.magnification(stance.foot.position) * stance.scale * units_per_pixel;

        let foot = project(stance.foot.position);
        let slice_step = project(stance.foot.lifted(stance.scale * self.slice_height)) - foot;
        let up = slice_step.normalize_or(Vec2::NEG_Y);
        let step_length = slice_step.length();
        // A round slice is a circle from straight above (1), and a line from the side (0).
        let roundness = stance.foot.normal.dot(projection.towards_eye()).abs();

        let mut ellipses = Vec::with_capacity(SLICE_COUNT);
        for (index, bounds) in self.slices.iter().enumerate().filter(|(_, bounds)| !bounds.is_empty()) {
            let half_size = bounds.half_size().max(Vec2::X * MIN_HALF_WIDTH) * units_per_cell;
            let to_the_right = bounds.center().x * units_per_cell * facing;
            ellipses.push(Ellipse {
                centre: Vec2::new(to_the_right, (index as f32 + 0.5) * step_length),
                // The slice's own thickness adds to the height of its ellipse.
                half_size: Vec2::new(half_size.x, half_size.y * roundness + 0.7 * step_length),
            });
        }
        Silhouette::new(stance.tile, projection.depth(stance.foot.position), foot, up, &ellipses)
    }
}
