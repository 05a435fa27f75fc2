//! The shapes of the marks that sit on one cell: tints, dots, rings, frames and labels.
//!
//! Most sizes are a share of the tile's width, kept within limits in points so that the mark can still be
//! seen on a tiny board. Marks that loop over `tiles_of` are repeated on the cell's ghosts.
//!
//! A *tile* is the place where a cell is drawn. A *ghost* is a further, dim tile of the same cell, which is
//! drawn beyond an edge that is glued to another.

use std::f32::consts::TAU;

use glam::Vec2;

use super::contrast::{SHADOW, shadow_stroke};
use super::look::MarkContext;
use crate::diagram::canvas::{Canvas, Medium};
use crate::diagram::shape::{Rgba, Shape, Stroke};
use crate::layout::Location;
use crate::models::Rgb;
use crate::rules::Cell;

/// Dots and rings keep this opacity on a level that has faded away.
const MIN_OPACITY: f32 = 0.25;
/// Texts are left out on a level whose visibility is no more than this.
pub(super) const MIN_VISIBILITY_FOR_TEXT: f32 = 0.5;

/// Colours a whole cell, or a place in a tray.
pub(super) fn tint(canvas: &Canvas, location: Location, colour: Rgb, opacity: f32) -> Vec<Shape> {
    // The square root makes a faint tint stronger, and leaves an opaque one as it is.
    let fill = Rgba::new(colour, opacity.sqrt());
    let tiles = canvas.layout.tiles_of(location);
    tiles.map(|tile| Shape::filled_polygon(canvas.tile_corners(tile, 1.0), fill)).collect()
}

/// An opaque disc that covers most of a cell.
pub(super) fn disc(canvas: &Canvas, cell: Cell, colour: Rgb) -> Vec<Shape> {
    let centre = canvas.tile_centre(cell.index());
    let radius = canvas.tile_width(cell.index()) * 0.36;
    vec![Shape::Circle { centre, radius, fill: Rgba::opaque(colour), outline: Stroke::NONE }]
}

/// A round dot with a light rim. `radius` is in cells.
pub(super) fn dot(canvas: &Canvas, cell: Cell, colour: Rgb, radius: f32) -> Vec<Shape> {
    rimmed_spot(canvas, cell, colour, Spot { radius, corner_count: 16, is_round: true })
}

/// A square that stands on a corner, with a light rim.
pub(super) fn diamond(canvas: &Canvas, cell: Cell, colour: Rgb) -> Vec<Shape> {
    rimmed_spot(canvas, cell, colour, Spot { radius: 0.31, corner_count: 4, is_round: false })
}

/// A filled spot with a light rim. It is hollow where it lies behind a curved board or another cell's piece,
/// so that it is not taken for a mark on what stands in front.
fn rimmed_spot(canvas: &Canvas, cell: Cell, colour: Rgb, spot: Spot) -> Vec<Shape> {
    const RIM: Rgba = Rgba::with_alpha(Rgb::WHITE, 190);

    let mut shapes = Vec::new();
    for tile in canvas.layout.tiles_of(Location::Cell(cell)) {
        let opacity = canvas.visibility(tile).max(MIN_OPACITY);
        let rim = RIM.faded(opacity);
        if canvas.is_hidden(tile) || is_behind_a_piece(canvas, tile) {
            for outline in [Stroke::new(3.6, rim), Stroke::new(1.8, Rgba::opaque(colour))] {
                shapes.push(spot.shape(canvas, tile, Rgba::TRANSPARENT, outline));
            }
        } else {
            if canvas.medium == Medium::View3d {
                // The colours of the 3D view are bright, and need a dark edge on a pale cell.
                let shadow = Stroke::new(2.4, SHADOW.faded(opacity));
                shapes.push(spot.shape(canvas, tile, Rgba::TRANSPARENT, shadow));
            }
            shapes.push(spot.shape(canvas, tile, Rgba::new(colour, opacity), Stroke::new(1.0, rim)));
        }
    }
    shapes
}

/// Returns whether the piece on another tile covers the middle of this one.
fn is_behind_a_piece(canvas: &Canvas, tile: usize) -> bool {
    let centre = canvas.tile_centre(tile);
    canvas.silhouettes.iter().any(|silhouette| silhouette.tile != tile && silhouette.contains(centre))
}

/// A ring that is nearly as wide as its cell.
pub(super) fn ring(canvas: &Canvas, cell: Cell, colour: Rgb) -> Vec<Shape> {
    const RING: Spot = Spot { radius: 0.45, corner_count: 28, is_round: true };

    let mut shapes = Vec::new();
    for tile in canvas.layout.tiles_of(Location::Cell(cell)) {
        let width = (canvas.tile_width(tile) * 0.075).clamp(2.4, 6.0);
        let opacity = canvas.visibility(tile).max(MIN_OPACITY);
        for outline in [shadow_stroke(width), Stroke::new(width, Rgba::opaque(colour))] {
            shapes.push(RING.shape(canvas, tile, Rgba::TRANSPARENT, outline.faded(opacity)));
        }
    }
    shapes
}

