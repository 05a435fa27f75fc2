//! Finds the tile that the pointer means in the 3D view. This is a backend for Bevy's picking.
//!
//! A *tile* is one square that is drawn: a cell, a ghost copy of a cell, or a place in a tray. The levels are
//! glass, so several tiles and pieces can be under the pointer, and the nearest is often not the one that the
//! player is looking at. A click on a piece takes that piece. Otherwise [`TileSearch`] ranks the tiles by what
//! matters for the move being made.

use bevy::ecs::system::SystemParam;
use bevy::picking::PickingSystems;
use bevy::picking::backend::{HitData, PointerHits};
use bevy::picking::pointer::{PointerId, PointerLocation};
use bevy::prelude::*;

use super::pointer_state::PointerState;
use crate::app::board::camera::{CurrentLayout, Opening, ProjectedBoard, polygon_contains};
use crate::app::board::entities::{BoardCell, CellEntities, PieceMeshes};
use crate::app::board::state::BoardState;
use crate::app::platform::Viewport;
use crate::layout::{Layout, Location, PlateState};
use crate::rules::PlateId;

/// How near the pointer must be to a target's dot or post, in logical pixels. Within this distance the target
/// is picked even if its cell is edge-on or behind the glass of another level.
const MARKER_RADIUS: f32 = 10.0;

/// How near the pointer must be to the middle of a target, in logical pixels, to pick it even through a piece.
/// It is about the size of the dot that is drawn there.
const DOT_RADIUS: f32 = 5.0;

/// How near the pointer must be to the middle of a cell, in logical pixels, to pick the player's own piece
/// there, whatever stands in front of it.
const FOOT_RADIUS: f32 = 1.5;

/// The fade, from 0 to 1, from which a level counts as faded away because another has the focus.
const FADED_AWAY: f32 = 0.5;

/// The rank of this backend's hits among those of other backends. 0 is that of the default camera.
const HIT_ORDER: f32 = 0.0;

/// Registers the picking backend.
pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, report_hits.in_set(PickingSystems::Backend));
}

/// Tells Bevy's picking which [`BoardCell`] entity each pointer is over.
fn report_hits(
    pointers: Query<(&PointerId, &PointerLocation)>,
    camera: Single<Entity, With<Camera3d>>,
    picker: CellPicker,
    pointer_state: Res<PointerState>,
    mut hits: MessageWriter<PointerHits>,
) {
    for (&pointer_id, pointer) in &pointers {
        let Some(pointer_location) = pointer.location() else {
            continue;
        };
        let Some(entity) = picker.entity_at(pointer_location.position, pointer_state.drag_position.is_some())
        else {
            continue;
        };
        let Ok((_cell, transform)) = picker.cells.get(entity) else {
            continue;
        };

        let centre = transform.translation();
        let normal = *transform.up();
        let depth = picker.projected.projection.depth(centre);
        let hit = HitData::new(*camera, depth, Some(centre), Some(normal));
        hits.write(PointerHits::new(pointer_id, vec![(entity, hit)], HIT_ORDER));
    }
}

/// A system parameter that finds the cell at a point on the screen.
#[derive(SystemParam)]
pub(super) struct CellPicker<'w, 's> {
    pub board_state: Res<'w, BoardState>,
    pub projected: Res<'w, ProjectedBoard>,
    pub viewport: Res<'w, Viewport>,
    current_layout: Res<'w, CurrentLayout>,
    opening: Res<'w, Opening>,
    piece_meshes: Res<'w, PieceMeshes>,
    cell_entities: Res<'w, CellEntities>,
    cells: Query<'w, 's, (&'static BoardCell, &'static GlobalTransform)>,
}

impl CellPicker<'_, '_> {
    /// Returns the cell, or the place in a tray, that a pointer at `point` on the screen means.
    ///
    /// `is_dragging` says whether the pointer is carrying a piece or a platform.
    pub(super) fn location_at(&self, point: Vec2, is_dragging: bool) -> Option<Location> {
        let entity = self.entity_at(point, is_dragging)?;
        let (cell, _transform) = self.cells.get(entity).ok()?;
        Some(cell.location)
    }

