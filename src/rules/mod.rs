//! The rules of every variant, as pure logic on a graph of cells.

mod board;
pub(crate) mod cpu;
mod game;
mod ids;
mod movegen;
mod moves;
mod position;
#[cfg(test)]
mod tests;
mod variant;

pub(crate) use board::cell_set::{CellSet, CellSets, by_width};
pub(crate) use board::{Board, LevelLabels, PlateId, Side, Vector};
pub use game::Game;
pub(crate) use game::{Action, Brush, Drawing, NodeId, Notes, PlayedMove, UnusualResult};
pub use ids::{Cell, Kind, Piece, Player};
pub(crate) use movegen::Scope;
pub(crate) use movegen::illegal_move::IllegalMove;
pub(crate) use movegen::route::RouteSegment;
pub use moves::Move;
pub(crate) use moves::{MoveType, Origin};
pub(crate) use position::EnPassantRight;
pub use position::Position;
pub(crate) use position::edit::Edits;
pub use position::make_move::Undo;
pub(crate) use position::outcome::CheckMark;
pub use position::outcome::{Draw, Elimination, Outcome};
pub(crate) use position::platforms::Platforms;
pub(crate) use position::setup::{Setup, Unplayable};
pub(crate) use position::zobrist::mix;
pub use variant::Variant;
pub use variant::format::Faults;
pub(crate) use variant::format::{
    Choices, DEFAULT_VARIANT, Definition, VariantFiles, built_in_ids, built_in_variant, built_in_variants,
    name_of_variant,
};
pub(crate) use variant::{
    Goal, MateRule, Mechanism, Modality, MoveRule, PieceType, Provenance, SurfaceShape, When,
};
