//! Long lines over a board: the trail of a move, the line of an attack, and the guides to targets.
//! They pass behind the pieces, so that none seems to come from a piece that it only crosses.

use bevy::math::Vec3;
use bevy_egui::egui::{Color32, Pos2, Shape, Stroke};

use super::canvas::{Canvas, SHADE};
use crate::app::board::entities::PiecePose;
use crate::app::board::marks::FIRE;
use crate::app::widgets::colour;
use crate::models::Rgb;
use crate::rules::{Cell, RouteSegment, mix};

impl Canvas<'_> {
    pub(crate) fn body(&self, stance: &PiecePose) -> [(Pos2, f32); 2] {
        let unit = self.projection.magnification(stance.position) * stance.scale * self.scale;
        let is_flat =
            self.layout.is_curved() || self.projected.is_some_and(|projected| projected.has_symbols);
        let height = if self.layout.variant.piece(stance.piece.kind).pawn { 0.45 } else { 0.68 };
        [(0.14, 0.3), (height, 0.23)].map(|(up, radius)| match is_flat {
            true => (self.at(stance.position), 0.33 * unit),
            false => (self.at(stance.position + Vec3::Y * up * stance.scale), radius * unit),
        })
    }

    fn is_on_a_piece(&self, place: Pos2) -> bool {
        self.bodies.iter().any(|&(centre, radius)| centre.distance_sq(place) < radius * radius)
    }

    pub(crate) fn guide(&self, leg: RouteSegment, rgb: Rgb) {
        let strength = 0.75 * self.presence(leg.from.index()).max(self.presence(leg.to.index())).max(0.3);
        self.line([leg.from, leg.to], 1.6, rgb, strength);
    }

    pub(crate) fn line(&self, ends: [Cell; 2], width: f32, rgb: Rgb, strength: f32) {
        let [from, to] = ends.map(|cell| self.centre(cell.index()));
        let (along, length) = ((to - from).normalized(), from.distance(to));
        let chord = |&(centre, radius): &(Pos2, f32)| {
            let (middle, aside) = ((centre - from).dot(along), (centre - from).dot(along.rot90()));
            let half = (aside.abs() < radius).then(|| (radius * radius - aside * aside).sqrt())?;
            Some([middle - half, middle + half])
        };
        let mut hidden: Vec<_> = self.bodies.iter().filter_map(chord).chain([[length, f32::MAX]]).collect();
        hidden.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let strokes = [
            Stroke::new(width + 1.6, SHADE.gamma_multiply(0.4 * strength)),
            Stroke::new(width, colour(rgb).gamma_multiply(strength)),
        ];
        let mut start = 0.0;
        for [entry, exit] in hidden {
            if entry > start {
                self.painter.extend(
                    strokes.map(|stroke| {
                        Shape::line_segment([start, entry].map(|at| from + along * at), stroke)
                    }),
                );
            }
            start = exit.max(start);
        }
    }

    /// Points at even steps, without those within `clear` cells of the two ends. Each has the share of the way
    /// that is done, and the number of its stretch, since a cut or a piece breaks it.
    fn beads(&self, route: &[RouteSegment], step: f32, clear: [f32; 2]) -> Vec<(Pos2, f32, usize)> {
        let Some(last) = route.last() else { return Vec::new() };
        let (mut beads, mut stretch, mut ahead) = (Vec::new(), 0, 0.0);
        for pair in self.layout.waypoints(route).windows(2) {
            let [from, to] = [0, 1].map(|end| self.at(pair[end].point.lifted(0.03)));
            // A point behind the camera is thrown far out.
            let length = from.distance(to).min(8000.0);
            stretch += usize::from(pair[1].jump);
            while !pair[1].jump && ahead < length {
                beads.push((from.lerp(to, ahead / length), stretch));
                ahead += step;
            }
            ahead -= if pair[1].jump { 0.0 } else { length };
        }
        let [start, end] = clear.map(|cells| (cells * self.unit(last.to.index()) / step).round() as usize);
        let kept = beads.len().saturating_sub(start + end);
        let (mut shown, mut gaps) = (Vec::new(), 0);
        for ((at, stretch), count) in beads.into_iter().skip(start).take(kept).zip(1..) {
            match self.is_on_a_piece(at) {
                true => gaps += 1,
                false => shown.push((at, count as f32 / kept as f32, stretch + gaps)),
            }
        }
        shown
    }

    /// Dots that grow towards the piece.
    pub(crate) fn trail(&self, route: &[RouteSegment], rgb: Rgb) {
        let Some(last) = route.last() else { return };
        let size = (self.unit(last.to.index()) * 0.055).clamp(1.8, 4.2);
        let strength = self.presence(last.to.index()).max(self.presence(route[0].from.index())).max(0.2);
        for (at, done, _) in self.beads(route, size * 3.4, [0.0, 0.3]) {
            let edge = Stroke::new(1.0, Color32::from_black_alpha(110).gamma_multiply(strength));
            self.painter.circle(at, size * (0.55 + 0.45 * done), colour(rgb).gamma_multiply(strength), edge);
        }
    }

    /// A jet of flame, whose `progress` runs from 0 to 1.
    pub(crate) fn flame(&self, from: Vec3, to: Vec3, progress: f32) {
        const PUFFS: u64 = 46;
        let unit = self.projection.magnification(to) * self.scale;
        let [from, to] = [from, to].map(|point| self.at(point));
        for puff in 0..PUFFS {
            // Each sets off a little after the one before, and spreads as it flies.
            let age = progress * 2.2 - 1.1 * puff as f32 / PUFFS as f32;
            if (0.0..1.1).contains(&age) {
                let aside = (mix(puff + 1) >> 40) as f32 / (1 << 23) as f32 - 1.0;
                let at = from.lerp(to, age) + (to - from).normalized().rot90() * aside * 0.3 * unit * age;
                let ink = colour(Rgb::hex(0xfff3b0).mix(FIRE, age.min(1.0)))
                    .gamma_multiply(0.75 * (1.15 - age).min(0.6) / 0.6);
                self.painter.circle_filled(at, (0.06 + 0.24 * age) * unit, ink);
            }
        }
    }

    pub(crate) fn attack(&self, route: &[RouteSegment], rgb: Rgb) {
        let beads = self.beads(route, 3.0, [0.25, 0.42]);
        let [.., (before, ..), (tip, ..)] = beads[..] else { return };
        let (along, width) = ((tip - before).normalized(), if self.projected.is_some() { 2.6 } else { 2.0 });
        for stretch in beads[..beads.len().saturating_sub(2)].chunk_by(|a, b| a.2 == b.2) {
            let line: Vec<_> = stretch.iter().map(|bead| bead.0).collect();
            self.painter.extend(
                [Stroke::new(width + 1.6, SHADE), Stroke::new(width, colour(rgb))]
                    .map(|stroke| Shape::line(line.clone(), stroke)),
            );
        }
        let (neck, side) = (tip - along * 4.6 * width, along.rot90() * 2.3 * width);
        self.painter.add(Shape::convex_polygon(
            vec![tip + along * width, neck - side, neck + side],
            colour(rgb),
            Stroke::new(0.8, SHADE),
        ));
    }
}