    /// Returns the [`BoardCell`] entity that a pointer at `point` on the screen means.
    fn entity_at(&self, point: Vec2, is_dragging: bool) -> Option<Entity> {
        let is_over_3d_view = self.viewport.accepts_pointer_at(point);
        // A click during the opening animation only skips it, since the cells are about to move.
        if !is_over_3d_view || self.opening.is_running() {
            return None;
        }

        let search = TileSearch {
            point,
            is_dragging,
            layout: &self.current_layout.layout,
            projected: &self.projected,
            state: &self.board_state,
            piece_meshes: &self.piece_meshes,
        };
        let tile = search.best_tile()?;

        let CellEntities(entity_by_tile) = &*self.cell_entities;
        entity_by_tile.get(tile).copied()
    }
}

/// The search for the tile that the pointer means. Tiles are named by their index in the layout.
struct TileSearch<'a> {
    /// Where the pointer is on the screen.
    point: Vec2,
    /// Whether the pointer is carrying a piece or a platform.
    is_dragging: bool,
    layout: &'a Layout,
    projected: &'a ProjectedBoard,
    state: &'a BoardState,
    piece_meshes: &'a PieceMeshes,
}

// The rules that pick a tile, from the strongest to the weakest.
impl TileSearch<'_> {
    /// Returns the tile that the pointer means, which is that of the first rule to find one.
    fn best_tile(&self) -> Option<usize> {
        if self.state.placing_freely {
            return self.frontmost_tile();
        }

        // A piece that is carried is meant for a target, even where another piece stands before that.
        let target_of_drag = if self.is_dragging { self.nearest_target() } else { None };

        self.nearest_marker_or_foot()
            .or(target_of_drag)
            .or_else(|| self.frontmost_piece())
            .or_else(|| self.nearest_target())
            .or_else(|| self.post_of_target_plate())
            .or_else(|| self.hidden_movable_piece())
            .or_else(|| self.rim_of_platform())
            .or_else(|| self.frontmost_tile())
    }

    /// Finds the nearest target whose dot the pointer is on, or movable piece whose very foot it is on.
    fn nearest_marker_or_foot(&self) -> Option<usize> {
        // In the cube a target's dot is larger, since it bears the name of its level.
        let radius = if self.layout.is_cube() { MARKER_RADIUS } else { DOT_RADIUS };
        let markers = self.target_tiles().filter(|&tile| self.distance_to(tile) <= radius);
        let feet =
            self.shown_tiles().filter(|&tile| self.distance_to(tile) <= FOOT_RADIUS && self.is_movable(tile));
        self.nearest_of(markers.chain(feet))
    }

    /// Finds the nearest target such that the pointer is near its dot, on its cell, or on the piece there.
    fn nearest_target(&self) -> Option<usize> {
        let is_near_dot = |tile: usize| self.distance_to(tile) <= MARKER_RADIUS;
        let is_on_target = |tile: usize| {
            self.is_shown(tile) && (self.hits_visible_tile(tile) || self.hits_visible_piece(tile))
        };
        self.nearest_of(self.target_tiles().filter(|&tile| is_near_dot(tile) || is_on_target(tile)))
    }

    /// Finds a plate that the selected platform can go to, if the pointer is on the post that would carry it
    /// there. The post stands for the whole plate, so this returns the plate's first cell.
    fn post_of_target_plate(&self) -> Option<usize> {
        let plate = self.state.target_plates.iter().copied().find(|&plate| self.hits_post(plate))?;
        let first_cell = self.layout.variant.board.plate(plate).cells[0];
        // The tile of a cell has the same index as the cell.
        Some(first_cell.index())
    }

    /// Finds the frontmost piece under the pointer, whoever owns it.
    fn frontmost_piece(&self) -> Option<usize> {
        let hits = self.shown_tiles().filter(|&tile| self.hits_visible_piece(tile));
        self.frontmost_of(hits)
    }

    /// Finds a piece under the pointer that the player can pick up, even on the far side of a curved board.
    fn hidden_movable_piece(&self) -> Option<usize> {
        self.shown_tiles().find(|&tile| self.hits_piece(tile) && self.is_movable(tile))
    }

    /// Finds a cell by which a platform can be picked up, if the pointer is on that platform's frame.
    fn rim_of_platform(&self) -> Option<usize> {
        let is_handle = |tile: usize| {
            let tile_on_board = &self.layout.tiles[tile];
            let is_on_platform =
                matches!(self.layout.plates[tile_on_board.plate].state, PlateState::Platform(_));
            is_on_platform && self.is_movable(tile) && self.state.piece_at(tile_on_board.location).is_none()
        };
        let handles = self.shown_tiles().filter(|&tile| is_handle(tile));
        self.nearest_of(handles.filter(|&tile| self.hits_rim(self.layout.tiles[tile].plate)))
    }

    /// Finds the frontmost tile under the pointer, whatever stands on it.
    fn frontmost_tile(&self) -> Option<usize> {
        let hits = self.shown_tiles().filter(|&tile| self.projected.tiles[tile].contains(self.point));
        self.frontmost_of(hits)
    }
}

