//! Parses the names of pieces, levels and cells, in every spelling that people use.
//!
//! A `parse_…` function takes one name from the front of a text. It returns the value together with
//! the rest of the text, either as a pair or as a [`Parsed`], so that the caller can go on from there.
//! For example, parsing a cell from `γc3–c4` gives the cell Cc3 and the rest `–c4`. A `read_…`
//! function wants the whole text to be one name, and explains its failure to the user.
//!
//! | file | parses |
//! | --- | --- |
//! | `scan` | blanks, dashes, words and numbers |
//! | `pieces` | `N`, `♘`, `Knight`, or the German `S` |
//! | `levels` | `C`, `γ`, `gamma`, `III` or `3` |
//! | `partial_cell` | as much of a cell's name as a move gives: `c`, `3`, `c3` or `Cc3` |
//! | `cells` | a whole cell's name |

mod cells;
mod levels;
mod partial_cell;
mod pieces;
mod scan;

pub(crate) use cells::read_cell;
pub(super) use cells::{
    describe_cell_range, parse_cell, parse_machine_cell, parse_portable_cell, portable_cell_name,
};
pub(super) use levels::{parse_greek_name, parse_level, parse_roman_numeral};
pub(super) use partial_cell::{
    PartialCell, parse_file, parse_partial_cells, parse_partial_origins, parse_plate,
};
pub(crate) use pieces::read_piece;
pub(super) use pieces::{
    default_pawn_kind, figurine_for, kind_for_german_letter, parse_piece, parse_piece_name, unicorn_kind,
};
pub(super) use scan::{
    is_blank, is_dash, parse_number, skip_blanks, skip_digits, split_first_char, starts_with_digit,
    strip_prefix_any_case, text_before,
};

/// The index of the level among a cell's coordinates, after the file and the rank.
const LEVEL_AXIS: usize = 2;

/// The index of the fourth coordinate, which says in which stack of levels a cell lies.
pub(super) const STACK_AXIS: usize = 3;

/// A value that was parsed from the front of a text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parsed<'a, T> {
    pub value: T,
    /// The text that follows the value.
    pub rest: &'a str,
    /// Whether a small letter had to be taken for a capital or the reverse, as in `n` for the knight.
    pub is_miscased: bool,
}
