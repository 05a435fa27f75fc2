//! Finds the one legal move that a text means, or says why there is none.
//!
//! Machine form, a castling and a platform's move are recognised directly. Any other text is cut into its
//! possible *readings*, the ways to take it as a piece, an origin and a destination. These are compared with
//! every legal move. The move that fits the strictest reading is taken, and two that fit equally well are an
//! error.
//!
//! | file | job |
//! | --- | --- |
//! | `matching` | compares a reading with a move, and ranks the readings by strictness |
//! | `castling` | resolves `O-O` and `O-O-O` |
//! | `platform` | resolves the move of a platform, such as `QL1–QL3` |
//! | `errors` | explains why a text fits no legal move, or several |

mod castling;
mod errors;
mod matching;
mod platform;

pub(super) use castling::castling_wing;
pub use errors::MoveError;

use super::marks::{skip_move_numbers, split_suffixes};
use super::names::is_blank;
use super::readings::{self, MachineForm};
use crate::rules::{Board, Move, Origin, Position, Variant};

/// The greatest length of a move's text, in bytes. The longest spelling of any move is well within it.
pub(super) const MAX_MOVE_LENGTH: usize = 120;

/// Reads a move in any form, with or without its number and marks: `Bc1Ec1`, `1. Q βc1–εc1†` or `QEc1!`.
pub(crate) fn read_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    Resolver::new(position).resolve(text)
}

/// Turns texts into moves of one position, whose legal moves it generates only once.
pub(super) struct Resolver<'a> {
    pub position: &'a Position,
    legal_moves: Vec<Move>,
    /// Whether the writer is known to give pieces capitals, so that `bxc3` is never a bishop's move.
    pub pieces_have_capitals: bool,
}

impl<'a> Resolver<'a> {
    /// Creates a resolver that accepts a piece's letter in either case.
    pub(super) fn new(position: &'a Position) -> Resolver<'a> {
        Resolver { position, legal_moves: position.legal_moves(), pieces_have_capitals: false }
    }

    /// Returns the legal moves of the position.
    pub(super) fn legal_moves(&self) -> &[Move] {
        &self.legal_moves
    }

    /// Returns the one legal move that `text` means. A move number, marks and glyphs are ignored.
    pub(super) fn resolve(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim_matches(is_blank);
        if text.len() > MAX_MOVE_LENGTH {
            return Err(MoveError::Malformed(format!("it is longer than {MAX_MOVE_LENGTH} bytes")));
        }
        let text = skip_move_numbers(text, self.board().has_numbered_levels());
        let (text, _glyphs) = split_suffixes(text);

        let variant = self.variant();
        if let Some((move_text, final_level)) = readings::split_final_level(variant, text) {
            return self.resolve_ending_on_level(move_text, final_level);
        }
        // An illegal move in machine form goes on to the general case, which explains what is wrong.
        if let Some(form) = readings::read_machine_form(variant, text)
            && let Some(mv) = self.find_exact_move(&form)
        {
            return Ok(mv);
        }
        if let Some(wing) = readings::read_castling(text) {
            return self.resolve_castling(wing);
        }
        if let Some(reading) = readings::read_platform_move(variant, text) {
            return self.resolve_platform_move(&reading);
        }
        self.resolve_by_readings(text)
    }

    /// Resolves the `Nf3` of `Nf3/B`, and checks that the piece ends on the level that was named.
    fn resolve_ending_on_level(&self, text: &str, final_level: usize) -> Result<Move, MoveError> {
        let mv = self.resolve(text)?;
        if self.board().coordinates(mv.to()).level() != final_level {
            let end = self.board().display_name(mv.to());
            return Err(MoveError::Illegal(format!("this move ends on {end}")));
        }
        Ok(mv)
    }

    /// Returns the legal move that has exactly the origin, destination and promotion of `form`.
    fn find_exact_move(&self, form: &MachineForm) -> Option<Move> {
        let is_named =
            |mv: &Move| mv.from() == form.from && mv.to() == form.to && mv.promotion() == form.promotion;
        self.legal_moves.iter().copied().find(is_named)
    }

    /// Resolves a text of no special form, by comparing all its readings with all legal moves.
    fn resolve_by_readings(&self, text: &str) -> Result<Move, MoveError> {
        let mut readings = readings::all_readings(self.variant(), text);
        if self.pieces_have_capitals {
            readings.retain(|reading| !reading.takes_file_as_piece);
        }

        let moves = self.best_matching_moves(&readings);
        match moves[..] {
            [] => Err(self.no_match_error(readings)),
            [mv] => Ok(mv),
            _ => Err(self.ambiguity_error(&moves)),
        }
    }

    fn variant(&self) -> &Variant {
        self.position.variant()
    }

    fn board(&self) -> &Board {
        &self.variant().board
    }

    /// Returns whether the piece that would move from `origin` is a pawn.
    fn is_pawn(&self, origin: Origin) -> bool {
        self.position.moving_piece(origin).is_some_and(|piece| self.variant().piece(piece.kind).is_pawn)
    }
}
