//! The description of one way to castle: the cells where king and rook start, pass and end.
//!
//! A *transfer* is the rule of Alice chess by which a piece that has moved passes on to another cell.

use crate::rules::{Cell, Move, MoveType, Player, RouteSegment, Variant};

/// One way in which a player can castle, such as White's on the king's side.
#[derive(Debug)]
pub(in crate::rules) struct Castle {
    pub(super) owner: Player,
    /// The cell on which the king starts.
    pub king: Cell,
    /// The cell on which the rook starts.
    pub rook: Cell,
    /// The cell that the king moves to, before any transfer.
    pub(super) king_end: Cell,
    /// The cell that the rook moves to, before any transfer.
    pub(super) rook_end: Cell,
    /// The cells that must be empty: all that king and rook pass or end on, except their own.
    pub(super) must_be_empty: Vec<Cell>,
    /// The cells between the king's start and its end, in order. None of them may be attacked.
    pub(super) crossed_by_king: Vec<Cell>,
}

impl Castle {
    /// Returns the cell that the king moves to, before any transfer.
    pub(in crate::rules) fn king_target(&self) -> Cell {
        self.king_end
    }

    /// Returns the move that castles in this way, whether or not it is legal.
    pub(in crate::rules) fn as_move(&self, variant: &Variant) -> Move {
        Move::new(self.king, variant.after_transfer(self.king_end), MoveType::Castling)
    }

    /// Returns the king's route, one cell at a time.
    pub(in crate::rules) fn king_route(&self) -> Vec<RouteSegment> {
        // Along a rank, the numbers of the cells rise with the file.
        let file_step = if self.rook > self.king { 1 } else { -1 };
        let step = [file_step, 0, 0, 0];

        let mut route = Vec::new();
        let mut from = self.king;
        for &to in self.crossed_by_king.iter().chain([&self.king_end]) {
            route.push(RouteSegment { from, leaving: step, to, arriving: step });
            from = to;
        }
        route
    }
}

impl Variant {
    /// Returns `(player, [king_start, rook_start])` for each way to castle in this variant.
    pub(crate) fn castling_cells(&self) -> impl Iterator<Item = (Player, [Cell; 2])> {
        self.castles.iter().map(|castle| (castle.owner, [castle.king, castle.rook]))
    }

    /// Returns `[king_start, king_end, rook_end]` for each way in which `player` can castle.
    pub(crate) fn castling_moves(&self, player: Player) -> impl Iterator<Item = [Cell; 3]> {
        self.castles
            .iter()
            .filter(move |castle| castle.owner == player)
            .map(|castle| [castle.king, castle.king_end, castle.rook_end])
    }
}
