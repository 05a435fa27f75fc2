//! Makes the pieces' entities match the board state, and starts the animations that show the change.
//!
//! The view is told only which pieces stand where and, after a single move, how the last piece arrived.
//! So it compares. An entity whose piece is no longer on its tile is *displaced*. A tile whose piece has no
//! entity takes over a displaced one that can have moved there, or else gets a new one. Displaced entities
//! that are left over vanish.
//!
//! A *tile* is one square that is drawn: a cell, a ghost cell (a dim copy of a cell beyond a glued edge), or
//! a place in a tray. A *transfer* takes a piece from the end of its move to a matching cell elsewhere, as in
//! Alice chess.

use bevy::prelude::*;

use super::components::{BoardPiece, PieceCopy, PiecePose};
use super::meshes::PieceMeshes;
use super::motion::{Motion, MotionKind, Travel, progress_at_end_of_move};
use super::reflection::Reflection;
use crate::app::board::camera::CurrentLayout;
use crate::app::board::entities::cells::CellEntities;
use crate::app::board::entities::material::{MaterialCache, PieceAppearance};
use crate::app::board::state::{Arrival, BoardState};
use crate::layout::{Layout, is_sheet};
use crate::rules::Piece;

/// All the pieces on the board and in the trays, each with the animation that it is playing.
type BoardPieces<'w, 's> = Query<'w, 's, (Entity, &'static BoardPiece, Option<&'static Motion>)>;

/// How the pieces' entities differ from the board state.
struct Differences {
    /// The pieces that have no entity on their tile yet, in the order of the tiles.
    arriving: Vec<ArrivingPiece>,
    displaced: Vec<DisplacedPiece>,
}

/// A piece of the board state that has no entity on its tile yet.
#[derive(Clone, Copy)]
struct ArrivingPiece {
    piece: Piece,
    tile: usize,
}

/// An entity whose piece is no longer on its tile.
#[derive(Clone, Copy)]
struct DisplacedPiece {
    entity: Entity,
    piece: Piece,
    /// The tile on which the piece stood.
    tile: usize,
}

/// Spawns, moves and retires pieces' entities whenever the board state changes.
pub(crate) fn sync_board_pieces(
    mut commands: Commands,
    state: Res<BoardState>,
    current_layout: Res<CurrentLayout>,
    piece_meshes: Res<PieceMeshes>,
    materials: Res<MaterialCache>,
    pieces: BoardPieces,
    cell_entities: Res<CellEntities>,
    mut last_generation: Local<Option<u32>>,
) {
    if !state.is_changed() {
        return;
    }
    let layout = &current_layout.layout;
    let CellEntities(cells) = &*cell_entities;
    let is_same_board = *last_generation == Some(current_layout.generation);
    *last_generation = Some(current_layout.generation);

    start_strike(&mut commands, &state, layout, &pieces);

    let Differences { arriving, mut displaced } = find_differences(&state, layout, &pieces);
    for arriving_piece in arriving {
        let ArrivingPiece { piece, tile } = arriving_piece;
        let move_origin = arrival_on(&state, tile).and_then(|arrival| layout.tiles_of(arrival.from).next());
        let source = take_source(&mut displaced, layout, arriving_piece, move_origin);

        let mut entity = match source {
            Some(source) => commands.entity(source.entity),
            None => commands.spawn_empty(),
        };
        entity.remove::<Motion>();
        entity.despawn_children();

        // A piece that the player has just dropped starts in the air, and sinks onto its cell.
        let lift = if was_dropped_on(&state, tile) { 1.0 } else { 0.0 };
        entity.insert((
            BoardPiece { tile, piece, lift },
            PiecePose::unplaced(piece),
            ChildOf(cells[tile]),
            piece_meshes.mesh(piece),
            materials.piece_material(piece.owner, PieceAppearance::Solid),
        ));
        add_copies(&mut entity, layout, arriving_piece, &piece_meshes, &materials);

        // The pieces of a new board appear at once, without an animation.
        let from_tile = move_origin.or(source.map(|source| source.tile));
        if is_same_board && let Some(motion) = arrival_motion(&state, layout, tile, from_tile) {
            entity.insert(motion);
        }
    }

    for left_over in displaced {
        commands.entity(left_over.entity).insert(Motion::new(MotionKind::Vanish));
    }
}

/// Makes the capturing piece strike at its victim, if the last move was a capture from afar.
fn start_strike(commands: &mut Commands, state: &BoardState, layout: &Layout, pieces: &BoardPieces) {
    let Some(arrival) = &state.arrival else { return };
    if !arrival.is_remote {
        return;
    }

    // The victim must still be at rest. If it is moving or gone, the strike has been shown already.
    let victim_tile = arrival.to.index();
    let is_victim_standing =
        pieces.iter().any(|(_, other, motion)| other.tile == victim_tile && motion.is_none());
    if !is_victim_standing {
        return;
    }

    for (entity, board_piece, _) in pieces {
        if layout.tiles[board_piece.tile].location == arrival.from {
            commands.entity(entity).insert(Motion::new(MotionKind::Strike { victim_tile }));
        }
    }
}

/// Compares the entities with the board state. Entities that are vanishing already do not count.
fn find_differences(state: &BoardState, layout: &Layout, pieces: &BoardPieces) -> Differences {
    // Start with the piece on every tile, and cross out those that an entity shows.
    let mut unshown: Vec<Option<Piece>> =
        layout.tiles.iter().map(|tile| state.piece_at(tile.location)).collect();

    let mut displaced = Vec::new();
    for (entity, &BoardPiece { tile, piece, .. }, motion) in pieces {
        if motion.is_some_and(Motion::is_vanishing) {
            continue;
        }
        if unshown[tile] == Some(piece) {
            unshown[tile] = None;
        } else {
            displaced.push(DisplacedPiece { entity, piece, tile });
        }
    }

    let mut arriving = Vec::new();
    for (tile, piece) in unshown.into_iter().enumerate() {
        if let Some(piece) = piece {
            arriving.push(ArrivingPiece { piece, tile });
        }
    }
    Differences { arriving, displaced }
}

