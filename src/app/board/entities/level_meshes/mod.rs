//! Builds the mesh of each plate (a level, a player's third of a shared board, or a tray).
//!
//! The top of a plate is made of *facets*, the coloured rectangles that [`facets`] lists for the cells and
//! the frame. A *rim* is a side of a tile at the plate's outer edge. Along each rim a flat plate has a side
//! wall and thin lines on its frame, and a curved board has a round cord.
//!
//! Positions are relative to the plate. Within a tile, *tile coordinates* run from -0.5 to 0.5 along the
//! file and the rank. Light and shade are baked into the vertex colours.
//!
//! A *tile* is the square of one cell or one place in a tray. A *platform* is a plate that a player can move.

mod edges;
mod top;

use bevy::prelude::*;

use super::level_opacity::{GlassOpacities, cell_opacity, level_separation};
use super::material::to_linear;
use super::mesh_builder::{MeshBuilder, Vertex};
use crate::app::board::state::BoardState;
use crate::app::settings::Settings;
use crate::layout::{Beyond, Border, Layout, Plate, PlateState, Point, is_sheet};
use crate::models::{ChessSet, LevelMaterial, Palette, Rgb, facets};

/// The number of cells after which the grain texture repeats.
const GRAIN_PERIOD: f32 = 4.5;

/// The half size that the shader is given for a board without levels, whose edges do not glow, in cells.
const SHEET_HALF_SIZE: f32 = 12.0;

/// The share of its opacity that a plate loses when it has fully faded because another has the focus.
const FADED_OPACITY_LOSS: f32 = 0.96;
/// The share of its opacity that a vacant plate has while a platform can be put there.
const OFFERED_OPACITY: f32 = 0.42;

/// Builds the meshes of all the plates of a board.
pub(super) struct LevelMesher<'a> {
    layout: &'a Layout,
    state: &'a BoardState,
    chess_set: &'static ChessSet,
    palette: Palette,
    /// How far apart the levels look, from 0 (closed up into a cube) to 1.
    separation: f32,
    cell_opacity: f32,
    glass_opacities: GlassOpacities,
}

impl<'a> LevelMesher<'a> {
    pub(super) fn new(layout: &'a Layout, state: &'a BoardState, settings: &Settings) -> LevelMesher<'a> {
        LevelMesher {
            layout,
            state,
            chess_set: layout.arrangement.chess_set,
            palette: settings.palette(&state.variant),
            separation: level_separation(layout),
            cell_opacity: cell_opacity(layout, settings.glass),
            glass_opacities: GlassOpacities::against(settings.backdrop()),
        }
    }

    /// Returns the meshes, indexed by plate. They are empty while a lattice stands in for the levels.
    pub(super) fn build_plates(&self) -> Vec<MeshBuilder> {
        let layout = self.layout;
        let mut builders = vec![MeshBuilder::default(); layout.plates.len()];
        if self.state.lattice {
            return builders;
        }

        // Triangles within a mesh are not sorted, so whatever lies on top has to be added later.
        if !layout.is_curved() {
            for rim in self.visible_rims() {
                self.add_wall(&mut builders[self.plate_index(rim.tile)], rim);
            }
        }
        for facet in facets(layout, &self.palette, |cell| self.state.cell_colour(cell)) {
            self.add_facet(&mut builders[self.plate_index(facet.tile)], facet);
        }
        if layout.is_curved() {
            for rim in self.rims() {
                self.add_cord(&mut builders[self.plate_index(rim.tile)], rim);
            }
        } else {
            for rim in self.visible_rims() {
                self.add_frame_lines(&mut builders[self.plate_index(rim.tile)], rim);
            }
        }
        builders
    }

    /// Returns the rims of all plates.
    fn rims(&self) -> impl Iterator<Item = Border> {
        self.layout.borders.iter().copied().filter(|border| border.beyond == Beyond::Rim)
    }

    /// Returns the rims of the tiles that are shown, which leaves out the vacant plates.
    fn visible_rims(&self) -> impl Iterator<Item = Border> {
        self.rims().filter(|rim| self.layout.poses[rim.tile].scale > 0.0)
    }

    /// Adds a rectangle of one colour, given in tile coordinates, at the height `lift` above the tile.
    fn add_rectangle(
        &self,
        builder: &mut MeshBuilder,
        tile: usize,
        area: Rect,
        colour: LinearRgba,
        lift: f32,
    ) {
        let first_vertex = builder.vertex_count();
        builder.add_rectangle(area, self.subdivisions(tile), |tile_point| {
            raised_vertex(self.layout.local_point(tile, tile_point), lift, colour)
        });

        let half_size = self.pane_half_size(tile);
        builder.project_uvs(first_vertex, |position| match self.chess_set.cells {
            // Glass has no texture. Its shader reads the coordinates as half the size of the pane.
            LevelMaterial::Glass { .. } => half_size,
            // The grain of wood runs along the rectangle's longer side.
            LevelMaterial::Wood if area.height() > area.width() => position.zx() / GRAIN_PERIOD,
            LevelMaterial::Wood | LevelMaterial::Card => position.xz() / GRAIN_PERIOD,
        });
    }

    /// Returns half the width and depth of a tile's plate with its frame.
    fn pane_half_size(&self, tile: usize) -> Vec2 {
        if is_sheet(&self.layout.variant) {
            return Vec2::splat(SHEET_HALF_SIZE);
        }
        self.layout.plate_size(self.plate_index(tile)) / 2.0 + self.layout.margin()
    }

    /// Returns the factor, from 0 to 1, by which everything on a tile's plate is made fainter.
    fn plate_visibility(&self, tile: usize) -> f32 {
        let plate = self.plate(tile);
        let visibility = 1.0 - FADED_OPACITY_LOSS * plate.fade;
        if plate.state == PlateState::Offered { visibility * OFFERED_OPACITY } else { visibility }
    }

    /// Returns the number of squares along each side of a tile's mesh. A flat tile needs only one.
    fn subdivisions(&self, tile: usize) -> usize {
        if self.layout.is_curved() { self.layout.tiles[tile].steps } else { 1 }
    }

    /// Returns the index of the plate that a tile lies on.
    fn plate_index(&self, tile: usize) -> usize {
        self.layout.tiles[tile].plate
    }

    /// Returns the plate that a tile lies on.
    fn plate(&self, tile: usize) -> &Plate {
        &self.layout.plates[self.plate_index(tile)]
    }
}

/// Returns a vertex that lies `height` cells from `point` along its normal.
fn raised_vertex(point: Point, height: f32, colour: LinearRgba) -> Vertex {
    Vertex { point: Point { position: point.lifted(height), ..point }, colour }
}

/// Returns `colour` in linear RGB, multiplied by `brightness`, with the given opacity.
fn brightened(colour: Rgb, brightness: f32, opacity: f32) -> LinearRgba {
    (to_linear(colour, 1.0) * brightness).with_alpha(opacity)
}
