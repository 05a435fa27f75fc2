//! The rules of every variant. This is pure logic: it reads no files and draws nothing.
//!
//! | module | job |
//! | --- | --- |
//! | `ids` | the small types that the rest is written in: [`Cell`], [`Player`], [`Kind`] and [`Piece`] |
//! | `moves` | [`Move`], which names a move in 32 bits |
//! | `board` | the cells, their names and how they are connected; bitboards |
//! | `variant` | [`Variant`], the rules of one game, compiled from a variant file |
//! | `position` | [`Position`]: where the pieces stand, making and unmaking moves, and how games end |
//! | `movegen` | which moves are legal, and which cells are attacked |
//! | `game` | [`Game`], a tree of moves with variations and comments |
//! | `cpu` | using the processor's faster instructions where it has them |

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

// The library's public types.
pub use game::Game;
pub use ids::{Cell, Kind, Piece, Player};
pub use moves::Move;
pub use position::{Draw, Elimination, Outcome, Position, Undo};
pub use variant::Variant;
pub use variant::format::Faults;

// What the rest of the program uses besides.
pub(crate) use board::cell_set::{CellSet, CellSets, by_width};
pub(crate) use board::{Board, LevelLabels, PlateId, Side, Vector};
pub(crate) use game::{Action, Brush, Drawing, NodeId, Notes, PlayedMove, UnusualResult};
pub(crate) use movegen::Scope;
pub(crate) use movegen::illegal_move::IllegalMove;
pub(crate) use movegen::route::RouteSegment;
pub(crate) use moves::{MoveType, Origin};
pub(crate) use position::{CheckMark, Edits, EnPassantRight, Platforms, Setup, Unplayable, splitmix64};
pub(crate) use variant::format::{
    Choices, DEFAULT_VARIANT, Definition, VariantFiles, built_in_ids, built_in_variant, built_in_variants,
    name_of_variant,
};
pub(crate) use variant::{
    Goal, MateRule, Mechanism, Modality, MoveRule, PieceType, Provenance, SurfaceShape, When,
};
