//! Where a step from a cell ends.
//!
//! Without seams, a step adds its vector to the cell's coordinates. With seams, it is walked one cell at
//! a time, because each seam that it crosses may turn it. The move generator gets the same answers faster
//! from [`super::step_table`].
//!
//! A *seam* is a joint at which two edges are glued together, of one flat grid (a *patch*) or of two.

use super::{AXIS_COUNT, Board, FILE_AXIS, RANK_AXIS, Side, Vector};
use crate::rules::Cell;

impl Board {
    /// Returns the cell at `offset` from `cell` within the same patch, or `None` if there is no cell
    /// there. Seams are not crossed.
    pub(crate) fn cell_at_offset(&self, cell: Cell, offset: Vector) -> Option<Cell> {
        let start = self.coordinates(cell);
        let end = std::array::from_fn(|axis| i32::from(start.by_axis[axis]) + i32::from(offset[axis]));
        self.cell_at(start.patch.into(), end)
    }

    /// Returns the up to two ends of the step `vector` from the cell `from`. An end is a cell, and the
    /// direction in which the step points there. If there is only one end, it comes first.
    ///
    /// With seams, the step is walked twice: files first, and ranks first. The two walks can end on
    /// different cells if they pass a corner at which more than four cells meet. That is called a *fork*.
    pub(crate) fn step(&self, from: Cell, vector: Vector) -> [Option<(Cell, Vector)>; 2] {
        if !self.has_seams() {
            let end = self.cell_at_offset(from, vector).map(|to| (to, vector));
            return [end, None];
        }

        let ignore_unit_steps = |_, _, _, _| {};
        let files_first = self.walk(from, vector, FILE_AXIS, ignore_unit_steps);
        let ranks_first = self.walk(from, vector, RANK_AXIS, ignore_unit_steps);
        if files_first.is_none() || files_first == ranks_first {
            return [ranks_first, None];
        }
        [files_first, ranks_first]
    }

    /// Walks the flat step `vector` one cell at a time: all the way along `first_axis`, and then along
    /// the other axis. Returns the last cell and the direction in which `vector` points there, or `None`
    /// if the walk leaves the board.
    ///
    /// For each step of one cell, `visit` gets the cell that is left, the direction of leaving, the cell
    /// that is entered and the direction of arriving. The two directions can differ only across a seam.
    pub(in crate::rules) fn walk(
        &self,
        from: Cell,
        mut vector: Vector,
        first_axis: usize,
        mut visit: impl FnMut(Cell, Vector, Cell, Vector),
    ) -> Option<(Cell, Vector)> {
        // The walk has two straight stretches, one along each axis.
        let second_axis = if first_axis == FILE_AXIS { RANK_AXIS } else { FILE_AXIS };
        let axes = [first_axis, second_axis];
        let lengths = axes.map(|axis| vector[axis].unsigned_abs());
        let mut unit_steps = axes.map(|axis| unit_step_along(axis, vector));

        let mut current = from;
        for (stretch, length) in lengths.into_iter().enumerate() {
            for _ in 0..length {
                let previous = current;
                let leaving = unit_steps[stretch];

                if let Some(neighbour) = self.cell_at_offset(previous, leaving) {
                    current = neighbour;
                } else {
                    // The patch ends here. If there is a seam, it turns the whole rest of the walk.
                    let crossing = self.crossing(previous, Side::crossed_by(leaving))?;
                    unit_steps = unit_steps.map(|unit_step| crossing.turn(unit_step));
                    vector = crossing.turn(vector);
                    current = crossing.to;
                }

                let arriving = unit_steps[stretch];
                visit(previous, leaving, current, arriving);
            }
        }
        Some((current, vector))
    }
}

/// Returns the step of one cell along `axis` that points the same way as `vector` does on that axis.
fn unit_step_along(axis: usize, vector: Vector) -> Vector {
    let mut unit_step = [0; AXIS_COUNT];
    unit_step[axis] = vector[axis].signum();
    unit_step
}
