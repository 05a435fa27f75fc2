//! The shapes of the *badges*, the small signs that belong to one piece: a tag, a count, a warning sign, a
//! snowflake, and the pointer at the piece that has just moved.
//!
//! On a flat board a badge lies within its piece's own cell. In the 3D view other pieces may cover that
//! cell, so the badge stands beside a visible part of its piece, and has a tail that touches it.
//!
//! A *tile* is the place where a cell is drawn.

use std::f32::consts::{FRAC_PI_3, TAU};

use glam::Vec2;

use super::contrast::shadow_stroke;
use super::look::MarkContext;
use super::occlusion::{PROBE_HEIGHTS, PieceInView};
use super::on_cells::MIN_VISIBILITY_FOR_TEXT;
use crate::diagram::canvas::{Canvas, Medium, direction};
use crate::diagram::shape::{Rgba, Shape, Stroke, tag_extent};
use crate::layout::Location;
use crate::models::Rgb;
use crate::rules::Cell;

/// The white line round a badge.
const RIM: Stroke = Stroke::new(1.2, Rgba::WHITE);
/// The line round a badge's tail, which is thinner so that the tail keeps its colour.
const TAIL_RIM: Stroke = Stroke::new(0.7, Rgba::WHITE);
/// In points. A smaller warning sign could not be recognised.
const MIN_SIGN_RADIUS: f32 = 5.5;

/// The place beside a piece that a kind of badge prefers. The kinds differ, so that a piece can have two.
#[derive(Clone, Copy)]
struct Preference {
    /// The height on the piece, from 0 at its bottom to 1 at its top.
    height: f32,
    /// 1 for the piece's right, and -1 for its left.
    side: f32,
}

const RIGHT_OF_HEAD: Preference = Preference { height: 0.85, side: 1.0 };
const LEFT_OF_HEAD: Preference = Preference { height: 0.85, side: -1.0 };
const RIGHT_OF_FOOT: Preference = Preference { height: 0.18, side: 1.0 };

/// Where a badge is drawn.
pub(super) struct Placement {
    pub centre: Vec2,
    /// The point of the piece at which the badge's tail ends, if it has a tail.
    pub tail_tip: Option<Vec2>,
}

/// Returns where a badge of this radius goes, for the piece on a tile.
fn place_badge(canvas: &Canvas, tile: usize, radius: f32, preference: Preference) -> Placement {
    /// How far a badge without a tail lies from the middle of its cell along each axis, in cells.
    const CORNER_OFFSET: f32 = 0.3;

    if let Some(piece) = PieceInView::on(tile, &canvas.silhouettes) {
        return place_beside_piece(&piece, radius, preference, &canvas.fixed_tags);
    }
    let downwards = if preference.height > 0.5 { -1.0 } else { 1.0 };
    let offset = Vec2::new(preference.side, downwards) * CORNER_OFFSET * canvas.tile_width(tile);
    Placement { centre: canvas.tile_centre(tile) + offset, tail_tip: None }
}

