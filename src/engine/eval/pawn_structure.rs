//! The pawn structure: the features that depend on nothing but where the pawns stand.
//!
//! The structure is made of one kind of piece only, [`Evaluator::pawn_kind`]. Any other pawn counts as a
//! piece like the rest. [`super::pawn_paths`] explains the words *stop*, *front span* and *attack span*.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::attacked_cells::AttackedCells;
use super::evaluator::Evaluator;
use super::players::{MAX_PLAYERS, other_player_indices, sole_opponent_index};
use super::tally::{ScoreTally, Tally};
use super::tapered::TaperedScore;
use super::terms::{Term, slot};
use crate::rules::{CellSet, Kind, Piece, Player};

/// All that the evaluation knows from the pawns alone. Each array is indexed by player.
#[derive(Clone, Copy)]
pub(super) struct PawnStructure<const W: usize> {
    /// The cells of the player's pawns.
    pub pawns: [CellSet<W>; MAX_PLAYERS],
    /// The cells that the player's pawns attack.
    pub attacks: [AttackedCells<W>; MAX_PLAYERS],
    /// The cells that the pawns of the player's enemies attack, now or after any number of advances.
    enemy_attack_spans: [CellSet<W>; MAX_PLAYERS],
    /// The passed pawns of all the players.
    pub passed: CellSet<W>,
    /// The score of the player's pawns, their value included.
    pub scores: [TaperedScore; MAX_PLAYERS],
    /// A hash of `pawns`.
    pub key: u64,
}

impl<const W: usize> PawnStructure<W> {
    /// Returns the structure of a board without pawns.
    pub(super) fn empty() -> Self {
        PawnStructure {
            pawns: [CellSet::EMPTY; MAX_PLAYERS],
            attacks: [AttackedCells::NONE; MAX_PLAYERS],
            enemy_attack_spans: [CellSet::EMPTY; MAX_PLAYERS],
            passed: CellSet::EMPTY,
            scores: [TaperedScore::ZERO; MAX_PLAYERS],
            key: 0,
        }
    }

    /// Works out the structure of these pawns, whose hash is `key`.
    #[inline(always)]
    pub(super) fn new(evaluator: &Evaluator, pawns: &[CellSet<W>; MAX_PLAYERS], key: u64) -> Self {
        let mut structure = PawnStructure { pawns: *pawns, key, ..Self::empty() };
        let Some(pawn_kind) = evaluator.pawn_kind else {
            return structure;
        };

        // A player's features depend on the attacks of all the pawns, so those come first.
        let players = evaluator.variant.players();
        for &player in players {
            structure.add_attacks(evaluator, player, pawn_kind);
        }
        for &player in players {
            let mut tally = ScoreTally::new(evaluator);
            let passed = structure.count_features(evaluator, player, &mut tally);
            structure.passed |= passed;
            structure.scores[player.index()] = tally.score;
        }
        structure
    }

    /// Records the attacks and the attack spans of one player's pawns.
    #[inline(always)]
    fn add_attacks(&mut self, evaluator: &Evaluator, player: Player, pawn_kind: Kind) {
        let variant = &*evaluator.variant;
        let pawn = Piece::new(player, pawn_kind);
        let paths = evaluator.geometry.pawn_paths(player);

        let mut attacked = AttackedCells::NONE;
        let mut attack_span = CellSet::EMPTY;
        for cell in self.pawns[player.index()] {
            attacked.add(variant.attacks(pawn, cell, &CellSet::EMPTY));
            attack_span |= paths.attack_span(cell);
        }

        self.attacks[player.index()] = attacked;
        let [first_enemy, second_enemy] = other_player_indices(player);
        self.enemy_attack_spans[first_enemy] |= attack_span;
        self.enemy_attack_spans[second_enemy] |= attack_span;
    }

    /// Returns the cells of every player's pawns.
    #[inline(always)]
    pub(super) fn all_pawns(&self) -> CellSet<W> {
        let [white, black, red] = &self.pawns;
        *white | *black | *red
    }

    /// Returns the cells that one of the player's pawns guards, and that no enemy pawn can ever attack.
    #[inline(always)]
    pub(super) fn outposts(&self, player: Player) -> CellSet<W> {
        self.attacks[player.index()].once - self.enemy_attack_spans[player.index()]
    }

    /// Reports the features of the player's pawns to `tally`, and returns those of them that are passed.
    #[inline(always)]
    pub(super) fn count_features(
        &self,
        evaluator: &Evaluator,
        player: Player,
        tally: &mut impl Tally,
    ) -> CellSet<W> {
        let Some(pawn_kind) = evaluator.pawn_kind else {
            return CellSet::EMPTY;
        };
        let paths = evaluator.geometry.pawn_paths(player);
        let pawns = self.pawns[player.index()];
        let guarded = self.attacks[player.index()].once;
        let guardable = self.own_attack_span(evaluator, player);
        let obstacles = self.cells_held_by_enemy_pawns(player);

        let mut passed = CellSet::EMPTY;
        for cell in pawns {
            let distance_slot = paths.distance_slot(cell);
            let stop = paths.stop(cell);
            let front_span = paths.front_span::<W>(cell);
            tally.add_placement(evaluator.kind(pawn_kind), player, cell);
            tally.add(Term::PawnAdvance, Term::PawnAdvance.capped_slot(distance_slot), 1);

            let is_doubled = front_span.intersects(pawns);
            let is_isolated = !front_span.intersects(guardable) && !guardable.contains(cell);
            // `&` in place of `&&` spares the processor two branches.
            let is_backward = !is_isolated & !guardable.contains(stop) & !guardable.contains(cell);
            tally.add_if(Term::Doubled, slot::ONLY, is_doubled);
            tally.add_if(Term::Isolated, slot::ONLY, is_isolated);
            tally.add_if(Term::Backward, slot::ONLY, is_backward);
            tally.add_if(Term::Phalanx, Term::Phalanx.capped_slot(distance_slot), guarded.contains(stop));

            // An attack on the pawn's own cell is an obstacle too.
            let obstacle_count = (front_span & obstacles).len() + u32::from(obstacles.contains(cell));
            if obstacle_count == 0 && !pawns.contains(stop) {
                passed.insert(cell);
                tally.add(Term::Passed, Term::Passed.capped_slot(distance_slot), 1);
            } else if obstacle_count == 1 && !front_span.intersects(self.all_pawns()) {
                tally.add(Term::Candidate, Term::Candidate.capped_slot(distance_slot), 1);
            }
        }

        tally.add(Term::Supported, slot::ONLY, (pawns & guarded).len() as i32);
        passed
    }

    /// Returns the cells that the player's pawns attack, now or after any number of advances.
    #[inline(always)]
    fn own_attack_span(&self, evaluator: &Evaluator, player: Player) -> CellSet<W> {
        // The player's span is stored as an opponent's enemy span. With three players, that takes in the
        // third player's span too, which is near enough.
        let [next_index, _] = other_player_indices(player);
        let has_two_players = evaluator.variant.players().len() == 2;
        let opponent_index = if has_two_players { sole_opponent_index(player) } else { next_index };
        self.enemy_attack_spans[opponent_index]
    }

    /// Returns the cells that a pawn of one of the player's enemies stands on or attacks.
    #[inline(always)]
    fn cells_held_by_enemy_pawns(&self, player: Player) -> CellSet<W> {
        let [first, second] = other_player_indices(player);
        self.pawns[first] | self.pawns[second] | self.attacks[first].once | self.attacks[second].once
    }
}
