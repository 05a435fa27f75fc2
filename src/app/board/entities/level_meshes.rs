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

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::level_opacity::{GlassOpacities, cell_opacity, has_glass_levels, level_separation};
use super::material::to_linear;
use super::mesh_builder::{MeshBuilder, Vertex};
use crate::app::board::state::BoardState;
use crate::app::settings::Settings;
use crate::layout::{Beyond, Border, Layout, Plate, PlateState, Point, grid, is_sheet};
use crate::models::{ChessSet, Facet, Layer, LevelMaterial, Palette, RIM_COLOUR, Rgb, facets};
use crate::rules::splitmix64;

/// The width of the line along each side of a cell, in cells.
const CELL_LINE_WIDTH: f32 = 0.016;
/// The near-black that is mixed into a cell's colour for the lines along its sides.
const CELL_LINE_TINT: Rgb = Rgb::hex(0x1b1a18);
/// How much of that near-black the lines have.
const CELL_LINE_DARKNESS: f32 = 0.45;
/// The opacity of the light lines that are cut into glass.
const CUT_LINE_OPACITY: f32 = 0.2;
/// The width of the bright line round the top of a frame, in cells.
const BEVEL_WIDTH: f32 = 0.035;
/// The width of the light line that is inlaid round the cells of a wooden board, in cells.
const INLAID_LINE_WIDTH: f32 = 0.03;

/// How far the lines on a frame lie above it, in cells, to prevent z-fighting.
const FRAME_LINE_LIFT: f32 = 0.004;
/// How far the lines along a cell's sides lie above the cell, in cells.
const CELL_LINE_LIFT: f32 = 0.006;
/// How far a band in a player's colour lies above the cell or frame, in cells.
const BAND_LIFT: f32 = 0.01;

/// The radius of the cord round a fully curved board, in cells.
const CORD_RADIUS: f32 = 0.1;
/// The number of flat faces round that cord.
const CORD_SIDES: usize = 6;

/// The number of cells after which the grain texture repeats.
const GRAIN_PERIOD: f32 = 4.5;

/// The opacity of the side walls of a pane of glass, through which its far edges show.
const GLASS_WALL_OPACITY: f32 = 0.85;
/// The half size that the shader is given for a board without levels, whose edges do not glow, in cells.
const SHEET_HALF_SIZE: f32 = 12.0;

/// The separation of the levels below which cells are outlined in every chess set, as they are nearly clear.
const OUTLINED_CELLS_SEPARATION: f32 = 0.55;

/// The share of its opacity that a plate loses when it has fully faded because another has the focus.
const FADED_OPACITY_LOSS: f32 = 0.96;
/// The share of its opacity that a vacant plate has while a platform can be put there.
const OFFERED_OPACITY: f32 = 0.42;

/// One row of vertices along a plate's side wall.
#[derive(Clone, Copy)]
struct WallRow {
    /// How far down the wall the row is, from 0 at the top to 1 at the bottom.
    depth: f32,
    /// The factor for the wall's colour in this row.
    brightness: f32,
}

/// The wall of a pane of glass. Light that is caught in the pane leaves by its edges, most of all at the
/// top and the bottom.
const GLASS_WALL: [WallRow; 4] = [
    WallRow { depth: 0.0, brightness: 0.9 },
    WallRow { depth: 0.25, brightness: 0.28 },
    WallRow { depth: 0.7, brightness: 0.5 },
    WallRow { depth: 1.0, brightness: 1.15 },
];

/// The wall of a plate of wood or card, which darkens from the top down.
const SOLID_WALL: [WallRow; 4] = [
    WallRow { depth: 0.0, brightness: 1.5 },
    WallRow { depth: 0.12, brightness: 1.0 },
    WallRow { depth: 0.8, brightness: 0.8 },
    WallRow { depth: 1.0, brightness: 0.35 },
];

