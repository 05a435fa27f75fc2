//! One press of a button, from down to up.

use bevy::math::Vec2;
use bevy::picking::pointer::PointerButton;

use super::message::BoardInput;
use crate::app::board::state::BoardState;
use crate::layout::Location;
use crate::rules::{Brush, Drawing};

/// Less travel than this is a click with an unsteady hand.
const DRAG_DISTANCE: f32 = 5.0;

fn brush(shift_or_control: bool, alt: bool) -> Brush {
    match (shift_or_control, alt) {
        (false, false) => Brush::Green,
        (true, false) => Brush::Red,
        (false, true) => Brush::Blue,
        (true, true) => Brush::Yellow,
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gesture {
    start: Vec2,
    location: Option<Location>,
    kind: GestureKind,
    dragging: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum GestureKind {
    Hold {
        was_selected: bool,
    },
    /// A click, or else a turn of the camera.
    Point,
    /// On a piece that cannot be picked up. Whoever drags that does not mean to turn the camera.
    Touch,
    Draw(Brush),
}

impl Gesture {
    pub(crate) fn press(
        board_state: &BoardState,
        location: Option<Location>,
        start: Vec2,
    ) -> (Gesture, Option<BoardInput>) {
        let held = location
            .filter(|location| board_state.movable.contains(location) && board_state.promotion.is_none());
        let is_on_piece = location.and_then(|location| board_state.piece_at(location)).is_some();
        let unheld = if is_on_piece { GestureKind::Touch } else { GestureKind::Point };
        let kind = held.map_or(unheld, |_| GestureKind::Hold { was_selected: board_state.selected == held });
        (Gesture { start, location, kind, dragging: false }, held.map(BoardInput::Grab))
    }

    fn draw(location: Option<Location>, start: Vec2, brush: Brush) -> Gesture {
        Gesture { start, location, kind: GestureKind::Draw(brush), dragging: false }
    }

    fn move_to(&mut self, place: Vec2) {
        self.dragging |= place.distance(self.start) > DRAG_DISTANCE;
    }

    pub(crate) fn is_carrying(&self) -> bool {
        self.dragging && matches!(self.kind, GestureKind::Hold { .. })
    }

    pub(crate) fn is_orbiting(&self) -> bool {
        self.dragging && self.kind == GestureKind::Point
    }

    pub(crate) fn sketch(&self, over: Option<Location>) -> Option<Drawing> {
        let GestureKind::Draw(brush) = self.kind else { return None };
        Some(Drawing { from: self.location?.cell()?, to: over?.cell()?, brush })
    }

    pub(crate) fn release(self, over: Option<Location>) -> Option<BoardInput> {
        match (self.kind, self.dragging) {
            (GestureKind::Draw(_), _) => self.sketch(over).map(BoardInput::Draw),
            (GestureKind::Hold { .. }, true) => Some(BoardInput::Drop(over)),
            (GestureKind::Touch, _) => {
                Some(BoardInput::Click(self.location)).filter(|_| !self.dragging || over == self.location)
            }
            (GestureKind::Hold { was_selected: true } | GestureKind::Point, false) => {
                Some(BoardInput::Click(self.location))
            }
            (GestureKind::Hold { was_selected: false }, false) | (GestureKind::Point, true) => None,
        }
    }
}

/// The button that is down over a board, in the 3D view or the diagram, and what it is doing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Grip(Option<(PointerButton, Gesture)>);

impl Grip {
    pub(crate) fn gesture(self) -> Option<Gesture> {
        Some(self.0?.1)
    }

    /// The secondary button draws. `modifiers` are Shift or Ctrl, and Alt, which choose the colour.
    pub(crate) fn press(
        &mut self,
        button: PointerButton,
        modifiers: (bool, bool),
        state: &BoardState,
        over: Option<Location>,
        place: Vec2,
    ) -> Option<BoardInput> {
        let (gesture, grab) = match button {
            _ if self.0.is_some() => return None,
            PointerButton::Secondary => (Gesture::draw(over, place, brush(modifiers.0, modifiers.1)), None),
            _ => Gesture::press(state, over, place),
        };
        self.0 = Some((button, gesture));
        grab
    }

    pub(crate) fn move_to(&mut self, place: Vec2) {
        self.0.iter_mut().for_each(|(_, gesture)| gesture.move_to(place));
    }

    pub(crate) fn release(&mut self, button: PointerButton, over: Option<Location>) -> Option<BoardInput> {
        self.0.take_if(|(held, _)| *held == button)?.1.release(over)
    }
}
