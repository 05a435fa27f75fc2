//! Reads a position from a list of pieces, or hands it to the `fen` module if it is FEN.
//!
//! ```text
//! White: K γc3, Q βc3, P αa2. Black: K αc3. Black to move.
//! ```
//!
//! The lists of Popeye (a solver of problems), of Zillions (a player of variants) and of problem books
//! are read too, in English or German. The text first becomes a [`Setup`], which may hold any nonsense.
//! The rules then check that and make a [`Position`] of it.
//!
//! | file | job |
//! | --- | --- |
//! | `cursor` | takes phrases, numbers and cells from the front of the text |
//! | `list_reader` | reads the list statement by statement |
//! | `piece_entry` | reads one piece on its cell |
//! | `letter_usage` | infers from the whole list what its letters mean |
//! | `playable` | checks the setup, and finds the pawn for an en passant cell |
//! | `error` | says what is wrong and where |

mod cursor;
mod error;
mod letter_usage;
mod list_reader;
mod piece_entry;
mod playable;

pub use error::PositionError;
pub(super) use playable::en_passant_rights_over;

use std::sync::Arc;

use list_reader::read_piece_list;
use playable::playable_position;

use super::fen::{is_fen, read_fen};
use crate::rules::{Cell, Position, Setup, Variant};

/// The greatest length of a position's text, in units of 1024 bytes.
const MAX_KILOBYTES: usize = 256;

/// What a text says about a position, whether or not that can be played.
struct UncheckedPosition {
    setup: Setup,
    /// The en passant cells for which the text does not say which pawn has just stepped over them.
    skipped_cells: Vec<Cell>,
}

/// Reads a playable position from a list of pieces, such as `White: Ke1 Qd1. Black: Ke8.`, or from FEN.
pub(crate) fn read_position(variant: &Arc<Variant>, text: &str) -> Result<Position, PositionError> {
    let unchecked = read_unchecked(variant, text)?;
    playable_position(variant, unchecked).map_err(PositionError::in_whole_text)
}

/// Reads a list of pieces or FEN without checking that it can be played, so that it may lack kings.
///
/// An en passant cell that the text gives without its pawn is left out.
pub(crate) fn read_setup(variant: &Arc<Variant>, text: &str) -> Result<Setup, PositionError> {
    Ok(read_unchecked(variant, text)?.setup)
}

/// Reads `text` as FEN if it looks like that, and else as a list of pieces.
fn read_unchecked(variant: &Arc<Variant>, text: &str) -> Result<UncheckedPosition, PositionError> {
    if text.len() > MAX_KILOBYTES * 1024 {
        let reason = format!("a position may be at most {MAX_KILOBYTES} KB long");
        return Err(PositionError::in_whole_text(reason));
    }
    if is_fen(text) {
        let fen = read_fen(variant, text)?;
        let skipped_cells = fen.skipped_cell.into_iter().collect();
        return Ok(UncheckedPosition { setup: fen.setup, skipped_cells });
    }
    read_piece_list(variant, text)
}
