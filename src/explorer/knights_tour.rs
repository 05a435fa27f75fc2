//! Finding a knight's tour: Warnsdorff's rule, with Pósa's rotations at a dead end.

use super::Stride;
use super::geometry::{landings, shell_vectors};
use crate::rules::{Board, Cell};

/// Bounds the search on a board that has no tour.
const MOST_ROTATIONS: usize = 20_000;

#[derive(Clone, Debug)]
pub(crate) struct KnightsTour {
    /// Every cell once, each a leap from the one before.
    pub cells: Vec<Cell>,
    /// One more leap leads from the last cell to the first.
    pub closed: bool,
}

/// A closed tour if the search finds one, or else an open one. It is the same every time.
pub(crate) fn knights_tour(board: &Board) -> Option<KnightsTour> {
    let mut leaps = shell_vectors(board.move_axes(), 2);
    leaps.retain(|&leap| Stride::new(leap, false) == Stride::new([2, 1, 0, 0], false));
    let targets = |cell| leaps.iter().flat_map(|&leap| landings(board, cell, leap)).collect();
    let graph: Vec<Vec<Cell>> = board.cells().map(targets).collect();
    // A leap changes colour, so an odd number of cells allows only an open tour from the corners' colour.
    let (start, can_close) = (Cell(0), graph.len().is_multiple_of(2));
    let (mut path, mut visited) = (vec![start], vec![false; graph.len()]);
    visited[start.index()] = true;
    let mut rng = 1u32;
    for _ in 0..MOST_ROTATIONS {
        extend(&graph, &mut path, &mut visited);
        let onward = &graph[path.last()?.index()];
        let closed = onward.contains(&start);
        if path.len() == graph.len() && (closed || !can_close) {
            return Some(KnightsTour { cells: path, closed });
        }
        // Leaping back into the path and walking its tail in reverse gives it another end.
        rng = rng.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let pivot = onward.get((rng >> 16) as usize % onward.len().max(1))?;
        let at = path.iter().position(|cell| cell == pivot)?;
        path[at + 1..].reverse();
    }
    (path.len() == graph.len()).then_some(KnightsTour { cells: path, closed: false })
}

/// Goes on while it can, always to the cell with the fewest ways onward.
fn extend(graph: &[Vec<Cell>], path: &mut Vec<Cell>, visited: &mut [bool]) {
    loop {
        let open = |cell: Cell| graph[cell.index()].iter().copied().filter(|next| !visited[next.index()]);
        let next = path.last().and_then(|&end| open(end).min_by_key(|&next| open(next).count()));
        let Some(next) = next else { return };
        visited[next.index()] = true;
        path.push(next);
    }
}
