//! The pseudo-legal moves of one piece in a position, as the reference walker finds them.
//!
//! This is slower than the attack tables, but right for every variant. The generator falls back on
//! it for the moves that must be tested one by one, and the tests compare the tables with it.

use crate::rules::{Cell, Kind, Modality, Move, MoveRule, MoveType, Piece, Position};

impl Position {
    /// Appends the pseudo-legal moves of `piece` on `from` to `moves`, apart from castling.
    ///
    /// Several routes to one cell are one move, and the first that is found gives the move its type.
    pub(in crate::rules) fn push_piece_moves(&self, from: Cell, piece: Piece, moves: &mut Vec<Move>) {
        let variant = &*self.variant;
        let first_index = moves.len();
        let mut collector = MoveCollector { position: self, piece, from, moves, first_index };

        if variant.piece(piece.kind).has_double_step {
            collector.add_en_passant_captures();
        }

        // Remote captures come later, so a piece that can capture a victim either way moves there.
        for rule in variant.move_rules(piece).filter(|rule| !rule.is_remote) {
            collector.add_moves_by_rule(rule, MoveType::Normal);
        }
        for rule in variant.move_rules(piece).filter(|rule| rule.is_remote) {
            collector.add_moves_by_rule(rule, MoveType::Remote);
        }

        collector.add_double_steps();
    }

    /// Returns whether the variant has kings and that of the player to move is not on the board.
    /// The player must then drop the king before making any other move.
    pub(in crate::rules) fn must_place_king(&self) -> bool {
        self.king(self.turn()).is_none() && self.variant.king().is_some()
    }

    /// Returns whether a piece of `kind`, dropped on `to` by the player to move, would give check.
    pub(in crate::rules) fn drop_gives_check(&self, kind: Kind, to: Cell) -> bool {
        let piece = Piece::new(self.turn(), kind);
        let attacked = self.variant.sight(piece, to, Modality::Capture, |cell| self.piece_on(cell));

        let opponents = self.variant.players().iter().filter(|&&player| player != self.turn());
        let mut enemy_kings = opponents.filter_map(|&player| self.king(player));
        enemy_kings.any(|king| attacked.contains(&king))
    }
}

/// Appends the moves of one piece to a list, with no target twice.
struct MoveCollector<'a> {
    position: &'a Position,
    piece: Piece,
    from: Cell,
    moves: &'a mut Vec<Move>,
    /// Where this piece's moves begin in `moves`.
    first_index: usize,
}

impl MoveCollector<'_> {
    /// Adds the captures en passant on every empty cell that a double step has just skipped.
    fn add_en_passant_captures(&mut self) {
        let position = self.position;
        for right in position.state.en_passant_rights.into_iter().flatten() {
            // On a projected board, a double step skips a whole column of cells.
            for skipped in position.variant.board.cells_passed_with(right.skipped) {
                if position.piece_on(skipped).is_none() {
                    self.add_en_passant_capture(skipped);
                }
            }
        }
    }

    /// Adds the capture en passant on `skipped`, if the piece can capture by moving there.
    fn add_en_passant_capture(&mut self, skipped: Cell) {
        let position = self.position;
        let piece_on = |cell| position.piece_on(cell);

        for rule in position.variant.move_rules(self.piece) {
            if rule.modality == Modality::Move || rule.is_remote {
                continue;
            }
            position.variant.walk_rule(self.piece, self.from, rule, piece_on, |to| {
                if to == skipped && !self.steps_instead_of_capturing(skipped) {
                    self.add_move(to, MoveType::EnPassant);
                }
            });
        }
    }

    /// Returns whether the move to `skipped` is a quiet step and no capture en passant. That is so
    /// if the piece has a quiet move there too, and the capture would expose its king.
    fn steps_instead_of_capturing(&self, skipped: Cell) -> bool {
        let quiet_targets = self.position.variant.reach(self.piece, self.from, Modality::Move);
        let capture = Move::new(self.from, skipped, MoveType::EnPassant);
        quiet_targets.contains(&skipped) && self.position.test_legality(capture).is_err()
    }

    /// Adds the quiet moves and the captures that `rule` allows.
    #[inline]
    fn add_moves_by_rule(&mut self, rule: &MoveRule, move_type: MoveType) {
        let position = self.position;
        let piece_on = |cell| position.piece_on(cell);

        position.variant.walk_rule(self.piece, self.from, rule, piece_on, |to| {
            let is_allowed = match position.piece_on(to) {
                None => rule.modality != Modality::Capture,
                Some(victim) => rule.modality != Modality::Move && victim.owner != self.piece.owner,
            };
            if is_allowed {
                self.add_move(to, move_type);
            }
        });
    }

    /// Adds the double steps, if the piece has any.
    #[inline]
    fn add_double_steps(&mut self) {
        let position = self.position;
        let piece_on = |cell| position.piece_on(cell);

        position.variant.walk_double_steps(self.piece, self.from, piece_on, |double_step| {
            self.add_move(double_step.pawn, MoveType::DoubleStep);
        });
    }

    /// Adds the move to `target`, once for each promotion if it promotes. Does nothing if the piece
    /// already has a move there, or if the cell is missing because no platform stands there.
    fn add_move(&mut self, target: Cell, move_type: MoveType) {
        let position = self.position;
        if !position.has_cell(target) || self.has_move_to(target) {
            return;
        }

        // A piece that captures without moving is neither transferred nor promoted.
        if move_type == MoveType::Remote {
            self.moves.push(Move::new(self.from, target, move_type));
            return;
        }

        let end = position.variant.after_transfer(target);
        let mv = Move::new(self.from, end, move_type);
        if position.promotes_on(self.piece, end) {
            let promotions = &position.variant.piece(self.piece.kind).promotions;
            self.moves.extend(promotions.iter().map(|&kind| mv.with_promotion(Some(kind))));
        } else {
            self.moves.push(mv);
        }
    }

    /// Returns whether a move of this piece to `target` has been added already.
    #[inline]
    fn has_move_to(&self, target: Cell) -> bool {
        let added_moves = &self.moves[self.first_index..];
        added_moves.iter().any(|&mv| self.position.target(mv) == target)
    }
}
