//! What a move does to the board.
//!
//! Every move, however special, comes down to a few [`Edits`]: remove a piece, relocate pieces, place a
//! piece and shift a platform. Making a move, the hash, the test of the king's safety and the evaluation
//! all read the edits, so none of them needs to know the special moves.
//!
//! In a variant with a *transfer*, such as Alice chess, a piece moves to its *target* and then passes on
//! to another cell. [`Move::to`] is where it ends. In other variants the two cells are the same.
//!
//! A *platform* is a small board that the players can move, and a *plate* is a place where it can stand.

use crate::rules::{Cell, Move, MoveType, Origin, Piece, PlateId, Position};

/// The changes that one move makes to the board. They are applied in the order of the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edits {
    /// The cell of the piece that is captured.
    pub remove: Option<Cell>,
    /// `(from, to)` for the moving piece, and then for the rook of a castling. Both pieces are lifted
    /// before either is put down.
    pub relocate: [Option<(Cell, Cell)>; 2],
    /// A new piece and its cell: a drop, or a promotion that replaces the piece which has just arrived.
    pub place: Option<(Cell, Piece)>,
    /// `(from, to)` for a platform that moves from one plate to another. The piece on it is in `relocate`.
    pub shift: Option<(PlateId, PlateId)>,
}

impl Edits {
    /// Edits that change nothing.
    const NONE: Edits = Edits { remove: None, relocate: [None; 2], place: None, shift: None };

    /// Returns `(from, to)` for each piece that changes its cell.
    #[inline(always)]
    pub(crate) fn relocations(&self) -> impl Iterator<Item = (Cell, Cell)> + use<> {
        self.relocate.into_iter().flatten()
    }
}

impl Position {
    /// Returns what `mv` would do to the board. It must be a move of the player to move.
    #[inline(always)]
    pub(crate) fn edits(&self, mv: Move) -> Edits {
        match mv.from() {
            Origin::Cell(from) => self.piece_move_edits(from, mv),
            Origin::Reserve(kind) => {
                let dropped = Piece::new(self.turn(), kind);
                Edits { place: Some((mv.to(), dropped)), ..Edits::NONE }
            }
            Origin::Platform(plate) => {
                let place = self.promotion_edit(mv);
                Edits { place, ..self.platform_edits(plate, mv.to()) }
            }
        }
    }

    /// Returns the edits of the move `mv` by the piece on the cell `from`.
    #[inline(always)]
    fn piece_move_edits(&self, from: Cell, mv: Move) -> Edits {
        let victim_cell = self.victim_cell(mv);
        if mv.is(MoveType::Remote) {
            return Edits { remove: Some(victim_cell), ..Edits::NONE };
        }

        let is_capture = self.captured_by(mv).is_some();
        let remove = if is_capture { Some(victim_cell) } else { None };
        let rook_relocation = if mv.is(MoveType::Castling) { self.castling_rook(mv) } else { None };
        Edits {
            remove,
            relocate: [Some((from, mv.to())), rook_relocation],
            place: self.promotion_edit(mv),
            shift: None,
        }
    }

    /// Returns the cell and the new piece if `mv` promotes.
    #[inline(always)]
    fn promotion_edit(&self, mv: Move) -> Option<(Cell, Piece)> {
        let kind = mv.promotion()?;
        Some((mv.to(), Piece::new(self.turn(), kind)))
    }

    /// Returns the edits, apart from a promotion, that move the platform on the plate `from` to the plate
    /// of the cell `to`. A piece on the platform arrives on `to`.
    #[cold]
    fn platform_edits(&self, from: PlateId, to: Cell) -> Edits {
        let mut edits = Edits::NONE;
        if let Some((passenger_cell, _piece)) = self.passengers(from).next() {
            edits.relocate[0] = Some((passenger_cell, to));
        }
        if let Some(new_plate) = self.variant.board.plate_of(to) {
            edits.shift = Some((from, new_plate));
        }
        edits
    }

    /// Returns the cell that the piece moves to, before any transfer takes it on to [`Move::to`].
    #[inline(always)]
    pub(crate) fn target(&self, mv: Move) -> Cell {
        // No transfer follows a drop, or a capture without moving.
        let is_transferred =
            self.variant.has_transfer() && !mv.is(MoveType::Drop) && !mv.is(MoveType::Remote);
        if is_transferred { self.variant.before_transfer(mv.to()) } else { mv.to() }
    }

    /// Returns the cell on which `mv` captures, if it is a capture. That is its target, except en passant.
    #[inline(always)]
    pub(crate) fn victim_cell(&self, mv: Move) -> Cell {
        if mv.is(MoveType::EnPassant) { self.en_passant_victim(mv.to()) } else { self.target(mv) }
    }

    /// Returns the piece that the legal move `mv` captures, or `None` if it is no capture.
    #[inline(always)]
    pub fn captured_by(&self, mv: Move) -> Option<Piece> {
        let occupant = self.piece_on(self.victim_cell(mv))?;
        // A king may castle onto the cell that its own rook leaves.
        if mv.is(MoveType::Castling) {
            return None;
        }
        Some(occupant)
    }

    /// Returns the cell of the pawn that is captured en passant by a move to `target`. If no pawn has
    /// just stepped over `target`, returns `target` itself.
    #[cold]
    fn en_passant_victim(&self, target: Cell) -> Cell {
        for right in self.state.en_passant_rights.into_iter().flatten() {
            let mut skipped_cells = self.variant.board.cells_passed_with(right.skipped);
            if skipped_cells.any(|cell| cell == target) {
                return right.pawn;
            }
        }
        target
    }

    /// Returns the cells that show the move `mv`: where it starts, its target, and where it ends, as far
    /// as those differ. For a platform's move, these are all the cells of its old and its new plate.
    pub(crate) fn cells_changed_by(&self, mv: Move) -> Vec<Cell> {
        let mut cells = Vec::new();
        if let Some((old_plate, new_plate)) = self.edits(mv).shift {
            let board = &self.variant.board;
            cells.extend(&board.plate(old_plate).cells);
            cells.extend(&board.plate(new_plate).cells);
            return cells;
        }

        if let Origin::Cell(from) = mv.from() {
            cells.push(from);
        }
        cells.push(self.target(mv));
        cells.push(mv.to());
        cells.dedup();
        cells
    }
}
