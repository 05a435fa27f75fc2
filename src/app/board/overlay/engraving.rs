//! Lays short texts flat on the frames of the 3D view, so that they seem to be cut into them.
//!
//! egui lays a text out upright, as a *galley* of small textured quads. Those are slanted and shortened
//! as the frame is. The lens is long, so one slant serves for the whole board.

use std::sync::Arc;

use bevy::math::{Mat2, Vec2, Vec3};
use bevy_egui::egui::epaint::Mesh;
use bevy_egui::egui::{Color32, Galley, Painter, vec2};

use crate::app::widgets::bold;
use crate::layout::ViewProjection;

/// The least height of a letter, as a share of its upright height. From lower down it could not be read.
const MIN_HEIGHT_SHARE: f32 = 0.68;
/// The share of the frame's slant that the letters take on. The full slant would be hard to read.
const SLANT_SHARE: f32 = 0.6;
/// How far the shadow in a letter's groove reaches above and below the letter, in points.
const GROOVE_DEPTH: f32 = 1.0;

/// The size and the slant of the texts on a board's frames.
pub(super) struct Engraving {
    font_size: f32,
    /// Turns an offset from the middle of an upright text into one on the frame. Both have y pointing down.
    slant: Mat2,
}

impl Engraving {
    /// Returns the engraving for a horizontal frame. Its texts run along `baseline`, a unit vector in space.
    pub(super) fn new(projection: &ViewProjection, baseline: Vec3, font_size: f32) -> Engraving {
        let on_screen = |direction: Vec3| {
            let seen = projection.rotation.inverse() * direction;
            Vec2::new(seen.x, -seen.y)
        };
        let rightwards = on_screen(baseline);
        let downwards = on_screen(baseline.cross(Vec3::Y));
        let legible_downwards = Vec2::new(downwards.x * SLANT_SHARE, downwards.y.max(MIN_HEIGHT_SHARE));
        Engraving { font_size: font_size.round(), slant: Mat2::from_cols(rightwards, legible_downwards) }
    }

    /// Lays out a text as it lies on the frame, round the middle of its galley.
    pub(super) fn lay_out(
        &self,
        painter: &Painter,
        text: &str,
        colour: Color32,
        groove: Color32,
    ) -> Arc<Galley> {
        let mut galley = painter.layout_no_wrap(text.into(), bold(self.font_size), colour);
        let middle = galley.rect.center();

        for placed_row in &mut Arc::make_mut(&mut galley).rows {
            let middle_in_row = middle - placed_row.pos.to_vec2();
            let mesh = &mut Arc::make_mut(&mut placed_row.row).visuals.mesh;
            for vertex in &mut mesh.vertices {
                let upright = vertex.pos - middle_in_row;
                let slanted = self.slant * Vec2::new(upright.x, upright.y);
                vertex.pos = middle_in_row + vec2(slanted.x, slanted.y);
            }
            *mesh = with_groove(mesh, groove);
        }
        galley
    }
}

/// Returns the mesh of some letters, over two shifted copies that show as the shadow in their grooves.
fn with_groove(letters: &Mesh, groove_colour: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    for shift in [-GROOVE_DEPTH, GROOVE_DEPTH] {
        let mut shadow = letters.clone();
        shadow.translate(vec2(0.0, shift));
        for vertex in &mut shadow.vertices {
            vertex.color = groove_colour;
        }
        mesh.append(shadow);
    }
    mesh.append_ref(letters);
    mesh
}
