//! Explains why a text fits no legal move, or several.
//!
//! For an illegal move, this guesses which piece and which cell the writer had in mind, and asks the
//! rules what forbids that. So `Aa1Aa3` is answered with "the pawn on Aa2 is in the way".

use super::Resolver;
use crate::notation::names;
use crate::notation::readings::Reading;
use crate::notation::wording::explain_illegal_move;
use crate::notation::write_move::{DestinationLevel, NotationStyle, long_form, machine_text, portable_text};
use crate::rules::{Cell, IllegalMove, Kind, Modality, Move, Origin};

/// The most moves that the message about an ambiguous text names. Any others are only counted.
const MAX_CANDIDATES_SHOWN: usize = 12;

/// Why a move is refused. Each variant holds words for people, which may change in any release.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text does not have the form of a move on this board.
    #[error("not a move: {0}")]
    Malformed(String),
    /// The text describes a move, but the position does not allow it.
    #[error("illegal: {0}")]
    Illegal(String),
    /// The text fits several legal moves equally well.
    #[error("ambiguous: it could be {0}")]
    Ambiguous(String),
}

/// A move that the writer may have had in mind, legal or not.
#[derive(Clone, Copy)]
struct Attempt {
    from: Origin,
    /// The cell that the piece moves to, before any transfer to another level.
    target: Cell,
}

