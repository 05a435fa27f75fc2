//! How many moves one piece needs to get to each cell, found by a breadth-first search.
//!
//! The other pieces stand still. The piece may pass through an enemy's cell by capturing there, and a pawn
//! does not promote on its path.

use std::collections::VecDeque;

use super::reach::Placement;
use crate::rules::{Cell, Piece, Variant};

/// The shortest paths of one piece to every cell of the board.
#[derive(Clone, Debug)]
pub(crate) struct Distances {
    /// The fewest moves that lead to each cell, indexed by cell, or `None` if the piece never gets there.
    pub move_counts: Vec<Option<u16>>,
    /// The cell before each cell on a shortest path, indexed by cell. The start has none.
    previous: Vec<Option<Cell>>,
}

impl Distances {
    /// Returns the fewest moves that lead to a cell, or `None` if the piece never gets there.
    pub(super) fn moves_to(&self, cell: Cell) -> Option<u16> {
        *self.move_counts.get(cell.index())?
    }

    /// Returns the cells of a shortest path, with both its ends. The list is empty if there is no path.
    pub(super) fn path_to(&self, destination: Cell) -> Vec<Cell> {
        if self.moves_to(destination).is_none() {
            return Vec::new();
        }

        let mut path = vec![destination];
        let mut cell = destination;
        while let Some(previous) = self.previous[cell.index()] {
            path.push(previous);
            cell = previous;
        }
        path.reverse();
        path
    }
}

/// Finds the shortest paths of the one of `pieces` that stands on `from`. If none stands there, no cell is
/// reached.
pub(crate) fn distances(variant: &Variant, pieces: &[(Cell, Piece)], from: Cell) -> Distances {
    let cell_count = variant.board.cell_count();
    let mut found = Distances { move_counts: vec![None; cell_count], previous: vec![None; cell_count] };
    let mut placement = Placement::new(variant, pieces);
    let Some(piece_at_start) = placement.lift(from) else {
        return found;
    };
    // After one move, a piece has lost any rights of a first move, such as a pawn's double step.
    let moved_piece = Piece { unmoved: false, ..piece_at_start };

    found.move_counts[from.index()] = Some(0);
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((cell, moves_so_far)) = queue.pop_front() {
        let piece = if moves_so_far == 0 { piece_at_start } else { moved_piece };
        let reach = placement.reach_without_routes(piece, cell);

        for target in reach.moves.into_iter().chain(reach.captures) {
            if found.move_counts[target.index()].is_none() {
                found.move_counts[target.index()] = Some(moves_so_far + 1);
                found.previous[target.index()] = Some(cell);
                queue.push_back((target, moves_so_far + 1));
            }
        }
    }
    found
}
