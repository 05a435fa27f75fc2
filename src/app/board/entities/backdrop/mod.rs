//! The surroundings of the chess set: the room with its wall and table, and the shadows on the table.
//!
//! This file spawns their entities, and decides when to show and rebuild them. The meshes come from:
//!
//! - `room`, for the wall and the table;
//! - `gradient`, for the background that is shown when the room is not;
//! - `board_shadow`, for the soft shadow of the board and its levels;
//! - `rounded_rect`, for the shape of that shadow.

mod board_shadow;
mod gradient;
mod room;
mod rounded_rect;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::material::{Finish, Pass, SceneMaterials};
use super::mesh_builder::rebuildable_mesh;
use super::shadows::{ShadowSurface, Shadows};
use crate::app::board::camera::{CurrentLayout, ProjectedBoard};
use crate::app::platform::PendingScreenshot;
use crate::app::settings::Settings;
use board_shadow::board_shadow_mesh;
use gradient::gradient_mesh;
use room::{room_transform, table_mesh, wall_mesh};

/// The height above the table, in cells, below which the camera no longer sees it. From below, the table
/// would be in the way.
const MIN_EYE_HEIGHT_FOR_TABLE: f32 = 1.0;

/// Says which part of the surroundings an entity is.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum BackdropPart {
    /// The gradient that fills the window while the room is hidden.
    Gradient,
    Wall,
    Table,
    /// The soft shadow that the board casts on the table.
    BoardShadow,
    /// The shadows of the captured pieces on the table. The `shadows` module builds their mesh.
    PieceShadows,
}

/// Spawns an entity with an empty mesh for each [`BackdropPart`].
pub(super) fn spawn_backdrop(
    mut commands: Commands,
    mut materials: SceneMaterials,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let gradient = rebuildable_mesh(&mut meshes, materials.get(Finish::Backdrop, Pass::Backdrop));
    commands.spawn((BackdropPart::Gradient, gradient));

    let wall = rebuildable_mesh(&mut meshes, materials.get(Finish::Wall, Pass::Backdrop));
    commands.spawn((BackdropPart::Wall, wall));

    let table = rebuildable_mesh(&mut meshes, materials.get(Finish::Table, Pass::Backdrop));
    commands.spawn((BackdropPart::Table, table));

    let board_shadow =
        rebuildable_mesh(&mut meshes, materials.get_behind_pieces(Finish::Unlit, Pass::OnTable));
    commands.spawn((BackdropPart::BoardShadow, board_shadow));

    let piece_shadows = rebuildable_mesh(&mut meshes, materials.get(Finish::Shadow, Pass::OnTable));
    commands.spawn((BackdropPart::PieceShadows, piece_shadows, Shadows::on(ShadowSurface::Table)));
}

/// Places the room or hides it, and rebuilds each mesh of the surroundings whose inputs have changed.
pub(super) fn rebuild_backdrop(
    current_layout: Res<CurrentLayout>,
    projected: Res<ProjectedBoard>,
    settings: Res<Settings>,
    screenshot: Res<PendingScreenshot>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut parts: Query<(&BackdropPart, &Mesh3d, &mut Transform, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let layout = &current_layout.layout;
    let backdrop = settings.backdrop();

    // An exported picture may ask for one plain colour in place of the room.
    let has_plain_background = screenshot.tile.is_some_and(|tile| tile.background.is_some());
    let is_room_shown = !has_plain_background
        && projected.projection.eye.y > layout.table_height() + MIN_EYE_HEIGHT_FOR_TABLE;

    let is_gradient_stale = settings.is_changed() || screenshot.is_changed();
    let is_shadow_stale = settings.is_changed() || current_layout.is_changed();

    for (&part, mesh, mut transform, mut visibility) in &mut parts {
        let is_shown = if part == BackdropPart::Gradient { !is_room_shown } else { is_room_shown };
        visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });

        if matches!(part, BackdropPart::Wall | BackdropPart::Table) && projected.is_changed() {
            *transform = room_transform(layout, &projected.projection);
        }

        let builder = match part {
            BackdropPart::Gradient if is_gradient_stale => gradient_mesh(backdrop, &window, &screenshot),
            BackdropPart::Wall if settings.is_changed() => wall_mesh(backdrop),
            BackdropPart::Table if settings.is_changed() => table_mesh(backdrop),
            BackdropPart::BoardShadow if is_shadow_stale => board_shadow_mesh(layout, backdrop),
            _ => continue,
        };
        builder.build_into(mesh, &mut meshes);
    }
}
