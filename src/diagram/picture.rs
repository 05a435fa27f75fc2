//! Flat pictures of a board, as lists of shapes that the window and the SVG export both draw.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::layout::{
    Arrangement, Beyond, FRAME, Layout, Location, Orbit, PlateState, Pose, Tile, ViewProjection, bases,
    is_sheet,
};
use crate::models::{Backdrop, Bar, Facet, Layer, Palette, Rgb, facets, stand};
use crate::notation::Style;
use crate::rules::{Cell, LevelLabels, Piece, PlateId, Platforms, Player, Variant};

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// Convex.
    Area {
        corners: Vec<Vec2>,
        colour: Rgb,
    },
    Text {
        at: Vec2,
        size: f32,
        text: String,
        colour: Rgb,
    },
    Piece {
        at: Vec2,
        size: f32,
        piece: Piece,
        opacity: f32,
    },
}

/// A layout seen through a lens.
#[derive(Clone)]
pub(crate) struct Picture {
    pub layout: Layout,
    pub projection: ViewProjection,
}

impl Picture {
    /// The diagram from straight above, with `seat` at the bottom, filling `size` from the origin.
    pub(crate) fn plan(variant: &Arc<Variant>, seat: Player, size: Vec2) -> Picture {
        let plan =
            Arrangement { for_black: seat == Player::Black, ..Arrangement::plan(variant, size.x / size.y) };
        let layout = Layout::new(variant, plan);
        let yaw = if is_sheet(variant) || seat != Player::Red { layout.seat(seat).yaw } else { 0.0 };
        let projection = ViewProjection::framing(
            &layout.outline_from_above(yaw),
            Orbit { yaw, pitch: FRAC_PI_2 },
            size / 2.0,
            size,
        );
        Picture { layout, projection }
    }

    pub(crate) fn with_platforms(mut self, platforms: Platforms, offered: &[PlateId]) -> Picture {
        let arrangement = self.layout.arrangement.clone();
        self.layout.arrange(Arrangement { platforms, offered: offered.into(), ..arrangement });
        self
    }

    /// The board in perspective from White's seat.
    pub(crate) fn perspective(layout: Layout, size: Vec2) -> Picture {
        let projection =
            ViewProjection::framing(&layout.hull(None), layout.seat(Player::White), size / 2.0, size);
        Picture { layout, projection }
    }

    pub(crate) fn centre(&self, tile: usize) -> Vec2 {
        self.projection.project(self.layout.poses[tile].centre)
    }

    /// The width of a cell.
    pub(crate) fn unit(&self) -> f32 {
        self.projection.focal / self.projection.distance
    }

    pub(crate) fn corners(&self, tile: usize, low: Vec2, high: Vec2) -> Vec<Vec2> {
        let corners = [low, Vec2::new(low.x, high.y), high, Vec2::new(high.x, low.y)];
        corners.map(|at| self.projection.project(self.layout.point(tile, at).position)).into()
    }

    fn area(&self, facet: &Facet) -> Shape {
        Shape::Area { corners: self.corners(facet.tile, facet.low, facet.high), colour: facet.colour }
    }

    /// Cells, frames and names.
    pub(crate) fn board(
        &self,
        palette: &Palette,
        style: Style,
        paint: impl Fn(Cell) -> Option<Rgb>,
    ) -> Vec<Shape> {
        let (layout, unit) = (&self.layout, self.unit());
        let mut shapes: Vec<_> =
            facets(layout, palette, paint).iter().map(|facet| self.area(facet)).collect();
        let mut write = |position: Vec3, size: f32, text: String, on: Rgb| {
            shapes.push(Shape::Text { at: self.projection.project(position), size, text, colour: on.ink() });
        };
        // From straight above, the viewer's side is the bottom of the picture.
        let towards = self.projection.rotation * Vec3::NEG_Y;
        for label in layout.coordinates(towards) {
            write(label.position, unit * FRAME * 0.98, label.text, palette.frame_of(layout, label.plate));
        }
        let bases = bases(&layout.variant);
        for (plate, position) in layout.badges(towards) {
            let size = if bases[plate] == plate { 0.55 } else { 0.44 };
            write(position, unit * size, plate_name(layout, plate, style), palette.ground);
        }
        for (tile, pose) in layout.tiles.iter().zip(&layout.poses).filter(|(tile, _)| tile.ghost) {
            let name = tile.location.cell().map(|cell| layout.variant.board.square_name(cell));
            write(pose.centre, unit * 0.38, name.unwrap_or_default(), palette.ground);
        }
        shapes
    }

