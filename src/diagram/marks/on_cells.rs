//! The shapes of the marks that sit on one cell: tints, dots, rings, signs and short texts.
//!
//! Most sizes are a share of the tile's width, kept within limits in points so that the mark can still be
//! seen on a tiny board. Marks that loop over `tiles_of` are repeated on the cell's ghosts.
//!
//! A *tile* is the place where a cell is drawn. A *ghost* is a further, dim tile of the same cell, which is
//! drawn beyond an edge that is glued to another.

use std::f32::consts::{FRAC_PI_3, TAU};

use glam::Vec2;

use super::look::MarkContext;
use super::shadow::{SHADOW, shadow_stroke};
use crate::diagram::canvas::{Canvas, Medium};
use crate::diagram::shape::{Rgba, Shape, Stroke};
use crate::layout::Location;
use crate::models::Rgb;
use crate::rules::Cell;

/// Dots and rings keep this opacity on a level that has faded away.
const MIN_OPACITY: f32 = 0.25;
/// Texts are left out on a level whose visibility is no more than this.
const MIN_VISIBILITY_FOR_TEXT: f32 = 0.5;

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

/// A filled spot with a light rim. On the far side of a curved board it is hollow.
fn rimmed_spot(canvas: &Canvas, cell: Cell, colour: Rgb, spot: Spot) -> Vec<Shape> {
    const RIM: Rgba = Rgba::with_alpha(Rgb::WHITE, 190);

    let mut shapes = Vec::new();
    for tile in canvas.layout.tiles_of(Location::Cell(cell)) {
        let opacity = canvas.visibility(tile).max(MIN_OPACITY);
        let rim = RIM.faded(opacity);
        if canvas.is_hidden(tile) {
            for outline in [Stroke::new(3.6, rim), Stroke::new(1.8, Rgba::opaque(colour))] {
                shapes.push(spot.shape(canvas, tile, Rgba::TRANSPARENT, outline));
            }
        } else {
            shapes.push(spot.shape(canvas, tile, Rgba::new(colour, opacity), Stroke::new(1.0, rim)));
        }
    }
    shapes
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

/// A warning sign: in the middle of an empty cell, or beside the piece on an occupied one.
pub(super) fn hazard(context: &MarkContext, cell: Cell, colour: Rgb) -> Vec<Shape> {
    /// How far the sign moves to the right to clear a piece, in cells.
    const SHIFT_BESIDE_PIECE: f32 = 0.3;

    let canvas = context.canvas;
    let mut shapes = Vec::new();
    for tile in canvas.layout.tiles_of(Location::Cell(cell)) {
        if context.is_occupied(cell) {
            shapes.extend(warning_sign_beside(canvas, tile, SHIFT_BESIDE_PIECE, colour));
        } else {
            shapes.extend(warning_sign(canvas.tile_centre(tile), canvas.tile_width(tile) * 0.15, colour));
        }
    }
    shapes
}

/// A smaller warning sign, `shift` cells to the right of something else that stands on the tile.
pub(crate) fn warning_sign_beside(canvas: &Canvas, tile: usize, shift: f32, colour: Rgb) -> Vec<Shape> {
    let tile_width = canvas.tile_width(tile);
    let centre = canvas.tile_centre(tile) + Vec2::new(shift, 0.08) * tile_width;
    warning_sign(centre, tile_width * 0.12, colour)
}

/// A triangle with an exclamation mark. It stands upright however the cell lies.
fn warning_sign(centre: Vec2, radius: f32, colour: Rgb) -> Vec<Shape> {
    /// In points. A smaller sign could not be recognised.
    const MIN_RADIUS: f32 = 5.5;
    /// The triangle's corners, in radii from its centre.
    const CORNERS: [Vec2; 3] = [Vec2::new(0.0, -1.05), Vec2::new(1.05, 0.72), Vec2::new(-1.05, 0.72)];
    /// The ends of the exclamation mark's bar, in radii from the centre.
    const BAR: [Vec2; 2] = [Vec2::new(0.0, -0.42), Vec2::new(0.0, 0.14)];
    /// The ends of the short line that makes the exclamation mark's point.
    const POINT: [Vec2; 2] = [Vec2::new(0.0, 0.3), Vec2::new(0.0, 0.5)];

    let radius = radius.max(MIN_RADIUS);
    let place = |offset: Vec2| centre + offset * radius;
    let outline = Stroke::new(1.2, Rgba::WHITE);
    let stroke = Stroke::new(radius * 0.2, Rgba::WHITE);
    vec![
        Shape::Polygon { corners: CORNERS.map(place).into(), fill: Rgba::opaque(colour), outline },
        Shape::Segment { ends: BAR.map(place), stroke },
        Shape::Segment { ends: POINT.map(place), stroke },
    ]
}

/// A white snowflake on a blue disc, beside the piece on a cell.
pub(super) fn snowflake(canvas: &Canvas, cell: Cell) -> Vec<Shape> {
    const BLUE: Rgba = Rgba::opaque(Rgb::hex(0x2a78c2));

    let centre = canvas.beside_piece(cell.index());
    let radius = (canvas.tile_width(cell.index()) * 0.19).clamp(4.5, 11.0);
    let outline = Stroke::new(1.0, Rgba::WHITE);
    let mut shapes = vec![Shape::Circle { centre, radius, fill: BLUE, outline }];

    // Three lines through the centre, at 30°, 90° and 150°, make the six arms.
    let arm_length = 0.72 * radius;
    let stroke = Stroke::new(radius / 6.0, Rgba::WHITE);
    for sixths_of_a_turn in [0.5, 1.5, 2.5] {
        let arm = Vec2::from_angle(sixths_of_a_turn * FRAC_PI_3) * arm_length;
        shapes.push(Shape::Segment { ends: [centre - arm, centre + arm], stroke });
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
    vec![Shape::BoldText { centre, size, text: text.into(), colour: Rgb::WHITE.contrasting() }]
}

/// A text on a coloured background: small beside a piece, and larger on an empty cell.
pub(super) fn tag(context: &MarkContext, cell: Cell, text: &str, background: Rgb) -> Vec<Shape> {
    let canvas = context.canvas;
    let size = if context.is_occupied(cell) {
        font_size_beside_piece(canvas, cell.index())
    } else {
        (canvas.tile_width(cell.index()) * 0.3).clamp(9.0, 18.0)
    };
    vec![Shape::Tag { centre: context.tag_centre(cell), size, text: text.into(), background }]
}

/// A dark tag beside a piece in a tray, with the number of such pieces.
pub(super) fn count(canvas: &Canvas, location: Location, count: u16) -> Vec<Shape> {
    const NEAR_BLACK: Rgb = Rgb::hex(0x1c2228);

    let mut shapes = Vec::new();
    for tile in canvas.layout.tiles_of(location) {
        if canvas.visibility(tile) > MIN_VISIBILITY_FOR_TEXT {
            let centre = canvas.beside_piece(tile);
            let size = font_size_beside_piece(canvas, tile);
            shapes.push(Shape::Tag { centre, size, text: count.to_string(), background: NEAR_BLACK });
        }
    }
    shapes
}

/// Returns the font size of a tag that shares its tile with a piece.
fn font_size_beside_piece(canvas: &Canvas, tile: usize) -> f32 {
    (canvas.tile_width(tile) * 0.26).clamp(8.0, 14.0)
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
