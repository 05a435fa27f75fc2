//! Finding the reason why a move is not legal.
//!
//! The list of legal moves decides *whether* a move is legal. If it is not, the rules are gone through
//! one by one, from the most basic, and the first that the move breaks is the reason.
//!
//! Words such as *transfer*, *platform* and *plate* are explained in [`super::reason`].

use super::IllegalMove;
use crate::rules::movegen::reference::empty_board;
use crate::rules::{Cell, Kind, Modality, Move, MoveType, Origin, Piece, Position};

impl Position {
    /// Returns what forbids the move from `from` to `to`, or `None` if it is legal. A move that
    /// promotes is legal if some promotion is.
    ///
    /// `to` is the move's target: the cell that the piece moves to, before any transfer.
    pub(crate) fn why_illegal(&self, from: Origin, to: Cell) -> Option<IllegalMove> {
        let legal_moves = self.legal_moves();
        if legal_moves.iter().any(|&mv| mv.from() == from && self.aims_at(mv, to)) {
            return None;
        }
        if legal_moves.is_empty() {
            return Some(IllegalMove::GameOver);
        }

        let pseudo_legal_move = match from {
            Origin::Cell(cell) => self.pseudo_legal_piece_move(cell, to),
            Origin::Reserve(kind) => self.pseudo_legal_drop(kind, to),
            Origin::Platform(_) if self.must_place_king() => Err(IllegalMove::KingNotPlaced),
            Origin::Platform(plate) => {
                let target_plate = self.variant.board.plate_of(to)?;
                self.pseudo_legal_platform_move(plate, target_plate)
            }
        };
        if let Err(reason) = pseudo_legal_move.and_then(|mv| self.test_legality(mv)) {
            return Some(reason);
        }

        // Nothing is wrong with the move itself, so only a forced capture can forbid it.
        if !self.must_capture() {
            return None;
        }
        // Every legal move is then a capture. Prefer to name a capture by the piece that was tried.
        let capture = legal_moves.iter().find(|mv| mv.from() == from).unwrap_or(&legal_moves[0]);
        let capturer = capture.from().cell()?;
        Some(IllegalMove::MustCapture(capturer))
    }

    /// Returns whether `cell` is the target of `mv`. For a platform, any cell of its new plate is.
    pub(crate) fn aims_at(&self, mv: Move, cell: Cell) -> bool {
        if self.target(mv) == cell {
            return true;
        }
        let board = &self.variant.board;
        mv.is(MoveType::Platform) && board.plate_of(mv.to()) == board.plate_of(cell)
    }

    /// Returns the move of the piece on `from` to `to`, or what forbids it. Whether the king is safe
    /// afterwards is not tested.
    fn pseudo_legal_piece_move(&self, from: Cell, to: Cell) -> Result<Move, IllegalMove> {
        let Some(piece) = self.piece_on(from) else {
            return Err(IllegalMove::NoPiece(from));
        };
        if piece.owner != self.turn() {
            return Err(IllegalMove::PieceOfOtherPlayer(piece));
        }
        if self.must_place_king() {
            return Err(IllegalMove::KingNotPlaced);
        }
        if let Some(freezer) = self.freezer_of(from) {
            return Err(IllegalMove::Frozen(freezer));
        }
        if !self.has_cell(to) {
            return Err(IllegalMove::VacantCell(to));
        }

        let mut moves = Vec::new();
        self.push_piece_moves(from, piece, &mut moves);
        if let Some(&mv) = moves.iter().find(|&&mv| self.target(mv) == to) {
            return Ok(mv);
        }

        let is_king = self.king(piece.owner) == Some(from);
        let castle =
            self.castles_of_player_to_move().find(|castle| castle.king == from && castle.king_target() == to);
        if is_king && let Some(castle) = castle {
            return match self.castling_obstacle(castle) {
                Some(obstacle) => Err(obstacle),
                None => Ok(castle.as_move(&self.variant)),
            };
        }

        Err(self.why_unreachable(piece, from, to))
    }

