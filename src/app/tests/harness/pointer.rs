//! The harness's methods for the mouse. Its input goes through the app's real picking.

use bevy::input::ButtonState;
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::Harness;
use crate::layout::Location;

// Whole gestures, which run the frames that they need.
impl Harness {
    /// Presses a button at one place and releases it at another, all within one frame.
    pub(crate) fn drag(&mut self, button: MouseButton, from: Vec2, to: Vec2) {
        self.point_at(from);
        self.mouse_down(button);
        self.point_at(to);
        self.mouse_up(button);
        self.frames(2);
    }

    /// Clicks the left button at a place in the window.
    pub(crate) fn click(&mut self, place: Vec2) {
        self.drag(MouseButton::Left, place, place);
    }

    /// Clicks a cell, or a piece in a tray of reserves.
    pub(crate) fn click_location(&mut self, location: Location) {
        self.click(self.place_of(location));
    }

    /// Clicks each of the cells whose names are separated by spaces. `"Bc2 Cc2"` plays a move.
    pub(crate) fn click_cells(&mut self, names: &str) {
        for name in names.split(' ') {
            self.click(self.place_of_cell(name));
        }
    }
}

// Raw input, which runs no frame. As a real window does, it sends each input twice: as a message of its own
// type, and as a `WindowEvent`.
impl Harness {
    /// Moves the pointer to a place in the window. Runs no frame.
    pub(crate) fn point_at(&mut self, place: Vec2) {
        let moved = CursorMoved { window: self.window, position: place, delta: None };
        self.queue(moved.clone());
        self.queue(WindowEvent::CursorMoved(moved));
    }

    /// Moves the pointer to the centre of the named cell. Runs no frame.
    pub(crate) fn point_at_cell(&mut self, name: &str) {
        self.point_at(self.place_of_cell(name));
    }

    /// Presses a mouse button and holds it. Runs no frame.
    pub(crate) fn mouse_down(&mut self, button: MouseButton) {
        self.queue_button(button, ButtonState::Pressed);
    }

    /// Releases a mouse button. Runs no frame.
    pub(crate) fn mouse_up(&mut self, button: MouseButton) {
        self.queue_button(button, ButtonState::Released);
    }

    fn queue_button(&mut self, button: MouseButton, state: ButtonState) {
        let input = MouseButtonInput { button, state, window: self.window };
        self.queue(input);
        self.queue(WindowEvent::MouseButtonInput(input));
    }
}
