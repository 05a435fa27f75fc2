//! The pieces' entities. The game changes at once; these compare before and after, and catch up.

use std::f32::consts::PI;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;

use super::cells::{CellEntities, cell_rotation};
use super::material::{BoardMaterial, BoardMaterials, Presence};
use super::piece_meshes::PieceMeshes;
use crate::app::board::camera::{CurrentLayout, ProjectedBoard};
use crate::app::board::input::PointerState;
use crate::app::board::state::{Arrival, BoardState};
use crate::app::platform::Redraw;
use crate::layout::{Layout, Location, Point, ViewProjection, is_sheet};
use crate::rules::{Piece, RouteSegment};

const MOVE_SECONDS: f32 = 0.42;
/// A piece rises for this share of its move before it sets off, and settles for as long.
const LIFTING: f32 = 0.14;
/// In cells: the height of a piece in hand, and of one on its way.
const HELD_HEIGHT: f32 = 0.2;
const TRAVEL_HEIGHT: f32 = 0.45;
/// A move with a transfer: up to these shares of its time it is made, and rests; then it passes through.
const TRANSFER_SECONDS: f32 = 0.9;
const TRANSFER_PHASES: [f32; 2] = [0.34, 0.5];
const STRIKE_SECONDS: f32 = 1.0;
const TWIN_SCALE: f32 = 0.7;

/// A child of its cell. It keeps its entity as it moves, and through a promotion.
#[derive(Component)]
pub(crate) struct BoardPiece {
    pub tile: usize,
    pub piece: Piece,
    /// From 0 to 1, as it is picked up.
    lift: f32,
}

/// Where a piece is in space, on the board or beside it, for its shadow and its symbol.
/// Bevy culls as if the line of sight were in the middle of the window, so no piece is culled.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(NoFrustumCulling)]
pub(crate) struct PiecePose {
    pub piece: Piece,
    pub position: Vec3,
    pub scale: f32,
    pub presence: Presence,
}

impl PiecePose {
    pub(crate) fn of(piece: Piece) -> PiecePose {
        PiecePose { piece, position: Vec3::ZERO, scale: 0.0, presence: Presence::Solid }
    }
}

#[derive(Component)]
pub(crate) struct Motion {
    kind: MotionKind,
    /// From 0 to 1.
    progress: f32,
    seconds: f32,
}

enum MotionKind {
    Travel {
        from: usize,
        route: Vec<RouteSegment>,
        transferred_from: Option<usize>,
    },
    /// At this tile, without leaving its own.
    Strike(usize),
    Appear,
    Vanish,
}

impl Motion {
    fn new(kind: MotionKind) -> Motion {
        let seconds = match &kind {
            MotionKind::Travel { transferred_from: Some(_), .. } => TRANSFER_SECONDS,
            MotionKind::Strike(_) => STRIKE_SECONDS,
            MotionKind::Appear | MotionKind::Vanish => 0.6 * MOVE_SECONDS,
            // A winding route is shown slowly enough to follow.
            MotionKind::Travel { route, .. } if route.iter().any(|leg| leg.leaving != leg.arriving) => {
                (MOVE_SECONDS + 0.06 * route.len() as f32).min(1.2)
            }
            _ => MOVE_SECONDS,
        };
        Motion { kind, progress: 0.0, seconds }
    }

    pub(crate) fn is_leaving(&self) -> bool {
        matches!(self.kind, MotionKind::Vanish)
    }

    /// The tile that it strikes at, and its progress.
    pub(crate) fn strike(&self) -> Option<(usize, f32)> {
        if let MotionKind::Strike(tile) = self.kind { Some((tile, self.progress)) } else { None }
    }

    /// How much of the move is done, and how much of the transfer, both eased.
    fn shares(&self) -> (f32, f32) {
        let eased = |start, end| {
            EaseFunction::CubicInOut.sample_clamped(f32::inverse_lerp(start, end, self.progress))
        };
        match self.kind {
            MotionKind::Travel { transferred_from: Some(_), .. } => {
                (eased(0.0, TRANSFER_PHASES[0]), eased(TRANSFER_PHASES[1], 1.0))
            }
            MotionKind::Travel { .. } => (eased(LIFTING / 2.0, 1.0 - LIFTING), 1.0),
            _ => (eased(0.0, 1.0), 1.0),
        }
    }
}

