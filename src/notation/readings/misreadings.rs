//! Rules out the readings of a move's text that its writer would not have meant.
//!
//! One letter can be a piece, a level, a file or a plate (a named board of Tri-D chess), and either case
//! is accepted. Without these rules, a text whose move is illegal could be taken for some other, legal
//! move: `Cc3` for a move of the c-pawn on another level, say. It must be refused instead.

use super::{Reading, Separator, read_level, usually_omits_levels};
use crate::notation::names::{self, skip_blanks};
use crate::rules::{Board, Variant};

/// A move's text, and the parts of it that one reading takes for the piece and for the origin.
pub(super) struct Spelling<'a> {
    /// The text of the whole move.
    pub whole: &'a str,
    /// The piece with any blanks after it. It is empty if the reading has no piece.
    pub piece: &'a str,
    /// The origin. It is empty if the reading has none.
    pub origin: &'a str,
}

/// Returns whether `reading` takes some letter of its piece or its origin for the wrong thing.
pub(super) fn is_misreading(variant: &Variant, reading: &Reading, spelling: &Spelling) -> bool {
    is_piece_really_file(reading)
        || is_piece_really_level(variant, reading, spelling)
        || is_origin_misread(variant, reading, spelling)
}

/// Returns whether the piece is rather the file of the origin: `b2b3` is no bishop's move from the
/// second rank.
fn is_piece_really_file(reading: &Reading) -> bool {
    reading.takes_file_as_piece && reading.from.file.is_none() && reading.from.rank.is_some()
}

/// Returns whether the piece is rather the level of the cell that follows it.
fn is_piece_really_level(variant: &Variant, reading: &Reading, spelling: &Spelling) -> bool {
    if reading.from.level.is_some() {
        return false;
    }
    let Some(level) = read_level(&variant.board, spelling.piece) else { return false };
    let Some(letter) = spelling.piece.chars().next() else { return false };

    // `Bb2–Cb2` starts on level B, since nobody gives the level of the second cell alone.
    if reading.to.level.is_some() {
        return reading.from.has_square();
    }

    // `Dc3` is a cell, and no move of the German queen.
    if names::kind_for_german_letter(variant, letter).is_some() {
        return true;
    }

    // `Bb2–b3` starts on level B if the variant itself labels that level so, and writes levels in moves.
    let is_variants_label = variant.board.level_label(level).starts_with(letter.to_ascii_uppercase());
    reading.from.has_square() && is_variants_label && !variant.has_transfer()
}

/// Returns whether some letter or number of the origin is taken for the wrong thing.
fn is_origin_misread(variant: &Variant, reading: &Reading, spelling: &Spelling) -> bool {
    let board = &variant.board;
    let is_named_by_plate = reading.from.plate.is_some() && !reading.from.has_square();
    if is_named_by_plate {
        return is_plate_misread(board, reading, spelling);
    }

    if is_level_really_plate(board, reading, spelling) || is_level_really_piece(variant, reading, spelling) {
        return true;
    }

    match reading.from.file {
        Some(file) => {
            is_file_really_level(variant, reading, file)
                || is_file_really_piece(variant, reading, file, spelling)
        }
        None => is_rank_really_level(board, reading) || is_level_really_file(spelling),
    }
}

/// Returns whether an origin's plate is implausible, because the destination is not written with one.
///
/// The `B` of `NBc5N` is a plate, like the `N` at its end. The `B` of `NBc5` is a level.
fn is_plate_misread(board: &Board, reading: &Reading, spelling: &Spelling) -> bool {
    if reading.to.plate.is_some() {
        return false;
    }
    reading.to.level.is_some() || read_level(board, spelling.origin).is_some()
}

/// Returns whether the origin's level is rather a plate, because the destination is written with one:
/// the `B` of `NBc5N`.
fn is_level_really_plate(board: &Board, reading: &Reading, spelling: &Spelling) -> bool {
    if reading.from.level.is_none() || reading.to.plate.is_none() {
        return false;
    }
    let spells_level = read_level(board, spelling.origin).is_some();
    let spells_plate =
        names::parse_plate(board, spelling.origin).is_some_and(|(_, rest)| skip_blanks(rest).is_empty());
    spells_level && spells_plate
}

