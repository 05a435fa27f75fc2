//! The legal moves of one piece, found a whole set of targets at a time.
//!
//! The attack tables give the piece's pseudo-legal targets as a bitboard, and a [`CheckInfo`] removes
//! those that would leave the king attacked. In this file a *pawn* is any piece that promotes or
//! has a double step. `W` is the number of 64-bit words in a set of cells.

use super::Scope;
use super::move_sink::MoveSink;
use super::pins::CheckInfo;
use crate::rules::{Cell, CellSet, Move, MoveType, Origin, Piece, PieceType, Position};

/// The value of a `PLAIN` parameter that leaves freezing, platforms, projection and remote captures
/// out of the compiled code. It is only right for a variant that has none of them.
pub(super) const PLAIN_RULES: bool = true;

/// The value of a `PLAIN` parameter that is right for every variant.
pub(super) const ALL_RULES: bool = false;

/// Where the moves of the player to move may end. The sets are the same for all of their pieces.
pub(super) struct TargetMasks<const W: usize> {
    /// The cells of the other players' pieces.
    pub capturable: CellSet<W>,
    /// The cells on which no quiet move can end: those that are occupied, and those that are
    /// missing because no platform stands there.
    pub closed: CellSet<W>,
}

/// A pawn and its pseudo-legal targets. The sets are borrowed, since they can be 512 bytes each.
struct Pawn<'a, const W: usize> {
    piece: Piece,
    piece_type: &'a PieceType,
    from: Cell,
    /// The cells of the pieces that it can capture by moving there.
    captures: &'a CellSet<W>,
    /// Its captures and its quiet moves, but not its double steps.
    targets: &'a CellSet<W>,
}

impl Position {
    /// Adds the legal moves within `scope` of the piece on `from`, apart from castling.
    #[inline(always)]
    pub(super) fn generate_piece_moves<const W: usize, const PLAIN: bool>(
        &self,
        from: Cell,
        scope: Scope,
        check_info: &CheckInfo<W>,
        masks: &TargetMasks<W>,
        sink: &mut impl MoveSink,
    ) {
        let Some(piece) = self.piece_on(from) else { return };
        let variant = &*self.variant;
        let occupied = &check_info.occupied;

        let attacks = variant.attacks(piece, from, occupied);
        let quiet_reach = match variant.attack_tables.separate_quiet_moves(piece) {
            Some(table) => table.reached_cells(variant, from, occupied),
            None => attacks,
        };
        let piece_type = variant.piece(piece.kind);
        let mut captures = attacks & masks.capturable;

        if !PLAIN && piece_type.captures_remotely && !captures.is_empty() {
            // Such a piece may also capture en passant, so all of its moves are left to the walker.
            if piece_type.has_double_step {
                self.generate_and_test(CellSet::<W>::from_cell(from), scope, sink);
                return;
            }
            let moving_attacks = variant.attack_tables.moving_attacks(piece);
            let remote_victims = captures - moving_attacks.reached_cells(variant, from, occupied);
            self.generate_remote_captures(from, remote_victims, sink);
            captures -= remote_victims;
        }
        let targets = captures | (quiet_reach - masks.closed);

        let is_pawn = piece_type.has_double_step || !piece_type.promotions.is_empty();
        if !is_pawn {
            let wanted = if scope == Scope::All { targets } else { targets & masks.capturable };
            sink.add_moves(Origin::Cell(from), check_info.legal_targets(from, wanted), None);
        } else if self.may_capture_en_passant::<W, PLAIN>(piece_type, &attacks) {
            // A capture en passant empties two cells, which can uncover an attack that no pin shows.
            self.generate_and_test(CellSet::<W>::from_cell(from), scope, sink);
        } else {
            let pawn = Pawn { piece, piece_type, from, captures: &captures, targets: &targets };
            self.generate_pawn_moves::<W, PLAIN>(&pawn, scope, check_info, masks, sink);
        }
    }

    /// Adds the legal captures of `victims` that the piece on `from` makes without moving.
    #[inline(always)]
    fn generate_remote_captures<const W: usize>(
        &self,
        from: Cell,
        victims: CellSet<W>,
        sink: &mut impl MoveSink,
    ) {
        for victim in victims {
            let capture = Move::new(from, victim, MoveType::Remote);
            if self.test_legality(capture).is_ok() {
                sink.add_move(capture);
            }
        }
    }

