//! An ending as bare geometry: the size of the cube, and how each side's pieces move.
//!
//! An ending knows no names and no colours, only the *sides* 0 and 1. Its pieces are put into one
//! *canonical* order, which also decides who is side 0. So KQ-K and K-KQ are the same ending and share a
//! table, as do variants whose pieces move alike.

use super::movement::Movement;

/// The most pieces that an ending has, kings included.
pub(super) const MAX_PIECES: usize = 4;

/// The number of kings. They are the first pieces of an ending, so a side's number is its king's index.
pub(super) const KING_COUNT: usize = 2;

/// The cell of each piece of an ending. The places beyond its last piece mean nothing.
pub(super) type PieceCells = [usize; MAX_PIECES];

/// Returns the opponent of side 0 or 1.
#[inline(always)]
pub(super) fn other_side(side: usize) -> usize {
    1 - side
}

/// The board and the pieces of one table. The hash of this names the table's file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Endgame {
    /// The number of cells along an edge of the cube.
    pub size: usize,
    /// The king of side 0, the king of side 1, and then the other pieces.
    pub pieces: Vec<EndgamePiece>,
}

/// One piece of an ending.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct EndgamePiece {
    /// The side that the piece belongs to: 0 or 1.
    pub side: usize,
    pub movement: Movement,
}

/// A position of an ending.
#[derive(Clone, Copy)]
pub(super) struct EndgamePosition {
    pub cells: PieceCells,
    /// The side to move: 0 or 1.
    pub turn: usize,
}

/// An ending in canonical order, and how that relates to the order in which its pieces were given.
pub(super) struct CanonicalEndgame {
    pub endgame: Endgame,
    /// For each piece of `endgame`, its index among the pieces that were given.
    pub given_indices: Vec<usize>,
}

/// A capture or a promotion, which turns one ending into another.
pub(super) struct Conversion {
    pub kind: ConversionKind,
    /// The index of the piece that is captured, or that promotes.
    pub piece: usize,
    /// The ending that results. Its `given_indices` are those of the ending before.
    pub result: CanonicalEndgame,
}

/// How one ending turns into another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ConversionKind {
    Capture,
    Promotion,
}

impl Endgame {
    /// Returns the number of cells on the board.
    pub(super) fn cell_count(&self) -> usize {
        self.size.pow(3)
    }

    /// Returns the file, the rank and the level of a cell, each counted from 0.
    pub(super) fn coordinates(&self, cell: usize) -> [i32; 3] {
        let file = cell % self.size;
        let rank = cell / self.size % self.size;
        let level = cell / (self.size * self.size);
        [file as i32, rank as i32, level as i32]
    }

    /// Returns the cell with this file, rank and level, which must lie on the board.
    pub(super) fn cell_at(&self, coordinates: [i32; 3]) -> usize {
        let [file, rank, level] = coordinates.map(|coordinate| coordinate as usize);
        (level * self.size + rank) * self.size + file
    }

    /// Returns every capture and promotion that leads out of this ending.
    pub(super) fn conversions(&self) -> Vec<Conversion> {
        let mut conversions = Vec::new();
        for piece in KING_COUNT..self.pieces.len() {
            conversions.push(self.capture_of(piece));
            for promoted in &self.pieces[piece].movement.promotions {
                conversions.push(self.promotion_of(piece, promoted));
            }
        }
        conversions
    }

    /// Returns the conversion in which the piece with this index is captured.
    fn capture_of(&self, captured: usize) -> Conversion {
        let mut pieces = self.pieces.clone();
        pieces.remove(captured);
        let mut result = CanonicalEndgame::new(self.size, &pieces);

        // The removal has moved the later pieces down by one, but the indices must be those of this ending.
        for index in &mut result.given_indices {
            if *index >= captured {
                *index += 1;
            }
        }
        Conversion { kind: ConversionKind::Capture, piece: captured, result }
    }

    /// Returns the conversion in which the piece with the index `pawn` promotes.
    fn promotion_of(&self, pawn: usize, promoted: &Movement) -> Conversion {
        let mut pieces = self.pieces.clone();
        pieces[pawn].movement = promoted.clone();
        let result = CanonicalEndgame::new(self.size, &pieces);
        Conversion { kind: ConversionKind::Promotion, piece: pawn, result }
    }
}

impl CanonicalEndgame {
    /// Puts pieces into canonical order. They must begin with the kings of sides 0 and 1.
    ///
    /// The pieces are sorted once with each side as side 0, and the list that compares less is taken.
    pub(super) fn new(size: usize, given: &[EndgamePiece]) -> CanonicalEndgame {
        let sides_kept = CanonicalEndgame::with_first_side(size, given, 0);
        let sides_swapped = CanonicalEndgame::with_first_side(size, given, 1);
        if sides_swapped.endgame.pieces < sides_kept.endgame.pieces { sides_swapped } else { sides_kept }
    }

    /// Makes `first_side` side 0, and sorts the pieces: the kings first, then by side, then by movement.
    fn with_first_side(size: usize, given: &[EndgamePiece], first_side: usize) -> CanonicalEndgame {
        let mut given_indices: Vec<usize> = (0..given.len()).collect();
        given_indices.sort_by_key(|&index| {
            let comes_after_kings = index >= KING_COUNT;
            (comes_after_kings, renumber_side(given[index].side, first_side), &given[index].movement)
        });

        let mut pieces = Vec::with_capacity(given.len());
        for &index in &given_indices {
            let side = renumber_side(given[index].side, first_side);
            pieces.push(EndgamePiece { side, movement: given[index].movement.clone() });
        }
        CanonicalEndgame { endgame: Endgame { size, pieces }, given_indices }
    }

    /// Returns the canonical number of a side as it was given.
    #[inline]
    pub(super) fn canonical_side(&self, given_side: usize) -> usize {
        // The first piece is a king, and a king's index was its side's number.
        let first_side = self.given_indices[0];
        renumber_side(given_side, first_side)
    }

    /// Converts a position from the pieces' given order and sides to the canonical ones.
    #[inline]
    pub(super) fn canonical_position(&self, given: EndgamePosition) -> EndgamePosition {
        let mut cells = [0; MAX_PIECES];
        for (cell, &given_index) in cells.iter_mut().zip(&self.given_indices) {
            *cell = given.cells[given_index];
        }
        EndgamePosition { cells, turn: self.canonical_side(given.turn) }
    }
}

/// Returns the number that a side gets when `first_side` is made side 0.
#[inline]
fn renumber_side(side: usize, first_side: usize) -> usize {
    if side == first_side { 0 } else { 1 }
}
