//! Reads the forms of a move that have only one meaning: machine form (`Bc1Ec1`), a castling (`O-O`), a
//! null move (`--`), a platform's move (`QL1–QL3`), and the level after a transfer (`Nf3/B`).

use super::{Separator, read_ending, read_level, separator_for_char};
use crate::notation::names::{self, is_blank, is_dash};
use crate::rules::{Cell, Kind, Origin, PlateId, Variant};

/// All that a move's text in machine form says.
pub(in crate::notation) struct MachineForm {
    pub from: Origin,
    pub to: Cell,
    pub promotion: Option<Kind>,
}

/// Reads a text that is exactly in machine form, such as `Bc1Ec1`, `Ec4Ec5Q` or `N@Cc3`.
pub(in crate::notation) fn read_machine_form(variant: &Variant, text: &str) -> Option<MachineForm> {
    let (from, after_origin) = parse_machine_origin(variant, text)?;
    let (to, rest) = names::parse_machine_cell(&variant.board, after_origin)?;
    if rest.is_empty() {
        return Some(MachineForm { from, to, promotion: None });
    }

    let promoted_kind = read_exact_letter(variant, rest)?;
    Some(MachineForm { from, to, promotion: Some(promoted_kind) })
}

/// Parses the `Bc1` of `Bc1Ec1` or the `N@` of `N@Cc3`, and returns that origin and the rest of the text.
fn parse_machine_origin<'a>(variant: &Variant, text: &'a str) -> Option<(Origin, &'a str)> {
    if let Some((letter, rest)) = text.split_once('@') {
        let kind = read_exact_letter(variant, letter)?;
        return Some((Origin::Reserve(kind), rest));
    }
    let (cell, rest) = names::parse_machine_cell(&variant.board, text)?;
    Some((Origin::Cell(cell), rest))
}

/// Reads a text that is the variant's own capital letter for a piece and nothing else.
fn read_exact_letter(variant: &Variant, text: &str) -> Option<Kind> {
    let letter: char = text.parse().ok()?;
    variant.kind_with_letter(letter)
}

/// The side of the board towards which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::notation) enum Wing {
    /// Towards the nearer edge: `O-O`.
    Short,
    /// Towards the farther edge: `O-O-O`.
    Long,
}

/// Reads `O-O` or `O-O-O`, also with `o` or `0`, and with any dashes and blanks or none.
pub(in crate::notation) fn read_castling(text: &str) -> Option<Wing> {
    let mut o_count = 0;
    for character in text.chars() {
        if "Oo0".contains(character) {
            o_count += 1;
        } else if !is_dash(character) && !is_blank(character) {
            return None;
        }
    }

    match o_count {
        2 => Some(Wing::Short),
        3 => Some(Wing::Long),
        _ => None,
    }
}

/// Returns whether `text` is a null move, with which a player passes in analysis.
///
/// ChessBase writes `Z0`, and engines write `0000`.
pub(in crate::notation) fn is_null_move(text: &str) -> bool {
    ["--", "Z0", "0000", "@@@@"].contains(&text)
}

/// What a text says about the move of a platform.
///
/// A platform is a small board that moves, such as an attack board of Tri-D chess. The places where it
/// can stand are plates, and have names such as `QL1`.
pub(in crate::notation) struct PlatformReading {
    /// The plate that the platform leaves, if the text names it.
    pub from: Option<PlateId>,
    pub to: PlateId,
    /// The kind to which a pawn on the platform promotes.
    pub promotion: Option<Kind>,
}

/// Reads the move of a platform, such as `QL1–QL3`, `QL3` or `KL4KL6N`.
pub(in crate::notation) fn read_platform_move(variant: &Variant, text: &str) -> Option<PlatformReading> {
    let (first_plate, after_first) = parse_movable_plate(variant, text)?;
    let after_dash =
        after_first.trim_start_matches(|c| is_blank(c) || separator_for_char(c) == Some(Separator::Dash));

    if let Some((second_plate, after_second)) = parse_movable_plate(variant, after_dash) {
        let ending = read_ending(variant, after_second)?;
        return Some(PlatformReading {
            from: Some(first_plate),
            to: second_plate,
            promotion: ending.promotion,
        });
    }

    // A plate that is named alone is the destination.
    let ending = read_ending(variant, after_first)?;
    Some(PlatformReading { from: None, to: first_plate, promotion: ending.promotion })
}

/// Parses the name of a plate where a platform can stand, and returns it and the rest of the text.
fn parse_movable_plate<'a>(variant: &Variant, text: &'a str) -> Option<(PlateId, &'a str)> {
    names::parse_plate(&variant.board, text).filter(|&(plate, _)| variant.is_movable(plate))
}

/// Splits `Nf3/B` or `Nf3(B)` into the move's text and the index of the level on which the piece ends.
///
/// This form exists only in a variant with a transfer, where a piece that has moved passes on to
/// another level.
pub(in crate::notation) fn split_final_level<'a>(
    variant: &Variant,
    text: &'a str,
) -> Option<(&'a str, usize)> {
    if !variant.has_transfer() {
        return None;
    }

    let (move_text, level_text) = match text.strip_suffix(')') {
        Some(without_bracket) => without_bracket.rsplit_once('(')?,
        None => text.rsplit_once('/')?,
    };
    let level = read_level(&variant.board, level_text)?;
    Some((move_text, level))
}
