//! Counting each player's features.

use super::survey::{Man, Survey};
use super::terms::{Tally, Term, UNIT};
use super::{Judge, PAWN, Tier};
use crate::rules::{Cell, CellSet, Player, Position};

/// Turns a centrality into parts of a [`UNIT`].
const CENTRE: i32 = UNIT / 16;

impl Judge {
    /// By player.
    pub(in crate::engine) fn tally<const W: usize>(
        &self,
        position: &Position,
        survey: &Survey<W>,
    ) -> [Tally; 3] {
        let mut tallies = [Tally::default(); 3];
        let mut armies: [&[Man<W>]; 3] = [&[]; 3];
        let mut rest = &survey.men[..];
        for &player in self.variant.players() {
            if !position.is_out(player) {
                (armies[player.index()], rest) = rest.split_at(position.cells_of::<W>(player).len() as usize);
                self.count_army(
                    position,
                    survey,
                    player,
                    armies[player.index()],
                    &mut tallies[player.index()],
                );
            }
        }
        for &player in self.variant.players() {
            let [next, last] = [(player.index() + 1) % 3, (player.index() + 2) % 3];
            let strength = |other: usize| (!armies[other].is_empty(), tallies[other].material);
            let foe = if strength(next) >= strength(last) { next } else { last };
            let (foe_force, foe_material) = (tallies[foe].force, tallies[foe].material);
            let tally = &mut tallies[player.index()];
            let heat = UNIT * foe_force.min(self.full_force) / self.full_force;
            tally.add(Term::PawnRace, tally.counts[Term::PawnAdvance as usize] * (UNIT - heat) / UNIT);
            if let Some(king) = position.king(player) {
                tally.add(Term::KingActive, self.centrality(king) * (UNIT - heat) / UNIT);
                if foe_force > 0 {
                    self.count_king(
                        position,
                        survey,
                        (player, king),
                        [armies[next], armies[last]],
                        heat,
                        tally,
                    );
                }
            }
            if foe_material > 2 * tally.material + 2 * PAWN && 3 * tally.force < self.full_force {
                self.count_hunt(position, survey, armies[player.index()], armies[foe], tally);
            }
        }
        tallies[position.turn().index()].add(Term::Tempo, UNIT);
        tallies
    }

    #[inline(always)]
    fn centrality(&self, cell: Cell) -> i32 {
        CENTRE * i32::from(self.terrain.centrality[cell.index()])
    }

    #[inline(always)]
    fn count_army<const W: usize>(
        &self,
        position: &Position,
        survey: &Survey<W>,
        player: Player,
        army: &[Man<W>],
        tally: &mut Tally,
    ) {
        let (own, enemy) = (position.cells_of::<W>(player), survey.against(player));
        let (guarded, to_promote) =
            (survey.own[player.index()].once, &self.terrain.to_promote[player.index()]);
        let (mut pawns, mut lights, mut heavies) =
            (CellSet::<W>::EMPTY, CellSet::<W>::EMPTY, CellSet::<W>::EMPTY);
        for man in army {
            tally.material += man.value;
            let (mobility, centre) = match man.tier {
                Tier::King => continue,
                Tier::Pawn => {
                    pawns.insert(man.cell);
                    tally.add(Term::PawnCentre, self.centrality(man.cell));
                    tally.add(Term::PawnAdvance, advance(to_promote[man.cell.index()]));
                    continue;
                }
                Tier::Light => {
                    lights.insert(man.cell);
                    (Term::LightMobility, Term::LightCentre)
                }
                Tier::Heavy => {
                    heavies.insert(man.cell);
                    (Term::HeavyMobility, Term::HeavyCentre)
                }
            };
            let (worth, safe) = (self.worth(man.piece.kind), man.attacks - own - enemy.below(man.tier));
            tally.force += man.value;
            tally.add(mobility, (16 * safe.len() as i32 - worth.usual_reach * 3 / 4) * worth.per_cell);
            tally.add(centre, self.centrality(man.cell));
        }
        let officers = lights | heavies;
        tally.add(Term::Guarded, UNIT * (officers & guarded).len() as i32);
        tally.add(Term::PawnGuarded, UNIT * (pawns & guarded).len() as i32);
        let outranked = lights & enemy.below(Tier::Light) | heavies & enemy.below(Tier::Heavy);
        let threatened = outranked | ((officers & enemy.once) - guarded);
        if !threatened.is_empty() {
            tally.add(
                if position.turn() == player { Term::Threatened } else { Term::ThreatenedWaiting },
                UNIT,
            );
            tally.add(Term::Forked, UNIT * (threatened.len() as i32 - 1));
        }
        if self.variant.has_reserves() {
            for (kind, count) in position.reserve(player) {
                let worth = self.worth(kind);
                // A little less than on the board, since it takes a move to get there.
                let value = i32::from(count) * (worth.value - worth.value / 16);
                tally.material += value;
                tally.force += if worth.tier == Tier::Pawn { 0 } else { value };
            }
        }
    }

