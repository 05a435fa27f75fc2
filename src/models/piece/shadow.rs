//! Bakes the shadow that a piece casts on its own level, under a light high on the viewer's left.
//!
//! The light and the pieces both turn with the camera, so one small picture serves from every side.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

use super::TriangleMesh;

/// How far the shadow of a point falls to the right and towards the viewer, for each cell of the point's
/// height. If it were any longer, the shadow of a king at the edge of the board would overhang the frame.
const SHADOW_DIRECTION: Vec2 = Vec2::new(0.56, -0.1);

/// The size of one pixel of the picture, in cells.
const PIXEL_SIZE: f32 = 0.03;

/// Within this distance of a piece's foot, in cells, the piece also blocks ambient light, which darkens the
/// shadow.
const CONTACT_RADIUS: f32 = 0.9;

/// How much one blurred copy of the silhouette adds to the shadow's darkness.
struct LayerStrength {
    everywhere: f32,
    /// This is added at the piece's foot, and fades out towards [`CONTACT_RADIUS`].
    extra_at_foot: f32,
}

const SHARP_LAYER: LayerStrength = LayerStrength { everywhere: 0.42, extra_at_foot: 0.3 };
const SOFT_LAYER: LayerStrength = LayerStrength { everywhere: 0.12, extra_at_foot: 1.3 };

impl LayerStrength {
    /// Returns the strength at a closeness to the foot from 0 to 1.
    fn at(&self, closeness: f32) -> f32 {
        self.everywhere + self.extra_at_foot * closeness
    }
}

/// The picture of a piece's shadow.
#[derive(Clone)]
pub(crate) struct Shadow {
    /// The darkness of each pixel from 0 to 255, row by row from the back.
    pub darkness: Vec<u8>,
}

impl Shadow {
    /// The width of the picture, in pixels.
    pub(crate) const WIDTH: usize = 54;
    /// The height of the picture, in pixels.
    pub(crate) const HEIGHT: usize = 44;
    /// The back left corner of the picture, in cells from the piece's foot.
    pub(crate) const CORNER: Vec2 = Vec2::new(-0.54, -0.72);
    /// The size of the picture, in cells.
    pub(crate) const SIZE: Vec2 =
        Vec2::new(Shadow::WIDTH as f32 * PIXEL_SIZE, Shadow::HEIGHT as f32 * PIXEL_SIZE);

    /// Casts the shadow of a mesh that is turned by `rotation`.
    pub(crate) fn cast(mesh: &TriangleMesh, rotation: Quat) -> Shadow {
        let silhouette = silhouette(mesh, rotation);
        let sharp_radius = 1;
        let soft_radius = 2;
        let sharp = box_blur(&silhouette, sharp_radius);
        let soft = box_blur(&box_blur(&silhouette, soft_radius), soft_radius);

        let mut darkness = Vec::new();
        for index in 0..silhouette.len() {
            let pixel = Vec2::new((index % Shadow::WIDTH) as f32, (index / Shadow::WIDTH) as f32);
            let from_foot = Shadow::CORNER + pixel * PIXEL_SIZE;
            let closeness = (1.0 - from_foot.length() / CONTACT_RADIUS).max(0.0);

            let sum = sharp[index] * SHARP_LAYER.at(closeness) + soft[index] * SOFT_LAYER.at(closeness);
            darkness.push(sum.min(255.0) as u8);
        }
        Shadow { darkness }
    }
}

