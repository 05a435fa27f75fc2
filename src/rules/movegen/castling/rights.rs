//! Which castlings are legal in a position.
//!
//! A position stores no castling rights of its own. A player has the right to a castle while both its
//! king and its rook stand on their starting cells and are marked as unmoved.

use super::Castle;
use crate::rules::position::make_move::Changes;
use crate::rules::{Cell, IllegalMove, Modality, Move, Piece, Position, When};

impl Position {
    /// Returns the legal castling moves of the player to move.
    pub(in crate::rules) fn legal_castlings(&self) -> impl Iterator<Item = Move> {
        // Usually a piece is in the way, and that is the quickest obstacle to see.
        let unblocked =
            self.castles_of_player_to_move().filter(|castle| self.castling_blocker(castle).is_none());
        unblocked.filter_map(|castle| self.castling_if_legal(castle))
    }

    /// Returns every way to castle that the variant gives the player to move, legal or not.
    pub(in crate::rules) fn castles_of_player_to_move(&self) -> impl Iterator<Item = &Castle> {
        self.variant.castles.iter().filter(|castle| castle.owner == self.turn())
    }

    /// Returns the move for `castle`, or `None` if it is not legal.
    fn castling_if_legal(&self, castle: &Castle) -> Option<Move> {
        if self.castling_obstacle(castle).is_some() {
            return None;
        }
        // A move is named by its two cells. So if the king can get there by an ordinary move, that is
        // the move which the cells name.
        let king = self.piece_on(castle.king)?;
        if self.has_ordinary_move_to_castling_target(king, castle) {
            return None;
        }

        let castling = castle.as_move(&self.variant);
        if self.test_legality(castling).is_err() {
            return None;
        }
        Some(castling)
    }

    /// Returns whether `king` has an ordinary quiet move to the cell where `castle` would take it.
    fn has_ordinary_move_to_castling_target(&self, king: Piece, castle: &Castle) -> bool {
        // No ordinary move ends on the player's own rook.
        if castle.king_end == castle.rook {
            return false;
        }

        let piece_on = |cell| self.piece_on(cell);
        let mut reaches_target = false;
        for rule in self.variant.move_rules(king).filter(|rule| rule.modality != Modality::Capture) {
            self.variant.walk_rule(king, castle.king, rule, piece_on, |to| {
                reaches_target |= to == castle.king_end;
            });
        }
        reaches_target
    }

    /// Returns what forbids `castle`, or `None` if nothing does. An attack on the cell where the king
    /// ends is not looked for, since [`Position::test_legality`] finds that as for any other move.
    pub(in crate::rules) fn castling_obstacle(&self, castle: &Castle) -> Option<IllegalMove> {
        if !self.has_castling_right(castle) {
            return Some(IllegalMove::CastlingRightLost);
        }
        if let Some(blocker) = self.castling_blocker(castle) {
            return Some(IllegalMove::Blocked(blocker));
        }
        if self.round() < self.variant.game_rules.first_castling_round {
            return Some(IllegalMove::CastlingTooEarly);
        }

        // A cell is missing while no platform stands there.
        for end in [castle.king_end, castle.rook_end] {
            if !self.has_cell(end) {
                return Some(IllegalMove::VacantCell(end));
            }
        }
        for start in [castle.king, castle.rook] {
            if let Some(freezer) = self.freezer_of(start) {
                return Some(IllegalMove::Frozen(freezer));
            }
        }

        // The king may castle neither out of check nor through an attacked cell.
        for &cell in std::iter::once(&castle.king).chain(&castle.crossed_by_king) {
            if self.has_cell(cell)
                && let Some(attacker) = self.first_attacker(cell, castle.owner)
            {
                return Some(IllegalMove::CastlingUnderAttack(attacker));
            }
        }
        None
    }

    /// Returns whether both the king and the rook of `castle` are still unmoved.
    fn has_castling_right(&self, castle: &Castle) -> bool {
        let holds_unmoved_piece = |cell| self.piece_on(cell).is_some_and(|piece| piece.unmoved);
        holds_unmoved_piece(castle.king) && holds_unmoved_piece(castle.rook)
    }

    /// Returns the cell of the first piece that is in the way of `castle`, if there is one.
    #[inline]
    fn castling_blocker(&self, castle: &Castle) -> Option<Cell> {
        castle.must_be_empty.iter().copied().find(|&cell| self.piece_on(cell).is_some())
    }

    /// Returns `(from, to)` for the rook of the castling move `mv`, where `to` is after any transfer.
    /// Returns `None` if `mv` is no castling of the player to move.
    #[cold]
    pub(in crate::rules) fn castling_rook(&self, mv: Move) -> Option<(Cell, Cell)> {
        let castle = self.castles_of_player_to_move().find(|castle| castle.as_move(&self.variant) == mv)?;
        Some((castle.rook, self.variant.after_transfer(castle.rook_end)))
    }

    /// Clears the unmoved mark of each king and rook that has no partner left to castle with, so that
    /// equal positions compare equal. The changed cells are recorded in `changes`.
    pub(in crate::rules) fn clear_lost_castling_rights(&mut self, changes: &mut Changes) {
        // The loop counts indices because it changes `self`, and so cannot keep the castles borrowed.
        for index in 0..self.variant.castles.len() {
            let castle = &self.variant.castles[index];
            for cell in [castle.king, castle.rook] {
                let Some(piece) = self.piece_on(cell) else { continue };
                if piece.unmoved && !self.needs_unmoved_mark(piece, cell) {
                    let marked_as_moved = Piece::new(piece.owner, piece.kind);
                    self.change_cell(cell, Some(marked_as_moved), changes);
                }
            }
        }
    }

    /// Returns whether any rule still depends on `piece` on `cell` being unmoved.
    fn needs_unmoved_mark(&self, piece: Piece, cell: Cell) -> bool {
        let may_still_castle = self.variant.castles.iter().any(|castle| {
            let takes_part = castle.king == cell || castle.rook == cell;
            takes_part && self.has_castling_right(castle)
        });
        if may_still_castle {
            return true;
        }

        let piece_type = self.variant.piece(piece.kind);
        piece_type.has_double_step || piece_type.move_rules.iter().any(|rule| rule.when != When::Always)
    }
}
