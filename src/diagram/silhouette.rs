//! The area that a piece covers on the screen or the page. Marks use it to find the piece that they mean,
//! and to keep clear of the others.
//!
//! A *tile* is the place where a cell is drawn, and is known by its index in the layout.

use glam::Vec2;

/// The number of rows into which a silhouette is cut, from its bottom to its top.
const ROW_COUNT: usize = 24;

/// The area that one piece covers on a canvas.
#[derive(Clone)]
pub(crate) struct Silhouette {
    /// The tile on which the piece stands.
    pub tile: usize,
    /// The distance from the camera. A piece hides those with a greater depth.
    pub depth: f32,
    /// The unit direction from the piece's foot to its head.
    pub up: Vec2,
    /// Where the piece's axis meets the lower edge of the lowest row.
    bottom: Vec2,
    row_height: f32,
    rows: [Row; ROW_COUNT],
    /// No point of the silhouette is farther than this from `bottom`.
    reach: f32,
}

/// The two ends of a row, as distances to the right of the piece's axis.
#[derive(Clone, Copy)]
struct Row {
    left: f32,
    right: f32,
}

/// An upright ellipse that covers a part of a piece. Its x runs to the right of the piece's foot, and its y
/// towards the head.
#[derive(Clone, Copy)]
pub(crate) struct Ellipse {
    pub centre: Vec2,
    pub half_size: Vec2,
}

impl Silhouette {
    /// Returns the silhouette that some ellipses make together.
    pub(crate) fn new(tile: usize, depth: f32, foot: Vec2, up: Vec2, ellipses: &[Ellipse]) -> Silhouette {
        let lowest = ellipses.iter().map(|part| part.centre.y - part.half_size.y).fold(0.0, f32::min);
        let highest = ellipses.iter().map(|part| part.centre.y + part.half_size.y).fold(0.0, f32::max);
        let row_height = (highest - lowest) / ROW_COUNT as f32;

        let rows: [Row; ROW_COUNT] =
            std::array::from_fn(|row| row_through(ellipses, lowest + (row as f32 + 0.5) * row_height));
        let half_width = rows.iter().map(|row| row.right.max(-row.left)).fold(0.0, f32::max);
        let reach = half_width.hypot(highest - lowest);
        Silhouette { tile, depth, up, bottom: foot + up * lowest, row_height, rows, reach }
    }

    /// Returns a round silhouette, which suits a piece's flat symbol.
    pub(crate) fn round(tile: usize, depth: f32, centre: Vec2, radius: f32) -> Silhouette {
        let circle = Ellipse { centre: Vec2::ZERO, half_size: Vec2::splat(radius) };
        Silhouette::new(tile, depth, centre, Vec2::NEG_Y, &[circle])
    }

    /// Returns the unit direction to the piece's right.
    pub(crate) fn right(&self) -> Vec2 {
        self.up.perp()
    }

    /// Returns whether the piece covers a position.
    pub(crate) fn contains(&self, position: Vec2) -> bool {
        let offset = position - self.bottom;
        let rows_below = offset.dot(self.up) / self.row_height;
        if !(0.0..ROW_COUNT as f32).contains(&rows_below) {
            return false;
        }
        let row = self.rows[rows_below as usize];
        (row.left..row.right).contains(&offset.dot(self.right()))
    }

    /// Returns whether the piece may come within `distance` of a position. This is a quick, generous test.
    pub(crate) fn is_near(&self, position: Vec2, distance: f32) -> bool {
        self.bottom.distance(position) < self.reach + distance
    }

    /// Returns a point of the piece. `height` runs from 0 at its bottom to 1 at its top, and `across` from
    /// -1 at its left edge to 1 at its right edge.
    pub(crate) fn point(&self, height: f32, across: f32) -> Vec2 {
        let row = (height * ROW_COUNT as f32) as usize;
        self.point_in_row(row.min(ROW_COUNT - 1), across)
    }

    fn point_in_row(&self, row: usize, across: f32) -> Vec2 {
        let Row { left, right } = self.rows[row];
        let to_the_right = (left + right) / 2.0 + across * (right - left) / 2.0;
        self.bottom + self.up * (row as f32 + 0.5) * self.row_height + self.right() * to_the_right
    }

    /// Returns the left and the right end of each row, from the bottom to the top.
    pub(crate) fn row_ends(&self) -> [[Vec2; 2]; ROW_COUNT] {
        std::array::from_fn(|row| [self.point_in_row(row, -1.0), self.point_in_row(row, 1.0)])
    }
}

/// Returns the row that spans all the ellipses at one height. It has no width if it meets none.
fn row_through(ellipses: &[Ellipse], height: f32) -> Row {
    let mut row = Row { left: f32::MAX, right: f32::MIN };
    for ellipse in ellipses {
        let from_middle = (height - ellipse.centre.y) / ellipse.half_size.y;
        if from_middle.abs() < 1.0 {
            let half_chord = ellipse.half_size.x * (1.0 - from_middle * from_middle).sqrt();
            row.left = row.left.min(ellipse.centre.x - half_chord);
            row.right = row.right.max(ellipse.centre.x + half_chord);
        }
    }
    if row.left < row.right { row } else { Row { left: 0.0, right: 0.0 } }
}
