//! The cells around a cell: its neighbours, and the shells beyond them.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Catalogue, Stride};
use crate::rules::{Board, Cell, Kind, Vector};

/// The part of a cell's boundary that a step leaves by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Through {
    Corner,
    Edge,
    Face,
    /// One of the cubes that bound a four-dimensional cell.
    Space,
}

/// Every vector of `axes` parts whose longest part is `length`.
pub(crate) fn shell_vectors(axes: usize, length: i8) -> Vec<Vector> {
    let mut vectors = vec![[0; 4]];
    for axis in 0..axes.min(4) {
        let along = |vector: Vector| {
            (-length..=length)
                .map(move |part| std::array::from_fn(|a| if a == axis { part } else { vector[a] }))
        };
        vectors = vectors.into_iter().flat_map(along).collect();
    }
    vectors.retain(|vector| vector.iter().any(|part| part.abs() == length));
    vectors
}

pub(super) fn landings(board: &Board, from: Cell, vector: Vector) -> impl Iterator<Item = Cell> {
    let stepped = board.step(from, vector).into_iter().flatten().map(|(cell, _)| cell);
    let column = board.column_at(from, vector, 1).into_iter().flatten().copied();
    stepped.filter(|_| !board.is_projected()).chain(column).filter(move |&cell| cell != from)
}

/// The ways out of a cell with two to four axes: 8, 26 or 80.
pub(crate) fn directions(axes: usize) -> Vec<(Vector, Through)> {
    let through = |vector: Vector| match vector.iter().take(axes).filter(|&&part| part == 0).count() {
        0 => Through::Corner,
        1 => Through::Edge,
        2 => Through::Face,
        _ => Through::Space,
    };
    shell_vectors(axes, 1).into_iter().map(|vector| (vector, through(vector))).collect()
}

/// The neighbours of every cell, summed: Maack's "exits".
pub(crate) fn king_steps(board: &Board) -> usize {
    let steps = shell_vectors(board.move_axes(), 1);
    let neighbours =
        |cell| steps.iter().flat_map(|&step| landings(board, cell, step)).collect::<HashSet<_>>();
    board.cells().map(|cell| neighbours(cell).len()).sum()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShellCell {
    pub cell: Cell,
    /// 1, 2 or 3.
    pub shell: u8,
    /// The piece that gets there from the centre. In four dimensions many cells have none.
    pub owner: Option<Kind>,
}

/// The cells of the first three shells, as far as they are on the board. Where a surface brings
/// a cell into two shells, it counts in the nearer.
pub(crate) fn shells(catalogue: &Catalogue, centre: Cell) -> Vec<ShellCell> {
    let board = &catalogue.variant.board;
    let (mut cells, mut seen) = (Vec::new(), HashSet::new());
    for shell in 1..=3 {
        for vector in shell_vectors(board.move_axes(), shell) {
            let is_straight = vector.iter().all(|part| part % shell == 0);
            let stride = Stride::new(if is_straight { vector.map(i8::signum) } else { vector }, is_straight);
            for cell in landings(board, centre, vector).filter(|&cell| seen.insert(cell)) {
                cells.push(ShellCell {
                    cell,
                    shell: shell.unsigned_abs(),
                    owner: catalogue.with_stride(stride),
                });
            }
        }
    }
    cells
}
