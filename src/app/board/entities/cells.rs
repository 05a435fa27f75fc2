//! The entities of the cells. Each has its pose under its level, takes the picks, and carries its piece.

use bevy::prelude::*;

use crate::app::board::camera::CurrentLayout;
use crate::layout::{Location, Pose};

/// A cell, or a ghost of one, or a place in a tray.
#[derive(Component)]
#[require(Transform, Visibility)]
pub(crate) struct BoardCell {
    pub location: Location,
    /// Its index in the layout.
    pub tile: usize,
}

/// By tile.
#[derive(Resource, Default)]
pub(crate) struct CellEntities(pub Vec<Entity>);

/// Up is the cell's normal, and forward leads to the higher ranks.
pub(crate) fn cell_rotation(pose: &Pose) -> Quat {
    Transform::IDENTITY.looking_to(pose.heading.reject_from_normalized(pose.normal), pose.normal).rotation
}

/// Sliding moves only the levels. A cell moves within its level only as the board curls.
pub(crate) fn pose_cells(
    current_layout: Res<CurrentLayout>,
    mut cells: Query<(&BoardCell, &mut Transform)>,
    mut posed: Local<Option<(u32, f32)>>,
) {
    let layout = &current_layout.layout;
    if posed.replace((current_layout.generation, layout.arrangement.curve)) == *posed {
        return;
    }
    for (cell, mut transform) in &mut cells {
        let (pose, plate) = (&layout.poses[cell.tile], &layout.plates[layout.tiles[cell.tile].plate]);
        *transform = Transform::from_translation((pose.centre - plate.offset) / plate.scale)
            .with_rotation(cell_rotation(pose));
    }
}
