//! Sets the transform, material and visibility of each piece on the board or in a tray.
//!
//! A piece's place is worked out in world space, from its tile, its animation and the pointer. It is then
//! converted to a transform relative to the piece's cell, which is its parent.
//!
//! A *tile* is one square that is drawn: a cell, a ghost cell (a dim copy of a cell beyond a glued edge), or
//! a place in a tray. A *plate* is a part of the board that moves as one, such as a level or a tray.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::components::{BoardPiece, PieceCopy, PiecePose};
use super::meshes::PieceMeshes;
use super::motion::{Motion, MotionFrame};
use crate::app::board::camera::{CurrentLayout, ProjectedBoard};
use crate::app::board::entities::cells::cell_rotation;
use crate::app::board::entities::material::{BoardMaterial, MaterialCache, PieceAppearance};
use crate::app::board::input::PointerState;
use crate::app::board::state::BoardState;
use crate::app::platform::Redraw;
use crate::layout::{Location, Point, ViewProjection};

/// The time that a piece takes to rise when it is selected, and to sink again.
const LIFT_SECONDS: f32 = 0.18;
/// The height at which the selected piece hovers, in cells.
const LIFTED_HEIGHT: f32 = 0.2;
/// How far a piece stands above a fully curved board, in cells. Its flat foot would otherwise show through
/// the back of the board.
const CURVED_BOARD_CLEARANCE: f32 = 0.045;
/// The distance from the camera to a dragged piece, as a share of the distance to the board. It keeps the
/// piece in front of everything else.
const DRAG_DISTANCE_SHARE: f32 = 0.8;
/// The smallest scale of a piece. At zero its transform could not be inverted.
const MIN_SCALE: f32 = 1e-4;
/// The size of a piece's twin, as a multiple of the piece's own.
const TWIN_SCALE: f32 = 0.7;
/// The fade, from 0 to 1, beyond which a plate's pieces count as faded too.
const FADE_THRESHOLD: f32 = 0.5;

/// The resources that decide where and how the pieces are shown.
#[derive(SystemParam)]
pub(crate) struct PieceScene<'w> {
    state: Res<'w, BoardState>,
    current_layout: Res<'w, CurrentLayout>,
    projected: Res<'w, ProjectedBoard>,
    pointer: Res<'w, PointerState>,
    piece_meshes: Res<'w, PieceMeshes>,
}

/// The components of a piece that placing it reads and writes.
#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct PieceToPlace {
    board_piece: Ref<'static, BoardPiece>,
    motion: Option<&'static Motion>,
    transform: &'static mut Transform,
    pose: &'static mut PiecePose,
    visibility: &'static mut Visibility,
    material: &'static mut MeshMaterial3d<BoardMaterial>,
    /// The entities of the piece's faint copies.
    copies: Option<&'static Children>,
}

/// Where a piece is in world space, and how large.
struct WorldPlacement {
    /// The piece's foot, with the direction that is up for it.
    foot: Point,
    scale: f32,
}

/// Raises the selected piece a little further, and lowers any piece that is no longer selected.
pub(crate) fn lift_selected_piece(
    state: Res<BoardState>,
    current_layout: Res<CurrentLayout>,
    mut pieces: Query<&mut BoardPiece>,
    mut redraw: ResMut<Redraw>,
) {
    for mut board_piece in &mut pieces {
        let location = current_layout.layout.tiles[board_piece.tile].location;
        let target_lift = if state.selected == Some(location) { 1.0 } else { 0.0 };
        if board_piece.lift != target_lift {
            board_piece.lift = redraw.approach(board_piece.lift, target_lift, LIFT_SECONDS);
        }
    }
}