// What the rules ask about the tiles.
impl TileSearch<'_> {
    /// Returns every tile that is drawn and has not faded away.
    fn shown_tiles(&self) -> impl Iterator<Item = usize> {
        (0..self.projected.tiles.len()).filter(|&tile| self.is_shown(tile))
    }

    /// Returns every tile of the selection's targets, and of the cells that a transfer would take it on to.
    fn target_tiles(&self) -> impl Iterator<Item = usize> {
        let cells = self.state.targets.iter().flat_map(|target| [target.cell, target.landing]);
        cells.flat_map(|cell| self.layout.tiles_of(Location::Cell(cell)))
    }

    /// Returns the tile whose centre is nearest to the pointer on the screen.
    fn nearest_of(&self, tiles: impl Iterator<Item = usize>) -> Option<usize> {
        tiles.min_by(|&a, &b| self.distance_to(a).total_cmp(&self.distance_to(b)))
    }

    /// Returns the tile that is nearest to the camera.
    fn frontmost_of(&self, tiles: impl Iterator<Item = usize>) -> Option<usize> {
        let depth = |tile: usize| self.projected.tiles[tile].depth;
        tiles.min_by(|&a, &b| depth(a).total_cmp(&depth(b)))
    }

    /// Returns the distance on the screen from the pointer to the centre of a tile.
    fn distance_to(&self, tile: usize) -> f32 {
        self.projected.tiles[tile].centre.distance(self.point)
    }

    /// Returns whether a tile is drawn, and its level has not faded away.
    fn is_shown(&self, tile: usize) -> bool {
        let is_drawn = self.layout.poses[tile].scale > 0.0;
        let plate = self.layout.tiles[tile].plate;
        is_drawn && self.layout.plates[plate].fade < FADED_AWAY
    }

    /// Returns whether a press on a tile picks something up.
    fn is_movable(&self, tile: usize) -> bool {
        self.state.movable.contains(&self.layout.tiles[tile].location)
    }

    /// Returns whether the pointer is on a tile, and no curved board hides that tile.
    fn hits_visible_tile(&self, tile: usize) -> bool {
        let projected_tile = &self.projected.tiles[tile];
        !projected_tile.is_hidden && projected_tile.contains(self.point)
    }

    /// Returns whether the pointer is on the piece of a tile, and no curved board hides that piece.
    fn hits_visible_piece(&self, tile: usize) -> bool {
        !self.projected.tiles[tile].is_piece_hidden && self.hits_piece(tile)
    }

    /// Returns whether a piece stands on a tile, and the pointer is within its silhouette.
    fn hits_piece(&self, tile: usize) -> bool {
        let Some(piece) = self.state.piece_at(self.layout.tiles[tile].location) else {
            return false;
        };

        let pose = &self.layout.poses[tile];
        if self.projected.has_symbols {
            return self.projected.symbol_area(pose.centre, pose.scale).contains(self.point);
        }
        self.piece_meshes.covers(piece, self.layout, tile, &self.projected.projection, self.point)
    }

    /// Returns whether the pointer is on the frame or the side of a plate, and not on one of its cells.
    fn hits_rim(&self, plate: usize) -> bool {
        let thickness = self.layout.arrangement.chess_set.thickness;
        let top = self.layout.frame_corners(plate);
        let bottom = top.map(|corner| corner - Vec3::Y * thickness);
        let hits_face = |face: &[Vec3; 4]| {
            let corners = face.map(|corner| self.projected.projection.project(corner));
            polygon_contains(&corners, self.point)
        };

        let mut own_tiles = self.shown_tiles().filter(|&tile| self.layout.tiles[tile].plate == plate);
        [top, bottom].iter().any(hits_face) && !own_tiles.any(|tile| self.hits_visible_tile(tile))
    }

    /// Returns whether the pointer is on the post that holds up a plate, or on the pin at the post's foot.
    fn hits_post(&self, plate: PlateId) -> bool {
        let projection = &self.projected.projection;
        let foot = projection.project(self.layout.foot_of_post(plate.index()));
        let top = projection.project(self.layout.plates[plate.index()].rest);
        if foot == top {
            return false;
        }

        let nearest_point = Segment2d::new(foot, top).closest_point(self.point);
        nearest_point.distance(self.point) <= MARKER_RADIUS
    }
}
