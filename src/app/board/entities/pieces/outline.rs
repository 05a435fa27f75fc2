//! Gives a piece's mesh a dark outline, which keeps a white pawn apart from a white piece in front of it.
//!
//! The technique is the *inverted hull*: a slightly larger copy of the mesh, turned inside out. Back-face
//! culling removes the hull's near side, and the body hides its far side except for a rim all round.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::app::board::entities::mesh_builder::MeshBuilder;

/// The width of the outline, in cells.
const OUTLINE_WIDTH: f32 = 0.011;
/// The number of grid steps to a cell. Vertices that round to the same grid point are merged in the hull.
const WELD_STEPS_PER_CELL: f32 = 36.0;
/// The least height of the hull above the piece's foot, in cells, which keeps it from sinking into the board.
const MIN_HULL_HEIGHT: f32 = 0.02;
/// The colour of the hull's vertices. The piece shader knows the outline by its alpha of zero.
const HULL_COLOUR: [f32; 4] = [0.0; 4];

/// A mesh's vertices after merging those that are in nearly the same place.
struct WeldedMesh {
    vertices: Vec<WeldedVertex>,
    /// For each vertex of the original mesh, the index of the welded vertex that replaces it.
    welded_indices: Vec<u32>,
}

/// One vertex that stands for several in nearly the same place.
struct WeldedVertex {
    /// The position of the first of those vertices.
    position: Vec3,
    /// The sum of their normals, which points out of the body.
    normal_sum: Vec3,
}

/// Returns a piece's mesh with the hull of its outline added.
pub(super) fn with_outline(mut body: MeshBuilder) -> MeshBuilder {
    // A crisp edge has a vertex for each face. They must move together, or the hull would tear there.
    let welded = weld(&body);
    let first_hull_vertex = body.vertex_count() as u32;

    for vertex in &welded.vertices {
        let position = vertex.position + vertex.normal_sum.normalize_or_zero() * OUTLINE_WIDTH;
        body.positions.push(position.with_y(position.y.max(MIN_HULL_HEIGHT)));
        body.normals.push(Vec3::Y);
        body.colours.push(HULL_COLOUR);
    }

    let mut hull_indices = Vec::new();
    let (triangles, _) = body.indices.as_chunks::<3>();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| first_hull_vertex + welded.welded_indices[index as usize]);
        let has_collapsed = a == b || b == c || c == a;
        if !has_collapsed {
            // Reversing the winding turns the triangle inside out.
            hull_indices.extend([a, c, b]);
        }
    }
    body.indices.extend(hull_indices);
    body
}

/// Merges the vertices of a mesh that round to the same point of a fine grid.
fn weld(mesh: &MeshBuilder) -> WeldedMesh {
    let mut vertices = Vec::new();
    let mut welded_indices = Vec::with_capacity(mesh.vertex_count());
    let mut index_by_grid_point: HashMap<IVec3, usize> = HashMap::new();

    for (&position, &normal) in mesh.positions.iter().zip(&mesh.normals) {
        let grid_point = (position * WELD_STEPS_PER_CELL).round().as_ivec3();
        let index = *index_by_grid_point.entry(grid_point).or_insert(vertices.len());
        let is_new = index == vertices.len();
        if is_new {
            vertices.push(WeldedVertex { position, normal_sum: Vec3::ZERO });
        }
        vertices[index].normal_sum += normal;
        welded_indices.push(index as u32);
    }
    WeldedMesh { vertices, welded_indices }
}
