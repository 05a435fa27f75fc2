//! Builds triangle meshes with coloured vertices from simple shapes: grids, rings, quads and bars.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

use super::material::{BoardMaterial, to_linear};
use crate::layout::{Point, grid};
use crate::models::{Bar, Rgb};

/// The number of straight sides that stand in for the circle of a [`Ring`].
const RING_SIDES: usize = 16;
/// The length of a bar, in cells, after which its wood grain repeats.
const BAR_GRAIN_LENGTH: f32 = 5.0;

/// A mesh under construction. All lists but `indices` are indexed by vertex.
#[derive(Clone, Default, PartialEq)]
pub(super) struct MeshBuilder {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// Linear RGBA colours. Some finishes of the material read other data from these four channels.
    pub colours: Vec<[f32; 4]>,
    /// Coordinates in the grain texture. The list may be short, and the missing ones are zero.
    pub uvs: Vec<Vec2>,
    /// Three vertex indices for each triangle.
    pub indices: Vec<u32>,
}

/// One vertex to add to a [`MeshBuilder`].
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub point: Point,
    pub colour: LinearRgba,
}

/// One of the concentric circles that [`MeshBuilder::add_rings`] joins.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    /// The circle's radius, in cells.
    pub radius: f32,
    /// The opacity along the circle.
    pub alpha: f32,
}

impl MeshBuilder {
    /// Returns the number of vertices so far, which is also the index that the next vertex will have.
    pub(super) fn vertex_count(&self) -> usize {
        self.positions.len()
    }

    /// Adds a grid of vertices, given row by row, and fills each square of the grid with two triangles.
    pub(super) fn add_grid(&mut self, columns: usize, vertices: impl IntoIterator<Item = Vertex>) {
        let first_vertex = self.vertex_count();
        for vertex in vertices {
            self.positions.push(vertex.point.position);
            self.normals.push(vertex.point.normal);
            self.colours.push(vertex.colour.to_f32_array());
        }

        // Every vertex outside the last row and the last column is the first corner of one square.
        let start_of_last_row = self.vertex_count() - columns;
        for corner in first_vertex..start_of_last_row {
            let column = (corner - first_vertex) % columns;
            if column == columns - 1 {
                continue;
            }
            let next_column = corner + 1;
            let next_row = corner + columns;
            let opposite = next_row + 1;
            self.indices.extend([corner, next_column, opposite].map(|index| index as u32));
            self.indices.extend([corner, opposite, next_row].map(|index| index as u32));
        }
    }

    /// Adds a rectangle that is divided into `steps` by `steps` squares, so that it can follow a curve.
    ///
    /// `vertex_at` turns a point of `area` into a vertex.
    pub(super) fn add_rectangle(&mut self, area: Rect, steps: usize, vertex_at: impl Fn(Vec2) -> Vertex) {
        let vertices = grid(steps).map(|offset| vertex_at(area.center() + offset * area.size()));
        self.add_grid(steps + 1, vertices);
    }

    /// Adds a disc or a ring by filling the space between concentric circles.
    ///
    /// The opacity blends from each circle to the next. `point_at` turns an offset from the centre into a
    /// point in space.
    pub(super) fn add_rings(&mut self, colour: Rgb, rings: &[Ring], point_at: impl Fn(Vec2) -> Point) {
        let vertex = |ring: &Ring, side: usize| {
            let direction = Vec2::from_angle(-TAU * side as f32 / RING_SIDES as f32);
            Vertex { point: point_at(direction * ring.radius), colour: to_linear(colour, ring.alpha) }
        };
        // Each circle repeats its first vertex at the end, which closes it.
        let vertices = rings.iter().flat_map(|ring| (0..=RING_SIDES).map(move |side| vertex(ring, side)));
        self.add_grid(RING_SIDES + 1, vertices);
    }

    /// Adds a flat quadrilateral whose corners are given counter-clockwise.
    pub(super) fn add_quad(&mut self, corners: [Vec3; 4], colour: LinearRgba) {
        let [a, b, c, d] = corners;
        let normal = (b - a).cross(d - a).normalize_or(Vec3::Y);

        // As a grid, the quad has the rows (a, b) and (d, c).
        let vertices = [a, b, d, c].map(|position| Vertex { point: Point { position, normal }, colour });
        self.add_grid(2, vertices);
    }

    /// Adds a bar of a stand: a round metal rod, or a square wooden beam.
    pub(super) fn add_bar(&mut self, bar: &Bar) {
        let Some(axis) = (bar.to - bar.from).try_normalize() else { return };
        let section = CrossSection::new(bar, axis);

        // The stand's shader reads the alpha channel as "is metal".
        let metalness = if bar.is_rod { 1.0 } else { 0.0 };
        let colour = to_linear(bar.colour, metalness);

        let first_vertex = self.vertex_count();
        for side in 0..section.sides {
            self.add_bar_side(bar, section.corner(side), section.corner(side + 1), colour);
        }

        // The grain runs along the bar.
        let across = section.x_axis + section.y_axis;
        self.project_uvs(first_vertex, |position| {
            Vec2::new(position.dot(axis), position.dot(across)) / BAR_GRAIN_LENGTH
        });
    }

