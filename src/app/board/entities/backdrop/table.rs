//! The mesh of the wooden table that the set stands on.
//!
//! The table is built from rings that run round it: up its edge, and then inwards to the middle of its top.
//! Its lighting is baked into the colours of their vertices.

use bevy::prelude::*;

use super::rounded_rect::RoundedRect;
use crate::app::board::entities::material::to_linear;
use crate::app::board::entities::mesh_builder::{MeshBuilder, Vertex};
use crate::layout::{Layout, Point};
use crate::models::Backdrop;

/// How far the table reaches beyond the set, in cells: to the sides, and to the front and back.
const OVERHANG: Vec2 = Vec2::new(5.0, 4.0);
/// The thickness of the table top, in cells.
const THICKNESS: f32 = 0.55;
/// The distance after which the table's grain repeats, in cells: along the grain, and across it.
const GRAIN_PERIOD: Vec2 = Vec2::new(17.0, 8.0);
/// The share of its brightness that the table has lost at its left and right ends.
const DIMMING_AT_ENDS: f32 = 0.45;

/// One ring of vertices round the table.
#[derive(Clone, Copy)]
struct TableRing {
    /// The distance inwards from the table's edge, in cells.
    inset: f32,
    /// The distance below the table's top, in cells.
    depth: f32,
    /// The factor for the colour of the wood.
    brightness: f32,
}

/// Returns the mesh of a table that fits under the set.
pub(super) fn table_mesh(layout: &Layout, backdrop: Backdrop) -> MeshBuilder {
    let shape = table_shape(layout);
    let table_height = layout.table_height();
    let wood = to_linear(backdrop.table, 1.0);

    let vertex = |ring: TableRing, place: Vec2| {
        let position = Vec3::new(place.x, table_height - ring.depth, place.y);
        let colour = (wood * lighting(shape, ring, place).powf(backdrop.contrast)).with_alpha(1.0);
        Vertex { point: Point { position, normal: Vec3::Y }, colour }
    };
    let ring_vertices = |ring: TableRing| shape.outline(-ring.inset).map(move |place| vertex(ring, place));

    let mut builder = MeshBuilder::default();
    builder.add_grid(shape.outline_len(), table_rings(shape).into_iter().flat_map(ring_vertices));
    // Adding the height carries the grain on over the table's edge.
    let first_vertex = 0;
    builder
        .project_uvs(first_vertex, |position| Vec2::new(position.x, position.z + position.y) / GRAIN_PERIOD);
    builder
}

/// Returns the table's shape from above. Its corners are so round that it is nearly an oval.
fn table_shape(layout: &Layout) -> RoundedRect {
    let (low, high) = layout.footprint();
    let half_size = (high - low) / 2.0 + OVERHANG;
    RoundedRect {
        centre: low.midpoint(high),
        half_size,
        corner_radius: 0.92 * half_size.min_element(),
        corner_segments: 12,
    }
}

/// Returns the table's rings, from the bottom of its edge to the middle of its top.
fn table_rings(shape: RoundedRect) -> [TableRing; 6] {
    let edge_to_middle = shape.half_size.min_element();
    [
        // The edge is dark.
        TableRing { inset: 0.0, depth: THICKNESS, brightness: 0.1 },
        TableRing { inset: 0.0, depth: 0.12, brightness: 0.3 },
        // The bevel catches the light.
        TableRing { inset: 0.06, depth: 0.0, brightness: 0.95 },
        // The top brightens inwards, since the light hangs over the middle.
        TableRing { inset: 0.16, depth: 0.0, brightness: 0.5 },
        TableRing { inset: 0.5 * edge_to_middle, depth: 0.0, brightness: 0.9 },
        TableRing { inset: edge_to_middle, depth: 0.0, brightness: 1.08 },
    ]
}

/// Returns the brightness at one place on a ring, which falls off towards the table's left and right ends.
fn lighting(shape: RoundedRect, ring: TableRing, place: Vec2) -> f32 {
    let towards_end = (place.x - shape.centre.x) / shape.half_size.x;
    ring.brightness * (1.0 - DIMMING_AT_ENDS * towards_end * towards_end)
}
