//! Resolves a script: plays it through, and turns its names and texts into games, cells and views.
//!
//! - `play_through` goes through all the steps, enforces the limits, and deals with those that fail.
//! - `step` resolves one step. It sets up the game itself, and leaves the other fields to the files below.
//! - `camera`, `explorer` and `task` resolve a step's view, its topic of the explorer, and its task.
//! - `highlights` resolves the `show` list.
//! - `placeholders` fills in the numbers of a caption, such as `{reach:Cc3}`.

mod camera;
mod explorer;
mod highlights;
mod placeholders;
mod play_through;
mod step;
mod task;

pub(crate) use play_through::MAX_CAPTION_LENGTH;
pub(super) use play_through::{StepFault, resolve_steps};

use crate::notation::read_cell;
use crate::rules::{Cell, Position};

/// Reads the name of a cell, and fails unless a piece stands there.
fn read_occupied_cell(position: &Position, name: &str) -> Result<Cell, String> {
    let cell = read_cell(position.variant(), name)?;
    if position.piece_on(cell).is_none() {
        return Err(format!("no piece stands on {name}"));
    }
    Ok(cell)
}
