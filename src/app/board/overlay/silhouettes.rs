//! Works out the area that each piece covers in the 3D view, from the shape of its model.
//!
//! A model is cut into horizontal slices, and each slice shows on the screen as an ellipse.

use std::collections::HashMap;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::piece_symbols::symbol_square;
use crate::app::board::entities::{BoardCell, PieceAppearance, PiecePose};
use crate::app::board::state::BoardState;
use crate::diagram::{Canvas, Ellipse, Silhouette};
use crate::models::{PieceModel, TriangleMesh};

/// The number of slices into which a model is cut.
const SLICE_COUNT: usize = 20;
/// A piece that is farther than this from its tile, in cells, is moving or being dragged.
const MAX_DISTANCE_AT_REST: f32 = 0.4;
/// The radius of a flat symbol's silhouette, as a share of the symbol's size.
const SYMBOL_RADIUS: f32 = 0.46;

/// A system parameter that finds the silhouettes of the pieces on the board and in the trays.
#[derive(SystemParam)]
pub(super) struct PieceSilhouettes<'w, 's> {
    pieces: Query<'w, 's, (&'static PiecePose, &'static GlobalTransform, &'static ChildOf)>,
    cells: Query<'w, 's, &'static BoardCell>,
    /// The models that have been measured so far.
    sliced_models: Local<'s, HashMap<PieceModel, SlicedModel>>,
}

impl PieceSilhouettes<'_, '_> {
    /// Returns the silhouette of each piece that stands on its tile and has not faded away.
    pub(super) fn find(&mut self, canvas: &Canvas, state: &BoardState, has_symbols: bool) -> Vec<Silhouette> {
        let layout = canvas.layout;
        let mut silhouettes = Vec::new();
        for (pose, transform, child_of) in &self.pieces {
            let Ok(cell) = self.cells.get(child_of.parent()) else { continue };
            let Some(tile_pose) = layout.poses.get(cell.tile) else { continue };
            let is_at_rest = pose.position.distance(tile_pose.centre) < MAX_DISTANCE_AT_REST;
            let is_current = state.piece_at(cell.location) == Some(pose.piece);
            if !is_at_rest || !is_current || pose.appearance == PieceAppearance::Faded {
                continue;
            }

            let depth = canvas.projection.depth(pose.position);
            if has_symbols {
                let (centre, size) = symbol_square(canvas, pose);
                silhouettes.push(Silhouette::round(cell.tile, depth, centre, SYMBOL_RADIUS * size));
                continue;
            }
            let model = PieceModel::for_kind(&layout.variant, pose.piece.kind);
            let sliced =
                self.sliced_models.entry(model).or_insert_with_key(|model| slice(&model.build_mesh()));
            silhouettes.push(sliced.silhouette(canvas, cell.tile, pose, transform));
        }
        silhouettes
    }
}

/// The rough shape of a model that faces +x. Lengths are in cells.
struct SlicedModel {
    slice_height: f32,
    /// The rectangle round each slice, from the foot upwards. Its y is the model's z.
    slices: [Rect; SLICE_COUNT],
}

/// Measures a mesh in the middle of each slice, where the edges of its triangles cross that height.
fn slice(mesh: &TriangleMesh) -> SlicedModel {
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

impl SlicedModel {
    /// Returns the area that this model covers when it stands on a tile with this pose and transform.
    fn silhouette(
        &self,
        canvas: &Canvas,
        tile: usize,
        pose: &PiecePose,
        transform: &GlobalTransform,
    ) -> Silhouette {
        let projection = canvas.projection;
        let normal = canvas.layout.poses[tile].normal;
        let points_per_cell = projection.magnification(pose.position) * pose.scale * canvas.scale;

        let foot = canvas.project(pose.position);
        let slice_step = canvas.project(pose.position + normal * pose.scale * self.slice_height) - foot;
        let up = slice_step.normalize_or(Vec2::NEG_Y);
        let step_length = slice_step.length();
        // A round slice is a circle from straight above (1), and a line from the side (0).
        let roundness = normal.dot(projection.towards_eye()).abs();

        // A piece shows its profile to the camera, and looks either to its right or to its left on the screen.
        let gaze = canvas.project(pose.position + Vec3::from(transform.affine().matrix3.x_axis)) - foot;
        let facing = gaze.dot(up.perp()).signum();

        let mut ellipses = Vec::with_capacity(SLICE_COUNT);
        for (index, bounds) in self.slices.iter().enumerate().filter(|(_, bounds)| !bounds.is_empty()) {
            let half_size = bounds.half_size() * points_per_cell;
            ellipses.push(Ellipse {
                centre: Vec2::new(
                    bounds.center().x * points_per_cell * facing,
                    (index as f32 + 0.5) * step_length,
                ),
                // The slice's own thickness adds to the height of its ellipse.
                half_size: Vec2::new(half_size.x, half_size.y * roundness + 0.7 * step_length),
            });
        }
        Silhouette::new(tile, projection.depth(pose.position), foot, up, &ellipses)
    }
}
