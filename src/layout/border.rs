//! The outer sides of plates, and what lies beyond each.

use std::collections::HashSet;

use glam::{Vec2, Vec3};

use super::Tile;
use crate::rules::Side;

/// The strip between a cut edge and its ghosts, in cells.
pub(crate) const SEAM_WIDTH: f32 = 0.22;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Border {
    pub tile: usize,
    pub side: Side,
    pub beyond: Beyond,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Beyond {
    Rim,
    /// Its neighbour lies against it in the flat picture too.
    Neighbour,
    /// It is glued to a side that is drawn elsewhere, and has the same `seam` number there.
    Cut {
        seam: usize,
    },
}

impl Border {
    /// Tile coordinates, `along` the side from -0.5 to 0.5, and `out` from it.
    pub(crate) fn at(self, along: f32, out: f32) -> Vec2 {
        let outward = outward(self.side);
        outward * (0.5 + out) + outward.perp() * along
    }
}

pub(super) fn outward(side: Side) -> Vec2 {
    Vec2::new(side.outward()[0].into(), side.outward()[1].into())
}

/// The sides without a neighbour, among the unit squares from `first` on.
pub(super) fn rims(tiles: &[Tile], first: usize) -> Vec<Border> {
    let key = |tile: &Tile, by: Vec2| {
        (tile.plate, ((tile.flat[0] + Vec3::new(by.x, 0.0, -by.y)) * 2.0).round().as_ivec3())
    };
    let taken: HashSet<_> = tiles[first..].iter().map(|tile| key(tile, Vec2::ZERO)).collect();
    let sides = (first..tiles.len())
        .flat_map(|tile| Side::ALL.map(|side| Border { tile, side, beyond: Beyond::Rim }));
    sides.filter(|border| !taken.contains(&key(&tiles[border.tile], outward(border.side)))).collect()
}
