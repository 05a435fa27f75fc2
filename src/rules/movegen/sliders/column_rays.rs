//! Slider attacks on a projected board, where pieces move as seen from above.
//!
//! A *square* is a file and a rank, and its *column* is all the cells there, on any level. Each step
//! of a ride reaches a whole column, and a piece anywhere in that column ends the ride.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::cells_on_ray;
use crate::rules::board::cell_set::{self, CellSet, CellSets};
use crate::rules::board::step_table::{RayStep, StepTable};
use crate::rules::{Board, Cell, MoveRule};

/// The unlimited rides of one piece from every cell of a projected board.
#[derive(Debug)]
pub(in crate::rules) struct ColumnRays {
    /// For each square, the cells of its column.
    columns: CellSets,
    /// For each cell, the squares of all its rays in one list: ray after ray, and nearest first.
    rays: Vec<Vec<RaySquare>>,
}

/// One square of a ray.
#[derive(Clone, Copy, Debug)]
struct RaySquare {
    square: u16,
    /// The index in the cell's list at which the next ray begins. A blocked ride skips to there.
    next_ray: u16,
}

impl ColumnRays {
    /// Lays out the rays. `ride_starts` gives, for each cell, the start of each of its rides.
    pub(in crate::rules) fn new(
        board: &Board,
        steps: &StepTable,
        ride_starts: &[Vec<RayStep>],
    ) -> ColumnRays {
        let square_count = board.files() * board.ranks();
        let mut columns = CellSets::new(square_count, cell_set::width(board.cell_count()));
        for cell in board.cells() {
            columns.insert(board.column_index(cell), cell);
        }

        let rays = ride_starts.iter().map(|starts| list_ray_squares(board, steps, starts)).collect();
        ColumnRays { columns, rays }
    }

    /// Returns the cells on the rays from `from`, up to and including the first column of each that
    /// has an `occupied` cell.
    ///
    /// It is never inlined, since it would slow down the loops that the other boards use too.
    #[inline(never)]
    pub(in crate::rules) fn reached_cells<const W: usize>(
        &self,
        from: Cell,
        occupied: CellSet<W>,
    ) -> CellSet<W> {
        let ray_squares = &self.rays[from.index()];
        let mut reached = CellSet::EMPTY;

        let mut index = 0;
        while let Some(&RaySquare { square, next_ray }) = ray_squares.get(index) {
            let column = self.columns.get(usize::from(square));
            reached |= column;

            let is_blocked = column.intersects(occupied);
            index = if is_blocked { usize::from(next_ray) } else { index + 1 };
        }
        reached
    }
}

/// Returns the squares of the rays that begin with `starts`, ray after ray and nearest first.
fn list_ray_squares(board: &Board, steps: &StepTable, starts: &[RayStep]) -> Vec<RaySquare> {
    let mut ray_squares = Vec::new();
    for &start in starts {
        let cells = cells_on_ray(steps, start, MoveRule::UNLIMITED);
        let mut squares: Vec<u16> = cells.into_iter().map(|cell| board.column_index(cell) as u16).collect();
        // The cells of a column follow each other, and all have the same square.
        squares.dedup();

        let next_ray = (ray_squares.len() + squares.len()) as u16;
        for square in squares {
            ray_squares.push(RaySquare { square, next_ray });
        }
    }
    ray_squares
}
