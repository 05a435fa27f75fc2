//! Boards made of flat patches: one rectangle, two head to head, or three as a hexagon, with
//! ghost cells beyond every seam that the flat picture cuts open.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};

use super::border::{Beyond, Border, SEAM_WIDTH, outward};
use super::surface::Surface;
use super::{Layout, Location, Orbit, Plate, Point, Tile, extended, grid, stack};
use crate::rules::{Board, Cell, Player, Side};

/// Enough for the tightest tube to look round.
const CURVED_STEPS: usize = 6;

fn turn(board: &Board, patch: usize) -> Quat {
    Quat::from_rotation_y(TAU * patch as f32 / board.patches() as f32)
}

pub(super) fn seat(board: &Board, player: Player) -> Orbit {
    let seats = board.patches().max(2);
    let yaw = if player.index() < seats { TAU * player.index() as f32 / seats as f32 } else { -TAU / 4.0 };
    Orbit { yaw, pitch: 45f32.to_radians() }
}

/// The flat picture, from continuous file and rank coordinates within a patch.
fn flat_position(board: &Board, patch: usize, at: Vec2) -> Vec3 {
    let (half, ranks) = (board.files() as f32 / 2.0, board.ranks() as f32);
    let place = match board.patches() {
        1 => Vec2::new(at.x - half, ranks / 2.0 - at.y),
        2 => Vec2::new(at.x - half, ranks - at.y),
        _ => {
            // Half a patch is a kite: the hexagon's centre, two middles of sides, and a corner.
            let (sin, cos) = (TAU / 6.0).sin_cos();
            let (width, side) = (half * 0.88, ranks * 0.88);
            let depth = (side + width * cos) / sin;
            let middle = Vec2::new(sin, cos) * (width * sin + depth * cos);
            let across = (at.x - half) / half;
            let home = Vec2::new(width * across.abs(), depth);
            home.lerp(middle * across.abs(), at.y / ranks) * Vec2::new(across.signum(), 1.0)
        }
    };
    turn(board, patch) * Vec3::new(place.x, 0.0, place.y)
}

pub(super) fn tiles(board: &Board, surface: Option<&Surface>) -> (Vec<Tile>, Vec<Border>) {
    let steps = if surface.is_some() { CURVED_STEPS } else { 1 };
    let patch_of = |cell: Cell| usize::from(board.place(cell).patch);
    let middle =
        |cell: Cell| Vec2::new(board.place(cell).file() as f32, board.place(cell).rank() as f32) + 0.5;
    let flat = |cell: Cell, at: Vec2| flat_position(board, patch_of(cell), middle(cell) + at);
    let mut tiles = Vec::new();
    for cell in board.cells() {
        let mut tile = Tile::new(Location::Cell(cell), patch_of(cell), steps, |at| flat(cell, at));
        if let Some(surface) = surface {
            let points =
                grid(steps).map(|at| middle(cell) + at).map(|at| surface.point(patch_of(cell), at.x, at.y));
            tile.curved = points.map(|(position, normal)| Point { position, normal }).collect();
        }
        tiles.push(tile);
    }

    let mut borders = Vec::new();
    let mut seams = Vec::new();
    for (cell, side) in board.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
        if board.shifted(cell, side.outward()).is_some() {
            continue;
        }
        let beyond = board.crossing(cell, side).map_or(Beyond::Rim, |crossing| {
            let [x, y, ..] = crossing.turn(side.outward());
            let entry = Vec2::new(x.into(), y.into()) / -2.0;
            if flat(cell, outward(side) / 2.0).distance(flat(crossing.to, entry)) < 0.01 {
                return Beyond::Neighbour;
            }
            let centre = outward(side) * (1.0 + SEAM_WIDTH);
            let ghost = Tile::new(Location::Cell(crossing.to), patch_of(cell), 1, |at| {
                extended(centre + at, |at| flat(cell, at))
            });
            tiles.push(Tile { ghost: true, ..ghost });
            let mut ends = [(patch_of(cell), outward(side) / 2.0), (patch_of(crossing.to), entry)]
                .map(|(patch, towards)| (patch, (towards * 2.0).as_ivec2().to_array()));
            ends.sort_unstable();
            if !seams.contains(&ends) {
                seams.push(ends);
            }
            Beyond::Cut { seam: seams.iter().position(|&known| known == ends).unwrap_or(0) }
        });
        borders.push(Border { tile: cell.index(), side, beyond });
    }
    (tiles, borders)
}

/// The plates, and the size of the pieces on them.
pub(super) fn plates(layout: &Layout) -> (Vec<Plate>, f32) {
    let (variant, arrangement) = (&layout.variant, &layout.arrangement);
    let board = &variant.board;
    // Patches that are not glued as they lie need room between them for a rim or for ghosts.
    let torn =
        layout.borders.iter().any(|border| border.side == Side::Top && border.beyond != Beyond::Neighbour);
    let (slide, gap) = match board.patches() {
        1 => (0.0, 0.0),
        _ => (arrangement.spread * 0.8, if torn { 1.5 } else { 0.0 }),
    };
    let at = |offset| Plate { offset, rest: offset, ..Plate::default() };
    let patch = |patch: usize| {
        let flat = turn(board, patch) * Vec3::Z * (slide + gap);
        at(layout
            .surface
            .as_ref()
            .map_or(flat, |surface| flat.lerp(surface.apart(patch) * slide, arrangement.curve)))
    };
    let mut plates: Vec<_> = (0..board.patches()).map(patch).collect();
    if variant.has_reserves() {
        let corners = layout.tiles[..board.cell_count()].iter().flat_map(|tile| &tile.flat);
        let reach = corners.fold(Vec3::ZERO, |most, point| most.max(point.abs()));
        let aside = reach.x + stack::tray_size(variant).x / 2.0 + 2.0 + slide + gap;
        let places = [
            Vec3::new(aside, 0.0, reach.z / 2.0),
            Vec3::new(aside, 0.0, reach.z / -2.0),
            Vec3::NEG_X * aside,
        ];
        plates.extend(places.into_iter().take(variant.players().len()).map(at));
    }
    let curved_scale = layout.surface.as_ref().map_or(1.0, |surface| surface.piece_scale());
    (plates, 1.1 + (curved_scale - 1.1) * arrangement.curve)
}
