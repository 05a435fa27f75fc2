//! The rules of one ending, in the form that retrograde analysis needs: which positions are legal, where
//! the moves lead, and where they can have come from.
//!
//! A *quiet* move stays within the ending's table. A capture or a promotion is a *conversion*, and leads
//! into another table that is finished already. A *slot* is a position's index in the table.

use super::bitboard::{Bitboard, cells_in, single_cell};
use super::blocker_table::BlockerTable;
use super::dtm::DtmCode;
use super::endgame::{ConversionKind, Endgame, EndgamePosition, KING_COUNT, PieceCells, other_side};
use super::index::Index;
use super::table::SubTable;
use crate::rules::Variant;

/// Generates the moves of one ending, forwards and backwards.
pub(super) struct EndgameRules<'a> {
    pub index: Index,
    /// The pieces of side 0 and of side 1.
    movers: [Vec<Mover>; 2],
    /// The ending's conversions, with the tables that they lead into.
    sub_tables: &'a [SubTable],
}

/// One piece of the ending, with the tables of its moves.
struct Mover {
    /// The piece's index in the ending, and so in a position's cells.
    piece: usize,
    /// The moves that capture nothing.
    moves: BlockerTable,
    /// The same moves backwards.
    unmoves: BlockerTable,
    /// The cells that the piece attacks.
    attacks: BlockerTable,
    promotion_cells: Bitboard,
}

impl Mover {
    /// Makes the tables for the ending's piece with this index, from one of the variant's that moves alike.
    fn new(variant: &Variant, endgame: &Endgame, piece: usize) -> Mover {
        let movement = &endgame.pieces[piece].movement;
        let variant_piece = movement.find_piece_in(variant);
        let cell_count = endgame.cell_count();
        let piece_count = endgame.pieces.len();

        let moves = BlockerTable::new(cell_count, piece_count, |origin, occupied| {
            variant.quiet_moves(variant_piece, origin, occupied)
        });
        let attacks = BlockerTable::new(cell_count, piece_count, |origin, occupied| {
            variant.attacks(variant_piece, origin, occupied)
        });
        let unmoves = moves.reversed();
        Mover { piece, moves, unmoves, attacks, promotion_cells: movement.promotion_cells }
    }

    /// Returns the empty cells that the piece can move to, those on which it would promote included.
    #[inline(always)]
    fn destinations(&self, cells: &PieceCells) -> Bitboard {
        self.moves.empty_targets(cells[self.piece], cells)
    }

    /// Returns whether the piece attacks the cell.
    #[inline(always)]
    fn attacks_cell(&self, target: usize, cells: &PieceCells) -> bool {
        self.attacks.reaches(cells[self.piece], target, cells)
    }

    /// Returns the position with this piece on another cell and the other side to move. That makes a move,
    /// or takes one back.
    #[inline(always)]
    fn relocate(&self, position: EndgamePosition, cell: usize) -> EndgamePosition {
        let mut cells = position.cells;
        cells[self.piece] = cell;
        EndgamePosition { cells, turn: other_side(position.turn) }
    }
}

