//! What the search learns from the nodes that it has finished.
//!
//! The *history heuristics* score a move by how often it has caused a beta cutoff elsewhere in the tree,
//! which guides move ordering, reductions and pruning. The *correction history* records how far searches
//! have differed from the static evaluation, and adjusts later evaluations by that.
//!
//! On a large board the usual tables would be huge, so most are hashed into a fixed size, and collisions
//! are put up with. A table is read in *rows*: everything but the move's destination picks the start of a
//! row, and the destination's number is added to that.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::searcher::Searcher;
use crate::rules::{Cell, Move, Piece, Player, Position, Variant};

/// Every entry of every table stays within this distance of 0.
const MAX_SCORE: i32 = 8192;

/// The number of entries in the continuation history.
const CONTINUATION_SLOTS: usize = 1 << 18;
/// The number of entries in each of the other hashed tables.
const HASHED_SLOTS: usize = 1 << 15;

/// How much the bonus for a cutoff grows with each ply of depth.
const BONUS_PER_PLY: i32 = 250;
/// What is taken off every bonus, so that the many cutoffs next to the horizon count for less.
const BONUS_OFFSET: i32 = 100;
/// The greatest bonus for one cutoff.
const MAX_BONUS: i32 = 1700;

/// The correction history's units in one centipawn.
const CORRECTION_UNITS_PER_CENTIPAWN: i32 = 64;
/// The most that one node adds to a correction, or takes from it.
const MAX_CORRECTION_BONUS: i32 = MAX_SCORE / 4;

/// One thread's history tables. The main thread's are kept from one move of a game to the next.
#[derive(Debug)]
pub(in crate::engine) struct History {
    /// The number of bits that any cell's number fits in.
    cell_bits: u32,
    /// The number of kinds of piece in the variant.
    kind_count: u32,
    /// The scores of quiet moves, indexed by [`PieceTo`].
    piece_to_history: Vec<i16>,
    /// The scores of quiet moves by player, origin and destination, hashed.
    butterfly_history: Box<[i16; HASHED_SLOTS]>,
    /// The scores of quiet moves by their own [`PieceTo`] and that of one of the last two moves, hashed.
    continuation_history: Box<[i16; CONTINUATION_SLOTS]>,
    /// The scores of captures and promotions by [`PieceTo`] and the kind that is captured, hashed.
    capture_history: Box<[i16; HASHED_SLOTS]>,
    /// The corrections of the static evaluation by pawn structure and player, hashed.
    correction_history: Box<[i16; HASHED_SLOTS]>,
}

/// A move as the histories know it: its player, its kind of piece and its destination, in one number.
#[derive(Clone, Copy)]
pub(super) struct PieceTo {
    index: u32,
}

/// Where the continuation history keeps the moves that follow each of the last two plies.
#[derive(Clone, Copy)]
pub(super) struct ContinuationOffsets {
    /// The offset for the move one ply ago, which gives the counter-move history.
    counter_move: u32,
    /// The offset for the move two plies ago, which gives the follow-up history.
    follow_up: u32,
}

/// The start of one piece's row in each history of quiet moves. It is worked out once for all the moves of
/// the piece.
#[derive(Clone, Copy)]
pub(super) struct HistoryRows {
    piece_to: usize,
    butterfly: usize,
    counter_move: usize,
    follow_up: usize,
}

impl History {
    /// Creates empty tables for this variant.
    pub(in crate::engine) fn new(variant: &Variant) -> History {
        let row_length = variant.board.cell_count().next_power_of_two();
        let kind_count = variant.pieces.len();
        History {
            cell_bits: row_length.ilog2(),
            kind_count: kind_count as u32,
            piece_to_history: vec![0; Player::ALL.len() * kind_count * row_length],
            butterfly_history: zeroed_table(),
            continuation_history: zeroed_table(),
            capture_history: zeroed_table(),
            correction_history: zeroed_table(),
        }
    }

    /// Returns the [`PieceTo`] of a move that the player to move could make.
    #[inline(always)]
    pub(super) fn piece_to(&self, position: &Position, mv: Move) -> PieceTo {
        PieceTo { index: self.piece_row(position, mv) + mv.to().index() as u32 }
    }

