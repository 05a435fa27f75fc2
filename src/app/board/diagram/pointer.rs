//! Turns egui's pointer events over the flat diagram into the same [`BoardInput`]s that the 3D view sends.

use bevy::math::Vec2;
use bevy::picking::pointer::PointerButton;
use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Event, Pos2, Response};

use crate::app::board::camera::polygon_contains;
use crate::app::board::input::{BoardInput, GestureTracker, PointerState};
use crate::app::board::overlay::from_pos2;
use crate::app::board::state::BoardState;
use crate::diagram::Canvas;
use crate::layout::Location;

/// The diagram of the current frame, as something to point at.
pub(super) struct DiagramPointer<'a> {
    /// The diagram's widget.
    pub response: &'a Response,
    pub canvas: &'a Canvas<'a>,
    pub board: &'a BoardState,
}

impl DiagramPointer<'_> {
    /// Handles this frame's pointer events, and returns where the selected piece is being dragged, if it is.
    ///
    /// `gestures` follows a button from its press to its release. `pointer` is told the place under the
    /// pointer, and the arrow that the player is drawing.
    pub(super) fn follow(
        &self,
        gestures: &mut GestureTracker,
        pointer: &mut PointerState,
        inputs: &mut MessageWriter<BoardInput>,
    ) -> Option<Pos2> {
        let ctx = &self.response.ctx;
        // The events are copied, because the context is locked while its input is being read.
        let events = ctx.input(|input| input.events.clone());
        for event in events {
            if let Some(input) = self.handle_event(&event, gestures, pointer) {
                inputs.write(input);
            }
        }

        let hover_position = ctx.pointer_hover_pos().filter(|&position| self.is_reachable_at(position));
        pointer.in_diagram = hover_position.and_then(|position| self.location_at(position));

        let gesture = gestures.gesture()?;
        let drawing = gesture.drawing_to(pointer.in_diagram);
        // The variant may have changed since the drawing was begun.
        pointer.unfinished_drawing =
            drawing.filter(|&drawing| BoardInput::Draw(drawing).is_valid_for(&self.board.variant));
        if gesture.is_carrying() { hover_position } else { None }
    }

    /// Passes one event on to `gestures`, and returns the input that it results in, if any.
    fn handle_event(
        &self,
        event: &Event,
        gestures: &mut GestureTracker,
        pointer: &mut PointerState,
    ) -> Option<BoardInput> {
        match *event {
            Event::PointerButton { pos, button, pressed: true, modifiers } => {
                // A press that closes a menu is not meant for the board.
                if !self.is_reachable_at(pos) || egui::Popup::is_any_open(&self.response.ctx) {
                    return None;
                }
                // These two choose the colour of an arrow that is drawn with the secondary button.
                let shift_or_ctrl = modifiers.shift || modifiers.ctrl;
                let brush_modifiers = (shift_or_ctrl, modifiers.alt);
                let location = self.location_at(pos);
                gestures.press(
                    to_bevy_button(button),
                    brush_modifiers,
                    self.board,
                    location,
                    self.in_picture(pos),
                )
            }
            Event::PointerButton { pos, button, pressed: false, .. } if gestures.gesture().is_some() => {
                pointer.unfinished_drawing = None;
                gestures.release(to_bevy_button(button), self.location_at(pos))
            }
            Event::PointerMoved(position) => {
                gestures.move_to(self.in_picture(position));
                None
            }
            Event::WindowFocused(false) => {
                // The button's release will go to another window.
                *gestures = GestureTracker::default();
                None
            }
            _ => None,
        }
    }

    /// Returns whether a position is within the diagram, and no card or popup covers it.
    fn is_reachable_at(&self, position: Pos2) -> bool {
        if !self.response.rect.contains(position) {
            return false;
        }
        let top_layer = self.response.ctx.layer_id_at(position);
        top_layer.is_none_or(|layer| layer == self.response.layer_id)
    }

    /// Returns the cell or the place in a tray that is shown at a position in the window.
    fn location_at(&self, position: Pos2) -> Option<Location> {
        let layout = self.canvas.layout;
        let position = self.in_picture(position);
        for (tile, pose) in layout.tiles.iter().zip(&layout.poses) {
            let outline = pose.outline.map(|point| self.canvas.projection.project(point));
            if polygon_contains(&outline, position) {
                return Some(tile.location);
            }
        }
        None
    }

    /// Converts a position from the window's coordinates to the picture's.
    fn in_picture(&self, position: Pos2) -> Vec2 {
        from_pos2(position) - self.canvas.origin
    }
}

/// Converts one of egui's buttons into Bevy's. Every button but the secondary one counts as the primary one.
fn to_bevy_button(button: egui::PointerButton) -> PointerButton {
    match button {
        egui::PointerButton::Secondary => PointerButton::Secondary,
        _ => PointerButton::Primary,
    }
}
