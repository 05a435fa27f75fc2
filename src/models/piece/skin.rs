//! Stretches a smooth skin over a stack of rings, and welds skins into a mesh.

use std::collections::HashMap;

use glam::Vec3;
use serde::Deserialize;

use super::TriangleMesh;

/// Drawings are measured in hundredths of a cell.
const UNITS_PER_CELL: f32 = 100.0;
/// Lengths and areas below this count as none.
const NEGLIGIBLE: f32 = 1e-3;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
}

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    pub corners: [Vertex; 3],
    pub accent: bool,
}

impl Triangle {
    pub(super) fn flat(points: [Vec3; 3], accent: bool) -> Triangle {
        let normal = area_vector(points).normalize_or_zero();
        let corners = points.map(|position| Vertex { position, normal });
        Triangle { corners, accent }
    }

    pub(super) fn points(&self) -> [Vec3; 3] {
        self.corners.map(|corner| corner.position)
    }
}

/// Markings in the accent colour.
#[derive(Clone, Copy, Default, Deserialize)]
pub(super) enum Coat {
    #[default]
    Plain,
    Striped,
    Dappled,
}

impl Coat {
    /// Whether the triangle between these (ring, spoke) points is marked.
    fn marks(self, triangle: [(usize, usize); 3]) -> bool {
        match self {
            Coat::Plain => false,
            Coat::Striped => triangle[0].0 % 2 == 1,
            // The six triangles round a point make a patch; rows of patches are staggered.
            Coat::Dappled => {
                triangle.iter().any(|&(ring, spoke)| ring % 3 == 1 && spoke % 4 == ring / 3 % 2 * 2)
            }
        }
    }
}

/// Joins closed rings of equally many points. A ring given twice makes a crisp
/// edge, and one shrunk to a point closes the end.
pub(super) fn skin(rings: &[Vec<Vec3>], coat: Coat) -> Vec<Triangle> {
    let spokes = rings[0].len();
    let points = |triangle: [(usize, usize); 3]| triangle.map(|(ring, spoke)| rings[ring][spoke]);
    let mut triangles = Vec::new();
    for ring in 0..rings.len() - 1 {
        for spoke in 0..spokes {
            let next = (spoke + 1) % spokes;
            triangles.push([(ring, spoke), (ring, next), (ring + 1, next)]);
            triangles.push([(ring, spoke), (ring + 1, next), (ring + 1, spoke)]);
        }
    }
    triangles.retain(|&triangle| area_vector(points(triangle)).length() > NEGLIGIBLE);

    // Finding the outside here spares every drawing a rule about its direction.
    let centre = rings.iter().flatten().sum::<Vec3>() / (rings.len() * spokes) as f32;
    let volume = |points: [Vec3; 3]| area_vector(points).dot(points[0] - centre);
    if triangles.iter().map(|&t| volume(points(t))).sum::<f32>() < 0.0 {
        triangles.iter_mut().for_each(|t| t.swap(1, 2));
    }

    let mut normals = vec![vec![Vec3::ZERO; spokes]; rings.len()];
    for &triangle in &triangles {
        let corners = points(triangle);
        let normal = area_vector(corners).normalize();
        for (index, (ring, spoke)) in triangle.into_iter().enumerate() {
            let edge = |step: usize| corners[(index + step) % 3] - corners[index];
            normals[ring][spoke] += normal * edge(1).angle_between(edge(2));
        }
    }
    for (ring, normals) in rings.iter().zip(&mut normals) {
        if ring.iter().all(|p| p.distance(ring[0]) < NEGLIGIBLE) {
            let pole = normals.iter().sum();
            normals.fill(pole);
        }
    }

    let facet = |triangle: [(usize, usize); 3]| Triangle {
        corners: triangle.map(|(ring, spoke)| Vertex {
            position: rings[ring][spoke],
            normal: normals[ring][spoke].normalize(),
        }),
        accent: coat.marks(triangle),
    };
    triangles.into_iter().map(facet).collect()
}

/// Indexes the facets, sharing the corners that are alike, and scales them to cells.
pub(super) fn weld(facets: &[Triangle]) -> TriangleMesh {
    let mut solid = TriangleMesh::default();
    let mut known = HashMap::with_capacity(facets.len());
    for facet in facets {
        if area_vector(facet.points()).length() <= NEGLIGIBLE {
            continue;
        }
        for Vertex { position, normal } in facet.corners {
            let bits = [position, normal].map(|vector| vector.to_array().map(f32::to_bits));
            let index = *known.entry((bits, facet.accent)).or_insert_with(|| {
                solid.positions.push(position / UNITS_PER_CELL);
                solid.normals.push(normal);
                solid.accent.push(f32::from(facet.accent));
                solid.positions.len() as u32 - 1
            });
            solid.indices.push(index);
        }
    }
    solid
}

fn area_vector([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a) / 2.0
}