    /// Returns the part of a move's [`PieceTo`] that stands for its player and its kind of piece.
    #[inline(always)]
    fn piece_row(&self, position: &Position, mv: Move) -> u32 {
        // A platform that moves without a piece on it shares the row of the first kind.
        let kind = position.moving_piece(mv.from()).map_or(0, |piece| piece.kind.index() as u32);
        let player = position.turn() as u32;
        (player * self.kind_count + kind) << self.cell_bits
    }

    /// Returns the player who made a move.
    #[inline]
    pub(super) fn player(&self, piece_to: PieceTo) -> Player {
        let player_and_kind = piece_to.index >> self.cell_bits;
        Player::ALL[(player_and_kind / self.kind_count) as usize]
    }

    /// Returns the cell on which a move ended.
    #[inline]
    pub(super) fn destination(&self, piece_to: PieceTo) -> Cell {
        let cell_mask = (1 << self.cell_bits) - 1;
        Cell((piece_to.index & cell_mask) as u16)
    }

    /// Returns the rows that hold the quiet moves of the piece that makes this move.
    #[inline(always)]
    pub(super) fn rows(&self, position: &Position, offsets: ContinuationOffsets, mv: Move) -> HistoryRows {
        let piece_row = self.piece_row(position, mv);

        // The number 0 stands for an origin that is no cell, as that of a drop.
        let origin = mv.from().cell().map_or(0, |cell| cell.index() as u32 + 1);
        let origin_and_player = origin * Player::ALL.len() as u32 + position.turn() as u32;

        HistoryRows {
            piece_to: piece_row as usize,
            butterfly: hash(origin_and_player) as usize,
            counter_move: (offsets.counter_move + piece_row) as usize,
            follow_up: (offsets.follow_up + piece_row) as usize,
        }
    }

    /// Returns the history score of a quiet move to this cell, by the piece whose rows are given.
    #[inline(always)]
    pub(super) fn quiet_score(&self, rows: &HistoryRows, to: Cell) -> i32 {
        let to = to.index();
        let piece_to = i32::from(self.piece_to_history[rows.piece_to + to]);
        let butterfly = i32::from(self.butterfly_history[(rows.butterfly + to) % HASHED_SLOTS]);
        let counter_move =
            i32::from(self.continuation_history[(rows.counter_move + to) % CONTINUATION_SLOTS]);
        let follow_up = i32::from(self.continuation_history[(rows.follow_up + to) % CONTINUATION_SLOTS]);
        (piece_to + butterfly) / 2 + counter_move + follow_up
    }

    /// Returns the history score of a capture or a promotion.
    #[inline(always)]
    pub(super) fn tactical_score(&self, position: &Position, mv: Move) -> i32 {
        let slot = self.capture_slot(position, mv, position.captured_by(mv));
        i32::from(self.capture_history[slot])
    }

    /// Returns the index of a capture or a promotion in the capture history.
    #[inline(always)]
    fn capture_slot(&self, position: &Position, mv: Move, victim: Option<Piece>) -> usize {
        // The number 0 stands for a promotion that captures nothing.
        let victim_kind = victim.map_or(0, |piece| piece.kind.index() as u32 + 1);
        let slot = hash(victim_kind) + self.piece_to(position, mv).index;
        slot as usize % HASHED_SLOTS
    }

    /// Adds a bonus, which may be negative, to the move's entry in each table that it belongs in.
    fn update(&mut self, position: &Position, offsets: ContinuationOffsets, mv: Move, bonus: i32) {
        let victim = position.captured_by(mv);
        if victim.is_some() || mv.promotion().is_some() {
            let slot = self.capture_slot(position, mv, victim);
            add_bonus(&mut self.capture_history[slot], bonus);
            return;
        }

        let rows = self.rows(position, offsets, mv);
        let to = mv.to().index();
        add_bonus(&mut self.piece_to_history[rows.piece_to + to], bonus);
        add_bonus(&mut self.butterfly_history[(rows.butterfly + to) % HASHED_SLOTS], bonus);
        add_bonus(&mut self.continuation_history[(rows.counter_move + to) % CONTINUATION_SLOTS], bonus);
        add_bonus(&mut self.continuation_history[(rows.follow_up + to) % CONTINUATION_SLOTS], bonus);
    }
}

