//! Moves, positions and games as text: written in one exact form, read as people type them.

mod fen;
mod letter;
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

pub(crate) use fen::{is_fen, write_fen};
pub(crate) use letter::{has_letter, read_letter, write_letter};
pub(crate) use marks::glyph_text;
pub(crate) use names::{read_cell, read_piece};
pub(crate) use pgn::{
    FileError, GameError, GameFile, GameReport, GameSummary, MAX_COMMENT_CHARS, NewFile, SpliceError,
    StartOptions, TooLarge, VariantCache, Viewpoint, Written, check_changed_notes, check_limits, play_moves,
    read_bytes, result, tag, with_autosave_source, write_game,
};
pub use read_move::MoveError;
pub(crate) use read_move::read_move;
pub use read_position::PositionError;
pub(crate) use read_position::{read_position, read_setup};
pub(crate) use score::score;
pub(crate) use wording::{
    describe_action, describe_ending, describe_node, describe_outcome, describe_piece, describe_state,
    explain_illegal_move,
};
pub(crate) use write_move::{Style, cell_name, display, machine};
pub(crate) use write_position::write_position;
