//! Generating moves from the move table.
//!
//! While the king is not in check and no piece is pinned, every pseudo-legal move is legal, except a
//! king's move to an attacked cell and perhaps a capture en passant. So one pass over the enemy pieces
//! finds the attacked cells, and a second pass over the player's own pieces lists the moves.
//!
//! The functions are compiled twice. With `WIDE` false, for a board of up to 64 cells, the compiler
//! computes only the lower half of each `u128`.

use super::table::{MOVE_TABLE_WORDS, MoveTable};
use crate::rules::movegen::Scope;
use crate::rules::movegen::move_sink::MoveSink;
use crate::rules::movegen::piece_moves::{PLAIN_RULES, TargetMasks};
use crate::rules::movegen::pins::CheckInfo;
use crate::rules::{Cell, CellSet, Move, MoveType, Origin, Position};

/// Where the pieces stand, as bitboards.
#[derive(Clone, Copy)]
struct Occupancy {
    /// The pieces of the player to move.
    own: u128,
    /// The pieces of all players.
    all: u128,
}

impl Occupancy {
    #[inline(always)]
    fn new<const WIDE: bool>(position: &Position) -> Occupancy {
        let own = position.cells_of::<MOVE_TABLE_WORDS>(position.turn());
        let all = position.occupied::<MOVE_TABLE_WORDS>();
        Occupancy { own: trim_to_board::<WIDE>(own.to_bits()), all: trim_to_board::<WIDE>(all.to_bits()) }
    }
}

impl MoveTable {
    /// Adds the legal moves within `scope`, apart from castlings and drops. Returns `false`, and adds
    /// nothing, if the position needs a [`CheckInfo`], as it does with a check or a pin.
    #[inline(always)]
    pub(in crate::rules) fn try_generate_legal<const WIDE: bool>(
        &self,
        position: &Position,
        scope: Scope,
        sink: &mut impl MoveSink,
    ) -> bool {
        let occupancy = Occupancy::new::<WIDE>(position);
        let Some(king_danger) = self.king_danger::<WIDE>(position, occupancy) else {
            return false;
        };
        self.generate::<WIDE>(position, occupancy.own, king_danger, scope, sink);
        true
    }

    /// Returns the attacked cells that the king of the player to move must not go to.
    ///
    /// Returns `None` if that is not enough to decide legality: if the king is missing or in check, a
    /// piece is pinned to it, or its entry is not complete.
    #[inline(always)]
    fn king_danger<const WIDE: bool>(&self, position: &Position, occupancy: Occupancy) -> Option<u128> {
        let king_cell = position.king(position.turn())?;
        let king_entry = self.entry(position.piece_on(king_cell)?, king_cell);
        let king_bit = cell_bit::<WIDE>(king_cell);

        // An enemy matters only if it could attack the king or a cell that the king can go to.
        let king_targets = (king_entry.pseudo_attacks | king_entry.quiet_leaps) & !occupancy.own;
        let king_zone = trim_to_board::<WIDE>(king_targets) | king_bit;

        let enemies = position.opponent_pieces::<MOVE_TABLE_WORDS>(position.turn()).to_bits();
        let mut attacked = 0;
        for from in to_cell_set(trim_to_board::<WIDE>(enemies)) {
            let entry = self.entry(position.piece_on(from)?, from);
            if entry.pseudo_attacks & king_zone == 0 {
                continue;
            }
            let rides = self.rides::<WIDE>(entry, occupancy.all);
            attacked |= entry.leap_attacks | rides;

            let is_in_line_with_king = entry.pseudo_attacks & king_bit != 0;
            if is_in_line_with_king {
                // X-ray attacks: the XOR removes the player's pieces that stop these rides.
                // If a ride then reaches the king, one of them is pinned.
                let blockers = rides & occupancy.own;
                let x_ray_attacks = self.rides::<WIDE>(entry, occupancy.all ^ blockers);
                if x_ray_attacks & king_bit != 0 {
                    return None;
                }
            }
        }

        let is_in_check = attacked & king_bit != 0;
        if is_in_check || !king_entry.is_complete {
            return None;
        }
        Some(trim_to_board::<WIDE>(attacked))
    }

