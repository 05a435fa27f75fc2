//! One finished table, and the tables that a capture or a promotion leads into.

use std::sync::Arc;

use super::dtm::DtmCode;
use super::endgame::{Conversion, EndgamePosition};
use super::index::Index;

/// The result of every position of one ending.
pub(super) struct Table {
    pub index: Index,
    /// The byte of a [`DtmCode`] for each slot of `index`.
    pub slots: Vec<u8>,
}

impl Table {
    /// Returns the code of a position whose pieces and sides are in the ending's canonical order.
    #[inline(always)]
    pub(super) fn look_up(&self, position: EndgamePosition) -> DtmCode {
        DtmCode { byte: self.slots[self.index.slot(position)] }
    }
}

/// A capture or a promotion that leads out of an ending, with the table of the ending that it leads into.
pub(super) struct SubTable {
    pub conversion: Conversion,
    pub table: Arc<Table>,
}

impl SubTable {
    /// Returns the code of the position just after the conversion. Its pieces and sides are numbered as in
    /// the ending before, and the cell of a captured piece is ignored.
    #[inline(always)]
    pub(super) fn look_up(&self, position: EndgamePosition) -> DtmCode {
        self.table.look_up(self.conversion.result.canonical_position(position))
    }
}