impl Resolver<'_> {
    /// Returns the error for a text that fits all of `moves`. It names each in display and machine form.
    pub(in crate::notation) fn ambiguity_error(&self, moves: &[Move]) -> MoveError {
        let mut candidates = Vec::new();
        for &mv in moves.iter().take(MAX_CANDIDATES_SHOWN) {
            let for_people = long_form(self.position, mv, NotationStyle::default(), DestinationLevel::Always);
            let for_programs = machine_text(self.variant(), mv);
            candidates.push(format!("{for_people} ({for_programs})"));
        }
        if moves.len() > MAX_CANDIDATES_SHOWN {
            candidates.push(format!("{} more", moves.len() - MAX_CANDIDATES_SHOWN));
        }
        MoveError::Ambiguous(candidates.join(" or "))
    }

    /// Returns the error that puts a reason from the rules into words.
    pub(super) fn illegal_move_error(&self, reason: IllegalMove) -> MoveError {
        MoveError::Illegal(explain_illegal_move(self.position, reason, NotationStyle::default()))
    }

    /// Returns the error for a text none of whose `readings` fits a legal move.
    pub(super) fn no_match_error(&self, mut readings: Vec<Reading>) -> MoveError {
        let Some(least_looseness) = readings.iter().map(|reading| self.looseness(reading)).min() else {
            return self.malformed_error();
        };
        if self.legal_moves.is_empty() {
            return self.illegal_move_error(IllegalMove::GameOver);
        }

        // Only the strictest readings are likely to be what the writer meant.
        readings.retain(|reading| self.looseness(reading) == least_looseness);
        for reading in &readings {
            if let Some(error) = self.explain_reading(reading) {
                return error;
            }
        }
        self.no_such_piece_error(&readings)
    }

    /// Returns the error for a text that has no reading at all, with a legal move as an example.
    fn malformed_error(&self) -> MoveError {
        let cell_range = names::describe_cell_range(self.board());
        let Some(&first_move) = self.legal_moves.first() else {
            return MoveError::Malformed(cell_range);
        };
        let example = portable_text(self, first_move);
        MoveError::Malformed(format!("write one like `{example}`; {cell_range}"))
    }

    /// Returns the error of last resort: "White has no bishop or pawn that can make this move".
    fn no_such_piece_error(&self, readings: &[Reading]) -> MoveError {
        let variant = self.variant();
        let mut piece_names: Vec<&str> = Vec::new();
        for reading in readings {
            match self.named_kind_or_pawn(reading) {
                Some(kind) => piece_names.push(&variant.piece(kind).name),
                None => piece_names.push("pawn"),
            }
        }
        piece_names.sort_unstable();
        piece_names.dedup();

        let player = variant.player_name(self.position.turn());
        MoveError::Illegal(format!("{player} has no {} that can make this move", piece_names.join(" or ")))
    }

    /// Returns the kind that `reading` names, or the variant's pawn if it names none.
    fn named_kind_or_pawn(&self, reading: &Reading) -> Option<Kind> {
        reading.piece.or(names::default_pawn_kind(self.variant()))
    }

    /// Says what stops the move that `reading` describes, or returns `None` if no piece could be the one that
    /// was meant.
    fn explain_reading(&self, reading: &Reading) -> Option<MoveError> {
        if let Some(error) = self.wrong_piece_error(reading) {
            return Some(error);
        }

        let attempt = self.likeliest_attempt(reading)?;
        let error = match self.position.why_illegal(attempt.from, attempt.target) {
            Some(reason) => self.illegal_move_error(reason),
            None => MoveError::Illegal(self.describe_wrong_detail(reading, attempt)),
        };
        Some(error)
    }

    /// Returns the origin that `reading` gives in full: a whole cell, or the reserve for a placement.
    fn exact_origin(&self, reading: &Reading) -> Option<Origin> {
        if reading.is_placement() {
            self.named_kind_or_pawn(reading).map(Origin::Reserve)
        } else {
            reading.from.to_cell(self.board()).map(Origin::Cell)
        }
    }

    /// Returns an error if `reading` names both a piece and its cell, but another kind stands there.
    fn wrong_piece_error(&self, reading: &Reading) -> Option<MoveError> {
        let named_kind = reading.piece?;
        let cell = self.exact_origin(reading)?.cell()?;
        let actual_kind = self.position.piece_on(cell)?.kind;
        if actual_kind == named_kind {
            return None;
        }

        let cell_name = self.board().display_name(cell);
        let actual = &self.variant().piece(actual_kind).name;
        let named = &self.variant().piece(named_kind).name;
        Some(MoveError::Illegal(format!("{cell_name} holds the {actual}, and no {named}")))
    }

    /// Guesses the move that the writer had in mind: one that fits `reading`, and that its piece could
    /// make on an empty board.
    fn likeliest_attempt(&self, reading: &Reading) -> Option<Attempt> {
        let exact_origin = self.exact_origin(reading);
        let origins = match exact_origin {
            Some(origin) => vec![origin],
            None => self.matching_own_pieces(reading),
        };
        let targets = self.matching_targets(reading);

        let mut attempts = Vec::new();
        for &from in &origins {
            for &target in &targets {
                attempts.push(Attempt { from, target });
            }
        }

        // A pawn that could only capture there is hardly the one that was meant, so it sorts last.
        let within_reach = attempts.iter().copied().filter(|&attempt| self.is_within_reach(attempt));
        if let Some(attempt) = within_reach.min_by_key(|&attempt| self.confuses_move_and_capture(attempt)) {
            return Some(attempt);
        }

        // An origin that is given in full is what the writer meant, even if the target is out of reach.
        if exact_origin.is_some() { attempts.first().copied() } else { None }
    }

    /// Returns the origin of each piece of the player to move that agrees with `reading`.
    fn matching_own_pieces(&self, reading: &Reading) -> Vec<Origin> {
        let mut origins = Vec::new();
        for (cell, piece) in self.position.pieces() {
            let origin = Origin::Cell(cell);
            if piece.owner == self.position.turn() && self.matches_origin(reading, origin) {
                origins.push(origin);
            }
        }
        origins
    }

    /// Returns each cell that could be the target of the move that `reading` describes.
    fn matching_targets(&self, reading: &Reading) -> Vec<Cell> {
        let mut targets = Vec::new();
        for target in self.board().cells() {
            // A piece that is placed stays on its cell. One that moves may pass on to another level.
            let end = if reading.is_placement() { target } else { self.variant().after_transfer(target) };
            if self.matches_destination(reading, target, end) {
                targets.push(target);
            }
        }
        targets
    }

    /// Returns whether the piece stands on the board, and could reach the target on an empty board.
    fn is_within_reach(&self, attempt: Attempt) -> bool {
        let Some(cell) = attempt.from.cell() else { return false };
        let Some(piece) = self.position.moving_piece(attempt.from) else { return false };
        self.variant().reach(piece, cell, Modality::Both).contains(&attempt.target)
    }

    /// Returns whether the attempt moves where the piece can only capture, or the reverse.
    fn confuses_move_and_capture(&self, attempt: Attempt) -> bool {
        matches!(
            self.position.why_illegal(attempt.from, attempt.target),
            Some(IllegalMove::CapturesButCannotMove(_) | IllegalMove::MovesButCannotCapture(_))
        )
    }

    /// Says what is wrong with the promotion or the victim that `reading` names for a legal `attempt`.
    fn describe_wrong_detail(&self, reading: &Reading, attempt: Attempt) -> String {
        let variant = self.variant();
        let moves_of_piece = || self.legal_moves.iter().copied().filter(|mv| mv.from() == attempt.from);

        if let Some(kind) = reading.promotion {
            let promotes_on_target = moves_of_piece()
                .any(|mv| self.position.target(mv) == attempt.target && mv.promotion().is_some());
            if !promotes_on_target {
                return "this move is no promotion".into();
            }

            let can_become_kind = moves_of_piece().any(|mv| mv.promotion() == Some(kind));
            if !can_become_kind {
                return format!("no pawn may become the {}", variant.piece(kind).name);
            }
        }

        match reading.victim {
            Some(kind) => format!("this move takes no {}", variant.piece(kind).name),
            None => "no legal move fits it".into(),
        }
    }
}
