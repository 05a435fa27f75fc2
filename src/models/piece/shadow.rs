//! The shadow that a piece casts on its own board, under a lamp high on the viewer's left.

use glam::{Quat, Vec2, Vec3Swizzles};
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

use super::TriangleMesh;

/// How far the shadow of a point falls to the right and towards the viewer, for each cell of its
/// height. Any longer, and a king's at the rim would overhang the frame.
const FALL: Vec2 = Vec2::new(0.56, -0.1);
/// In cells.
const PIXEL: f32 = 0.03;

/// Its darkness, row by row from the back.
#[derive(Clone)]
pub(crate) struct Shadow(pub Vec<u8>);

impl Shadow {
    pub(crate) const WIDTH: usize = 54;
    pub(crate) const HEIGHT: usize = 44;
    /// The picture's corners, in cells from the piece's foot.
    pub(crate) const LOW: Vec2 = Vec2::new(-0.54, -0.72);
    pub(crate) const SIZE: Vec2 = Vec2::new(Shadow::WIDTH as f32 * PIXEL, Shadow::HEIGHT as f32 * PIXEL);

    pub(crate) fn of(solid: &TriangleMesh, turn: Quat) -> Shadow {
        let outline = outline(solid, turn);
        let (sharp, soft) = (blurred(&outline, 1), blurred(&blurred(&outline, 2), 2));
        let darkness = |index: usize| {
            let from_foot = Shadow::LOW
                + Vec2::new((index % Shadow::WIDTH) as f32, (index / Shadow::WIDTH) as f32) * PIXEL;
            // Less of the room's light reaches the board close to the foot.
            let closeness = (1.0 - from_foot.length() / 0.9).max(0.0);
            (sharp[index] * (0.42 + 0.3 * closeness) + soft[index] * (0.12 + 1.3 * closeness)).min(255.0)
                as u8
        };
        Shadow((0..outline.len()).map(darkness).collect())
    }
}

fn outline(solid: &TriangleMesh, turn: Quat) -> Vec<f32> {
    let cast = |&point| {
        let point: glam::Vec3 = turn * point;
        (point.xz() + FALL * point.y - Shadow::LOW) / PIXEL
    };
    let places: Vec<_> = solid.positions.iter().map(cast).collect();
    let mut path = PathBuilder::new();
    for &face in solid.indices.as_chunks::<3>().0 {
        let [a, b, c] = face.map(|index| places[index as usize]);
        // The faces that are turned to the lamp cover it all.
        if (b - a).perp_dot(c - a) < 0.0 {
            path.move_to(a.x, a.y);
            path.line_to(b.x, b.y);
            path.line_to(c.x, c.y);
            path.close();
        }
    }
    let mut mask = Mask::new(Shadow::WIDTH as u32, Shadow::HEIGHT as u32).expect("the size is not zero");
    if let Some(path) = path.finish() {
        mask.fill_path(&path, FillRule::Winding, false, Transform::identity());
    }
    mask.data().iter().map(|&cover| cover.into()).collect()
}

fn blurred(pixels: &[f32], radius: usize) -> Vec<f32> {
    let along = |pixels: &[f32], stride: usize, length: usize| -> Vec<f32> {
        let mean = |index: usize| {
            let at = index / stride % length;
            let near = at.saturating_sub(radius)..length.min(at + radius + 1);
            near.map(|other| pixels[index + other * stride - at * stride]).sum::<f32>()
                / (2 * radius + 1) as f32
        };
        (0..pixels.len()).map(mean).collect()
    };
    along(&along(pixels, 1, Shadow::WIDTH), Shadow::WIDTH, Shadow::HEIGHT)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::models::piece::{PieceModel, catalogue};

    #[test]
    fn a_shadow_is_as_long_as_the_lamp_makes_it_and_fits_its_picture() {
        for name in catalogue::names() {
            for turn in [0.0, std::f32::consts::PI].map(Quat::from_rotation_y) {
                let solid = PieceModel::Named(name).solid();
                let Shadow(pixels) = Shadow::of(&solid, turn);
                let place = |index: usize| (index % Shadow::WIDTH, index / Shadow::WIDTH);
                let dark = |least: u8| {
                    pixels
                        .iter()
                        .enumerate()
                        .filter(move |pixel| *pixel.1 > least)
                        .map(|pixel| place(pixel.0))
                };
                let is_inside =
                    |(x, y)| (1..Shadow::WIDTH - 1).contains(&x) && (1..Shadow::HEIGHT - 1).contains(&y);
                assert_eq!(dark(4).find(|&place| !is_inside(place)), None, "{name} is cut off");
                let tip = Shadow::LOW.x + PIXEL * dark(25).map(|(x, _)| x).max().unwrap() as f32;
                let farthest = solid
                    .positions
                    .iter()
                    .map(|&point| (turn * point).x + FALL.x * point.y)
                    .fold(0.0, f32::max);
                assert!((tip - farthest).abs() < 0.12, "{name}: {tip} against {farthest}");
            }
        }
    }
}