/// A diagonal cross with light edges.
pub(super) fn cross(canvas: &Canvas, cell: Cell, colour: Rgb) -> Vec<Shape> {
    const OCTAGON: Spot = Spot { radius: 0.26, corner_count: 8, is_round: false };
    const EDGE: Rgba = Rgba::with_alpha(Rgb::WHITE, 170);

    // The odd corners of an octagon lie on the diagonals.
    let corners = OCTAGON.corners(canvas, cell.index());
    let diagonals = [[corners[1], corners[5]], [corners[3], corners[7]]];
    let width = (canvas.tile_width(cell.index()) * 0.05).clamp(2.8, 6.0);

    let mut shapes = Vec::new();
    for stroke in [Stroke::new(width + 2.2, EDGE), Stroke::new(width, Rgba::opaque(colour))] {
        shapes.extend(diagonals.map(|ends| Shape::Segment { ends, stroke }));
    }
    shapes
}

/// A thin white frame just inside a cell's edge.
pub(super) fn outline(canvas: &Canvas, cell: Cell) -> Vec<Shape> {
    const SHARE_OF_THE_CELL: f32 = 0.9;

    let corners = canvas.tile_corners(cell.index(), SHARE_OF_THE_CELL);
    let opacity = canvas.visibility(cell.index());
    vec![
        Shape::hollow_polygon(corners.clone(), Stroke::new(3.4, SHADOW.faded(opacity))),
        Shape::hollow_polygon(corners, Stroke::new(1.6, Rgba::WHITE.faded(opacity))),
    ]
}

/// A thick white frame along the edge of a cell, or of a place in a tray.
pub(super) fn cursor(canvas: &Canvas, location: Location) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for tile in canvas.layout.tiles_of(location) {
        for stroke in [Stroke::new(5.0, SHADOW), Stroke::new(2.5, Rgba::WHITE)] {
            shapes.push(Shape::hollow_polygon(canvas.tile_outline(tile, 1.0), stroke));
        }
    }
    shapes
}

/// A dark text on a cell. It is left out where it could not be read.
pub(super) fn label(context: &MarkContext, cell: Cell, text: &str) -> Vec<Shape> {
    /// In points. Smaller labels are left out.
    const MIN_FONT_SIZE: f32 = 8.0;
    /// The pale disc behind a label in the 3D view.
    const BACKING: Rgba = Rgba::new(Rgb::WHITE, 0.5);

    let canvas = context.canvas;
    let tile = cell.index();
    let size = (canvas.tile_width(tile) * 0.4).min(20.0).round();
    let is_legible =
        size >= MIN_FONT_SIZE && canvas.visibility(tile) > MIN_VISIBILITY_FOR_TEXT && !canvas.is_hidden(tile);
    if !is_legible {
        return Vec::new();
    }

    let mut centre = canvas.tile_centre(tile);
    if context.is_target(cell) {
        // A target has a dot in its middle.
        centre.x += 0.32 * canvas.tile_width(tile);
    }
    let mut shapes = Vec::new();
    if canvas.medium == Medium::View3d {
        // A cell of clear glass is as dark as the room behind it.
        shapes.push(Shape::Circle { centre, radius: 0.66 * size, fill: BACKING, outline: Stroke::NONE });
    }
    shapes.push(Shape::BoldText { centre, size, text: text.into(), colour: Rgb::WHITE.contrasting() });
    shapes
}

/// A regular polygon that lies on a tile, and is foreshortened with it.
#[derive(Clone, Copy)]
struct Spot {
    /// From the centre to a corner, in cells.
    radius: f32,
    corner_count: usize,
    /// Whether the polygon stands for a circle.
    is_round: bool,
}

impl Spot {
    /// In points. A smaller spot would be overlooked.
    const MIN_RADIUS: f32 = 3.0;
    /// A spot keeps at least this share of its height, so that it still shows on a tile that is seen edge-on.
    const MIN_HEIGHT_SHARE: f32 = 0.68;

    /// Returns this spot on a tile, with a fill and an outline.
    fn shape(self, canvas: &Canvas, tile: usize, fill: Rgba, outline: Stroke) -> Shape {
        // Print is never foreshortened, and may be enlarged until a polygon's corners would show.
        if self.is_round && canvas.medium == Medium::Print {
            let radius = self.radius_in_points(canvas, tile);
            return Shape::Circle { centre: canvas.tile_centre(tile), radius, fill, outline };
        }
        Shape::Polygon { corners: self.corners(canvas, tile), fill, outline }
    }

    fn radius_in_points(self, canvas: &Canvas, tile: usize) -> f32 {
        (self.radius * canvas.tile_width(tile)).max(Spot::MIN_RADIUS)
    }

    /// Returns the corners of this spot on a tile, in order round its centre.
    fn corners(self, canvas: &Canvas, tile: usize) -> Vec<Vec2> {
        // A tilted tile is foreshortened along `up`, the direction in which its normal points on the canvas.
        let normal = canvas.projection.rotation.inverse() * canvas.layout.poses[tile].normal;
        let up = match canvas.medium {
            Medium::View3d | Medium::FlatDiagram => Vec2::new(normal.x, -normal.y).normalize_or(Vec2::NEG_Y),
            Medium::Print => Vec2::NEG_Y,
        };
        let height_share = normal.z.abs().max(Spot::MIN_HEIGHT_SHARE);

        let centre = canvas.tile_centre(tile);
        let radius = self.radius_in_points(canvas, tile);
        let mut corners = Vec::with_capacity(self.corner_count);
        for index in 0..self.corner_count {
            let on_circle = Vec2::from_angle(TAU * index as f32 / self.corner_count as f32) * radius;
            let foreshortened = up.perp() * on_circle.x - up * on_circle.y * height_share;
            corners.push(centre + foreshortened);
        }
        corners
    }
}
