//! The shapes of a board in perspective, for thumbnails.
//!
//! There is no depth buffer, so the shapes are listed from the back to the front (the painter's algorithm).
//! Pieces are flat symbols that stand upright.
//!
//! A *plate* is a part of the board that moves as one, such as a level or one player's *third* of a board for
//! three. A *tile* is the place where one cell is drawn, and a *facet* is a coloured rectangle on a tile.
//! A *sheet* is a board without levels. A plate is *vacant* if it is a place for a movable board, and none
//! stands there. A *ghost cell* is a copy of a cell beyond a glued edge, and is hidden on the curved board.

use glam::{Vec2, Vec3};

use super::Picture;
use crate::diagram::shape::{Rgba, Shape};
use crate::layout::{Beyond, Location, PlateState, is_sheet};
use crate::models::{Backdrop, Bar, Facet, Layer, Palette, Rgb, StandBars, facets, stand};
use crate::rules::{Cell, Piece};

/// A piece is sorted as if it were this many cells nearer, so that the cells round it do not cover its foot.
const PIECE_DEPTH_BIAS: f32 = 1.2;
/// The band of a player's colour along their third is sorted as if it were this many cells nearer, so that
/// it covers the cell that it lies on.
const BAND_DEPTH_BIAS: f32 = 0.6;

/// The opacity of a level of glass in a set of two or three levels.
const GLASS_OPACITY: f32 = 0.7;
/// The opacity of a level of glass in a tall set, in which one looks through many.
const MIN_GLASS_OPACITY: f32 = 0.24;
/// How much of the colour of its bright edge is mixed into glass, which would look grey without it.
const GLASS_TINT: f32 = 0.25;

/// A shape, and how far from the camera it is.
struct ShapeAtDepth {
    depth: f32,
    shape: Shape,
}

impl Picture {
    /// Returns the whole chess set in its own colours: the stand, the levels and the pieces.
    pub(crate) fn chess_set_shapes(&self, piece_at: impl Fn(Location) -> Option<Piece>) -> Vec<Shape> {
        let layout = &self.layout;
        // Faint cells fade towards the colour behind a thumbnail. No cell has a special colour, which is what
        // `|_| None` says below.
        let palette = layout.arrangement.chess_set.palette(&layout.variant, Backdrop::DARK.glow);
        if layout.is_curved() {
            // A curved board has neither a stand nor levels.
            return self.scene_shapes(&palette, |_| None, piece_at);
        }

        let facets = facets(layout, &palette, |_| None);
        let mut shapes = Vec::new();
        for plate in layout.plates_from_below() {
            let is_on_plate = |tile: usize| self.drawn_with_plate(tile) == plate;
            let StandBars { below: bars_below, above: bars_above } = stand(layout, plate);
            let plate_facets = facets.iter().filter(|facet| is_on_plate(facet.tile));
            let pieces = self.upright_symbols(is_on_plate, &piece_at);

            shapes.extend(bars_below.iter().flat_map(|bar| self.bar_shapes(bar)));
            shapes.extend(self.plate_sides(plate, &palette));
            shapes.extend(plate_facets.map(|facet| self.level_facet_shape(facet)));
            shapes.extend(bars_above.iter().flat_map(|bar| self.bar_shapes(bar)));
            shapes.extend(back_to_front(pieces));
        }
        shapes
    }

    /// Returns the cells and the pieces without a stand, sorted from the back to the front.
    ///
    /// `cell_colour` may give a cell a colour in place of the palette's.
    pub(crate) fn scene_shapes(
        &self,
        palette: &Palette,
        cell_colour: impl Fn(Cell) -> Option<Rgb>,
        piece_at: impl Fn(Location) -> Option<Piece>,
    ) -> Vec<Shape> {
        // A facet of a curved board is cut into quarters, which follow the surface more closely.
        let parts_per_side = if self.layout.is_curved() { 2 } else { 1 };

        let mut shapes = Vec::new();
        for facet in facets(&self.layout, palette, cell_colour) {
            let part_size = (facet.high - facet.low) / parts_per_side as f32;
            for row in 0..parts_per_side {
                for column in 0..parts_per_side {
                    let low = facet.low + part_size * Vec2::new(column as f32, row as f32);
                    shapes.push(self.shaded_part(facet, low, part_size));
                }
            }
        }
        shapes.extend(self.upright_symbols(|_| true, piece_at));
        back_to_front(shapes)
    }

    /// Returns a facet of a level. The cells of a set of glass let the levels below them show through.
    fn level_facet_shape(&self, facet: &Facet) -> Shape {
        /// The most levels for which the glass has its full opacity.
        const FEW_LEVELS: f32 = 3.0;

        let layout = &self.layout;
        let is_glass = layout.arrangement.chess_set.is_glass() && !is_sheet(&layout.variant);
        match self.facet_shape(facet) {
            Shape::Area { corners, colour } if is_glass && facet.layer == Layer::Cell => {
                let share = FEW_LEVELS / layout.variant.board.levels() as f32;
                let opacity = (GLASS_OPACITY * share).clamp(MIN_GLASS_OPACITY, GLASS_OPACITY);
                Shape::Face {
                    corners,
                    fill: Rgba::new(colour.mix(layout.arrangement.chess_set.edge, GLASS_TINT), opacity),
                }
            }
            opaque_shape => opaque_shape,
        }
    }

    /// Returns the plate together with which a tile is drawn.
    ///
    /// That is the tile's own plate, but the thirds of a flat board lie at one height and are drawn together.
    fn drawn_with_plate(&self, tile: usize) -> usize {
        if is_sheet(&self.layout.variant) { 0 } else { self.layout.tiles[tile].plate }
    }

