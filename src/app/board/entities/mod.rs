//! The board in space: levels, their cells, and the pieces on those.

mod backdrop;
mod captured;
mod cells;
mod highlights;
mod levels;
pub(crate) mod material;
mod mesh;
mod panes;
mod piece_meshes;
mod pieces;
mod platforms;
mod shadows;
mod supports;

#[cfg(test)]
pub(crate) use captured::CapturedPiece;
pub(crate) use cells::{BoardCell, CellEntities};
#[cfg(test)]
pub(crate) use material::BoardMaterial;
pub(crate) use material::Presence;
pub(crate) use piece_meshes::PieceMeshes;
#[cfg(test)]
pub(crate) use pieces::BoardPiece;
#[cfg(test)]
pub(crate) use pieces::PieceCopy;
pub(crate) use pieces::{Motion, PiecePose};

use bevy::prelude::*;

use crate::app::schedule::AppSet;

pub(crate) fn plugin(app: &mut App) {
    let draw = (
        levels::respawn,
        levels::reshape,
        levels::sort,
        platforms::displace,
        material::colour_armies,
        supports::rebuild,
        backdrop::rebuild,
        cells::pose_cells,
        pieces::follow_board,
        captured::follow_board,
        pieces::lift,
        pieces::animate,
        pieces::place,
        captured::place,
        shadows::cast,
    );
    app.init_resource::<cells::CellEntities>()
        .add_plugins((material::plugin, piece_meshes::plugin, highlights::plugin))
        .add_systems(Startup, (supports::spawn, backdrop::spawn))
        .add_systems(Update, draw.chain().in_set(AppSet::Draw));
}
