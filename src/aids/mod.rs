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

pub(crate) use attacks::{attack_counts, attackers_and_defenders, piece_unless_lifted};
pub(crate) use colour_classes::{
    COLOUR_CLASSES, central_colour_class, class_colours, colour_class, colour_class_count,
};
pub(crate) use exchange::{Threat, best_exchange_gain, legal_capturers, wins_exchange};
pub(crate) use flight_cells::{Flight, king_flight_cells};
pub(crate) use marks::{attack_line_marks, describe_pieces, flight_cell_marks, reach_marks};
pub(crate) use material::{Pawns, captured_value, is_king, material_balance, value_at_stake};
pub(crate) use moves::{legal_moves_of_piece, one_move_per_cell, position_after};
pub(crate) use threats::{find_hazard, threats_against};
