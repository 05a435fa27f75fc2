//! Marks drawn over a board, in the 3D view and the diagram alike. Nothing can hide them.

use std::collections::HashSet;
use std::f32::consts::TAU;

use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{self, Color32, Painter, Pos2, Shape, Stroke};

use super::lettering::Lettering;
use super::theme::{bold, colour};
use crate::app::input::Pointing;
use crate::app::scene::{Mark, Remarks, Scene};
use crate::app::view::Screen;
use crate::art::picture::arrow;
use crate::art::{Rgb, Signals};
use crate::layout::{Layout, Lens, Spot, Waypoint, is_sheet};
use crate::rules::{Cell, Drawing, Leg};

const SHADE: Color32 = Color32::from_black_alpha(150);

pub(super) struct Canvas<'a> {
    pub painter: &'a Painter,
    pub layout: &'a Layout,
    pub lens: &'a Lens,
    /// Knows what a curved board hides. The diagram has none.
    pub screen: Option<&'a Screen>,
    /// Where the lens's origin falls, and the points for each of its pixels.
    pub origin: Pos2,
    pub scale: f32,
}

impl Canvas<'_> {
    pub(super) fn place(&self, seen: Vec2) -> Pos2 {
        self.origin + egui::vec2(seen.x, seen.y) * self.scale
    }

    pub(super) fn at(&self, point: Vec3) -> Pos2 {
        self.place(self.lens.project(point))
    }

    pub(super) fn centre(&self, tile: usize) -> Pos2 {
        self.at(self.layout.poses[tile].centre)
    }

    /// The width of a cell there, in points.
    pub(super) fn unit(&self, tile: usize) -> f32 {
        self.lens.magnification(self.layout.poses[tile].centre) * self.scale
    }

    pub(super) fn presence(&self, tile: usize) -> f32 {
        1.0 - self.layout.plates[self.layout.tiles[tile].plate].fade
    }

    fn is_hidden(&self, tile: usize) -> bool {
        self.screen.is_some_and(|screen| screen.tiles[tile].hidden)
    }

    pub(super) fn outline(&self, tile: usize, size: f32) -> Vec<Pos2> {
        let pose = &self.layout.poses[tile];
        pose.outline.iter().map(|&point| self.at(pose.centre.lerp(point, size))).collect()
    }

    /// A regular figure that lies on the tile, but is never seen quite edge-on.
    fn figure(&self, tile: usize, radius: f32, sides: usize) -> Vec<Pos2> {
        let normal = self.lens.rotation.inverse() * self.layout.poses[tile].normal;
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
    fn spot(&self, cell: Cell, rgb: Rgb, radius: f32, sides: usize) {
        for tile in self.layout.tiles_of(Spot::Cell(cell)) {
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

    fn ring(&self, cell: Cell, rgb: Rgb) {
        for tile in self.layout.tiles_of(Spot::Cell(cell)) {
            let stroke = Stroke::new(
                (self.unit(tile) * 0.075).max(2.0),
                colour(rgb).gamma_multiply(self.presence(tile).max(0.25)),
            );
            self.painter.add(Shape::closed_line(self.figure(tile, 0.45, 28), stroke));
        }
    }

    fn cross(&self, cell: Cell, rgb: Rgb) {
        let corners = self.figure(cell.index(), 0.26, 8);
        for stroke in [Stroke::new(5.0, Color32::from_white_alpha(170)), Stroke::new(2.8, colour(rgb))] {
            self.painter
                .extend([1, 3].map(|end| Shape::line_segment([corners[end], corners[end + 4]], stroke)));
        }
    }

    pub(super) fn arrow(&self, from: Cell, to: Cell, rgb: Rgb, weight: f32) {
        let [start, end] = [from, to].map(|cell| self.lens.project(self.layout.poses[cell.index()].centre));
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
    fn route(&self, route: &[Leg], rgb: Rgb, width: f32, strength: f32) {
        let is_hidden = |point: &Waypoint| self.is_hidden(point.tile);
        let points = self.layout.waypoints(route);
        for stretch in points.chunk_by(|_, next| !next.jump) {
            let mut first = 0;
            for part in stretch.chunk_by(|a, b| is_hidden(a) == is_hidden(b)) {
                let joined = &stretch[first.max(1) - 1..first + part.len()];
                first += part.len();
                let line: Vec<_> = joined.iter().map(|point| self.at(point.point.lifted(0.03))).collect();
                let strength =
                    strength * joined.iter().map(|point| self.presence(point.tile)).fold(0.3, f32::max);
                let stroke = Stroke::new(width, colour(rgb).gamma_multiply(strength));
                if is_hidden(&part[0]) {
                    self.painter.extend(Shape::dashed_line(&line, stroke, 4.0, 4.0));
                } else {
                    self.painter.add(Shape::line(
                        line.clone(),
                        Stroke::new(width + 1.6, SHADE.gamma_multiply(strength * strength * 0.8)),
                    ));
                    self.painter.add(Shape::line(line, stroke));
                }
            }
        }
    }

    /// A text on a small plate of its own, so that it reads on anything.
    pub(super) fn tag(&self, at: Pos2, text: &str, size: f32, ground: Rgb) {
        let galley = self.painter.layout_no_wrap(text.into(), bold(size.round()), colour(ground.ink()));
        let plate = egui::Rect::from_center_size(
            at,
            egui::vec2((galley.size().x + size * 0.5).max(size * 1.35), size * 1.35),
        );
        self.painter.rect_filled(plate, size, colour(ground));
        self.painter.galley(at - galley.size() / 2.0, galley, Color32::WHITE);
    }

    /// Beside the foot of a piece, where it hides little.
    fn corner_tag(&self, tile: usize, text: &str, ground: Rgb) {
        let offset = if self.screen.is_some() { egui::vec2(0.38, 0.26) } else { egui::vec2(0.42, 0.4) };
        self.tag(
            self.centre(tile) + offset * self.unit(tile),
            text,
            (self.unit(tile) * 0.26).clamp(8.0, 14.0),
            ground,
        );
    }

    fn mark<'m>(&self, mark: &'m Mark, scene: &Scene, lettering: &mut Lettering<'m>) {
        match *mark {
            Mark::Dot(cell, rgb) => self.spot(cell, rgb, 0.17, 16),
            Mark::Diamond(cell, rgb) => self.spot(cell, rgb, 0.31, 4),
            Mark::Ring(cell, rgb) => self.ring(cell, rgb),
            Mark::Cross(cell, rgb) => self.cross(cell, rgb),
            Mark::Route(ref route, rgb) => self.route(route, rgb, 2.6, 1.0),
            Mark::Line(from, to, rgb) if self.screen.is_some() => {
                self.painter.line_segment(
                    [from, to].map(|cell| self.centre(cell.index())),
                    Stroke::new(2.4, colour(rgb)),
                );
            }
            Mark::Line(..) => {}
            Mark::Arrow(from, to, rgb, weight) => self.arrow(from, to, rgb, weight),
            Mark::Tag(cell, ref text, rgb) if scene.pieces[cell.index()].is_some() => {
                self.corner_tag(cell.index(), text, rgb)
            }
            Mark::Tag(cell, ref text, rgb) => {
                self.tag(
                    self.centre(cell.index()),
                    text,
                    (self.unit(cell.index()) * 0.3).clamp(9.0, 18.0),
                    rgb,
                );
            }
            Mark::Label(cell, ref text) => {
                let (tile, size) = (cell.index(), (self.unit(cell.index()) * 0.4).min(20.0).round());
                // In a tight cube they would be written over each other.
                let is_crowded = self.layout.arrangement.spread < 0.6 && !is_sheet(&self.layout.variant);
                if size >= 8.0 && !is_crowded && self.presence(tile) > 0.5 && !self.is_hidden(tile) {
                    lettering.write(self.centre(tile), text, size, true, colour(Rgb::WHITE.ink()));
                }
            }
        }
    }

    fn drawing(&self, drawing: &Drawing) {
        match drawing.from == drawing.to {
            true => self.ring(drawing.to, Rgb::brush(drawing.brush)),
            false => self.arrow(drawing.from, drawing.to, Rgb::brush(drawing.brush), 1.0),
        }
    }

    /// The hovered cell's file and rank on every other level.
    fn column(&self, cell: Cell) {
        let board = &self.layout.variant.board;
        let per_level = board.files() * board.ranks();
        for tile in (cell.index() % per_level..board.cell_count())
            .step_by(per_level)
            .filter(|&tile| tile != cell.index())
        {
            for (width, ink) in [(3.4, SHADE), (1.6, Color32::from_rgb(255, 240, 170))] {
                let stroke = Stroke::new(width, ink.gamma_multiply(self.presence(tile)));
                self.painter.add(Shape::closed_line(
                    self.outline(tile, 0.9).into_iter().step_by(2).collect(),
                    stroke,
                ));
            }
        }
    }

    /// Between two rows of levels that lie side by side, a line would say nothing of its direction.
    fn lies_true(&self, from: Cell, to: Cell) -> bool {
        let [from, to] =
            [from, to].map(|cell| self.layout.plates[self.layout.tiles[cell.index()].plate].rest.z);
        self.layout.arrangement.spread < 2.5 || (from - to).abs() < 0.5
    }

    /// The lines along which the selected piece leaves its level, each stretch once.
    fn rays(&self, scene: &Scene, signals: Signals) {
        let board = &scene.variant.board;
        let mut drawn = HashSet::new();
        for leg in scene.targets.iter().flat_map(|target| &target.route) {
            let is_plain =
                self.lies_true(leg.from, leg.to) && (!board.same_level(leg.from, leg.to) || scene.lattice);
            if is_plain && drawn.insert((leg.from, leg.to)) {
                self.route(&[*leg], signals.route, 1.6, 0.75);
            }
        }
    }

    pub(super) fn annotate(&self, scene: &Scene, remarks: &Remarks, pointing: &Pointing, signals: Signals) {
        let hover = pointing.hover();
        if let Some(cell) = hover.and_then(Spot::cell).filter(|_| !is_sheet(&scene.variant)) {
            self.column(cell);
        }
        if self.screen.is_some() {
            self.rays(scene, signals);
        }
        scene.checks.iter().for_each(|route| self.route(route, signals.danger, 2.6, 0.95));
        if let Some(target) = hover.and_then(|spot| scene.target(spot)) {
            self.route(&target.route, signals.route, 3.2, 1.0);
        }
        let mut lettering = Lettering::new(self.painter);
        for mark in scene.marks.iter().chain(&remarks.hover.marks).chain(&remarks.advice) {
            self.mark(mark, scene, &mut lettering);
        }
        lettering.finish();
        for target in &scene.targets {
            match target.capture {
                // In space the ring lies under its piece, unless that cannot be seen.
                true if self.screen.is_some() && !self.is_hidden(target.cell.index()) => {}
                true => self.ring(target.cell, signals.target),
                false => self.spot(
                    target.cell,
                    signals.target,
                    if hover == Some(Spot::Cell(target.cell)) { 0.25 } else { 0.17 },
                    16,
                ),
            }
        }
        scene.drawings.iter().chain(&pointing.sketch).for_each(|drawing| self.drawing(drawing));
        for &(owner, kind, count) in scene.reserves.iter().filter(|held| held.2 > 1) {
            for tile in
                self.layout.tiles_of(Spot::Reserve(owner, kind)).filter(|&tile| self.presence(tile) > 0.5)
            {
                self.corner_tag(tile, &count.to_string(), Rgb::hex(0x1c2228));
            }
        }
        for tile in pointing.cursor.into_iter().flat_map(|spot| self.layout.tiles_of(spot)) {
            for stroke in [Stroke::new(5.0, SHADE), Stroke::new(2.5, Color32::WHITE)] {
                self.painter.add(Shape::closed_line(self.outline(tile, 1.0), stroke));
            }
        }
    }
}