    /// `heat` is how much of his officers the strongest enemy has left, of a [`UNIT`].
    #[inline(always)]
    fn count_king<const W: usize>(
        &self,
        position: &Position,
        survey: &Survey<W>,
        (player, king): (Player, Cell),
        enemies: [&[Man<W>]; 2],
        heat: i32,
        tally: &mut Tally,
    ) {
        let (cover, enemy) = (&survey.own[player.index()], survey.against(player));
        let zone = cover.by[Tier::King as usize];
        let weak = (zone & enemy.once) - cover.twice;
        tally.add(Term::KingCentre, self.centrality(king) * heat / UNIT);
        tally.add(Term::KingShelter, heat * (zone & position.cells_of(player)).len() as i32);
        tally.add(Term::KingPressed, heat * (zone & enemy.once).len() as i32);
        tally.add(Term::KingWeak, heat * weak.len() as i32);
        let mut besiegers = 0;
        for army in enemies {
            for man in army {
                besiegers += i32::from(man.attacks.meets(zone));
                if man.tier == Tier::Heavy {
                    // Officers nearly always move the same way back, so the checks are seen from the king.
                    let open = man.attacks - position.cells_of(man.piece.owner);
                    let checks = open & self.variant.attacks(man.piece, king, &survey.occupied);
                    tally.add(Term::SafeCheck, UNIT * (checks - cover.once).len().min(4) as i32);
                    tally.add(Term::ContactCheck, UNIT * (checks & weak & enemy.twice).len().min(2) as i32);
                }
            }
        }
        tally.add(Term::KingBesieged, heat * besiegers.min(8).pow(2));
    }

    /// Leads a search towards a mate, or a last capture, that lies beyond its horizon.
    fn count_hunt<const W: usize>(
        &self,
        position: &Position,
        survey: &Survey<W>,
        hunted: &[Man<W>],
        hunters: &[Man<W>],
        tally: &mut Tally,
    ) {
        let Some(prey) = hunted.iter().max_by_key(|man| (man.tier, man.value)) else { return };
        let player = prey.piece.owner;
        let flights = prey.attacks - position.cells_of(player) - survey.against(player).once;
        // Each is measured from the prey's best case, so that starting the hunt is never a loss.
        tally.add(Term::PreyCentre, self.centrality(prey.cell) - UNIT);
        tally.add(
            Term::PreyFlights,
            UNIT * (flights.len() as i32 - 2 * self.worth(prey.piece.kind).usual_reach / 16),
        );
        for hunter in hunters.iter().filter(|hunter| hunter.tier != Tier::Pawn) {
            let term = if hunter.tier == Tier::King { Term::PreyFromKing } else { Term::PreyFromOfficers };
            tally.add(
                term,
                UNIT * (self.terrain.distance(prey.cell, hunter.cell).max(2) - self.terrain.width),
            );
        }
    }
}

/// A whole [`UNIT`] one move from promotion, and steeply less before.
#[inline(always)]
fn advance(moves_left: u8) -> i32 {
    const BY_MOVES: [i32; 14] = [256, 256, 140, 84, 54, 36, 24, 16, 11, 8, 6, 4, 2, 0];
    BY_MOVES[usize::from(moves_left).min(BY_MOVES.len() - 1)]
}
