//! Lists what a move's text could mean, before any position is looked at.
//!
//! An ordinary move is written as up to six parts, of which only the destination is required:
//!
//! | piece | origin | separator | victim | destination | promotion |
//! | --- | --- | --- | --- | --- | --- |
//! | `P` | `δd4` | `×` | `N` | `εd5` | `=Q` |
//!
//! A text can often be cut into these parts in several ways, each of which is a [`Reading`]. `Bd3` is a
//! bishop's move to d3, or a pawn's move to d3 on level B. `read_move` then compares the readings with
//! the legal moves.
//!
//! | file | job |
//! | --- | --- |
//! | `mod` | cuts a text into its parts in every way |
//! | `misreadings` | rules out the readings that no writer would have meant |
//! | `special_forms` | parses machine form, castlings, null moves and the moves of platforms |

mod misreadings;
mod special_forms;

pub(super) use special_forms::{
    MachineForm, PlatformReading, Wing, is_null_move, read_castling, read_machine_form, read_platform_move,
    split_final_level,
};

use std::iter::once;

use misreadings::{Spelling, is_misreading, is_victim_really_level, starts_with_file_like_level};

use super::marks::split_suffixes;
use super::names::{self, Parsed, PartialCell, is_blank, is_dash, skip_blanks, text_before};
use crate::rules::{Board, Kind, LevelLabels, Variant};

/// One way to understand a move's text. A part that the text leaves out fits any move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reading {
    /// The kind of the piece that moves.
    pub piece: Option<Kind>,
    pub from: PartialCell,
    pub separator: Separator,
    /// The kind of the piece that is captured, as named in the books of Maack, Raumschach's inventor: `Q γd2
    /// × N δd3`.
    pub victim: Option<Kind>,
    /// The destination, which has at least a file and a rank.
    pub to: PartialCell,
    pub promotion: Option<Kind>,
    /// Whether some letter had to be taken in the other case.
    pub is_miscased: bool,
    /// Whether the piece is a small letter that is also a file's, as when `bxc3` is the bishop's move.
    pub takes_file_as_piece: bool,
}

impl Reading {
    /// Returns whether this is a pawn's move whose origin is given only by its plate, which is one of
    /// the named boards of Tri-D chess: `Wa4N`.
    pub(super) fn is_pawn_named_by_plate(&self) -> bool {
        self.piece.is_none() && self.from.is_only_plate()
    }

    /// Returns whether this puts a piece from the reserve on the board: `N@Cc3`.
    pub(super) fn is_placement(&self) -> bool {
        self.separator == Separator::Placement
    }

    /// Returns the destination, with the origin's level and stack if it gives none: `βb2–b3` ends on β.
    pub(super) fn completed_destination(&self) -> PartialCell {
        PartialCell {
            level: self.to.level.or(self.from.level),
            stack: self.to.stack.or(self.from.stack),
            ..self.to
        }
    }
}

/// The sign that stands between the origin and the destination.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Separator {
    /// No sign, as in `Nf3` or `e2 e4`.
    #[default]
    Absent,
    /// A dash or an arrow, as in `e2-e4`.
    Dash,
    /// A cross or a colon, as in `Nxf3`.
    Capture,
    /// The `@` with which a piece comes from the reserve, as in `N@f3`.
    Placement,
}

/// Returns the separator that a character stands for, if any.
pub(super) fn separator_for_char(character: char) -> Option<Separator> {
    match character {
        'x' | 'X' | '×' | '✕' | ':' => Some(Separator::Capture),
        '@' => Some(Separator::Placement),
        '→' => Some(Separator::Dash),
        _ if is_dash(character) => Some(Separator::Dash),
        _ => None,
    }
}

/// Returns every plausible reading of a move's text, which must be without its number and marks.
///
/// No reading takes a letter for something other than its writer would: a level for a file, a file for
/// a level, or a cell's first letter for a piece.
pub(super) fn all_readings(variant: &Variant, text: &str) -> Vec<Reading> {
    let mut readings = Vec::new();
    for piece in parse_optional_piece(variant, text) {
        for origin in names::parse_partial_origins(&variant.board, piece.rest) {
            add_readings(variant, text, piece, origin, &mut readings);
        }
    }

    if usually_omits_levels(variant) {
        prefer_piece_to_level(&mut readings);
    }
    if text.starts_with(['♘', '♞']) {
        add_unicorn_readings(variant, &mut readings);
    }
    readings
}

/// Returns whether a move's text says that it captures, however it is read.
///
/// An `x` in the text is not enough, since a board for three players has an x-file.
pub(super) fn claims_capture(variant: &Variant, text: &str) -> bool {
    let has_capture_sign = text.contains(|c| separator_for_char(c) == Some(Separator::Capture));
    if !has_capture_sign {
        return false;
    }

    let (move_text, _glyphs) = split_suffixes(text);
    let readings = all_readings(variant, move_text);
    !readings.is_empty() && readings.iter().all(|reading| reading.separator == Separator::Capture)
}

/// Appends each plausible reading of `text` that starts with this `piece` and this `origin`.
fn add_readings(
    variant: &Variant,
    text: &str,
    piece: Parsed<Option<Kind>>,
    origin: Parsed<PartialCell>,
    readings: &mut Vec<Reading>,
) {
    let spelling = Spelling {
        whole: text,
        piece: text_before(text, piece.rest),
        origin: text_before(piece.rest, origin.rest),
    };
    let takes_file_as_piece =
        piece.is_miscased && names::parse_file(&variant.board, spelling.piece).is_some();

    for (separator, after_separator) in parse_optional_separator(skip_blanks(origin.rest)) {
        // A piece that comes from the reserve has no origin on the board.
        if separator == Separator::Placement && !origin.value.is_empty() {
            continue;
        }

        let first_half = Reading {
            piece: piece.value,
            from: origin.value,
            separator,
            is_miscased: piece.is_miscased || origin.is_miscased,
            takes_file_as_piece,
            ..Reading::default()
        };
        for reading in complete_reading(variant, first_half, after_separator) {
            if !is_misreading(variant, &reading, &spelling) {
                readings.push(reading);
            }
        }
    }
}

