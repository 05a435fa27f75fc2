//! The explorer shows how pieces move, on any board and with no game going on.
//!
//! One white piece stands on a board, perhaps among a few *blockers* that never move. The player picks a
//! [`Topic`], such as the cells that the piece reaches, and [`Explorer::view`] answers with marks for the
//! board and text for the panel. Many topics follow the writings of Ferdinand Maack, who invented Raumschach.
//!
//! A *leaper* makes a single step of a fixed shape, as a knight does. A *rider* repeats its step in a line
//! until something blocks it, as a rook does.
//!
//! | file | job |
//! | --- | --- |
//! | `state`, `choices` | the [`Explorer`], and what the player has chosen in it |
//! | `topics` | each topic as marks and text |
//! | `bare_boards` | boards that belong to no game |
//! | `catalogue`, `added_pieces` | a variant with more kinds of piece than its game has |
//! | `stride` | a leaper or rider that is given by one vector |
//! | `invention` | a piece that the player designs by clicking its targets |
//! | `reach`, `distances`, `mobility` | where a piece gets in one move, in several, and from every cell |
//! | `table_of_sums` | Maack's comparison of the pieces' mobility |
//! | `neighbours`, `shells` | the cells round a cell |
//! | `convex_hull` | the solid whose corners are a piece's targets |
//! | `knights_tour` | the search for a knight's tour |
//! | `rider_routes`, `rims` | routes over a board whose edges are glued together |
//! | `example_cells` | where to stand a piece for a picture of its moves |
//! | `move_chart` | a piece's moves from where it stands, as a small grid for each level |

mod added_pieces;
mod bare_boards;
mod catalogue;
mod choices;
mod convex_hull;
mod distances;
mod example_cells;
mod invention;
mod knights_tour;
mod mobility;
mod move_chart;
mod neighbours;
mod reach;
mod rider_routes;
mod rims;
mod shells;
mod state;
mod stride;
mod table_of_sums;
#[cfg(test)]
mod tests;
mod topics;

pub(crate) use bare_boards::{BareBoard, bare_boards};
pub(crate) use catalogue::{Catalogue, Group};
pub(crate) use choices::{ExplorerChoices, Topic};
pub(crate) use convex_hull::{LatticePoint, hull_faces};
pub(crate) use distances::distances;
pub(crate) use example_cells::{example_cells, moves_and_captures};
pub(crate) use invention::{Invention, Symmetry};
pub(crate) use mobility::empty_board_sum;
pub(crate) use move_chart::{ChartGrid, LevelOffset, MoveChart, Path, Sign, Square};
pub(crate) use neighbours::{Through, exit_directions, shell_vectors};
pub(crate) use reach::reach;
pub(crate) use state::Explorer;
pub(crate) use table_of_sums::{BoardSums, table_of_sums};
pub(crate) use topics::{Findings, TopicView};