    /// Adds the moves within `scope` of the pieces on `origins`, apart from castling. The king avoids
    /// the cells of `king_danger`, but pins and checks are ignored.
    #[inline(always)]
    pub(in crate::rules) fn generate<const WIDE: bool>(
        &self,
        position: &Position,
        origins: u128,
        king_danger: u128,
        scope: Scope,
        sink: &mut impl MoveSink,
    ) {
        let occupancy = Occupancy::new::<WIDE>(position);
        let king = position.king(position.turn());
        // The player's pieces are among all pieces, so the XOR leaves the other players' pieces.
        let capturable = occupancy.all ^ occupancy.own;
        let en_passant_cells = en_passant_cells::<WIDE>(position);
        // Where a quiet move may end: on any empty cell, or nowhere if quiet moves are not wanted.
        let open_cells = if scope == Scope::All { trim_to_board::<WIDE>(!occupancy.all) } else { 0 };

        for from in to_cell_set(trim_to_board::<WIDE>(origins)) {
            let Some(piece) = position.piece_on(from) else { continue };
            let entry = self.entry(piece, from);

            let attacks_en_passant_cell = entry.pseudo_attacks & trim_to_board::<WIDE>(en_passant_cells) != 0;
            let may_capture_en_passant =
                attacks_en_passant_cell && position.variant.piece(piece.kind).has_double_step;
            if !entry.is_complete || may_capture_en_passant {
                generate_by_attack_tables(position, from, scope, sink);
                continue;
            }

            let rides = self.rides::<WIDE>(entry, occupancy.all);
            let captures = (entry.leap_attacks | rides) & capturable;
            let quiet_moves = (entry.quiet_leaps | rides) & open_cells;
            let forbidden = if Some(from) == king { king_danger } else { 0 };
            let targets = (captures | quiet_moves) & !forbidden;
            sink.add_moves(Origin::Cell(from), to_cell_set(targets), None);

            if let Some(double_step) = entry.double_step {
                let path = cell_bit::<WIDE>(double_step.skipped) | cell_bit::<WIDE>(double_step.pawn);
                let is_path_open = path & !open_cells == 0;
                if is_path_open {
                    sink.add_move(Move::new(from, double_step.pawn, MoveType::DoubleStep));
                }
            }
        }
    }
}

/// Adds the moves of the piece on `from`, which its entry cannot describe, ignoring pins and checks.
/// This is rare, so it is kept out of the main loop's code.
#[inline(never)]
fn generate_by_attack_tables(position: &Position, from: Cell, scope: Scope, sink: &mut impl MoveSink) {
    let occupied = position.occupied::<MOVE_TABLE_WORDS>();
    let own = position.cells_of(position.turn());
    let masks = TargetMasks { capturable: occupied - own, closed: occupied };
    let check_info = CheckInfo::allowing_all_moves(position, occupied);
    position.generate_piece_moves::<MOVE_TABLE_WORDS, PLAIN_RULES>(from, scope, &check_info, &masks, sink);
}

/// Returns the cells that a double step has just skipped, on which a pawn may capture en passant.
#[inline(always)]
fn en_passant_cells<const WIDE: bool>(position: &Position) -> u128 {
    let mut cells = 0;
    for right in position.state.en_passant_rights.iter().flatten() {
        cells |= cell_bit::<WIDE>(right.skipped);
    }
    cells
}

/// Clears the upper 64 bits unless the board is `WIDE`. The compiler then knows that they are zero,
/// and drops the work on them from all that follows.
#[inline(always)]
fn trim_to_board<const WIDE: bool>(bits: u128) -> u128 {
    if WIDE { bits } else { u128::from(bits as u64) }
}

/// Returns the bitboard that holds only `cell`.
///
/// The remainder never changes a cell's number. It shows the compiler that the shift cannot overflow.
#[inline(always)]
fn cell_bit<const WIDE: bool>(cell: Cell) -> u128 {
    let Cell(number) = cell;
    if WIDE { 1 << (number % 128) } else { u128::from(1u64 << (number % 64)) }
}

/// Returns a bitboard as a set, whose cells can be iterated over.
#[inline(always)]
fn to_cell_set(bits: u128) -> CellSet<MOVE_TABLE_WORDS> {
    CellSet::from_bits(bits)
}
