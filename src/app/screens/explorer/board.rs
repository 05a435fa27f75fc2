//! Tells the board what to show in the explorer: the current topic's pieces and marks, and whether
//! the piece can be picked up.

use bevy::prelude::*;

use super::state::{CurrentFindings, Exploration};
use crate::app::board::{Arrival, BoardState};
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::explorer::{ExplorerChoices, Topic};
use crate::layout::Location;
use crate::rules::Cell;

/// Works out the current topic again, for both the board and the panel, whenever the screen has
/// just opened or something that the topic depends on has changed.
pub(super) fn describe_board(
    exploration: Res<Exploration>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    mut board_state: ResMut<BoardState>,
    mut current_findings: ResMut<CurrentFindings>,
) {
    let is_out_of_date = exploration.is_changed() || screen.is_changed() || settings.is_changed();
    if !is_out_of_date {
        return;
    }

    let (view, findings) = exploration.explorer.view(settings.mark_colours());
    *current_findings = CurrentFindings(findings);

    *board_state = BoardState::from(view);
    board_state.illustration = exploration.illustration.clone();
    describe_interaction(&mut board_state, &exploration.explorer.choices);
}

/// Fills in the parts of the board state that say how the board responds to the pointer.
fn describe_interaction(state: &mut BoardState, choices: &ExplorerChoices) {
    let piece_location = Location::Cell(choices.piece_cell);
    let can_pick_up = matches!(
        choices.topic,
        Topic::Reach | Topic::Shells | Topic::Distance | Topic::Mobility | Topic::Make
    );
    let is_picked_up = can_pick_up && choices.is_piece_held;

    if can_pick_up {
        state.movable = vec![piece_location];
    }
    if is_picked_up {
        state.selected = Some(piece_location);
        state.arrival = Some(arrival_without_animation(choices.piece_cell));
    }

    // When any cell may be meant, the pointer must not favour the piece and its targets.
    let is_placing_blockers = choices.new_blocker_owner.is_some();
    let topic_takes_any_cell = matches!(choices.topic, Topic::Make | Topic::Ways);
    state.placing_freely = is_picked_up || is_placing_blockers || topic_takes_any_cell;
}

/// Returns an arrival which says that the player has carried the piece to `cell`, so that the board
/// does not animate its journey there.
fn arrival_without_animation(cell: Cell) -> Arrival {
    Arrival {
        from: Location::Cell(cell),
        to: cell,
        transferred_from: None,
        route: Vec::new(),
        was_dragged: true,
        is_remote: false,
    }
}