/// Returns the hard shadow of a mesh: 255 for each pixel that it covers, and 0 for the others.
fn silhouette(mesh: &TriangleMesh, rotation: Quat) -> Vec<f32> {
    let projected: Vec<Vec2> =
        mesh.positions.iter().map(|&position| shadow_pixel(rotation * position)).collect();

    let mut path = PathBuilder::new();
    for triangle in mesh.triangle_indices() {
        let [a, b, c] = triangle.map(|vertex| projected[vertex]);
        // The triangles that face the light cover the whole shadow, so the others can be skipped.
        let faces_light = (b - a).perp_dot(c - a) < 0.0;
        if faces_light {
            path.move_to(a.x, a.y);
            path.line_to(b.x, b.y);
            path.line_to(c.x, c.y);
            path.close();
        }
    }

    let mut mask = Mask::new(Shadow::WIDTH as u32, Shadow::HEIGHT as u32).expect("the size is not zero");
    if let Some(path) = path.finish() {
        let anti_alias = false;
        mask.fill_path(&path, FillRule::Winding, anti_alias, Transform::identity());
    }
    mask.data().iter().map(|&coverage| f32::from(coverage)).collect()
}

/// Returns where the shadow of a point falls in the picture, in pixels.
fn shadow_pixel(point: Vec3) -> Vec2 {
    let on_board = point.xz() + SHADOW_DIRECTION * point.y;
    (on_board - Shadow::CORNER) / PIXEL_SIZE
}

/// Replaces each pixel by the mean of the square that reaches `radius` pixels from it.
fn box_blur(pixels: &[f32], radius: usize) -> Vec<f32> {
    let stride_along_row = 1;
    let blurred_rows = blur_lines(pixels, radius, stride_along_row, Shadow::WIDTH);
    blur_lines(&blurred_rows, radius, Shadow::WIDTH, Shadow::HEIGHT)
}

/// Blurs along the rows or along the columns. Neighbours in such a line are `stride` indices apart.
fn blur_lines(pixels: &[f32], radius: usize, stride: usize, line_length: usize) -> Vec<f32> {
    let mean_around = |index: usize| {
        let position = index / stride % line_length;
        let line_start = index - position * stride;
        // Pixels beyond the edge of the picture count as zero.
        let neighbours = position.saturating_sub(radius)..line_length.min(position + radius + 1);
        let sum: f32 = neighbours.map(|neighbour| pixels[line_start + neighbour * stride]).sum();
        sum / (2 * radius + 1) as f32
    };
    (0..pixels.len()).map(mean_around).collect()
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;
    use crate::models::piece::{PieceModel, catalogue};

    /// Returns the column and row of each pixel that is darker than `threshold`.
    fn pixels_darker_than(shadow: &Shadow, threshold: u8) -> Vec<(usize, usize)> {
        let indices = (0..shadow.darkness.len()).filter(|&index| shadow.darkness[index] > threshold);
        indices.map(|index| (index % Shadow::WIDTH, index / Shadow::WIDTH)).collect()
    }

    #[test]
    fn a_shadow_is_as_long_as_the_light_makes_it_and_fits_its_picture() {
        // These are darknesses out of 255.
        let barely_visible = 4;
        let clearly_visible = 25;

        for name in catalogue::names() {
            let mesh = PieceModel::Named(name).build_mesh();
            for rotation in [0.0, PI].map(Quat::from_rotation_y) {
                let shadow = Shadow::cast(&mesh, rotation);
                for (column, row) in pixels_darker_than(&shadow, barely_visible) {
                    assert!((1..Shadow::WIDTH - 1).contains(&column), "{name} is cut off");
                    assert!((1..Shadow::HEIGHT - 1).contains(&row), "{name} is cut off");
                }

                let last_column = pixels_darker_than(&shadow, clearly_visible)
                    .into_iter()
                    .map(|(column, _)| column)
                    .max()
                    .unwrap();
                let tip = Shadow::CORNER.x + PIXEL_SIZE * last_column as f32;
                let shadow_x = |&point: &Vec3| (rotation * point).x + SHADOW_DIRECTION.x * point.y;
                let expected_tip = mesh.positions.iter().map(shadow_x).fold(0.0, f32::max);
                assert!((tip - expected_tip).abs() < 0.12, "{name}: {tip} against {expected_tip}");
            }
        }
    }
}
