//! Seams: places where two edges of flat patches are glued together, so that pieces can cross.
//!
//! A seam may turn or mirror a direction. If two patches are glued along their top edges, a piece that
//! leaves one patch going up the ranks goes down the ranks of the other.

use super::{Board, FILE_AXIS, RANK_AXIS, Vector};
use crate::rules::Cell;

/// A side of a cell on a flat board. `Top` faces the higher ranks, and `Right` the higher files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Bottom,
    Right,
    Top,
    Left,
}

impl Side {
    /// The four sides, anticlockwise.
    pub(crate) const ALL: [Side; 4] = [Side::Bottom, Side::Right, Side::Top, Side::Left];

    /// Returns the step of one cell that leaves a cell through this side.
    pub(crate) fn outward(self) -> Vector {
        match self {
            Side::Bottom => [0, -1, 0, 0],
            Side::Right => [1, 0, 0, 0],
            Side::Top => [0, 1, 0, 0],
            Side::Left => [-1, 0, 0, 0],
        }
    }

    /// Returns the side through which a step of one file or one rank leaves a cell.
    pub(super) fn crossed_by(unit_step: Vector) -> Side {
        match unit_step {
            [1, ..] => Side::Right,
            [-1, ..] => Side::Left,
            [_, 1, ..] => Side::Top,
            _ => Side::Bottom,
        }
    }
}

/// A row of cells along the rim of a patch. A seam joins two of these.
pub(crate) struct Edge {
    /// The side of the cells that faces out of the patch.
    pub side: Side,
    pub cells: Vec<Cell>,
    /// The step that leads from each of the cells to the next.
    pub along: Vector,
}

/// What happens to a piece that leaves a cell through a glued side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    /// The cell beyond the seam.
    pub to: Cell,
    /// What a step of one file to the right becomes beyond the seam.
    file_step_becomes: FlatStep,
    /// What a step of one rank upwards becomes beyond the seam.
    rank_step_becomes: FlatStep,
}

/// A step within a flat patch.
#[derive(Clone, Copy, Debug)]
struct FlatStep {
    files: i8,
    ranks: i8,
}

impl Crossing {
    /// Returns the direction in which `vector` points beyond the seam.
    pub(crate) fn turn(&self, vector: Vector) -> Vector {
        let [files, ranks, ..] = vector;
        let turned_files = files * self.file_step_becomes.files + ranks * self.rank_step_becomes.files;
        let turned_ranks = files * self.file_step_becomes.ranks + ranks * self.rank_step_becomes.ranks;
        [turned_files, turned_ranks, 0, 0]
    }
}

impl Board {
    /// Returns what lies beyond a side of `cell`, or `None` if that side is not glued.
    pub(crate) fn crossing(&self, cell: Cell, side: Side) -> Option<Crossing> {
        self.seams.get(&(cell, side)).copied()
    }

    /// Returns whether any edges of the board are glued together.
    pub(crate) fn has_seams(&self) -> bool {
        !self.seams.is_empty()
    }

    /// Glues two edges of the same length together, cell by cell. If one of the sides is glued already,
    /// the error is that side's cell.
    pub(in crate::rules) fn glue(&mut self, first: &Edge, second: &Edge) -> Result<(), Cell> {
        self.add_crossings(first, second)?;
        self.add_crossings(second, first)
    }

    /// Lets pieces cross from the edge `near` to the edge `far`, in that direction only.
    fn add_crossings(&mut self, near: &Edge, far: &Edge) -> Result<(), Cell> {
        let file_step_becomes = step_beyond_seam(FILE_AXIS, near, far);
        let rank_step_becomes = step_beyond_seam(RANK_AXIS, near, far);

        for (&cell, &to) in near.cells.iter().zip(&far.cells) {
            let crossing = Crossing { to, file_step_becomes, rank_step_becomes };
            let earlier_crossing = self.seams.insert((cell, near.side), crossing);
            if earlier_crossing.is_some() {
                return Err(cell);
            }
        }
        Ok(())
    }
}

/// Returns what a step of +1 along `axis` becomes when it is carried from the edge `near` to `far`.
///
/// A step along the near edge becomes a step along the far edge. A step out through the near edge becomes
/// a step in through the far edge, which is the opposite of that edge's outward step.
fn step_beyond_seam(axis: usize, near: &Edge, far: &Edge) -> FlatStep {
    // One of these two parts is 0, and the other is 1 or -1.
    let along_part = near.along[axis];
    let outward_part = near.side.outward()[axis];

    let far_outward = far.side.outward();
    FlatStep {
        files: along_part * far.along[FILE_AXIS] - outward_part * far_outward[FILE_AXIS],
        ranks: along_part * far.along[RANK_AXIS] - outward_part * far_outward[RANK_AXIS],
    }
}
