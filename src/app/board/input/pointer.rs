//! Acts on the pointer's buttons, the wheel and the trackpad over the 3D view.
//!
//! A drag belongs to whatever it began on, wherever it goes afterwards: a piece, the camera or a panel.
//!
//! | the player | the effect |
//! | --- | --- |
//! | clicks or drags with the primary button | selects and moves pieces, or turns the camera |
//! | clicks or drags with the secondary button | draws a circle or an arrow |
//! | drags with the middle button, or with Shift and the primary one | pans |
//! | scrolls | zooms; sideways it turns the camera, and with Shift it pans |
//! | pinches or rotates on a trackpad | zooms, or turns the camera |

use bevy::ecs::system::SystemParam;
use bevy::input::gestures::{PinchGesture, RotationGesture};
use bevy::input::mouse::MouseScrollUnit;
use bevy::picking::pointer::{PointerAction, PointerButton};
use bevy::prelude::*;
use bevy_egui::input::ModifierKeysState;

use super::message::BoardInput;
use super::picking::CellPicker;
use super::pointer_queue::{PointerEvent, PointerQueue, queue_events, update_pointer_state};
use crate::app::board::camera::CameraCommand;
use crate::app::platform::Redraw;
use crate::app::schedule::AppSet;

/// How far the camera turns for each logical pixel of a drag, in radians.
const RADIANS_PER_DRAGGED_PIXEL: f32 = 0.006;

/// How far the camera turns for each logical pixel that is scrolled sideways, in radians.
const RADIANS_PER_SCROLLED_PIXEL: f32 = RADIANS_PER_DRAGGED_PIXEL / 2.0;

/// How many logical pixels one line of a mouse wheel counts for.
const PIXELS_PER_WHEEL_LINE: f32 = 40.0;

/// The natural logarithm of the factor by which one scrolled pixel zooms. One line of a wheel zooms by 13%.
const LOG_ZOOM_PER_PIXEL: f32 = 0.003;

/// Whether Ctrl turns a click into a right click, as it does on macOS.
const CONTROL_CLICK_IS_SECONDARY: bool = cfg!(target_os = "macos");

/// Registers the systems that read the pointer over the 3D view.
pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PointerQueue>();

    let read_pointer = (queue_events, update_pointer_state, handle_queued_events, handle_trackpad_gestures);
    app.add_systems(Update, read_pointer.chain().in_set(AppSet::ReadInput));
}

/// Handles the queued pointer events in order, up to and including the first that sends a [`BoardInput`].
fn handle_queued_events(
    mut handler: PointerHandler,
    window: Single<&Window>,
    mut board_inputs: MessageWriter<BoardInput>,
    mut redraw: ResMut<Redraw>,
) {
    while let Some(event) = handler.queue.events.pop_front() {
        if let Some(input) = handler.handle(event, &window) {
            board_inputs.write(input);

            // What the next press means depends on what this input does to the board. So if a slow frame has
            // collected several, the rest wait for the next frame.
            redraw.request();
            return;
        }
    }
}

/// Zooms when the player pinches on a trackpad, and turns the camera when they rotate two fingers.
fn handle_trackpad_gestures(
    mut pinches: MessageReader<PinchGesture>,
    mut rotations: MessageReader<RotationGesture>,
    mut camera: MessageWriter<CameraCommand>,
) {
    for &PinchGesture(log_zoom) in pinches.read() {
        camera.write(CameraCommand::Zoom(log_zoom.exp(), Vec2::ZERO));
    }
    for &RotationGesture(degrees) in rotations.read() {
        camera.write(CameraCommand::Orbit(Vec2::X * degrees.to_radians()));
    }
}

/// What is needed to act on one pointer event.
#[derive(SystemParam)]
struct PointerHandler<'w, 's> {
    queue: ResMut<'w, PointerQueue>,
    picker: CellPicker<'w, 's>,
    modifiers: Res<'w, ModifierKeysState>,
    camera: MessageWriter<'w, CameraCommand>,
}

impl PointerHandler<'_, '_> {
    /// Acts on one event. It sends any command for the camera itself, and returns any input for the board.
    fn handle(&mut self, event: PointerEvent, window: &Window) -> Option<BoardInput> {
        let position = event.position;
        let travel = position - self.queue.position;
        self.queue.position = position;

        match event.action {
            PointerAction::Press(button) => self.press(button, position),
            PointerAction::Release(button) => self.release(button, position),
            PointerAction::Move { .. } => {
                self.move_to(position, travel);
                None
            }
            PointerAction::Scroll { unit, x, y, .. } => {
                let pixels = scrolled_pixels(Vec2::new(x, y), unit, window);
                self.scroll(position, pixels);
                None
            }
            PointerAction::Cancel => {
                self.queue.cancel_held_buttons();
                None
            }
        }
    }

