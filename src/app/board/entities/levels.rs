//! The entities of the levels: spawning them, keeping their meshes and transforms current, and sorting them.
//!
//! Each plate (a level, a player's third of a shared board, or a tray) is a single mesh, so that its glass
//! is sorted as one pane. Its stand and its pieces' shadows are meshes of their own; see [`LevelPart`].

use bevy::prelude::*;

use super::cells::{BoardCell, CellEntities};
use super::level_meshes::LevelMesher;
use super::level_opacity::{has_glass_levels, level_separation};
use super::material::{BoardMaterial, Finish, LevelPart, Pass, SceneMaterials};
use super::mesh_builder::rebuildable_mesh;
use super::shadows::{ShadowSurface, Shadows};
use crate::app::board::camera::{CurrentLayout, ProjectedBoard};
use crate::app::board::state::BoardState;
use crate::app::settings::Settings;
use crate::layout::{Layout, PlateState, is_sheet};
use crate::models::{LevelMaterial, Palette, Rgb};

/// The separation of the levels below which even wood and card are clear enough to be drawn before pieces.
const CLEAR_SEPARATION: f32 = 0.45;

/// The entity of one plate: a level, a player's third of a shared board, or a tray.
#[derive(Component)]
#[require(Visibility)]
pub(super) struct Level {
    /// The plate's index in the layout.
    plate: usize,
}

/// One of the meshes that belong to a plate.
#[derive(Component)]
pub(super) struct PartOfLevel {
    /// The plate's index in the layout.
    pub plate: usize,
    pub part: LevelPart,
}

/// Replaces the entities of all levels and cells when another board is shown.
pub(super) fn respawn_levels(
    mut commands: Commands,
    current_layout: Res<CurrentLayout>,
    old_roots: Query<Entity, (With<PartOfLevel>, Without<ChildOf>)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: SceneMaterials,
    mut cell_entities: ResMut<CellEntities>,
    mut last_generation: Local<Option<u32>>,
) {
    if *last_generation == Some(current_layout.generation) {
        return;
    }
    *last_generation = Some(current_layout.generation);

    // The cells and pieces are descendants of the levels, and are despawned with them.
    for entity in &old_roots {
        commands.entity(entity).despawn();
    }

    let layout = &current_layout.layout;
    let mut levels = Vec::new();
    for plate in 0..layout.plates.len() {
        levels.push(spawn_level(&mut commands, plate, &mut meshes, &mut materials));
    }

    let mut cells = Vec::with_capacity(layout.tiles.len());
    for (index, tile) in layout.tiles.iter().enumerate() {
        let cell = BoardCell { location: tile.location, tile: index };
        cells.push(commands.spawn((cell, ChildOf(levels[tile.plate]))).id());
    }
    *cell_entities = CellEntities(cells);
}

/// Spawns every part of one plate with an empty mesh, and returns the [`Level`] entity.
fn spawn_level(
    commands: &mut Commands,
    plate: usize,
    meshes: &mut Assets<Mesh>,
    materials: &mut SceneMaterials,
) -> Entity {
    // `assign_level_materials` gives each part its true material.
    let placeholder = materials.get(Finish::Unlit, Pass::Marks);
    let mut empty_part = |part| (PartOfLevel { plate, part }, rebuildable_mesh(meshes, placeholder.clone()));

    // The stand is no child of the level, because it stays where it is when the level is pulled out.
    commands.spawn(empty_part(LevelPart::StandBelow));
    commands.spawn(empty_part(LevelPart::StandAbove));

    let shadows = (Shadows::on(ShadowSurface::Plate(plate)), empty_part(LevelPart::Shadows));
    let mut level = commands.spawn((Level { plate }, empty_part(LevelPart::Plate)));
    level.with_child(shadows);
    level.id()
}

/// Everything that the levels' meshes depend on. The meshes are rebuilt only when this changes.
///
/// The plates' positions are not part of it, so sliding the levels apart mostly just moves their entities.
#[derive(PartialEq)]
pub(super) struct LevelMeshKey {
    /// Identifies the board; see [`CurrentLayout::generation`].
    generation: u32,
    /// How far apart the levels look; see [`level_separation`].
    separation: f32,
    /// How far the board has curled, from 0 (flat) to 1.
    curve: f32,
    /// The player's factor for the opacity of glass.
    glass_setting: f32,
    plate_looks: Vec<PlateLook>,
    palette: Palette,
    /// Whether a lattice of rods is shown in place of the levels.
    is_lattice: bool,
    /// The colours that replace the cells' own, indexed by cell.
    custom_colours: Vec<Option<Rgb>>,
}

/// The properties of one plate that its mesh depends on.
#[derive(PartialEq)]
struct PlateLook {
    fade: f32,
    state: PlateState,
}

