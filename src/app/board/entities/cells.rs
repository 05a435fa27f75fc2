//! The entities of the cells.
//!
//! Every *tile*, or square that is drawn, has a [`BoardCell`] entity. The entity has no mesh of its own: it
//! is a child of its level, the target of picking, and the parent of the piece that stands on the tile.

use bevy::prelude::*;

use crate::app::board::camera::CurrentLayout;
use crate::layout::{Location, Pose};

/// The entity of one tile: a cell, a ghost cell (a dim copy of a cell beyond a seam), or a place in a tray.
#[derive(Component)]
#[require(Transform, Visibility)]
pub(crate) struct BoardCell {
    /// The cell or the place in a tray that the tile shows.
    pub location: Location,
    /// The tile's index in the layout.
    pub tile: usize,
}

/// The [`BoardCell`] entities, indexed by tile.
#[derive(Resource, Default)]
pub(crate) struct CellEntities(pub Vec<Entity>);

/// Everything that the cells' transforms depend on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct CellPlacementKey {
    /// Identifies the board; see [`CurrentLayout::generation`].
    generation: u32,
    /// How far the board has curled, from 0 (flat) to 1.
    curve: f32,
}

/// Sets each cell's transform relative to its level.
///
/// Sliding the levels apart moves only the level entities. A cell moves within its level only while the
/// board curls, so in most frames there is nothing to do.
pub(super) fn place_cells(
    current_layout: Res<CurrentLayout>,
    mut cells: Query<(&BoardCell, &mut Transform)>,
    mut last_key: Local<Option<CellPlacementKey>>,
) {
    let layout = &current_layout.layout;
    let key = CellPlacementKey { generation: current_layout.generation, curve: layout.arrangement.curve };
    if *last_key == Some(key) {
        return;
    }
    *last_key = Some(key);

    for (cell, mut transform) in &mut cells {
        let pose = &layout.poses[cell.tile];
        let plate = &layout.plates[layout.tiles[cell.tile].plate];
        let position_on_plate = (pose.centre - plate.offset) / plate.scale;
        *transform = Transform::from_translation(position_on_plate).with_rotation(cell_rotation(pose));
    }
}

/// Returns the rotation of a cell's entity: up is the cell's normal, and forward leads to the higher ranks.
pub(super) fn cell_rotation(pose: &Pose) -> Quat {
    let forward = pose.heading.reject_from_normalized(pose.normal);
    Transform::IDENTITY.looking_to(forward, pose.normal).rotation
}