    /// Begins a pan, or a gesture on the board.
    fn press(&mut self, physical_button: PointerButton, position: Vec2) -> Option<BoardInput> {
        if physical_button == PointerButton::Primary {
            self.queue.is_control_click = CONTROL_CLICK_IS_SECONDARY && self.modifiers.ctrl;
        }
        let button = self.effective_button(physical_button);
        if !self.can_begin_at(position) {
            return None;
        }

        let is_shift_drag = button == PointerButton::Primary && self.modifiers.shift;
        if button == PointerButton::Middle || is_shift_drag {
            self.queue.panning_button = Some(button);
            return None;
        }

        // Where Ctrl is needed to draw at all, it cannot also choose the colour.
        let control = self.modifiers.ctrl && !CONTROL_CLICK_IS_SECONDARY;
        let brush_modifiers = (self.modifiers.shift || control, self.modifiers.alt);
        let is_dragging = false;
        let location = self.picker.location_at(position, is_dragging);
        self.queue.gestures.press(button, brush_modifiers, &self.picker.board_state, location, position)
    }

    /// Ends the pan or the gesture that a button was making.
    fn release(&mut self, physical_button: PointerButton, position: Vec2) -> Option<BoardInput> {
        if !self.queue.is_button_held() {
            return None;
        }
        let button = self.effective_button(physical_button);

        if self.queue.panning_button == Some(button) {
            self.queue.panning_button = None;
        }
        let is_dragging = self.queue.gestures.gesture().is_some_and(|gesture| gesture.is_carrying());
        let location = self.picker.location_at(position, is_dragging);
        self.queue.gestures.release(button, location)
    }

    /// Continues a pan or a gesture, now that the pointer has moved by `travel` to `position`.
    fn move_to(&mut self, position: Vec2, travel: Vec2) {
        if self.queue.panning_button.is_some() {
            let drag = travel * self.cells_per_pixel();
            self.camera.write(CameraCommand::Pan(drag));
            return;
        }

        self.queue.gestures.move_to(position);
        if self.queue.gestures.gesture().is_some_and(|gesture| gesture.is_orbiting()) {
            self.camera.write(CameraCommand::Orbit(travel * RADIANS_PER_DRAGGED_PIXEL));
        }
    }

    /// Pans, turns or zooms the camera for a scroll of so many logical `pixels` at `position`.
    fn scroll(&mut self, position: Vec2, pixels: Vec2) {
        if !self.can_begin_at(position) {
            return;
        }

        // A sideways scroll normally comes from a trackpad.
        let is_mostly_sideways = pixels.x.abs() > pixels.y.abs();

        let command = if self.modifiers.shift {
            CameraCommand::Pan(pixels * self.cells_per_pixel())
        } else if is_mostly_sideways {
            CameraCommand::Orbit(pixels.with_y(0.0) * RADIANS_PER_SCROLLED_PIXEL)
        } else {
            let factor = (pixels.y * LOG_ZOOM_PER_PIXEL).exp();
            let frame_centre = self.picker.projected.projection.centre;
            let anchor = (position - frame_centre) * self.cells_per_pixel();
            CameraCommand::Zoom(factor, anchor)
        };
        self.camera.write(command);
    }

    /// Returns the button that a physical one stands for, which differs during a Ctrl-click on macOS.
    fn effective_button(&self, physical_button: PointerButton) -> PointerButton {
        if physical_button == PointerButton::Primary && self.queue.is_control_click {
            PointerButton::Secondary
        } else {
            physical_button
        }
    }

    /// Returns whether a press or a scroll counts: no button is busy, and no panel or menu is at `position`.
    fn can_begin_at(&self, position: Vec2) -> bool {
        !self.queue.is_button_held() && self.picker.viewport.accepts_pointer_at(position)
    }

    /// Returns how many cells one logical pixel spans, at the distance of the board's middle.
    fn cells_per_pixel(&self) -> f32 {
        let projection = &self.picker.projected.projection;
        projection.distance / projection.focal
    }
}

/// Converts a scrolled amount to logical pixels. A wheel counts in lines, and a trackpad in physical pixels.
fn scrolled_pixels(amount: Vec2, unit: MouseScrollUnit, window: &Window) -> Vec2 {
    match unit {
        MouseScrollUnit::Line => amount * PIXELS_PER_WHEEL_LINE,
        MouseScrollUnit::Pixel => amount * window.scale_factor().recip(),
    }
}