impl<const W: usize> Searcher<'_, W> {
    /// Returns where the continuation history keeps the moves of the current node.
    #[inline(always)]
    pub(super) fn continuation_offsets(&self) -> ContinuationOffsets {
        ContinuationOffsets {
            counter_move: self.continuation_offset(1),
            follow_up: self.continuation_offset(2),
        }
    }

    /// Returns where the continuation history keeps the moves that follow the one made 1 or 2 plies ago.
    #[inline(always)]
    fn continuation_offset(&self, plies_ago: u32) -> u32 {
        let earlier_ply = self.ply.checked_sub(plies_ago as usize);
        let earlier_move = earlier_ply.and_then(|ply| self.stack[ply].current_move);

        // The number 0 stands for a null move, or for a move before the root.
        let move_number = earlier_move.map_or(0, |piece_to| piece_to.index + 1);
        // Each move has two offsets, one for each distance.
        hash(2 * move_number + plies_ago)
    }

    /// Rewards the move that has caused a beta cutoff, and penalises those that were searched before it. A
    /// quiet move also becomes the killer move.
    pub(super) fn update_histories(&mut self, cutoff_move: Move, is_quiet: bool, depth: i32) {
        let offsets = self.continuation_offsets();
        let bonus = (BONUS_PER_PLY * depth - BONUS_OFFSET).min(MAX_BONUS);

        let entry = &mut self.stack[self.ply];
        if is_quiet {
            entry.killer = Some(cutoff_move);
        }
        self.history.update(&self.position, offsets, cutoff_move, bonus);

        for failed in &entry.failed_moves {
            // The success of a capture says nothing about the quiet moves.
            if is_quiet || !failed.is_quiet {
                self.history.update(&self.position, offsets, failed.mv, -bonus);
            }
        }
    }

    /// Returns what the correction history adds to the current node's static evaluation, in centipawns.
    #[inline(always)]
    pub(super) fn eval_correction(&self) -> i32 {
        let correction = self.history.correction_history[self.correction_slot()];
        i32::from(correction) / CORRECTION_UNITS_PER_CENTIPAWN
    }

    /// Records that a search of this depth has scored the current node `error` centipawns higher than its
    /// static evaluation, the correction included.
    pub(super) fn update_eval_correction(&mut self, error: i32, depth: i32) {
        let bonus = (error * depth).clamp(-MAX_CORRECTION_BONUS, MAX_CORRECTION_BONUS);
        let slot = self.correction_slot();
        add_bonus(&mut self.history.correction_history[slot], bonus);
    }

    /// Returns the current node's index in the correction history.
    #[inline(always)]
    fn correction_slot(&self) -> usize {
        let pawn_key = self.attack_map().pawn_key() as usize;
        pawn_key.wrapping_add(self.position.turn().index()) % HASHED_SLOTS
    }
}

/// Returns a table of zeros. It is made on the heap, since `Box::new` would pass it through the stack.
fn zeroed_table<const N: usize>() -> Box<[i16; N]> {
    vec![0; N].try_into().expect("the vector has the length of the array")
}

/// Adds a bonus to an entry by the *history gravity* formula: the nearer the entry is to [`MAX_SCORE`] in
/// the bonus's direction, the less it moves.
#[inline(always)]
fn add_bonus(entry: &mut i16, bonus: i32) {
    let pull_towards_zero = i32::from(*entry) * bonus.abs() / MAX_SCORE;
    *entry += (bonus - pull_towards_zero) as i16;
}

/// Spreads small numbers over 20 bits, by Knuth's multiplicative hashing.
#[inline(always)]
fn hash(number: u32) -> u32 {
    /// A prime near 2³² divided by the golden ratio.
    const MULTIPLIER: u32 = 0x9e37_79b1;
    /// How many of the product's top bits are kept. They are the best mixed.
    const HASH_BITS: u32 = 20;

    number.wrapping_mul(MULTIPLIER) >> (u32::BITS - HASH_BITS)
}
