//! The entities of the levels. A level is one mesh, so that its glass is sorted as one pane.

use bevy::prelude::*;

use super::cells::{BoardCell, CellEntities};
use super::material::{BoardMaterial, Finish, LevelPart, Paints, Pass};
use super::mesh::rebuildable;
use super::panes::{Panes, cell_opacity, clearing, is_translucent};
use super::shadows::Shadows;
use crate::app::board::camera::{CurrentLayout, ProjectedBoard};
use crate::app::board::state::BoardState;
use crate::app::settings::{Settings, Theme};
use crate::layout::{PlateState, Tile, is_sheet};
use crate::models::{LevelMaterial, Palette, Rgb};

/// A level, a third or a tray.
#[derive(Component)]
#[require(Visibility)]
pub(crate) struct Level(usize);

/// One of the meshes that belong to a plate. Its stand is no child of it, since that stays when it is pulled out.
#[derive(Component)]
pub(crate) struct PartOfLevel(pub usize, pub LevelPart);

pub(crate) fn respawn(
    mut commands: Commands,
    current_layout: Res<CurrentLayout>,
    old: Query<Entity, (With<PartOfLevel>, Without<ChildOf>)>,
    (mut meshes, mut paints): (ResMut<Assets<Mesh>>, Paints),
    mut entities: ResMut<CellEntities>,
    mut generation: Local<Option<u32>>,
) {
    if generation.replace(current_layout.generation) == Some(current_layout.generation) {
        return;
    }
    for level in &old {
        commands.entity(level).despawn();
    }
    let mut level = |plate| {
        let mut part = |part| {
            (PartOfLevel(plate, part), rebuildable(&mut meshes, paints.get(Finish::Unlit, Pass::Marks)))
        };
        commands.spawn(part(LevelPart::Under));
        commands.spawn(part(LevelPart::Over));
        let shadows = (Shadows::on(Some(plate)), part(LevelPart::Shadows));
        commands.spawn((Level(plate), part(LevelPart::Pane))).with_child(shadows).id()
    };
    let levels: Vec<_> = (0..current_layout.layout.plates.len()).map(&mut level).collect();
    let mut cell = |(index, tile): (usize, &Tile)| {
        commands.spawn((BoardCell { location: tile.location, tile: index }, ChildOf(levels[tile.plate]))).id()
    };
    entities.0 = current_layout.layout.tiles.iter().enumerate().map(&mut cell).collect();
}

/// All that the levels' meshes depend on. Sliding them apart mostly just moves them.
#[derive(PartialEq)]
pub(super) struct LevelMeshKey {
    generation: u32,
    /// The clearing, the curve, and the player's opacity.
    amounts: [f32; 3],
    /// By plate.
    looks: Vec<(f32, PlateState)>,
    palette: Palette,
    lattice: bool,
    paint: Vec<Option<Rgb>>,
}

pub(super) fn reshape(
    (current_layout, state, settings): (Res<CurrentLayout>, Res<BoardState>, Res<Settings>),
    mut levels: Query<(&Level, &Mesh3d, &mut Transform)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut built: Local<Option<LevelMeshKey>>,
) {
    if !(current_layout.is_changed() || state.is_changed() || settings.is_changed()) {
        return;
    }
    let (layout, palette) = (&current_layout.layout, settings.palette(&state.variant));
    let key = Some(LevelMeshKey {
        generation: current_layout.generation,
        amounts: [clearing(layout), layout.arrangement.curve, settings.glass],
        looks: layout.plates.iter().map(|plate| (plate.fade, plate.state)).collect(),
        palette,
        lattice: state.lattice,
        paint: state.paint.clone(),
    });
    let is_stale = std::mem::replace(&mut *built, key) != *built;
    let panes = Panes {
        layout,
        state: &state,
        palette,
        opacity: cell_opacity(layout, settings.glass),
        frame_share: if settings.theme == Theme::Dark { 0.7 } else { 1.22 },
    };
    let mut builders = if is_stale { panes.build() } else { Vec::new() };
    for (&Level(plate), mesh, mut transform) in &mut levels {
        if let Some(builder) = builders.get_mut(plate) {
            std::mem::take(builder).replace(mesh, &mut meshes);
        }
        transform.translation = layout.plates[plate].offset;
        transform.scale = Vec3::splat(layout.plates[plate].scale);
    }
}

/// Gives each part its material, and with that its place in the order of drawing.
pub(super) fn sort(
    (current_layout, projected): (Res<CurrentLayout>, Res<ProjectedBoard>),
    mut parts: Query<(&PartOfLevel, &mut MeshMaterial3d<BoardMaterial>)>,
    mut paints: Paints,
) {
    if !projected.is_changed() {
        return;
    }
    let (layout, set) = (&current_layout.layout, current_layout.layout.arrangement.chess_set);
    let finish = match set.cells {
        _ if layout.is_curved() => Finish::Lit(!set.is_glass()),
        LevelMaterial::Glass { .. } => Finish::Glass,
        LevelMaterial::Wood => Finish::Wood,
        LevelMaterial::Card => Finish::Card,
    };
    let is_from_above = projected.projection.towards().y >= 0.0;
    let (order, has_posts) = (layout.plates_from_below(), layout.variant.board.has_plates());
    for (&PartOfLevel(plate, part), mut material) in &mut parts {
        let place = order.iter().position(|&other| other == plate).unwrap_or(plate);
        let pass = match (is_from_above, part) {
            (true, _) => Pass::Level(place, part),
            (false, LevelPart::Under) => Pass::Level(order.len() - place, LevelPart::Over),
            (false, LevelPart::Over) => Pass::Level(order.len() - place, LevelPart::Under),
            (false, _) => Pass::Level(order.len() - place, part),
        };
        material.set_if_neq(match part {
            LevelPart::Under | LevelPart::Over => paints.behind_pieces(Finish::Stand, pass),
            LevelPart::Shadows => paints.get(Finish::Shadow, pass),
            LevelPart::Pane if is_sheet(&layout.variant) && layout.plates[plate].fade == 0.0 => {
                paints.get(finish, Pass::Opaque)
            }
            // Card, or a plate on a post, would hide the pieces below it, and pane upon pane would be a fog.
            LevelPart::Pane if is_translucent(layout) && clearing(layout) > 0.45 && !has_posts => {
                paints.get(finish, pass)
            }
            LevelPart::Pane => paints.behind_pieces(finish, pass),
        });
    }
}
