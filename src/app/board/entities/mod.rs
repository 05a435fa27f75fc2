//! The Bevy entities of the 3D view, and the systems that keep them in step with the `BoardState`.
//!
//! A *plate* is a part of the board that moves as one: a level, a player's third of a shared board, or a
//! tray of reserves. A *tile* is one place on a plate where a piece can be shown. The entities form a tree:
//!
//! ```text
//! Level                one for each plate, with the plate's mesh
//! ├── Shadows          the shadows of the pieces on that plate
//! └── BoardCell        one for each tile
//!     └── BoardPiece   the piece on that tile, if there is one
//! ```
//!
//! | module | job |
//! | --- | --- |
//! | `levels` | spawns, moves and sorts the plates |
//! | `level_meshes`, `level_opacity` | build a plate's mesh, and say how opaque it is |
//! | `cells` | places each tile's entity on its plate |
//! | `platforms` | animates the plates that a player can move |
//! | `stands` | builds the posts and rods that hold the levels up |
//! | `pieces` | spawns, animates and places the pieces |
//! | `shadows` | lays the pieces' shadows on the plates and the table |
//! | `highlights` | draws the marks that lie on the cells |
//! | `backdrop` | draws the wall and the table |
//! | `material`, `mesh_builder` | provide the material and the mesh building that the others share |

mod backdrop;
mod cells;
mod highlights;
mod level_meshes;
mod level_opacity;
mod levels;
pub(crate) mod material;
mod mesh_builder;
mod pieces;
mod platforms;
mod shadows;
mod stands;

pub(crate) use cells::{BoardCell, CellEntities};
#[cfg(test)]
pub(crate) use material::BoardMaterial;
pub(crate) use material::PieceAppearance;
#[cfg(test)]
pub(crate) use pieces::{BoardPiece, CapturedPiece, PieceCopy};
pub(crate) use pieces::{Motion, PieceMeshes, PiecePose, Stance};

use bevy::prelude::*;

use crate::app::schedule::AppSet;

/// Adds the resources and systems of the 3D view. They also run without a window.
pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<CellEntities>();
    app.add_plugins((material::plugin, pieces::load_meshes_plugin, highlights::plugin));
    app.add_systems(Startup, (stands::spawn_lattice, backdrop::spawn_backdrop));

    // The order matters: pieces are children of cells, cells are children of levels, and shadows
    // follow the pieces.
    let draw_systems = (
        levels::respawn_levels,
        levels::update_levels,
        levels::assign_level_materials,
        platforms::move_platforms,
        material::update_army_colours,
        stands::rebuild_stands,
        backdrop::rebuild_backdrop,
        cells::place_cells,
        pieces::sync_board_pieces,
        pieces::sync_captured_pieces,
        pieces::lift_selected_piece,
        pieces::advance_motions,
        pieces::place_board_pieces,
        pieces::place_reflections,
        pieces::place_captured_pieces,
        shadows::rebuild_shadows,
    );
    app.add_systems(Update, draw_systems.chain().in_set(AppSet::Draw));
}
