//! The rules of every variant, as pure logic on a graph of cells.

mod attacks;
mod board;
mod castling;
mod format;
mod game;
mod ids;
mod movegen;
mod moves;
mod notes;
mod outcome;
mod perft;
mod play;
mod position;
mod refusal;
mod route;
mod setup;
mod steps;
#[cfg(test)]
mod tests;
mod variant;

pub(crate) use board::{Board, LevelLabels, Side, Vector};
pub(crate) use format::{Choices, Faults, Recipe, built_in_ids};
pub(crate) use game::{Action, Game, NodeId, Played};
pub(crate) use ids::{Cell, Kind, Piece, Player};
pub(crate) use moves::{Move, Origin, Special};
pub(crate) use notes::{Brush, Drawing, Notes};
pub(crate) use outcome::{Draw, Exit, Mark, Outcome};
pub(crate) use position::{Passant, Position};
pub(crate) use refusal::Refusal;
pub(crate) use route::Leg;
pub(crate) use setup::{Setup, Unplayable};
pub(crate) use variant::{Ending, Gait, Goal, PieceType, Provenance, Purpose, Role, Shape, Variant, When};
