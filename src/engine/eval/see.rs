//! The material that a move wins: at once, and after the recaptures (static exchange evaluation, or SEE).
//!
//! SEE lets both sides capture on the move's cell in turn, each with its least valuable piece, and lets each
//! stop when going on would lose. A rook that takes a pawn guarded by a pawn scores about 100 - 500.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::attack_map::AttackMap;
use super::evaluator::Evaluator;
use super::kind_eval::KindEval;
use super::piece_values::{PAWN_VALUE, PieceClass};
use super::side_map::PieceInfo;
use crate::rules::{Cell, Move, MoveType, Player, Position, Variant};

/// The value of a king in an exchange, in centipawns: more than any exchange can win back.
const KING_VALUE: i32 = 10_000;

/// An exchange is followed for at most this many captures by each side.
const MAX_ATTACKERS: usize = 4;

/// Fills the unused places in a list of attackers' values. It sorts after every real value.
const NO_ATTACKER: i32 = i32::MAX;

impl<const W: usize> AttackMap<W> {
    /// Returns the material that a move wins, in centipawns, once the exchange on its cell is over.
    ///
    /// Pins, and pieces that are lined up behind any but the moving piece, are left to the search.
    pub(crate) fn see(&self, evaluator: &Evaluator, position: &Position, mv: Move) -> i32 {
        let turn = position.turn();
        let variant = position.variant();
        let gain = evaluator.material_gain(position, mv);
        let Some(mover) = position.moving_piece(mv.from()) else {
            return gain;
        };
        // A piece that captures remotely stays where it is, so it cannot be taken back on the target.
        if mv.is(MoveType::Remote) || !self.is_attacked(mv.to(), turn) {
            return gain;
        }

        let from = mv.from().cell();
        let mut own_attackers = CheapestAttackers::NONE;
        let mut enemy_attackers = CheapestAttackers::NONE;
        for &player in variant.players() {
            let is_own = player == turn;
            let attackers = if is_own { &mut own_attackers } else { &mut enemy_attackers };
            // Under a transfer, the enemy's captors pass on to another cell, and are taken back there.
            let target = if is_own { variant.after_transfer(mv.to()) } else { mv.to() };

            let mut pawn_count = self.count_attacking_pawns(player, target);
            // A pawn that makes the first capture is one of those counted, and cannot capture again.
            if is_own && Some(mover.kind) == evaluator.pawn_kind && position.captured_by(mv).is_some() {
                pawn_count = pawn_count.saturating_sub(1);
            }
            for _ in 0..pawn_count {
                attackers.insert(PAWN_VALUE);
            }

            for info in self.pieces(player) {
                if self.attacks_after_move(variant, info, from, target) {
                    attackers.insert(exchange_value(evaluator.kind(info.piece.kind)));
                }
            }
        }

        let kind_at_risk = evaluator.kind(mv.promotion().unwrap_or(mover.kind));
        gain - swap_off(exchange_value(kind_at_risk), &enemy_attackers.values, &own_attackers.values)
    }

    /// Returns how many of the player's pawns attack `target`, up to two.
    #[inline(always)]
    fn count_attacking_pawns(&self, player: Player, target: Cell) -> u8 {
        let attacks = &self.pawn_structure.attacks[player.index()];
        u8::from(attacks.once.contains(target)) + u8::from(attacks.twice.contains(target))
    }

    /// Whether a piece attacks `target` once the moving piece has left `from`. That is `None` for a move
    /// that starts on no cell, such as a drop.
    #[inline(always)]
    fn attacks_after_move(
        &self,
        variant: &Variant,
        info: &PieceInfo<W>,
        from: Option<Cell>,
        target: Cell,
    ) -> bool {
        let is_the_moving_piece = Some(info.cell) == from;
        if is_the_moving_piece {
            return false;
        }
        if info.attacks.contains(target) {
            return true;
        }

        // An X-ray attack: the piece may be lined up behind the moving piece.
        let Some(from) = from else {
            return false;
        };
        info.attacks.contains(from)
            && variant.attacks_cell(info.piece, info.cell, target, &self.occupied.without(from))
    }
}

impl Evaluator {
    /// Returns the material that a move wins at once, by capture and by promotion, in centipawns.
    #[inline(always)]
    pub(crate) fn material_gain(&self, position: &Position, mv: Move) -> i32 {
        self.capture_gain(position, mv) + self.promotion_gain(position, mv)
    }

    /// Returns the value of what a move captures, or 0 if it captures nothing that counts.
    #[inline(always)]
    fn capture_gain(&self, position: &Position, mv: Move) -> i32 {
        let Some(victim) = position.captured_by(mv) else {
            return 0;
        };
        if position.is_out(victim.owner) {
            return 0;
        }
        let victim_kind = self.kind(victim.kind);
        if victim_kind.class == PieceClass::King {
            return KING_VALUE;
        }
        // A recruited piece counts twice: the enemy loses it, and the captor gains it.
        if self.variant.game_rules.has_recruitment { 2 * victim_kind.value } else { victim_kind.value }
    }

    /// Returns how much more the moving piece is worth after its promotion, or 0 if it does not promote.
    #[inline(always)]
    fn promotion_gain(&self, position: &Position, mv: Move) -> i32 {
        let Some(promoted_kind) = mv.promotion() else {
            return 0;
        };
        let old_value = position.moving_piece(mv.from()).map_or(0, |piece| self.kind(piece.kind).value);
        self.kind(promoted_kind).value - old_value
    }
}

/// Returns what it costs to lose a piece of this kind in an exchange, in centipawns.
#[inline(always)]
fn exchange_value(kind: &KindEval) -> i32 {
    if kind.class == PieceClass::King { KING_VALUE } else { kind.value }
}

/// Returns what the side with `attackers` wins by capturing a piece worth `victim_value`, or 0 if it does
/// better not to capture. Both lists hold the values of pieces, the cheapest first.
fn swap_off(victim_value: i32, attackers: &[i32], defenders: &[i32]) -> i32 {
    let Some((&attacker_value, other_attackers)) = attackers.split_first() else {
        return 0;
    };
    if attacker_value == NO_ATTACKER {
        return 0;
    }
    let lost_in_return = swap_off(attacker_value, defenders, other_attackers);
    (victim_value - lost_in_return).max(0)
}

/// The least valuable of one side's pieces that attack a cell.
struct CheapestAttackers {
    /// The pieces' values in rising order, filled up with [`NO_ATTACKER`].
    values: [i32; MAX_ATTACKERS],
}

impl CheapestAttackers {
    const NONE: CheapestAttackers = CheapestAttackers { values: [NO_ATTACKER; MAX_ATTACKERS] };

    /// Sorts one more value into the list, without a branch. The largest drops off the end.
    #[inline(always)]
    fn insert(&mut self, value: i32) {
        let mut carried = value;
        for place in &mut self.values {
            let smaller = carried.min(*place);
            carried = carried.max(*place);
            *place = smaller;
        }
    }
}
