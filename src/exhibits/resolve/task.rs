//! Resolves the `task` field of a step, and checks that the task makes sense in the step's position.

use super::placeholders::resolve_text;
use super::read_occupied_cell;
use crate::exhibits::script::{ScriptGoal, ScriptTask};
use crate::exhibits::task::{LessonTask, TaskGoal};
use crate::notation::{read_cell, read_move};
use crate::rules::{Cell, Position};

/// Returns the task that `script_task` sets in `position`, with the placeholders of its texts filled in.
pub(super) fn resolve_task(script_task: &ScriptTask, position: &Position) -> Result<LessonTask, String> {
    let task_goal = resolve_goal(&script_task.aim, position)?;
    let hint = resolve_text(&script_task.hint, position, Some(task_goal))?;
    let praise = resolve_text(&script_task.praise, position, Some(task_goal))?;
    Ok(LessonTask { goal: task_goal, hint, praise })
}

/// Reads the cells or the move that a goal names.
fn resolve_goal(script_goal: &ScriptGoal, position: &Position) -> Result<TaskGoal, String> {
    let variant = position.variant();
    let goal = match script_goal {
        ScriptGoal::TurnCamera => TaskGoal::TurnCamera,
        ScriptGoal::SlideApart => TaskGoal::SlideApart,
        ScriptGoal::Click(cell_name) => TaskGoal::Click(read_cell(variant, cell_name)?),
        ScriptGoal::TakeAll(cell_name) => TaskGoal::TakeAll { piece: read_solo_piece(position, cell_name)? },
        ScriptGoal::Visit(cell_name, target_name) => {
            let piece = read_solo_piece(position, cell_name)?;
            let target = read_cell(variant, target_name)?;
            TaskGoal::Visit { piece, target }
        }
        ScriptGoal::Promote(cell_name) => TaskGoal::Promote { piece: read_solo_piece(position, cell_name)? },
        ScriptGoal::Play(move_text) => {
            let mv = read_move(position, move_text).map_err(|error| error.to_string())?;
            TaskGoal::Play(mv)
        }
        ScriptGoal::Check => TaskGoal::Check,
        ScriptGoal::Escape => {
            if !position.in_check(position.turn()) {
                return Err("there is no check to escape".into());
            }
            TaskGoal::Escape
        }
        ScriptGoal::Mate => TaskGoal::Mate,
    };
    Ok(goal)
}

/// Reads the cell of the piece that is to move again and again, while nobody replies.
fn read_solo_piece(position: &Position, cell_name: &str) -> Result<Cell, String> {
    let cell = read_occupied_cell(position, cell_name)?;

    // With a royal king, the piece might give a check that could never be answered.
    if position.variant().king().is_some() {
        return Err("a task without replies needs `practice: true`".into());
    }

    let is_to_move = position.piece_on(cell).is_some_and(|piece| piece.owner == position.turn());
    if !is_to_move {
        return Err(format!("the piece on {cell_name} is not on turn"));
    }
    Ok(cell)
}
