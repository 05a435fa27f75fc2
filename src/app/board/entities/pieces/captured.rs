//! The captured pieces, which fly from the board to stand on the table beside it.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::components::{BoardPiece, PiecePose};
use super::meshes::PieceMeshes;
use super::motion::Motion;
use super::placement::{model_visibility, side_on_rotation};
use crate::app::board::camera::{CurrentLayout, ProjectedBoard, View};
use crate::app::board::entities::material::{MaterialCache, PieceAppearance};
use crate::app::board::state::BoardState;
use crate::app::platform::Redraw;
use crate::rules::{Piece, Player};

/// The most captured pieces of one player that are shown. An army that recruits could lose any number.
const MAX_SHOWN_PER_PLAYER: usize = 64;
/// The scale of a piece on the table.
const SCALE_ON_TABLE: f32 = 0.85;
/// The time for which a captured piece waits on its cell, so that its captor can come near.
const WAIT_SECONDS: f32 = 0.2;
/// The time that the flight to the table takes.
const FLIGHT_SECONDS: f32 = 0.65;
/// The height of the arc of that flight, in cells.
const ARC_HEIGHT: f32 = 1.3;

/// A piece that stands on the table, or is on its way there. Its entity has no parent.
#[derive(Component)]
pub(crate) struct CapturedPiece {
    /// The piece's place among the captured pieces of its owner, counted from 0.
    slot: usize,
    /// The flight to the table, until the piece has landed.
    flight: Option<Flight>,
}

/// The flight of a captured piece from its cell to the table.
#[derive(Clone, Copy)]
struct Flight {
    /// The piece's pose when it was captured.
    start: PiecePose,
    /// The time since the piece took off. It is negative while the piece waits for its captor.
    elapsed_seconds: f32,
}

/// A piece that belongs on the table, with its place among the captured pieces of its owner.
#[derive(PartialEq)]
struct TablePiece {
    piece: Piece,
    slot: usize,
}

/// The entity of a piece that has left the board, and would vanish unless it goes to the table.
struct VanishingPiece {
    entity: Entity,
    pose: PiecePose,
}

/// Makes the pieces on the table match the board state's list of captured pieces.
///
/// A piece that has just left the board keeps its entity, and flies over. Any other appears at once.
pub(crate) fn sync_captured_pieces(
    mut commands: Commands,
    state: Res<BoardState>,
    current_layout: Res<CurrentLayout>,
    piece_meshes: Res<PieceMeshes>,
    materials: Res<MaterialCache>,
    pieces_on_table: Query<(Entity, &CapturedPiece, &PiecePose)>,
    moving_pieces: Query<(Entity, &Motion, &PiecePose)>,
    mut last_generation: Local<Option<u32>>,
) {
    if !state.is_changed() {
        return;
    }
    let is_same_board = *last_generation == Some(current_layout.generation);
    *last_generation = Some(current_layout.generation);

    // Keep the entities that are right already. Those of another board have the wrong meshes.
    let mut missing = assign_slots(&state.captured);
    for (entity, captured, pose) in &pieces_on_table {
        let shown = TablePiece { piece: pose.piece, slot: captured.slot };
        if is_same_board && let Some(index) = missing.iter().position(|wanted| *wanted == shown) {
            missing.remove(index);
        } else {
            commands.entity(entity).despawn();
        }
    }

    let mut vanishing: Vec<_> = moving_pieces
        .iter()
        .filter(|(_, motion, _)| motion.is_vanishing())
        .map(|(entity, _, &pose)| VanishingPiece { entity, pose })
        .collect();

    for TablePiece { piece, slot } in missing {
        if let Some(index) = vanishing.iter().position(|victim| victim.pose.piece == piece) {
            let victim = vanishing.remove(index);
            send_to_table(&mut commands, &victim, slot);
        } else {
            commands.spawn((
                CapturedPiece { slot, flight: None },
                PiecePose::unplaced(piece),
                piece_meshes.mesh(piece),
                materials.piece_material(piece.owner, PieceAppearance::Solid),
            ));
        }
    }
}

/// Numbers each player's captured pieces in the order of their capture, and leaves out any beyond the limit.
fn assign_slots(captured: &[Piece]) -> Vec<TablePiece> {
    let mut next_slots = [0; Player::ALL.len()];
    let mut table_pieces = Vec::new();
    for &piece in captured {
        let slot = next_slots[piece.owner.index()];
        next_slots[piece.owner.index()] += 1;
        if slot < MAX_SHOWN_PER_PLAYER {
            table_pieces.push(TablePiece { piece, slot });
        }
    }
    table_pieces
}

/// Detaches a piece's entity from its cell, and starts its flight to the table.
fn send_to_table(commands: &mut Commands, victim: &VanishingPiece, slot: usize) {
    let flight = Flight { start: victim.pose, elapsed_seconds: -WAIT_SECONDS };

    let mut entity = commands.entity(victim.entity);
    entity.remove::<(BoardPiece, Motion, ChildOf)>();
    entity.despawn_children();
    entity.insert(CapturedPiece { slot, flight: Some(flight) });
}

/// Advances the captured pieces' flights, and places each piece that may have moved or turned.
pub(crate) fn place_captured_pieces(
    current_layout: Res<CurrentLayout>,
    projected: Res<ProjectedBoard>,
    view: Res<View>,
    piece_meshes: Res<PieceMeshes>,
    mut pieces: Query<(&mut CapturedPiece, &mut PiecePose, &mut Transform, &mut Visibility)>,
    mut redraw: ResMut<Redraw>,
) {
    // Working out where the slots are means visiting every tile, so it waits until a piece needs it.
    let mut slot_positions = None;

    for (mut captured, mut pose, mut transform, mut visibility) in &mut pieces {
        let needs_placing = projected.is_changed() || captured.is_changed() || captured.flight.is_some();
        if !needs_placing {
            continue;
        }
        let piece = pose.piece;
        let slot_position =
            slot_positions.get_or_insert_with(|| current_layout.layout.captured_places(view.player()));
        let pose_on_table =
            PiecePose::solid(piece, slot_position(piece.owner, captured.slot), SCALE_ON_TABLE);

        if let Some(mut flight) = captured.flight {
            flight.elapsed_seconds += redraw.step_seconds;
            *pose = flight.pose_on_way_to(pose_on_table);
            captured.flight = if flight.elapsed_seconds < FLIGHT_SECONDS { Some(flight) } else { None };
            redraw.keep_moving();
        } else {
            *pose = pose_on_table;
        }

        let rotation = side_on_rotation(Vec3::Y, &projected.projection) * piece_meshes.facing_rotation(piece);
        *transform = Transform { translation: pose.position, rotation, scale: Vec3::splat(pose.scale) };
        visibility.set_if_neq(model_visibility(&projected));
    }
}

impl Flight {
    /// Returns the piece's pose at this moment of its arc towards `destination`.
    fn pose_on_way_to(self, destination: PiecePose) -> PiecePose {
        let eased = EaseFunction::CubicInOut.sample_clamped(self.elapsed_seconds / FLIGHT_SECONDS);
        let on_straight_line = self.start.position.lerp(destination.position, eased);
        let position = on_straight_line + Vec3::Y * ARC_HEIGHT * (eased * PI).sin();
        let scale = self.start.scale.lerp(destination.scale, eased);
        PiecePose { position, scale, ..destination }
    }
}
