//! Zobrist hashing: the key of a position is the XOR of one pseudo-random number for each of its features.
//!
//! The numbers come from no table. Instead, a feature is packed into 64 bits, with a tag in the top byte
//! that says what sort of feature it is, and [`splitmix64`] scrambles those bits.
//!
//! The pieces' part of the key is updated incrementally as moves are made. The few other features are
//! added whenever the key is asked for.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.
//! `by_width!` runs an expression with the `W` that fits a variant.

use crate::rules::{Cell, EnPassantRight, Kind, Move, MoveType, Piece, Player, Position, by_width};

/// The tag of a piece on a cell.
const PIECE_TAG: u64 = 1 << 56;

/// The tag of the player to move, together with the number of players who are out.
const TURN_TAG: u64 = 2 << 56;

/// The tag of the pieces of one kind in a player's reserve.
const RESERVE_TAG: u64 = 3 << 56;

/// The tag of a right to capture en passant.
const EN_PASSANT_TAG: u64 = 4 << 56;

/// The tag of the places where one player's movable boards stand, such as the attack boards of Tri-D.
const PLATFORMS_TAG: u64 = 5 << 56;

impl Position {
    /// Returns the position's Zobrist key. Positions that count as the same under the repetition rule
    /// have the same key.
    pub(crate) fn key(&self) -> u64 {
        let state = &self.state;
        let mut key = state.cells_hash ^ turn_key(state.turn, self.eliminations().count());

        if self.variant.has_reserves() {
            for &owner in self.variant.players() {
                for (kind, count) in self.reserve(owner) {
                    key ^= reserve_key(owner, kind, count);
                }
            }
        }

        if self.variant.has_platforms() {
            // A player who takes no part has no platforms, and so changes every key in the same way.
            for owner in Player::ALL {
                key ^= platforms_key(owner, state.platforms.plate_bits(owner));
            }
        }

        // As in chess, an en passant right makes a difference only if the capture is legal. Finding that
        // out is expensive, so a cheap test comes first.
        for &owner in self.variant.players() {
            if let Some(right) = state.en_passant_rights[owner.index()]
                && by_width!(self.variant, W => self.may_enemy_pawn_attack::<W>(owner, right.skipped))
                && self.can_anyone_capture_en_passant(owner, right)
            {
                key ^= en_passant_key(right);
            }
        }
        key
    }

    /// Returns `false` only if no pawn of an opponent of `player` can attack `target`.
    fn may_enemy_pawn_attack<const W: usize>(&self, player: Player, target: Cell) -> bool {
        let enemy_cells = self.occupied::<W>() - self.cells_of(player);
        for from in enemy_cells {
            let Some(piece) = self.piece_on(from) else { continue };
            // Only a kind that has a double step itself captures en passant. A pseudo-attack ignores
            // any pieces in the way.
            if self.variant.piece(piece.kind).has_double_step
                && self.variant.attack_tables.attacks(piece).pseudo_attacks_cell(from, target)
            {
                return true;
            }
        }
        false
    }

    /// Returns whether a pawn of `owner`, whose double step has given this en passant right, can legally be
    /// captured by a player who still has a turn before the right lapses.
    fn can_anyone_capture_en_passant(&self, owner: Player, right: EnPassantRight) -> bool {
        // The right lapses at the owner's next turn. So an opponent who has let the chance go by does not
        // get another.
        let mut player = self.turn();
        while player != owner {
            if !self.is_out(player) && self.can_capture_en_passant(player, right) {
                return true;
            }
            player = self.variant.next_after(player);
        }
        false
    }

    /// Returns whether `player` could legally use this en passant right, if it were their turn.
    fn can_capture_en_passant(&self, player: Player, right: EnPassantRight) -> bool {
        let mut with_player_to_move = self.clone();
        with_player_to_move.state.turn = player;

        let captures_pawn = |mv: Move| mv.is(MoveType::EnPassant) && self.victim_cell(mv) == right.pawn;
        with_player_to_move.legal_moves().into_iter().any(captures_pawn)
    }
}

// In the keys below, the shifts only keep a feature's fields from overlapping.

/// Returns the Zobrist key of `piece` standing on `cell`.
#[inline(always)]
pub(super) fn piece_key(cell: Cell, piece: Piece) -> u64 {
    let cell_bits = (cell.index() as u64) << 24;
    let owner_bits = (piece.owner as u64) << 16;
    let kind_bits = (piece.kind.index() as u64) << 8;
    let unmoved_bit = u64::from(piece.unmoved);
    splitmix64(PIECE_TAG | cell_bits | owner_bits | kind_bits | unmoved_bit)
}

/// Returns the Zobrist key of `player` being to move while `elimination_count` players are out.
#[inline(always)]
fn turn_key(player: Player, elimination_count: usize) -> u64 {
    let elimination_bits = (elimination_count as u64) << 8;
    splitmix64(TURN_TAG | elimination_bits | player as u64)
}

/// Returns the Zobrist key of `owner` holding `count` pieces of `kind` in reserve.
#[inline(always)]
fn reserve_key(owner: Player, kind: Kind, count: u16) -> u64 {
    let owner_bits = (owner as u64) << 32;
    let kind_bits = (kind.index() as u64) << 16;
    splitmix64(RESERVE_TAG | owner_bits | kind_bits | u64::from(count))
}

/// Returns the Zobrist key of an en passant right.
#[inline(always)]
fn en_passant_key(right: EnPassantRight) -> u64 {
    let skipped_bits = (right.skipped.index() as u64) << 16;
    let pawn_bits = right.pawn.index() as u64;
    splitmix64(EN_PASSANT_TAG | skipped_bits | pawn_bits)
}

/// Returns the Zobrist key of the platforms of `owner`. `plate_bits` has one bit for each of their plates.
#[inline(always)]
fn platforms_key(owner: Player, plate_bits: u32) -> u64 {
    let owner_bits = (owner as u64) << 32;
    splitmix64(PLATFORMS_TAG | owner_bits | u64::from(plate_bits))
}

/// Scrambles `index` into a pseudo-random number. Different inputs always give different results.
///
/// The result is what Steele, Lea and Flood's SplitMix64 generator gives after `index` steps from the
/// seed 0. The constants are those of the generator's usual implementation.
#[inline(always)]
pub(crate) fn splitmix64(index: u64) -> u64 {
    /// What one step adds to the generator's state: 2⁶⁴ divided by the golden ratio.
    const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

    // Each XOR with a shift folds the high bits into the low ones, and each multiplication spreads the
    // low bits upwards again. In the end every bit of the result depends on every bit of the input.
    let mut bits = index.wrapping_mul(GOLDEN_GAMMA);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
