//! Marks drawn over a board, in the 3D view and the diagram alike. Nothing can hide them.

use bevy_egui::egui::{Color32, Shape, Stroke, vec2};

use super::canvas::{Canvas, SHADE};
use crate::app::board::marks::Marks;
use crate::app::board::state::BoardState;
use crate::app::widgets::{TextBatch, colour};
use crate::diagram::Mark;
use crate::layout::{Location, Spread};
use crate::models::Rgb;
use crate::rules::Cell;

impl Canvas<'_> {
    fn mark<'m>(
        &self,
        mark: &'m Mark,
        state: &BoardState,
        level_names: &[String],
        batch: &mut TextBatch<'m>,
    ) {
        match *mark {
            Mark::Tint(..) | Mark::Disc(..) | Mark::Glow(..) => {}
            // In space the ring lies under its piece, unless that cannot be seen.
            Mark::Capture(cell, _) if self.projected.is_some() && !self.is_hidden(cell.index()) => {}
            // Between levels that lie side by side, a line would say nothing of its direction.
            Mark::Guide(leg, rgb) if self.projected.is_some() && self.layout.arrangement.spread < 2.5 => {
                self.guide(leg, rgb)
            }
            Mark::Outline(_) if self.projected.is_some() => {}
            Mark::Outline(cell) => {
                let corners: Vec<_> = self.outline(cell.index(), 0.9).into_iter().step_by(2).collect();
                for (width, ink) in [(3.4, SHADE), (1.6, Color32::WHITE)] {
                    let stroke = Stroke::new(width, ink.gamma_multiply(self.presence(cell.index())));
                    self.painter.add(Shape::closed_line(corners.clone(), stroke));
                }
            }
            Mark::Cursor(location) => {
                for tile in self.layout.tiles_of(location) {
                    let strokes = [Stroke::new(5.0, SHADE), Stroke::new(2.5, Color32::WHITE)];
                    self.painter
                        .extend(strokes.map(|stroke| Shape::closed_line(self.outline(tile, 1.0), stroke)));
                }
            }
            Mark::Count(location, count) => {
                for tile in self.layout.tiles_of(location).filter(|&tile| self.presence(tile) > 0.5) {
                    self.corner_tag(tile, &count.to_string(), Rgb::hex(0x1c2228));
                }
            }
            Mark::Dot(cell, rgb) | Mark::LargeDot(cell, rgb) if self.names_levels(cell, state) => {
                self.level_target(
                    cell,
                    rgb,
                    if matches!(mark, Mark::Dot(..)) { 1.0 } else { 1.35 },
                    level_names,
                );
            }
            Mark::Hazard(cell, rgb) => {
                for tile in self.layout.tiles_of(Location::Cell(cell)) {
                    let (unit, is_shared) = (
                        self.unit(tile),
                        self.names_levels(cell, state) || state.pieces[cell.index()].is_some(),
                    );
                    if self.names_levels(cell, state) && state.pieces[cell.index()].is_none() {
                        self.level_target(cell, rgb, 1.0, level_names);
                    }
                    let aside = if is_shared {
                        vec2(if self.layout.is_cube() { 0.2 } else { 0.3 }, 0.08) * unit
                    } else {
                        vec2(0.0, 0.0)
                    };
                    self.triangle(
                        self.centre(tile) + aside,
                        (unit * if is_shared { 0.12 } else { 0.15 }).max(5.5),
                        rgb,
                    );
                }
            }
            Mark::Frost(cell) => {
                let (middle, radius) =
                    (self.corner(cell.index()), (self.unit(cell.index()) * 0.19).clamp(4.5, 11.0));
                self.painter.circle(
                    middle,
                    radius,
                    colour(Rgb::hex(0x2a78c2)),
                    Stroke::new(1.0, Color32::WHITE),
                );
                for ends in Mark::snowflake(0.72 * radius) {
                    self.painter.line_segment(
                        ends.map(|end| middle + vec2(end.x, end.y)),
                        Stroke::new(radius / 6.0, Color32::WHITE),
                    );
                }
            }
            Mark::Trail(ref route, rgb) => self.trail(route, rgb),
            Mark::Attack(ref route, rgb) => self.attack(route, rgb),
            Mark::LargeDot(cell, rgb) => self.dot(cell, rgb, 0.25, 16),
            Mark::Dot(cell, rgb) => self.dot(cell, rgb, 0.17, 16),
            Mark::Diamond(cell, rgb) => self.dot(cell, rgb, 0.31, 4),
            Mark::Ring(cell, rgb) | Mark::Capture(cell, rgb) => self.ring(cell, rgb),
            Mark::Cross(cell, rgb) => self.cross(cell, rgb),
            Mark::Route(ref route, rgb) => self.route(route, rgb),
            Mark::Line(from, to, rgb) | Mark::Ray(from, to, rgb) if self.projected.is_some() => {
                let aside = (self.layout.arrangement.spread - Spread::Stack.amount()).clamp(0.0, 1.0);
                let strength = if matches!(mark, Mark::Ray(..)) { 1.0 - aside } else { 1.0 };
                self.line([from, to], 2.4, rgb, strength);
            }
            Mark::Cube(cell, rgb) if self.projected.is_some() && self.layout.is_cube() => {
                self.cube(cell, rgb)
            }
            Mark::Guide(..) | Mark::Line(..) | Mark::Ray(..) | Mark::Cube(..) => {}
            Mark::Arrow(from, to, rgb, weight) => self.arrow(from, to, rgb, weight),
            Mark::Tag(cell, ref text, rgb) if state.pieces[cell.index()].is_some() => {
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
                let is_crowded = self.layout.is_cube();
                if size >= 8.0 && !is_crowded && self.presence(tile) > 0.5 && !self.is_hidden(tile) {
                    // Beside a target's dot, and not under it.
                    let aside = state.target(Location::Cell(cell)).map_or(0.0, |_| 0.32 * self.unit(tile));
                    batch.write(
                        self.centre(tile) + vec2(aside, 0.0),
                        text,
                        size,
                        true,
                        colour(Rgb::WHITE.ink()),
                    );
                }
            }
        }
    }

    /// In the cube a target bears the name and the colour of its level.
    fn names_levels(&self, cell: Cell, state: &BoardState) -> bool {
        self.layout.is_cube() && state.target(Location::Cell(cell)).is_some()
    }

    fn level_target(&self, cell: Cell, rgb: Rgb, scale: f32, level_names: &[String]) {
        let (plate, centre) = (self.layout.tiles[cell.index()].plate, self.centre(cell.index()));
        let size = (self.unit(cell.index()) * 0.125).clamp(9.0, 18.0) * scale;
        self.painter.circle(centre, size * 0.68 + 3.0, colour(rgb), Stroke::new(1.0, Color32::WHITE));
        self.tag(centre, &level_names[plate], size, Rgb::level(plate));
    }

    /// The names are by plate, and needed only in the cube.
    pub(crate) fn annotate(&self, marks: &Marks, state: &BoardState, level_names: &[String]) {
        let mut batch = TextBatch::new(self.painter);
        marks.0.iter().for_each(|mark| self.mark(mark, state, level_names, &mut batch));
        batch.finish();
    }
}
