//! The Help dialog, which has one page for the controls and one for the rules of the visible variant.
//!
//! - `dialog` switches between the two pages.
//! - `controls_page` lists what the mouse and the keys do.
//! - `featured_piece` finds the piece at which the page of rules opens.
//! - `rules_page` explains the variant, with help from the next three files.
//! - `glued_board` explains a board whose edges are joined to each other.
//! - `piece_card` explains one kind of piece.
//! - `move_diagram` draws the cells to which a piece can move.

mod controls_page;
mod dialog;
mod featured_piece;
mod glued_board;
mod move_diagram;
mod piece_card;
mod rules_page;

pub(super) use dialog::show;
