//! What is being explored, and what the player's input does to it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use crate::app::board::{Arrival, BoardInput, BoardState, PointerState};
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::platform::Redraw;
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::explorer::{Explorer, ExplorerChoices, Findings, Through, Topic};
use crate::illustrations::Illustration;
use crate::layout::Location;
use crate::rules::{Variant, built_in_variants};

const STEP_TIME: Duration = Duration::from_millis(320);

#[derive(Resource)]
pub(crate) struct Exploration {
    pub explorer: Explorer,
    /// It is shown in place of the explorer's board.
    pub illustration: Option<Illustration>,
}

#[derive(Resource, Default)]
pub(crate) struct CurrentFindings(pub Findings);

/// The first visit is to the unicorn's cell, with the board of the game in hand behind it.
pub(crate) fn begin(mut commands: Commands, current: Res<CurrentGame>) {
    let on = |variant: &Arc<Variant>| Explorer::new(variant, None).ok();
    if let Some(explorer) = on(current.game().variant()).or_else(|| built_in_variants().iter().find_map(on)) {
        commands.insert_resource(Exploration {
            explorer,
            illustration: Some(Illustration::Exits(vec![Through::Corner])),
        });
    }
}

fn go_to(choices: &mut ExplorerChoices, location: Option<Location>) {
    let is_free = |cell: &_| choices.blockers.iter().all(|blocker| blocker.0 != *cell);
    choices.at = location.and_then(Location::cell).filter(is_free).unwrap_or(choices.at);
}

fn obey(choices: &mut ExplorerChoices, base: &Variant, input: BoardInput) {
    match input {
        BoardInput::Grab(_) => choices.held = true,
        BoardInput::Click(Some(Location::Cell(cell))) if !choices.held && cell != choices.at => {
            match (choices.blockers.iter().position(|blocker| blocker.0 == cell), choices.placing) {
                _ if choices.topic == Topic::Make => {
                    choices.invention.toggle(
                        &base.board,
                        [choices.at, cell],
                        choices.symmetry,
                        choices.rides,
                    );
                }
                (Some(index), _) => drop(choices.blockers.remove(index)),
                (None, Some(owner)) => choices.blockers.push((cell, owner)),
                (None, None) => choices.at = cell,
            }
        }
        BoardInput::Click(location) | BoardInput::Drop(location) => {
            go_to(choices, location);
            choices.held = false;
        }
        BoardInput::Promote(_) | BoardInput::Draw(_) => {}
    }
}

pub(crate) fn handle(
    (mut inputs, mut controls): (MessageReader<BoardInput>, MessageReader<Control>),
    pointer: Res<PointerState>,
    mut exploration: ResMut<Exploration>,
    mut redraw: ResMut<Redraw>,
    mut last_step: Local<Option<Instant>>,
) {
    let explorer = &exploration.explorer;
    let mut choices = explorer.choices.clone();
    let has_piece = !matches!(choices.topic, Topic::Pawns | Topic::Tour | Topic::Rim);
    for &input in inputs.read().filter(|input| has_piece && input.fits(&explorer.base)) {
        obey(&mut choices, &explorer.base, input);
    }
    if choices.held {
        go_to(&mut choices, pointer.hover().filter(|location| location.is_on(&explorer.base)));
    }
    if choices.at != explorer.choices.at {
        (choices.steps, choices.touring) = (0, true);
    }
    let most = if exploration.illustration.is_none() { explorer.step_count() } else { 0 };
    for control in controls.read() {
        (choices.steps, choices.touring) = match control {
            Control::Replay => (if choices.steps == most { 0 } else { choices.steps }, !choices.touring),
            Control::First => (0, false),
            Control::Back => (choices.steps.saturating_sub(1), false),
            Control::Forward => ((choices.steps + 1).min(most), false),
            Control::Last => (most, false),
            _ => (choices.steps, choices.touring),
        };
        choices.held &= *control != Control::Cancel;
    }
    if choices.touring && most > 0 {
        if last_step.is_none_or(|then| then.elapsed() >= STEP_TIME) {
            (choices.steps, *last_step) = ((choices.steps + 1).min(most), Some(Instant::now()));
        }
        choices.touring = choices.steps < most;
        redraw.wake_after(STEP_TIME);
    }
    if choices != explorer.choices {
        exploration.explorer.choices = choices;
    }
}

pub(crate) fn describe(
    (exploration, screen, settings): (Res<Exploration>, Res<State<Screen>>, Res<Settings>),
    mut board_state: ResMut<BoardState>,
    mut findings: ResMut<CurrentFindings>,
) {
    if !(exploration.is_changed() || screen.is_changed() || settings.is_changed()) {
        return;
    }
    let (view, choices);
    ((view, findings.0), choices) =
        (exploration.explorer.view(settings.signals()), &exploration.explorer.choices);
    let piece = Location::Cell(choices.at);
    let is_free = matches!(
        choices.topic,
        Topic::Reach | Topic::Shells | Topic::Distance | Topic::Mobility | Topic::Make
    );
    let held = choices.held && is_free;
    *board_state = BoardState {
        movable: is_free.then_some(piece).into_iter().collect(),
        selected: held.then_some(piece),
        placing_freely: held
            || choices.placing.is_some()
            || matches!(choices.topic, Topic::Make | Topic::Ways),
        arrival: held.then(|| Arrival {
            from: piece,
            to: choices.at,
            transferred_from: None,
            route: Vec::new(),
            dropped: true,
            is_remote: false,
        }),
        illustration: exploration.illustration.clone(),
        ..view.into()
    };
}
