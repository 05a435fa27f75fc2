//! Moves, positions and games as text: written in one exact form, read as people type them.

mod marks;
mod names;
mod pgn;
mod place;
mod read_move;
mod read_position;
mod readings;
mod score;
#[cfg(test)]
mod tests;
mod wording;
mod write_move;
mod write_position;

pub(crate) use marks::glyph_text;
pub(crate) use names::{read_cell, read_piece};
pub(crate) use pgn::{GameFile, Given, play_moves, write_game};
pub(crate) use read_move::read_move;
pub(crate) use read_position::read_position;
pub(crate) use score::score;
pub(crate) use wording::{describe_outcome, describe_piece, describe_state, explain_refusal};
pub(crate) use write_move::{Style, cell_name, display, machine};
pub(crate) use write_position::write_position;
