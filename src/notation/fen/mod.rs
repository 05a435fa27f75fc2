//! Reads and writes positions as FEN (Forsyth–Edwards notation), and reads its relative EPD.
//!
//! A flat board has the standard form. Its fields are the pieces from the last rank to the first, the
//! player to move, the castling rights, the en passant cell, the number of quiet turns and the move number:
//!
//! ```text
//! 4k3/8/8/8/8/8/8/4K2R w K - 0 1
//! ```
//!
//! A stack of levels has the form used by 3dChessEngine, a program by jmsader. The levels run from the lowest
//! and are parted by `|`, and the ranks of each run from the first:
//!
//! ```text
//! K4/5/5/5/5|5/5/5/5/5|5/5/2Q2/5/5|5/5/5/5/5|5/5/5/5/4k w 0 1
//! ```
//!
//! | file | job |
//! | --- | --- |
//! | `fields` | cuts a FEN into its fields |
//! | `read` | reads the fields in their order |
//! | `placement` | reads the first field, which has the pieces |
//! | `epd` | reads the operations that EPD has in place of the two numbers |
//! | `castling` | names the castling rights, for both reading and writing |
//! | `write` | writes a position |

mod castling;
mod epd;
mod fields;
mod placement;
mod read;
mod write;

pub(super) use read::{fen_warning, read_fen};
pub(crate) use write::write_fen;

use fields::Fields;

use super::names::{STACK_AXIS, strip_prefix_any_case};
use crate::rules::{Board, Cell, Player, Variant};

/// The number of ranks in ordinary chess.
const CHESS_RANKS: usize = 8;

/// Returns whether a text is meant as FEN, rather than as a list of pieces or a game.
///
/// Only the first word is looked at, and the FEN need not be valid.
pub(crate) fn is_fen(text: &str) -> bool {
    let Some(first_word) = Fields::new(text).peek() else { return false };

    // The slash of the result `1/2` parts no ranks.
    let slashes_in_result = if first_word.starts_with("1/2") { 1 } else { 0 };
    let has_several_rows = first_word.matches(['/', '|']).count() > slashes_in_result;

    // These signs belong to a move, a heading, a move number, a comment or a tag, and never to a FEN's first
    // field.
    let has_other_notation = first_word.contains(['-', ':', '.', '{']) || first_word.starts_with('[');
    let starts_with_player =
        Player::ALL.iter().any(|player| strip_prefix_any_case(first_word, player.name()).is_some());

    has_several_rows && !has_other_notation && !starts_with_player
}

/// Returns whether a text is FEN with one level of eight ranks, as in ordinary chess.
pub(super) fn is_chess_fen(text: &str) -> bool {
    let Some(placement) = Fields::new(text).peek() else { return false };
    is_fen(text) && !placement.contains('|') && placement.split('/').count() == CHESS_RANKS
}

/// Returns whether FEN can describe the variant's positions.
///
/// Its letters have two cases for two players, and its rows can only fill one whole box of cells.
fn supports_fen(variant: &Variant) -> bool {
    let board = &variant.board;
    let is_whole_box = board.patches() == 1 && board.extent(STACK_AXIS) == 1 && !board.has_missing_cells();
    variant.players().len() == 2 && is_whole_box && !variant.has_platforms()
}

/// A part of a FEN, and what is wrong with it.
struct FenFault<'a> {
    /// A slice of the text that is being read, so that the line and column can be found from it.
    part: &'a str,
    /// What is wrong, in words for the user.
    reason: String,
}

impl<'a> FenFault<'a> {
    fn new(part: &'a str, reason: impl Into<String>) -> FenFault<'a> {
        FenFault { part, reason: reason.into() }
    }
}

/// Returns the cell with these indices, each counted from 0, or `None` if it is off the board.
fn cell_at(board: &Board, level: usize, rank: usize, file: usize) -> Option<Cell> {
    // A board that has a FEN has only one stack of levels, and is a single patch: it is not glued together
    // from several grids.
    let patch = 0;
    let stack = 0;
    board.cell_at(patch, [file, rank, level, stack].map(|coordinate| coordinate as i32))
}

/// Returns a capital letter as it is for White, and as a small letter for Black.
fn letter_for_owner(owner: Player, capital: char) -> char {
    if owner == Player::White { capital } else { capital.to_ascii_lowercase() }
}

/// Returns Black for a small letter, and White for any other.
fn owner_of_letter(letter: char) -> Player {
    if letter.is_lowercase() { Player::Black } else { Player::White }
}
