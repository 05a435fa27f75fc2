//! Describes the outer sides of plates, and what lies beyond each.
//!
//! A *plate* is a part of the board that moves as one, such as a level. A *tile* is one drawn square of a
//! plate. A *seam* is a line along which two edges of the board are glued together. Where the flat picture
//! *cuts* a seam open, dim copies of the cells beyond it are drawn as *ghosts*.

use std::collections::HashSet;

use glam::{IVec3, Vec2, Vec3};

use super::Tile;
use crate::rules::Side;

/// The width of the strip between a cut edge and its ghosts, in cells.
pub(crate) const SEAM_WIDTH: f32 = 0.22;

/// A side of a tile that has no neighbour on the same plate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Border {
    /// The index of the tile in its layout.
    pub tile: usize,
    pub side: Side,
    pub beyond: Beyond,
}

/// What lies on the other side of a border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Beyond {
    /// The board ends here.
    Rim,
    /// The side is glued to a cell of another plate, which lies against it in the flat picture too.
    Neighbour,
    /// The side is glued to one that is drawn elsewhere, and that has the same `seam` number.
    Cut { seam: usize },
}

impl Border {
    /// Returns the tile coordinates of a point `along` the side, from -0.5 to 0.5 anticlockwise round the
    /// tile, and `out` cells beyond it.
    pub(crate) fn tile_coordinates(self, along: f32, out: f32) -> Vec2 {
        let outward = outward(self.side);
        outward * (0.5 + out) + outward.perp() * along
    }
}

/// Returns the unit vector, in tile coordinates, that points out of a tile through one of its sides.
pub(super) fn outward(side: Side) -> Vec2 {
    let [file_step, rank_step, ..] = side.outward();
    Vec2::new(file_step.into(), rank_step.into())
}

/// Returns the sides without a neighbour, among the tiles from `first_square` on, which are unit squares.
pub(super) fn find_rims(tiles: &[Tile], first_square: usize) -> Vec<Border> {
    let squares = &tiles[first_square..];
    let occupied: HashSet<_> = squares.iter().map(|tile| SquareKey::new(tile, Vec2::ZERO)).collect();

    let mut rims = Vec::new();
    for (index, tile) in tiles.iter().enumerate().skip(first_square) {
        for side in Side::ALL {
            let neighbour = SquareKey::new(tile, outward(side));
            if !occupied.contains(&neighbour) {
                rims.push(Border { tile: index, side, beyond: Beyond::Rim });
            }
        }
    }
    rims
}

/// The place of a unit square on a plate, in a form that can be hashed.
#[derive(PartialEq, Eq, Hash)]
struct SquareKey {
    plate: usize,
    /// The square's first corner in half cells, since a plate's middle may be that of a cell.
    corner: IVec3,
}

impl SquareKey {
    /// Returns the place that lies `shift` files and ranks away from a tile.
    fn new(tile: &Tile, shift: Vec2) -> SquareKey {
        let corner = tile.flat[0] + Vec3::new(shift.x, 0.0, -shift.y);
        SquareKey { plate: tile.plate, corner: (corner * 2.0).round().as_ivec3() }
    }
}
