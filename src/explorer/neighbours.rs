//! The steps that lead from a cell to those round it, whatever piece takes them.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::rules::{Board, Cell, Vector};

/// The part of a cell's boundary through which a step leaves it. Exhibit files store a part by its name.
///
/// In space a cell is a cube: the rook leaves through a face, the bishop through an edge, and the unicorn
/// through a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Through {
    Corner,
    Edge,
    Face,
    /// One of the cubes that bound a four-dimensional cell.
    Space,
}

/// Returns the steps from a cell to those of its neighbours that it touches at this part of its boundary.
///
/// With all parts together, a cell has 8 such steps on a board of two axes, 26 with three and 80 with four.
pub(crate) fn exit_directions(axes: usize, part: Through) -> Vec<Vector> {
    let mut steps = shell_vectors(axes, 1);
    steps.retain(|step| part_crossed_by(&step[..axes]) == part);
    steps
}

/// Returns the part of the boundary that a step to a neighbour crosses. `step` has one number for each axis
/// of the board.
fn part_crossed_by(step: &[i8]) -> Through {
    // The part extends along just those axes along which the step does not move.
    let dimensions = step.iter().filter(|&&length| length == 0).count();
    match dimensions {
        0 => Through::Corner,
        1 => Through::Edge,
        2 => Through::Face,
        _ => Through::Space,
    }
}

/// Returns the vectors that lead into one *shell*: the layer of cells that are `distance` king's steps away.
///
/// Those are all vectors along the first `axes` axes whose longest part is `distance`, in rising order.
pub(crate) fn shell_vectors(axes: usize, distance: i8) -> Vec<Vector> {
    // Fill the whole block of vectors, one axis at a time.
    let mut block: Vec<Vector> = vec![[0; 4]];
    for axis in 0..axes.min(4) {
        let mut wider_block = Vec::new();
        for mut vector in block {
            for length in -distance..=distance {
                vector[axis] = length;
                wider_block.push(vector);
            }
        }
        block = wider_block;
    }

    // Keep only its outermost layer.
    block.retain(|vector| vector.iter().any(|length| length.abs() == distance));
    block
}

/// Returns the cells, other than `from` itself, on which one step can land.
///
/// On a plain board there is at most one. There can be two where a step forks on a glued board, and there is
/// a whole column on a *projected* board, where moves are made as seen from above.
pub(super) fn landing_cells(board: &Board, from: Cell, step: Vector) -> Vec<Cell> {
    let mut cells = if board.is_projected() {
        let step_count = 1;
        board.column_at(from, step, step_count).unwrap_or_default().to_vec()
    } else {
        board.step(from, step).into_iter().flatten().map(|(cell, _direction)| cell).collect()
    };
    cells.retain(|&cell| cell != from);
    cells
}

/// Returns the number of a cell's neighbours, added up over all cells. Maack calls these steps "exits".
pub(super) fn count_king_steps(board: &Board) -> usize {
    let steps = shell_vectors(board.move_axes(), 1);

    let mut total = 0;
    for cell in board.cells() {
        // On a glued board, two steps can lead to the same neighbour.
        let neighbours: HashSet<Cell> =
            steps.iter().flat_map(|&step| landing_cells(board, cell, step)).collect();
        total += neighbours.len();
    }
    total
}
