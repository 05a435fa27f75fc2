//! The *shells* of a cell: the layers of cells that lie one, two and three king's steps from it.
//!
//! Each cell of a shell is *owned* by the piece that gets there from the centre in one move. On a flat board
//! the second shell has 16 cells, of which the rook owns 4, the bishop 4 and the knight 8.

use std::collections::HashSet;

use super::catalogue::Catalogue;
use super::neighbours::{landing_cells, shell_vectors};
use super::stride::Stride;
use crate::rules::{Cell, Kind, Vector};

/// The number of shells that the explorer shows.
const SHELL_COUNT: i8 = 3;

/// A cell in one of the shells round a centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ShellCell {
    pub cell: Cell,
    /// The number of the shell: 1, 2 or 3.
    pub shell: u8,
    /// The catalogue's piece that gets here from the centre. In four dimensions many cells have none.
    pub owner: Option<Kind>,
}

/// Returns the cells of the first three shells round `centre`, as far as they are on the board. Nearer
/// shells come first.
///
/// On a glued board a cell can lie in two shells, and then it counts in the nearer.
pub(super) fn shell_cells(catalogue: &Catalogue, centre: Cell) -> Vec<ShellCell> {
    let board = &catalogue.variant.board;
    let mut cells = Vec::new();
    let mut seen = HashSet::new();
    for shell in 1..=SHELL_COUNT {
        for vector in shell_vectors(board.move_axes(), shell) {
            for cell in landing_cells(board, centre, vector) {
                let is_new = seen.insert(cell);
                if is_new {
                    let owner = catalogue.kind_with_stride(stride_along(vector, shell));
                    cells.push(ShellCell { cell, shell: shell.unsigned_abs(), owner });
                }
            }
        }
    }
    cells
}

/// Returns the stride of the piece that moves by `vector`, which leads into this shell.
///
/// A vector such as `(2,2,0)` repeats a step to a neighbour, so it is a rider's. Any other is a leaper's.
fn stride_along(vector: Vector, shell: i8) -> Stride {
    let repeats_one_step = vector.iter().all(|length| length % shell == 0);
    if repeats_one_step { Stride::ride(vector.map(i8::signum)) } else { Stride::leap(vector) }
}