impl<'a> EndgameRules<'a> {
    /// Makes the rules of an ending whose pieces are from this variant.
    pub(super) fn new(variant: &Variant, endgame: &Endgame, sub_tables: &'a [SubTable]) -> EndgameRules<'a> {
        let mut movers = [Vec::new(), Vec::new()];
        for (index, piece) in endgame.pieces.iter().enumerate() {
            movers[piece.side].push(Mover::new(variant, endgame, index));
        }
        EndgameRules { index: Index::new(endgame), movers, sub_tables }
    }

    /// Returns whether the slot's position can occur: no two pieces share a cell, no pawn stands where it
    /// would have promoted, and the side that has just moved is not in check.
    #[inline]
    pub(super) fn is_legal(&self, slot: usize) -> bool {
        let position = self.index.position(slot);

        let mut occupied: Bitboard = 0;
        for side_movers in &self.movers {
            for mover in side_movers {
                let own_cell = single_cell(position.cells[mover.piece]);
                let forbidden_cells = occupied | mover.promotion_cells;
                if own_cell & forbidden_cells != 0 {
                    return false;
                }
                occupied |= own_cell;
            }
        }
        !self.is_in_check(other_side(position.turn), &position.cells)
    }

    /// Returns whether this side's king is attacked.
    #[inline(always)]
    pub(super) fn is_in_check(&self, side: usize, cells: &PieceCells) -> bool {
        // A side's number is also the index of its king.
        let king_cell = cells[side];
        self.movers[other_side(side)].iter().any(|enemy| enemy.attacks_cell(king_cell, cells))
    }

    /// Returns whether every legal quiet move leads to a position whose code in `slots` passes the test.
    /// That is so if there is no such move.
    #[inline(always)]
    pub(super) fn all_quiet_moves_lead_to(
        &self,
        slots: &[u8],
        position: EndgamePosition,
        test: impl Fn(DtmCode) -> bool,
    ) -> bool {
        for mover in &self.movers[position.turn] {
            let destinations = mover.destinations(&position.cells) & !mover.promotion_cells;
            let mut next = EndgamePosition { turn: other_side(position.turn), ..position };
            for destination in cells_in(destinations) {
                next.cells[mover.piece] = destination;
                let code = DtmCode { byte: slots[self.index.slot(next)] };

                // A move that leaves the king in check leads to an illegal position.
                if code != DtmCode::ILLEGAL && !test(code) {
                    return false;
                }
            }
        }
        true
    }

    /// Returns what the best legal capture or promotion is worth to the side to move, or `None` if there is
    /// no such move.
    pub(super) fn best_conversion(&self, position: EndgamePosition) -> Option<DtmCode> {
        let mut best = None;
        for sub_table in self.sub_tables {
            self.for_each_converting_move(position, sub_table, |after_move| {
                keep_better_move(&mut best, sub_table.look_up(after_move));
            });
        }
        best
    }

    /// Calls `visit` with the position after each move, legal or not, that leads into this sub-table.
    #[inline(always)]
    fn for_each_converting_move(
        &self,
        position: EndgamePosition,
        sub_table: &SubTable,
        mut visit: impl FnMut(EndgamePosition),
    ) {
        let conversion = &sub_table.conversion;
        let own_movers = &self.movers[position.turn];
        let converted_own_piece = own_movers.iter().find(|mover| mover.piece == conversion.piece);

        match (conversion.kind, converted_own_piece) {
            // A pawn faces a lone king, so it never promotes by capturing.
            (ConversionKind::Promotion, Some(pawn)) => {
                for destination in cells_in(pawn.destinations(&position.cells) & pawn.promotion_cells) {
                    visit(pawn.relocate(position, destination));
                }
            }
            (ConversionKind::Capture, None) => {
                let victim_cell = position.cells[conversion.piece];
                for mover in own_movers {
                    if mover.attacks_cell(victim_cell, &position.cells) {
                        visit(mover.relocate(position, victim_cell));
                    }
                }
            }
            // These are the other side's conversions.
            (ConversionKind::Promotion, None) | (ConversionKind::Capture, Some(_)) => {}
        }
    }

    /// Calls `visit` with each slot, legal or not, from which a quiet move leads to this one.
    #[inline(always)]
    pub(super) fn for_each_predecessor(&self, slot: usize, mut visit: impl FnMut(usize)) {
        let position = self.index.position(slot);
        let side_that_moved = other_side(position.turn);

        for mover in &self.movers[side_that_moved] {
            let origins = mover.unmoves.empty_targets(position.cells[mover.piece], &position.cells);
            let is_king = mover.piece < KING_COUNT;
            if is_king {
                let mut earlier = EndgamePosition { turn: side_that_moved, ..position };
                for origin in cells_in(origins) {
                    earlier.cells[mover.piece] = origin;
                    self.index.for_each_slot(earlier, &mut visit);
                }
            } else {
                // The kings stay in their canonical placement, so the slots lie at even distances. If this
                // position has mirror images in the table, each of them visits its own predecessors.
                let slot_for_cell_0 = self.index.slot(mover.relocate(position, 0));
                let stride = self.index.stride(mover.piece);
                for origin in cells_in(origins) {
                    visit(slot_for_cell_0 + origin * stride);
                }
            }
        }
    }
}

/// Replaces `best` with the worth of a move into a position with this code, if the move is legal and better.
#[inline]
fn keep_better_move(best: &mut Option<DtmCode>, after_move: DtmCode) {
    if after_move == DtmCode::ILLEGAL {
        return;
    }
    let worth = after_move.one_ply_earlier();
    if best.is_none_or(|best| best.preference() < worth.preference()) {
        *best = Some(worth);
    }
}
