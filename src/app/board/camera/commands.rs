//! What the rest of the app can ask of the camera.

use bevy::prelude::*;

use super::current_layout::CurrentLayout;
use super::orbit::OrbitCamera;
use super::view::{CameraAngle, View};
use crate::app::controls::Control;
use crate::layout::Spread;
use crate::notation::Viewpoint;
use crate::rules::Player;

const TURN: f32 = 0.16;
const ZOOM: f32 = 1.25;
const SLIDE: f32 = 0.25;

/// For the board of this frame, even if that board is new.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) enum CameraCommand {
    /// As if the board were dragged this many radians right and down.
    Orbit(Vec2),
    /// In cells, right and down.
    Pan(Vec2),
    /// By this factor, about the point that is this many cells right of and below the middle.
    Zoom(f32, Vec2),
    Sit(Player),
    /// Sits there, unless that side is the nearest already.
    Face(Player),
    Slide(f32),
    ToggleFocus(usize),
    /// Takes the focus to this level, if some level has it.
    MoveFocus(usize),
    TogglePull(usize),
    /// A view that a game or an exhibit has stored.
    Restore(Viewpoint),
    Set(View),
}

pub(crate) fn apply_commands(
    mut commands: MessageReader<CameraCommand>,
    (orbit_camera, current_layout): (Res<OrbitCamera>, Res<CurrentLayout>),
    mut view: ResMut<View>,
) {
    for &command in commands.read() {
        match command {
            CameraCommand::Orbit(turn) => view.orbit_by(orbit_camera.orbit, turn),
            CameraCommand::Pan(cells) => view.pan_by(cells),
            CameraCommand::Zoom(factor, anchor) => view.zoom_about(factor, anchor),
            CameraCommand::Face(player) if player == view.player() => {}
            CameraCommand::Sit(player) | CameraCommand::Face(player) => view.sit(player),
            CameraCommand::Slide(spread) => view.spread = spread,
            CameraCommand::ToggleFocus(plate) => view.toggle_focus(plate),
            CameraCommand::MoveFocus(plate) => view.focus = view.focus.and(Some(plate)),
            CameraCommand::TogglePull(plate) => view.toggle_drawer(plate),
            CameraCommand::Set(wanted) => *view = wanted,
            CameraCommand::Restore(camera) => *view = View::of(&camera, &current_layout.layout),
        }
        // A command that was sent for the board before may name a level that this one lacks.
        *view = view.fitted_to(&current_layout.layout.variant);
    }
}

pub(crate) fn apply_controls(
    mut controls: MessageReader<Control>,
    (orbit_camera, current_layout): (Res<OrbitCamera>, Res<CurrentLayout>),
    mut view: ResMut<View>,
) {
    let (variant, plates) = (&current_layout.layout.variant, current_layout.layout.board_plates());
    for &control in controls.read() {
        match control {
            Control::Spread(stop) => {
                view.spread = stop.amount();
                view.reset();
            }
            Control::Slide(way) => {
                view.spread = (view.spread + f32::from(way) * SLIDE).clamp(0.0, Spread::MOST)
            }
            Control::Curve => {
                view.curved = !view.curved && variant.shape.is_some();
                view.reset();
            }
            Control::NextSeat => {
                let next = variant.next_after(view.player());
                view.sit(next);
            }
            Control::FromSide => view.look_from(CameraAngle::Side),
            Control::FromTop => view.look_from(CameraAngle::Top),
            Control::ResetView => view.reset(),
            Control::Orbit(right, up) => {
                view.orbit_by(orbit_camera.orbit, Vec2::new(-f32::from(right), up.into()) * TURN)
            }
            Control::Pan(right, up) => view.pan_by(Vec2::new(right.into(), -f32::from(up))),
            Control::Zoom(way) => view.zoom_about(ZOOM.powi(way.into()), Vec2::ZERO),
            Control::Focus(plate) if plate < plates && plates > 1 => view.toggle_focus(plate),
            Control::Pull(plate) if plate < plates => view.toggle_drawer(plate),
            _ => {}
        }
    }
}
