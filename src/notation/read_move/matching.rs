//! Compares the readings of a text with the legal moves, and ranks the matches.
//!
//! Different readings may match different moves. `bxc3` is a capture by the b-pawn, but also one by a
//! bishop whose letter was typed small. [`Looseness`] ranks the readings, so that the bishop's move is
//! taken only if the pawn's is illegal.
//!
//! A *plate* is one of the named boards of Tri-D chess, such as `W` or `N`.

use super::Resolver;
use crate::notation::names;
use crate::notation::readings::{Reading, Separator};
use crate::rules::{Cell, Move, Origin};

/// How far a reading strays from the forms that this program writes. The strictest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Looseness {
    /// The full display form, or any form with both cells whole: `Q Bc1–Cc2`.
    Full,
    /// The short form, which gives a part of the origin or none: `Q Cc2`.
    Short,
    /// The full form with some letter in the wrong case: `qbc1-cc2`.
    MiscasedFull,
    /// The short form with some letter in the wrong case: `qcc2`.
    MiscasedShort,
    /// A last resort, such as a quiet move that is written like a capture, or a pawn that is known only
    /// by the level that it leaves.
    Doubtful,
}

impl Resolver<'_> {
    /// Returns the legal moves that match with the least looseness, or no move if none matches at all.
    pub(super) fn best_matching_moves(&self, readings: &[Reading]) -> Vec<Move> {
        let mut best_moves = Vec::new();
        let mut best_looseness = Looseness::Doubtful;
        for &mv in &self.legal_moves {
            let matches = readings.iter().filter_map(|reading| self.match_move(reading, mv));
            let Some(looseness) = matches.min() else { continue };

            if looseness < best_looseness {
                best_looseness = looseness;
                best_moves.clear();
            }
            if looseness == best_looseness {
                best_moves.push(mv);
            }
        }
        best_moves
    }

    /// Returns how loosely `reading` describes `mv`, or `None` if it does not describe that move.
    fn match_move(&self, reading: &Reading, mv: Move) -> Option<Looseness> {
        let matches_cells = self.matches_origin(reading, mv.from())
            && self.matches_destination(reading, self.position.target(mv), mv.to());
        if !matches_cells {
            return None;
        }

        let captured_kind = self.position.captured_by(mv).map(|piece| piece.kind);
        let matches_promotion = reading.promotion.is_none_or(|kind| mv.promotion() == Some(kind));
        let matches_victim = reading.victim.is_none_or(|kind| captured_kind == Some(kind));
        if !matches_promotion || !matches_victim {
            return None;
        }

        // In Tri-D chess, `Na4W` is a knight's move or none. Only where the plate N is needed to tell two
        // pawns apart can it be the move of a pawn from that plate.
        if reading.is_pawn_named_by_plate()
            && self.is_origin_plate_also_piece(reading)
            && !self.has_rival_pawn(mv)
        {
            return None;
        }

        if implies_capture(reading) && captured_kind.is_none() {
            return Some(Looseness::Doubtful);
        }
        Some(self.looseness(reading))
    }

    /// Returns whether `origin`, and the piece that would move from it, agree with `reading`.
    pub(super) fn matches_origin(&self, reading: &Reading, origin: Origin) -> bool {
        let matches_place = match origin {
            Origin::Cell(cell) => !reading.is_placement() && reading.from.matches(self.board(), cell),
            Origin::Reserve(_) => reading.is_placement(),
            Origin::Platform(_) => false,
        };
        if !matches_place {
            return false;
        }

        match reading.piece {
            Some(kind) => self.position.moving_piece(origin).is_some_and(|piece| piece.kind == kind),
            // Any piece may go without its letter before a whole square. Otherwise only a pawn may.
            None => reading.from.has_square() || self.is_pawn(origin),
        }
    }

    /// Returns whether the destination of `reading` agrees with a move that goes to `target` and ends on
    /// `end`.
    ///
    /// The two cells differ only after a transfer, by which a piece of Alice Chess passes on to the other
    /// level. Then either cell may be named: `Ae2Be4` or `Ae2-e4`.
    pub(super) fn matches_destination(&self, reading: &Reading, target: Cell, end: Cell) -> bool {
        let destination = reading.completed_destination();
        if destination.matches(self.board(), end) {
            return true;
        }

        // If only the destination has a level, that is the level where the piece ends.
        let names_final_level = reading.to.level.is_some() && reading.from.level.is_none();
        target != end && !names_final_level && destination.matches(self.board(), target)
    }

    /// Returns how far `reading` strays from the forms that this program writes.
    pub(super) fn looseness(&self, reading: &Reading) -> Looseness {
        if self.is_full_form(reading) {
            return if reading.is_miscased { Looseness::MiscasedFull } else { Looseness::Full };
        }
        if self.is_doubtful_pawn_move(reading) {
            return Looseness::Doubtful;
        }

        // `bc3` is as likely to be `Bc3` in small letters as `bxc3` without its sign, so both rank alike.
        let is_pawn_capture_without_sign =
            reading.piece.is_none() && reading.from.is_only_file() && reading.separator == Separator::Absent;
        if reading.is_miscased || is_pawn_capture_without_sign {
            Looseness::MiscasedShort
        } else {
            Looseness::Short
        }
    }

    /// Returns whether `reading` has a whole origin, and as much of the destination as the display form.
    fn is_full_form(&self, reading: &Reading) -> bool {
        let board = self.board();
        let Some(origin) = reading.from.to_cell(board) else { return false };
        if reading.to.to_cell(board).is_some() || reading.piece.is_some() {
            return true;
        }

        // With neither a piece nor a second level, `Bb2–b3` is the full form only of a pawn's move, and
        // only in a variant that labels its levels with Latin letters.
        let has_latin_labels = board.level_label(0) == "A";
        has_latin_labels && self.is_pawn(Origin::Cell(origin))
    }

    /// Returns whether `reading` is a pawn's move in a form so unusual that any other reading comes first.
    fn is_doubtful_pawn_move(&self, reading: &Reading) -> bool {
        if reading.piece.is_some() {
            return false;
        }
        if reading.from.is_only_level() || reading.from.is_only_plate() {
            return true;
        }

        // A game with a transfer is written without levels, so `Ac4` is a pawn's move to level A only if
        // nothing else fits.
        let is_lone_cell_with_level =
            reading.from.is_empty() && reading.to.level.is_some() && !reading.is_placement();
        is_lone_cell_with_level && self.variant().has_transfer()
    }

    /// Returns whether the name of the origin's plate is also a piece's letter, as is `N` in Tri-D chess.
    fn is_origin_plate_also_piece(&self, reading: &Reading) -> bool {
        let Some(plate) = reading.from.plate else { return false };
        let plate_name = &self.board().plate(plate).name;
        names::parse_piece(self.variant(), plate_name).is_some_and(|piece| piece.rest.is_empty())
    }

    /// Returns whether a pawn on the same square of another plate can move to the same cell as `mv`.
    fn has_rival_pawn(&self, mv: Move) -> bool {
        let square_name = |origin: Origin| origin.cell().map(|cell| self.board().square_name(cell));
        self.legal_moves.iter().any(|other| {
            other.to() == mv.to()
                && other.from() != mv.from()
                && self.is_pawn(other.from())
                && square_name(other.from()) == square_name(mv.from())
        })
    }
}

/// Returns whether `reading` is a short form that only a capture has: `Nxb4`, or a pawn's `de6`.
///
/// After a whole square the sign of a capture does not count, since the move is clear without it.
fn implies_capture(reading: &Reading) -> bool {
    let from = reading.from;
    if from.has_square() {
        return false;
    }
    let is_pawn_named_by_file =
        reading.piece.is_none() && from.file.is_some() && from.level.is_none() && from.plate.is_none();
    reading.separator == Separator::Capture || is_pawn_named_by_file
}