/// Tries places all round a piece, and returns the one at which a badge is least likely to be misread.
fn place_beside_piece(
    piece: &PieceInView,
    radius: f32,
    preference: Preference,
    fixed_tags: &[Vec2],
) -> Placement {
    /// The angles at which the tail may rise from the piece, in radians. The first wins a tie.
    const TAIL_ANGLES: [f32; 3] = [0.6, 0.0, 1.1];
    /// The distance from the piece's edge to the badge's centre, in radii of the badge.
    const DISTANCE: f32 = 1.7;
    /// The tail reaches into the piece, to this share of the way from its middle to its edge.
    const TIP_ACROSS: f32 = 0.55;
    /// The cost of a tail that ends on a nearer piece. It outweighs all the other costs together.
    const HIDDEN_TIP_COST: f32 = 20.0;
    /// The cost of each probed point on or near the badge that lies on another piece.
    const OVERLAP_COST: f32 = 0.35;
    /// A badge seems to belong to a head that is nearer than this, in radii of the badge.
    const HEAD_CLEARANCE: f32 = 3.0;
    /// The cost of being that near to the head of another piece.
    const OTHER_HEAD_COST: f32 = 1.0;
    /// A badge would lie on a tag whose centre is nearer than this, in radii of the badge.
    const TAG_CLEARANCE: f32 = 2.6;
    /// The cost of lying on a tag.
    const ON_TAG_COST: f32 = 8.0;
    /// The cost of the side that the badge does not prefer.
    const OTHER_SIDE_COST: f32 = 0.3;

    let silhouette = piece.silhouette;
    let mut best = Placement { centre: silhouette.point(1.0, 0.0), tail_tip: None };
    let mut lowest_cost = f32::MAX;
    for height in PROBE_HEIGHTS {
        for side in [1.0, -1.0] {
            for angle in TAIL_ANGLES {
                let outwards = silhouette.right() * side * angle.cos() + silhouette.up * angle.sin();
                let centre = silhouette.point(height, side) + outwards * radius * DISTANCE;
                let tip = silhouette.point(height, side * TIP_ACROSS);

                let overlap_count = count_overlaps(piece, centre, radius);
                let mut cost = (height - preference.height).abs() + OVERLAP_COST * overlap_count as f32;
                if piece.is_hidden_at(tip) {
                    cost += HIDDEN_TIP_COST;
                }
                if piece.has_neighbours_head_near(centre, HEAD_CLEARANCE * radius) {
                    cost += OTHER_HEAD_COST;
                }
                if fixed_tags.iter().any(|tag| tag.distance(centre) < TAG_CLEARANCE * radius) {
                    cost += ON_TAG_COST;
                }
                if side != preference.side {
                    cost += OTHER_SIDE_COST;
                }

                if cost < lowest_cost {
                    lowest_cost = cost;
                    best = Placement { centre, tail_tip: Some(tip) };
                }
            }
        }
    }
    best
}

/// Returns at how many probed points a badge lies on other pieces, or so near that it could be theirs.
fn count_overlaps(piece: &PieceInView, centre: Vec2, radius: f32) -> usize {
    /// The circles on which the badge is probed, in radii of the badge.
    const PROBE_CIRCLES: [f32; 3] = [0.5, 1.2, 2.0];
    const PROBES_PER_CIRCLE: usize = 8;

    let directions =
        (0..PROBES_PER_CIRCLE).map(|index| Vec2::from_angle(TAU * index as f32 / PROBES_PER_CIRCLE as f32));
    let probes =
        directions.flat_map(|outwards| PROBE_CIRCLES.map(|radii| centre + outwards * radii * radius));
    probes.filter(|&probe| piece.has_neighbour_at(probe)).count()
}

/// Returns what ties a badge to its piece: the piece's outline if it is hidden, and the badge's tail.
fn tie_to_piece(canvas: &Canvas, tile: usize, placement: &Placement, radius: f32, colour: Rgb) -> Vec<Shape> {
    let (Some(piece), Some(tip)) = (PieceInView::on(tile, &canvas.silhouettes), placement.tail_tip) else {
        return Vec::new();
    };
    let mut shapes = piece.outline_if_hidden(colour);
    shapes.push(tail(placement.centre, tip, radius, colour, TAIL_RIM));
    shapes
}

/// A narrow triangle from the centre of a badge of this radius to `tip`.
fn tail(centre: Vec2, tip: Vec2, radius: f32, colour: Rgb, outline: Stroke) -> Shape {
    let half_base = direction(centre, tip).perp() * 0.7 * radius;
    Shape::Polygon {
        corners: vec![centre - half_base, tip, centre + half_base],
        fill: Rgba::opaque(colour),
        outline,
    }
}

/// A text on a coloured background: small beside a piece, and larger on an empty cell.
pub(super) fn tag(context: &MarkContext, cell: Cell, text: &str, background: Rgb) -> Vec<Shape> {
    let canvas = context.canvas;
    let tile = cell.index();
    if context.is_occupied(cell) {
        return tag_on_piece(canvas, tile, text, background);
    }
    let size = (canvas.tile_width(tile) * 0.3).clamp(9.0, 18.0);
    vec![Shape::Tag { centre: canvas.tile_centre(tile), size, text: text.into(), background }]
}

