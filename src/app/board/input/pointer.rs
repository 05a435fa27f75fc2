//! The pointer over the 3D view. A drag belongs to where it began: a piece, the camera or a panel.

use std::collections::VecDeque;

use bevy::input::gestures::{PinchGesture, RotationGesture};
use bevy::input::mouse::MouseScrollUnit;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::{PointerAction, PointerButton, PointerId, PointerInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::input::ModifierKeysState;

use super::gesture::{Gesture, Grip};
use super::message::{BoardInput, PointerState};
use super::picking::CellPicker;
use crate::app::board::camera::CameraCommand;
use crate::app::board::entities::BoardCell;
use crate::app::controls::Control;
use crate::app::platform::Redraw;
use crate::app::schedule::{AppSet, Screen};

const RADIANS_A_PIXEL: f32 = 0.006;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PointerQueue>()
        .add_systems(Update, (queue_input, follow_hover, act, pinch).chain().in_set(AppSet::ReadInput));
}

#[derive(Resource, Default)]
struct PointerQueue {
    waiting: VecDeque<(Vec2, PointerAction)>,
    grip: Grip,
    /// The button that is panning the camera.
    panning: Option<PointerButton>,
    place: Vec2,
    over_window: bool,
    /// On macOS, Ctrl makes a click a right click, until its release.
    is_control_click: bool,
}

fn queue_input(
    mut queue: ResMut<PointerQueue>,
    mut inputs: MessageReader<PointerInput>,
    (mut window, mut controls): (MessageReader<WindowEvent>, MessageReader<Control>),
    (screen, pointer): (Res<State<Screen>>, Res<PointerState>),
) {
    // A lecturer who steps on by key, or has clicked an exhibit's card, does not mean the cell under the pointer.
    let is_museum = *screen.get() == Screen::Museum;
    let steps = |control: &&Control| {
        matches!(control, Control::Back | Control::Forward | Control::Replay | Control::FullScreen)
    };
    if controls.read().filter(steps).count() > 0 && is_museum {
        queue.over_window = false;
    }
    for event in window.read() {
        match event {
            WindowEvent::WindowFocused(focus) if !focus.focused => (queue.grip, queue.panning) = default(),
            WindowEvent::CursorLeft(_) => queue.over_window = false,
            WindowEvent::CursorMoved(_) => queue.over_window = true,
            WindowEvent::MouseButtonInput(click) if is_museum && !click.state.is_pressed() => {
                queue.over_window &= pointer.in_space.is_some()
            }
            _ => {}
        }
    }
    queue.waiting.extend(inputs.read().map(|input| (input.location.position, input.action)));
}

fn follow_hover(
    hovers: Res<HoverMap>,
    tiles: Query<&BoardCell>,
    queue: Res<PointerQueue>,
    mut pointer: ResMut<PointerState>,
) {
    let gesture = queue.grip.gesture();
    let pointing_at_board = queue.over_window && !gesture.is_some_and(|gesture| gesture.is_orbiting());
    let mut hovered = hovers.get(&PointerId::Mouse).into_iter().flat_map(|hits| hits.keys());
    let in_space = hovered
        .find_map(|&entity| tiles.get(entity).ok())
        .map(|cell| cell.location)
        .filter(|_| pointing_at_board);
    let carried = gesture.filter(Gesture::is_carrying).map(|_| queue.place);
    let from_elsewhere = pointer.sketch.filter(|_| pointer.in_diagram.or(pointer.cursor).is_some());
    let sketch = gesture.and_then(|gesture| gesture.sketch(in_space)).or(from_elsewhere);
    pointer.set_if_neq(PointerState { in_space, carried, sketch, ..*pointer });
}

fn act(
    mut queue: ResMut<PointerQueue>,
    picker: CellPicker,
    (modifiers, window): (Res<ModifierKeysState>, Single<&Window>),
    mut camera: MessageWriter<CameraCommand>,
    mut board_inputs: MessageWriter<BoardInput>,
    mut redraw: ResMut<Redraw>,
) {
    let (shift, control, alt) = (modifiers.shift, modifiers.ctrl, modifiers.alt);
    let cells_a_pixel = picker.projected.projection.distance / picker.projected.projection.focal;
    while let Some((place, action)) = queue.waiting.pop_front() {
        let travel = place - std::mem::replace(&mut queue.place, place);
        if matches!(action, PointerAction::Press(PointerButton::Primary)) {
            queue.is_control_click = control && cfg!(target_os = "macos");
        }
        let action = match (action, queue.is_control_click) {
            (PointerAction::Press(PointerButton::Primary), true) => {
                PointerAction::Press(PointerButton::Secondary)
            }
            (PointerAction::Release(PointerButton::Primary), true) => {
                PointerAction::Release(PointerButton::Secondary)
            }
            _ => action,
        };
        let (mut board_input, is_free) = (None, queue.grip.gesture().is_none() && queue.panning.is_none());
        match action {
            PointerAction::Press(button) if is_free && picker.viewport.covers(place) => {
                if button == PointerButton::Middle || button == PointerButton::Primary && shift {
                    queue.panning = Some(button);
                } else {
                    board_input = queue.grip.press(
                        button,
                        (shift || control && !cfg!(target_os = "macos"), alt),
                        &picker.board_state,
                        picker.location_at(place),
                        place,
                    );
                }
            }
            PointerAction::Release(button) if !is_free => {
                queue.panning.take_if(|held| *held == button);
                board_input = queue.grip.release(button, picker.location_at(place));
            }
            PointerAction::Move { .. } if queue.panning.is_some() => {
                _ = camera.write(CameraCommand::Pan(travel * cells_a_pixel))
            }
            PointerAction::Move { .. } => {
                queue.grip.move_to(place);
                let orbit = queue.grip.gesture().filter(Gesture::is_orbiting);
                camera.write_batch(orbit.map(|_| CameraCommand::Orbit(travel * RADIANS_A_PIXEL)));
            }
            PointerAction::Scroll { unit, x, y, .. } if is_free && picker.viewport.covers(place) => {
                // A wheel counts lines and a trackpad physical pixels; only a trackpad scrolls sideways at will.
                let pixels = Vec2::new(x, y)
                    * if unit == MouseScrollUnit::Line { 40.0 } else { window.scale_factor().recip() };
                camera.write(if shift {
                    CameraCommand::Pan(pixels * cells_a_pixel)
                } else if pixels.x.abs() > pixels.y.abs() {
                    CameraCommand::Orbit(pixels.with_y(0.0) * RADIANS_A_PIXEL / 2.0)
                } else {
                    let anchor = (place - picker.projected.projection.centre) * cells_a_pixel;
                    CameraCommand::Zoom((pixels.y * 0.003).exp(), anchor)
                });
            }
            PointerAction::Cancel => (queue.grip, queue.panning) = default(),
            _ => {}
        }
        // What the next press means depends on this one, so on a slow frame the rest must wait.
        if let Some(board_input) = board_input {
            board_inputs.write(board_input);
            redraw.request();
            break;
        }
    }
}

fn pinch(
    mut pinches: MessageReader<PinchGesture>,
    mut turns: MessageReader<RotationGesture>,
    mut camera: MessageWriter<CameraCommand>,
) {
    camera.write_batch(pinches.read().map(|pinch| CameraCommand::Zoom(pinch.0.exp(), Vec2::ZERO)));
    camera.write_batch(turns.read().map(|turn| CameraCommand::Orbit(Vec2::X * turn.0.to_radians())));
}
