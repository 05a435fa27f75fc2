//! Who attacks what. One look at the board serves both to judge it and to sort its moves.

use super::Judge;
use super::worth::Tier;
use crate::rules::{Cell, CellSet, Move, Piece, Player, Position};

/// More than any exchange can win back.
pub(super) const KING: i32 = 10_000;

/// The cells that one or two players attack.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Cover<const W: usize> {
    /// By [`Tier`].
    pub(super) by: [CellSet<W>; 4],
    pub(super) once: CellSet<W>,
    pub(super) twice: CellSet<W>,
}

impl<const W: usize> Cover<W> {
    const NONE: Self = Cover { by: [CellSet::EMPTY; 4], once: CellSet::EMPTY, twice: CellSet::EMPTY };

    #[inline(always)]
    fn add(&mut self, tier: Tier, attacks: CellSet<W>) {
        self.by[tier as usize] |= attacks;
        self.twice |= self.once & attacks;
        self.once |= attacks;
    }

    fn join(&mut self, other: &Self) {
        for tier in 0..4 {
            self.by[tier] |= other.by[tier];
        }
        self.twice |= other.twice | self.once & other.once;
        self.once |= other.once;
    }

    /// Attacked by something clearly cheaper than a piece of this tier.
    #[inline(always)]
    pub(super) fn below(&self, tier: Tier) -> CellSet<W> {
        match tier {
            Tier::Pawn => CellSet::EMPTY,
            Tier::Light => self.by[Tier::Pawn as usize],
            Tier::Heavy => self.by[Tier::Pawn as usize] | self.by[Tier::Light as usize],
            Tier::King => self.once,
        }
    }
}

/// A piece of a player who is still in.
#[derive(Clone, Copy)]
pub(super) struct Man<const W: usize> {
    pub attacks: CellSet<W>,
    pub cell: Cell,
    pub piece: Piece,
    pub tier: Tier,
    pub value: i32,
}

#[derive(Clone)]
pub(in crate::engine) struct Survey<const W: usize> {
    pub(super) men: Vec<Man<W>>,
    /// By player.
    pub(super) own: [Cover<W>; 3],
    /// By player: what his enemies attack. Kept only in a game of three.
    hostile: [Cover<W>; 3],
    three: bool,
    pub(super) occupied: CellSet<W>,
}

impl<const W: usize> Survey<W> {
    pub(in crate::engine) fn new() -> Self {
        let covers = [Cover::NONE; 3];
        Survey { men: Vec::new(), own: covers, hostile: covers, three: false, occupied: CellSet::EMPTY }
    }

    pub(in crate::engine) fn take(&mut self, judge: &Judge, position: &Position) {
        let variant = &**position.variant();
        self.occupied = position.occupied();
        self.men.clear();
        for &player in variant.players() {
            let mut cover = Cover::NONE;
            for cell in if position.is_out(player) { CellSet::<W>::EMPTY } else { position.cells_of(player) }
            {
                let Some(piece) = position.piece_on(cell) else { continue };
                let (attacks, worth) =
                    (variant.attacks(piece, cell, &self.occupied), judge.worth(piece.kind));
                cover.add(worth.tier, attacks);
                self.men.push(Man { attacks, cell, piece, tier: worth.tier, value: worth.value });
            }
            self.own[player.index()] = cover;
        }
        self.three = variant.players().len() == 3;
        if self.three {
            for player in 0..3 {
                self.hostile[player] = self.own[(player + 1) % 3];
                self.hostile[player].join(&self.own[(player + 2) % 3]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn against(&self, player: Player) -> &Cover<W> {
        if self.three { &self.hostile[player.index()] } else { &self.own[1 - player.index()] }
    }

    pub(in crate::engine) fn in_check(&self, position: &Position) -> bool {
        position.king(position.turn()).is_some_and(|king| self.against(position.turn()).once.has(king))
    }

    pub(in crate::engine) fn has_officers(&self, player: Player) -> bool {
        let by = &self.own[player.index()].by;
        !(by[Tier::Light as usize] | by[Tier::Heavy as usize]).is_empty()
    }

    /// By tier: where a piece of this player could be taken at a profit. `guarded` is where another
    /// of his pieces would take back.
    fn perils(&self, player: Player, guarded: CellSet<W>) -> [CellSet<W>; 4] {
        let enemy = self.against(player);
        [Tier::Pawn, Tier::Light, Tier::Heavy, Tier::King]
            .map(|tier| enemy.below(tier) | (enemy.once - guarded))
    }

    /// By tier: where a piece is in danger as it stands.
    pub(in crate::engine) fn perils_now(&self, player: Player) -> [CellSet<W>; 4] {
        self.perils(player, self.own[player.index()].once)
    }

    /// By tier: where a piece would be in danger after going there. An officer guards the cell
    /// itself before it moves, so it needs a second guard.
    pub(in crate::engine) fn perils_ahead(&self, player: Player) -> [CellSet<W>; 4] {
        let mut perils = self.perils(player, self.own[player.index()].twice);
        perils[Tier::Pawn as usize] -= self.own[player.index()].once;
        perils
    }

    /// What a move wins once both sides have taken on its cell for as long as that pays, cheapest
    /// piece first. Pins and pieces lined up behind others are left to the search.
    pub(in crate::engine) fn exchange(&self, judge: &Judge, position: &Position, mv: Move) -> i32 {
        let (turn, gain) = (position.turn(), judge.gain(position, mv));
        if !self.against(turn).once.has(mv.to) {
            return gain;
        }
        let mut takers = [Takers::default(); 2];
        for man in &self.men {
            if man.attacks.has(mv.to) && Some(man.cell) != mv.from.cell() {
                takers[usize::from(man.piece.owner == turn)].add(if man.tier == Tier::King {
                    KING
                } else {
                    man.value
                });
            }
        }
        let kind = mv.promotion.or(position.mover(mv.from).map(|piece| piece.kind));
        gain - take_back(kind.map_or(0, |kind| judge.worth(kind).value), &takers[0].0, &takers[1].0)
    }
}

/// The values of one side's cheapest attackers, rising.
#[derive(Clone, Copy)]
struct Takers([i32; 4]);

impl Default for Takers {
    fn default() -> Takers {
        Takers([i32::MAX; 4])
    }
}

impl Takers {
    #[inline(always)]
    fn add(&mut self, mut value: i32) {
        for slot in &mut self.0 {
            (*slot, value) = (value.min(*slot), value.max(*slot));
        }
    }
}

fn take_back(prize: i32, takers: &[i32], others: &[i32]) -> i32 {
    match takers {
        [taker, rest @ ..] if *taker != i32::MAX => (prize - take_back(*taker, others, rest)).max(0),
        _ => 0,
    }
}
