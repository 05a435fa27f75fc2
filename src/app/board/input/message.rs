//! What the pointer and the keyboard do on the board.

use bevy::prelude::*;

use crate::app::board::state::BoardState;
use crate::layout::Location;
use crate::rules::{Drawing, Kind, Variant};

/// What the player does on the board, in the 3D view and the diagram alike. The screen on show decides
/// what it means.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) enum BoardInput {
    /// A press on something movable.
    Grab(Location),
    Click(Option<Location>),
    /// The end of a drag that began with a grab.
    Drop(Option<Location>),
    Promote(Kind),
    Draw(Drawing),
}

impl BoardInput {
    /// One that was meant for the board before may name what this one lacks.
    pub(crate) fn fits(self, variant: &Variant) -> bool {
        match self {
            BoardInput::Grab(location)
            | BoardInput::Click(Some(location))
            | BoardInput::Drop(Some(location)) => location.is_on(variant),
            BoardInput::Draw(Drawing { from, to, .. }) => Location::Cell(from.max(to)).is_on(variant),
            BoardInput::Click(None) | BoardInput::Drop(None) | BoardInput::Promote(_) => true,
        }
    }
}

/// Where the pointer is, between inputs.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct PointerState {
    pub in_space: Option<Location>,
    pub in_diagram: Option<Location>,
    /// The keyboard's cell, until the pointer moves again.
    pub cursor: Option<Location>,
    /// Where on the screen the selected piece is being carried through the 3D view.
    pub carried: Option<Vec2>,
    /// An arrow that is still being drawn.
    pub sketch: Option<Drawing>,
}

impl PointerState {
    pub(crate) fn hover(&self) -> Option<Location> {
        self.cursor.or(self.in_diagram).or(self.in_space)
    }
}

pub(crate) fn keep_to_the_board(state: Res<BoardState>, mut pointer: ResMut<PointerState>) {
    let kept = |location: Option<Location>| location.filter(|location| location.is_on(&state.variant));
    let PointerState { in_space, in_diagram, cursor, carried, sketch } = *pointer;
    let sketch = sketch.filter(|&sketch| BoardInput::Draw(sketch).fits(&state.variant));
    pointer.set_if_neq(PointerState {
        in_space: kept(in_space),
        in_diagram: kept(in_diagram),
        cursor: kept(cursor),
        carried,
        sketch,
    });
}
