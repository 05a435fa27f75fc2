//! Applies the player's clicks and keys to the explorer, and plays its animated topics.
//!
//! The player moves the piece about, and may place *blockers*: other pieces that stand in its path.
//! An animated topic, such as the knight's tour, shows a route that grows one step at a time.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::state::Exploration;
use crate::app::board::{BoardInput, PointerState};
use crate::app::controls::Control;
use crate::app::platform::Redraw;
use crate::explorer::{ExplorerChoices, Topic};
use crate::layout::Location;
use crate::rules::{Cell, Variant};

/// The time between two steps of an animated topic.
const STEP_INTERVAL: Duration = Duration::from_millis(320);

/// Applies this frame's board input and controls, and advances the animation if a step is due.
pub(super) fn handle_input(
    mut inputs: MessageReader<BoardInput>,
    mut controls: MessageReader<Control>,
    pointer: Res<PointerState>,
    mut exploration: ResMut<Exploration>,
    mut redraw: ResMut<Redraw>,
    mut last_step_at: Local<Option<Instant>>,
) {
    // All changes go to a copy, so that the resource counts as changed only if it really is.
    let explorer = &exploration.explorer;
    let mut choices = explorer.choices.clone();

    let takes_board_input = !matches!(choices.topic, Topic::Pawns | Topic::Tour | Topic::Rim);
    for &input in inputs.read() {
        if takes_board_input && input.is_valid_for(&explorer.base_variant) {
            apply_board_input(&mut choices, &explorer.base_variant, input);
        }
    }

    // A piece that has been picked up follows the pointer.
    if choices.is_piece_held {
        let hovered = pointer.hover().filter(|location| location.exists_in(&explorer.base_variant));
        move_piece(&mut choices, hovered);
    }
    if choices.piece_cell != explorer.choices.piece_cell {
        restart_animation(&mut choices);
    }

    let is_board_visible = exploration.illustration.is_none();
    let step_count = if is_board_visible { explorer.step_count() } else { 0 };
    for &control in controls.read() {
        apply_control(&mut choices, control, step_count);
    }
    if choices.is_playing && step_count > 0 {
        advance_animation(&mut choices, step_count, &mut last_step_at);
        redraw.wake_after(STEP_INTERVAL);
    }

    if choices != explorer.choices {
        exploration.explorer.choices = choices;
    }
}

/// Applies one click or drag on the board.
fn apply_board_input(choices: &mut ExplorerChoices, variant: &Variant, input: BoardInput) {
    match input {
        BoardInput::Grab(_) => choices.is_piece_held = true,
        BoardInput::Click(Some(Location::Cell(cell)))
            if !choices.is_piece_held && cell != choices.piece_cell =>
        {
            click_other_cell(choices, variant, cell);
        }
        BoardInput::Click(location) | BoardInput::Drop(location) => {
            move_piece(choices, location);
            choices.is_piece_held = false;
        }
        BoardInput::Promote(_) | BoardInput::Draw(_) => {}
    }
}

/// Applies a click on a cell other than the piece's own, while the piece is not picked up.
fn click_other_cell(choices: &mut ExplorerChoices, variant: &Variant, cell: Cell) {
    // While the player designs a piece, a click adds or removes one of its moves.
    if choices.topic == Topic::Make {
        choices.invention.toggle_target(
            &variant.board,
            [choices.piece_cell, cell],
            choices.symmetry,
            choices.adds_rides,
        );
        return;
    }

    if let Some(index) = find_blocker(choices, cell) {
        choices.blockers.remove(index);
    } else if let Some(owner) = choices.new_blocker_owner {
        choices.blockers.push((cell, owner));
    } else {
        choices.piece_cell = cell;
    }
}

/// Moves the piece to `location`, if that is a cell without a blocker.
fn move_piece(choices: &mut ExplorerChoices, location: Option<Location>) {
    if let Some(Location::Cell(cell)) = location
        && find_blocker(choices, cell).is_none()
    {
        choices.piece_cell = cell;
    }
}

/// Returns the index of the blocker that stands on `cell`, if there is one.
fn find_blocker(choices: &ExplorerChoices, cell: Cell) -> Option<usize> {
    choices.blockers.iter().position(|&(blocked, _owner)| blocked == cell)
}

/// Applies a control that steps through an animation of `step_count` steps, or puts the piece down.
fn apply_control(choices: &mut ExplorerChoices, control: Control, step_count: usize) {
    match control {
        // Plays or pauses. An animation that has ended starts again.
        Control::Replay => {
            if choices.visible_steps == step_count {
                choices.visible_steps = 0;
            }
            choices.is_playing = !choices.is_playing;
        }
        Control::First => pause_at_step(choices, 0),
        Control::Back => pause_at_step(choices, choices.visible_steps.saturating_sub(1)),
        Control::Forward => pause_at_step(choices, (choices.visible_steps + 1).min(step_count)),
        Control::Last => pause_at_step(choices, step_count),
        Control::Cancel => choices.is_piece_held = false,
        _ => {}
    }
}

/// Stops the animation with this many steps visible.
fn pause_at_step(choices: &mut ExplorerChoices, step: usize) {
    choices.visible_steps = step;
    choices.is_playing = false;
}

/// Plays the animation from its beginning.
pub(super) fn restart_animation(choices: &mut ExplorerChoices) {
    choices.visible_steps = 0;
    choices.is_playing = true;
}

/// Shows one more step if it is time for that, and stops the animation after the last.
fn advance_animation(choices: &mut ExplorerChoices, step_count: usize, last_step_at: &mut Option<Instant>) {
    let is_step_due = last_step_at.is_none_or(|time| time.elapsed() >= STEP_INTERVAL);
    if is_step_due {
        choices.visible_steps = (choices.visible_steps + 1).min(step_count);
        *last_step_at = Some(Instant::now());
    }
    choices.is_playing = choices.visible_steps < step_count;
}
