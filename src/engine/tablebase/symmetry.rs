//! The symmetries of an ending.
//!
//! A cube has 48 symmetries: its three axes can be put in 6 orders, and then mirrored in 8 ways. An ending
//! has those of them that leave the moves of all its pieces as they are. With a queen that is all 48, and
//! with a pawn only those that keep its direction. Positions that a symmetry carries into each other have
//! the same result, so a table stores only one of them.

use super::bitboard::{Bitboard, contains};
use super::endgame::Endgame;
use super::movement::{Movement, Step};

/// The orders in which the three axes can be put. The first is the usual one.
const AXIS_ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The number of ways to choose which of the three axes are mirrored.
const MIRRORINGS: u8 = 1 << 3;

/// The length of a [`CellMap`], which is enough for the largest board.
const MAX_CELLS: usize = Bitboard::BITS as usize;

/// A symmetry as a table: for each cell, the cell that it is carried to.
pub(super) type CellMap = [u8; MAX_CELLS];

/// Returns the symmetries of the cube that leave the moves of every piece of the ending unchanged, and
/// those of every piece that one may promote to. The first is the identity.
pub(super) fn find_symmetries(endgame: &Endgame) -> Vec<CellMap> {
    let mut found = Vec::new();
    for axis_order in AXIS_ORDERS {
        for mirrored_axes in 0..MIRRORINGS {
            let symmetry = Symmetry { axis_order, mirrored_axes };
            if symmetry.preserves_endgame(endgame) {
                found.push(symmetry.to_cell_map(endgame));
            }
        }
    }
    found
}

/// One of the cube's rotations and reflections.
#[derive(Clone, Copy)]
struct Symmetry {
    /// For each axis of the result, the axis that it is taken from.
    axis_order: [usize; 3],
    /// One bit for each axis of the result, which is set if that axis is mirrored.
    mirrored_axes: u8,
}

impl Symmetry {
    /// Returns whether all the pieces of the ending, and their promotions, move as before once the
    /// symmetry is applied.
    fn preserves_endgame(self, endgame: &Endgame) -> bool {
        endgame.pieces.iter().all(|piece| {
            let promotions = &piece.movement.promotions;
            self.preserves_movement(endgame, &piece.movement)
                && promotions.iter().all(|promoted| self.preserves_movement(endgame, promoted))
        })
    }

    /// Returns whether the symmetry carries a piece's steps, and the cells on which it promotes, onto
    /// themselves.
    fn preserves_movement(self, endgame: &Endgame, movement: &Movement) -> bool {
        let keeps_steps = movement.steps.iter().all(|&step| movement.steps.contains(&self.map_step(step)));
        if !keeps_steps {
            return false;
        }
        let promotes_on = |cell| contains(movement.promotion_cells, cell);
        (0..endgame.cell_count()).all(|cell| promotes_on(cell) == promotes_on(self.map_cell(endgame, cell)))
    }

    /// Returns the symmetry as a table for the ending's board.
    fn to_cell_map(self, endgame: &Endgame) -> CellMap {
        let mut map = [0; MAX_CELLS];
        for (cell, image) in map[..endgame.cell_count()].iter_mut().enumerate() {
            *image = self.map_cell(endgame, cell) as u8;
        }
        map
    }

    /// Returns the cell that the symmetry carries this one to. A cell is mirrored about the board's middle.
    fn map_cell(self, endgame: &Endgame, cell: usize) -> usize {
        let last_coordinate = endgame.size as i32 - 1;
        let image = self.apply(endgame.coordinates(cell), |coordinate| last_coordinate - coordinate);
        endgame.cell_at(image)
    }

    /// Returns the step that the symmetry carries this one to. A step is mirrored by changing its sign.
    fn map_step(self, step: Step) -> Step {
        Step { vector: self.apply(step.vector, |distance| -distance), ..step }
    }

    /// Reorders three coordinates, and calls `mirror` on each whose axis is mirrored.
    fn apply(self, coordinates: [i32; 3], mirror: impl Fn(i32) -> i32) -> [i32; 3] {
        std::array::from_fn(|axis| {
            let coordinate = coordinates[self.axis_order[axis]];
            let is_mirrored = self.mirrored_axes & (1 << axis) != 0;
            if is_mirrored { mirror(coordinate) } else { coordinate }
        })
    }
}