/// A dark tag beside a piece in a tray, with the number of such pieces.
pub(super) fn count(canvas: &Canvas, location: Location, count: u16) -> Vec<Shape> {
    const NEAR_BLACK: Rgb = Rgb::hex(0x1c2228);

    let tiles = canvas.layout.tiles_of(location);
    let shown_tiles = tiles.filter(|&tile| canvas.visibility(tile) > MIN_VISIBILITY_FOR_TEXT);
    shown_tiles.flat_map(|tile| tag_on_piece(canvas, tile, &count.to_string(), NEAR_BLACK)).collect()
}

fn tag_on_piece(canvas: &Canvas, tile: usize, text: &str, background: Rgb) -> Vec<Shape> {
    let size = tag_font_size(canvas, tile);
    let radius = tag_radius(size);
    let placement = place_tag(canvas, tile);
    let centre = placement.centre;

    let mut shapes = tie_to_piece(canvas, tile, &placement, radius, background);
    // Only the tag of a single character is round.
    if text.chars().count() == 1 {
        shapes.push(Shape::Circle { centre, radius, fill: Rgba::opaque(background), outline: RIM });
    }
    shapes.push(Shape::Tag { centre, size, text: text.into(), background });
    shapes
}

/// Returns where the tag of the piece on a tile goes.
pub(super) fn place_tag(canvas: &Canvas, tile: usize) -> Placement {
    place_badge(canvas, tile, tag_radius(tag_font_size(canvas, tile)), RIGHT_OF_HEAD)
}

/// Returns the font size of a tag that belongs to a piece. On a flat board it shares the piece's cell.
fn tag_font_size(canvas: &Canvas, tile: usize) -> f32 {
    let smallest = if canvas.medium == Medium::View3d { 11.0 } else { 7.0 };
    (canvas.tile_width(tile) * 0.24).clamp(smallest, 15.0)
}

/// Returns half the height of a tag.
fn tag_radius(font_size: f32) -> f32 {
    tag_extent(0.0, font_size).y / 2.0
}

/// A warning sign: in the middle of an empty cell, or beside the piece on an occupied one.
pub(super) fn hazard(context: &MarkContext, cell: Cell, colour: Rgb) -> Vec<Shape> {
    /// How far the lower corners of a sign are from its centre, in its radii.
    const SIGN_CORNER_DISTANCE: f32 = 1.3;

    let canvas = context.canvas;
    let mut shapes = Vec::new();
    for tile in canvas.layout.tiles_of(Location::Cell(cell)) {
        let tile_width = canvas.tile_width(tile);
        if context.is_occupied(cell) {
            let radius = (tile_width * 0.16).clamp(MIN_SIGN_RADIUS, 11.0);
            let placement = place_badge(canvas, tile, SIGN_CORNER_DISTANCE * radius, LEFT_OF_HEAD);
            shapes.extend(tie_to_piece(canvas, tile, &placement, radius, colour));
            shapes.extend(warning_sign(placement.centre, radius, colour));
        } else {
            shapes.extend(warning_sign(canvas.tile_centre(tile), tile_width * 0.15, colour));
        }
    }
    shapes
}

/// A triangle with an exclamation mark. It stands upright however the cell lies.
pub(crate) fn warning_sign(centre: Vec2, radius: f32, colour: Rgb) -> Vec<Shape> {
    /// The triangle's corners, in radii from its centre.
    const CORNERS: [Vec2; 3] = [Vec2::new(0.0, -1.05), Vec2::new(1.05, 0.72), Vec2::new(-1.05, 0.72)];
    /// The ends of the exclamation mark's bar, in radii from the centre.
    const BAR: [Vec2; 2] = [Vec2::new(0.0, -0.42), Vec2::new(0.0, 0.14)];
    /// The ends of the short line that makes the exclamation mark's point.
    const POINT: [Vec2; 2] = [Vec2::new(0.0, 0.3), Vec2::new(0.0, 0.5)];

    let radius = radius.max(MIN_SIGN_RADIUS);
    let place = |offset: Vec2| centre + offset * radius;
    let stroke = Stroke::new(radius * 0.2, Rgba::WHITE);
    vec![
        Shape::Polygon { corners: CORNERS.map(place).into(), fill: Rgba::opaque(colour), outline: RIM },
        Shape::Segment { ends: BAR.map(place), stroke },
        Shape::Segment { ends: POINT.map(place), stroke },
    ]
}