/// A faint copy of its parent.
#[derive(Component, Clone, Copy)]
#[require(NoFrustumCulling)]
pub(crate) enum PieceCopy {
    /// Shows through a curved board while the piece is on the far side.
    SeenThrough,
    /// Stands on this tile, where no move can end since its transfer is blocked.
    Twin(usize),
}

pub(crate) fn follow_board(
    mut commands: Commands,
    (state, current_layout, piece_meshes, materials): (
        Res<BoardState>,
        Res<CurrentLayout>,
        Res<PieceMeshes>,
        Res<BoardMaterials>,
    ),
    pieces: Query<(Entity, &BoardPiece, Option<&Motion>)>,
    cells: Res<CellEntities>,
    mut generation: Local<Option<u32>>,
) {
    if !state.is_changed() {
        return;
    }
    let layout = &current_layout.layout;
    let mut wanted: Vec<_> = layout.tiles.iter().map(|tile| state.piece_at(tile.location)).collect();
    let mut leaving = Vec::new();
    let same_board = generation.replace(current_layout.generation) == *generation;
    for (entity, board_piece, motion) in &pieces {
        if !motion.is_some_and(Motion::is_leaving)
            && wanted[board_piece.tile].take_if(|piece| *piece == board_piece.piece).is_none()
        {
            leaving.push((entity, board_piece));
        }
        let is_striker =
            |arrival: &&Arrival| arrival.is_remote && arrival.from == layout.tiles[board_piece.tile].location;
        if let Some(arrival) = state.arrival.as_ref().filter(is_striker).filter(|arrival| {
            pieces.iter().any(|(_, victim, motion)| victim.tile == arrival.to.index() && motion.is_none())
        }) {
            commands.entity(entity).insert(Motion::new(MotionKind::Strike(arrival.to.index())));
        }
    }
    for (tile, piece) in wanted.into_iter().enumerate().filter_map(|(tile, piece)| Some((tile, piece?))) {
        let is_real = |tile: usize| !layout.tiles[tile].ghost;
        let arrival = state.arrival.as_ref().filter(|arrival| arrival.to.index() == tile);
        let origin = arrival.and_then(|arrival| layout.tiles_of(arrival.from).next());
        let is_only_one = leaving.iter().filter(|(_, board_piece)| is_real(board_piece.tile)).count() == 1;
        let source = leaving.iter().position(|(_, board_piece)| match origin {
            Some(origin) => board_piece.tile == origin,
            // A move taken back has no arrival, and a promoted piece is a pawn again.
            None => {
                (board_piece.piece == piece || is_only_one && board_piece.piece.owner == piece.owner)
                    && is_real(board_piece.tile)
                    && is_real(tile)
            }
        });
        let source = source.map(|index| leaving.swap_remove(index));
        let from = source.map(|(_, board_piece)| board_piece.tile);
        let mesh = Mesh3d(piece_meshes.mesh(piece));
        let material = |presence| MeshMaterial3d(materials.figure(piece.owner, presence).clone());
        let entity = source.map_or_else(|| commands.spawn_empty().id(), |(entity, _)| entity);
        let mut board_piece = commands.entity(entity);
        board_piece.remove::<Motion>().despawn_children();
        board_piece.insert((
            BoardPiece { tile, piece, lift: f32::from(arrival.is_some_and(|arrival| arrival.dropped)) },
            PiecePose::of(piece),
            ChildOf(cells.0[tile]),
            mesh.clone(),
            material(Presence::Solid),
        ));
        if layout.variant.shape.is_some() {
            board_piece.with_child((
                PieceCopy::SeenThrough,
                mesh.clone(),
                material(Presence::Hidden),
                Visibility::Hidden,
            ));
        }
        let twin = layout.tiles[tile]
            .location
            .cell()
            .map(|cell| layout.variant.before_transfer(cell).index())
            .filter(|&twin| twin != tile && layout.variant.has_transfer());
        if let Some(twin) = twin {
            board_piece.with_child((PieceCopy::Twin(twin), mesh, material(Presence::Twin)));
        }
        let route = arrival.map(|arrival| arrival.route.clone()).unwrap_or_default();
        // A rook that castles is transferred with its king.
        let transferred_from = state.arrival.as_ref().and_then(|arrival| arrival.transferred_from.and(twin));
        let travel = |from| MotionKind::Travel { from, route, transferred_from };
        let mut motion = Motion::new(origin.or(from).map_or(MotionKind::Appear, travel));
        if arrival.is_some_and(|arrival| arrival.dropped) {
            motion.progress = transferred_from.map_or(1.0, |_| TRANSFER_PHASES[0]);
        }
        // A passenger arrives with its platform.
        let is_carried = origin
            .or(from)
            .and_then(|from| layout.tiles[from].location.cell())
            .is_some_and(|cell| !state.has_cell(cell));
        if same_board && motion.progress < 1.0 && !is_carried {
            board_piece.insert(motion);
        }
    }
    for (entity, _) in leaving {
        commands.entity(entity).insert(Motion::new(MotionKind::Vanish));
    }
}

