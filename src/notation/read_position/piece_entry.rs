//! Parses one piece on its cell in a list of pieces.
//!
//! An entry is a piece and a cell (`R h1`, `Rook on h1`), or a bare cell. What stands on a bare cell
//! depends on the entry before it:
//!
//! | list | on h1 stands |
//! | --- | --- |
//! | `Ra1h1`, `(Rook a1 h1)` or `Rooks a1, h1` | another rook |
//! | `Ra1 h1` or `Ra1, h1` | a pawn |
//! | `Rook a1, h1` or `Rooks a1; h1` | either, so this is an error |
//!
//! Two of these forms come from other programs. Popeye, a solver of chess problems, writes `Ra1h1`. Zillions
//! of Games, which plays chess variants, writes `(Rook a1 h1)`.

use crate::notation::names::{self, Parsed, is_blank, skip_blanks, strip_prefix_any_case};
use crate::rules::{Board, Cell, Kind, Variant};

/// A kind of piece and how it was given, which decides whether a bare cell after it holds another.
#[derive(Clone, Copy)]
pub(super) enum PieceGroup {
    /// Given by a letter, or by none for a pawn. Popeye joins further cells to the first: `Ra1h1`.
    Letter(Kind),
    /// Given by its name. Zillions lists further cells after the first: `(Rook a1 h1)`.
    Name(Kind),
    /// Given by its name in the plural: `Rooks a1, h1`.
    Plural(Kind),
}

impl PieceGroup {
    /// Returns the kind of the pieces in this group.
    pub(super) fn kind(self) -> Kind {
        match self {
            PieceGroup::Letter(kind) | PieceGroup::Name(kind) | PieceGroup::Plural(kind) => kind,
        }
    }

    /// Returns whether a bare cell belongs to this group if the separators in `gap` stand before it.
    fn continues_across(self, variant: &Variant, gap: &str) -> bool {
        match self {
            PieceGroup::Letter(_) => gap.is_empty(),
            // After a pawn, a bare cell holds a pawn whichever way it is meant.
            PieceGroup::Name(kind) => gap.chars().all(is_blank) || variant.piece(kind).is_pawn,
            PieceGroup::Plural(_) => !gap.contains([')', '.', ';']),
        }
    }
}

/// One piece on its cell, parsed from the front of a text.
pub(super) struct PieceEntry<'a> {
    pub group: PieceGroup,
    pub cell: Cell,
    pub source: EntrySource,
    /// The text that follows the cell.
    pub rest: &'a str,
}

/// What in the text gave an entry its kind of piece.
#[derive(Clone, Copy)]
pub(super) enum EntrySource {
    /// The entry starts with this letter or figurine.
    Letter(char),
    /// The entry starts with the piece's name.
    Name,
    /// The entry is a bare cell that continues the previous group, or is plainly a pawn.
    BareCell,
    /// The entry is a bare cell such as the `h1` of `Ra1 h1`. It is read as a pawn, but the writer may have
    /// meant a second rook. The field is the kind in the previous entry, which is neither a king nor the
    /// pawn.
    BareCellAfter(Kind),
}

/// Parses one entry from the front of `text`. The error is a message for the user.
///
/// `previous_group` is that of the entry just before, and `gap` holds the separators between the two.
pub(super) fn parse_piece_entry<'a>(
    variant: &Variant,
    text: &'a str,
    previous_group: Option<PieceGroup>,
    gap: &str,
) -> Result<PieceEntry<'a>, String> {
    let entry_with_piece = match names::parse_piece_name(variant, text) {
        Some(name) => parse_entry_after_name(&variant.board, name),
        None => parse_entry_with_letter(variant, text),
    };
    match entry_with_piece {
        Some(entry) => Ok(entry),
        None => parse_bare_cell(variant, text, previous_group, gap),
    }
}

/// Parses an entry such as `Rh1`, `R h1` or `♖h1`.
fn parse_entry_with_letter<'a>(variant: &Variant, text: &'a str) -> Option<PieceEntry<'a>> {
    let letter = text.chars().next()?;
    let piece = names::parse_piece(variant, text)?;
    let (cell, rest) = names::parse_cell(&variant.board, skip_blanks(piece.rest))?;
    Some(PieceEntry {
        group: PieceGroup::Letter(piece.value),
        cell,
        source: EntrySource::Letter(letter),
        rest,
    })
}

/// Parses the rest of an entry such as `Rook h1`, `Rook on h1` or `Rooks: a1`, whose `name` is parsed.
fn parse_entry_after_name<'a>(board: &Board, name: Parsed<'a, Kind>) -> Option<PieceEntry<'a>> {
    if let Some(after_plural) = name.rest.strip_prefix('s')
        && let Some((cell, rest)) = parse_cell_after_name(board, after_plural)
    {
        return Some(PieceEntry {
            group: PieceGroup::Plural(name.value),
            cell,
            source: EntrySource::Name,
            rest,
        });
    }

    let (cell, rest) = parse_cell_after_name(board, name.rest)?;
    Some(PieceEntry { group: PieceGroup::Name(name.value), cell, source: EntrySource::Name, rest })
}

/// Parses a cell that may have a colon or the word `on` before it, and returns it and the rest.
fn parse_cell_after_name<'a>(board: &Board, text: &'a str) -> Option<(Cell, &'a str)> {
    let after_colon_or_on = text.strip_prefix(':').or(strip_prefix_any_case(text, " on "));
    names::parse_cell(board, skip_blanks(after_colon_or_on.unwrap_or(text)))
}

/// Parses an entry that is only a cell, and decides from `previous_group` and `gap` what stands there.
fn parse_bare_cell<'a>(
    variant: &Variant,
    text: &'a str,
    previous_group: Option<PieceGroup>,
    gap: &str,
) -> Result<PieceEntry<'a>, String> {
    let (cell, rest) =
        names::parse_cell(&variant.board, text).ok_or_else(|| expected_piece_and_cell(variant))?;

    if let Some(group) = previous_group
        && group.continues_across(variant, gap)
    {
        return Ok(PieceEntry { group, cell, source: EntrySource::BareCell, rest });
    }
    if let Some(PieceGroup::Name(kind) | PieceGroup::Plural(kind)) = previous_group {
        return Err(format!("say whether this is a pawn or another {}", variant.piece(kind).name));
    }

    let pawn = names::default_pawn_kind(variant).ok_or_else(|| expected_piece_and_cell(variant))?;
    let source = match previous_group {
        Some(PieceGroup::Letter(kind)) if kind != pawn && !variant.piece(kind).is_royal => {
            EntrySource::BareCellAfter(kind)
        }
        _ => EntrySource::BareCell,
    };
    Ok(PieceEntry { group: PieceGroup::Letter(pawn), cell, source, rest })
}

/// Returns the message for an entry that cannot be read.
fn expected_piece_and_cell(variant: &Variant) -> String {
    let letters = piece_letters(variant);
    let cell_range = names::describe_cell_range(&variant.board);
    format!("expected one of {letters} and a cell; {cell_range}")
}

/// Lists the letters of the variant's pieces for a message, such as `K Q R B N P`.
pub(super) fn piece_letters(variant: &Variant) -> String {
    let letters: Vec<String> = variant.kinds().map(|kind| variant.piece(kind).letter.to_string()).collect();
    letters.join(" ")
}
