//! The top of a plate: its cells, the lines between them, its frame, and any bands in a player's colour.

use bevy::prelude::*;

use super::{GRAIN_PERIOD, LevelMesher, brightened};
use crate::app::board::entities::level_opacity::has_glass_levels;
use crate::app::board::entities::material::to_linear;
use crate::app::board::entities::mesh_builder::MeshBuilder;
use crate::layout::grid;
use crate::models::{Facet, Layer, LevelMaterial, Rgb};
use crate::rules::splitmix64;

/// The width of the line along each side of a cell, in cells.
const CELL_LINE_WIDTH: f32 = 0.016;
/// The near-black that is mixed into a cell's colour for the lines along its sides.
const CELL_LINE_TINT: Rgb = Rgb::hex(0x1b1a18);
/// How much of that near-black the lines have.
const CELL_LINE_DARKNESS: f32 = 0.45;
/// The opacity of the light lines that are cut into glass.
const CUT_LINE_OPACITY: f32 = 0.2;
/// How far the lines along a cell's sides lie above the cell, in cells.
const CELL_LINE_LIFT: f32 = 0.006;
/// How far a band in a player's colour lies above the cell or frame, in cells.
const BAND_LIFT: f32 = 0.01;

/// The separation of the levels below which cells are outlined in every chess set, as they are nearly clear.
const OUTLINED_CELLS_SEPARATION: f32 = 0.55;

/// How a facet is drawn, before its plate is faded.
struct FacetStyle {
    colour: Rgb,
    opacity: f32,
    /// The height above the plate, in cells.
    lift: f32,
}

