//! Drops: placing a piece from the player's reserve on an empty cell.
//!
//! A drop may not leave the player's king attacked, give check, or put a piece where it would
//! promote. A player whose king is still in reserve must drop the king first.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::move_sink::MoveSink;
use super::pins::CheckInfo;
use crate::rules::board::step_table::RayStep;
use crate::rules::{Cell, CellSet, Move, Origin, Piece, Position, Variant};

impl Position {
    /// Adds the legal drops of the player to move.
    pub(super) fn generate_drops<const W: usize>(&self, check_info: &CheckInfo<W>, sink: &mut impl MoveSink) {
        let variant = &*self.variant;
        let turn = self.turn();
        let occupied = &check_info.occupied;
        let must_place_king = self.must_place_king();

        let mut open_cells = variant.attack_tables.all_cells() - *occupied - self.vacant_cells();
        // With freezing, the king's safety is tested drop by drop below: a piece may freeze an
        // attacker as it arrives, which only a trial shows.
        if !variant.has_freezing {
            open_cells = check_info.legal_drop_targets(open_cells);
            if must_place_king {
                open_cells -= self.cells_attacked_by_enemies(occupied);
            }
        }

        for (kind, _count) in self.reserve(turn) {
            if must_place_king && variant.king() != Some(kind) {
                continue;
            }
            let piece = Piece::new(turn, kind);
            let origin = Origin::Reserve(kind);

            // A promotion is put off while a platform stands over or under its cell.
            let deferred_cells: CellSet<W> =
                self.platforms().deferred_promotion_cells(variant, turn).collect();
            let promotion_zone = variant.attack_tables.promotion_zone(piece) - deferred_cells;

            let mut targets = open_cells - promotion_zone;
            if variant.has_freezing {
                targets = targets.filter(|to| self.test_legality(Move::plain(origin, to)).is_ok());
            }
            self.remove_checking_drops(piece, occupied, &mut targets);
            sink.add_moves(origin, targets, None);
        }
    }

    /// Returns the cells that the enemies of the player to move attack.
    fn cells_attacked_by_enemies<const W: usize>(&self, occupied: &CellSet<W>) -> CellSet<W> {
        let mut attacked = CellSet::EMPTY;
        for from in self.active_enemies::<W>(self.turn()) {
            if let Some(enemy) = self.piece_on(from) {
                attacked |= self.variant.attacks(enemy, from, occupied);
            }
        }
        attacked
    }

    /// Removes from `targets` the cells from which `piece` would attack another player's king.
    #[inline]
    fn remove_checking_drops<const W: usize>(
        &self,
        piece: Piece,
        occupied: &CellSet<W>,
        targets: &mut CellSet<W>,
    ) {
        let variant = &*self.variant;
        for &player in variant.players() {
            if player == piece.owner {
                continue;
            }
            let Some(king) = self.king(player) else { continue };

            let candidates = *targets & variant.possible_attack_origins(piece, king, occupied);
            *targets -= candidates.filter(|from| variant.attacks_cell(piece, from, king, occupied));
        }
    }
}

impl Variant {
    /// Returns a set that holds every cell from which `piece` attacks `target`, and perhaps more.
    ///
    /// On a single lattice, the cells are found by walking the piece's moves backwards from the target.
    fn possible_attack_origins<const W: usize>(
        &self,
        piece: Piece,
        target: Cell,
        occupied: &CellSet<W>,
    ) -> CellSet<W> {
        // Directions change across seams and between patches, and a jump has no direction to reverse.
        let is_single_lattice = !self.board.has_seams() && self.board.patches() <= 1;
        if !is_single_lattice || self.move_rules(piece).any(|rule| rule.is_jump) {
            return CellSet::ALL;
        }

        let backwards = self.army(piece.owner).facing[target.index()].opposite();
        let mut origins = CellSet::EMPTY;
        for rule in self.move_rules(piece) {
            for &direction in rule.directions(backwards) {
                let start = RayStep { cell: target, direction };
                self.steps.follow_ray(start, rule.range, |_previous, step, _distance| {
                    origins.insert(step.cell);
                    // The ray goes on only past an empty cell.
                    !occupied.contains(step.cell)
                });
            }
        }
        origins
    }
}
