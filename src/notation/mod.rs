//! Moves, positions and games as text: written in one exact form, and read as people type them.
//!
//! `docs/notation.md` lists everything that is read and written. A move has three forms:
//!
//! | form | example | use |
//! | --- | --- | --- |
//! | machine form | `Bc1Ec1` | scripts and files; it is ASCII, and depends on no setting |
//! | display form | `Q βc1–εc1†` | people; it follows the variant and the player's settings |
//! | SAN, the standard algebraic notation of chess | `Nxf3` | files of two players on a flat board |
//!
//! A cell's name is its level, file and rank: `Bc1` is the square c1 on level B, the second of the
//! boards that lie above one another.
//!
//! | module | job |
//! | --- | --- |
//! | `names` | parses the names of pieces, levels and cells |
//! | `marks` | parses what surrounds a move: its number, check marks and annotation glyphs |
//! | `readings` | lists what a move's text could mean, without looking at a position |
//! | `read_move` | finds the legal move that fits those readings, or says why there is none |
//! | `write_move` | writes a move in each of the three forms |
//! | `read_position`, `write_position` | a position as a list of pieces |
//! | `fen` | a position as FEN or EPD |
//! | `score` | a result in numbers, such as `1-0` |
//! | `pgn` | game files |
//! | `letter` | a correspondence game as a few lines for mail or chat |
//! | `wording` | sentences about illegal moves, results and the state of a game |
//! | `place` | the line and column of an error |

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
    StartOptions, TooLarge, VariantCache, Viewpoint, WrittenGames, check_changed_notes, check_limits,
    play_moves, read_game_file_bytes, score_of_line, tag, with_autosave_source, write_game,
};
pub use read_move::MoveError;
pub(crate) use read_move::read_move;
pub use read_position::PositionError;
pub(crate) use read_position::{read_position, read_setup};
pub(crate) use score::score_text;
pub(crate) use wording::{
    Ending, describe_action, describe_ending, describe_node, describe_outcome, describe_piece,
    describe_state, explain_illegal_move,
};
pub(crate) use write_move::{NotationStyle, cell_name, display_text, machine_text};
pub(crate) use write_position::write_position;
