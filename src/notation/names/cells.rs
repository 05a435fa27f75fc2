//! Parses the whole name of a cell, either in any spelling (`γ c3`, `IIIc3`) or exactly in machine
//! form (`Cc3`).

use super::STACK_AXIS;
use super::levels::{has_level_axis, level_for_latin_letter};
use super::partial_cell::{PartialCell, parse_file, parse_partial_cells, parse_rank, parse_stack};
use super::scan::{is_blank, split_first_char};
use crate::rules::{Board, Cell, LevelLabels, Variant};
use crate::text::excerpt;

/// Reads a text that is one cell's name, in any spelling, and nothing else.
///
/// The error is a message for the user that says what the variant's cells are called.
pub(crate) fn read_cell(variant: &Variant, text: &str) -> Result<Cell, String> {
    let board = &variant.board;
    let text = text.trim_matches(is_blank);

    // Machine form comes first, so that it means the same however the variant labels its levels.
    if let Some((named, "")) = parse_machine_cell(board, text) {
        return Ok(named);
    }
    if let Some((named, "")) = parse_cell(board, text) {
        return Ok(named);
    }
    Err(format!("`{}` is not a cell: {}", excerpt(text), describe_cell_range(board)))
}

/// Parses a whole cell's name in any spelling, and returns the cell and the rest of the text.
pub(in crate::notation) fn parse_cell<'a>(board: &Board, text: &'a str) -> Option<(Cell, &'a str)> {
    for candidate in parse_partial_cells(board, text) {
        if let Some(named) = candidate.value.to_cell(board) {
            return Some((named, candidate.rest));
        }
    }
    None
}

/// Parses a cell's name that is exactly in machine form, and returns the cell and the rest of the text.
///
/// That form is `c3` on a board of two axes, `Cc3` on one of three, and `Cc3_2` on one of four.
pub(in crate::notation) fn parse_machine_cell<'a>(board: &Board, text: &'a str) -> Option<(Cell, &'a str)> {
    let mut name = PartialCell::default();
    let mut rest = text;

    if has_level_axis(board) {
        let (letter, after_level) = split_first_char(rest)?;
        if !letter.is_ascii_uppercase() {
            return None;
        }
        name.level = level_for_latin_letter(letter);
        rest = after_level;
    }

    let file = parse_file(board, rest)?;
    if file.is_miscased {
        return None;
    }
    name.file = Some(file.value);

    let (rank, after_rank) = parse_rank(board, file.rest)?;
    name.rank = Some(rank);
    rest = after_rank;

    let has_stack_axis = board.axes() > STACK_AXIS;
    if has_stack_axis {
        let (stack, after_stack) = parse_stack(board, rest)?;
        name.stack = Some(stack);
        rest = after_stack;
    }

    Some((name.to_cell(board)?, rest))
}

/// Returns a cell's name for files that other programs read.
///
/// This is machine form, except that a flat board has no level: `e4` rather than `Ae4`.
pub(in crate::notation) fn portable_cell_name(board: &Board, cell: Cell) -> String {
    if board.levels() == 1 { board.square_name(cell) } else { board.machine_name(cell) }
}

/// Parses a cell's name in machine form or as [`portable_cell_name`] writes it, and returns the cell
/// and the rest of the text.
pub(in crate::notation) fn parse_portable_cell<'a>(board: &Board, text: &'a str) -> Option<(Cell, &'a str)> {
    if let Some(parsed) = parse_machine_cell(board, text) {
        return Some(parsed);
    }
    if board.levels() == 1 { parse_cell(board, text) } else { None }
}

/// Says what the board's cells are called, for an error message: "the cells run from Aa1 to Ee5".
pub(in crate::notation) fn describe_cell_range(board: &Board) -> String {
    if board.level_labels() == LevelLabels::Plates {
        let example = board.display_name(board.central_cell());
        let plate_names: Vec<&str> =
            board.plate_ids().map(|plate| board.plate(plate).name.as_str()).collect();
        let plates = plate_names.join(" ");
        return format!("a cell is a square and its board, like {example}, and the boards are {plates}");
    }

    let first = Cell(0);
    let last = Cell(board.cell_count() as u16 - 1);
    format!("the cells run from {} to {}", board.display_name(first), board.display_name(last))
}
