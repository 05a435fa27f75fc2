//! Generates the lists of moves that the move picker ranks.
//!
//! There are two ways. The general one asks the rules for all the legal moves at once. The quick one makes
//! one stage's list at a time, and reads most moves off the attack map that the evaluation has filled in.
//! Its moves are *pseudo-legal*: they may leave the king in check, which the picker tests later.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::move_picker::Quiets;
use super::searcher::Searcher;
use crate::rules::{CellSet, Move, Origin, Piece, Scope};

impl<const W: usize> Searcher<'_, W> {
    /// Returns whether the current node's moves can be generated the quick way, one stage at a time.
    #[inline(always)]
    pub(super) fn can_generate_in_stages(&self) -> bool {
        self.shared.evaluator.has_plain_moves && !self.shared.overlooks_moves() && !self.is_in_check()
    }

    /// Fills `moves` with the legal moves of all stages, less those that the skill level overlooks.
    pub(super) fn list_legal_moves(&self, quiets: Quiets, moves: &mut Vec<Move>) {
        let is_tactical_only = quiets == Quiets::None;
        let scope = if is_tactical_only { Scope::Tactical } else { Scope::All };
        moves.clear();
        self.position.push_legal_moves(scope, moves);

        // The answers to a check are always seen.
        if !self.shared.overlooks_moves() || self.is_in_check() {
            return;
        }
        // A full list must keep at least one move, or the position would pass for a stalemate.
        if is_tactical_only || moves.iter().any(|&mv| !self.overlooks(mv)) {
            moves.retain(|&mv| !self.overlooks(mv));
        }
    }

    /// Returns whether a move, which may come from another position, is pseudo-legal in this one. `scratch`
    /// may be overwritten.
    #[inline(always)]
    pub(super) fn is_pseudo_legal(&self, mv: Move, scratch: &mut Vec<Move>) -> bool {
        let turn = self.position.turn();
        let own_cells = self.position.cells_of::<W>(turn);
        let Some(from) = mv.from().cell() else {
            return false;
        };
        let cell_count = self.position.variant().board.cell_count();
        let is_on_board = from.index() < cell_count && mv.to().index() < cell_count;
        if !is_on_board || !own_cells.contains(from) {
            return false;
        }

        // The attack map can answer for an ordinary move of a piece that moves as it attacks.
        if let Some(mover) = self.attack_map().pieces(turn).iter().find(|listed| listed.cell == from)
            && self.shared.evaluator.kind(mover.piece.kind).moves_as_it_attacks
            && mv == Move::plain(mv.from(), mv.to())
        {
            return mover.attacks.contains(mv.to()) && !own_cells.contains(mv.to());
        }

        scratch.clear();
        self.position.push_pseudo_legal_moves(CellSet::<W>::from_cell(from), Scope::All, scratch);
        scratch.contains(&mv)
    }

    /// Fills `moves` with the pseudo-legal captures and promotions.
    #[inline(always)]
    pub(super) fn list_tactical_moves(&self, moves: &mut Vec<Move>) {
        let position = &self.position;
        let turn = position.turn();
        let enemy_cells = position.occupied() - position.cells_of(turn);

        // These are the cells of the pieces whose moves cannot be read off the attack map.
        let mut left_to_rules = self.pawns_with_tactical_moves(enemy_cells);

        moves.clear();
        for mover in self.attack_map().pieces(turn) {
            if !self.shared.evaluator.kind(mover.piece.kind).moves_as_it_attacks {
                left_to_rules = left_to_rules.with(mover.cell);
            } else if mover.attacks.intersects(enemy_cells) {
                for to in mover.attacks & enemy_cells {
                    moves.push(Move::plain(Origin::Cell(mover.cell), to));
                }
            }
        }

        if !left_to_rules.is_empty() {
            position.push_pseudo_legal_moves(left_to_rules, Scope::Tactical, moves);
        }
    }

    /// Returns the cells of the player's pawns that may be able to capture or to promote.
    #[inline(always)]
    fn pawns_with_tactical_moves(&self, enemy_cells: CellSet<W>) -> CellSet<W> {
        let position = &self.position;
        let evaluator = self.shared.evaluator;
        let turn = position.turn();
        let pawns = self.attack_map().pawns(turn);
        let pawn_attacks = self.attack_map().pawn_attacks(turn);

        // Only the rules know which pawn can capture en passant.
        if position.has_en_passant_right() {
            return pawns;
        }

        let about_to_promote = pawns & evaluator.geometry.cells_before_promotion(turn);
        let mut found = about_to_promote;
        if let Some(pawn_kind) = evaluator.pawn_kind
            && pawn_attacks.intersects(enemy_cells)
        {
            let pawn = Piece::new(turn, pawn_kind);
            for from in pawns {
                // Nothing can block the attacks of these pawns, so the board may as well be empty.
                let attacks = position.variant().attacks(pawn, from, &CellSet::EMPTY);
                if attacks.intersects(enemy_cells) {
                    found = found.with(from);
                }
            }
        }
        found
    }

    /// Fills `moves` with the pseudo-legal quiet moves that the node wants. The list may hold other moves
    /// too. If only checks are wanted, castling and the moves of ordinary pawns are not looked for.
    #[inline(always)]
    pub(super) fn list_quiet_moves(&self, quiets: Quiets, moves: &mut Vec<Move>) {
        let position = &self.position;
        let turn = position.turn();
        let occupied = position.occupied::<W>();
        let wants_only_checks = quiets == Quiets::Checks;

        // These are the cells of the pieces whose moves cannot be read off the attack map.
        let pawns = self.attack_map().pawns(turn);
        let mut left_to_rules = if wants_only_checks { CellSet::EMPTY } else { pawns };

        moves.clear();
        for mover in self.attack_map().pieces(turn) {
            let may_castle =
                mover.piece.unmoved && !wants_only_checks && position.king(turn) == Some(mover.cell);
            if may_castle || !self.shared.evaluator.kind(mover.piece.kind).moves_as_it_attacks {
                left_to_rules = left_to_rules.with(mover.cell);
                continue;
            }

            let mut destinations = mover.attacks - occupied;
            if wants_only_checks {
                destinations &= self.checking_cells(mover.piece.kind);
            }
            for to in destinations {
                moves.push(Move::plain(Origin::Cell(mover.cell), to));
            }
        }

        if !left_to_rules.is_empty() {
            position.push_pseudo_legal_moves(left_to_rules, Scope::All, moves);
        }
    }
}
