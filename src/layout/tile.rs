//! Stores the shape of a tile as a grid of points, both flat and on the board's curved surface.
//!
//! Any other point of the tile is found by bilinear interpolation between the four grid points round it.
//!
//! A *tile* is one drawn square, and a *plate* is a group of tiles that moves as one. *Tile coordinates* run
//! from -0.5 to 0.5 across a tile, x towards the higher files and y towards the higher ranks.

use glam::{Vec2, Vec3};

use super::Location;

/// How far inside a tile's side its direction is measured, in tile coordinates.
const DIRECTION_SAMPLE: f32 = 0.1;

/// One drawn square: a cell, a ghost of a cell, or a place in a tray.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    /// The cell or the place in a reserve that the tile shows.
    pub location: Location,
    /// The index of the plate that the tile moves with.
    pub plate: usize,
    /// Whether the tile is a dim copy of a cell, beyond a seam.
    pub is_ghost: bool,
    /// The number of squares along a side of the tile's grid.
    pub steps: usize,
    /// The points of the grid when the tile is flat, row by row and relative to its plate.
    pub(super) flat: Vec<Vec3>,
    /// The same points on the board's curved surface. Empty if the tile cannot curl.
    pub(super) curved: Vec<Point>,
}

impl Tile {
    /// Makes a flat tile. `position_at` turns tile coordinates into a position relative to the plate.
    pub(super) fn new(
        location: Location,
        plate: usize,
        steps: usize,
        position_at: impl Fn(Vec2) -> Vec3,
    ) -> Tile {
        let flat = grid(steps).map(position_at).collect();
        Tile { location, plate, is_ghost: false, steps, flat, curved: Vec::new() }
    }

    /// Makes a flat square in a column and row of a plate whose origin is its middle.
    pub(super) fn unit_square(
        location: Location,
        plate: usize,
        column: usize,
        row: usize,
        plate_size: Vec2,
    ) -> Tile {
        let centre = Vec2::new(column as f32, row as f32) + 0.5 - plate_size / 2.0;
        let steps = 1;
        Tile::new(location, plate, steps, |at| Vec3::new(centre.x + at.x, 0.0, -centre.y - at.y))
    }

    /// Returns the point at the tile coordinates `at`, which may lie beyond the tile.
    ///
    /// `curve` goes from 0, flat, to 1, on the curved surface.
    pub(super) fn point(&self, at: Vec2, curve: f32) -> Point {
        let inside = clamp_to_tile(at);
        let nearest = self.point_inside(inside, curve);
        if inside == at {
            return nearest;
        }
        let position = extrapolate(at, |at| self.point_inside(at, curve).position);
        Point { position, normal: nearest.normal }
    }

    /// Interpolates a point that lies within the tile.
    fn point_inside(&self, at: Vec2, curve: f32) -> Point {
        // Find the square of the grid that holds the point, and how far into that square it lies.
        let in_grid = (at + 0.5) * self.steps as f32;
        let column = (in_grid.x as usize).min(self.steps - 1);
        let row = (in_grid.y as usize).min(self.steps - 1);
        let across = in_grid.x - column as f32;
        let up = in_grid.y - row as f32;

        let points_per_row = self.steps + 1;
        let lower_left = row * points_per_row + column;
        let upper_left = lower_left + points_per_row;

        let flat_lower = self.flat[lower_left].lerp(self.flat[lower_left + 1], across);
        let flat_upper = self.flat[upper_left].lerp(self.flat[upper_left + 1], across);
        let flat = Point { position: flat_lower.lerp(flat_upper, up), normal: Vec3::Y };
        if curve == 0.0 || self.curved.is_empty() {
            return flat;
        }

        let curved_lower = self.curved[lower_left].lerp(self.curved[lower_left + 1], across);
        let curved_upper = self.curved[upper_left].lerp(self.curved[upper_left + 1], across);
        let curved = curved_lower.lerp(curved_upper, up);
        flat.lerp(curved, curve)
    }
}

/// A point of a surface, with the direction in which the surface faces there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub position: Vec3,
    /// The unit direction towards the side on which pieces stand.
    pub normal: Vec3,
}

impl Point {
    /// Returns the point that lies `share` of the way to `other`, with a normal of unit length.
    pub(crate) fn lerp(self, other: Point, share: f32) -> Point {
        let position = self.position.lerp(other.position, share);
        let normal = self.normal.lerp(other.normal, share).normalize_or(other.normal);
        Point { position, normal }
    }

    /// Returns the position at a height above the surface.
    pub(crate) fn lifted(self, height: f32) -> Vec3 {
        self.position + self.normal * height
    }
}

/// Cuts a tile into `steps` by `steps` squares, and returns their corners in tile coordinates, row by row.
pub(crate) fn grid(steps: usize) -> impl Iterator<Item = Vec2> {
    let points_per_row = steps + 1;
    (0..points_per_row * points_per_row).map(move |index| {
        let column = index % points_per_row;
        let row = index / points_per_row;
        Vec2::new(column as f32, row as f32) / steps as f32 - 0.5
    })
}

/// Returns the position of a point beyond a tile's sides, given `position_at` for the points within it.
///
/// The part beyond is measured in true cells, not in this tile's own size, so that a frame round unequal
/// cells has one width.
pub(super) fn extrapolate(at: Vec2, position_at: impl Fn(Vec2) -> Vec3) -> Vec3 {
    let inside = clamp_to_tile(at);
    let nearest = position_at(inside);
    let overshoot_along = |axis: Vec2| {
        let overshoot = (at - inside) * axis;
        let further_in = position_at(inside - overshoot.normalize_or_zero() * DIRECTION_SAMPLE);
        (nearest - further_in).normalize_or_zero() * overshoot.length()
    };
    nearest + overshoot_along(Vec2::X) + overshoot_along(Vec2::Y)
}

/// Returns the tile coordinates within the tile that are nearest to `at`.
fn clamp_to_tile(at: Vec2) -> Vec2 {
    at.clamp(Vec2::splat(-0.5), Vec2::splat(0.5))
}