    /// Returns the upright sides round a plate's rim, which show its thickness.
    fn plate_sides(&self, plate: usize, palette: &Palette) -> Vec<Shape> {
        let layout = &self.layout;
        if layout.plates[plate].state == PlateState::Vacant {
            return Vec::new();
        }
        let chess_set = layout.arrangement.chess_set;
        let down = Vec3::NEG_Y * chess_set.thickness;

        let mut shapes = Vec::new();
        for &border in &layout.borders {
            if border.beyond != Beyond::Rim || self.drawn_with_plate(border.tile) != plate {
                continue;
            }
            // The frame's outer edge lies one margin outside the cell. `along` is measured in cells along it.
            let on_outer_edge = |along: f32| {
                layout.point(border.tile, border.tile_coordinates(along, layout.margin())).position
            };
            let [start, end] = layout.rim_span(border).map(on_outer_edge);
            // A far side lies under its level, and would show through glass as a second edge.
            let outwards = start.midpoint(end) - layout.poses[border.tile].centre;
            if outwards.dot(self.projection.towards_eye()) < 0.0 {
                continue;
            }
            let corners =
                [start, end, end + down, start + down].map(|corner| self.projection.project(corner));
            let colour = palette.variant_dark_colour(layout, plate).unwrap_or(chess_set.edge);
            shapes.push(Shape::Area { corners: corners.into(), colour });
        }
        shapes
    }

    /// Returns one bar of the stand as two strips: the whole bar, and a darker half that makes it look solid.
    fn bar_shapes(&self, bar: &Bar) -> [Shape; 2] {
        /// In pixels. A thinner bar would vanish from a small picture.
        const MIN_HALF_WIDTH: f32 = 0.45;

        let from = self.projection.project(bar.from);
        let to = self.projection.project(bar.to);
        let half_width = (bar.half_size.min_element() * self.cell_width()).max(MIN_HALF_WIDTH);
        let to_edge = (to - from).perp().normalize_or_zero() * half_width;

        let whole_bar = vec![from - to_edge, to - to_edge, to + to_edge, from + to_edge];
        let shaded_half = vec![from, to, to + to_edge, from + to_edge];
        [
            Shape::Area { corners: whole_bar, colour: bar.colour },
            Shape::Area { corners: shaded_half, colour: bar.colour.mix(Rgb::BLACK, 0.35) },
        ]
    }

    /// Returns the rectangle of a facet that starts at `low` and has this size, shaded if the board
    /// is curved.
    fn shaded_part(&self, facet: Facet, low: Vec2, size: Vec2) -> ShapeAtDepth {
        let middle = self.layout.point(facet.tile, low + size / 2.0);
        let colour = facet.colour.mix(Rgb::BLACK, self.darkness(middle.normal));
        let part = Facet { low, high: low + size, colour, ..facet };

        let mut depth = self.projection.depth(middle.position);
        if facet.layer == Layer::Band {
            depth -= BAND_DEPTH_BIAS;
        }
        ShapeAtDepth { depth, shape: self.facet_shape(&part) }
    }

    /// Returns the share of black in a surface with this normal. A curved board is lit from the camera.
    fn darkness(&self, normal: Vec3) -> f32 {
        const ON_THE_FAR_SIDE: f32 = 0.6;
        const EDGE_ON: f32 = 0.45;

        if !self.layout.is_curved() {
            return 0.0;
        }
        let facing_camera = normal.dot(self.projection.towards_eye());
        if facing_camera < 0.0 { ON_THE_FAR_SIDE } else { EDGE_ON * (1.0 - facing_camera) }
    }

    /// Returns an upright symbol for each piece on the tiles that `includes_tile` accepts.
    fn upright_symbols(
        &self,
        includes_tile: impl Fn(usize) -> bool,
        piece_at: impl Fn(Location) -> Option<Piece>,
    ) -> Vec<ShapeAtDepth> {
        let mut symbols = Vec::new();
        for (index, tile) in self.layout.tiles.iter().enumerate() {
            // The scale is 0 on a ghost cell that is folded away, and on a vacant plate.
            let is_shown = self.layout.poses[index].scale > 0.0;
            if is_shown
                && includes_tile(index)
                && let Some(piece) = piece_at(tile.location)
            {
                symbols.push(self.upright_symbol(index, piece));
            }
        }
        symbols
    }

    /// Returns the symbol of a piece that stands on a tile.
    fn upright_symbol(&self, tile: usize, piece: Piece) -> ShapeAtDepth {
        /// From the tile up to the middle of the symbol, in cells.
        const HEIGHT_OF_MIDDLE: f32 = 0.45;
        /// The symbol's width and height, in cells.
        const SIZE: f32 = 1.05;
        const OPAQUE: f32 = 1.0;

        let pose = &self.layout.poses[tile];
        let middle = pose.centre + pose.normal * pose.scale * HEIGHT_OF_MIDDLE;
        let centre = self.projection.project(middle);
        let size = self.projection.magnification(middle) * pose.scale * SIZE;

        // A piece on the far side of a curved board must stay behind the board.
        let mut depth = self.projection.depth(middle);
        let tile_faces_camera = pose.normal.dot(self.projection.towards_eye()) > 0.0;
        if tile_faces_camera {
            depth -= PIECE_DEPTH_BIAS;
        }
        ShapeAtDepth { depth, shape: Shape::piece(&self.layout.variant, piece, centre, size, OPAQUE) }
    }
}

/// Sorts shapes so that the farthest comes first. Shapes at the same depth keep their order.
fn back_to_front(mut shapes: Vec<ShapeAtDepth>) -> Vec<Shape> {
    shapes.sort_by(|a, b| b.depth.total_cmp(&a.depth));
    shapes.into_iter().map(|entry| entry.shape).collect()
}