    /// Where moves end with a transfer, each has a faint twin on the cell that it closes.
    pub(crate) fn pieces(&self, piece_at: impl Fn(Location) -> Option<Piece>) -> Vec<Shape> {
        let piece = |(index, tile): (usize, &Tile)| {
            let twin = || piece_at(Location::Cell(self.layout.variant.transfer(tile.location.cell()?)?));
            let (piece, size, opacity) = match piece_at(tile.location) {
                Some(piece) if tile.ghost => (piece, 0.8, 0.6),
                Some(piece) => (piece, 0.96, 1.0),
                None => (twin()?, 0.62, 0.42),
            };
            Some(Shape::Piece { at: self.centre(index), size: self.unit() * size, piece, opacity })
        };
        self.layout.tiles.iter().enumerate().filter_map(piece).collect()
    }

    /// The symbols of the pieces on some tiles, upright, each with its depth.
    fn standing(&self, piece_on: impl Fn(usize) -> Option<Piece>) -> Vec<(f32, Shape)> {
        let symbol = |(tile, pose): (usize, &Pose)| {
            let (piece, projection) = (piece_on(tile).filter(|_| pose.scale > 0.0)?, &self.projection);
            let middle = pose.centre + pose.normal * pose.scale * 0.45;
            let size = projection.magnification(middle) * pose.scale * 1.05;
            let nearer = if pose.normal.dot(projection.towards()) > 0.0 { 1.2 } else { 0.0 };
            Some((
                projection.depth(middle) - nearer,
                Shape::Piece { at: projection.project(middle), size, piece, opacity: 1.0 },
            ))
        };
        self.layout.poses.iter().enumerate().filter_map(symbol).collect()
    }

    /// A bar as it is seen, shaded from its left to its right.
    fn bar(&self, bar: &Bar) -> [Shape; 2] {
        let [from, to] = [bar.from, bar.to].map(|end| self.projection.project(end));
        let half =
            (to - from).perp().normalize_or_zero() * (bar.half_size.min_element() * self.unit()).max(0.45);
        [(-half, bar.colour), (Vec2::ZERO, bar.colour.mix(Rgb::BLACK, 0.35))].map(|(side, colour)| {
            Shape::Area { corners: vec![from + side, to + side, to + half, from + half], colour }
        })
    }

    /// The set with its stand and its pieces, level by level from the bottom.
    pub(crate) fn whole_set(&self, piece_at: impl Fn(Location) -> Option<Piece>) -> Vec<Shape> {
        let (layout, set) = (&self.layout, self.layout.arrangement.chess_set);
        let palette = set.palette(&layout.variant, Backdrop::DARK.glow);
        if layout.is_curved() {
            return self.scene(&palette, |_| None, piece_at);
        }
        let (facets, mut shapes) = (facets(layout, &palette, |_| None), Vec::new());
        let rims = || layout.borders.iter().filter(|border| border.beyond == Beyond::Rim);
        // The thirds of a flat board lie at one height.
        let level = |tile: usize| if is_sheet(&layout.variant) { 0 } else { layout.tiles[tile].plate };
        for plate in layout.plates_from_below() {
            let [under, over] = stand(layout, plate);
            shapes.extend(under.iter().flat_map(|bar| self.bar(bar)));
            for &rim in rims()
                .filter(|rim| level(rim.tile) == plate && layout.plates[plate].state != PlateState::Vacant)
            {
                let [a, b] = layout
                    .rim_span(rim)
                    .map(|along| layout.point(rim.tile, rim.at(along, layout.margin())).position);
                let down = Vec3::NEG_Y * set.thickness;
                shapes.push(Shape::Area {
                    corners: [a, b, b + down, a + down].map(|at| self.projection.project(at)).into(),
                    colour: palette.darkest_of(layout, plate).unwrap_or(set.edge),
                });
            }
            shapes.extend(
                facets.iter().filter(|facet| level(facet.tile) == plate).map(|facet| self.area(facet)),
            );
            shapes.extend(over.iter().flat_map(|bar| self.bar(bar)));
            let mut pieces =
                self.standing(|tile| piece_at(layout.tiles[tile].location).filter(|_| level(tile) == plate));
            pieces.sort_by(|a, b| b.0.total_cmp(&a.0));
            shapes.extend(pieces.into_iter().map(|(_, shape)| shape));
        }

        shapes
    }

