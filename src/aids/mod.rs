//! Playing aids: what the board can show a player about a position, worked out without a search.
//!
//! | file | job |
//! | --- | --- |
//! | `moves` | the legal moves of one piece, and the position after a move |
//! | `attacks` | which pieces attack and defend a cell |
//! | `flight_cells` | where a king can step, and what keeps it from the other cells round it |
//! | `material` | the values of the pieces and the material balance, for the aids and the coach |
//! | `exchange` | what a series of captures on one cell wins |
//! | `threats` | the pieces that an opponent could win, now or after a move |
//! | `colour_classes` | the sets of cells that a unicorn can never leave |
//! | `marks` | the aids as marks to draw on a board |

mod attacks;
mod colour_classes;
mod exchange;
mod flight_cells;
mod marks;
mod material;
mod moves;
#[cfg(test)]
mod tests;
mod threats;

pub(crate) use attacks::{contest, control, piece_unless_lifted};
pub(crate) use colour_classes::{CLASSES, class_colours, colour_class, colour_count, preferred_class};
pub(crate) use exchange::{Threat, best_exchange_gain, legal_capturers, wins_exchange};
pub(crate) use flight_cells::{Flight, net};
pub(crate) use marks::{lines_to, net_marks, pieces_on, reach_marks};
pub(crate) use material::{Pawns, captured_value, is_king, material_balance, value_at_stake};
pub(crate) use moves::{after, moves_if_on_turn, one_for_each_cell};
pub(crate) use threats::{hazard, threats};
