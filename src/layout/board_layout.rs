//! Builds a [`Layout`], and finds points on its tiles.
//!
//! The tiles and borders are made once. The plates and poses are worked out afresh for each arrangement.
//!
//! A *tile* is one drawn square, and its *pose* says where it is in space. A *plate* is a part of the board
//! that moves as one, such as a level. A *sheet* is a board without levels. A *ghost* is a dim copy of a
//! cell, drawn beyond a glued edge to show where a step across it leads. A *tray* is the plate on which a
//! player's reserve pieces stand. The *spread* says how far the levels are apart: 0 is the Cube view, 1 the
//! Stack, 2 the Staircase and 3 Side by side.

use std::sync::Arc;

use glam::Vec2;

use super::surface::Surface;
use super::{Arrangement, Border, FRAME, Location, Plate, Point, Pose, Tile, is_sheet};
use super::{border, offset_plates, seams, sheet, stack, trays};
use crate::rules::{Cell, Variant};

/// The ghosts and frames of the flat view shrink away as the board curls up. They are gone once the curl has
/// reached one over this number.
const FLATNESS_FALLOFF: f32 = 6.0;

/// The spread below which the levels count as a cube.
const CUBE_SPREAD_LIMIT: f32 = 0.6;

/// A variant's board and trays, laid out in space.
#[derive(Clone)]
pub(crate) struct Layout {
    pub variant: Arc<Variant>,
    pub arrangement: Arrangement,
    /// The cells, each at its own index, then the ghosts, and then the places in the trays.
    pub tiles: Vec<Tile>,
    /// The board's own plates, and then one tray for each player if the variant has reserves.
    pub plates: Vec<Plate>,
    /// The pose of each tile, in the order of `tiles`.
    pub poses: Vec<Pose>,
    /// The sides of tiles that lie at the edge of a plate.
    pub borders: Vec<Border>,
    /// The curved surface onto which the board can curl, if it has one. A diagram never does.
    pub(super) surface: Option<Arc<Surface>>,
}

impl Layout {
    /// Makes the tiles of a variant's board and trays, and arranges them.
    pub(crate) fn new(variant: &Arc<Variant>, arrangement: Arrangement) -> Layout {
        let board = &variant.board;
        let surface = match variant.shape {
            Some(shape) if !arrangement.is_diagram => {
                Some(Arc::new(Surface::new(shape, board.files(), board.ranks())))
            }
            _ => None,
        };

        let mut tiles;
        let mut borders;
        // The tiles from this index on lie on a plain grid, so a side without a neighbour is a border.
        let first_plain_tile_index;
        if is_sheet(variant) {
            tiles = sheet::cell_tiles(board, surface.as_deref());
            let edges = seams::trace_edges(board);
            tiles.extend(edges.ghosts);
            borders = edges.borders;
            first_plain_tile_index = tiles.len();
        } else {
            tiles = stack::cell_tiles(board);
            borders = Vec::new();
            first_plain_tile_index = 0;
        }
        tiles.extend(trays::tray_tiles(variant));
        borders.extend(border::find_rims(&tiles, first_plain_tile_index));

        let mut layout = Layout {
            variant: variant.clone(),
            arrangement: arrangement.clone(),
            tiles,
            plates: Vec::new(),
            poses: Vec::new(),
            borders,
            surface,
        };
        layout.arrange(arrangement);
        layout
    }

    /// Moves the plates to where the arrangement puts them, and works out every pose.
    pub(crate) fn arrange(&mut self, arrangement: Arrangement) {
        self.arrangement = arrangement;

        let piece_scale;
        if is_sheet(&self.variant) {
            self.plates = sheet::place_plates(self);
            piece_scale = sheet::piece_scale(self);
        } else if self.variant.board.has_named_plates() {
            self.plates = offset_plates::place_plates(self);
            piece_scale = offset_plates::piece_scale(self);
        } else {
            self.plates = stack::place_plates(self);
            piece_scale = stack::piece_scale(self);
        }
        for (plate, &fade) in self.plates.iter_mut().zip(&self.arrangement.fades) {
            plate.fade = fade;
        }

        self.poses = (0..self.tiles.len()).map(|tile| self.compute_pose(tile, piece_scale)).collect();
    }

    /// Returns how much to show of what belongs to the flat view: 1 on a flat board, and 0 soon after the
    /// board starts to curl.
    pub(crate) fn flatness(&self) -> f32 {
        (1.0 - self.arrangement.curve * FLATNESS_FALLOFF).max(0.0)
    }

    /// Returns the width of the frame round a flat plate, in cells.
    pub(crate) fn margin(&self) -> f32 {
        if self.arrangement.is_diagram { FRAME } else { self.arrangement.chess_set.margin }
    }

    /// Returns whether the levels are so close that each piece needs a mark of its own level.
    pub(crate) fn is_cube(&self) -> bool {
        !is_sheet(&self.variant)
            && !self.variant.board.has_named_plates()
            && self.board_plate_count() > 1
            && self.arrangement.spread < CUBE_SPREAD_LIMIT
    }

    /// Returns whether the board is curled at all towards its curved surface.
    pub(crate) fn is_curved(&self) -> bool {
        self.surface.is_some() && self.arrangement.curve > 0.0
    }

    /// Returns a point of a tile, relative to its plate.
    ///
    /// `at` is in tile coordinates, from -0.5 to 0.5 along file and rank, and may go beyond the tile.
    pub(crate) fn local_point(&self, tile: usize, at: Vec2) -> Point {
        self.tiles[tile].point(at, self.arrangement.curve)
    }

    /// Returns a point of a tile in space. `at` is in tile coordinates, and may go beyond the tile.
    pub(crate) fn point(&self, tile: usize, at: Vec2) -> Point {
        let local = self.local_point(tile, at);
        let plate = &self.plates[self.tiles[tile].plate];
        Point { position: local.position * plate.scale + plate.offset, normal: local.normal }
    }

    /// Returns the indices of the tiles that show a location: its own first, then any visible ghosts.
    pub(crate) fn tiles_of(&self, location: Location) -> impl Iterator<Item = usize> {
        let cell_tile = location.cell().map(Cell::index);

        let ghosts_and_trays = self.variant.board.cell_count()..self.tiles.len();
        let other_tiles = ghosts_and_trays
            .filter(move |&tile| self.tiles[tile].location == location && self.poses[tile].scale > 0.0);

        cell_tile.into_iter().chain(other_tiles)
    }
}
