//! Cuts a slot into a convex shape, such as the slot in a bishop's mitre.
//!
//! The shape is clipped by three planes: the slot's floor and its two walls. Each opening that this leaves is
//! then closed with a fan of triangles.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::mesh::{Triangle, Vertex};

/// A slot that goes right through a shape along z. Its inside has the colour that the shape does not have.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Slot {
    /// The x and y of the middle of the slot's floor.
    floor: [f32; 2],
    /// The direction in which the slot opens, in degrees from +x towards +y.
    towards: f32,
    width: f32,
}

impl Slot {
    /// Returns the triangles of `shape` with the slot cut into it.
    pub(super) fn cut_into(&self, shape: &[Triangle]) -> Vec<Triangle> {
        let floor_centre = Vec2::from(self.floor).extend(0.0);
        let opening_direction = Vec2::from_angle(self.towards.to_radians()).extend(0.0);
        let inside_has_accent = !shape[0].accent;

        // Cut the shape in two at the floor. The whole face of that cut is the floor for now.
        let below_floor = clip(shape, Plane { origin: floor_centre, normal: opening_direction });
        let above_floor = clip(shape, Plane { origin: floor_centre, normal: -opening_direction });
        let mut floor = close_opening(&below_floor.open_edges, inside_has_accent);
        let mut triangles = below_floor.triangles;

        // On each side, keep what lies outside the wall, and trim the floor back to the wall.
        for sideways in [opening_direction.cross(Vec3::Z), Vec3::Z.cross(opening_direction)] {
            let on_wall = floor_centre + sideways * self.width / 2.0;
            let outside_wall = clip(&above_floor.triangles, Plane { origin: on_wall, normal: -sideways });
            let trimmed_floor = clip(&floor, Plane { origin: on_wall, normal: sideways });

            let wall_outline = [outside_wall.open_edges, trimmed_floor.open_edges].concat();
            triangles.extend(outside_wall.triangles);
            triangles.extend(close_opening(&wall_outline, inside_has_accent));
            floor = trimmed_floor.triangles;
        }
        triangles.extend(floor);
        triangles
    }
}

#[derive(Clone, Copy)]
struct Plane {
    /// Any point on the plane.
    origin: Vec3,
    normal: Vec3,
}

impl Plane {
    /// Returns the distance of a vertex from the plane. It is negative behind the plane.
    fn signed_distance(self, vertex: Vertex) -> f32 {
        (vertex.position - self.origin).dot(self.normal)
    }

    /// Returns the vertex at which the edge between two vertices crosses the plane.
    fn crossing(self, from: Vertex, to: Vertex) -> Vertex {
        let t = self.signed_distance(from) / (self.signed_distance(from) - self.signed_distance(to));
        Vertex {
            position: from.position.lerp(to.position, t),
            normal: from.normal.lerp(to.normal, t).normalize(),
        }
    }
}

/// What is left of a surface after [`clip`].
#[derive(Default)]
struct Clipped {
    triangles: Vec<Triangle>,
    /// The edges along which the surface was cut, each by its two ends.
    open_edges: Vec<[Vec3; 2]>,
}

/// Keeps the part of a surface that lies behind a plane.
fn clip(triangles: &[Triangle], plane: Plane) -> Clipped {
    let mut clipped = Clipped::default();
    for triangle in triangles {
        clip_triangle(triangle, plane, &mut clipped);
    }
    clipped
}

/// Adds to `clipped` the part of one triangle that lies behind the plane, by the Sutherland-Hodgman
/// algorithm.
fn clip_triangle(triangle: &Triangle, plane: Plane, clipped: &mut Clipped) {
    let mut polygon = Vec::new();
    // These are the points at which the triangle's outline passes behind the plane, and comes out again.
    let mut entry = None;
    let mut exit = None;

    for index in 0..3 {
        let from = triangle.corners[index];
        let to = triangle.corners[(index + 1) % 3];
        let is_from_kept = plane.signed_distance(from) < 0.0;
        let is_to_kept = plane.signed_distance(to) < 0.0;
        if is_from_kept {
            polygon.push(from);
        }
        if is_from_kept == is_to_kept {
            continue;
        }
        let crossing = plane.crossing(from, to);
        polygon.push(crossing);
        if is_from_kept {
            exit = Some(crossing.position);
        } else {
            entry = Some(crossing.position);
        }
    }

    if let (Some(entry), Some(exit)) = (entry, exit) {
        clipped.open_edges.push([entry, exit]);
    }
    for index in 2..polygon.len() {
        let corners = [polygon[0], polygon[index - 1], polygon[index]];
        clipped.triangles.push(Triangle { corners, accent: triangle.accent });
    }
}

/// Closes a flat, convex opening with a triangle from its centre to each of its edges.
fn close_opening(edges: &[[Vec3; 2]], accent: bool) -> Vec<Triangle> {
    let centre = edges.iter().flatten().sum::<Vec3>() / (2 * edges.len()) as f32;
    edges.iter().map(|&[from, to]| Triangle::flat([centre, from, to], accent)).collect()
}
