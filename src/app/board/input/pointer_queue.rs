//! Collects the pointer's events for the 3D view, and keeps the [`PointerState`] up to date with what the
//! pointer hovers over, drags or draws there.

use std::collections::VecDeque;

use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::{PointerAction, PointerButton, PointerId, PointerInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::gesture::GestureTracker;
use super::pointer_state::PointerState;
use crate::app::board::entities::BoardCell;
use crate::app::controls::Control;
use crate::app::schedule::Screen;
use crate::layout::Location;

/// The pointer's events that have not been handled yet, and the state that those before them have left.
///
/// Events can wait here for several frames, because at most one `BoardInput` is sent in each.
#[derive(Resource, Default)]
pub(super) struct PointerQueue {
    /// The events that wait to be handled, the oldest first.
    pub events: VecDeque<PointerEvent>,
    /// Where the pointer was at the last event that was handled, in logical pixels.
    pub position: Vec2,
    /// The button that is clicking, dragging or drawing on the board.
    pub gestures: GestureTracker,
    /// The button that is panning the camera.
    pub panning_button: Option<PointerButton>,
    /// Whether the primary button last went down with Ctrl on macOS, where that makes it the secondary button
    /// until its release.
    pub is_control_click: bool,
    /// Whether the cell under the pointer is highlighted. It is not once the pointer has left the window.
    is_hover_active: bool,
}

/// Something that the pointer has done.
#[derive(Clone, Copy)]
pub(super) struct PointerEvent {
    /// Where the pointer was, in logical pixels.
    pub position: Vec2,
    pub action: PointerAction,
}

impl PointerQueue {
    /// Returns whether a button is down that is making a gesture or panning the camera.
    pub(super) fn is_button_held(&self) -> bool {
        self.gestures.gesture().is_some() || self.panning_button.is_some()
    }

    /// Forgets the buttons that are down, without sending any input for them.
    pub(super) fn cancel_held_buttons(&mut self) {
        self.gestures = GestureTracker::default();
        self.panning_button = None;
    }
}

/// Adds this frame's pointer events to the queue, and notes whether the pointer counts as hovering.
///
/// In the museum, a lecturer who steps on with a key, or has clicked something other than the board, does not
/// mean the cell that the pointer happens to rest on. So hovering stops there until the pointer moves again.
pub(super) fn queue_events(
    mut queue: ResMut<PointerQueue>,
    mut pointer_inputs: MessageReader<PointerInput>,
    mut window_events: MessageReader<WindowEvent>,
    mut controls: MessageReader<Control>,
    screen: Res<State<Screen>>,
    pointer: Res<PointerState>,
) {
    let is_museum = *screen.get() == Screen::Museum;

    for &control in controls.read() {
        if is_museum && is_presentation_control(control) {
            queue.is_hover_active = false;
        }
    }

    for event in window_events.read() {
        match event {
            // A window that has lost the focus may never be told that a button has come up.
            WindowEvent::WindowFocused(focus) if !focus.focused => queue.cancel_held_buttons(),
            WindowEvent::CursorLeft(_) => queue.is_hover_active = false,
            WindowEvent::CursorMoved(_) => queue.is_hover_active = true,
            WindowEvent::MouseButtonInput(button) => {
                let is_released_off_board = !button.state.is_pressed() && pointer.in_3d_view.is_none();
                if is_museum && is_released_off_board {
                    queue.is_hover_active = false;
                }
            }
            _ => {}
        }
    }

    for input in pointer_inputs.read() {
        queue.events.push_back(PointerEvent { position: input.location.position, action: input.action });
    }
}

/// Returns whether a control is one of those with which a lecturer runs a presentation.
fn is_presentation_control(control: Control) -> bool {
    matches!(control, Control::Back | Control::Forward | Control::Replay | Control::FullScreen)
}

/// Writes to the [`PointerState`] what the pointer hovers over, drags or draws in the 3D view.
pub(super) fn update_pointer_state(
    hover_map: Res<HoverMap>,
    cells: Query<&BoardCell>,
    queue: Res<PointerQueue>,
    mut pointer: ResMut<PointerState>,
) {
    let gesture = queue.gestures.gesture();
    let is_orbiting = gesture.is_some_and(|gesture| gesture.is_orbiting());
    let is_carrying = gesture.is_some_and(|gesture| gesture.is_carrying());

    // While the board turns under the pointer, the player is not pointing at any of its cells.
    let is_hovering = queue.is_hover_active && !is_orbiting;
    let hovered = if is_hovering { hovered_location(&hover_map, &cells) } else { None };

    // A drawing that is being made in the diagram or with the keyboard must not be erased from here.
    let mut drawing = gesture.and_then(|gesture| gesture.drawing_to(hovered));
    let is_pointing_elsewhere = pointer.in_diagram.is_some() || pointer.cursor.is_some();
    if drawing.is_none() && is_pointing_elsewhere {
        drawing = pointer.unfinished_drawing;
    }

    pointer.set_if_neq(PointerState {
        in_3d_view: hovered,
        drag_position: if is_carrying { Some(queue.position) } else { None },
        unfinished_drawing: drawing,
        ..*pointer
    });
}

/// Returns the location of the cell entity that Bevy's picking has found under the mouse.
fn hovered_location(hover_map: &HoverMap, cells: &Query<&BoardCell>) -> Option<Location> {
    let hits = hover_map.get(&PointerId::Mouse)?;
    let cell = hits.keys().find_map(|&entity| cells.get(entity).ok())?;
    Some(cell.location)
}
