//! Bakes ambient occlusion for the vertices of a piece, so that its hollows look darker.
//!
//! The piece is lit from several directions in turn. For each, it is rendered into a small depth map, and a
//! vertex counts as lit if nothing in that map is nearer to the light.

use glam::{Mat3, Quat, Vec2, Vec3, Vec3Swizzles};

use super::TriangleMesh;

/// The number of directions from which the light comes.
const LIGHT_COUNT: usize = 16;

/// The width and height of a depth map, in pixels.
const MAP_PIXELS: usize = 44;

/// The width and height of a depth map, in cells. That is enough for the tallest piece.
const MAP_CELLS: f32 = 1.4;

/// The point of a piece that lies in the middle of every depth map.
const MAP_CENTRE: Vec3 = Vec3::new(0.0, 0.58, 0.0);

/// How far a vertex is lifted off its surface for the test, in cells, so that the surface does not shade
/// itself.
const BIAS: f32 = 0.035;

/// Every vertex starts with this much light, so that none is fully black and no division is by zero.
const BASE_LIGHT: f32 = 0.05;

/// The light that has reached a vertex so far, and the light that would have if nothing were in the way.
#[derive(Clone)]
struct Exposure {
    received: f32,
    possible: f32,
}

impl TriangleMesh {
    /// Returns for each vertex the share of the ambient light that reaches it, from 0 to 1.
    pub(crate) fn ambient_light(&self) -> Vec<f32> {
        let mut exposures =
            vec![Exposure { received: BASE_LIGHT, possible: BASE_LIGHT }; self.positions.len()];
        for index in 0..LIGHT_COUNT {
            let towards_light = light_direction(index);
            let depth_map = DepthMap::render(self, towards_light);

            for (vertex, exposure) in exposures.iter_mut().enumerate() {
                let normal = self.normals[vertex];
                let strength = normal.dot(towards_light);
                if strength <= 0.0 {
                    continue;
                }
                exposure.possible += strength;
                if depth_map.is_lit(self.positions[vertex] + normal * BIAS) {
                    exposure.received += strength;
                }
            }
        }
        exposures.iter().map(|exposure| exposure.received / exposure.possible).collect()
    }
}

/// Returns the direction towards one of the lights. The lights are spread evenly over the sky in a Fibonacci
/// spiral.
fn light_direction(index: usize) -> Vec3 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    /// The spiral runs from straight above to a little below the horizon, since the board reflects some
    /// light.
    const HEIGHT_RANGE: f32 = 1.45;

    let height = 1.0 - HEIGHT_RANGE * (index as f32 + 0.5) / LIGHT_COUNT as f32;
    let horizontal = Vec2::from_angle(GOLDEN_ANGLE * index as f32) * (1.0 - height * height).sqrt();
    Vec3::new(horizontal.x, height, horizontal.y)
}

/// A mesh as one light sees it.
struct DepthMap {
    /// Turns the mesh so that +z points towards the light.
    rotation: Mat3,
    /// For each pixel, row by row, the z of the surface that is nearest to the light.
    depths: Vec<f32>,
}

impl DepthMap {
    fn render(mesh: &TriangleMesh, towards_light: Vec3) -> DepthMap {
        let rotation = Mat3::from_quat(Quat::from_rotation_arc(towards_light, Vec3::Z));
        let mut map = DepthMap { rotation, depths: vec![f32::MIN; MAP_PIXELS * MAP_PIXELS] };

        let projected: Vec<Vec3> = mesh.positions.iter().map(|&position| map.project(position)).collect();
        for triangle in mesh.triangle_indices() {
            map.draw_triangle(triangle.map(|vertex| projected[vertex]));
        }
        map
    }

    /// Returns where a point lies on the map: x and y in pixels, and z in cells towards the light.
    fn project(&self, point: Vec3) -> Vec3 {
        let rotated = self.rotation * (point - MAP_CENTRE);
        let pixel = (rotated.xy() / MAP_CELLS + 0.5) * MAP_PIXELS as f32;
        pixel.extend(rotated.z)
    }

    /// Rasterises a projected triangle, unless it faces away from the light.
    fn draw_triangle(&mut self, [a, b, c]: [Vec3; 3]) {
        /// Adding this before a cast rounds up.
        const ALMOST_ONE: f32 = 0.999;

        let double_area = (b - a).xy().perp_dot((c - a).xy());
        if double_area <= 0.0 {
            return;
        }
        let low = a.min(b).min(c);
        let high = a.max(b).max(c);
        let rows = (low.y + ALMOST_ONE) as usize..MAP_PIXELS.min(high.y as usize + 1);
        let columns = (low.x + ALMOST_ONE) as usize..MAP_PIXELS.min(high.x as usize + 1);

        for row in rows {
            for column in columns.clone() {
                let pixel = Vec2::new(column as f32, row as f32);
                let weight =
                    |from: Vec3, to: Vec3| (from.xy() - pixel).perp_dot(to.xy() - pixel) / double_area;
                let barycentric = Vec3::new(weight(b, c), weight(c, a), weight(a, b));

                let is_inside = barycentric.min_element() >= 0.0;
                if is_inside {
                    let depth = barycentric.dot(Vec3::new(a.z, b.z, c.z));
                    let nearest = &mut self.depths[row * MAP_PIXELS + column];
                    *nearest = nearest.max(depth);
                }
            }
        }
    }

    /// Returns whether no part of the mesh lies between this point and the light.
    fn is_lit(&self, point: Vec3) -> bool {
        let projected = self.project(point);
        let nearest_pixel = |coordinate: f32| ((coordinate + 0.5) as usize).min(MAP_PIXELS - 1);
        let index = nearest_pixel(projected.y) * MAP_PIXELS + nearest_pixel(projected.x);
        self.depths[index] <= projected.z + BIAS
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use crate::models::{PieceModel, TriangleMesh};

    /// Returns the mean light on the vertices that face upwards and lie at these heights.
    fn mean_light_facing_up(mesh: &TriangleMesh, heights: Range<f32>) -> f32 {
        let mut found = Vec::new();
        for (vertex, light) in mesh.ambient_light().into_iter().enumerate() {
            if heights.contains(&mesh.positions[vertex].y) && mesh.normals[vertex].y > 0.9 {
                found.push(light);
            }
        }
        found.iter().sum::<f32>() / found.len() as f32
    }

    #[test]
    fn the_floor_of_a_rooks_turret_is_darker_than_the_tops_of_its_battlements() {
        let rook = PieceModel::Named("rook").build_mesh();
        // The ranges are heights above the board, in cells.
        let on_battlements = mean_light_facing_up(&rook, 0.75..0.77);
        let on_floor = mean_light_facing_up(&rook, 0.58..0.60);
        assert!(on_battlements > 0.95, "{on_battlements}");
        assert!(on_floor < 0.7, "{on_floor}");
    }
}
