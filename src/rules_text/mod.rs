//! A variant's rules in words. They are made from its data, so they cannot disagree with it.
//!
//! | file | describes |
//! | --- | --- |
//! | `game` | the rules that belong to no one piece, in sections with headings |
//! | `castling`, `platforms`, `transfer` | one such rule each, for `game` |
//! | `seams` | which edges of the board are glued together |
//! | `pieces` | how a kind of piece moves, and what else is special about it |
//! | `remarks` | what a picture of one piece's moves cannot show |
//! | `directions` | the steps of a move, for `pieces` |
//! | `cells` | a set of cells, in the shortest form that fits |

mod castling;
mod cells;
mod directions;
mod game;
mod pieces;
mod platforms;
mod remarks;
mod seams;
mod transfer;

pub(crate) use game::{HEADINGS_BEFORE_PIECES, describe_game};
pub(crate) use pieces::{describe_moves, describe_traits};
pub(crate) use remarks::remarks_on_piece;
pub(crate) use seams::describe_seams;
