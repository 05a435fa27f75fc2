//! King safety: how well the player's king is defended, and how hard they attack an enemy's.
//!
//! A king's *zone* is the cells that it attacks, which are those beside it.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::FeatureCounter;
use crate::engine::eval::piece_values::PieceClass;
use crate::engine::eval::side_map::{PieceInfo, SideMap};
use crate::engine::eval::tally::Tally;
use crate::engine::eval::terms::{PieceTerm, Term, slot};
use crate::rules::{Cell, CellSet};

/// At most this many cells of a king zone count as attacked twice. In space a zone can have 26 cells.
const MAX_CELLS_ATTACKED_TWICE: u32 = 4;

/// [`Term::KingAttackers`] has a slot for each number of attackers up to this.
const MAX_ATTACKERS: usize = 6;

impl<const W: usize> FeatureCounter<'_, W> {
    /// Counts the features of the player's own king, if they have one.
    #[inline(always)]
    pub(super) fn count_king_defence(&self, tally: &mut impl Tally) {
        let Some(king) = self.own.king else {
            return;
        };
        self.count_king_shelter(king, tally);
        self.count_attacks_on_king_zone(tally);
        if self.map.main_enemy(self.player).has_major_piece {
            self.count_king_exposure(tally);
        }
    }

    /// Counts the pawns and officers that stand around the player's king.
    #[inline(always)]
    fn count_king_shelter(&self, king: Cell, tally: &mut impl Tally) {
        let zone = self.own.king_zone;
        let near_king = self.evaluator.geometry.within_two_king_moves::<W>(king);
        let own_pawns = self.map.pawn_structure.pawns[self.player.index()];
        let enemy_pawns = self.map.pawn_structure.all_pawns() - own_pawns;

        let pawns_beside = zone & own_pawns;
        let pawns_two_steps_away = (near_king - zone) & own_pawns;
        let enemy_pawns_near = near_king & enemy_pawns;
        let officers_beside = zone & (self.own.cells - own_pawns);
        tally.add(Term::KingShelter, slot::OWN_PAWNS_BESIDE, pawns_beside.len() as i32);
        tally.add(Term::KingShelter, slot::OWN_PAWNS_TWO_STEPS_AWAY, pawns_two_steps_away.len() as i32);
        tally.add(Term::KingShelter, slot::ENEMY_PAWNS_NEAR, enemy_pawns_near.len() as i32);
        tally.add(Term::KingShelter, slot::OWN_OFFICERS_BESIDE, officers_beside.len() as i32);
    }

    /// Counts the cells beside the player's king that an enemy attacks, and the flight cells that remain.
    #[inline(always)]
    fn count_attacks_on_king_zone(&self, tally: &mut impl Tally) {
        let own = self.own;
        let enemy_attacks = self.map.attacks_against(self.player);

        let attacked = own.king_zone & enemy_attacks.once;
        // The king guards its whole zone, so a cell there has another guard only if it has two.
        let guarded_by_king_alone = attacked - own.attacks.twice;
        tally.add(Term::KingZoneAttacked, slot::ANY_ATTACKED_CELL, attacked.len() as i32);
        tally.add(Term::KingZoneAttacked, slot::GUARDED_BY_KING_ALONE, guarded_by_king_alone.len() as i32);

        let flight_count = (own.king_zone - own.cells - enemy_attacks.once).len() as usize;
        let has_few_flights = flight_count < Term::KingFlights.slot_count();
        tally.add_if(Term::KingFlights, Term::KingFlights.capped_slot(flight_count), has_few_flights);
    }

    /// Counts the cells from which the strongest kind of piece would check the player's king.
    #[inline(always)]
    fn count_king_exposure(&self, tally: &mut impl Tally) {
        let strongest = &self.evaluator.strongest;
        let checking_cells = self.map.checking_cells(self.player, strongest.kind) - self.own.cells;
        let exposure = strongest.eighths_of_mobility(checking_cells.len() as i32);
        tally.add(Term::KingExposure, slot::ONLY, exposure);
    }

    /// Counts the attack of the player's officers on the king of one enemy.
    #[inline(always)]
    pub(super) fn count_king_attack(&self, enemy: &SideMap<W>, with_threats: bool, tally: &mut impl Tally) {
        let Some(king) = enemy.king else {
            return;
        };
        if self.own.non_pawn_material <= 0 {
            return;
        }

        let zone = enemy.king_zone;
        let king_distances = self.evaluator.geometry.distances_from(king);
        let attacked_twice = zone & self.own.attacks.twice;
        let zone_pressure = attacked_twice.len().min(MAX_CELLS_ATTACKED_TWICE) as i32;
        // A piece that checks from one of these cells is guarded, and only the king attacks it.
        let contact_cells = attacked_twice - enemy.attacks.twice;

        let mut attacker_count = 0;
        let mut has_contact_check = false;
        for info in &self.own.pieces {
            if !info.class.is_officer() {
                continue;
            }
            let kind = self.evaluator.kind(info.piece.kind);
            let distance = self.relative_king_distance(king_distances, info.cell);
            tally.add_for_kind(kind, PieceTerm::KingDistance, slot::ENEMY_KING, distance);

            let zone_attacks = (info.attacks & zone).len() as i32;
            let is_attacker = zone_attacks > 0;
            let pressure = if is_attacker { zone_pressure } else { 0 };
            tally.add_for_kind(kind, PieceTerm::KingAttack, slot::ZONE_ATTACKED_BY_PIECE, zone_attacks);
            tally.add_for_kind(kind, PieceTerm::KingAttack, slot::ZONE_ATTACKED_TWICE, pressure);
            if is_attacker {
                attacker_count += 1;
            }

            let checks = self.reachable_checking_cells(info, enemy);
            if !checks.is_empty() {
                let has_safe_check = !(checks - enemy.attacks.once).is_empty();
                let check_slot = if has_safe_check { self.turn_slot() } else { slot::UNSAFE_CHECK };
                tally.add_for_kind(kind, PieceTerm::Check, check_slot, 1);
                has_contact_check |= info.class == PieceClass::Major && checks.intersects(contact_cells);
            }
        }

        tally.add_if(Term::KingAttackers, self.king_attackers_slot(attacker_count), attacker_count > 0);
        tally.add_if(Term::ContactCheck, self.turn_slot(), has_contact_check && with_threats);
    }

    /// Returns the cells on which a piece can end its next move and check the king of `enemy`.
    #[inline(always)]
    fn reachable_checking_cells(&self, info: &PieceInfo<W>, enemy: &SideMap<W>) -> CellSet<W> {
        // Under a transfer, as in Alice chess, a piece passes on from its target to another cell.
        let destinations = self.evaluator.variant.all_after_transfer(info.attacks - self.own.cells);
        destinations & enemy.checking_cells[info.piece.kind.index()]
    }

    /// Returns the slot of [`Term::KingAttackers`] for this many attackers.
    #[inline(always)]
    fn king_attackers_slot(&self, attacker_count: usize) -> usize {
        let first_slot =
            if self.own.has_major_piece { slot::ATTACKERS_WITH_MAJOR } else { slot::ATTACKERS_WITHOUT_MAJOR };
        first_slot + attacker_count.clamp(1, MAX_ATTACKERS) - 1
    }
}