pub(crate) fn lift(
    state: Res<BoardState>,
    current_layout: Res<CurrentLayout>,
    mut pieces: Query<&mut BoardPiece>,
    mut redraw: ResMut<Redraw>,
) {
    for mut board_piece in &mut pieces {
        let wanted =
            f32::from(state.selected == Some(current_layout.layout.tiles[board_piece.tile].location));
        if board_piece.lift != wanted {
            board_piece.lift = redraw.approach(board_piece.lift, wanted, 0.18);
        }
    }
}

pub(crate) fn animate(
    mut commands: Commands,
    mut moving: Query<(Entity, &mut Motion, &mut BoardPiece)>,
    mut redraw: ResMut<Redraw>,
) {
    for (entity, mut motion, mut board_piece) in &mut moving {
        motion.progress += redraw.step / motion.seconds;
        board_piece.set_changed();
        redraw.keep_moving();
        match motion.kind {
            _ if motion.progress < 1.0 => {}
            MotionKind::Vanish => commands.entity(entity).despawn(),
            _ => drop(commands.entity(entity).remove::<Motion>()),
        }
    }
}

type Placed<'a> = (
    Ref<'a, BoardPiece>,
    Option<&'a Motion>,
    (&'a mut Transform, &'a mut PiecePose, &'a mut Visibility),
    &'a mut MeshMaterial3d<BoardMaterial>,
    Option<&'a Children>,
);

