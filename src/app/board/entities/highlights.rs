//! Marks that lie on the cells, under the pieces. They are drawn after all glass, so that they
//! can be read through it.

use bevy::prelude::*;

use super::material::{Finish, Paints, Pass, linear};
use super::mesh::{MeshBuilder, rebuildable};
use crate::app::board::camera::CurrentLayout;
use crate::app::board::marks::{Marks, update_marks};
use crate::app::board::state::BoardState;
use crate::app::schedule::AppSet;
use crate::diagram::Mark;
use crate::layout::{Layout, Location, Point};
use crate::models::Rgb;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, rebuild.after(update_marks).in_set(AppSet::Draw));
}

#[derive(Component)]
struct HighlightMesh;

fn spawn(mut commands: Commands, mut paints: Paints, mut meshes: ResMut<Assets<Mesh>>) {
    commands.spawn((HighlightMesh, rebuildable(&mut meshes, paints.get(Finish::Unlit, Pass::Marks))));
}

fn rebuild(
    (current_layout, state, marks): (Res<CurrentLayout>, Res<BoardState>, Res<Marks>),
    mesh: Single<&Mesh3d, With<HighlightMesh>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    if !(current_layout.is_changed() || state.is_changed() || marks.is_changed()) {
        return;
    }
    let (layout, mut builder) = (&current_layout.layout, MeshBuilder::default());
    let presence = |tile: usize| 1.0 - 0.85 * layout.plates[layout.tiles[tile].plate].fade;
    for mark in &marks.0 {
        let mut rings = |cell, colour, rings: &[(f32, f32)]| {
            layout
                .tiles_of(Location::Cell(cell))
                .for_each(|tile| builder.rings(colour, rings, |at| raised(layout, tile, at)));
        };
        match *mark {
            Mark::Disc(cell, colour) => {
                rings(cell, colour, &[0.0, 0.36].map(|radius| (radius, presence(cell.index()))))
            }
            Mark::Glow(cell, colour) => {
                rings(cell, colour, &[(0.0, 1.0), (0.25, 1.0), (0.45, 0.95), (0.72, 0.0)])
            }
            Mark::Capture(cell, colour) => rings(cell, colour, &[(0.39, 0.95), (0.52, 0.95)]),
            Mark::Outline(cell) => {
                for (colour, alpha, half) in [(Rgb::BLACK, 0.6, 0.035), (Rgb::WHITE, 0.95, 0.018)] {
                    let colour = linear(colour, alpha * presence(cell.index()));
                    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                        let side = Rect::from_center_half_size(way * 0.44, way.perp().abs() * 0.44 + half);
                        builder.patch(side, 1, |at| (raised(layout, cell.index(), at), colour));
                    }
                }
            }
            Mark::Tint(location, colour, alpha) => {
                // A platform in hand has left its cells behind.
                let is_lifted =
                    |tile: usize| state.lifted.is_some_and(|plate| plate.index() == layout.tiles[tile].plate);
                for tile in layout.tiles_of(location).filter(|&tile| !is_lifted(tile)) {
                    let colour = linear(colour, alpha * presence(tile));
                    builder.patch(Rect::new(-0.5, -0.5, 0.5, 0.5), layout.tiles[tile].steps, |at| {
                        (raised(layout, tile, at), colour)
                    });
                }
            }
            _ => {}
        }
    }
    for cell in layout.variant.board.cells().filter(|cell| presence(cell.index()) > 0.5) {
        let (tile, Some(piece)) = (cell.index(), state.piece_at(Location::Cell(cell))) else {
            continue;
        };

        if layout.is_cube() && !state.lattice {
            let colour = Rgb::level(layout.tiles[tile].plate);
            builder.rings(colour, &[(0.0, 0.95), (0.36, 0.95)], |at| raised(layout, tile, at));
        }
        if layout.variant.board.patches() > 1 && layout.variant.piece(piece.kind).pawn {
            let forward = if layout.variant.army(piece.owner).facing[tile].reverses(1) { -1.0 } else { 1.0 };
            let (middle, heading) = (raised(layout, tile, Vec2::ZERO), layout.poses[tile].heading * forward);
            let right = heading.cross(middle.normal);
            chevron(&mut builder, Rgb::army(&layout.variant, piece.owner), |at| {
                middle.lifted(0.01) + (right * at.x + heading * at.y) * layout.poses[tile].scale
            });
        }
    }
    builder.replace(&mesh, &mut meshes);
}

fn raised(layout: &Layout, tile: usize, at: Vec2) -> Point {
    let point = layout.point(tile, at);
    Point { position: point.lifted(if layout.is_curved() { 0.035 } else { 0.015 }), ..point }
}

/// An arrowhead before a pawn, on boards where "forward" is not plain to see.
fn chevron(builder: &mut MeshBuilder, colour: Rgb, place: impl Fn(Vec2) -> Vec3) {
    for (colour, grow) in [(colour.ink(), 0.018), (colour, 0.0)] {
        let (half, base, tip) = (0.12 + 2.0 * grow, 0.35 - grow, 0.5 + 1.5 * grow);
        let corners = [[-half, base], [0.0, base], [half, base], [0.0, tip]];
        builder.quad(corners.map(|at| place(at.into())), linear(colour, 1.0));
    }
}