impl LevelMeshKey {
    fn new(current_layout: &CurrentLayout, state: &BoardState, settings: &Settings) -> LevelMeshKey {
        let layout = &current_layout.layout;
        let plate_looks =
            layout.plates.iter().map(|plate| PlateLook { fade: plate.fade, state: plate.state }).collect();
        LevelMeshKey {
            generation: current_layout.generation,
            separation: level_separation(layout),
            curve: layout.arrangement.curve,
            glass_setting: settings.glass,
            plate_looks,
            palette: settings.palette(&state.variant),
            is_lattice: state.lattice,
            custom_colours: state.cell_colours.clone(),
        }
    }
}

/// Moves each level to its place in the layout, and rebuilds the levels' meshes if their look has changed.
pub(super) fn update_levels(
    current_layout: Res<CurrentLayout>,
    state: Res<BoardState>,
    settings: Res<Settings>,
    mut levels: Query<(&Level, &Mesh3d, &mut Transform)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut last_key: Local<Option<LevelMeshKey>>,
) {
    let has_changed = current_layout.is_changed() || state.is_changed() || settings.is_changed();
    if !has_changed {
        return;
    }
    let layout = &current_layout.layout;

    let key = LevelMeshKey::new(&current_layout, &state, &settings);
    if last_key.as_ref() != Some(&key) {
        let mut builders = LevelMesher::new(layout, &state, &settings).build_plates();
        for (level, mesh, _) in &levels {
            if let Some(builder) = builders.get_mut(level.plate) {
                std::mem::take(builder).build_into(mesh, &mut meshes);
            }
        }
    }
    *last_key = Some(key);

    for (level, _, mut transform) in &mut levels {
        let plate = &layout.plates[level.plate];
        transform.translation = plate.offset;
        transform.scale = Vec3::splat(plate.scale);
    }
}

/// Gives each part of each level its material, and with that its place in the order of drawing.
///
/// The levels are drawn from the farthest to the nearest, so the order reverses when the camera passes
/// below them.
pub(super) fn assign_level_materials(
    current_layout: Res<CurrentLayout>,
    projected: Res<ProjectedBoard>,
    mut parts: Query<(&PartOfLevel, &mut MeshMaterial3d<BoardMaterial>)>,
    mut materials: SceneMaterials,
) {
    if !projected.is_changed() {
        return;
    }
    let layout = &current_layout.layout;
    let is_seen_from_above = projected.projection.towards_eye().y >= 0.0;
    let plates_from_below = layout.plates_from_below();

    for (&PartOfLevel { plate, part }, mut material) in &mut parts {
        let order_from_below = plates_from_below.iter().position(|&other| other == plate).unwrap_or(plate);
        let pass = if is_seen_from_above {
            Pass::Level { order: order_from_below, part }
        } else {
            Pass::Level { order: plates_from_below.len() - order_from_below, part: swap_stands(part) }
        };

        let new_material = match part {
            LevelPart::StandBelow | LevelPart::StandAbove => materials.get(Finish::Stand, pass),
            LevelPart::Shadows => materials.get(Finish::Shadow, pass),
            LevelPart::Plate => plate_material(layout, plate, pass, &mut materials),
        };
        material.set_if_neq(new_material);
    }
}

/// Exchanges the two halves of a stand: seen from below, the upper one is the farther, and is drawn first.
fn swap_stands(part: LevelPart) -> LevelPart {
    match part {
        LevelPart::StandBelow => LevelPart::StandAbove,
        LevelPart::StandAbove => LevelPart::StandBelow,
        LevelPart::Plate | LevelPart::Shadows => part,
    }
}

/// Returns the material of a plate's own mesh. It is drawn in `pass`, unless the plate is opaque.
fn plate_material(
    layout: &Layout,
    plate: usize,
    pass: Pass,
    materials: &mut SceneMaterials,
) -> MeshMaterial3d<BoardMaterial> {
    let finish = plate_finish(layout);
    let is_opaque = is_sheet(&layout.variant) && layout.plates[plate].fade == 0.0;

    if is_opaque {
        materials.get(finish, Pass::Opaque)
    } else if may_levels_cover_pieces(layout) {
        materials.get(finish, pass)
    } else {
        materials.get_behind_pieces(finish, pass)
    }
}

/// Returns whether a level may be drawn in front of the pieces behind it.
///
/// Only a level that one sees through may. Opaque card or wood would hide the pieces below it.
fn may_levels_cover_pieces(layout: &Layout) -> bool {
    has_glass_levels(layout) || level_separation(layout) < CLEAR_SEPARATION
}

/// Returns the way in which the plates are shaded.
fn plate_finish(layout: &Layout) -> Finish {
    let chess_set = layout.arrangement.chess_set;
    // A curved board needs light and shade to show its form.
    if layout.is_curved() {
        return if chess_set.is_glass() { Finish::Lit } else { Finish::LitWithGrain };
    }
    match chess_set.cells {
        LevelMaterial::Glass { .. } => Finish::Glass,
        LevelMaterial::Wood => Finish::Wood,
        LevelMaterial::Card => Finish::Card,
    }
}
