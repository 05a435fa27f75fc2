//! Parses a kind of piece from its letter (`N`), figurine (`♘`), name (`Knight`) or German letter (`S`).
//!
//! A variant chooses its own letters and names. So a figurine or a German letter is matched to a
//! variant's piece by its model, the shape in which the piece is drawn.

use super::Parsed;
use super::levels::parse_level;
use super::scan::{is_blank, split_first_char, starts_with_digit, strip_prefix_any_case};
use crate::rules::{Kind, Variant};
use crate::text::excerpt;

/// A well-known piece, described so that it can be looked for in any variant.
#[derive(Clone, Copy)]
struct StandardPiece {
    /// The name of the model with which the piece is drawn.
    model: &'static str,
    /// The piece's usual English letter.
    letter: char,
}

const KING: StandardPiece = StandardPiece { model: "king", letter: 'K' };
const QUEEN: StandardPiece = StandardPiece { model: "queen", letter: 'Q' };
const ROOK: StandardPiece = StandardPiece { model: "rook", letter: 'R' };
const BISHOP: StandardPiece = StandardPiece { model: "bishop", letter: 'B' };
const KNIGHT: StandardPiece = StandardPiece { model: "knight", letter: 'N' };
const PAWN: StandardPiece = StandardPiece { model: "pawn", letter: 'P' };
const UNICORN: StandardPiece = StandardPiece { model: "unicorn", letter: 'U' };

impl StandardPiece {
    /// Finds this piece among a variant's kinds.
    ///
    /// Of the kinds that have its model, one that also has its letter is preferred. If no kind has
    /// the model, the letter alone decides.
    fn find_in(self, variant: &Variant) -> Option<Kind> {
        let with_model = variant.kinds().filter(|&kind| variant.piece(kind).model == self.model);
        let by_model = prefer_letter(variant, with_model, self.letter);
        by_model.or(variant.kind_with_letter(self.letter))
    }
}

/// Unicode's two chess symbols for a piece.
struct Figurine {
    white: char,
    black: char,
    piece: StandardPiece,
}

/// The figurines of the six pieces of ordinary chess.
const FIGURINES: [Figurine; 6] = [
    Figurine { white: '♔', black: '♚', piece: KING },
    Figurine { white: '♕', black: '♛', piece: QUEEN },
    Figurine { white: '♖', black: '♜', piece: ROOK },
    Figurine { white: '♗', black: '♝', piece: BISHOP },
    Figurine { white: '♘', black: '♞', piece: KNIGHT },
    Figurine { white: '♙', black: '♟', piece: PAWN },
];

/// The symbols for the unicorn: Unicode's turned knights, which problemists use for it, and the emoji.
const UNICORN_SYMBOLS: [char; 3] = ['\u{1fa22}', '\u{1fa28}', '🦄'];

/// The fewest bytes that a name needs to be parsed from the front of a text. A shorter one could just as
/// well be a piece's letter and a file.
const MIN_NAME_LENGTH: usize = 3;

/// Reads a text that is one piece's letter, figurine or name and nothing else.
///
/// The error is a message for the user that lists the variant's pieces.
pub(crate) fn read_piece(variant: &Variant, text: &str) -> Result<Kind, String> {
    let text = text.trim_matches(is_blank);
    if let Some(parsed) = parse_piece(variant, text)
        && parsed.rest.is_empty()
    {
        return Ok(parsed.value);
    }

    // `parse_piece` ignores a name shorter than `MIN_NAME_LENGTH`, but such a name is clear when it stands
    // alone.
    if let Some(kind) = variant.kinds().find(|&kind| variant.piece(kind).name.eq_ignore_ascii_case(text)) {
        return Ok(kind);
    }

    let choices: Vec<String> =
        variant.pieces.iter().map(|choice| format!("{} ({})", choice.letter, choice.name)).collect();
    Err(format!("`{}` is not a piece: choose from {}", excerpt(text), choices.join(", ")))
}

