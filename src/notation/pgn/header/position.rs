//! Setting up a game's first position from its `Position` or `FEN` tag, or from the caller's `--position`.

use std::sync::Arc;

use super::{Header, StartOptions, Tag};
use crate::notation::fen::{fen_warning, is_fen, write_fen};
use crate::notation::pgn::report::PgnFault;
use crate::notation::pgn::tag;
use crate::notation::{PositionError, read_position};
use crate::rules::{Position, Variant};

impl Header {
    /// Returns the position from which the game starts. That is the variant's usual start if none is given.
    ///
    /// A `Position` tag is preferred to a `FEN` tag. Fails if both a tag and the caller give a position.
    pub(super) fn first_position(
        &self,
        variant: &Arc<Variant>,
        start_options: &StartOptions,
    ) -> Result<Position, PgnFault> {
        let position_tag = self.find_tag(tag::POSITION).or(self.find_tag(tag::FEN));

        match (position_tag, &start_options.position) {
            (None, None) => Ok(Position::start(variant)),
            (None, Some(requested_position)) => read_requested_position(variant, requested_position),
            (Some(position_tag), None) => read_position_tag(variant, position_tag),
            (Some(position_tag), Some(_)) => {
                let reason = "the file has a position, so `--position` cannot be given";
                Err(PgnFault::new(&position_tag.value_span, reason))
            }
        }
    }

    /// Returns a warning if the tags say something about the first position that does not hold for `start`,
    /// the position from which the game does start.
    pub(in crate::notation::pgn) fn position_warning(
        &self,
        start: &Position,
        start_options: &StartOptions,
    ) -> Option<PgnFault> {
        let has_position_tag = self.find_tag(tag::POSITION).is_some();

        let Some(fen) = self.value(tag::FEN) else {
            let announces_fen = self.value(tag::SET_UP) == Some("1");
            if announces_fen && !has_position_tag && start_options.position.is_none() {
                let reason = "there is no `FEN` tag, so the game starts as usual";
                return Some(self.fault_in_tag(tag::SET_UP, reason));
            }
            return None;
        };

        if !has_position_tag {
            // The game starts from the FEN, but without any castling or en passant that is impossible there.
            let reason = fen_warning(start.variant(), fen)?;
            return Some(self.fault_in_tag(tag::FEN, reason));
        }

        if !fen_describes(fen, start) {
            let reason = "the `Position` tag says otherwise, and the game starts from that";
            return Some(self.fault_in_tag(tag::FEN, reason));
        }
        None
    }
}

/// Reads the position that the caller has given with `--position`.
fn read_requested_position(variant: &Arc<Variant>, text: &str) -> Result<Position, PgnFault> {
    read_position(variant, text).map_err(|error| {
        // An error with a place begins with its line and column, which follow the option's name without a
        // space: `--position:1:8`.
        let separator = if error.faulty_part.is_some() { ":" } else { ": " };
        PgnFault::in_whole_game(format!("--position{separator}{error}"))
    })
}

/// Reads the position in a `Position` or `FEN` tag.
fn read_position_tag(variant: &Arc<Variant>, position_tag: &Tag) -> Result<Position, PgnFault> {
    if position_tag.has_name(tag::FEN) && !is_fen(&position_tag.value) {
        let reason = "this is no FEN, whose ranks are parted by `/`";
        return Err(PgnFault::new(&position_tag.value_span, reason));
    }
    read_position(variant, &position_tag.value).map_err(|error| locate_position_error(position_tag, error))
}

/// Returns a fault that points at the faulty part of a tag's position, or else at the tag's whole value.
fn locate_position_error(position_tag: &Tag, error: PositionError) -> PgnFault {
    let value_span = &position_tag.value_span;

    // Escapes shift the offsets, so that a place in the restored value cannot be found in the game's text.
    let has_escapes = position_tag.value.len() != value_span.len();

    if !has_escapes && let Some((span_in_value, ..)) = &error.faulty_part {
        let span = value_span.start + span_in_value.start..value_span.start + span_in_value.end;
        return PgnFault::new(&span, error.reason);
    }
    PgnFault::new(value_span, error)
}

/// Whether `fen` is what the program writes for a position, or else reads back as exactly that position.
fn fen_describes(fen: &str, position: &Position) -> bool {
    if write_fen(position).as_deref() == Some(fen) {
        return true;
    }
    read_position(position.variant(), fen).is_ok_and(|described| described == *position)
}
