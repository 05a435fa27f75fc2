//! Finds out which part of a piece can be seen, and outlines a piece that others hide.

use glam::Vec2;

use super::contrast::shadow_stroke;
use crate::diagram::canvas::direction;
use crate::diagram::shape::{Rgba, Shape, Stroke};
use crate::diagram::silhouette::Silhouette;
use crate::models::Rgb;

/// The heights at which a piece is probed, as shares of its whole height.
pub(super) const PROBE_HEIGHTS: [f32; 9] = [0.08, 0.18, 0.28, 0.4, 0.52, 0.64, 0.75, 0.85, 0.93];
/// Where each of those heights is probed: in the middle, and towards the left and the right edge.
const PROBE_COLUMNS: [f32; 3] = [0.0, -0.65, 0.65];
/// A piece is outlined if more than this share of it is hidden.
const MAX_HIDDEN_SHARE_WITHOUT_OUTLINE: f32 = 0.2;

/// A piece on a canvas, together with the pieces round it.
pub(super) struct PieceInView<'a> {
    pub silhouette: &'a Silhouette,
    /// The other pieces that are near enough to overlap it, or a badge beside it.
    neighbours: Vec<&'a Silhouette>,
}

impl<'a> PieceInView<'a> {
    /// Returns the piece on a tile, or `None` if no silhouette belongs to that tile.
    pub(super) fn on(tile: usize, silhouettes: &'a [Silhouette]) -> Option<PieceInView<'a>> {
        /// In points. A badge lies no farther than this from its piece.
        const BADGE_REACH: f32 = 40.0;

        let silhouette = silhouettes.iter().find(|silhouette| silhouette.tile == tile)?;
        let middle = silhouette.point(0.5, 0.0);
        let reach = middle.distance(silhouette.point(1.0, 0.0)) + BADGE_REACH;
        let neighbours =
            silhouettes.iter().filter(|other| other.tile != tile && other.is_near(middle, reach));
        Some(PieceInView { silhouette, neighbours: neighbours.collect() })
    }

    /// Returns whether a nearer piece covers a position.
    pub(super) fn is_hidden_at(&self, position: Vec2) -> bool {
        self.neighbours.iter().any(|other| other.depth < self.silhouette.depth && other.contains(position))
    }

    /// Returns whether any other piece covers a position, be it nearer or farther.
    pub(super) fn has_neighbour_at(&self, position: Vec2) -> bool {
        self.neighbours.iter().any(|other| other.contains(position))
    }

    /// Returns whether the top of another piece is within `distance` of a position.
    pub(super) fn has_neighbours_head_near(&self, position: Vec2, distance: f32) -> bool {
        self.neighbours.iter().any(|other| other.point(1.0, 0.0).distance(position) < distance)
    }

    /// Returns the share of the piece that nearer pieces hide, from 0 to 1.
    pub(super) fn hidden_share(&self) -> f32 {
        let hidden_count = self.probes().filter(|&probe| self.is_hidden_at(probe)).count();
        hidden_count as f32 / self.probes().count() as f32
    }

    /// Returns whether the piece overlaps another, so that a line which ends there could mean either.
    pub(super) fn is_crowded(&self) -> bool {
        self.probes().any(|probe| self.has_neighbour_at(probe))
    }

    /// Returns the point of the piece at which a line from `origin` is least likely to be misread.
    ///
    /// That is a visible point near `wanted`, such that the end of the line lies on no other piece.
    pub(super) fn aim_point(&self, wanted: Vec2, origin: Vec2) -> Vec2 {
        /// Where the end of the line is probed: in points back along the line, and to its side.
        const LINE_PROBES: [[f32; 2]; 7] =
            [[0.0, 0.0], [8.0, 0.0], [16.0, -6.0], [16.0, 6.0], [24.0, -9.0], [24.0, 9.0], [32.0, 0.0]];
        /// The costs are in points of distance from `wanted`.
        const OVERLAP_COST: f32 = 25.0;
        const HIDDEN_COST: f32 = 1000.0;

        let cost = |&point: &Vec2| {
            let backwards = direction(point, origin);
            let probes = LINE_PROBES.map(|[back, aside]| point + backwards * back + backwards.perp() * aside);
            let overlap_count = probes.into_iter().filter(|&probe| self.has_neighbour_at(probe)).count();
            let hidden_cost = if self.is_hidden_at(point) { HIDDEN_COST } else { 0.0 };
            point.distance(wanted) + OVERLAP_COST * overlap_count as f32 + hidden_cost
        };
        let candidates = self.probes().chain([wanted]).map(|point| (point, cost(&point)));
        candidates.min_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(wanted, |(point, _)| point)
    }

    /// Returns points that are spread over the whole piece.
    fn probes(&self) -> impl Iterator<Item = Vec2> {
        let row = |height| PROBE_COLUMNS.map(|across| self.silhouette.point(height, across));
        PROBE_HEIGHTS.into_iter().flat_map(row)
    }

    /// Returns the piece's outline if much of the piece is hidden, and otherwise nothing.
    pub(super) fn outline_if_hidden(&self, colour: Rgb) -> Vec<Shape> {
        if self.hidden_share() > MAX_HIDDEN_SHARE_WITHOUT_OUTLINE { self.outline(colour) } else { Vec::new() }
    }

    /// Returns a line round the whole piece, which shows through whatever stands in front of it.
    pub(super) fn outline(&self, colour: Rgb) -> Vec<Shape> {
        const WIDTH: f32 = 1.6;
        const FILL_OPACITY: f32 = 0.22;

        let rows = self.silhouette.row_ends();
        let mut shapes = Vec::new();
        for &[[lower_left, lower_right], [upper_left, upper_right]] in rows.array_windows() {
            let corners = vec![lower_left, lower_right, upper_right, upper_left];
            shapes.push(Shape::Face { corners, fill: Rgba::new(colour, FILL_OPACITY) });
        }

        let left_side = rows.iter().map(|&[left, _]| left);
        let right_side = rows.iter().rev().map(|&[_, right]| right);
        let mut points: Vec<Vec2> = left_side.chain(right_side).collect();
        points.push(points[0]);
        shapes.push(Shape::Polyline { points: points.clone(), stroke: shadow_stroke(WIDTH).faded(0.6) });
        shapes.push(Shape::Polyline { points, stroke: Stroke::new(WIDTH, Rgba::opaque(colour)) });
        shapes
    }
}
