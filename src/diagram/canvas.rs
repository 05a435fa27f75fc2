//! Where a board's tiles fall on the screen or the page.
//!
//! A tile is one appearance of a cell or of a place in a tray, and is known by its index in the layout. A
//! cell's own tile has the cell's index. Beside a seam, a cell may appear again as a ghost tile.
//!
//! A seam is a joint at which two edges of the board are glued together. A plate is a part of the board that
//! moves as one, such as a level, and a tray is the plate that shows a player's reserve.

use glam::{Vec2, Vec3};

use super::picture::Picture;
use super::silhouette::Silhouette;
use crate::layout::{Layout, ViewProjection};

/// A board as it lies on the screen or the page.
///
/// Positions and lengths on the canvas are in points: egui's points in the window, and SVG units in print.
pub(crate) struct Canvas<'a> {
    pub medium: Medium,
    pub layout: &'a Layout,
    pub projection: &'a ViewProjection,
    /// Where the projection's origin falls on the canvas.
    pub origin: Vec2,
    /// The number of points for each of the projection's pixels.
    pub scale: f32,
    /// For each tile, whether it is on the far side of a curved board. May be empty if none is.
    pub hidden_tiles: Vec<bool>,
    /// The area that each piece of the 3D view covers. It is empty for a flat board.
    pub silhouettes: Vec<Silhouette>,
    /// The centres of the 3D view's tags on empty cells, which the badges of the pieces keep clear of.
    pub fixed_tags: Vec<Vec2>,
}

/// What a board is shown on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    /// The window's 3D view.
    View3d,
    /// The window's flat diagram.
    FlatDiagram,
    /// A diagram that is exported.
    Print,
}

impl<'a> Canvas<'a> {
    /// Returns the canvas of a board that is seen from straight above, where nothing hides anything.
    pub(crate) fn flat(medium: Medium, picture: &'a Picture, origin: Vec2, scale: f32) -> Canvas<'a> {
        Canvas {
            medium,
            layout: &picture.layout,
            projection: &picture.projection,
            origin,
            scale,
            hidden_tiles: Vec::new(),
            silhouettes: Vec::new(),
            fixed_tags: Vec::new(),
        }
    }

    /// Converts a position from the projection's pixels to the canvas.
    pub(crate) fn place(&self, pixel: Vec2) -> Vec2 {
        self.origin + pixel * self.scale
    }

    /// Returns the position on the canvas of a point in space.
    pub(crate) fn project(&self, point: Vec3) -> Vec2 {
        self.place(self.projection.project(point))
    }

    /// Returns the position of a tile's centre.
    pub(crate) fn tile_centre(&self, tile: usize) -> Vec2 {
        self.project(self.layout.poses[tile].centre)
    }

    /// Returns the width of a tile in points. In perspective, nearer tiles are wider.
    pub(crate) fn tile_width(&self, tile: usize) -> f32 {
        let plate = &self.layout.plates[self.layout.tiles[tile].plate];
        let pixels_per_cell = self.projection.magnification(self.layout.poses[tile].centre);
        pixels_per_cell * plate.scale * self.scale
    }

    /// Returns eight points round a tile: each corner, followed by the middle of a side.
    ///
    /// A `share` of 1 gives the tile's true outline, and a smaller one shrinks it towards the centre.
    pub(crate) fn tile_outline(&self, tile: usize, share: f32) -> Vec<Vec2> {
        let pose = &self.layout.poses[tile];
        pose.outline.iter().map(|&point| self.project(pose.centre.lerp(point, share))).collect()
    }

    /// Returns the four corners of a tile, shrunk by `share` as in [`Canvas::tile_outline`].
    pub(crate) fn tile_corners(&self, tile: usize, share: f32) -> Vec<Vec2> {
        self.tile_outline(tile, share).into_iter().step_by(2).collect()
    }

    /// Returns how clearly a tile is shown: 1 as a rule, and 0 once its level has faded for the
    /// sake of another.
    pub(crate) fn visibility(&self, tile: usize) -> f32 {
        let plate = &self.layout.plates[self.layout.tiles[tile].plate];
        1.0 - plate.fade
    }

    /// Returns whether a tile is on the far side of a curved board.
    pub(crate) fn is_hidden(&self, tile: usize) -> bool {
        self.hidden_tiles.get(tile).copied().unwrap_or(false)
    }

    /// Returns whether a piece of the 3D view covers this position.
    pub(crate) fn is_on_a_piece(&self, position: Vec2) -> bool {
        self.silhouettes.iter().any(|silhouette| silhouette.contains(position))
    }
}

/// Returns the distance between two positions, rounded as egui rounds it.
pub(crate) fn distance(from: Vec2, to: Vec2) -> f32 {
    let offset = to - from;
    offset.x.hypot(offset.y)
}

/// Returns the unit vector from one position towards another, or zero if they are the same.
pub(crate) fn direction(from: Vec2, to: Vec2) -> Vec2 {
    let length = distance(from, to);
    if length <= 0.0 {
        return Vec2::ZERO;
    }
    (to - from) / length
}
