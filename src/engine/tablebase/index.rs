//! Numbers the positions of an ending: the *slot* of a position is its index in the table.
//!
//! The ending's symmetries divide the placements of the two kings into classes, and only the lowest of each
//! class, the *canonical* placement, is stored. To find a position's slot, the cube is turned until the
//! kings stand so.
//!
//! A table has one *slice* for each canonical placement and each side to move. A slice has one slot for
//! every way to place the other pieces, legal or not:
//!
//! ```text
//! slice = 2 * placement + side to move
//! slot  = slice * slice length + cell of the third piece + cell of the fourth piece * cell count
//! ```

use super::endgame::{Endgame, EndgamePosition, KING_COUNT, PieceCells};
use super::symmetry::{CellMap, find_symmetries};

/// Each canonical placement of the kings has a slice for either side to move.
const SLICES_PER_PLACEMENT: usize = 2;

/// The index of an ending's first piece that is no king.
const THIRD_PIECE: usize = KING_COUNT;

/// The index of an ending's second piece that is no king.
const FOURTH_PIECE: usize = KING_COUNT + 1;

/// Converts between the positions of one ending and the slots of its table.
pub(super) struct Index {
    cell_count: usize,
    /// The number of pieces, kings included.
    piece_count: usize,
    /// The ending's symmetries. The first is the identity.
    symmetries: Vec<CellMap>,
    /// The class of every placement of the kings, at `first king * cell_count + second king`.
    king_classes: Vec<KingClass>,
    /// The cells of the two kings in each canonical placement.
    canonical_kings: Vec<[usize; KING_COUNT]>,
    /// The number of slots in a slice.
    pub slice_len: usize,
}

/// How one placement of the kings is brought into its canonical form.
#[derive(Clone, Copy)]
struct KingClass {
    /// The number of the canonical placement, which is its index in [`Index::canonical_kings`].
    placement: usize,
    /// One bit for each of [`Index::symmetries`], which is set if that carries the kings to the canonical
    /// placement.
    symmetry_mask: u64,
}

impl Index {
    /// Finds the ending's symmetries, and sorts the placements of its kings into classes.
    pub(super) fn new(endgame: &Endgame) -> Index {
        let cell_count = endgame.cell_count();
        let piece_count = endgame.pieces.len();
        let mut index = Index {
            cell_count,
            piece_count,
            symmetries: find_symmetries(endgame),
            king_classes: Vec::with_capacity(cell_count * cell_count),
            canonical_kings: Vec::new(),
            slice_len: cell_count.pow((piece_count - KING_COUNT) as u32),
        };

        for first_king in 0..cell_count {
            for second_king in 0..cell_count {
                index.classify_kings(first_king, second_king);
            }
        }
        index
    }

    /// Appends the class of a placement of the kings. All lower placements must have theirs already.
    fn classify_kings(&mut self, first_king: usize, second_king: usize) {
        let own_number = first_king * self.cell_count + second_king;
        let number_after =
            |map: &CellMap| usize::from(map[first_king]) * self.cell_count + usize::from(map[second_king]);
        let lowest_number = self.symmetries.iter().map(number_after).fold(own_number, usize::min);

        let mut symmetry_mask = 0;
        for (bit, map) in self.symmetries.iter().enumerate() {
            if number_after(map) == lowest_number {
                symmetry_mask |= 1 << bit;
            }
        }

        let is_canonical = lowest_number == own_number;
        let placement = if is_canonical {
            self.canonical_kings.push([first_king, second_king]);
            self.canonical_kings.len() - 1
        } else {
            self.king_classes[lowest_number].placement
        };
        self.king_classes.push(KingClass { placement, symmetry_mask });
    }

    /// Returns the number of slots in the table.
    pub(super) fn slot_count(&self) -> usize {
        SLICES_PER_PLACEMENT * self.canonical_kings.len() * self.slice_len
    }

    /// Returns the slot of a position. If it has several, this is the one that the first symmetry gives.
    #[inline(always)]
    pub(super) fn slot(&self, position: EndgamePosition) -> usize {
        let class = self.king_class(&position.cells);
        let first_symmetry = class.symmetry_mask.trailing_zeros() as usize;
        self.slot_by_symmetry(position, class.placement, first_symmetry)
    }

    /// Calls `visit` with every slot of a position.
    ///
    /// If the kings stand on a plane or an axis of symmetry, several symmetries carry them to their
    /// canonical placement. Each may put the other pieces somewhere else, and so give another slot.
    #[inline(always)]
    pub(super) fn for_each_slot(&self, position: EndgamePosition, mut visit: impl FnMut(usize)) {
        let class = self.king_class(&position.cells);
        let mut remaining = class.symmetry_mask;
        while remaining != 0 {
            let symmetry = remaining.trailing_zeros() as usize;
            visit(self.slot_by_symmetry(position, class.placement, symmetry));
            // This clears the lowest bit.
            remaining &= remaining - 1;
        }
    }

    /// Returns the slot of a position that is turned by this symmetry, which must carry its kings to the
    /// canonical placement with this number.
    #[inline(always)]
    fn slot_by_symmetry(&self, position: EndgamePosition, placement: usize, symmetry: usize) -> usize {
        let map = &self.symmetries[symmetry];
        let slice = SLICES_PER_PLACEMENT * placement + position.turn;

        let mut slot = slice * self.slice_len;
        if self.piece_count > THIRD_PIECE {
            slot += usize::from(map[position.cells[THIRD_PIECE]]);
        }
        if self.piece_count > FOURTH_PIECE {
            slot += usize::from(map[position.cells[FOURTH_PIECE]]) * self.cell_count;
        }
        slot
    }

    /// Returns by how much a slot grows when this piece, which is no king, stands on the next higher cell.
    /// That holds while the kings stand in their canonical placement.
    #[inline(always)]
    pub(super) fn stride(&self, piece: usize) -> usize {
        if piece == THIRD_PIECE { 1 } else { self.cell_count }
    }

    /// Returns the position that a slot stands for. Its kings are in their canonical placement.
    #[inline(always)]
    pub(super) fn position(&self, slot: usize) -> EndgamePosition {
        let slice = slot / self.slice_len;
        let [first_king, second_king] = self.canonical_kings[slice / SLICES_PER_PLACEMENT];
        let turn = slice % SLICES_PER_PLACEMENT;

        let within_slice = slot % self.slice_len;
        let third_piece = within_slice % self.cell_count;
        let fourth_piece = within_slice / self.cell_count;
        EndgamePosition { cells: [first_king, second_king, third_piece, fourth_piece], turn }
    }

    /// Returns how many positions of the whole cube one slot stands for, when the kings are on these cells.
    pub(super) fn positions_per_slot(&self, cells: &PieceCells) -> u64 {
        let symmetries_fixing_kings = self.king_class(cells).symmetry_mask.count_ones();
        self.symmetries.len() as u64 / u64::from(symmetries_fixing_kings)
    }

    /// Returns the class of the kings' placement.
    #[inline(always)]
    fn king_class(&self, cells: &PieceCells) -> KingClass {
        let [first_king, second_king, ..] = *cells;
        self.king_classes[first_king * self.cell_count + second_king]
    }
}
