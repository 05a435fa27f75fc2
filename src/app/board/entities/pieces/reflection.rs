//! The reflections of the pieces in the glass that they stand on.
//!
//! A reflection is a child of its piece, and has the same mesh. The shader turns it upside down, fades it
//! with its depth, and cuts it off at the edge of the pane. For that, the entity's [`MeshTag`] says how far
//! the piece is from each edge.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::MeshTag;
use bevy::prelude::*;

use super::components::{BoardPiece, PiecePose};
use crate::app::board::camera::CurrentLayout;
use crate::app::board::entities::level_opacity::has_glass_levels;
use crate::app::board::entities::material::PieceAppearance;
use crate::app::board::state::BoardState;
use crate::app::platform::CostlyEffects;
use crate::layout::Layout;

/// The number of steps to a cell in which a tag counts distances. `board.wgsl` has the same number.
const TAG_STEPS_PER_CELL: f32 = 32.0;
/// A piece that is farther than this from the middle of its cell, in cells, has no reflection.
const MAX_DISTANCE_FROM_CELL: f32 = 0.25;

/// Marks the entity that shows a piece's reflection.
#[derive(Component)]
#[require(NoFrustumCulling, MeshTag, Visibility::Hidden)]
pub(crate) struct Reflection;

/// Shows the reflection of each piece that rests on a pane of glass, and hides the others.
pub(crate) fn place_reflections(
    current_layout: Res<CurrentLayout>,
    state: Res<BoardState>,
    effects: Res<CostlyEffects>,
    pieces: Query<(&BoardPiece, &PiecePose)>,
    mut reflections: Query<(&ChildOf, &mut Transform, &mut MeshTag, &mut Visibility), With<Reflection>>,
) {
    let layout = &current_layout.layout;
    // The panes of the cube are so clear and so close that reflections would only add to the crowd.
    let are_shown =
        effects.has_reflections && has_glass_levels(layout) && !layout.is_cube() && !state.lattice;

    for (child_of, mut transform, mut tag, mut visibility) in &mut reflections {
        let Ok((board_piece, pose)) = pieces.get(child_of.parent()) else { continue };
        let from_cell = pose.position - layout.poses[board_piece.tile].centre;
        let is_resting = from_cell.length() < MAX_DISTANCE_FROM_CELL;
        let is_shown = are_shown && is_resting && pose.appearance == PieceAppearance::Solid;

        visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
        if is_shown {
            // The reflection of a lifted piece lies as far below the glass as the piece is above it.
            transform.set_if_neq(Transform::from_xyz(0.0, -2.0 * from_cell.y / pose.scale, 0.0));
            tag.set_if_neq(distances_to_edges(layout, board_piece.tile));
        }
    }
}

/// Packs the distances from a tile's middle to its pane's edges into four bytes: towards -x, -z, +x and +z.
fn distances_to_edges(layout: &Layout, tile: usize) -> MeshTag {
    let plate_index = layout.tiles[tile].plate;
    let plate = &layout.plates[plate_index];
    let half_size = (layout.plate_size(plate_index) / 2.0 + layout.margin()) * plate.scale;
    let from_middle = (layout.poses[tile].centre - plate.offset).xz();

    let to_low_edges = half_size + from_middle;
    let to_high_edges = half_size - from_middle;
    let distances = [to_low_edges.x, to_low_edges.y, to_high_edges.x, to_high_edges.y];
    // A distance that is too large for a byte saturates, and is still beyond any reflection.
    MeshTag(u32::from_le_bytes(distances.map(|cells| (cells * TAG_STEPS_PER_CELL) as u8)))
}