/// Places every piece whose position or look may have changed, along with its faint copies.
pub(crate) fn place_board_pieces(
    scene: PieceScene,
    materials: Res<MaterialCache>,
    mut pieces: Query<PieceToPlace>,
    mut copies: Query<(&PieceCopy, &mut Visibility, &mut Transform), Without<BoardPiece>>,
) {
    let has_scene_changed = scene.projected.is_changed() || scene.state.is_changed();

    for mut entity in &mut pieces {
        let BoardPiece { tile, piece, .. } = *entity.board_piece;
        let may_be_dragged = scene.is_selected(tile) && scene.pointer.is_changed();
        let needs_placing = has_scene_changed || entity.board_piece.is_changed() || may_be_dragged;
        if !needs_placing {
            continue;
        }

        let placement = scene.world_placement(&entity.board_piece, entity.motion);
        *entity.transform = scene.transform_within_cell(&entity.board_piece, &placement);

        let pose = PiecePose {
            piece,
            position: placement.foot.position,
            scale: placement.scale,
            appearance: scene.appearance(&entity.board_piece),
        };
        entity.material.set_if_neq(materials.piece_material(piece.owner, pose.appearance));
        entity.pose.set_if_neq(pose);
        entity.visibility.set_if_neq(model_visibility(&scene.projected));

        let Some(copy_entities) = entity.copies else { continue };
        for &copy_entity in copy_entities {
            let Ok((&copy, mut visibility, mut transform)) = copies.get_mut(copy_entity) else { continue };
            if let PieceCopy::Twin { tile: twin_tile } = copy {
                transform.translation = scene.twin_offset(tile, twin_tile, entity.motion, &entity.transform);
                transform.scale = Vec3::splat(TWIN_SCALE);
            }
            let is_shown = scene.is_copy_shown(copy, tile);
            visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
        }
    }
}

