//! The pieces' shadows. Each falls on its own level only: one on the level below, as a shadow map
//! would cast it through the glass, would be read as a piece.

use std::collections::HashMap;

use bevy::prelude::*;

use super::material::{BoardMaterial, Finish, Paints, Pass};
use super::mesh::MeshBuilder;
use super::panes::cell_opacity;
use super::piece_meshes::PieceMeshes;
use super::pieces::{BoardPiece, PiecePose};
use crate::app::board::camera::{CurrentLayout, ProjectedBoard};
use crate::app::board::state::BoardState;
use crate::app::settings::Settings;
use crate::layout::Point;

/// A piece this many cells from its place casts no shadow there.
const LANDING: f32 = 1.1;

/// Those on one plate or on the table, as one mesh that is drawn right after that.
#[derive(Component)]
pub(crate) struct Shadows {
    plate: Option<usize>,
    built: MeshBuilder,
}

impl Shadows {
    pub(crate) fn on(plate: Option<usize>) -> Shadows {
        Shadows { plate, built: MeshBuilder::default() }
    }
}

pub(crate) fn cast(
    (state, current_layout, projected): (Res<BoardState>, Res<CurrentLayout>, Res<ProjectedBoard>),
    (piece_meshes, settings): (Res<PieceMeshes>, Res<Settings>),
    pieces: Query<(Option<&BoardPiece>, Ref<PiecePose>)>,
    mut grounds: Query<(&mut Shadows, &Mesh3d, &mut MeshMaterial3d<BoardMaterial>)>,
    (mut meshes, mut paints): (ResMut<Assets<Mesh>>, Paints),
    mut gone: RemovedComponents<PiecePose>,
) {
    if gone.read().count() == 0
        && !state.is_changed()
        && !projected.is_changed()
        && !pieces.iter().any(|(_, stance)| stance.is_changed())
    {
        return;
    }
    let (layout, table) = (&current_layout.layout, current_layout.layout.table_height());
    let mut builders: HashMap<Option<usize>, MeshBuilder> = HashMap::new();
    let opacity = cell_opacity(layout, settings.glass).sqrt();
    for (board_piece, stance) in pieces.iter().filter(|_| !state.lattice && !projected.has_symbols) {
        let (plate, foot, strength) = match board_piece {
            Some(&BoardPiece { tile, .. }) if layout.tiles[tile].ghost => continue,
            Some(&BoardPiece { tile, .. }) => {
                let (index, pose) = (layout.tiles[tile].plate, &layout.poses[tile]);
                let (plate, away) = (layout.plates[index], stance.position - pose.centre);
                let middle = layout.local_point(tile, Vec2::ZERO).lifted(if layout.is_curved() {
                    0.03
                } else {
                    0.012
                });
                let position = middle + away.reject_from_normalized(pose.normal) / plate.scale;
                let foot = Point { position, normal: pose.normal * stance.scale / plate.scale };
                (Some(index), foot, opacity * (1.0 - plate.fade) * (1.0 - away.length() / LANDING))
            }
            None => {
                let foot =
                    Point { position: stance.position.with_y(table + 0.02), normal: Vec3::Y * stance.scale };
                (None, foot, 1.0 - (stance.position.y - table) / LANDING)
            }
        };
        let (top, bottom) = piece_meshes.shadow(stance.piece);
        if strength > 0.0 {
            builders.entry(plate).or_default().patch(Rect::new(0.0, 0.0, 1.0, 1.0), 1, |corner| {
                (foot, LinearRgba::new(corner.x, corner.y, top.lerp(bottom, corner.y), strength))
            });
        }
    }
    for (mut shadows, mesh, mut material) in &mut grounds {
        if shadows.plate.is_none() {
            material.set_if_neq(paints.get(Finish::Shadow, Pass::OnTable));
        }
        let builder = builders.remove(&shadows.plate).unwrap_or_default();
        if builder != shadows.built {
            shadows.built = builder.clone();
            builder.replace(mesh, &mut meshes);
        }
    }
}
