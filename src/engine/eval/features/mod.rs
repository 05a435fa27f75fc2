//! Finding one player's features in a position, and reporting them to a [`Tally`].
//!
//! `pieces` has the features of single pieces, `threats` those of pieces that can be captured,
//! `passed_pawns` those of pawns near promotion, and `king_safety` the defence of the player's king and the
//! attack on the enemy's. The terms themselves are described in [`super::terms`].
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

mod king_safety;
mod passed_pawns;
mod pieces;
mod threats;

use super::attack_map::AttackMap;
use super::evaluator::Evaluator;
use super::side_map::SideMap;
use super::tally::Tally;
use super::terms::{PieceTerm, Term, slot};
use crate::rules::{Cell, Player, Position};

/// Counts the features of one player in one position.
pub(super) struct FeatureCounter<'a, const W: usize> {
    evaluator: &'a Evaluator,
    position: &'a Position,
    map: &'a AttackMap<W>,
    player: Player,
    /// The player's part of `map`.
    own: &'a SideMap<W>,
    /// Whether it is the player's turn.
    is_to_move: bool,
}

impl<'a, const W: usize> FeatureCounter<'a, W> {
    /// `map` must be the attack map of `position`.
    #[inline(always)]
    pub(super) fn new(
        evaluator: &'a Evaluator,
        position: &'a Position,
        map: &'a AttackMap<W>,
        player: Player,
    ) -> Self {
        let own = map.side(player);
        let is_to_move = position.turn() == player;
        FeatureCounter { evaluator, position, map, player, own, is_to_move }
    }

    /// Reports all the player's features to `tally`.
    ///
    /// Threats are optional, since a skill level that can overlook a capture must not sense it here.
    #[inline(always)]
    pub(super) fn count_all(&self, with_threats: bool, tally: &mut impl Tally) {
        tally.add_if(Term::Tempo, slot::ONLY, self.is_to_move);
        tally.add_pawn_structure(&self.map.pawn_structure, self.player);
        self.count_pieces(tally);
        self.count_passed_pawns(tally);
        self.count_king_defence(tally);
        for &enemy in self.evaluator.variant.players() {
            if enemy != self.player {
                self.count_king_attack(self.map.side(enemy), with_threats, tally);
            }
        }
        if with_threats {
            self.count_threats(tally);
        }
        if self.evaluator.has_reserves {
            self.count_reserve(tally);
        }
    }

    /// Counts the value of the pieces that the player holds off the board.
    #[inline(always)]
    fn count_reserve(&self, tally: &mut impl Tally) {
        for (kind, count) in self.position.reserve(self.player) {
            tally.add_for_kind(self.evaluator.kind(kind), PieceTerm::Value, slot::ONLY, i32::from(count));
        }
    }

    /// Returns the slot to use in a term whose weight depends on whose turn it is.
    #[inline(always)]
    fn turn_slot(&self) -> usize {
        if self.is_to_move { slot::OWNER_TO_MOVE } else { slot::OWNER_WAITING }
    }

    /// Returns the count of [`PieceTerm::KingDistance`] for a piece on `cell`, given the king's distance from
    /// every cell. It is about zero at an average distance, so the term does not change the piece's value.
    #[inline(always)]
    fn relative_king_distance(&self, king_distances: &[u8], cell: Cell) -> i32 {
        i32::from(king_distances[cell.index()]) - self.evaluator.geometry.diameter / 2
    }
}
