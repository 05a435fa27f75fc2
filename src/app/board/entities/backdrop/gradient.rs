//! The mesh of the background: a soft glow behind the set, which darkens towards the corners.

use bevy::prelude::*;

use crate::app::board::entities::material::to_linear;
use crate::app::board::entities::mesh_builder::{MeshBuilder, Vertex};
use crate::app::platform::PendingScreenshot;
use crate::layout::Point;
use crate::models::Backdrop;

/// The number of squares along each side of the mesh. The colours are blended between their corners.
const SUBDIVISIONS: usize = 10;
/// The brightest point, in a picture that runs from -1 to 1 rightwards and upwards.
const GLOW_CENTRE: Vec2 = Vec2::new(0.35, 0.45);
/// How far the glow reaches from its centre, across and up, in the same units.
const GLOW_RADII: Vec2 = Vec2::new(1.05, 0.95);
/// Converts between clip space, where y points up, and the window, where y points down.
const FLIP_Y: Vec2 = Vec2::new(1.0, -1.0);

/// Returns a mesh that fills the window, with its vertices in clip space at the far plane.
///
/// A large picture is exported one window-sized tile at a time. The glow is then spread over the whole
/// picture, and the mesh shows only the part of it that falls in the window.
pub(super) fn gradient_mesh(
    backdrop: Backdrop,
    window: &Window,
    screenshot: &PendingScreenshot,
) -> MeshBuilder {
    let window_area = Rect::from_corners(Vec2::ZERO, window.size().max(Vec2::ONE));
    let picture_area = screenshot.tile.map_or(window_area, |tile| tile.picture);

    let plain_colour = screenshot.tile.and_then(|tile| tile.background);
    let shade_colour = to_linear(plain_colour.unwrap_or(backdrop.shade), 1.0);
    let glow_colour = to_linear(plain_colour.unwrap_or(backdrop.glow), 1.0);

    let mut builder = MeshBuilder::default();
    let clip_space = Rect::new(-1.0, -1.0, 1.0, 1.0);
    builder.add_rectangle(clip_space, SUBDIVISIONS, |clip_position| {
        let in_window = window_area.center() + clip_position * FLIP_Y * window_area.half_size();
        let in_picture = (in_window - picture_area.center()) / picture_area.half_size() * FLIP_Y;
        let colour = shade_colour.mix(&glow_colour, glow_strength(in_picture));

        // Bevy's depth is reversed, so the far plane is at 0.
        let point = Point { position: clip_position.extend(0.0), normal: Vec3::Z };
        Vertex { point, colour }
    });
    builder
}

/// Returns the strength of the glow, from 0 to 1, at a point of a picture that runs from -1 to 1.
fn glow_strength(point: Vec2) -> f32 {
    let from_centre = (point - GLOW_CENTRE) / GLOW_RADII;
    let gaussian = (-from_centre.length_squared()).exp();
    // Raising the bell curve to the power 1.5 narrows it.
    gaussian * gaussian.sqrt()
}
