//! Building meshes with coloured vertices.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

use super::material::{BoardMaterial, linear};
use crate::layout::{Point, grid};
use crate::models::{Bar, Rgb};

#[derive(Clone, Default, PartialEq)]
pub(crate) struct MeshBuilder {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub colours: Vec<[f32; 4]>,
    /// In the grain. Missing ones are zero.
    pub uvs: Vec<Vec2>,
    pub indices: Vec<u32>,
}

impl MeshBuilder {
    /// Rows of `columns` vertices, joined into squares.
    pub(crate) fn strips(&mut self, columns: usize, vertices: impl Iterator<Item = (Point, LinearRgba)>) {
        let first = self.positions.len();
        for (point, colour) in vertices {
            self.positions.push(point.position);
            self.normals.push(point.normal);
            self.colours.push(colour.to_f32_array());
        }
        for corner in (first..self.positions.len() - columns)
            .filter(|corner| !(corner - first + 1).is_multiple_of(columns))
        {
            self.indices
                .extend([0, 1, columns + 1, 0, columns + 1, columns].map(|offset| (corner + offset) as u32));
        }
    }

    /// A rectangle of a tile's coordinates, in `steps` by `steps` squares.
    pub(crate) fn patch(&mut self, area: Rect, steps: usize, vertex: impl Fn(Vec2) -> (Point, LinearRgba)) {
        self.strips(steps + 1, grid(steps).map(|at| vertex(area.center() + at * area.size())));
    }

    /// Circles about a tile's middle, each with its radius and opacity, shaded into each other.
    pub(crate) fn rings(&mut self, colour: Rgb, rings: &[(f32, f32)], place: impl Fn(Vec2) -> Point) {
        const SIDES: usize = 16;
        let place = &place;
        let circle = |&(radius, alpha): &(f32, f32)| {
            let colour = linear(colour, alpha);
            (0..=SIDES).map(move |side| {
                (place(Vec2::from_angle(-TAU * side as f32 / SIDES as f32) * radius), colour)
            })
        };
        self.strips(SIDES + 1, rings.iter().flat_map(circle));
    }

    /// Corners counter-clockwise.
    pub(crate) fn quad(&mut self, [a, b, c, d]: [Vec3; 4], colour: LinearRgba) {
        let normal = (b - a).cross(d - a).normalize_or(Vec3::Y);
        self.strips(2, [a, b, d, c].into_iter().map(|position| (Point { position, normal }, colour)));
    }

    /// Gives the vertices that `add` adds their places in the grain, from their positions.
    pub(crate) fn mapped(&mut self, uv: impl Fn(Vec3) -> Vec2, add: impl FnOnce(&mut MeshBuilder)) {
        let first = self.positions.len();
        add(self);
        self.uvs.resize(first, Vec2::ZERO);
        self.uvs.extend(self.positions[first..].iter().map(|&position| uv(position)));
    }

    /// With closed ends. Its alpha says whether it is of metal.
    pub(crate) fn bar(&mut self, bar: &Bar) {
        let Some(along) = (bar.to - bar.from).try_normalize() else { return };
        let first = along.cross(if along.y.abs() > 0.9 { Vec3::X } else { Vec3::Y }).normalize();
        let (second, sides) =
            (along.cross(first), if !bar.is_rod { 4 } else { 7 + (bar.half_size.x * 24.0 - 2.0) as usize });
        let out = |side: usize| {
            let way = Vec2::from_angle(TAU * (side as f32 + 0.5) / sides as f32);
            let at = if bar.is_rod { way } else { way.signum() } * bar.half_size;
            first * at.x + second * at.y
        };
        let colour = linear(bar.colour, f32::from(bar.is_rod));
        let uv = |at: Vec3| Vec2::new(at.dot(along), at.dot(first + second)) / 5.0;
        self.mapped(uv, |builder| {
            for (a, b) in (0..sides).map(|side| (out(side), out(side + 1))) {
                builder.quad([bar.to, bar.to + a, bar.to + b, bar.to + b], colour);
                // A rod always stands on something.
                if !bar.is_rod {
                    builder.quad([bar.from, bar.from + b, bar.from + a, bar.from + a], colour);
                }
                builder.quad([bar.from + a, bar.from + b, bar.to + b, bar.to + a], colour);
                if bar.is_rod {
                    builder.normals.truncate(builder.normals.len() - 4);
                    builder.normals.extend([a, b, a, b].map(Vec3::normalize));
                }
            }
        });
    }

    pub(crate) fn build(mut self) -> Mesh {
        if self.indices.is_empty() {
            // The renderer cannot allocate an empty mesh.
            self.quad([Vec3::ZERO; 4], LinearRgba::NONE);
        }
        self.uvs.resize(self.positions.len(), Vec2::ZERO);
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
            .with_inserted_indices(Indices::U32(self.indices))
    }

    pub(crate) fn replace(self, mesh: &Mesh3d, meshes: &mut Assets<Mesh>) {
        if let Some(mut mesh) = meshes.get_mut(&mesh.0) {
            *mesh = self.build();
        }
    }
}

/// The parts of an entity whose mesh is rebuilt in place. Its bounds would go stale, so it is never culled.
pub(crate) fn rebuildable(
    meshes: &mut Assets<Mesh>,
    material: MeshMaterial3d<BoardMaterial>,
) -> impl Bundle + use<> {
    let mesh = Mesh3d(meshes.add(MeshBuilder::default().build()));
    (mesh, material, bevy::camera::visibility::NoFrustumCulling)
}