/// Parses a piece's name, letter or figurine from the front of `text`.
///
/// A letter that opens the longer name of a level is no piece: the `V` of `VI`, or the `B` of `Beta`.
pub(in crate::notation) fn parse_piece<'a>(variant: &Variant, text: &'a str) -> Option<Parsed<'a, Kind>> {
    if let Some(named) = parse_piece_name(variant, text) {
        return Some(named);
    }

    let (symbol, rest) = split_first_char(text)?;
    let opens_longer_level =
        parse_level(&variant.board, text).is_some_and(|level| level.rest.len() < rest.len());
    if opens_longer_level {
        return None;
    }

    let kind = variant
        .kind_with_letter(symbol.to_ascii_uppercase())
        .or_else(|| kind_for_figurine(variant, symbol))
        .or_else(|| kind_for_german_letter(variant, symbol))?;
    Some(Parsed { value: kind, rest, is_miscased: symbol.is_ascii_lowercase() })
}

/// Parses a piece's whole name in any case, as the program Zillions writes it: `Knight Ab1 - Ac3`.
///
/// If several names fit, the longest is taken.
pub(in crate::notation) fn parse_piece_name<'a>(
    variant: &Variant,
    text: &'a str,
) -> Option<Parsed<'a, Kind>> {
    let matching_names = variant.kinds().filter_map(|kind| parse_name_of_kind(variant, kind, text));
    matching_names.min_by_key(|parsed| parsed.rest.len())
}

/// Parses the name of one particular kind from the front of `text`.
fn parse_name_of_kind<'a>(variant: &Variant, kind: Kind, text: &'a str) -> Option<Parsed<'a, Kind>> {
    let name = &variant.piece(kind).name;
    if name.len() < MIN_NAME_LENGTH {
        return None;
    }

    let rest = strip_prefix_any_case(text, name)?;
    // Before a digit, the name's last letter would be the file of a cell instead.
    if starts_with_digit(rest) {
        return None;
    }
    Some(Parsed { value: kind, rest, is_miscased: false })
}

/// Returns the white figurine with which to write `kind`, or `None` if no figurine would be read back
/// as that kind.
pub(in crate::notation) fn figurine_for(variant: &Variant, kind: Kind) -> Option<char> {
    let figurine = FIGURINES.iter().find(|figurine| figurine.piece.model == variant.piece(kind).model)?;

    // Several kinds may share a model, and the figurine stands for only one of them.
    let reads_back = kind_for_figurine(variant, figurine.white) == Some(kind);
    if reads_back { Some(figurine.white) } else { None }
}

/// Returns the kind that a figurine of either colour stands for.
fn kind_for_figurine(variant: &Variant, symbol: char) -> Option<Kind> {
    if UNICORN_SYMBOLS.contains(&symbol) {
        return unicorn_kind(variant);
    }
    let figurine = FIGURINES.iter().find(|figurine| symbol == figurine.white || symbol == figurine.black)?;
    figurine.piece.find_in(variant)
}

/// Returns the kind that a German capital stands for, unless the variant has a piece of that letter.
///
/// Maack, the inventor of Raumschach, wrote these letters. Problemists use `S` in every language.
pub(in crate::notation) fn kind_for_german_letter(variant: &Variant, letter: char) -> Option<Kind> {
    let standard_piece = match letter {
        'D' => QUEEN,   // Dame
        'T' => ROOK,    // Turm
        'L' => BISHOP,  // Läufer
        'S' => KNIGHT,  // Springer
        'E' => UNICORN, // Einhorn
        _ => return None,
    };
    if variant.kind_with_letter(letter).is_some() {
        return None;
    }
    standard_piece.find_in(variant)
}

/// Returns the variant's unicorn, if it has one.
pub(in crate::notation) fn unicorn_kind(variant: &Variant) -> Option<Kind> {
    UNICORN.find_in(variant)
}

/// Returns the kind that is meant where a text gives no letter: the pawn `P`, or else the first pawn.
pub(in crate::notation) fn default_pawn_kind(variant: &Variant) -> Option<Kind> {
    let pawns = variant.kinds().filter(|&kind| variant.piece(kind).is_pawn);
    prefer_letter(variant, pawns, PAWN.letter)
}

/// Returns the one of `kinds` that has `letter`, or else the first of them.
fn prefer_letter(variant: &Variant, kinds: impl Iterator<Item = Kind>, letter: char) -> Option<Kind> {
    let has_other_letter = |kind: &Kind| variant.piece(*kind).letter != letter;
    // `false` sorts before `true`, and of equal keys the first is taken.
    kinds.min_by_key(has_other_letter)
}
