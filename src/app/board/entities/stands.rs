//! The meshes of the stand that holds the levels up, and of the lattice.
//!
//! The lattice is another model of the board by Ferdinand Maack, who invented Raumschach: each cell is a
//! knot, joined to its neighbours by rods. The explorer can show it in place of the levels and their stand.

use bevy::prelude::*;

use super::levels::PartOfLevel;
use super::material::{Finish, LevelPart, Pass, SceneMaterials};
use super::mesh_builder::{MeshBuilder, rebuildable_mesh};
use crate::app::board::camera::CurrentLayout;
use crate::app::board::state::BoardState;
use crate::layout::Layout;
use crate::models::{Bar, Rgb, StandBars, stand};
use crate::rules::{Cell, Vector};

/// The colour of a knot of the lattice, unless its cell has a custom colour.
const KNOT_COLOUR: Rgb = Rgb::hex(0xb4b8bd);
/// Half the side of a plain knot, in cells.
const KNOT_HALF_SIZE: f32 = 0.035;
/// Half the side of a knot with a custom colour, in cells. It is large, so that the colour stands out.
const COLOURED_KNOT_HALF_SIZE: f32 = 0.17;
/// The colour of the rods between the knots.
const ROD_COLOUR: Rgb = Rgb::hex(0x939fac);
/// Half the thickness of a rod between two knots, in cells.
const ROD_HALF_THICKNESS: f32 = 0.008;

/// The steps to the next file, rank and level. A rod along each, from every cell, joins all neighbours once.
const ROD_DIRECTIONS: [Vector; 3] = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]];

/// Marks the entity with the lattice's mesh, which is empty while the levels are shown.
#[derive(Component)]
pub(super) struct Lattice;

/// Spawns the [`Lattice`] entity. The stand's entities are spawned with their levels.
pub(super) fn spawn_lattice(
    mut commands: Commands,
    mut materials: SceneMaterials,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let material = materials.get(Finish::Lit, Pass::Opaque);
    commands.spawn((Lattice, rebuildable_mesh(&mut meshes, material)));
}

/// Rebuilds the meshes of the stand and the lattice when what they show may have changed.
pub(super) fn rebuild_stands(
    current_layout: Res<CurrentLayout>,
    state: Res<BoardState>,
    parts: Query<(&PartOfLevel, &Mesh3d)>,
    lattice_mesh: Single<&Mesh3d, With<Lattice>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut had_lattice: Local<bool>,
) {
    let has_or_had_lattice = state.lattice || *had_lattice;
    *had_lattice = state.lattice;

    // The board state matters only to the lattice: it turns the lattice on and off, and colours the knots.
    let needs_rebuild = current_layout.is_changed() || (has_or_had_lattice && state.is_changed());
    if !needs_rebuild {
        return;
    }
    let layout = &current_layout.layout;

    if has_or_had_lattice {
        let bars = if state.lattice { lattice_bars(layout, &state) } else { Vec::new() };
        mesh_from_bars(&bars).build_into(*lattice_mesh, &mut meshes);
    }

    // While one level has the focus the others fade, and the stand disappears with them.
    let has_focused_level = layout.plates.iter().any(|plate| plate.fade > 0.5);
    let is_stand_shown = !state.lattice && !has_focused_level;
    for (&PartOfLevel { plate, part }, mesh) in &parts {
        if !matches!(part, LevelPart::StandBelow | LevelPart::StandAbove) {
            continue;
        }
        let bars = if is_stand_shown { stand_bars(layout, plate, part) } else { Vec::new() };
        mesh_from_bars(&bars).build_into(mesh, &mut meshes);
    }
}

/// Returns the bars of the stand below a plate or above it, as `part` says.
fn stand_bars(layout: &Layout, plate: usize, part: LevelPart) -> Vec<Bar> {
    let StandBars { below, above } = stand(layout, plate);
    if part == LevelPart::StandBelow { below } else { above }
}

/// Returns the bars of the lattice: for each cell, the rods to its neighbours and its knot.
fn lattice_bars(layout: &Layout, state: &BoardState) -> Vec<Bar> {
    let board = &layout.variant.board;
    let centre = |cell: Cell| layout.poses[cell.index()].centre;

    let mut bars = Vec::new();
    for cell in board.cells() {
        for direction in ROD_DIRECTIONS {
            if let Some(neighbour) = board.cell_at_offset(cell, direction) {
                bars.push(square_bar(centre(cell), centre(neighbour), ROD_HALF_THICKNESS, ROD_COLOUR));
            }
        }
        let knot = match state.cell_colour(cell) {
            Some(custom_colour) => cube(centre(cell), COLOURED_KNOT_HALF_SIZE, custom_colour),
            None => cube(centre(cell), KNOT_HALF_SIZE, KNOT_COLOUR),
        };
        bars.push(knot);
    }
    bars
}

/// Returns a cube, as an upright bar that is as long as it is thick.
fn cube(centre: Vec3, half_size: f32, colour: Rgb) -> Bar {
    let half_height = Vec3::Y * half_size;
    square_bar(centre - half_height, centre + half_height, half_size, colour)
}

/// Returns a bar with a square cross-section.
fn square_bar(from: Vec3, to: Vec3, half_thickness: f32, colour: Rgb) -> Bar {
    Bar { from, to, half_size: Vec2::splat(half_thickness), colour, is_rod: false }
}

fn mesh_from_bars(bars: &[Bar]) -> MeshBuilder {
    let mut builder = MeshBuilder::default();
    for bar in bars {
        builder.add_bar(bar);
    }
    builder
}
