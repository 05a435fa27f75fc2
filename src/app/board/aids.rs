//! The aids that can be laid over a position, in play and in the exhibits.

use bevy::prelude::*;

use super::input::PointerState;
use super::state::{BoardState, TransientMarks};
use crate::aids::{class_colours, net_marks, reach_marks};
use crate::app::settings::{Settings, UnicornColours};
use crate::diagram::Mark;
use crate::layout::Location;
use crate::models::MarkColours;
use crate::rules::{Cell, Player, Position};

pub(crate) fn unicorn_colours(state: &mut BoardState, manner: UnicornColours) {
    let colours = || class_colours(&state.variant.board);
    match manner {
        UnicornColours::Off => {}
        UnicornColours::Discs => state.discs = colours(),
        UnicornColours::Full => state.paint = colours(),
    }
}

pub(crate) fn king_net(state: &mut BoardState, position: &Position, player: Player, settings: &Settings) {
    for (cell, marks, explanation) in net_marks(position, player, state.style(settings), settings.signals()) {
        state.marks.extend(marks);
        state.explanations.insert(cell, explanation);
    }
}

/// The reach of a piece that is not to move, in a colour that no target has.
pub(crate) fn inspection_marks(position: &Position, cell: Cell, signals: MarkColours) -> Vec<Mark> {
    let mut marks = reach_marks(position, cell, signals.other, signals);
    marks.push(Mark::Tint(Location::Cell(cell), signals.other, 0.6));
    marks
}

pub(crate) fn explain_hover(
    (state, pointer): (Res<BoardState>, Res<PointerState>),
    mut transient: ResMut<TransientMarks>,
    mut hovered: Local<Option<Location>>,
) {
    if std::mem::replace(&mut *hovered, pointer.hover()) != *hovered || state.is_changed() {
        transient.hover =
            hovered.and_then(Location::cell).and_then(|cell| state.explain(cell)).unwrap_or_default();
    }
}
