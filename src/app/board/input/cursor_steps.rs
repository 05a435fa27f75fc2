//! Finds the tile that a direction key moves the cell cursor to.
//!
//! A *tile* is one square that is drawn, named by its index in the layout. The tile of a cell has the same
//! index as the cell. A *plate* is a group of tiles that moves as one: a level, a player's third of a
//! three-player board, or a tray of reserves.

use bevy::prelude::*;

use crate::app::board::camera::ProjectedBoard;
use crate::layout::{Layout, Location, is_sheet};
use crate::rules::{Board, Cell, Side};

/// How near a tile's centre must be to a point, in cells, to count as lying on that point.
const SAME_POINT_TOLERANCE: f32 = 0.1;

/// One step of the cursor, as the viewer sees the board. Each part is -1, 0 or 1.
#[derive(Clone, Copy)]
pub(super) struct CursorStep {
    /// Towards the right of the screen.
    pub right: i8,
    /// Away from the viewer, which is towards the top of the screen.
    pub away: i8,
    /// To the next higher level.
    pub up: i8,
}

/// Returns the tile that a step from `tile` leads to, or `tile` itself if the step would leave the board.
pub(super) fn tile_after_step(
    layout: &Layout,
    projected: &ProjectedBoard,
    tile: usize,
    step: CursorStep,
) -> usize {
    let next_tile = if step.up == 0 {
        // The screen's y axis points down.
        let screen_direction = Vec2::new(f32::from(step.right), -f32::from(step.away));
        side_facing(layout, projected, tile, screen_direction)
            .and_then(|side| tile_across(layout, tile, side))
    } else if layout.variant.board.has_named_plates() {
        nearest_cell_ahead(layout, tile, ivec3(0, 0, i32::from(step.up)))
    } else {
        same_place_on_next_plate(layout, tile, isize::from(step.up))
    };
    next_tile.unwrap_or(tile)
}

/// Returns the side of a tile that faces most nearly in `screen_direction`, from wherever the camera looks.
fn side_facing(
    layout: &Layout,
    projected: &ProjectedBoard,
    tile: usize,
    screen_direction: Vec2,
) -> Option<Side> {
    let alignment = |side: Side| {
        let middle_of_side = layout.point(tile, step_across(side).as_vec2() / 2.0).position;
        let outward_on_screen = projected.projection.project(middle_of_side) - projected.tiles[tile].centre;
        outward_on_screen.normalize_or_zero().dot(screen_direction)
    };
    Side::ALL.into_iter().max_by(|&a, &b| alignment(a).total_cmp(&alignment(b)))
}

/// Returns the change of file and rank that crosses a side of a tile.
fn step_across(side: Side) -> IVec2 {
    let [files, ranks, ..] = side.outward();
    ivec2(i32::from(files), i32::from(ranks))
}

/// Returns the tile that lies across one side of `tile`, or `None` at the edge of the board or the tray.
fn tile_across(layout: &Layout, tile: usize, side: Side) -> Option<usize> {
    let board = &layout.variant.board;
    let step = step_across(side);

    match layout.tiles[tile].location {
        Location::Cell(_) if board.has_named_plates() => nearest_cell_ahead(layout, tile, step.extend(0)),
        Location::Cell(cell) => {
            // The board follows the step across glued edges. Only a diagonal step can have a second end.
            let [first_end, _second_end] = board.step(cell, side.outward());
            let (neighbour, _direction) = first_end?;
            Some(neighbour.index())
        }
        Location::Reserve(..) => {
            // The rules know nothing of a tray's rows and columns, so its neighbour is looked for in space.
            let neighbour_centre = layout.point(tile, step.as_vec2()).position;
            layout.poses.iter().position(|pose| pose.centre.distance(neighbour_centre) < SAME_POINT_TOLERANCE)
        }
    }
}

/// Returns the tile that best matches a step of so many files, ranks and levels, on a board whose plates are
/// offset from each other, as in Tri-Dimensional Chess.
///
/// The cell at the exact end of the step may not exist there, so this takes the nearest of all the cells that
/// are shown and lie in the step's direction.
fn nearest_cell_ahead(layout: &Layout, tile: usize, step: IVec3) -> Option<usize> {
    let board = &layout.variant.board;
    let start = match layout.tiles[tile].location {
        Location::Cell(cell) => coordinates(board, cell),
        Location::Reserve(..) => IVec3::ZERO,
    };

    let shown_cells = board.cells().filter(|cell| layout.poses[cell.index()].scale > 0.0);
    let cells_ahead = shown_cells.filter(|&cell| (coordinates(board, cell) - start).dot(step) > 0);

    // A step keeps to its line as seen from above, whatever level that takes. So the error in file and rank
    // is compared first, and the error in level only breaks ties.
    let nearest = cells_ahead.min_by_key(|&cell| {
        let error = coordinates(board, cell) - start - step;
        (error.truncate().length_squared(), error.z.abs())
    })?;
    Some(nearest.index())
}

/// Returns the file, the rank and the level of a cell.
fn coordinates(board: &Board, cell: Cell) -> IVec3 {
    let place = board.coordinates(cell);
    ivec3(place.file() as i32, place.rank() as i32, place.level() as i32)
}

/// Returns the tile in the same place as `tile` on the next (`step` is 1) or the previous (-1) plate. The
/// trays come after the board's own plates.
fn same_place_on_next_plate(layout: &Layout, tile: usize, step: isize) -> Option<usize> {
    let plate = layout.tiles[tile].plate;
    let plate_count = layout.plates.len();

    // Levels have a top and a bottom. The thirds of a flat board do not, and nor does a board with trays.
    let has_trays = plate_count > layout.board_plate_count();
    let wraps_round = is_sheet(&layout.variant) || has_trays;
    let next_plate = if wraps_round {
        (plate + plate_count).saturating_add_signed(step) % plate_count
    } else {
        plate.saturating_add_signed(step)
    };

    // If the next plate has too few tiles to have the same place, the cursor goes to its last tile.
    let index_on_plate = tiles_on_plate(layout, plate).position(|other| other == tile).unwrap_or(0);
    tiles_on_plate(layout, next_plate).take(index_on_plate + 1).last()
}

/// Returns the tiles of a plate in order, without the ghost copies of other cells that surround it.
fn tiles_on_plate(layout: &Layout, plate: usize) -> impl Iterator<Item = usize> {
    (0..layout.tiles.len()).filter(move |&index| {
        let tile = &layout.tiles[index];
        tile.plate == plate && !tile.is_ghost
    })
}