pub(crate) fn place(
    (state, current_layout, projected): (Res<BoardState>, Res<CurrentLayout>, Res<ProjectedBoard>),
    (pointer, piece_meshes, materials): (Res<PointerState>, Res<PieceMeshes>, Res<BoardMaterials>),
    mut pieces: Query<Placed>,
    mut copies: Query<(&PieceCopy, &mut Visibility, &mut Transform), Without<BoardPiece>>,
) {
    let (layout, projection) = (&current_layout.layout, &projected.projection);
    let all = projected.is_changed() || state.is_changed();
    for (board_piece, motion, (mut transform, mut stance, mut visibility), mut material, children) in
        &mut pieces
    {
        let (tile, pose) = (&layout.tiles[board_piece.tile], &layout.poses[board_piece.tile]);
        let selected = state.selected == Some(tile.location) && !tile.ghost;
        if !(all || board_piece.is_changed() || selected && pointer.is_changed()) {
            continue;
        }
        let (mut point, size) = motion
            .map_or((Point { position: pose.centre, normal: pose.normal }, 1.0), |motion| {
                in_motion(layout, board_piece.tile, motion)
            });
        // A flat foot would show through the back of a curved board.
        point.position = point.lifted(HELD_HEIGHT * board_piece.lift + 0.045 * layout.arrangement.curve);
        let (carried, mut scale) = (pointer.carried.filter(|_| selected), (pose.scale * size).max(1e-4));
        if let Some(place) = carried {
            // In front of everything, and held a little above its foot so that the target shows.
            let near = projection.eye - projection.towards() * projection.distance * 0.8;
            point.position = projection.unproject(place, near);
            scale = pose.scale * 0.8 * projection.distance / projection.depth(pose.centre);
        }

        let (to_cell, level_scale) = (cell_rotation(pose).inverse(), layout.plates[tile.plate].scale);
        transform.translation = to_cell * (point.position - pose.centre) / level_scale;
        transform.scale = Vec3::splat(scale / level_scale);
        transform.rotation =
            to_cell * bearing(point.normal, projection) * piece_meshes.turn(board_piece.piece);
        let presence = if layout.plates[tile.plate].fade > 0.5
            && !selected
            && state.target(tile.location).is_none()
        {
            Presence::Faded
        } else if tile.ghost {
            Presence::Ghost
        } else if state.out.contains(&board_piece.piece.owner) && matches!(tile.location, Location::Cell(_)) {
            Presence::Out
        } else if tile.location.cell().is_some_and(|cell| state.frozen.contains(&cell)) {
            Presence::Frozen
        } else {
            Presence::Solid
        };
        material.set_if_neq(MeshMaterial3d(materials.figure(board_piece.piece.owner, presence).clone()));
        stance.set_if_neq(PiecePose { piece: board_piece.piece, position: point.position, scale, presence });
        visibility.set_if_neq(if projected.has_symbols { Visibility::Hidden } else { Visibility::Inherited });
        let mut copies = copies.iter_many_mut(children.into_iter().flatten());
        while let Some((&copy, mut visibility, mut offset)) = copies.fetch_next() {
            let is_shown = match copy {
                PieceCopy::SeenThrough => projected.tiles[board_piece.tile].piece_hidden,
                PieceCopy::Twin(twin) => {
                    // It keeps step with the move, and changes places with the piece in the transfer.
                    let side = motion.map_or(1.0, |motion| 2.0 * motion.shares().1 - 1.0);
                    let apart = to_cell * (layout.poses[twin].centre - pose.centre) * side;
                    offset.translation = transform.rotation.inverse() * apart / transform.scale;
                    offset.scale = Vec3::splat(TWIN_SCALE);
                    carried.is_none() && layout.plates[layout.tiles[twin].plate].fade < 0.5
                }
            };
            visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
        }
    }
}

/// Where a moving piece is, and its size.
fn in_motion(layout: &Layout, tile: usize, motion: &Motion) -> (Point, f32) {
    let (eased, transferred) = motion.shares();
    let home = layout.point(tile, Vec2::ZERO);
    match &motion.kind {
        MotionKind::Appear => (home, eased),
        MotionKind::Strike(victim) => {
            let towards = (layout.poses[*victim].centre - home.position).with_y(0.0).clamp_length_max(0.3);
            let rearing = (eased * PI).sin();
            (Point { position: home.lifted(0.3 * rearing) + towards * rearing, ..home }, 1.0 + 0.25 * rearing)
        }
        MotionKind::Vanish => (home, 1.0 - eased * eased),
        MotionKind::Travel { from, route, transferred_from } => {
            let target = transferred_from.map_or(home, |target| layout.point(target, Vec2::ZERO));
            let straight = || {
                layout
                    .point(*from, Vec2::ZERO)
                    .lerp(target, eased)
                    .lerp(home, transferred_from.map_or(0.0, |_| transferred))
            };
            let point =
                layout.along(route, eased).filter(|_| is_sheet(&layout.variant)).unwrap_or_else(straight);
            let end = transferred_from.map_or(1.0, |_| TRANSFER_PHASES[0]);
            let aloft = (motion.progress.min(end - motion.progress) / end / (2.0 * LIFTING)).clamp(0.0, 1.0);
            let height = TRAVEL_HEIGHT * EaseFunction::SmoothStep.sample_clamped(aloft)
                + 1.2 * (transferred * PI).sin();
            (Point { position: point.lifted(height), ..point }, 1.0)
        }
    }
}

/// Upright, with its profile to the camera: a horse's head says nothing from the front.
pub(crate) fn bearing(up: Vec3, projection: &ViewProjection) -> Quat {
    let right = projection.rotation * Vec3::X;
    let side = (up.cross(projection.towards()) + right * 0.2)
        .reject_from_normalized(up)
        .normalize_or(up.any_orthonormal_vector());

    Quat::from_mat3(&Mat3::from_cols(side, up, side.cross(up)))
}
