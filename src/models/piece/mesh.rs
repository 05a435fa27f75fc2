//! Loose triangles, and the indexed mesh that they are finally joined into.

use std::collections::HashMap;

use glam::Vec3;

/// The drawings of the pieces are measured in hundredths of a cell.
const UNITS_PER_CELL: f32 = 100.0;

/// A length or an area below this, in the units of the drawings, counts as zero.
pub(super) const NEGLIGIBLE: f32 = 1e-3;

/// The mesh of a piece, measured in cells. The piece stands on y = 0 and faces +x.
#[derive(Clone, Debug, Default)]
pub(crate) struct TriangleMesh {
    /// The position of each vertex.
    pub positions: Vec<Vec3>,
    /// The unit normal of each vertex.
    pub normals: Vec<Vec3>,
    /// For each vertex, 0 if it has the army's main colour, and 1 if it has the accent colour.
    pub accent: Vec<f32>,
    /// Three vertex indices for each triangle, anticlockwise as seen from outside.
    pub indices: Vec<u32>,
}

/// A corner of a [`Triangle`].
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
}

/// A triangle that is not yet part of a mesh, in the units of the drawings.
#[derive(Clone, Copy)]
pub(super) struct Triangle {
    pub corners: [Vertex; 3],
    /// Whether the triangle has the army's accent colour.
    pub accent: bool,
}

impl Triangle {
    /// Makes a flat-shaded triangle, whose three corners have the same normal.
    pub(super) fn flat(positions: [Vec3; 3], accent: bool) -> Triangle {
        let normal = area_vector(positions).normalize_or_zero();
        let corners = positions.map(|position| Vertex { position, normal });
        Triangle { corners, accent }
    }

    fn area(&self) -> f32 {
        let positions = self.corners.map(|corner| corner.position);
        area_vector(positions).length()
    }
}

/// Returns the vector that is at right angles to a triangle, and as long as the triangle's area.
pub(super) fn area_vector([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a) / 2.0
}

/// The key by which equal vertices are found. It holds the bits of the numbers, since `f32` has no hash.
#[derive(PartialEq, Eq, Hash)]
struct VertexKey {
    position: [u32; 3],
    normal: [u32; 3],
    accent: bool,
}

impl VertexKey {
    fn new(vertex: Vertex, accent: bool) -> VertexKey {
        let bits = |vector: Vec3| vector.to_array().map(f32::to_bits);
        VertexKey { position: bits(vertex.position), normal: bits(vertex.normal), accent }
    }
}

impl TriangleMesh {
    /// Joins triangles into a mesh in which equal corners share one vertex. Triangles without area are left
    /// out.
    pub(super) fn weld(triangles: &[Triangle]) -> TriangleMesh {
        let mut mesh = TriangleMesh::default();
        let mut index_of_vertex = HashMap::with_capacity(triangles.len());
        for triangle in triangles {
            if triangle.area() <= NEGLIGIBLE {
                continue;
            }
            for corner in triangle.corners {
                let key = VertexKey::new(corner, triangle.accent);
                let index =
                    *index_of_vertex.entry(key).or_insert_with(|| mesh.add_vertex(corner, triangle.accent));
                mesh.indices.push(index);
            }
        }
        mesh
    }

    /// Returns the three vertex indices of each triangle.
    pub(super) fn triangle_indices(&self) -> impl Iterator<Item = [usize; 3]> {
        let (triangles, _) = self.indices.as_chunks::<3>();
        triangles.iter().map(|triangle| triangle.map(|index| index as usize))
    }

    /// Adds a vertex, scaled to cells, and returns its index.
    fn add_vertex(&mut self, vertex: Vertex, accent: bool) -> u32 {
        let index = self.positions.len() as u32;
        self.positions.push(vertex.position / UNITS_PER_CELL);
        self.normals.push(vertex.normal);
        self.accent.push(f32::from(accent));
        index
    }
}