/// Removes and returns the displaced entity that has become the arriving piece, if there is one.
///
/// `move_origin` is the tile from which the piece is known to have moved.
fn take_source(
    displaced: &mut Vec<DisplacedPiece>,
    layout: &Layout,
    arriving: ArrivingPiece,
    move_origin: Option<usize>,
) -> Option<DisplacedPiece> {
    let index = match move_origin {
        Some(origin) => displaced.iter().position(|candidate| candidate.tile == origin)?,
        None => guess_source(displaced, layout, arriving)?,
    };
    Some(displaced.swap_remove(index))
}

/// Returns the index of a displaced entity that can have moved to become the arriving piece.
///
/// This serves where the board state names no move, as when a move is taken back. Pieces on ghost cells,
/// which are copies of cells beyond a seam, take no part.
fn guess_source(displaced: &[DisplacedPiece], layout: &Layout, arriving: ArrivingPiece) -> Option<usize> {
    let is_ghost = |tile: usize| layout.tiles[tile].is_ghost;
    if is_ghost(arriving.tile) {
        return None;
    }

    // If just one piece has left, its kind may differ: taking back a promotion makes it a pawn again.
    let has_one_candidate = displaced.iter().filter(|candidate| !is_ghost(candidate.tile)).count() == 1;
    displaced.iter().position(|candidate| {
        let is_same_piece = candidate.piece == arriving.piece;
        let has_changed_kind = has_one_candidate && candidate.piece.owner == arriving.piece.owner;
        !is_ghost(candidate.tile) && (is_same_piece || has_changed_kind)
    })
}

/// Gives a piece the faint copies that its variant calls for; see [`PieceCopy`] and [`Reflection`].
fn add_copies(
    entity: &mut EntityCommands,
    layout: &Layout,
    arriving: ArrivingPiece,
    piece_meshes: &PieceMeshes,
    materials: &MaterialCache,
) {
    let ArrivingPiece { piece, tile } = arriving;

    if !is_sheet(&layout.variant) {
        let material = materials.piece_material(piece.owner, PieceAppearance::Reflected);
        entity.with_child((Reflection, piece_meshes.plain_mesh(piece), material));
    }

    let can_board_curl = layout.variant.shape.is_some();
    if can_board_curl {
        let material = materials.piece_material(piece.owner, PieceAppearance::SeenThrough);
        entity.with_child((PieceCopy::SeenThrough, piece_meshes.mesh(piece), material, Visibility::Hidden));
    }
    if let Some(twin_tile) = tile_before_transfer(layout, tile) {
        let material = materials.piece_material(piece.owner, PieceAppearance::Twin);
        entity.with_child((PieceCopy::Twin { tile: twin_tile }, piece_meshes.mesh(piece), material));
    }
}

/// Returns the animation of a piece that arrives on `tile`, or `None` if there is nothing to show.
///
/// `from_tile` is the tile that the piece comes from. Without one, the piece appears from nothing.
fn arrival_motion(
    state: &BoardState,
    layout: &Layout,
    tile: usize,
    from_tile: Option<usize>,
) -> Option<Motion> {
    // If the cell that the piece left has gone, it was on a movable board, which carries the piece.
    let from_cell = from_tile.and_then(|from_tile| layout.tiles[from_tile].location.cell());
    let rides_on_platform = from_cell.is_some_and(|cell| !state.has_cell(cell));
    if rides_on_platform {
        return None;
    }

    // The last move counts whichever piece made it, since a castling rook is transferred with its king.
    let has_transfer = state.arrival.as_ref().is_some_and(|arrival| arrival.transferred_from.is_some());
    let transfer_tile = if has_transfer { tile_before_transfer(layout, tile) } else { None };

    let kind = match from_tile {
        Some(from_tile) => {
            let route = arrival_on(state, tile).map(|arrival| arrival.route.clone()).unwrap_or_default();
            MotionKind::Travel(Travel { from_tile, route, transfer_tile })
        }
        None => MotionKind::Appear,
    };
    let mut motion = Motion::new(kind);

    // The player has carried a dropped piece to its target already, which leaves at most its transfer.
    if was_dropped_on(state, tile) {
        motion.progress = progress_at_end_of_move(transfer_tile);
    }
    if motion.progress < 1.0 { Some(motion) } else { None }
}

/// Returns the last move's arrival, if that move ended on `tile`.
fn arrival_on(state: &BoardState, tile: usize) -> Option<&Arrival> {
    state.arrival.as_ref().filter(|arrival| arrival.to.index() == tile)
}

/// Returns whether the player made the last move by dragging a piece, and that move ended on `tile`.
fn was_dropped_on(state: &BoardState, tile: usize) -> bool {
    arrival_on(state, tile).is_some_and(|arrival| arrival.was_dragged)
}

/// Returns the other tile from which the variant's transfer leads to `tile`, if there is one.
fn tile_before_transfer(layout: &Layout, tile: usize) -> Option<usize> {
    if !layout.variant.has_transfer() {
        return None;
    }
    let cell = layout.tiles[tile].location.cell()?;
    let source_tile = layout.variant.before_transfer(cell).index();
    if source_tile == tile { None } else { Some(source_tile) }
}
