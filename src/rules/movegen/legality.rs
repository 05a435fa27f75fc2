//! The general test of legality: apply a move's edits, and ask whether the king is then attacked.
//!
//! This is right for every mechanism that a variant can use, but slower than the pins and check masks
//! of [`super::pins`]. Usually the edits are applied only to the bitboards, not to a whole position.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.
//! `by_width!` runs an expression with the `W` that fits a variant.

use super::Scope;
use super::legal_moves::MOVE_LIST_CAPACITY;
use super::move_sink::MoveSink;
use crate::rules::position::make_move::Changes;
use crate::rules::{Cell, CellSet, Edits, IllegalMove, Move, Position, by_width};

impl Position {
    /// Adds the legal moves within `scope` of the pieces on `origins`, apart from castling. The moves
    /// come from the reference walker, and each is tested.
    #[inline(never)]
    pub(super) fn generate_and_test<const W: usize>(
        &self,
        origins: CellSet<W>,
        scope: Scope,
        sink: &mut impl MoveSink,
    ) {
        let mut pseudo_legal_moves = Vec::with_capacity(MOVE_LIST_CAPACITY);
        for from in origins {
            if let Some(piece) = self.piece_on(from) {
                self.push_piece_moves(from, piece, &mut pseudo_legal_moves);
            }
        }

        for mv in pseudo_legal_moves {
            if self.is_in_scope(mv, scope) && self.test_legality(mv).is_ok() {
                sink.add_move(mv);
            }
        }
    }

    /// Returns whether `mv` is of a sort that `scope` asks for.
    #[inline]
    fn is_in_scope(&self, mv: Move, scope: Scope) -> bool {
        match scope {
            Scope::All => true,
            Scope::Tactical => self.captured_by(mv).is_some() || mv.promotion().is_some(),
            Scope::Captures => self.captured_by(mv).is_some(),
        }
    }

    /// Returns `Ok` if the pseudo-legal move `mv` is legal, or else what forbids it.
    pub(in crate::rules) fn test_legality(&self, mv: Move) -> Result<(), IllegalMove> {
        let edits = self.edits(mv);
        // Drops and remote captures relocate no piece, so no transfer follows them.
        if self.variant.has_transfer() && edits.relocate[0].is_some() {
            return self.test_legality_with_transfer(edits);
        }
        match self.checker_after(edits) {
            Some(checker) => Err(IllegalMove::LeavesKingInCheck(checker)),
            None => Ok(()),
        }
    }

    /// Tests a move in a variant with a transfer, such as Alice chess: the piece moves to its target,
    /// and then passes on to another cell, which must be empty.
    ///
    /// The king must be safe after the transfer. It must be safe before the transfer too only if it is
    /// the piece that moves, since any other piece may answer a check by arriving from elsewhere.
    fn test_legality_with_transfer(&self, edits: Edits) -> Result<(), IllegalMove> {
        for (_from, end) in edits.relocations() {
            let is_transferred = self.variant.before_transfer(end) != end;
            if is_transferred && self.piece_on(end).is_some() {
                return Err(IllegalMove::TransferBlocked(end));
            }
        }

        let edits_before_transfer = self.edits_before_transfer(edits);
        let has_transfer = edits_before_transfer.relocate != edits.relocate;
        let mover_cell = edits.relocate[0].map(|(from, _end)| from);
        let is_king_transferred = has_transfer && mover_cell == self.king(self.turn());
        if is_king_transferred && let Some(checker) = self.checker_after(edits_before_transfer) {
            return Err(IllegalMove::UnsafeBeforeTransfer(checker));
        }

        let Some(checker) = self.checker_after(edits) else {
            return Ok(());
        };
        // The move is illegal. The reason blames the transfer only if the king was safe until then.
        if self.checker_after(edits_before_transfer).is_some() {
            Err(IllegalMove::LeavesKingInCheck(checker))
        } else {
            Err(IllegalMove::UnsafeAfterTransfer(checker))
        }
    }

    /// Returns the edits of a move that stops on its target, without the transfer and any promotion.
    #[inline]
    fn edits_before_transfer(&self, edits: Edits) -> Edits {
        let mut relocate = edits.relocate;
        for (_from, end) in relocate.iter_mut().flatten() {
            *end = self.variant.before_transfer(*end);
        }
        Edits { relocate, place: None, ..edits }
    }

    /// Returns the cell of a piece that would attack the king of the player to move after `edits`.
    fn checker_after(&self, edits: Edits) -> Option<Cell> {
        // Which pieces are frozen, and what a moving platform uncovers, shows only in a whole position.
        if self.variant.has_freezing || edits.shift.is_some() {
            let mut after = self.clone();
            after.apply_edits(edits, &mut Changes::default());
            let king = after.king(self.turn())?;
            return after.first_attacker(king, self.turn());
        }

        let king = self.king_after(edits)?;
        by_width!(self.variant, W => self.attacker_after::<W>(king, edits))
    }

    /// Returns the cell of the king of the player to move after `edits`, or `None` if there is no king.
    #[inline(always)]
    fn king_after(&self, edits: Edits) -> Option<Cell> {
        let king = match edits.place {
            Some((cell, placed)) if Some(placed.kind) == self.variant.king() => cell,
            _ => self.king(self.turn())?,
        };
        for (from, to) in edits.relocations() {
            if from == king {
                return Some(to);
            }
        }
        Some(king)
    }

    /// Applies `edits` to the bitboards only, and returns the cell of an enemy that then attacks `target`.
    #[inline(always)]
    fn attacker_after<const W: usize>(&self, target: Cell, edits: Edits) -> Option<Cell> {
        let mut emptied = CellSet::<W>::EMPTY;
        for (from, _to) in edits.relocations() {
            emptied = emptied.with(from);
        }
        if let Some(victim) = edits.remove {
            emptied = emptied.with(victim);
        }

        let mut occupied = self.occupied() - emptied;
        for (_from, to) in edits.relocations() {
            occupied = occupied.with(to);
        }
        if let Some((cell, _piece)) = edits.place {
            occupied = occupied.with(cell);
        }

        let surviving_enemies = self.active_enemies(self.turn()) - emptied;
        self.attackers_among(target, surviving_enemies, occupied).next()
    }
}
