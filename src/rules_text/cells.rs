//! Sets of cells in words.

use crate::rules::{Board, Cell};
use crate::text::listed;

/// Whole levels by their labels, whole ranks of every level by their numbers, and else each run of cells by its
/// first and last.
pub(super) fn cell_list(board: &Board, holds: impl Fn(Cell) -> bool) -> String {
    let cells: Vec<_> = board.cells().filter(|&cell| holds(cell)).collect();
    let whole = |part: &dyn Fn(Cell) -> usize| {
        let mut parts: Vec<_> = cells.iter().map(|&cell| part(cell)).collect();
        parts.sort_unstable();
        parts.dedup();
        let is_whole = board.cells().all(|cell| holds(cell) == parts.binary_search(&part(cell)).is_ok());
        Some(parts).filter(|parts| is_whole && !parts.is_empty() && board.levels() > 1)
    };
    if let Some(levels) = whole(&|cell| board.place(cell).level()).filter(|_| !board.has_plates()) {
        return format!("level {}", listed(levels.into_iter().map(|level| board.level_label(level)), "or"));
    } else if let Some(ranks) = whole(&|cell| board.rank_number(cell)) {
        return format!("rank {} of any level", listed(ranks.iter().map(usize::to_string), "or"));
    }
    if board.is_projected()
        && !cells.is_empty()
        && board
            .cells()
            .all(|cell| holds(cell) == cells.iter().any(|&own| board.square(own) == board.square(cell)))
    {
        let mut squares = cells;
        squares.sort_by_key(|&cell| board.square(cell));
        squares.dedup_by_key(|&mut cell| board.square(cell));
        return listed(squares.into_iter().map(|cell| board.square_name(cell)), "or") + ", on any level";
    }
    let name = |row: &[Cell]| match row {
        [first, .., last] if board.has_plates() => {
            format!("{}–{}", board.display_name(*first), board.display_name(*last))
        }
        [first, .., last] => format!("{}–{}", board.display_name(*first), board.square_name(*last)),
        _ => board.display_name(row[0]),
    };
    listed(cells.chunk_by(|&a, &b| board.shifted(a, [1, 0, 0, 0]) == Some(b)).map(name), "or")
}