    /// Returns why `piece` has no pseudo-legal move from `from` to `to`.
    fn why_unreachable(&self, piece: Piece, from: Cell, to: Cell) -> IllegalMove {
        let is_in_same_column = self.variant.board.cells_passed_with(from).any(|cell| cell == to);
        if from != to && is_in_same_column {
            return IllegalMove::WithinColumn;
        }

        let reaches_on_empty_board = |modality| self.variant.reach(piece, from, modality).contains(&to);
        if !reaches_on_empty_board(Modality::Both) {
            return IllegalMove::NotItsMove(piece);
        }

        if let Some(occupant) = self.piece_on(to) {
            if occupant.owner == piece.owner {
                return IllegalMove::Occupied(to);
            }
            if !reaches_on_empty_board(Modality::Capture) {
                return IllegalMove::MovesButCannotCapture(piece);
            }
        } else if !reaches_on_empty_board(Modality::Move) {
            return IllegalMove::CapturesButCannotMove(piece);
        }

        match self.first_blocker(piece, from, to) {
            Some(blocker) => IllegalMove::Blocked(blocker),
            None => IllegalMove::NotItsMove(piece),
        }
    }

    /// Returns the cell of the first piece in the way of `piece`, on the shortest route from `from` to
    /// `to` that an empty board would offer.
    fn first_blocker(&self, piece: Piece, from: Cell, to: Cell) -> Option<Cell> {
        let variant = &*self.variant;
        let mut routes = variant.routes_by_move_rules(piece, from, empty_board);
        let route = routes.remove(&to).unwrap_or_default();

        // The move needs the cells that it passes, any that it skips, and any that its rule names.
        let mut must_be_empty = variant.passed_cells(&route);
        if let Some(skipped) = self.cell_skipped_by_double_step(piece, from, to) {
            must_be_empty.extend(variant.board.cells_passed_with(skipped));
        }
        for rule in variant.move_rules(piece) {
            if variant.reach_by_rule(piece, from, rule).contains(&to) {
                must_be_empty.extend(variant.via_cells(piece, from, rule));
            }
        }
        if let Some(&blocker) = must_be_empty.iter().find(|&&cell| self.piece_on(cell).is_some()) {
            return Some(blocker);
        }

        // What remains is a blockable leap, whose route does not list the cells that it passes.
        let leap = route.first()?.leaving;
        variant.leap_blocker(from, leap, |cell| self.piece_on(cell))
    }

    /// Returns the cell that a double step of `piece` from `from` to `to` would skip on an empty board,
    /// or `None` if the piece has no such double step.
    fn cell_skipped_by_double_step(&self, piece: Piece, from: Cell, to: Cell) -> Option<Cell> {
        let mut skipped = None;
        self.variant.walk_double_steps(piece, from, empty_board, |double_step| {
            if double_step.pawn == to && skipped.is_none() {
                skipped = Some(double_step.skipped);
            }
        });
        skipped
    }

    /// Returns the drop of a piece of `kind` on `to`, or what forbids it. Whether the player's king is
    /// safe afterwards is not tested.
    fn pseudo_legal_drop(&self, kind: Kind, to: Cell) -> Result<Move, IllegalMove> {
        let is_in_reserve = self.reserve(self.turn()).any(|(held_kind, _count)| held_kind == kind);
        if !is_in_reserve {
            return Err(IllegalMove::NotInReserve(kind));
        }
        if self.must_place_king() && self.variant.king() != Some(kind) {
            return Err(IllegalMove::KingNotPlaced);
        }
        if self.piece_on(to).is_some() {
            return Err(IllegalMove::Occupied(to));
        }
        if !self.has_cell(to) {
            return Err(IllegalMove::VacantCell(to));
        }
        if self.promotes_on(Piece::new(self.turn(), kind), to) {
            return Err(IllegalMove::PlacementPromotes);
        }
        if self.drop_gives_check(kind, to) {
            return Err(IllegalMove::PlacementChecks);
        }
        Ok(Move::plain(Origin::Reserve(kind), to))
    }
}
