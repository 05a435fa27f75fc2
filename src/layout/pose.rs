//! Works out the pose of a tile: where it is in space, and how a piece stands on it.
//!
//! A *tile* is one drawn square, and a *plate* is a group of tiles that moves as one. A *ghost* is a dim copy
//! of a cell, drawn beyond a glued edge to show where a step across it leads.

use glam::{Vec2, Vec3};

use super::{Layout, PlateState, Point};

/// The height of a king, in cells, at a pose's scale of 1.
pub(crate) const KING_HEIGHT: f32 = 1.15;

/// The size of a piece on a ghost, as a share of its size on the real cell.
const GHOST_PIECE_SCALE: f32 = 0.8;

/// The points of [`Pose::outline`], in tile coordinates.
const OUTLINE: [Vec2; 8] = [
    Vec2::new(-0.5, -0.5),
    Vec2::new(0.0, -0.5),
    Vec2::new(0.5, -0.5),
    Vec2::new(0.5, 0.0),
    Vec2::new(0.5, 0.5),
    Vec2::new(0.0, 0.5),
    Vec2::new(-0.5, 0.5),
    Vec2::new(-0.5, 0.0),
];
/// The indices of the four corners in an outline.
const CORNERS: [usize; 4] = [0, 2, 4, 6];
/// The index in an outline of the middle of the side towards the lower ranks.
const BOTTOM_MIDDLE: usize = 1;
/// The index in an outline of the middle of the side towards the higher ranks.
const TOP_MIDDLE: usize = 5;

/// Where a tile is in space, which way it faces, and how large a piece on it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub centre: Vec3,
    /// The unit direction in which a piece stands up from the tile.
    pub normal: Vec3,
    /// The unit direction towards the higher ranks.
    pub heading: Vec3,
    /// Corners and middles of sides in turn, anticlockwise from the corner at the lowest file and rank.
    pub outline: [Vec3; 8],
    /// The size of a piece that stands here; 0 for a ghost that is folded away, and on a vacant plate.
    pub scale: f32,
}

impl Pose {
    /// Returns the tile's four corners, anticlockwise.
    pub(super) fn corners(&self) -> [Vec3; 4] {
        CORNERS.map(|corner| self.outline[corner])
    }
}

impl Layout {
    /// Works out a tile's pose. `piece_scale` is the size of a piece on a plate of full size.
    pub(super) fn compute_pose(&self, tile: usize, piece_scale: f32) -> Pose {
        let Point { position: centre, normal } = self.point(tile, Vec2::ZERO);
        let outline = self.tile_outline(tile);
        let heading = (outline[TOP_MIDDLE] - outline[BOTTOM_MIDDLE]).normalize_or(Vec3::NEG_Z);
        let scale = self.piece_scale_on(tile, piece_scale);
        Pose { centre, normal, heading, outline, scale }
    }

    /// Returns the corners of a tile and the middles of its sides, in the order of [`Pose::outline`].
    fn tile_outline(&self, tile: usize) -> [Vec3; 8] {
        if self.is_curved() {
            return OUTLINE.map(|at| self.point(tile, at).position);
        }

        // A flat tile's sides are straight, so only the corners need to be looked up.
        let [a, b, c, d] = CORNERS.map(|corner| self.point(tile, OUTLINE[corner]).position);
        [a, a.midpoint(b), b, b.midpoint(c), c, c.midpoint(d), d, d.midpoint(a)]
    }

    /// Returns the size of a piece on a tile, given its size on a plate of full size.
    fn piece_scale_on(&self, tile: usize, piece_scale: f32) -> f32 {
        let tile = &self.tiles[tile];
        let plate = &self.plates[tile.plate];
        let scale = if plate.state == PlateState::Vacant { 0.0 } else { piece_scale * plate.scale };
        if tile.is_ghost { scale * GHOST_PIECE_SCALE * self.flatness() } else { scale }
    }
}
