//! Makes the tiles of a board with levels, and places levels that are all alike.
//!
//! `level_spacing` says where such levels rest. This file adds what the user does to single levels.
//! Boards of named plates share the tiles, but are placed by `offset_plates`.
//!
//! A *tile* is one drawn square. A *plate* is a part of the board that moves as one, such as a level. *Named
//! plates* are small boards that the variant lists one by one, as Tri-Dimensional Chess does.

use glam::{Vec2, Vec3};

use super::level_spacing::LevelSpacing;
use super::satellites::PlateBounds;
use super::spread::blend_stops;
use super::{Arrangement, Layout, Location, Plate, Spread, Tile, flight_length, plate_of, tray_count};
use crate::rules::{Board, Cell};

/// The size of the pieces once the levels are a stack or farther apart.
pub(super) const FULL_PIECE_SCALE: f32 = 1.04;
/// That size on a large board. It is seen nearly head-on, so taller pieces would merge with the rank behind.
const FLIGHTS_PIECE_SCALE: f32 = 0.92;
/// The size of the pieces in the cube, where they must fit between the levels.
const CUBE_PIECE_SCALE: f32 = 0.8;

/// The gap between a level that is fully pulled out and the place that it left, in cells.
const PULL_GAP: f32 = 0.6;
/// How high a plate is lifted when it is pulled out of plates that lie side by side, in cells.
pub(super) const PULL_LIFT: f32 = 1.6;

/// Returns the files and ranks of a level.
pub(super) fn level_size(board: &Board) -> Vec2 {
    Vec2::new(board.files() as f32, board.ranks() as f32)
}

/// Makes a tile for each cell of a board with levels.
pub(super) fn cell_tiles(board: &Board) -> Vec<Tile> {
    board.cells().map(|cell| cell_tile(board, cell)).collect()
}

/// Makes a cell's tile, placed relative to the middle of its plate.
fn cell_tile(board: &Board, cell: Cell) -> Tile {
    let place = board.coordinates(cell);
    let plate = plate_of(board, cell);
    let bounds = if board.has_named_plates() {
        PlateBounds::new(board, plate)
    } else {
        PlateBounds { low: Vec2::ZERO, size: level_size(board), level: place.level() }
    };

    let column = place.file() - bounds.low.x as usize;
    let row = place.rank() - bounds.low.y as usize;
    Tile::unit_square(Location::Cell(cell), plate, column, row, bounds.size)
}

/// Returns the size of the pieces, which grow as the cube opens into the stack.
pub(super) fn piece_scale(layout: &Layout) -> f32 {
    let has_flights = flight_length(&layout.variant).is_some();
    let full_scale = if has_flights { FLIGHTS_PIECE_SCALE } else { FULL_PIECE_SCALE };
    CUBE_PIECE_SCALE + (full_scale - CUBE_PIECE_SCALE) * layout.arrangement.spread.min(1.0)
}

/// Places the levels, and then the trays.
pub(super) fn place_plates(layout: &Layout) -> Vec<Plate> {
    let spacing = LevelSpacing::new(layout);
    let plate_count = layout.board_plate_count() + tray_count(&layout.variant);
    (0..plate_count).map(|plate| place_plate(&layout.arrangement, &spacing, plate)).collect()
}

/// Places one level or tray.
fn place_plate(arrangement: &Arrangement, spacing: &LevelSpacing, plate: usize) -> Plate {
    let spread = arrangement.spread;
    let rest = blend_stops(spread, |stop| spacing.offset(stop, plate), Vec3::lerp);
    let full_pull = blend_stops(spread, |stop| full_pull_at(stop, spacing.level_size), Vec3::lerp);
    let offset = rest + full_pull * arrangement.pull(plate);

    // A plate takes on a size of its own only on the way from the staircase to side by side.
    let side_by_side_share = (spread - Spread::Staircase.amount()).max(0.0);
    let own_scale = arrangement.scales.get(plate).copied().unwrap_or(1.0);
    let scale = 1.0 + (own_scale - 1.0) * side_by_side_share;

    Plate { offset, rest, scale, ..Plate::default() }
}

/// Returns how a level moves when it is fully pulled out: in a direction in which it has no neighbour.
fn full_pull_at(stop: Spread, level_size: Vec2) -> Vec3 {
    match stop {
        Spread::Cube | Spread::Stack => Vec3::X * (level_size.x + PULL_GAP),
        Spread::Staircase => Vec3::Z * (level_size.y + PULL_GAP),
        Spread::SideBySide => Vec3::Y * PULL_LIFT,
    }
}
