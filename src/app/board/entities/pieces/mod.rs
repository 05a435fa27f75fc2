//! The entities of the pieces, on the board and beside it.
//!
//! The game changes at once, and the view catches up: it compares the pieces' entities with the new board
//! state, and animates the difference. One path thus serves moves, undo and jumps through the game.
//!
//! - `components` defines what a piece's entity holds.
//! - `sync` compares the entities with the board state, and starts the animations.
//! - `motion` plays those animations.
//! - `placement` sets each piece's transform and material.
//! - `reflection` mirrors each piece in the glass.
//! - `captured` moves captured pieces to the table.
//! - `meshes` makes the meshes and shadows of each kind of piece, with the help of `outline`.
//! - `silhouette` works out the area that a piece covers on the screen.

mod captured;
mod components;
mod meshes;
mod motion;
mod outline;
mod placement;
mod reflection;
mod silhouette;
mod sync;

#[cfg(test)]
pub(crate) use captured::CapturedPiece;
pub(super) use captured::{place_captured_pieces, sync_captured_pieces};
#[cfg(test)]
pub(crate) use components::PieceCopy;
pub(crate) use components::{BoardPiece, PiecePose};
pub(crate) use meshes::PieceMeshes;
pub(super) use meshes::{AtlasRow, load_meshes_plugin};
pub(crate) use motion::Motion;
pub(super) use motion::advance_motions;
pub(super) use placement::{lift_selected_piece, place_board_pieces};
pub(super) use reflection::place_reflections;
pub(crate) use silhouette::Stance;
pub(super) use sync::sync_board_pieces;
