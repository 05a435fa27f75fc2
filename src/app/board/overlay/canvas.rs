//! Drawing on the screen at the places of a board's cells: spots, rings, routes and tags.

use std::f32::consts::TAU;

use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{self, Color32, Painter, Pos2, Shape, Stroke};

use crate::app::board::camera::ProjectedBoard;
use crate::app::widgets::{bold, colour};
use crate::diagram::{arrow, cube_faces};
use crate::layout::{Layout, Location, ViewProjection, Waypoint};
use crate::models::Rgb;
use crate::rules::{Cell, RouteSegment};

pub(crate) const SHADE: Color32 = Color32::from_black_alpha(150);

pub(crate) struct Canvas<'a> {
    pub painter: &'a Painter,
    pub layout: &'a Layout,
    pub projection: &'a ViewProjection,
    /// Knows what a curved board hides. The diagram has none.
    pub projected: Option<&'a ProjectedBoard>,
    /// Where the lens's origin falls, and the points for each of its pixels.
    pub origin: Pos2,
    pub scale: f32,
    /// Circles that cover the pieces, each with its radius. Long lines pass behind them.
    pub bodies: Vec<(Pos2, f32)>,
}

impl Canvas<'_> {
    pub(crate) fn place(&self, seen: Vec2) -> Pos2 {
        self.origin + egui::vec2(seen.x, seen.y) * self.scale
    }

    pub(crate) fn at(&self, point: Vec3) -> Pos2 {
        self.place(self.projection.project(point))
    }

    pub(crate) fn centre(&self, tile: usize) -> Pos2 {
        self.at(self.layout.poses[tile].centre)
    }

    /// The width of a cell there, in points.
    pub(crate) fn unit(&self, tile: usize) -> f32 {
        let plate = &self.layout.plates[self.layout.tiles[tile].plate];
        self.projection.magnification(self.layout.poses[tile].centre) * plate.scale * self.scale
    }

    pub(crate) fn presence(&self, tile: usize) -> f32 {
        1.0 - self.layout.plates[self.layout.tiles[tile].plate].fade
    }

    pub(crate) fn is_hidden(&self, tile: usize) -> bool {
        self.projected.is_some_and(|projected| projected.tiles[tile].hidden)
    }

    /// Whether the edge of a close-up leaves whole a short label of this size.
    pub(crate) fn has_room(&self, at: Pos2, size: f32) -> bool {
        self.painter.clip_rect().shrink(0.7 * size).contains(at)
    }

    pub(crate) fn outline(&self, tile: usize, size: f32) -> Vec<Pos2> {
        let pose = &self.layout.poses[tile];
        pose.outline.iter().map(|&point| self.at(pose.centre.lerp(point, size))).collect()
    }

    /// A regular figure that lies on the tile, but is never seen quite edge-on.
    fn figure(&self, tile: usize, radius: f32, sides: usize) -> Vec<Pos2> {
        let normal = self.projection.rotation.inverse() * self.layout.poses[tile].normal;
        let up = Vec2::new(normal.x, -normal.y).normalize_or(Vec2::NEG_Y);
        let (centre, radius) = (self.centre(tile), (radius * self.unit(tile)).max(3.0));
        let corner = |side: usize| {
            let at = Vec2::from_angle(TAU * side as f32 / sides as f32) * radius;
            let at = up.perp() * at.x - up * at.y * normal.z.abs().max(0.68);
            centre + egui::vec2(at.x, at.y)
        };
        (0..sides).map(corner).collect()
    }

    /// Hollow on the far side of a surface.
    pub(crate) fn dot(&self, cell: Cell, rgb: Rgb, radius: f32, sides: usize) {
        for tile in self.layout.tiles_of(Location::Cell(cell)) {
            let (points, strength) = (self.figure(tile, radius, sides), self.presence(tile).max(0.25));
            let rim = Stroke::new(1.0, Color32::from_white_alpha(190).gamma_multiply(strength));
            if self.is_hidden(tile) {
                self.painter.add(Shape::closed_line(points.clone(), Stroke::new(3.6, rim.color)));
                self.painter.add(Shape::closed_line(points, Stroke::new(1.8, colour(rgb))));
            } else {
                self.painter.add(Shape::convex_polygon(points, colour(rgb).gamma_multiply(strength), rim));
            }
        }
    }

    pub(crate) fn ring(&self, cell: Cell, rgb: Rgb) {
        for tile in self.layout.tiles_of(Location::Cell(cell)) {
            let (width, strength) =
                ((self.unit(tile) * 0.075).clamp(2.4, 6.0), self.presence(tile).max(0.25));
            for (width, ink) in [(width + 1.6, SHADE), (width, colour(rgb))] {
                let stroke = Stroke::new(width, ink.gamma_multiply(strength));
                self.painter.add(Shape::closed_line(self.figure(tile, 0.45, 28), stroke));
            }
        }
    }

    /// The space above a cell, as the three faces of a glass cube that can be seen.
    pub(crate) fn cube(&self, cell: Cell, rgb: Rgb) {
        const HALF: f32 = 0.44;
        let centre = self.layout.poses[cell.index()].centre + Vec3::Y * HALF;
        for [normal, a, b] in
            cube_faces().into_iter().filter(|face| face[0].dot(self.projection.eye - centre) > 1.5 * HALF)
        {
            let corners =
                [a + b, a - b, -a - b, b - a].map(|corner| self.at(centre + (normal + corner) * HALF));
            let fill = colour(rgb).gamma_multiply(0.16 + 0.14 * normal.y.abs() + 0.06 * normal.x.abs());
            self.painter.add(Shape::convex_polygon(corners.into(), fill, Stroke::NONE));
            self.painter.extend((0..4).map(|side| {
                Shape::line_segment([corners[side], corners[(side + 1) % 4]], Stroke::new(1.2, colour(rgb)))
            }));
        }
    }

    /// A warning sign, which stands upright however the cell lies.
    pub(crate) fn triangle(&self, centre: Pos2, radius: f32, rgb: Rgb) {
        let corners =
            [[0.0, -1.05], [1.05, 0.72], [-1.05, 0.72]].map(|at| centre + egui::Vec2::from(at) * radius);
        self.painter.add(Shape::convex_polygon(
            corners.into(),
            colour(rgb),
            Stroke::new(1.2, Color32::WHITE),
        ));
        let (ink, down) = (Stroke::new(radius * 0.2, Color32::WHITE), egui::Vec2::DOWN * radius);
        self.painter.extend(
            [[-0.42, 0.14], [0.3, 0.5]]
                .map(|ends| Shape::line_segment(ends.map(|end| centre + down * end), ink)),
        );
    }

    pub(crate) fn cross(&self, cell: Cell, rgb: Rgb) {
        let corners = self.figure(cell.index(), 0.26, 8);
        let width = (self.unit(cell.index()) * 0.05).clamp(2.8, 6.0);
        for stroke in
            [Stroke::new(width + 2.2, Color32::from_white_alpha(170)), Stroke::new(width, colour(rgb))]
        {
            self.painter
                .extend([1, 3].map(|end| Shape::line_segment([corners[end], corners[end + 4]], stroke)));
        }
    }

    pub(crate) fn arrow(&self, from: Cell, to: Cell, rgb: Rgb, weight: f32) {
        let [start, end] =
            [from, to].map(|cell| self.projection.project(self.layout.poses[cell.index()].centre));
        let unit = (self.unit(to.index()).max(32.0) / self.scale) * (0.55 + 0.45 * weight);
        for part in arrow(start, end, unit) {
            let points = part.into_iter().map(|at| self.place(at)).collect();
            self.painter.add(Shape::convex_polygon(
                points,
                colour(rgb).gamma_multiply(0.65 + 0.27 * weight),
                Stroke::NONE,
            ));
        }
    }

    /// Dashed where it is behind a surface, and broken where it crosses a cut.
    pub(crate) fn route(&self, route: &[RouteSegment], rgb: Rgb) {
        const WIDTH: f32 = 2.8;
        let is_hidden = |point: &Waypoint| self.is_hidden(point.tile);
        let points = self.layout.waypoints(route);
        for stretch in points.chunk_by(|_, next| !next.jump) {
            let mut first = 0;
            for part in stretch.chunk_by(|a, b| is_hidden(a) == is_hidden(b)) {
                let joined = &stretch[first.max(1) - 1..first + part.len()];
                first += part.len();
                let line: Vec<_> = joined.iter().map(|point| self.at(point.point.lifted(0.03))).collect();
                let strength = joined.iter().map(|point| self.presence(point.tile)).fold(0.3, f32::max);
                let stroke = Stroke::new(WIDTH, colour(rgb).gamma_multiply(strength));
                if is_hidden(&part[0]) {
                    self.painter.extend(Shape::dashed_line(&line, stroke, 4.0, 4.0));
                } else {
                    self.painter.add(Shape::line(
                        line.clone(),
                        Stroke::new(WIDTH + 1.6, SHADE.gamma_multiply(strength * strength * 0.8)),
                    ));
                    self.painter.add(Shape::line(line, stroke));
                }
            }
        }
    }

    /// A text on a small plate of its own, so that it reads on anything.
    pub(crate) fn tag(&self, at: Pos2, text: &str, size: f32, ground: Rgb) {
        let galley = self.painter.layout_no_wrap(text.into(), bold(size.round()), colour(ground.ink()));
        let plate = egui::Rect::from_center_size(
            at,
            egui::vec2((galley.size().x + size * 0.5).max(size * 1.35), size * 1.35),
        );
        self.painter.rect_filled(plate, size, colour(ground));
        self.painter.galley(at - galley.size() / 2.0, galley, Color32::WHITE);
    }

    pub(crate) fn corner(&self, tile: usize) -> Pos2 {
        let offset = if self.projected.is_some() { egui::vec2(0.38, 0.26) } else { egui::vec2(0.42, 0.4) };
        self.centre(tile) + offset * self.unit(tile)
    }

    /// Beside the foot of a piece, where it hides little.
    pub(crate) fn corner_tag(&self, tile: usize, text: &str, ground: Rgb) {
        self.tag(self.corner(tile), text, (self.unit(tile) * 0.26).clamp(8.0, 14.0), ground);
    }
}