impl PieceScene<'_> {
    /// Returns whether the piece on `tile` is the selected one. Its images on ghost cells do not count.
    fn is_selected(&self, tile: usize) -> bool {
        let tile = &self.current_layout.layout.tiles[tile];
        self.state.selected == Some(tile.location) && !tile.is_ghost
    }

    /// Returns the screen position to which the piece on `tile` is dragged, or `None` if it is not.
    fn drag_position(&self, tile: usize) -> Option<Vec2> {
        if self.is_selected(tile) { self.pointer.drag_position } else { None }
    }

    /// Returns where a piece is: on its tile, somewhere in its animation, or under the pointer.
    fn world_placement(&self, board_piece: &BoardPiece, motion: Option<&Motion>) -> WorldPlacement {
        let layout = &self.current_layout.layout;
        let tile_pose = &layout.poses[board_piece.tile];
        let frame = match motion {
            Some(motion) => motion.current_frame(layout, board_piece.tile),
            None => MotionFrame {
                foot: Point { position: tile_pose.centre, normal: tile_pose.normal },
                size: 1.0,
            },
        };

        if let Some(screen_position) = self.drag_position(board_piece.tile) {
            // The piece's foot goes at the pointer, so that the piece does not cover its target.
            let projection = &self.projected.projection;
            let before_board =
                projection.eye - projection.towards_eye() * projection.distance * DRAG_DISTANCE_SHARE;
            let position = projection.unproject(screen_position, before_board);

            // Shrinking the nearer piece keeps it as large on the screen as it was on its cell.
            let cell_depth = projection.depth(tile_pose.centre);
            let scale = tile_pose.scale * DRAG_DISTANCE_SHARE * projection.distance / cell_depth;
            return WorldPlacement { foot: Point { position, ..frame.foot }, scale };
        }

        let height = LIFTED_HEIGHT * board_piece.lift + CURVED_BOARD_CLEARANCE * layout.arrangement.curve;
        WorldPlacement {
            foot: Point { position: frame.foot.lifted(height), ..frame.foot },
            scale: (tile_pose.scale * frame.size).max(MIN_SCALE),
        }
    }

    /// Converts a piece's placement in world space to a transform relative to its cell.
    fn transform_within_cell(&self, board_piece: &BoardPiece, placement: &WorldPlacement) -> Transform {
        let layout = &self.current_layout.layout;
        let tile_pose = &layout.poses[board_piece.tile];
        let world_to_cell = cell_rotation(tile_pose).inverse();
        // The cell inherits the scale of its level.
        let level_scale = layout.plates[layout.tiles[board_piece.tile].plate].scale;

        let side_on = side_on_rotation(placement.foot.normal, &self.projected.projection);
        Transform {
            translation: world_to_cell * (placement.foot.position - tile_pose.centre) / level_scale,
            rotation: world_to_cell * side_on * self.piece_meshes.facing_rotation(board_piece.piece),
            scale: Vec3::splat(placement.scale / level_scale),
        }
    }

    /// Returns the tint and opacity with which a piece is shown.
    fn appearance(&self, board_piece: &BoardPiece) -> PieceAppearance {
        let layout = &self.current_layout.layout;
        let tile = &layout.tiles[board_piece.tile];

        // The selected piece and the pieces on its targets stay visible, even on a level that has faded.
        let is_faded = layout.plates[tile.plate].fade > FADE_THRESHOLD
            && !self.is_selected(board_piece.tile)
            && self.state.target_at(tile.location).is_none();
        if is_faded {
            return PieceAppearance::Faded;
        }
        if tile.is_ghost {
            return PieceAppearance::Ghost;
        }

        match tile.location {
            Location::Cell(_) if self.state.eliminated.contains(&board_piece.piece.owner) => {
                PieceAppearance::Eliminated
            }
            Location::Cell(cell) if self.state.frozen.contains(&cell) => PieceAppearance::Frozen,
            _ => PieceAppearance::Solid,
        }
    }

    /// Returns the position of a piece's twin, relative to the piece with the transform `piece_transform`.
    fn twin_offset(
        &self,
        tile: usize,
        twin_tile: usize,
        motion: Option<&Motion>,
        piece_transform: &Transform,
    ) -> Vec3 {
        let poses = &self.current_layout.layout.poses;
        let world_to_cell = cell_rotation(&poses[tile]).inverse();
        let tile_to_twin = world_to_cell * (poses[twin_tile].centre - poses[tile].centre);

        // During a move the piece is still on the twin's side of the transfer, and the twin keeps step on
        // the other side. They change places in the transfer, as `side` goes from -1 to 1.
        let side = motion.map_or(1.0, |motion| 2.0 * motion.transfer_share() - 1.0);
        let offset_in_cell = tile_to_twin * side;

        piece_transform.rotation.inverse() * offset_in_cell / piece_transform.scale
    }

    /// Returns whether a faint copy of the piece on `tile` is shown.
    fn is_copy_shown(&self, copy: PieceCopy, tile: usize) -> bool {
        match copy {
            PieceCopy::SeenThrough => self.projected.tiles[tile].is_piece_hidden,
            PieceCopy::Twin { tile: twin_tile } => {
                let layout = &self.current_layout.layout;
                let twin_plate = &layout.plates[layout.tiles[twin_tile].plate];
                self.drag_position(tile).is_none() && twin_plate.fade < FADE_THRESHOLD
            }
        }
    }
}

/// Returns the visibility of the pieces' 3D models, which are hidden while flat symbols stand in for them.
pub(super) fn model_visibility(projected: &ProjectedBoard) -> Visibility {
    if projected.has_symbols { Visibility::Hidden } else { Visibility::Inherited }
}

/// Returns the rotation that stands a piece along `up`, with its profile to the camera.
///
/// Pieces turn with the camera because a knight's head cannot be recognised from the front.
pub(super) fn side_on_rotation(up: Vec3, projection: &ViewProjection) -> Quat {
    let across_view = up.cross(projection.towards_eye());
    // Seen from straight above, `across_view` is zero. A little of the camera's right keeps it defined.
    let camera_right = projection.rotation * Vec3::X;
    let roughly_right = across_view + camera_right * 0.2;

    let right = roughly_right.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(right, up, right.cross(up)))
}
