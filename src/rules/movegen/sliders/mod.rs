//! Sliding piece attacks: quick ways to follow a ride as far as the first piece in its way.
//!
//! Which one an attack table uses depends on the board:
//!
//! - `ray_masks` serves boards of up to 128 cells whose rays are straight, and is the fastest.
//! - `column_rays` serves projected boards, on which pieces move as seen from above.
//! - `linked_rays` serves all others: large boards, and those whose edges are glued along seams.

mod column_rays;
mod linked_rays;
mod ray_masks;

pub(super) use column_rays::ColumnRays;
pub(super) use linked_rays::LinkedRays;
pub(super) use ray_masks::{NARROW_BOARD, NARROW_BOARD_CELLS, RayMasks, WIDE_BOARD, follow_ray_masks};

use crate::rules::Cell;
use crate::rules::board::step_table::{RayStep, StepTable};

/// Returns the cells that a ride of up to `range` steps from `start` reaches on an empty board,
/// nearest first.
pub(super) fn cells_on_ray(steps: &StepTable, start: RayStep, range: u16) -> Vec<Cell> {
    let mut cells = Vec::new();
    steps.follow_ray(start, range, |_previous, step, _distance| {
        cells.push(step.cell);
        // Nothing stops the ray on an empty board.
        true
    });
    cells
}
