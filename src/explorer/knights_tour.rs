//! The search for a *knight's tour*: a path of knight's leaps that visits every cell exactly once.
//!
//! The path grows by Warnsdorff's rule: always leap to the cell that has the fewest unvisited cells beyond
//! it. At a dead end, one of Pósa's rotations gives the path another end. If the path is `a b c d e`, and a
//! leap joins `e` to `b`, then `a b e d c` is a path too, and it may be able to go on from `c`.

use super::neighbours::{landing_cells, shell_vectors};
use super::stride::Stride;
use crate::rules::{Board, Cell, Vector};

/// The most rotations that are tried. This ends the search on a board that has no tour.
const MAX_ROTATIONS: usize = 20_000;

/// One of the knight's leaps. The others are its turns and mirror images.
const KNIGHT_LEAP: Vector = [2, 1, 0, 0];

/// The cell on which every tour starts: a corner, unless that is missing.
const START: Cell = Cell(0);

/// A path of knight's leaps over the whole board.
#[derive(Clone, Debug)]
pub(super) struct KnightsTour {
    /// Every cell of the board once, each a leap from the one before.
    pub cells: Vec<Cell>,
    /// Whether one more leap leads from the last cell back to the first.
    pub is_closed: bool,
}

impl KnightsTour {
    /// Returns the number of leaps, which includes the one that closes a closed tour.
    pub(super) fn leap_count(&self) -> usize {
        if self.is_closed { self.cells.len() } else { self.cells.len() - 1 }
    }
}

/// Returns a closed tour if the search finds one, or else an open one, or else `None`.
///
/// The same board always gives the same tour.
pub(super) fn find_knights_tour(board: &Board) -> Option<KnightsTour> {
    // Each leap changes colour, so a closed tour needs an even number of cells. An odd number allows only an
    // open tour, which has to start on the colour of the corners.
    let can_be_closed = board.cell_count().is_multiple_of(2);

    let mut search = TourSearch::new(board);
    let mut random = RepeatableRandom::new();
    for _ in 0..MAX_ROTATIONS {
        search.extend_to_dead_end();

        let end_targets = search.targets_of(search.end());
        let is_closed = end_targets.contains(&START);
        if search.has_visited_every_cell() && (is_closed || !can_be_closed) {
            return Some(KnightsTour { cells: search.path, is_closed });
        }

        // At a dead end, every cell that the knight could leap to is on the path already.
        let pivot = random.pick(end_targets)?;
        let pivot_index = search.path.iter().position(|&cell| cell == pivot)?;
        search.path[pivot_index + 1..].reverse();
    }

    if !search.has_visited_every_cell() {
        return None;
    }
    Some(KnightsTour { cells: search.path, is_closed: false })
}

/// A path of knight's leaps that is growing into a tour.
struct TourSearch {
    /// The cells to which a knight can leap from each cell, indexed by cell.
    targets: Vec<Vec<Cell>>,
    /// The cells visited so far, in order from [`START`].
    path: Vec<Cell>,
    /// Whether each cell is on the path, indexed by cell.
    is_visited: Vec<bool>,
}

impl TourSearch {
    /// Returns a search whose path holds only the start.
    fn new(board: &Board) -> TourSearch {
        let [longest_part, ..] = KNIGHT_LEAP;
        let mut leaps = shell_vectors(board.move_axes(), longest_part);
        leaps.retain(|&leap| Stride::leap(leap) == Stride::leap(KNIGHT_LEAP));

        let mut targets = Vec::new();
        for cell in board.cells() {
            targets.push(leaps.iter().flat_map(|&leap| landing_cells(board, cell, leap)).collect());
        }

        let mut is_visited = vec![false; board.cell_count()];
        is_visited[START.index()] = true;
        TourSearch { targets, path: vec![START], is_visited }
    }

    /// Returns the last cell of the path.
    fn end(&self) -> Cell {
        self.path[self.path.len() - 1]
    }

    fn has_visited_every_cell(&self) -> bool {
        self.path.len() == self.is_visited.len()
    }

    /// Returns the cells to which a knight can leap from `cell`.
    fn targets_of(&self, cell: Cell) -> &[Cell] {
        &self.targets[cell.index()]
    }

    /// Returns the cells to which a knight can leap from `cell`, and that are not on the path.
    fn unvisited_targets_of(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.targets_of(cell).iter().copied().filter(|target| !self.is_visited[target.index()])
    }

    /// Adds leaps to the path for as long as one leads to an unvisited cell.
    fn extend_to_dead_end(&mut self) {
        while let Some(next) = self.best_next_cell() {
            self.is_visited[next.index()] = true;
            self.path.push(next);
        }
    }

    /// Returns the cell to which Warnsdorff's rule leaps from the end of the path, or `None` at a dead end.
    fn best_next_cell(&self) -> Option<Cell> {
        let candidates = self.unvisited_targets_of(self.end());
        candidates.min_by_key(|&candidate| self.unvisited_targets_of(candidate).count())
    }
}

/// A linear congruential generator with a fixed seed, which makes the same choices in every search.
struct RepeatableRandom {
    state: u32,
}

impl RepeatableRandom {
    /// The usual multiplier for a generator of 32 bits.
    const MULTIPLIER: u32 = 1_664_525;
    /// The increment that goes with the multiplier.
    const INCREMENT: u32 = 1_013_904_223;

    fn new() -> RepeatableRandom {
        RepeatableRandom { state: 1 }
    }

    /// Returns one of the cells at random, or `None` if there are none.
    fn pick(&mut self, cells: &[Cell]) -> Option<Cell> {
        if cells.is_empty() {
            return None;
        }
        self.state = self.state.wrapping_mul(Self::MULTIPLIER).wrapping_add(Self::INCREMENT);

        // The low bits of such a generator repeat after a short time, so only the high half is used.
        let number = (self.state >> 16) as usize;
        Some(cells[number % cells.len()])
    }
}
