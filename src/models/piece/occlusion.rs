//! Ambient occlusion, baked into a solid's vertices.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::TriangleMesh;

const DIRECTIONS: usize = 16;
/// A depth map has this many pixels a side, and is this many cells wide.
const PIXELS: usize = 44;
const WIDTH: f32 = 1.4;
const MIDDLE: Vec3 = Vec3::new(0.0, 0.58, 0.0);
/// How far a point is lifted off its own surface, in cells.
const BIAS: f32 = 0.035;

/// The nearest z at each pixel, of points whose x and y are in pixels.
fn depth_map(points: &[Vec3], indices: &[u32]) -> Vec<f32> {
    let mut depths = vec![f32::MIN; PIXELS * PIXELS];
    for face in indices.as_chunks::<3>().0 {
        let [a, b, c] = face.map(|index| points[index as usize]);
        let area = (b - a).xy().perp_dot((c - a).xy());
        if area <= 0.0 {
            continue;
        }
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        for y in (low.y + 0.999) as usize..PIXELS.min(high.y as usize + 1) {
            for x in (low.x + 0.999) as usize..PIXELS.min(high.x as usize + 1) {
                let at = Vec2::new(x as f32, y as f32);
                let weight = |from: Vec3, to: Vec3| (from.xy() - at).perp_dot(to.xy() - at) / area;
                let weights = Vec3::new(weight(b, c), weight(c, a), weight(a, b));
                if weights.min_element() >= 0.0 {
                    let depth = &mut depths[y * PIXELS + x];
                    *depth = depth.max(weights.dot(Vec3::new(a.z, b.z, c.z)));
                }
            }
        }
    }
    depths
}

impl TriangleMesh {
    /// By vertex: the share of the room's light that reaches it, from 0 to 1.
    pub(crate) fn ambient_light(&self) -> Vec<f32> {
        const GOLDEN_ANGLE: f32 = 2.399_963;
        let mut sums = vec![Vec2::splat(0.05); self.positions.len()];
        for index in 0..DIRECTIONS {
            // Most light comes from above, and a little up from the board.
            let height = 1.0 - 1.45 * (index as f32 + 0.5) / DIRECTIONS as f32;
            let around = Vec2::from_angle(GOLDEN_ANGLE * index as f32) * (1.0 - height * height).sqrt();
            let light = Vec3::new(around.x, height, around.y);
            let turn = glam::Mat3::from_quat(Quat::from_rotation_arc(light, Vec3::Z));
            let seen = |point: Vec3| {
                let turned = turn * (point - MIDDLE);
                ((turned.xy() / WIDTH + 0.5) * PIXELS as f32).extend(turned.z)
            };
            let points: Vec<_> = self.positions.iter().map(|&point| seen(point)).collect();
            let depths = depth_map(&points, &self.indices);
            for ((&point, &normal), sum) in self.positions.iter().zip(&self.normals).zip(&mut sums) {
                let (weight, lifted) = (normal.dot(light), seen(point + normal * BIAS));
                let [x, y] = [lifted.x, lifted.y].map(|at| ((at + 0.5) as usize).min(PIXELS - 1));
                if weight > 0.0 {
                    *sum += Vec2::new(f32::from(depths[y * PIXELS + x] <= lifted.z + BIAS), 1.0) * weight;
                }
            }
        }
        sums.into_iter().map(|sum| sum.x / sum.y).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::models::piece::PieceModel;

    #[test]
    fn the_floor_of_a_rooks_turret_is_darker_than_the_tops_of_its_battlements() {
        let solid = PieceModel::Named("rook").solid();
        let light = solid.ambient_light();
        let mean = |heights: std::ops::Range<f32>| {
            let is_wanted = |&i: &usize| heights.contains(&solid.positions[i].y) && solid.normals[i].y > 0.9;
            let found: Vec<_> = (0..light.len()).filter(is_wanted).map(|i| light[i]).collect();
            found.iter().sum::<f32>() / found.len() as f32
        };
        assert!(
            mean(0.75..0.77) > 0.95 && mean(0.58..0.60) < 0.7,
            "{} {}",
            mean(0.75..0.77),
            mean(0.58..0.60)
        );
    }
}
