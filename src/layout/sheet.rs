//! Lays out a sheet, which is a board made of flat patches: one rectangle, two head to head, or three as a
//! hexagon. `seams` adds the borders and the ghosts.
//!
//! Every patch is drawn as White's would be, and then turned about the y axis to its own place.
//!
//! Each patch is a grid of cells, and moves as one *plate*. A *tile* is one drawn square. A *seam* is a line
//! along which two edges of the board are glued together.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};

use super::surface::Surface;
use super::trays::tray_size;
use super::{Beyond, Layout, Location, Plate, Tile, grid};
use crate::rules::{Board, Cell, Side, Variant};

/// The squares along each side of a tile that can curl: enough for the tightest tube to look round.
const CURVED_STEPS: usize = 6;

/// The length of a cell's side on the hexagon's rim. The cells further in are longer.
const HEXAGON_RIM_CELL: f32 = 0.88;

/// How far a patch slides outwards for each unit of spread, in cells.
const SLIDE_PER_SPREAD: f32 = 0.8;
/// How far patches that are not glued as they lie are moved outwards, in cells, to fit a rim or ghosts.
const TORN_GAP: f32 = 1.5;
/// The gap between the board and a tray, in cells.
const TRAY_GAP: f32 = 2.0;

/// The size of the pieces on a flat sheet.
const FLAT_PIECE_SCALE: f32 = 1.1;

/// Returns whether the variant's board is made of flat patches rather than levels.
pub(crate) fn is_sheet(variant: &Variant) -> bool {
    variant.board.axes() == 2
}

/// Makes a tile for each cell, which can curl onto `surface` if there is one.
pub(super) fn cell_tiles(board: &Board, surface: Option<&Surface>) -> Vec<Tile> {
    let steps = if surface.is_some() { CURVED_STEPS } else { 1 };
    let mut tiles = Vec::new();
    for cell in board.cells() {
        let patch = patch_of(board, cell);
        let mut tile = Tile::new(Location::Cell(cell), patch, steps, |at| flat_position(board, cell, at));
        if let Some(surface) = surface {
            let points_in_patch = grid(steps).map(|at| centre_in_patch(board, cell) + at);
            tile.curved = points_in_patch.map(|point| surface.point(patch, point.x, point.y)).collect();
        }
        tiles.push(tile);
    }
    tiles
}

/// Returns the index of the patch that holds a cell, which is also the index of its plate.
pub(super) fn patch_of(board: &Board, cell: Cell) -> usize {
    usize::from(board.coordinates(cell).patch)
}

/// Returns the middle of a cell, in files and ranks from the corner of its patch.
fn centre_in_patch(board: &Board, cell: Cell) -> Vec2 {
    let place = board.coordinates(cell);
    Vec2::new(place.file() as f32, place.rank() as f32) + 0.5
}

/// Returns where a point of a cell lies in the flat picture. `at` is in tile coordinates.
pub(super) fn flat_position(board: &Board, cell: Cell, at: Vec2) -> Vec3 {
    let Vec2 { x: file, y: rank } = centre_in_patch(board, cell) + at;
    let half_files = board.files() as f32 / 2.0;
    let ranks = board.ranks() as f32;

    let Vec2 { x, y: z } = match board.patches() {
        1 => Vec2::new(file - half_files, ranks / 2.0 - rank),
        2 => Vec2::new(file - half_files, ranks - rank),
        _ => position_in_hexagon(file, rank, half_files, ranks),
    };
    patch_rotation(board, patch_of(board, cell)) * Vec3::new(x, 0.0, z)
}

/// Returns x and z of a point of White's third of the hexagon.
///
/// Half a patch is a kite, whose corners are the hexagon's centre, the middles of two of its sides, and
/// the corner between those. The left half mirrors the right.
fn position_in_hexagon(file: f32, rank: f32, half_files: f32, ranks: f32) -> Vec2 {
    let (sin, cos) = (TAU / 6.0).sin_cos();
    let first_rank_half_width = half_files * HEXAGON_RIM_CELL;
    let outer_file_length = ranks * HEXAGON_RIM_CELL;
    let first_rank_z = (outer_file_length + first_rank_half_width * cos) / sin;
    // The seam with the next patch runs from the hexagon's centre to this point.
    let seam_end = Vec2::new(sin, cos) * (first_rank_half_width * sin + first_rank_z * cos);

    // Each file is a straight line from the first rank to the seam. `across` runs from -1 to 1.
    let across = (file - half_files) / half_files;
    let on_first_rank = Vec2::new(first_rank_half_width * across.abs(), first_rank_z);
    let on_seam = seam_end * across.abs();
    let in_right_half = on_first_rank.lerp(on_seam, rank / ranks);
    in_right_half * Vec2::new(across.signum(), 1.0)
}

/// Returns the rotation that carries White's patch onto another.
fn patch_rotation(board: &Board, patch: usize) -> Quat {
    Quat::from_rotation_y(TAU * patch as f32 / board.patches() as f32)
}

/// Places the patches, and then the trays.
pub(super) fn place_plates(layout: &Layout) -> Vec<Plate> {
    let variant = &layout.variant;
    let board = &variant.board;
    let is_one_patch = board.patches() == 1;
    let slide = if is_one_patch { 0.0 } else { layout.arrangement.spread * SLIDE_PER_SPREAD };
    let gap = if !is_one_patch && is_torn(layout) { TORN_GAP } else { 0.0 };

    let mut plates = Vec::new();
    for patch in 0..board.patches() {
        let flat_offset = patch_rotation(board, patch) * Vec3::Z * (slide + gap);
        let offset = match &layout.surface {
            Some(surface) => {
                flat_offset.lerp(surface.slide_direction(patch) * slide, layout.arrangement.curve)
            }
            None => flat_offset,
        };
        plates.push(Plate::resting_at(offset));
    }

    if variant.has_reserves() {
        let reach = flat_half_size(layout);
        let to_the_side = reach.x + tray_size(variant).x / 2.0 + TRAY_GAP + slide + gap;
        let white = Vec3::new(to_the_side, 0.0, reach.z / 2.0);
        let black = Vec3::new(to_the_side, 0.0, reach.z / -2.0);
        let red = Vec3::NEG_X * to_the_side;
        let tray_offsets = [white, black, red].into_iter().take(variant.players().len());
        plates.extend(tray_offsets.map(Plate::resting_at));
    }
    plates
}

/// Returns whether some patches meet in the flat picture where they are not glued to each other.
fn is_torn(layout: &Layout) -> bool {
    layout.borders.iter().any(|border| border.side == Side::Top && border.beyond != Beyond::Neighbour)
}

/// Returns how far the flat board reaches from the origin along each axis, with its patches together.
fn flat_half_size(layout: &Layout) -> Vec3 {
    let cell_tiles = &layout.tiles[..layout.variant.board.cell_count()];
    let points = cell_tiles.iter().flat_map(|tile| &tile.flat);
    points.fold(Vec3::ZERO, |farthest, point| farthest.max(point.abs()))
}

/// Returns the size of the pieces, which shrink as the board curls so that they do not touch.
pub(super) fn piece_scale(layout: &Layout) -> f32 {
    let curved_scale = layout.surface.as_ref().map_or(1.0, |surface| surface.piece_scale());
    FLAT_PIECE_SCALE + (curved_scale - FLAT_PIECE_SCALE) * layout.arrangement.curve
}
