//! The pointer over the diagram.

use bevy::picking::pointer::PointerButton;
use bevy::prelude::{MessageWriter, Vec2};
use bevy_egui::egui::{self, Response};

use crate::app::board::camera::contains;
use crate::app::board::input::{BoardInput, Grip, PointerState};
use crate::app::board::overlay::Canvas;
use crate::app::board::state::BoardState;

/// Where the selected piece is being carried, if it is.
pub(crate) fn follow_pointer(
    response: &Response,
    canvas: &Canvas,
    state: &BoardState,
    grip: &mut Grip,
    pointer: &mut PointerState,
    inputs: &mut MessageWriter<BoardInput>,
) -> Option<egui::Pos2> {
    let seen = |place: egui::Pos2| Vec2::new(place.x - canvas.origin.x, place.y - canvas.origin.y);
    let location_at = |place: egui::Pos2| {
        let mut tiles = canvas.layout.tiles.iter().zip(&canvas.layout.poses);
        tiles
            .find(|(_, pose)| {
                contains(&pose.outline.map(|point| canvas.projection.project(point)), seen(place))
            })
            .map(|(tile, _)| tile.location)
    };
    let ctx = &response.ctx;
    let is_open_at = |place| {
        response.rect.contains(place) && ctx.layer_id_at(place).is_none_or(|layer| layer == response.layer_id)
    };
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            egui::Event::PointerButton { pos, button, pressed, modifiers } => {
                let button = if button == egui::PointerButton::Secondary {
                    PointerButton::Secondary
                } else {
                    PointerButton::Primary
                };
                if !pressed && grip.gesture().is_some() {
                    inputs.write_batch(grip.release(button, location_at(pos)));
                    pointer.sketch = None;
                } else if pressed && is_open_at(pos) && !egui::Popup::is_any_open(ctx) {
                    let modifiers = (modifiers.shift || modifiers.ctrl, modifiers.alt);
                    inputs.write_batch(grip.press(button, modifiers, state, location_at(pos), seen(pos)));
                }
            }
            egui::Event::PointerMoved(place) => grip.move_to(seen(place)),
            egui::Event::WindowFocused(false) => *grip = Grip::default(),
            _ => {}
        }
    }
    let place = ctx.pointer_hover_pos().filter(|&place| is_open_at(place));
    pointer.in_diagram = place.and_then(location_at);
    let gesture = grip.gesture()?;
    pointer.sketch =
        gesture.sketch(pointer.in_diagram).filter(|&sketch| BoardInput::Draw(sketch).fits(&state.variant));
    place.filter(|_| gesture.is_carrying())
}
