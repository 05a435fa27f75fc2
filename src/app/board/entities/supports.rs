//! The meshes of the stand. In the explorer, a lattice of rods can stand in for the levels altogether.

use bevy::prelude::*;

use super::levels::PartOfLevel;
use super::material::{Finish, LevelPart, Paints, Pass};
use super::mesh::{MeshBuilder, rebuildable};
use crate::app::board::camera::CurrentLayout;
use crate::app::board::state::BoardState;
use crate::layout::Layout;
use crate::models::{Bar, Rgb, stand};
use crate::rules::Cell;

const KNOT: Rgb = Rgb::hex(0xb4b8bd);
const ROD: Rgb = Rgb::hex(0x939fac);

#[derive(Component)]
pub(crate) struct Lattice;

pub(crate) fn spawn(mut commands: Commands, mut paints: Paints, mut meshes: ResMut<Assets<Mesh>>) {
    commands.spawn((Lattice, rebuildable(&mut meshes, paints.get(Finish::Lit(false), Pass::Opaque))));
}

pub(crate) fn rebuild(
    (current_layout, state): (Res<CurrentLayout>, Res<BoardState>),
    parts: Query<(&PartOfLevel, &Mesh3d)>,
    lattice_mesh: Single<&Mesh3d, With<Lattice>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut was_lattice: Local<bool>,
) {
    let layout = &current_layout.layout;
    let involves_lattice = std::mem::replace(&mut *was_lattice, state.lattice) || state.lattice;
    if !(current_layout.is_changed() || involves_lattice && state.is_changed()) {
        return;
    }
    let mut replace = |mesh, bars: &[Bar]| {
        let mut builder = MeshBuilder::default();
        bars.iter().for_each(|bar| builder.bar(bar));
        builder.replace(mesh, &mut meshes);
    };
    if involves_lattice {
        replace(*lattice_mesh, &if state.lattice { lattice(layout, &state) } else { Vec::new() });
    }
    let has_focus = layout.plates.iter().any(|plate| plate.fade > 0.5);
    for (&PartOfLevel(plate, part), mesh) in &parts {
        let Some(index) = [LevelPart::Under, LevelPart::Over].iter().position(|&known| known == part) else {
            continue;
        };
        replace(
            mesh,
            &if state.lattice || has_focus { Default::default() } else { stand(layout, plate) }[index],
        );
    }
}

/// Maack's other model: each cell is a knot, with rods to its neighbours.
fn lattice(layout: &Layout, state: &BoardState) -> Vec<Bar> {
    let (board, knot) = (&layout.variant.board, |cell: Cell| layout.poses[cell.index()].centre);
    let bar =
        |from, to, half: f32, colour| Bar { from, to, half_size: Vec2::splat(half), colour, is_rod: false };
    let bars = |cell| {
        let neighbours = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]]
            .into_iter()
            .filter_map(move |step| board.shifted(cell, step));
        let (half, colour) = state.paint_of(cell).map_or((0.035, KNOT), |colour| (0.17, colour));
        let cube = bar(knot(cell) - Vec3::Y * half, knot(cell) + Vec3::Y * half, half, colour);
        neighbours.map(move |next| bar(knot(cell), knot(next), 0.008, ROD)).chain([cube])
    };
    board.cells().flat_map(bars).collect()
}