/// A white snowflake on a blue disc, beside the piece on a cell.
pub(super) fn snowflake(canvas: &Canvas, cell: Cell) -> Vec<Shape> {
    const BLUE: Rgb = Rgb::hex(0x2a78c2);

    let tile = cell.index();
    let radius = (canvas.tile_width(tile) * 0.19).clamp(4.5, 11.0);
    let placement = place_badge(canvas, tile, radius, RIGHT_OF_FOOT);
    let centre = placement.centre;
    let mut shapes = tie_to_piece(canvas, tile, &placement, radius, BLUE);
    shapes.push(Shape::Circle { centre, radius, fill: Rgba::opaque(BLUE), outline: RIM });

    // Three lines through the centre, at 30°, 90° and 150°, make the six arms.
    let arm_length = 0.72 * radius;
    let stroke = Stroke::new(radius / 6.0, Rgba::WHITE);
    for sixths_of_a_turn in [0.5, 1.5, 2.5] {
        let arm = Vec2::from_angle(sixths_of_a_turn * FRAC_PI_3) * arm_length;
        shapes.push(Shape::Segment { ends: [centre - arm, centre + arm], stroke });
    }
    shapes
}

/// The mark of the piece that has just moved: a frame on a flat board, and a pointer in the 3D view.
///
/// Where the piece is hard to see, it is outlined, and the pointer bears its symbol.
pub(super) fn moved_piece(context: &MarkContext, cell: Cell, colour: Rgb) -> Vec<Shape> {
    /// The pointer bears the piece's symbol if more than this share of the piece is hidden.
    const MAX_HIDDEN_SHARE_WITHOUT_SYMBOL: f32 = 0.5;
    /// In points. The radius of the disc behind the symbol.
    const DISC_RADIUS: f32 = 19.0;
    /// In points. The white ring round that disc sets it off from dark pieces.
    const HALO_WIDTH: f32 = 3.5;
    /// In points.
    const SYMBOL_SIZE: f32 = 29.0;
    const EDGE: Stroke = Stroke::new(1.4, Rgba::with_alpha(Rgb::BLACK, 210));

    let canvas = context.canvas;
    let tile = cell.index();
    let Some(piece) = context.pieces[tile] else {
        return Vec::new();
    };
    if canvas.medium != Medium::View3d {
        return frame(canvas, tile, colour);
    }
    // A piece that is still on its way, or whose level has faded, has no silhouette.
    let Some(in_view) = PieceInView::on(tile, &canvas.silhouettes) else {
        return frame(canvas, tile, colour);
    };

    let up = in_view.silhouette.up;
    let tip = in_view.silhouette.point(1.0, 0.0) + up * 2.0;
    let is_hard_to_see = canvas.layout.is_cube()
        || canvas.is_hidden(tile)
        || in_view.hidden_share() > MAX_HIDDEN_SHARE_WITHOUT_SYMBOL;
    if !is_hard_to_see {
        let length = (canvas.tile_width(tile) * 0.24).clamp(12.0, 18.0);
        let mut shapes = in_view.outline_if_hidden(colour);
        shapes.push(tail(tip + up * length, tip, 0.8 * length, colour, EDGE));
        return shapes;
    }

    let centre = tip + up * 1.8 * DISC_RADIUS;
    let mut shapes = in_view.outline(colour);
    shapes.push(Shape::Circle { centre, radius: DISC_RADIUS + HALO_WIDTH, fill: Rgba::WHITE, outline: EDGE });
    shapes.push(tail(centre, tip, DISC_RADIUS, colour, EDGE));
    shapes.push(Shape::Circle { centre, radius: DISC_RADIUS, fill: Rgba::opaque(colour), outline: EDGE });
    shapes.push(Shape::piece(&canvas.layout.variant, piece, centre, SYMBOL_SIZE, 1.0));
    shapes
}

/// A coloured line along the edge of a tile.
fn frame(canvas: &Canvas, tile: usize, colour: Rgb) -> Vec<Shape> {
    const WIDTH: f32 = 1.6;

    let corners = canvas.tile_corners(tile, 1.0);

    vec![
        Shape::hollow_polygon(corners.clone(), shadow_stroke(WIDTH)),
        Shape::hollow_polygon(corners, Stroke::new(WIDTH, Rgba::opaque(colour))),
    ]
}