    /// Adds one long face of a bar, and the triangles that close the bar's ends beside that face.
    ///
    /// `left` and `right` are the offsets from the bar's axis to the face's two long edges.
    fn add_bar_side(&mut self, bar: &Bar, left: Vec3, right: Vec3, colour: LinearRgba) {
        // A quad with a repeated corner is a triangle.
        self.add_quad([bar.to, bar.to + left, bar.to + right, bar.to + right], colour);
        // A rod always stands on something, so its lower end is never seen.
        if !bar.is_rod {
            self.add_quad([bar.from, bar.from + right, bar.from + left, bar.from + left], colour);
        }

        let first_of_face = self.vertex_count();
        self.add_quad([bar.from + left, bar.from + right, bar.to + right, bar.to + left], colour);
        if bar.is_rod {
            // Normals that point away from the axis make the flat faces shade as one round surface.
            let smooth_normals = [left, right, left, right].map(Vec3::normalize);
            self.normals[first_of_face..].copy_from_slice(&smooth_normals);
        }
    }

    /// Gives the vertices from `first_vertex` on their texture coordinates, computed from their positions.
    pub(super) fn project_uvs(&mut self, first_vertex: usize, uv_at: impl Fn(Vec3) -> Vec2) {
        self.uvs.resize(first_vertex, Vec2::ZERO);
        self.uvs.extend(self.positions[first_vertex..].iter().map(|&position| uv_at(position)));
    }

    /// Returns the finished mesh.
    pub(super) fn build(mut self) -> Mesh {
        if self.indices.is_empty() {
            // The renderer cannot allocate an empty mesh, so give it one invisible quad.
            self.add_quad([Vec3::ZERO; 4], LinearRgba::NONE);
        }
        self.uvs.resize(self.vertex_count(), Vec2::ZERO);

        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
            .with_inserted_indices(Indices::U32(self.indices))
    }

    /// Builds the mesh and stores it in place of the asset that `target` refers to.
    pub(super) fn build_into(self, target: &Mesh3d, meshes: &mut Assets<Mesh>) {
        if let Some(mut mesh) = meshes.get_mut(target.id()) {
            *mesh = self.build();
        }
    }
}

/// The polygon that a cut across a bar would show.
struct CrossSection<'a> {
    bar: &'a Bar,
    /// The direction of the bar's `half_size.x`, at right angles to the bar.
    x_axis: Vec3,
    /// The direction of the bar's `half_size.y`, at right angles to both the bar and `x_axis`.
    y_axis: Vec3,
    /// The number of the polygon's sides.
    sides: usize,
}

impl CrossSection<'_> {
    /// Returns the cross-section of a bar that runs along the unit vector `axis`.
    fn new(bar: &Bar, axis: Vec3) -> CrossSection<'_> {
        // The cross product needs a second direction that is not parallel to the bar.
        let is_upright = axis.y.abs() > 0.9;
        let reference = if is_upright { Vec3::X } else { Vec3::Y };
        let x_axis = axis.cross(reference).normalize();
        let y_axis = axis.cross(x_axis);

        let sides = if bar.is_rod {
            // A thick rod needs more sides than a thin one to look round.
            let extra_sides = (bar.half_size.x * 24.0 - 2.0) as usize;
            7 + extra_sides
        } else {
            4
        };
        CrossSection { bar, x_axis, y_axis, sides }
    }

    /// Returns the offset from the bar's axis to one corner of the polygon.
    fn corner(&self, index: usize) -> Vec3 {
        let on_circle = Vec2::from_angle(TAU * (index as f32 + 0.5) / self.sides as f32);
        // A beam's four directions are diagonals, so their signs are the corners of a square.
        let on_unit_shape = if self.bar.is_rod { on_circle } else { on_circle.signum() };
        let offset = on_unit_shape * self.bar.half_size;
        self.x_axis * offset.x + self.y_axis * offset.y
    }
}

/// Returns the components of an entity whose mesh starts empty, for [`MeshBuilder::build_into`] to fill.
///
/// The entity is never culled, because its bounding box would go stale when the mesh is replaced.
pub(super) fn rebuildable_mesh(
    meshes: &mut Assets<Mesh>,
    material: MeshMaterial3d<BoardMaterial>,
) -> impl Bundle + use<> {
    let empty_mesh = meshes.add(MeshBuilder::default().build());
    (Mesh3d(empty_mesh), material, NoFrustumCulling)
}