/// Returns whether the origin's level is rather a piece: `BxCc3` and `BeCe2` are moves of a bishop, and
/// not of a pawn on level B.
fn is_level_really_piece(variant: &Variant, reading: &Reading, spelling: &Spelling) -> bool {
    let is_level_without_square = reading.from.level.is_some() && !reading.from.has_square();
    reading.piece.is_none()
        && is_level_without_square
        && names::parse_piece(variant, spelling.origin).is_some()
}

/// Returns whether the origin's rank is rather the destination's numbered level: the `2` of `N2g3`.
fn is_rank_really_level(board: &Board, reading: &Reading) -> bool {
    board.has_numbered_levels() && reading.from.rank.is_some() && touches_destination_square(reading)
}

/// Returns whether an origin that is read without a file has a single small letter.
///
/// The `a` of `axb5` is always a file and never level A, even if the board lacks that file.
fn is_level_really_file(spelling: &Spelling) -> bool {
    let letters = spelling.origin.trim_end_matches(|c: char| c.is_ascii_digit());
    matches!(letters.as_bytes(), [b'a'..=b'z'])
}

/// Returns whether the origin's `file` is rather the destination's level, as is the letter before the
/// square in `Cc3` and `qcc3`.
fn is_file_really_level(variant: &Variant, reading: &Reading, file: char) -> bool {
    if reading.from.rank.is_some() || !touches_destination_square(reading) {
        return false;
    }

    let mut buffer = [0; 4];
    let file_text = file.encode_utf8(&mut buffer);
    if read_level(&variant.board, file_text).is_none() {
        return false;
    }

    // In the right case the letter stays a file after a piece, as in `Nbd2`, and in a game with a
    // transfer, which is written without levels.
    let is_pawn_move_with_levels = reading.piece.is_none() && !variant.has_transfer();
    reading.is_miscased || is_pawn_move_with_levels
}

/// Returns whether the origin's `file` is rather a piece, because it is a capital among small letters.
///
/// `Dxe4` and `B2b3` name pieces. `E2-e4` and `DXE4` may be no more than files in capitals.
fn is_file_really_piece(variant: &Variant, reading: &Reading, file: char, spelling: &Spelling) -> bool {
    let origin_up_to_file = spelling.origin.trim_end_matches(|c: char| !c.is_alphabetic());
    let is_file_capital = origin_up_to_file.ends_with(char::is_uppercase);
    // Even those who write in capitals may mark a capture with a small `x`.
    let has_small_letters = spelling.whole.contains(|c: char| c.is_ascii_lowercase() && c != 'x');
    if !is_file_capital || !has_small_letters {
        return false;
    }

    let is_whole_cell = reading.from.to_cell(&variant.board).is_some();
    let can_be_piece =
        reading.from.level.is_none() && variant.kind_with_letter(file.to_ascii_uppercase()).is_some();
    !is_whole_cell || can_be_piece
}

/// Returns whether neither a separator nor a level is read between the origin and the destination's
/// square, so that the end of the origin could be that level.
fn touches_destination_square(reading: &Reading) -> bool {
    reading.separator == Separator::Absent && reading.to.level.is_none()
}

/// Returns whether a victim's text is also a level, as is the `B` of `Q×Bc3`. If the destination has no
/// other level, that is what it means.
pub(super) fn is_victim_really_level(board: &Board, victim_text: &str) -> bool {
    read_level(board, victim_text).is_some()
}

/// Returns whether a destination's text starts with a small letter that could be parsed as a level, but
/// is meant as the origin's file.
///
/// Where games are written without levels, the `a` of `Rad1` is a file. `first_half` is the reading of
/// all that stands before the destination.
pub(super) fn starts_with_file_like_level(
    variant: &Variant,
    first_half: &Reading,
    destination_text: &str,
) -> bool {
    let board = &variant.board;
    let is_written_without_levels = board.levels() == 1 || usually_omits_levels(variant);
    if !is_written_without_levels || first_half.from.level.is_some() || first_half.is_placement() {
        return false;
    }

    let Some(level) = names::parse_level(board, destination_text) else { return false };
    level.is_miscased && !names::starts_with_digit(level.rest)
}