    /// Cells and standing pieces, from the back to the front.
    pub(crate) fn scene(
        &self,
        palette: &Palette,
        paint: impl Fn(Cell) -> Option<Rgb>,
        piece_at: impl Fn(Location) -> Option<Piece>,
    ) -> Vec<Shape> {
        let (layout, projection) = (&self.layout, &self.projection);
        let mut shapes = Vec::new();
        for facet in facets(layout, palette, paint) {
            let parts = if layout.is_curved() { 2 } else { 1 };
            let size = (facet.high - facet.low) / parts as f32;
            for index in 0..parts * parts {
                let low = facet.low + size * Vec2::new((index % parts) as f32, (index / parts) as f32);
                let middle = layout.point(facet.tile, low + size / 2.0);
                let facing = middle.normal.dot(projection.towards());
                let shadow = if !layout.is_curved() {
                    0.0
                } else if facing < 0.0 {
                    0.6
                } else {
                    0.45 * (1.0 - facing)
                };
                let part =
                    Facet { low, high: low + size, colour: facet.colour.mix(Rgb::BLACK, shadow), ..facet };
                let nearer = if facet.layer == Layer::Band { 0.6 } else { 0.0 };
                shapes.push((projection.depth(middle.position) - nearer, self.area(&part)));
            }
        }
        shapes.extend(self.standing(|tile| piece_at(layout.tiles[tile].location)));
        shapes.sort_by(|a, b| b.0.total_cmp(&a.0));
        shapes.into_iter().map(|(_, shape)| shape).collect()
    }
}

/// A plate's own name, or else its level's label, with its stack's number on a board of four axes.
pub(crate) fn plate_name(layout: &Layout, plate: usize, style: Style) -> String {
    let board = &layout.variant.board;
    if board.has_plates() {
        return board.plate(PlateId(plate as u8)).name.clone();
    }
    let labels = if style.latin_levels { LevelLabels::Latin } else { board.level_labels() };
    let level = if board.levels() > 1 { labels.label(plate % board.levels()) } else { String::new() };
    if board.axes() > 3 { format!("{level} {}", plate / board.levels() + 1) } else { level }
}

/// The outline of an arrow between two cells' middles, as a shaft and a head.
pub(crate) fn arrow(from: Vec2, to: Vec2, unit: f32) -> [Vec<Vec2>; 2] {
    let along = (to - from).normalize_or_zero() * unit.min(from.distance(to));
    let (start, neck, tip) = (from + along * 0.25, to - along * 0.5, to - along * 0.08);
    let [shaft, head] = [0.075, 0.24].map(|half| along.perp() * half);
    [vec![start - shaft, neck - shaft, neck + shaft, start + shaft], vec![neck - head, tip, neck + head]]
}

/// A ghost cell shows its name or its piece; both would blur each other.
pub(crate) fn is_under_a_piece(place: Vec2, pieces: &[Shape]) -> bool {
    pieces.iter().any(|piece| matches!(piece, Shape::Piece { at, .. } if *at == place))
}
