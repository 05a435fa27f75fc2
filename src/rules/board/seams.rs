//! Gluing the outer sides of patches together.

use super::{Board, Cell, Vector};

/// A side of a flat cell. `Top` faces the higher ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Bottom,
    Right,
    Top,
    Left,
}

impl Side {
    pub(crate) const ALL: [Side; 4] = [Side::Bottom, Side::Right, Side::Top, Side::Left];

    pub(crate) fn outward(self) -> Vector {
        match self {
            Side::Bottom => [0, -1, 0, 0],
            Side::Right => [1, 0, 0, 0],
            Side::Top => [0, 1, 0, 0],
            Side::Left => [-1, 0, 0, 0],
        }
    }

    pub(super) fn towards(unit: Vector) -> Side {
        match unit {
            [1, ..] => Side::Right,
            [-1, ..] => Side::Left,
            [_, 1, ..] => Side::Top,
            _ => Side::Bottom,
        }
    }
}

/// What lies beyond a glued side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub to: Cell,
    /// What the file and rank directions become on the other side.
    images: [[i8; 2]; 2],
}

impl Crossing {
    pub(crate) fn turn(&self, vector: Vector) -> Vector {
        let part = |axis: usize| vector[0] * self.images[0][axis] + vector[1] * self.images[1][axis];
        [part(0), part(1), 0, 0]
    }
}

/// A run of cells along one outer side of a patch.
pub(crate) struct Edge {
    pub side: Side,
    pub cells: Vec<Cell>,
    /// The unit step from each cell of the run to the next.
    pub along: Vector,
}

impl Board {
    pub(crate) fn crossing(&self, cell: Cell, side: Side) -> Option<Crossing> {
        self.seams.get(&(cell, side)).copied()
    }

    pub(crate) fn has_seams(&self) -> bool {
        !self.seams.is_empty()
    }

    /// Glues two equally long edges cell by cell, or names a cell whose side is glued already.
    pub(in crate::rules) fn glue(&mut self, first: &Edge, second: &Edge) -> Result<(), Cell> {
        for (near, far) in [(first, second), (second, first)] {
            let (out, far_out) = (near.side.outward(), far.side.outward());
            let images = [0, 1].map(|axis| {
                [0, 1].map(|image| near.along[axis] * far.along[image] - out[axis] * far_out[image])
            });
            for (&cell, &to) in near.cells.iter().zip(&far.cells) {
                if self.seams.insert((cell, near.side), Crossing { to, images }).is_some() {
                    return Err(cell);
                }
            }
        }
        Ok(())
    }
}