/// How a facet is drawn, before its plate is faded.
struct FacetStyle {
    colour: Rgb,
    opacity: f32,
    /// The height above the plate, in cells.
    lift: f32,
}

/// A thin line that runs along a plate's frame. Its edges are measured outwards from the cells, in cells.
struct FrameLine {
    inner_edge: f32,
    outer_edge: f32,
    colour: Rgb,
}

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

    /// Adds the stretch of a plate's side wall that hangs from the outer edge of the frame at one rim.
    fn add_wall(&self, builder: &mut MeshBuilder, rim: Border) {
        let layout = self.layout;
        let top_corner =
            |along| layout.local_point(rim.tile, rim.tile_coordinates(along, layout.frame_width()));
        let [start, end] = layout.rim_span(rim).map(top_corner);
        let direction = (end.position - start.position).normalize_or_zero();

        let base_colour = self.wall_colour(rim.tile);
        let full_opacity = if has_glass_levels(layout) { GLASS_WALL_OPACITY } else { 1.0 };
        let opacity = full_opacity * self.plate_visibility(rim.tile).powi(2);
        // The walls at the front and back are brighter than those on the left and right.
        let wall_brightness = 0.65 + 0.35 * direction.x.abs();
        // Plates grow thinner as the levels close up.
        let thickness = self.chess_set.thickness * (0.35 + 0.65 * self.separation);

        let row_vertices = |row: WallRow| {
            let colour = brightened(base_colour, row.brightness * wall_brightness, opacity);
            [start, end].map(|corner| raised_vertex(corner, -row.depth * thickness, colour))
        };
        let rows = if self.chess_set.is_glass() { GLASS_WALL } else { SOLID_WALL };
        let first_vertex = builder.vertex_count();
        let vertices_per_row = 2;
        builder.add_grid(vertices_per_row, rows.into_iter().flat_map(row_vertices));

        // Glass keeps texture coordinates of zero, which leaves its walls without a reflection.
        if !self.chess_set.is_glass() {
            builder.project_uvs(first_vertex, |position| {
                Vec2::new(position.dot(direction), position.y) / GRAIN_PERIOD
            });
        }
    }

    /// Adds one rim's stretch of the cord round a curved board, which shows its edge from either side.
    fn add_cord(&self, builder: &mut MeshBuilder, rim: Border) {
        let steps = self.subdivisions(rim.tile);
        let circles = (0..=steps).flat_map(|step| {
            let along = step as f32 / steps as f32 - 0.5;
            self.cord_circle(rim, along)
        });
        builder.add_grid(CORD_SIDES + 1, circles);
    }

    /// Returns a closed circle of vertices round the cord, at a point `along` the rim from -0.5 to 0.5.
    fn cord_circle(&self, rim: Border, along: f32) -> [Vertex; CORD_SIDES + 1] {
        let edge = self.layout.local_point(rim.tile, rim.tile_coordinates(along, 0.0));
        let just_outside = self.layout.local_point(rim.tile, rim.tile_coordinates(along, 0.1));
        let outward = (just_outside.position - edge.position).normalize_or_zero();
        // The cord swells from nothing as the board starts to curl.
        let radius = CORD_RADIUS * (1.0 - self.layout.flatness());

        std::array::from_fn(|side| {
            let direction = Vec2::from_angle(-TAU * side as f32 / CORD_SIDES as f32);
            let normal = outward * direction.x + edge.normal * direction.y;
            let point = Point { position: edge.position + normal * radius, normal };
            Vertex { point, colour: to_linear(RIM_COLOUR, 1.0) }
        })
    }

    /// Adds the lines on the frame at one rim: the bevel, and on wood a line inlaid round the cells.
    fn add_frame_lines(&self, builder: &mut MeshBuilder, rim: Border) {
        // On a board of several patches, a band in each player's colour takes the inlaid line's place.
        let is_single_patch = self.layout.variant.board.patches() == 1;
        if self.chess_set.cells == LevelMaterial::Wood && is_single_patch {
            let colour = self.chess_set.light.mix(Rgb::WHITE, 0.2);
            let inlaid_line = FrameLine { inner_edge: 0.0, outer_edge: INLAID_LINE_WIDTH, colour };
            self.add_frame_line(builder, rim, inlaid_line);
        }

        let frame_width = self.layout.frame_width();
        let colour = self.bevel_colour(rim.tile);
        let bevel = FrameLine { inner_edge: frame_width - BEVEL_WIDTH, outer_edge: frame_width, colour };
        self.add_frame_line(builder, rim, bevel);
    }

    fn add_frame_line(&self, builder: &mut MeshBuilder, rim: Border, line: FrameLine) {
        // At a corner of the plate, the line goes on only until it meets the line along the next side.
        let reach = 0.5 + line.outer_edge;
        let [start, end] = self.layout.rim_span(rim).map(|along| along.clamp(-reach, reach));

        let area = Rect::from_corners(
            rim.tile_coordinates(start, line.inner_edge),
            rim.tile_coordinates(end, line.outer_edge),
        );
        let colour = to_linear(line.colour, self.plate_visibility(rim.tile).powi(2));
        self.add_rectangle(builder, rim.tile, area, colour, FRAME_LINE_LIFT);
    }

    /// Adds one rectangle of a plate's top: a cell, a stretch of the frame, or a band in a player's colour.
    fn add_facet(&self, builder: &mut MeshBuilder, facet: Facet) {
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

    /// Returns the factor, from 0 to 1, by which everything on a tile's plate is made fainter.
    fn plate_visibility(&self, tile: usize) -> f32 {
        let plate = self.plate(tile);
        let visibility = 1.0 - FADED_OPACITY_LOSS * plate.fade;
        if plate.state == PlateState::Offered { visibility * OFFERED_OPACITY } else { visibility }
    }

    /// Returns the colour of the side walls of a tile's plate.
    fn wall_colour(&self, tile: usize) -> Rgb {
        if let PlateState::Platform(owner) = self.plate(tile).state {
            return Rgb::army(&self.layout.variant, owner).mix(Rgb::WHITE, 0.2);
        }
        // If the variant colours its cells itself, the walls take up the darker of those colours.
        match self.palette.variant_dark_colour(self.layout, self.plate_index(tile)) {
            Some(dark_cell_colour) if self.chess_set.is_glass() => dark_cell_colour.mix(Rgb::WHITE, 0.3),
            Some(dark_cell_colour) => dark_cell_colour.mix(Rgb::BLACK, 0.3),
            None => self.chess_set.edge,
        }
    }

    /// Returns the colour of the bright line round the frame of a tile's plate.
    fn bevel_colour(&self, tile: usize) -> Rgb {
        if self.chess_set.is_glass() {
            self.wall_colour(tile).mix(Rgb::WHITE, 0.45)
        } else {
            let frame_colour = self.palette.frame_colour(self.layout, self.plate_index(tile));
            frame_colour.mix(self.chess_set.light, 0.3)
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

/// Returns a facet's rectangle, in tile coordinates.
fn facet_area(facet: Facet) -> Rect {
    Rect::from_corners(facet.low, facet.high)
}

/// Returns a vertex that lies `height` cells from `point` along its normal.
fn raised_vertex(point: Point, height: f32, colour: LinearRgba) -> Vertex {
    Vertex { point: Point { position: point.lifted(height), ..point }, colour }
}

/// Returns `colour` in linear RGB, multiplied by `brightness`, with the given opacity.
fn brightened(colour: Rgb, brightness: f32, opacity: f32) -> LinearRgba {
    (to_linear(colour, 1.0) * brightness).with_alpha(opacity)
}

/// Returns a number from 0 to 1 that looks random, but is always the same for one tile.
fn pseudo_random(tile: usize) -> f32 {
    let top_16_bits = splitmix64(tile as u64 + 1) >> 48;
    top_16_bits as f32 / 65536.0
}
