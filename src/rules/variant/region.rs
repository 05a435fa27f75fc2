//! Regions: the parts of the board where a move may start or end, or where a piece promotes.

use std::sync::Arc;

use crate::rules::Cell;

/// A set of cells as White sees them. For the other players it is flipped in the same way as their armies;
/// see [`Army::is_within`](super::Army::is_within).
///
/// The cells are those of the lattice: the full grid, including any cells that the board lacks.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    /// Whether each cell of the lattice belongs to the region.
    is_member: Arc<[bool]>,
}

impl Region {
    /// Creates a region from one flag for each cell of the lattice.
    pub(super) fn new(is_member: Vec<bool>) -> Region {
        Region { is_member: is_member.into() }
    }

    /// Returns whether a cell of the lattice belongs to the region.
    pub(super) fn contains(&self, lattice_cell: Cell) -> bool {
        self.is_member[lattice_cell.index()]
    }

    /// Returns the region of the cells that belong to both `self` and `other`.
    pub(super) fn intersection(&self, other: &Region) -> Region {
        let flags = self.is_member.iter().zip(other.is_member.iter());
        Region { is_member: flags.map(|(&in_self, &in_other)| in_self && in_other).collect() }
    }
}