    /// Returns whether a piece of this type can capture en passant, and `attacks` a cell that a
    /// double step has just skipped.
    #[inline(always)]
    fn may_capture_en_passant<const W: usize, const PLAIN: bool>(
        &self,
        piece_type: &PieceType,
        attacks: &CellSet<W>,
    ) -> bool {
        if !self.variant.game_rules.has_en_passant || !piece_type.has_double_step {
            return false;
        }
        for right in self.state.en_passant_rights.iter().flatten() {
            let attacks_skipped_cell = if PLAIN {
                attacks.contains(right.skipped)
            } else {
                // On a projected board, a double step skips a whole column of cells.
                self.variant.board.cells_passed_with(right.skipped).any(|cell| attacks.contains(cell))
            };
            if attacks_skipped_cell {
                return true;
            }
        }
        false
    }

    /// Adds the legal moves of a pawn that cannot capture en passant: first those that do not
    /// promote, then the promotions, then the double steps.
    #[inline(always)]
    fn generate_pawn_moves<const W: usize, const PLAIN: bool>(
        &self,
        pawn: &Pawn<W>,
        scope: Scope,
        check_info: &CheckInfo<W>,
        masks: &TargetMasks<W>,
        sink: &mut impl MoveSink,
    ) {
        let variant = &*self.variant;
        let mut promotion_zone = variant.attack_tables.promotion_zone::<W>(pawn.piece);
        if !PLAIN && variant.has_platforms() {
            // A promotion is put off while a platform stands over or under its cell.
            promotion_zone -= self.platforms().deferred_promotion_cells(variant, pawn.piece.owner).collect();
        }

        let wanted = match scope {
            Scope::All => *pawn.targets,
            Scope::Tactical => *pawn.targets & (masks.capturable | promotion_zone),
            Scope::Captures => *pawn.captures,
        };
        let legal_targets = check_info.legal_targets(pawn.from, wanted);

        let origin = Origin::Cell(pawn.from);
        sink.add_moves(origin, legal_targets - promotion_zone, None);
        if legal_targets.intersects(promotion_zone) {
            for &kind in &pawn.piece_type.promotions {
                sink.add_moves(origin, legal_targets & promotion_zone, Some(kind));
            }
        }

        if pawn.piece.unmoved && scope != Scope::Captures {
            self.generate_double_steps::<W, PLAIN>(pawn, &promotion_zone, scope, check_info, masks, sink);
        }
    }

    /// Adds the legal double steps of an unmoved pawn. With [`Scope::Tactical`], it adds only those
    /// that promote.
    #[inline(always)]
    fn generate_double_steps<const W: usize, const PLAIN: bool>(
        &self,
        pawn: &Pawn<W>,
        promotion_zone: &CellSet<W>,
        scope: Scope,
        check_info: &CheckInfo<W>,
        masks: &TargetMasks<W>,
        sink: &mut impl MoveSink,
    ) {
        let variant = &*self.variant;
        // Several routes to one cell are one move, so a cell that is already a target is left out.
        let mut unavailable = *pawn.targets | masks.closed;

        for double_step in &variant.attack_tables.double_steps[pawn.from.index()] {
            let skipped = double_step.skipped;
            let to = double_step.pawn;
            if check_info.occupied.contains(skipped) || unavailable.contains(to) {
                continue;
            }
            if !PLAIN && variant.board.is_projected() && !self.is_passable(skipped) {
                continue;
            }
            unavailable = unavailable.with(to);
            if !check_info.pins_allow(pawn.from, to) {
                continue;
            }

            let mv = Move::new(pawn.from, to, MoveType::DoubleStep);
            if promotion_zone.contains(to) {
                for &kind in &pawn.piece_type.promotions {
                    sink.add_move(mv.with_promotion(Some(kind)));
                }
            } else if scope == Scope::All {
                sink.add_move(mv);
            }
        }
    }

    /// Returns whether a piece can pass over `cell`. On a projected board, where moves are made as
    /// seen from above, the cell's whole column must be empty.
    pub(in crate::rules) fn is_passable(&self, cell: Cell) -> bool {
        self.variant.board.cells_passed_with(cell).all(|passed| self.piece_on(passed).is_none())
    }
}
