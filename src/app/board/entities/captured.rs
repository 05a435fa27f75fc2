//! Captured pieces, which go and stand on the table beside the board.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::material::{BoardMaterials, Presence};
use super::piece_meshes::PieceMeshes;
use super::pieces::{BoardPiece, Motion, PiecePose, bearing};
use crate::app::board::camera::{CurrentLayout, ProjectedBoard, View};
use crate::app::board::state::BoardState;
use crate::app::platform::Redraw;
use crate::rules::Piece;

/// Of one player. An army of recruits could lose any number.
const MOST: usize = 64;
const SCALE: f32 = 0.85;
/// It waits for its captor, and then takes this long.
const WAIT_SECONDS: f32 = 0.2;
const SECONDS: f32 = 0.65;

#[derive(Component)]
pub(crate) struct CapturedPiece {
    /// Among those of its owner.
    number: usize,
    /// Where it was taken, and the seconds since, while it is on its way.
    journey: Option<(PiecePose, f32)>,
}

/// A piece that has just left the board keeps its entity.
pub(crate) fn follow_board(
    mut commands: Commands,
    (state, current_layout): (Res<BoardState>, Res<CurrentLayout>),
    (piece_meshes, materials): (Res<PieceMeshes>, Res<BoardMaterials>),
    standing: Query<(Entity, &CapturedPiece, &PiecePose)>,
    moving: Query<(Entity, &Motion, &PiecePose)>,
    mut generation: Local<Option<u32>>,
) {
    if !state.is_changed() {
        return;
    }
    let mut counts = [0; 3];
    let numbered = state.captured.iter().map(|&piece| {
        counts[piece.owner.index()] += 1;
        (piece, counts[piece.owner.index()] - 1)
    });
    let mut wanted: Vec<(Piece, usize)> = numbered.filter(|&(_, number)| number < MOST).collect();
    let same_board = generation.replace(current_layout.generation) == *generation;
    for (entity, captured, stance) in &standing {
        match wanted.iter().position(|&known| same_board && known == (stance.piece, captured.number)) {
            Some(index) => drop(wanted.remove(index)),
            None => commands.entity(entity).despawn(),
        }
    }
    let mut victims: Vec<_> = moving.iter().filter(|(_, motion, _)| motion.is_leaving()).collect();
    for (piece, number) in wanted {
        match victims.iter().position(|victim| victim.2.piece == piece).map(|index| victims.remove(index)) {
            Some((entity, _, &stance)) => {
                let captured = CapturedPiece { number, journey: Some((stance, -WAIT_SECONDS)) };
                commands
                    .entity(entity)
                    .remove::<(BoardPiece, Motion, ChildOf)>()
                    .despawn_children()
                    .insert(captured);
            }
            None => {
                let material = MeshMaterial3d(materials.figure(piece.owner, Presence::Solid).clone());
                let mesh = Mesh3d(piece_meshes.mesh(piece));
                commands.spawn((
                    CapturedPiece { number, journey: None },
                    PiecePose::of(piece),
                    mesh,
                    material,
                ));
            }
        }
    }
}

pub(crate) fn place(
    (current_layout, projected, view): (Res<CurrentLayout>, Res<ProjectedBoard>, Res<View>),
    piece_meshes: Res<PieceMeshes>,
    mut pieces: Query<(&mut CapturedPiece, &mut PiecePose, &mut Transform, &mut Visibility)>,
    mut redraw: ResMut<Redraw>,
) {
    let mut places = None;
    for (mut captured, mut stance, mut transform, mut visibility) in &mut pieces {
        if !(projected.is_changed() || captured.is_changed() || captured.journey.is_some()) {
            continue;
        }
        let places = places.get_or_insert_with(|| current_layout.layout.captured_places(view.player()));
        let (mut position, mut scale) = (places(stance.piece.owner, captured.number), SCALE);
        if let Some((start, seconds)) = captured.journey {
            let seconds = seconds + redraw.step;
            let eased = EaseFunction::CubicInOut.sample_clamped(seconds / SECONDS);
            position = start.position.lerp(position, eased) + Vec3::Y * 1.3 * (eased * PI).sin();
            scale = start.scale.lerp(scale, eased);
            captured.journey = (seconds < SECONDS).then_some((start, seconds));
            redraw.keep_moving();
        }
        *stance = PiecePose { position, scale, ..PiecePose::of(stance.piece) };
        let rotation = bearing(Vec3::Y, &projected.projection) * piece_meshes.turn(stance.piece);
        *transform = Transform { translation: position, rotation, scale: Vec3::splat(scale) };
        visibility.set_if_neq(if projected.has_symbols { Visibility::Hidden } else { Visibility::Inherited });
    }
}
