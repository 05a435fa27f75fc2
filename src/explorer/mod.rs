//! How pieces move, on any board and with no game going on.

mod boards;
mod catalogue;
mod choices;
mod example_cells;
mod geometry;
mod invention;
mod knights_tour;
mod reach;
mod solid;
mod stride;
#[cfg(test)]
mod tests;
mod topics;
mod ways;

pub(crate) use boards::{BareBoard, Sums, boards, pawn_parade, table_of_sums};
pub(crate) use catalogue::{Catalogue, Group};
pub(crate) use choices::{Explorer, ExplorerChoices, Topic};
pub(crate) use example_cells::{moves_and_captures, stands};
pub(crate) use geometry::{Through, directions, king_steps, shell_vectors, shells};
pub(crate) use invention::{Invention, Symmetry};
pub(crate) use knights_tour::{KnightsTour, knights_tour};
pub(crate) use reach::{PieceReach, distances, empty_board_sum, levels_of, mobility, reach};
pub(crate) use solid::{LatticePoint, faces, solid_edges};
pub(crate) use stride::Stride;
pub(crate) use topics::{Findings, TopicView};
pub(crate) use ways::{Ways, rims, ways};
