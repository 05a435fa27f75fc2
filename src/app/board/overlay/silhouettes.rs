//! Lists the area that each piece covers in the 3D view, so that marks can find it or keep clear of it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::app::board::camera::ProjectedBoard;
use crate::app::board::entities::{BoardCell, PieceAppearance, PieceMeshes, PiecePose, Stance};
use crate::app::board::state::BoardState;
use crate::diagram::{Canvas, Silhouette};
use crate::layout::Point;

/// A piece that is farther than this from its tile, in cells, is moving or being dragged.
const MAX_DISTANCE_AT_REST: f32 = 0.4;
/// The radius of a flat symbol's silhouette, as a share of the symbol's size.
const SYMBOL_RADIUS: f32 = 0.46;

/// A system parameter that finds the silhouettes of the pieces on the board and in the trays.
#[derive(SystemParam)]
pub(super) struct PieceSilhouettes<'w, 's> {
    pieces: Query<'w, 's, (&'static PiecePose, &'static ChildOf)>,
    cells: Query<'w, 's, &'static BoardCell>,
    piece_meshes: Res<'w, PieceMeshes>,
}

impl PieceSilhouettes<'_, '_> {
    /// Returns the silhouette of each piece that stands on its tile and has not faded away.
    pub(super) fn find(
        &self,
        canvas: &Canvas,
        state: &BoardState,
        projected: &ProjectedBoard,
    ) -> Vec<Silhouette> {
        let layout = canvas.layout;
        let mut silhouettes = Vec::new();
        for (pose, child_of) in &self.pieces {
            let Ok(cell) = self.cells.get(child_of.parent()) else { continue };
            let Some(tile_pose) = layout.poses.get(cell.tile) else { continue };
            let is_at_rest = pose.position.distance(tile_pose.centre) < MAX_DISTANCE_AT_REST;
            let is_current = state.piece_at(cell.location) == Some(pose.piece);
            if !is_at_rest || !is_current || pose.appearance == PieceAppearance::Faded {
                continue;
            }

            if projected.has_symbols {
                let area = projected.symbol_area(pose.position, pose.scale);
                let depth = canvas.projection.depth(pose.position);
                let radius = SYMBOL_RADIUS * area.width() * canvas.scale;
                silhouettes.push(Silhouette::round(cell.tile, depth, canvas.place(area.center()), radius));
            } else {
                let foot = Point { position: pose.position, normal: tile_pose.normal };
                let stance = Stance { tile: cell.tile, foot, scale: pose.scale };
                silhouettes.push(self.piece_meshes.silhouette(
                    pose.piece,
                    stance,
                    canvas.projection,
                    canvas.scale,
                ));
            }
        }
        silhouettes
    }
}