impl LevelMesher<'_> {
    /// Adds one rectangle of a plate's top: a cell, a stretch of the frame, or a band in a player's colour.
    pub(super) fn add_facet(&self, builder: &mut MeshBuilder, facet: Facet) {
        let style = self.facet_style(facet);
        let is_veneer = self.is_veneer(facet);

        // Each square of veneer is cut from another part of the wood, and so is lighter or darker.
        let brightness = if is_veneer { 0.94 + 0.12 * pseudo_random(facet.tile) } else { 1.0 };
        let colour = brightened(style.colour, brightness, style.opacity * self.plate_visibility(facet.tile));
        let first_vertex = builder.vertex_count();
        self.add_rectangle(builder, facet.tile, facet_area(facet), colour, style.lift);

        // Grain that is projected from above would be stretched on a curved board.
        let is_curved_with_grain = self.layout.is_curved() && !self.chess_set.is_glass();
        if is_veneer || is_curved_with_grain {
            builder.uvs.truncate(first_vertex);
            builder.uvs.extend(self.veneer_uvs(facet));
        }

        if self.has_cell_lines(facet) {
            self.add_cell_lines(builder, facet, &style);
        }
    }

    fn facet_style(&self, facet: Facet) -> FacetStyle {
        match facet.layer {
            Layer::Cell if self.has_custom_colour(facet.tile) => {
                // A custom colour carries a meaning, so it has to show even on clear glass.
                FacetStyle { colour: facet.colour, opacity: self.cell_opacity.max(0.5).sqrt(), lift: 0.0 }
            }
            Layer::Cell => {
                FacetStyle { colour: facet.colour, opacity: self.opacity_of_cell(facet.tile), lift: 0.0 }
            }
            Layer::Frame => FacetStyle { colour: facet.colour, opacity: self.frame_opacity(), lift: 0.0 },
            Layer::Band => FacetStyle { colour: facet.colour, opacity: 1.0, lift: BAND_LIFT },
        }
    }

    /// Returns texture coordinates that give a facet a piece of the grain all to itself.
    fn veneer_uvs(&self, facet: Facet) -> impl Iterator<Item = Vec2> {
        let is_dark = self.is_dark_cell(facet.tile);
        let size = facet_area(facet).size();
        let place_in_texture = pseudo_random(facet.tile) * Vec2::new(7.0, 1.0);

        grid(self.subdivisions(facet.tile)).map(move |grid_point| {
            let offset = grid_point * size;
            // The grain of the dark cells runs across that of the light ones.
            let turned_offset = if is_dark { offset.yx() } else { offset };
            turned_offset / GRAIN_PERIOD + place_in_texture
        })
    }

    /// Returns whether a facet is a cell that has lines along its sides.
    fn has_cell_lines(&self, facet: Facet) -> bool {
        if facet.layer != Layer::Cell {
            return false;
        }
        if self.has_custom_colour(facet.tile) {
            return true;
        }
        if self.layout.is_curved() {
            return false;
        }
        self.chess_set.ruled || self.is_veneer(facet) || self.separation < OUTLINED_CELLS_SEPARATION
    }

    /// Adds a line just inside each of a cell's four sides.
    fn add_cell_lines(&self, builder: &mut MeshBuilder, cell: Facet, cell_style: &FacetStyle) {
        // Lines that are cut into clear cells catch the light. Any others are dark.
        let is_clear = has_glass_levels(self.layout) || self.separation < OUTLINED_CELLS_SEPARATION;
        let (line_colour, line_opacity) = if is_clear && !self.has_custom_colour(cell.tile) {
            (self.chess_set.edge, CUT_LINE_OPACITY)
        } else {
            // The square root makes the lines more opaque than a translucent cell.
            (cell_style.colour.mix(CELL_LINE_TINT, CELL_LINE_DARKNESS), cell_style.opacity.sqrt())
        };
        let opacity = line_opacity * self.plate_visibility(cell.tile);
        let colour = to_linear(line_colour, opacity);

        let width = if self.is_veneer(cell) { CELL_LINE_WIDTH * 0.5 } else { CELL_LINE_WIDTH };
        let outer = facet_area(cell);
        let inner = outer.inflate(-width);
        let left = Rect::new(outer.min.x, outer.min.y, inner.min.x, outer.max.y);
        let near = Rect::new(outer.min.x, outer.min.y, outer.max.x, inner.min.y);
        let right = Rect::new(inner.max.x, outer.min.y, outer.max.x, outer.max.y);
        let far = Rect::new(outer.min.x, inner.max.y, outer.max.x, outer.max.y);

        for line in [left, near, right, far] {
            self.add_rectangle(builder, cell.tile, line, colour, CELL_LINE_LIFT);
        }
    }

    /// Returns the opacity of a tile's cell. Of a pane of glass, the light cells are frosted and the dark
    /// ones clear.
    fn opacity_of_cell(&self, tile: usize) -> f32 {
        let is_clear = has_glass_levels(self.layout) && self.is_dark_cell(tile);
        if is_clear { self.glass_opacities.dark_cell * self.cell_opacity } else { self.cell_opacity }
    }

    /// Returns the opacity of the frames.
    fn frame_opacity(&self) -> f32 {
        if has_glass_levels(self.layout) {
            (self.glass_opacities.frame * self.cell_opacity).min(1.0)
        } else {
            self.cell_opacity.max(self.separation)
        }
    }

    /// Returns whether a tile is one of the dark cells of the chequer.
    fn is_dark_cell(&self, tile: usize) -> bool {
        let cell = self.layout.tiles[tile].location.cell();
        cell.is_some_and(|cell| self.layout.variant.board.is_dark(cell))
    }

    /// Returns whether a facet is a cell of a wooden board, which is inlaid as a square of veneer.
    fn is_veneer(&self, facet: Facet) -> bool {
        self.chess_set.cells == LevelMaterial::Wood && facet.layer == Layer::Cell
    }

    /// Returns whether the board state gives a tile's cell a colour in place of its own.
    fn has_custom_colour(&self, tile: usize) -> bool {
        let cell = self.layout.tiles[tile].location.cell();
        cell.is_some_and(|cell| self.state.cell_colour(cell).is_some())
    }
}

/// Returns a facet's rectangle, in tile coordinates.
fn facet_area(facet: Facet) -> Rect {
    Rect::from_corners(facet.low, facet.high)
}

/// Returns a number from 0 to 1 that looks random, but is always the same for one tile.
fn pseudo_random(tile: usize) -> f32 {
    let top_16_bits = splitmix64(tile as u64 + 1) >> 48;
    top_16_bits as f32 / 65536.0
}
