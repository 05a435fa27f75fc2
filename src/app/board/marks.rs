//! All the marks that the board bears just now, in the order in which they are painted.

use std::collections::HashSet;

use bevy::prelude::*;

use super::input::PointerState;
use super::state::{BoardState, TransientMarks};
use crate::app::platform::PendingScreenshot;
use crate::app::settings::Settings;
use crate::diagram::{MOST_LINES, Mark, MoveTarget};
use crate::layout::{Location, is_sheet};
use crate::models::{MarkColours, Rgb};
use crate::rules::Cell;

pub(crate) const FIRE: Rgb = Rgb::hex(0xff8a1e);
const HOVER: Rgb = Rgb::hex(0xb4d4ff);

#[derive(Resource, Default, PartialEq)]
pub(crate) struct Marks(pub Vec<Mark>);

pub(crate) fn update_marks(
    (state, transient, pointer): (Res<BoardState>, Res<TransientMarks>, Res<PointerState>),
    (settings, screenshot): (Res<Settings>, Res<PendingScreenshot>),
    mut marks: ResMut<Marks>,
) {
    if state.is_changed()
        || transient.is_changed()
        || pointer.is_changed()
        || settings.is_changed()
        || screenshot.is_changed()
    {
        let pointer = if screenshot.is_pending() { PointerState::default() } else { *pointer };
        marks.set_if_neq(Marks(list_marks(&state, &transient, &pointer, settings.signals())));
    }
}

pub(crate) fn list_marks(
    state: &BoardState,
    transient: &TransientMarks,
    pointer: &PointerState,
    signals: MarkColours,
) -> Vec<Mark> {
    let (board, hover) = (&state.variant.board, pointer.hover());
    let mut marks: Vec<_> =
        board.cells().zip(&state.discs).filter_map(|(cell, disc)| Some(Mark::Disc(cell, (*disc)?))).collect();
    marks.extend(
        state.promotion_cells.iter().map(|&cell| Mark::Tint(Location::Cell(cell), signals.promotion, 0.3)),
    );
    for (past, strength) in state.last_moves.iter().zip([0.62, 0.4]) {
        marks.extend(past.cells.iter().map(|&cell| {
            Mark::Tint(
                Location::Cell(cell),
                signals.last_move,
                if state.has_cell(cell) { strength } else { 0.3 * strength },
            )
        }));
        marks.push(if past.is_remote {
            Mark::Attack(past.route.clone(), FIRE)
        } else {
            Mark::Trail(past.route.clone(), signals.last_move)
        });
    }
    marks.extend(state.frozen.iter().copied().flat_map(Mark::frozen));
    let landings =
        state.targets.iter().filter(|target| target.landing != target.cell || state.lifted.is_some());
    marks.extend(landings.map(|target| Mark::Tint(Location::Cell(target.landing), signals.route, 0.3)));
    marks.extend(
        state
            .selected
            .filter(|_| state.lifted.is_none())
            .map(|selected| Mark::Tint(selected, signals.selected, 0.8)),
    );
    let is_there =
        |hover: &Location| hover.cell().is_none_or(|cell| state.has_cell(cell) || !state.offered.is_empty());
    marks.extend(hover.filter(|_| hover != state.selected).filter(is_there).map(|hover| {
        match state.target(hover) {
            Some(_) => Mark::Tint(hover, signals.selected, 0.7),
            None => Mark::Tint(hover, HOVER, 0.55),
        }
    }));
    marks.extend(state.checked_kings().map(|king| Mark::Glow(king, signals.danger)));

    match (hover.and_then(Location::cell), state.lifted) {
        (Some(cell), None) if !is_sheet(&state.variant) => marks.extend(column(state, cell)),
        (cell, Some(lifted)) => {
            let aimed =
                cell.and_then(|cell| board.plate_of(cell)).filter(|plate| state.offered.contains(plate));
            let cells = aimed.into_iter().chain([lifted]).flat_map(|plate| &board.plate(plate).cells);
            marks.extend(cells.map(|&cell| Mark::Tint(Location::Cell(cell), signals.selected, 0.6)));
        }
        _ => {}
    }
    marks.extend(guides(state, signals.route));
    marks.extend(state.checks.iter().map(|route| Mark::Route(route.clone(), signals.danger)));
    marks.extend(
        hover
            .and_then(|hover| state.target(hover))
            .map(|target| Mark::Route(target.route.clone(), signals.route)),
    );
    let transfer = hover.and_then(|hover| state.target(hover)).filter(|target| target.landing != target.cell);
    marks.extend(transfer.map(|target| Mark::Arrow(target.cell, target.landing, signals.route, 0.4)));
    let explanation = if hover.is_some() { &transient.hover.marks[..] } else { &[] };
    marks.extend(state.marks.iter().chain(explanation).chain(&transient.advice).cloned());
    // A platform has one dot on each plate, on the cell by which it is held.
    let is_dotted = |target: &&MoveTarget| {
        state.lifted.is_none_or(|plate| {
            target.hazard || state.variant.carried(target.cell, plate).map(Location::Cell) == state.selected
        })
    };
    for &MoveTarget { cell, capture, hazard, .. } in state.targets.iter().filter(is_dotted) {
        marks.extend(
            capture.then_some(Mark::Capture(cell, if hazard { signals.caution } else { signals.target })),
        );
        marks.extend(match hover == Some(Location::Cell(cell)) {
            _ if hazard => Some(Mark::Hazard(cell, signals.caution)),
            _ if capture => None,
            true => Some(Mark::LargeDot(cell, signals.target)),
            false => Some(Mark::Dot(cell, signals.target)),
        });
    }
    marks.extend(state.drawings.iter().chain(&pointer.sketch).map(|&drawing| Mark::from(drawing)));
    marks.extend(Mark::counts(&state.reserves));
    marks.extend(pointer.cursor.map(Mark::Cursor));
    marks
}

/// The cells above and below one. Where moves are made as seen from above, they are one square, and are joined.
fn column(state: &BoardState, cell: Cell) -> Vec<Mark> {
    let board = &state.variant.board;
    let cells: Vec<_> = board
        .cells()
        .filter(|&other| board.square(other) == board.square(cell) && state.has_cell(other))
        .collect();
    let others = || cells.iter().copied().filter(|&other| other != cell);
    let mut marks: Vec<_> = others().map(Mark::Outline).collect();
    if board.is_projected() {
        marks.extend(others().map(|other| Mark::Tint(Location::Cell(other), HOVER, 0.45)));
        marks.extend(cells.windows(2).map(|pair| Mark::Ray(pair[0], pair[1], HOVER)));
    }
    marks
}

/// The lines along which the selected piece leaves its level, each stretch once.
fn guides(state: &BoardState, colour: Rgb) -> impl Iterator<Item = Mark> {
    let first_legs: HashSet<_> =
        state.targets.iter().filter_map(|target| Some(target.route.first()?.to)).collect();
    let (targets, mut drawn) = (
        if first_legs.len() > MOST_LINES || state.variant.board.is_projected() {
            &[]
        } else {
            &state.targets[..]
        },
        HashSet::new(),
    );
    let legs = targets.iter().flat_map(|target| &target.route);
    let leaving = legs.filter(|leg| state.lattice || !state.variant.board.same_level(leg.from, leg.to));
    leaving.filter(move |leg| drawn.insert((leg.from, leg.to))).map(move |&leg| Mark::Guide(leg, colour))
}
