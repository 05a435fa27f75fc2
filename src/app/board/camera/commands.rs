//! The two ways in which the rest of the app changes the [`View`]: a [`CameraCommand`], or a [`Control`] from
//! a key or a button.
//!
//! The *spread* is how far the levels are slid apart: 0 is the cube, 1 the stack, 2 the staircase, and 3 is
//! side by side.

use bevy::prelude::*;

use super::current_layout::CurrentLayout;
use super::orbit::OrbitCamera;
use super::view::{CameraAngle, View};
use crate::app::controls::Control;
use crate::layout::Spread;
use crate::notation::Viewpoint;
use crate::rules::Player;

/// How far one key press turns the camera, in radians.
const ORBIT_STEP: f32 = 0.16;

/// The factor by which one key press zooms in or out.
const ZOOM_STEP: f32 = 1.25;

/// How much one key press changes the spread: a quarter of the way from one named stop to the next.
const SPREAD_STEP: f32 = 0.25;

/// A request to change the [`View`].
///
/// Commands are applied after any change of board in the same frame, so a screen can show a new board and
/// aim the camera at it together.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) enum CameraCommand {
    /// Turns the board as if it were dragged this many radians right and down.
    Orbit(Vec2),
    /// Moves the board this many cells right and down.
    Pan(Vec2),
    /// Zooms by a factor, about the point that is this many cells right of and below the middle of the frame.
    Zoom(f32, Vec2),
    /// Looks at the board from a player's seat.
    TakeSeat(Player),
    /// Looks at the board from a player's seat, unless that side of the board is the nearest already.
    TurnToPlayerIfNeeded(Player),
    /// Slides the levels to this [`View::spread`].
    SetSpread(f32),
    /// Focuses on the level with this index, or shows all the levels again if it has the focus already.
    ToggleFocus(usize),
    /// Moves the focus to the level with this index, but only if some level has the focus.
    MoveFocus(usize),
    /// Pulls out the level with this index, or pushes it back if it is out already.
    TogglePull(usize),
    /// Goes to a viewpoint that a game or an exhibit has stored.
    Restore(Viewpoint),
    /// Replaces the whole view.
    Set(View),
}

/// Applies this frame's [`CameraCommand`]s to the view.
pub(super) fn apply_commands(
    mut commands: MessageReader<CameraCommand>,
    orbit_camera: Res<OrbitCamera>,
    current_layout: Res<CurrentLayout>,
    mut view: ResMut<View>,
) {
    let layout = &current_layout.layout;

    for &command in commands.read() {
        match command {
            CameraCommand::Orbit(drag) => view.orbit_by(orbit_camera.orbit, drag),
            CameraCommand::Pan(drag) => view.pan_by(drag),
            CameraCommand::Zoom(factor, anchor) => view.zoom_about(factor, anchor),
            CameraCommand::TakeSeat(player) => view.take_seat(player),
            CameraCommand::TurnToPlayerIfNeeded(player) => {
                if view.player() != player {
                    view.take_seat(player);
                }
            }
            CameraCommand::SetSpread(spread) => view.spread = spread,
            CameraCommand::ToggleFocus(level) => view.toggle_focus(level),
            CameraCommand::MoveFocus(level) => {
                if view.focus.is_some() {
                    view.focus = Some(level);
                }
            }
            CameraCommand::TogglePull(level) => view.toggle_pull(level),
            CameraCommand::Restore(viewpoint) => *view = View::from_viewpoint(&viewpoint, layout),
            CameraCommand::Set(new_view) => *view = new_view,
        }

        // A command that was sent for the previous board may name a level that this one lacks.
        *view = view.fitted_to(&layout.variant);
    }
}

/// Applies those of this frame's [`Control`]s that concern the view.
pub(super) fn apply_controls(
    mut controls: MessageReader<Control>,
    orbit_camera: Res<OrbitCamera>,
    current_layout: Res<CurrentLayout>,
    mut view: ResMut<View>,
) {
    let variant = &current_layout.layout.variant;
    let level_count = current_layout.layout.board_plate_count();

    for &control in controls.read() {
        match control {
            Control::Spread(stop) => {
                view.spread = stop.amount();
                view.reset();
            }
            Control::Slide(steps) => {
                let spread = view.spread + f32::from(steps) * SPREAD_STEP;
                view.spread = spread.clamp(0.0, Spread::MAX);
            }
            Control::ToggleCurved => {
                let can_curve = variant.shape.is_some();
                view.curved = can_curve && !view.curved;
                view.reset();
            }
            Control::NextSeat => {
                let next_player = variant.next_after(view.player());
                view.take_seat(next_player);
            }
            Control::FromSide => view.look_from(CameraAngle::Side),
            Control::FromTop => view.look_from(CameraAngle::Top),
            Control::ResetView => view.reset(),
            Control::Orbit(right, up) => {
                // The camera goes right and up when the board is dragged left and down.
                let drag = Vec2::new(-f32::from(right), f32::from(up)) * ORBIT_STEP;
                view.orbit_by(orbit_camera.orbit, drag);
            }
            Control::Pan(right, up) => {
                // These keys move the board itself, by one cell for each press.
                let drag = Vec2::new(f32::from(right), -f32::from(up));
                view.pan_by(drag);
            }
            Control::Zoom(steps) => {
                let factor = ZOOM_STEP.powi(i32::from(steps));
                view.zoom_about(factor, Vec2::ZERO);
            }
            Control::FocusLevel(level) if level < level_count && level_count > 1 => view.toggle_focus(level),
            Control::PullLevel(level) if level < level_count => view.toggle_pull(level),
            _ => {}
        }
    }
}
