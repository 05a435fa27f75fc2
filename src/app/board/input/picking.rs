//! Which cell the pointer means. This is a backend for Bevy's picking: the nearest mesh would be
//! the wrong answer on a board of glass, so it ranks what is under the pointer by what matters now.

use bevy::ecs::system::SystemParam;
use bevy::picking::PickingSystems;
use bevy::picking::backend::{HitData, PointerHits};
use bevy::picking::pointer::{PointerId, PointerLocation};
use bevy::prelude::*;

use crate::app::board::camera::{CurrentLayout, ProjectedBoard};
use crate::app::board::entities::{BoardCell, CellEntities, PieceMeshes};
use crate::app::board::state::BoardState;
use crate::app::platform::Viewport;
use crate::layout::Location;

/// A marker takes clicks this many pixels away, even where its cell is edge-on or hidden.
const MARKER_RADIUS: f32 = 10.0;
/// The very middle of a cell reaches the player's own piece on it, whatever stands in front.
const FOOT_RADIUS: f32 = 3.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, report_hits.in_set(PickingSystems::Backend));
}

fn report_hits(
    pointers: Query<(&PointerId, &PointerLocation)>,
    camera: Single<Entity, With<Camera3d>>,
    picker: CellPicker,
    mut hits: MessageWriter<PointerHits>,
) {
    for (&pointer, location) in &pointers {
        let Some(entity) = location.location().and_then(|location| picker.cell_at(location.position)) else {
            continue;
        };
        let Ok((_, pose)) = picker.cells.get(entity) else { continue };
        let depth = picker.projected.projection.depth(pose.translation());
        let hit = HitData::new(*camera, depth, Some(pose.translation()), Some(*pose.up()));
        hits.write(PointerHits::new(pointer, vec![(entity, hit)], 0.0));
    }
}

#[derive(SystemParam)]
pub(crate) struct CellPicker<'w, 's> {
    pub board_state: Res<'w, BoardState>,
    pub projected: Res<'w, ProjectedBoard>,
    pub viewport: Res<'w, Viewport>,
    current_layout: Res<'w, CurrentLayout>,
    piece_meshes: Res<'w, PieceMeshes>,
    entities: Res<'w, CellEntities>,
    cells: Query<'w, 's, (&'static BoardCell, &'static GlobalTransform)>,
}

impl CellPicker<'_, '_> {
    pub(crate) fn location_at(&self, place: Vec2) -> Option<Location> {
        Some(self.cells.get(self.cell_at(place)?).ok()?.0.location)
    }

    fn cell_at(&self, place: Vec2) -> Option<Entity> {
        self.entities.0.get(self.tile_at(place)?).copied()
    }

    fn location(&self, tile: usize) -> Location {
        self.current_layout.layout.tiles[tile].location
    }

    fn tile_at(&self, place: Vec2) -> Option<usize> {
        let (layout, projected, board_state) =
            (&self.current_layout.layout, &self.projected, &self.board_state);
        if !self.viewport.covers(place) {
            return None;
        }
        let distance = |tile: usize| projected.tiles[tile].centre.distance(place);
        let nearest = |a: &usize, b: &usize| distance(*a).total_cmp(&distance(*b));
        let foremost = |a: &usize, b: &usize| projected.tiles[*a].depth.total_cmp(&projected.tiles[*b].depth);
        let in_play = |&tile: &usize| {
            layout.poses[tile].scale > 0.0 && layout.plates[layout.tiles[tile].plate].fade < 0.5
        };
        let shown = || (0..projected.tiles.len()).filter(in_play);
        let is_movable = |&tile: &usize| board_state.movable.contains(&self.location(tile));
        let on_piece = |&tile: &usize| !projected.tiles[tile].piece_hidden && self.is_on_piece(tile, place);

        let plain = || shown().filter(|&tile| projected.tiles[tile].contains(place)).min_by(foremost);
        if board_state.placing_freely {
            return plain();
        }
        // A free pin, and the post that shows on it, stand for their plate.
        let on_post = board_state.offered.iter().find(|plate| {
            let ends = [layout.foot_of_post(plate.index()), layout.plates[plate.index()].rest];
            let [foot, top] = ends.map(|end| projected.projection.project(end));
            foot != top && Segment2d::new(foot, top).closest_point(place).distance(place) <= MARKER_RADIUS
        });
        let on_post = on_post.map(|&plate| layout.variant.board.plate(plate).cells[0].index());
        let ends = || board_state.targets.iter().flat_map(|target| [target.cell, target.landing]);
        let targets = || ends().flat_map(|cell| layout.tiles_of(Location::Cell(cell)));
        let at_foot = shown().filter(|&tile| distance(tile) <= FOOT_RADIUS).filter(is_movable);
        let at_marker = targets().filter(|&tile| distance(tile) <= MARKER_RADIUS);
        let open_cell =
            |&tile: &usize| !projected.tiles[tile].hidden && projected.tiles[tile].contains(place);
        at_marker
            .chain(at_foot)
            .min_by(nearest)
            .or_else(|| board_state.selected.and_then(|location| layout.tiles_of(location).find(on_piece)))
            .or_else(|| {
                targets().filter(in_play).filter(|tile| open_cell(tile) || on_piece(tile)).min_by(nearest)
            })
            .or(on_post)
            .or_else(|| shown().filter(on_piece).filter(is_movable).min_by(foremost))
            .or_else(|| shown().filter(on_piece).min_by(foremost))
            .or_else(|| shown().filter(|&tile| self.is_on_piece(tile, place)).find(is_movable))
            .or_else(plain)
    }

    fn is_on_piece(&self, tile: usize, place: Vec2) -> bool {
        let pose = &self.current_layout.layout.poses[tile];
        self.board_state.piece_at(self.location(tile)).is_some_and(|piece| match self.projected.has_symbols {
            true => self.projected.tiles[tile].contains(place),
            false => self.piece_meshes.covers(piece.kind, pose, &self.projected.projection, place),
        })
    }
}
