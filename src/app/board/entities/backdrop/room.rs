//! The meshes of the table that the set stands on and of the wall behind it, and where they go.
//!
//! Like the lights, the room turns with the camera, so that the wall is always behind the set. It also grows
//! with the set, so that every game has the same picture round it. Its unit of length is about the height
//! of that picture. Its origin is at the foot of the wall, with x along the wall and z towards the viewer.
//!
//! The meshes carry only a colour. `room.wgsl` adds the light, the wall's panels and the table's grain.

use bevy::prelude::*;

use crate::app::board::entities::material::to_linear;
use crate::app::board::entities::mesh_builder::MeshBuilder;
use crate::layout::{Layout, ViewProjection};
use crate::models::Backdrop;

/// The room's unit of length, as a share of the distance from the camera to the set.
const UNIT_PER_DISTANCE: f32 = 0.17;
/// How far the table and the wall reach from the origin, in the room's units. It is beyond any view.
const REACH: f32 = 14.0;
/// The space between the set and the wall, in the room's units.
const WALL_DISTANCE: f32 = 0.07;

/// Returns the mesh of the table top.
pub(super) fn table_mesh(backdrop: Backdrop) -> MeshBuilder {
    surface_mesh(Vec3::Z, to_linear(backdrop.table, backdrop.contrast))
}

/// Returns the mesh of the wall.
pub(super) fn wall_mesh(backdrop: Backdrop) -> MeshBuilder {
    surface_mesh(Vec3::Y, to_linear(backdrop.glow, backdrop.contrast))
}

/// Returns a rectangle that starts at the foot of the wall and extends in `direction`.
///
/// The shader reads the colour's alpha as the contrast of the lighting.
fn surface_mesh(direction: Vec3, colour: LinearRgba) -> MeshBuilder {
    let corners = [Vec3::NEG_X, Vec3::X, Vec3::X + direction, Vec3::NEG_X + direction];
    let mut builder = MeshBuilder::default();
    builder.add_quad(corners.map(|corner| corner * REACH), colour);
    builder
}

/// Returns the transform that puts the table under the set, and the wall behind it as the camera sees it.
pub(super) fn room_transform(layout: &Layout, projection: &ViewProjection) -> Transform {
    let right = projection.rotation * Vec3::X;
    let away = Vec3::Y.cross(right);
    let unit = projection.distance * UNIT_PER_DISTANCE;

    let (low, high) = layout.footprint();
    let far_end_of_set = (low * away.xz()).max(high * away.xz()).element_sum();
    let to_wall = away * (far_end_of_set + WALL_DISTANCE * unit);
    let to_line_of_sight = right * projection.eye.dot(right);

    Transform {
        translation: to_wall + to_line_of_sight + Vec3::Y * layout.table_height(),
        rotation: Transform::IDENTITY.looking_to(away, Vec3::Y).rotation,
        scale: Vec3::splat(unit),
    }
}
