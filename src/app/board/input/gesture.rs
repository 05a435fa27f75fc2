//! Follows one press of a button from down to up, and decides which [`BoardInput`]s it amounts to.
//!
//! | the press is on | on the press | released in place | released after a drag |
//! | --- | --- | --- | --- |
//! | something movable | `Grab` | `Click`, if it was selected before | `Drop` |
//! | any other piece | | `Click` | `Click`, if still on that piece |
//! | an empty cell, or no cell | | `Click` | nothing: the drag turns the camera |
//!
//! The secondary button draws instead: a circle on one cell, or an arrow from one cell to another.

use bevy::math::Vec2;
use bevy::picking::pointer::PointerButton;

use super::message::BoardInput;
use crate::app::board::state::BoardState;
use crate::layout::Location;
use crate::rules::{Brush, Drawing};

/// How far the pointer must travel, in logical pixels, for a press to become a drag. Less than this is a
/// click with an unsteady hand.
const DRAG_DISTANCE: f32 = 5.0;

/// One press of a button that has not yet been released.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gesture {
    kind: GestureKind,
    /// Where on the screen the button went down.
    start_position: Vec2,
    /// The location on which the button went down, or `None` if that was off the board.
    start_location: Option<Location>,
    /// Whether the pointer has at any time been more than [`DRAG_DISTANCE`] from where it started.
    is_drag: bool,
}

/// What a gesture does. That is decided when the button goes down.
#[derive(Clone, Copy, Debug, PartialEq)]
enum GestureKind {
    /// The press picked up a piece or a platform, and a drag carries it.
    OnMovable {
        /// Whether it was selected before the press, so that a click is to deselect it.
        was_selected: bool,
    },
    /// The press is on a piece that cannot be picked up. A player who drags that does not mean to turn the
    /// camera, so a drag does nothing.
    OnImmovablePiece,
    /// The press is on an empty cell or off the board, and a drag turns the camera.
    OnEmptySpace,
    /// The press draws an arrow or a circle with this brush.
    Draw(Brush),
}

impl Gesture {
    /// Begins the gesture of the primary button, which went down on `location` at `position` on the screen.
    pub(super) fn press(state: &BoardState, location: Option<Location>, position: Vec2) -> Gesture {
        let is_promotion_picker_open = state.promotion.is_some();

        let kind = match location {
            Some(pressed) if state.movable.contains(&pressed) && !is_promotion_picker_open => {
                GestureKind::OnMovable { was_selected: state.selected == Some(pressed) }
            }
            Some(pressed) if state.piece_at(pressed).is_some() => GestureKind::OnImmovablePiece,
            _ => GestureKind::OnEmptySpace,
        };
        Gesture::new(kind, location, position)
    }

    /// Begins a gesture that is not yet a drag.
    fn new(kind: GestureKind, start_location: Option<Location>, start_position: Vec2) -> Gesture {
        Gesture { kind, start_position, start_location, is_drag: false }
    }

    /// Returns the input that is sent as the button goes down: a grab, if the press picks something up.
    pub(super) fn input_on_press(&self) -> Option<BoardInput> {
        match self.kind {
            GestureKind::OnMovable { .. } => self.start_location.map(BoardInput::Grab),
            _ => None,
        }
    }

    /// Returns the input that is sent when the button comes up on `end_location`, if there is one.
    pub(super) fn input_on_release(&self, end_location: Option<Location>) -> Option<BoardInput> {
        let is_click = match self.kind {
            GestureKind::Draw(_) => return self.drawing_to(end_location).map(BoardInput::Draw),
            GestureKind::OnMovable { .. } if self.is_drag => return Some(BoardInput::Drop(end_location)),
            // If the grab has only just selected the piece, a click would deselect it again.
            GestureKind::OnMovable { was_selected } => was_selected,
            GestureKind::OnImmovablePiece => !self.is_drag || end_location == self.start_location,
            GestureKind::OnEmptySpace => !self.is_drag,
        };

        if is_click { Some(BoardInput::Click(self.start_location)) } else { None }
    }

    /// Notes that the pointer has moved to `position`, which may turn the gesture into a drag.
    fn move_to(&mut self, position: Vec2) {
        if position.distance(self.start_position) > DRAG_DISTANCE {
            self.is_drag = true;
        }
    }

    /// Returns whether the gesture is dragging a piece or a platform.
    pub(crate) fn is_carrying(&self) -> bool {
        self.is_drag && matches!(self.kind, GestureKind::OnMovable { .. })
    }

    /// Returns whether the gesture is a drag that turns the camera.
    pub(super) fn is_orbiting(&self) -> bool {
        self.is_drag && self.kind == GestureKind::OnEmptySpace
    }

    /// Returns what the gesture would draw if it ended on `end_location`.
    ///
    /// Returns `None` if it is not a drawing gesture, or if either of its ends is not on a cell.
    pub(crate) fn drawing_to(&self, end_location: Option<Location>) -> Option<Drawing> {
        let GestureKind::Draw(brush) = self.kind else {
            return None;
        };
        let from = self.start_location?.cell()?;
        let to = end_location?.cell()?;
        Some(Drawing { from, to, brush })
    }
}

/// Follows the buttons over one view of the board, the 3D view or the diagram. Only one button at a time
/// makes a gesture, and the others are ignored until it is released.
#[derive(Clone, Copy, Default)]
pub(crate) struct GestureTracker {
    held: Option<HeldButton>,
}

/// A button that is down, and the gesture that it is making.
#[derive(Clone, Copy)]
struct HeldButton {
    button: PointerButton,
    gesture: Gesture,
}

impl GestureTracker {
    /// Returns the gesture in progress, or `None` if no button is down.
    pub(crate) fn gesture(self) -> Option<Gesture> {
        self.held.map(|held| held.gesture)
    }

    /// Begins a gesture on `location`, at `position` on the screen. Returns the input for the press.
    ///
    /// `brush_modifiers` choose the colour of a drawing. The first says whether Shift or Ctrl is down, and
    /// the second whether Alt is.
    pub(crate) fn press(
        &mut self,
        button: PointerButton,
        brush_modifiers: (bool, bool),
        state: &BoardState,
        location: Option<Location>,
        position: Vec2,
    ) -> Option<BoardInput> {
        if self.held.is_some() {
            return None;
        }

        let gesture = if button == PointerButton::Secondary {
            let (shift_or_control, alt) = brush_modifiers;
            let brush = choose_brush(shift_or_control, alt);
            Gesture::new(GestureKind::Draw(brush), location, position)
        } else {
            Gesture::press(state, location, position)
        };

        self.held = Some(HeldButton { button, gesture });
        gesture.input_on_press()
    }

    /// Notes that the pointer has moved to `position` on the screen.
    pub(crate) fn move_to(&mut self, position: Vec2) {
        if let Some(held) = &mut self.held {
            held.gesture.move_to(position);
        }
    }

    /// Ends the gesture on `location` if `button` was making it. Returns the input for the release.
    pub(crate) fn release(
        &mut self,
        button: PointerButton,
        location: Option<Location>,
    ) -> Option<BoardInput> {
        let released = self.held.take_if(|held| held.button == button)?;
        released.gesture.input_on_release(location)
    }
}

/// Returns the colour that is drawn with while these modifier keys are down.
fn choose_brush(shift_or_control: bool, alt: bool) -> Brush {
    match (shift_or_control, alt) {
        (false, false) => Brush::Green,
        (true, false) => Brush::Red,
        (false, true) => Brush::Blue,
        (true, true) => Brush::Yellow,
    }
}
