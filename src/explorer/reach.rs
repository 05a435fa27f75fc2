//! Where one piece can go in one move, among others that are placed freely and stand still.
//!
//! The pieces need not make a legal position: there are no turns, and no king has to be kept safe.

use std::collections::HashMap;

use crate::rules::{Cell, Modality, Piece, RouteSegment, Variant};

/// The cells that a piece reaches in one move. Each list is in rising order.
#[derive(Clone, Debug, Default)]
pub(crate) struct PieceReach {
    /// The empty cells to which the piece can move.
    pub moves: Vec<Cell>,
    /// The cells of the enemies that the piece can capture.
    pub captures: Vec<Cell>,
    /// The empty cells on which the piece could capture but to which it cannot move, as with a pawn.
    pub threats: Vec<Cell>,
    /// A shortest route to each cell of the three lists.
    pub routes: HashMap<Cell, Vec<RouteSegment>>,
}

impl PieceReach {
    /// Returns the number of the piece's moves and captures.
    pub(super) fn count(&self) -> usize {
        self.moves.len() + self.captures.len()
    }
}

/// Returns the reach of the one of `pieces` that stands on `from`. It is empty if none stands there.
pub(crate) fn reach(variant: &Variant, pieces: &[(Cell, Piece)], from: Cell) -> PieceReach {
    let mut placement = Placement::new(variant, pieces);
    let Some(piece) = placement.lift(from) else {
        return PieceReach::default();
    };

    let mut reach = placement.reach_without_routes(piece, from);
    reach.routes = variant.open_routes(piece, from, |cell| placement.piece_on(cell));
    reach
}

/// Pieces that are placed freely on a variant's board.
pub(super) struct Placement<'a> {
    variant: &'a Variant,
    /// What stands on each cell, indexed by cell.
    cells: Vec<Option<Piece>>,
}

impl<'a> Placement<'a> {
    /// Places the pieces on an empty board.
    ///
    /// A piece whose cell, kind or owner the variant lacks is passed over. It can be left over from another
    /// board or catalogue.
    pub(super) fn new(variant: &'a Variant, pieces: &[(Cell, Piece)]) -> Placement<'a> {
        let mut cells = vec![None; variant.board.cell_count()];
        for &(cell, piece) in pieces {
            let has_cell = cell.index() < cells.len();
            let has_kind = piece.kind.index() < variant.pieces.len();
            let has_owner = variant.players().contains(&piece.owner);
            if has_cell && has_kind && has_owner {
                cells[cell.index()] = Some(piece);
            }
        }
        Placement { variant, cells }
    }

    /// Takes a piece off the board, so that it cannot block itself, and returns it. Returns `None` if the
    /// cell is empty or not on the board.
    pub(super) fn lift(&mut self, cell: Cell) -> Option<Piece> {
        self.cells.get_mut(cell.index())?.take()
    }

    /// Returns the piece that stands on a cell, if any.
    pub(super) fn piece_on(&self, cell: Cell) -> Option<Piece> {
        self.cells[cell.index()]
    }

    /// Returns the reach that `piece` would have on `from`, but leaves its routes empty.
    pub(super) fn reach_without_routes(&self, piece: Piece, from: Cell) -> PieceReach {
        // The cells in a piece's sight include the first occupied one of each ray.
        let cells_in_sight = |modality| self.variant.sight(piece, from, modality, |cell| self.piece_on(cell));

        let mut moves = cells_in_sight(Modality::Move);
        moves.retain(|&cell| self.piece_on(cell).is_none());

        let mut captures = Vec::new();
        let mut threats = Vec::new();
        for cell in cells_in_sight(Modality::Capture) {
            if let Some(occupant) = self.piece_on(cell) {
                if occupant.owner != piece.owner {
                    captures.push(cell);
                }
            } else {
                let can_move_there = moves.binary_search(&cell).is_ok();
                if !can_move_there {
                    threats.push(cell);
                }
            }
        }
        PieceReach { moves, captures, threats, routes: HashMap::new() }
    }
}
