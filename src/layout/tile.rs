//! One cell as a grid of points, flat and on the board's surface.

use glam::{Vec2, Vec3};

use super::Location;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub position: Vec3,
    pub normal: Vec3,
}

impl Point {
    pub(crate) fn lerp(self, other: Point, t: f32) -> Point {
        let normal = self.normal.lerp(other.normal, t).normalize_or(other.normal);
        Point { position: self.position.lerp(other.position, t), normal }
    }

    pub(crate) fn lifted(self, height: f32) -> Vec3 {
        self.position + self.normal * height
    }
}

/// One appearance of a spot. The first tiles are the cells themselves, in order.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub location: Location,
    pub plate: usize,
    /// A dim copy beyond a seam.
    pub ghost: bool,
    /// The squares along a side of its grids.
    pub steps: usize,
    /// Row by row, relative to its plate.
    pub(super) flat: Vec<Vec3>,
    /// The same points on the board's surface, if it has one.
    pub(super) curved: Vec<Point>,
}

impl Tile {
    /// `place` takes coordinates from -0.5 to 0.5 along file and rank.
    pub(super) fn new(location: Location, plate: usize, steps: usize, place: impl Fn(Vec2) -> Vec3) -> Tile {
        let flat = grid(steps).map(place).collect();
        Tile { location, plate, ghost: false, steps, flat, curved: Vec::new() }
    }

    /// `curve` goes from 0, flat, to 1, on the surface.
    pub(super) fn point(&self, at: Vec2, curve: f32) -> Point {
        let inner = at.clamp(Vec2::splat(-0.5), Vec2::splat(0.5));
        let point = self.inner_point(inner, curve);
        if inner == at {
            point
        } else {
            Point { position: extended(at, |at| self.inner_point(at, curve).position), ..point }
        }
    }

    fn inner_point(&self, at: Vec2, curve: f32) -> Point {
        let scaled = (at + 0.5) * self.steps as f32;
        let (column, row) =
            ((scaled.x as usize).min(self.steps - 1), (scaled.y as usize).min(self.steps - 1));
        let (across, up) = (scaled.x - column as f32, scaled.y - row as f32);
        let (near, far) = (row * (self.steps + 1) + column, (row + 1) * (self.steps + 1) + column);
        let flat = |first: usize| self.flat[first].lerp(self.flat[first + 1], across);
        let level = Point { position: flat(near).lerp(flat(far), up), normal: Vec3::Y };
        if curve == 0.0 || self.curved.is_empty() {
            return level;
        }
        let curved = |first: usize| self.curved[first].lerp(self.curved[first + 1], across);
        level.lerp(curved(near).lerp(curved(far), up), curve)
    }
}

/// The corners of a cell's `steps` by `steps` squares, row by row.
pub(crate) fn grid(steps: usize) -> impl Iterator<Item = Vec2> {
    let side = steps + 1;
    (0..side * side).map(move |i| Vec2::new((i % side) as f32, (i / side) as f32) / steps as f32 - 0.5)
}

/// Continues a cell beyond its sides in true cells, so that a frame round unequal cells has one width.
pub(super) fn extended(at: Vec2, place: impl Fn(Vec2) -> Vec3) -> Vec3 {
    let inner = at.clamp(Vec2::splat(-0.5), Vec2::splat(0.5));
    let outward = |axis: Vec2| {
        let beyond = (at - inner) * axis;
        (place(inner) - place(inner - beyond.normalize_or_zero() * 0.1)).normalize_or_zero() * beyond.length()
    };
    place(inner) + outward(Vec2::X) + outward(Vec2::Y)
}