/// Returns every way to complete `first_half` with a victim, a destination and a promotion from `text`,
/// which is all that follows the separator.
fn complete_reading(variant: &Variant, first_half: Reading, text: &str) -> Vec<Reading> {
    let board = &variant.board;
    let mut readings = Vec::new();
    for victim in parse_optional_piece(variant, text) {
        if victim.value.is_some() && first_half.separator != Separator::Capture {
            continue;
        }
        let victim_is_level = is_victim_really_level(board, text_before(text, victim.rest));
        let level_is_file = starts_with_file_like_level(variant, &first_half, victim.rest);

        for destination in names::parse_partial_cells(board, victim.rest) {
            let has_level = destination.value.level.is_some();
            let is_misread = if has_level { level_is_file } else { victim_is_level };
            if !destination.value.has_square() || is_misread {
                continue;
            }
            let Some(ending) = read_ending(variant, destination.rest) else { continue };

            readings.push(Reading {
                victim: victim.value,
                to: destination.value,
                promotion: ending.promotion,
                is_miscased: first_half.is_miscased || victim.is_miscased || destination.is_miscased,
                ..first_half
            });
        }
    }
    readings
}

/// Drops the readings that take the first letter for a destination's level, if it is also a piece's.
///
/// Where games are written without levels, `Bc4` is a bishop's move or none. It is never a pawn's move
/// to level B.
fn prefer_piece_to_level(readings: &mut Vec<Reading>) {
    let can_start_with_piece = readings.iter().any(|reading| reading.piece.is_some() && !reading.is_miscased);
    if can_start_with_piece {
        readings
            .retain(|reading| reading.piece.is_some() || !reading.from.is_empty() || reading.is_placement());
    }
}

/// Appends readings in which a knight's figurine stands for the unicorn.
///
/// Some write the unicorn so, since it has no usual figurine. Only a whole origin tells the two pieces apart,
/// so only the readings that have one are copied.
fn add_unicorn_readings(variant: &Variant, readings: &mut Vec<Reading>) {
    let Some(unicorn) = names::unicorn_kind(variant) else { return };
    let unicorn_readings: Vec<Reading> = readings
        .iter()
        .filter(|reading| reading.from.to_cell(&variant.board).is_some())
        .map(|&reading| Reading { piece: Some(unicorn), ..reading })
        .collect();
    readings.extend(unicorn_readings);
}

/// Returns the one or two ways to parse the front of `text`: as having no piece, and as having one if
/// it can.
fn parse_optional_piece<'a>(
    variant: &Variant,
    text: &'a str,
) -> impl Iterator<Item = Parsed<'a, Option<Kind>>> + use<'a> {
    let without_piece = Parsed { value: None, rest: text, is_miscased: false };
    let with_piece = names::parse_piece(variant, text).map(|piece| Parsed {
        value: Some(piece.value),
        rest: skip_blanks(piece.rest),
        is_miscased: piece.is_miscased,
    });
    once(without_piece).chain(with_piece)
}

/// Returns the one or two ways to parse the front of `text`: as having no separator, and as having one
/// if it can. Both are needed, since `x` may also be a file.
fn parse_optional_separator(text: &str) -> impl Iterator<Item = (Separator, &str)> {
    let without_separator = (Separator::Absent, text);
    let with_separator = parse_separator(text);
    once(without_separator).chain(with_separator)
}

/// Parses a separator, and returns it and the rest of the text after any blanks.
fn parse_separator(text: &str) -> Option<(Separator, &str)> {
    let (character, rest) = names::split_first_char(text)?;
    let separator = separator_for_char(character)?;
    Some((separator, skip_blanks(rest)))
}

/// What a move's text says after its destination.
struct Ending {
    promotion: Option<Kind>,
}

/// Reads all that follows a move's destination: nothing, or a promotion such as `Q`, `=Q`, `/Q` or `(Q)`.
///
/// Returns `None` if anything else follows.
fn read_ending(variant: &Variant, text: &str) -> Option<Ending> {
    // German books put the sign of a capture last: `Ba6:`.
    let text = text.strip_prefix([':', '×']).unwrap_or(text);
    let text = skip_blanks(text);
    if text.is_empty() {
        return Some(Ending { promotion: None });
    }

    let text = text.strip_prefix(['=', '/']).unwrap_or(text);
    let text = skip_blanks(text);
    let within_brackets = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
    let piece = names::parse_piece(variant, within_brackets.unwrap_or(text))?;
    if !skip_blanks(piece.rest).is_empty() {
        return None;
    }
    Some(Ending { promotion: Some(piece.value) })
}

/// Returns whether the variant's games are usually written with no level before a square.
///
/// That holds for a variant with a transfer, such as Alice Chess, where each piece that moves passes on
/// to the other level. It also holds where a plate's name follows the square, as in Tri-D chess.
fn usually_omits_levels(variant: &Variant) -> bool {
    variant.has_transfer() || variant.board.level_labels() == LevelLabels::Plates
}

/// Returns the level that `text` names, if it is a level's name alone and the board has several levels.
fn read_level(board: &Board, text: &str) -> Option<usize> {
    let level = names::parse_level(board, text)?;
    let is_whole_text = level.rest.chars().all(is_blank);
    if is_whole_text && board.levels() > 1 { Some(level.value) } else { None }
}
