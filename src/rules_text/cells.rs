//! A set of cells in words, as briefly as the set allows.

use std::collections::BTreeSet;

use crate::rules::{Board, Cell, Vector};
use crate::text::join_in_words;

/// The step from a cell to its neighbour on the next file.
const NEXT_FILE: Vector = [1, 0, 0, 0];

/// Describes the cells for which `is_included` holds, in words that can follow "on". Returns an empty text if
/// there are none.
///
/// The first of these forms that fits is used:
///
/// - whole levels: "level A or B"
/// - whole ranks: "rank 8 of any level"
/// - whole columns, on a board whose moves are made as seen from above: "a8 or d8, on any level"
/// - runs of cells along a rank: "Ea5–e5 or Dc5"
pub(super) fn describe_cells(board: &Board, is_included: impl Fn(Cell) -> bool) -> String {
    let cells: Vec<Cell> = board.cells().filter(|&cell| is_included(cell)).collect();
    if cells.is_empty() {
        return String::new();
    }

    describe_whole_levels(board, &cells)
        .or_else(|| describe_whole_ranks(board, &cells))
        .or_else(|| describe_whole_columns(board, &cells))
        .unwrap_or_else(|| describe_runs(board, &cells))
}

/// Names the levels that the cells fill, or returns `None` if they are not just some whole levels.
fn describe_whole_levels(board: &Board, cells: &[Cell]) -> Option<String> {
    // On a board that is made of named plates (small boards), cells are named by plate and not by level.
    if board.levels() == 1 || board.has_named_plates() {
        return None;
    }
    let levels = whole_groups(board, cells, |cell| board.coordinates(cell).level())?;
    let labels = levels.into_iter().map(|level| describe_level(board, level));
    Some(format!("level {}", join_in_words(labels, "or")))
}

/// Returns a level's label, and its name too if it has one: "3 (sky)".
fn describe_level(board: &Board, level: usize) -> String {
    let label = board.level_label(level);
    match board.level_name(level) {
        Some(name) => format!("{label} ({name})"),
        None => label,
    }
}

/// Names the ranks that the cells fill on every level, or returns `None` if they are not just such ranks.
fn describe_whole_ranks(board: &Board, cells: &[Cell]) -> Option<String> {
    if board.levels() == 1 {
        return None;
    }
    let rank_numbers = whole_groups(board, cells, |cell| board.rank_number(cell))?;
    let labels = rank_numbers.iter().map(usize::to_string);
    Some(format!("rank {} of any level", join_in_words(labels, "or")))
}

/// Names the squares whose columns the cells fill on a projected board, or returns `None` if they are not
/// just such columns. A *square* is a file and a rank, and its *column* is its cells on all levels.
fn describe_whole_columns(board: &Board, cells: &[Cell]) -> Option<String> {
    if !board.is_projected() {
        return None;
    }
    let squares = whole_groups(board, cells, |cell| board.column_index(cell))?;

    // Any cell of a column can tell the name of its square.
    let cell_on_square = |square| cells.iter().find(|&&cell| board.column_index(cell) == square);
    let names = squares.into_iter().filter_map(cell_on_square).map(|&cell| board.square_name(cell));
    Some(join_in_words(names, "or") + ", on any level")
}

/// Returns the numbers of the groups to which `cells` belong, or `None` if they do not fill those groups.
///
/// `group_of` gives the number of a cell's group, such as its level.
fn whole_groups(board: &Board, cells: &[Cell], group_of: impl Fn(Cell) -> usize) -> Option<BTreeSet<usize>> {
    let groups: BTreeSet<usize> = cells.iter().map(|&cell| group_of(cell)).collect();
    let cells_in_groups = board.cells().filter(|&cell| groups.contains(&group_of(cell))).count();
    if cells_in_groups != cells.len() {
        return None;
    }
    Some(groups)
}

/// Names each run of cells that lie side by side along a rank.
fn describe_runs(board: &Board, cells: &[Cell]) -> String {
    let runs = cells.chunk_by(|&cell, &next| board.cell_at_offset(cell, NEXT_FILE) == Some(next));
    join_in_words(runs.map(|run| describe_run(board, run)), "or")
}

/// Names a run by its first and its last cell, or by its only cell.
fn describe_run(board: &Board, run: &[Cell]) -> String {
    let first_name = board.display_name(run[0]);
    let &[_, .., last] = run else {
        return first_name;
    };

    // The level need not be said twice. But a run can pass from one named plate to another.
    let last_name = if board.has_named_plates() { board.display_name(last) } else { board.square_name(last) };
    format!("{first_name}–{last_name}")
}
