//! Pins and check masks: which moves leave the mover's king safe.
//!
//! On a flat board, a pinned piece may move along the line between its king and the pinner. Here a
//! ride may fork or come round the board, so a pin is no simple line. Instead, the few pieces that
//! could be pinned are picked out, and each of their moves is tried against the pinners. A check is
//! treated as a pin of every piece at once.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use crate::rules::{Cell, CellSet, Mechanism, Piece, Position};

/// The mechanisms under which pins and check masks decide legality.
///
/// Under these, an attack depends only on the pieces in between, and the generator knows which few
/// moves need a test of their own. In a variant with any other mechanism, every move is tested.
pub(in crate::rules) const MECHANISMS: &[Mechanism] = &[
    Mechanism::ThirdPlayer,
    Mechanism::TakeAll,
    Mechanism::Seams,
    Mechanism::Drops,
    Mechanism::Recruitment,
    Mechanism::Castling,
    Mechanism::DoubleStep,
    Mechanism::FirstMove,
    Mechanism::BlockableLeap,
    Mechanism::Region,
    Mechanism::Via,
    Mechanism::RemoteCapture,
    Mechanism::Freezing,
    Mechanism::MissingCells,
    Mechanism::Projection,
    Mechanism::Platforms,
    Mechanism::ForcedCapture,
    Mechanism::Extinction,
];

/// The checks and pins against the king of the player to move, worked out once for a position.
pub(super) struct CheckInfo<'a, const W: usize> {
    position: &'a Position,
    /// The cells of all pieces.
    pub occupied: CellSet<W>,
    /// The king's cell, or `None` if there is no king to protect.
    king: Option<Cell>,
    /// The cells that are attacked once the king has left its cell. The set is complete only for
    /// the cells that the king can move to.
    king_danger: CellSet<W>,
    /// The enemy pieces that pin a piece or give check.
    pinners: CellSet<W>,
    /// The pieces whose moves must be tried against the pinners. In check, that is all but the king.
    pub pinned: CellSet<W>,
    /// The only cells on which a pinned piece could capture or block a pinner. The set may hold more.
    check_mask: CellSet<W>,
    is_in_check: bool,
}

impl<'a, const W: usize> CheckInfo<'a, W> {
    /// Finds the checks and pins against the player to move. The `frozen` pieces attack nothing.
    #[inline(always)]
    pub(super) fn new(position: &'a Position, occupied: CellSet<W>, frozen: CellSet<W>) -> Self {
        let variant = &*position.variant;
        let turn = position.turn();

        let mut check_info = CheckInfo::allowing_all_moves(position, occupied);
        check_info.king = position.king(turn);
        let Some(king) = check_info.king else { return check_info };
        let Some(king_piece) = position.piece_on(king) else { return check_info };

        let defenders = position.cells_of::<W>(turn).without(king);
        let king_zone = king_zone(position, king_piece, king) - defenders;
        // The king is left out, so that it cannot escape a slider by stepping back along the ray.
        let occupied_without_king = occupied.without(king);

        for from in position.opponent_pieces::<W>(turn) - frozen {
            let Some(enemy) = position.piece_on(from) else { continue };
            let table = variant.attack_tables.attacks(enemy);
            let pseudo_attacks = table.pseudo_attacks(from);
            if !pseudo_attacks.intersects(king_zone) {
                continue;
            }

            let attacks = table.reached_cells(variant, from, &occupied_without_king);
            check_info.king_danger |= attacks;

            if attacks.contains(king) {
                check_info.is_in_check = true;
                check_info.pinners.insert(from);
                check_info.pinned = defenders;
                // The check can be answered by a capture, or by a block unless it is a plain leap.
                check_info.check_mask.insert(from);
                if !table.has_only_leaps {
                    check_info.check_mask |= if table.has_hidden_blockers { CellSet::ALL } else { attacks };
                }
            } else if pseudo_attacks.contains(king) && !table.has_only_leaps {
                // The enemy would give check on an empty board, so something is in its way.
                let blockers = if table.has_hidden_blockers { defenders } else { attacks & defenders };
                check_info.find_pins(from, king, blockers);
            }
        }
        check_info
    }

    /// Returns a `CheckInfo` that ignores the king, for generating pseudo-legal moves.
    #[inline(always)]
    pub(super) fn allowing_all_moves(position: &'a Position, occupied: CellSet<W>) -> Self {
        CheckInfo {
            position,
            occupied,
            king: None,
            king_danger: CellSet::EMPTY,
            pinners: CellSet::EMPTY,
            pinned: CellSet::EMPTY,
            check_mask: CellSet::EMPTY,
            is_in_check: false,
        }
    }

    /// Records as pinned each of `blockers` without which the enemy on `from` would attack `king`.
    fn find_pins(&mut self, from: Cell, king: Cell, blockers: CellSet<W>) {
        let variant = &*self.position.variant;
        let Some(enemy) = self.position.piece_on(from) else { return };
        let table = variant.attack_tables.attacks(enemy);
        if blockers.is_empty() {
            return;
        }

        // Usually a second piece stands behind each blocker. One x-ray attack through all the
        // blockers at once shows that, and saves looking at them one by one.
        let x_ray_attacks = table.reached_cells(variant, from, &(self.occupied - blockers));
        if !x_ray_attacks.contains(king) {
            return;
        }

        for blocker in blockers {
            let attacks = table.reached_cells(variant, from, &self.occupied.without(blocker));
            if attacks.contains(king) {
                self.pinners.insert(from);
                self.pinned.insert(blocker);
                self.check_mask |= if table.has_hidden_blockers { CellSet::ALL } else { attacks.with(from) };
            }
        }
    }

    /// Returns those of `targets` to which the piece on `from` can move and leave its king safe.
    #[inline(always)]
    pub(super) fn legal_targets(&self, from: Cell, targets: CellSet<W>) -> CellSet<W> {
        if Some(from) == self.king {
            targets - self.king_danger
        } else if !self.pinned.contains(from) {
            targets
        } else {
            self.try_against_pinners(Some(from), targets & self.check_mask)
        }
    }

    /// Returns those of `targets` on which a drop from the reserve leaves the king safe.
    #[inline(always)]
    pub(super) fn legal_drop_targets(&self, targets: CellSet<W>) -> CellSet<W> {
        if !self.is_in_check {
            return targets;
        }
        self.try_against_pinners(None, targets & self.check_mask)
    }

    /// Returns whether no pin or check forbids the move of a piece other than the king.
    #[inline(always)]
    pub(super) fn pins_allow(&self, from: Cell, to: Cell) -> bool {
        if !self.pinned.contains(from) {
            return true;
        }
        let safe_targets = self.try_against_pinners(Some(from), CellSet::from_cell(to));
        !safe_targets.is_empty()
    }

    /// Tries a move to each of `targets`, and returns those after which no pinner attacks the king.
    /// `from` is the cell that the piece leaves, or `None` for a drop.
    fn try_against_pinners(&self, from: Option<Cell>, targets: CellSet<W>) -> CellSet<W> {
        let Some(king) = self.king else { return targets };
        let occupied_without_mover = match from {
            Some(from) => self.occupied.without(from),
            None => self.occupied,
        };
        targets.filter(|to| !self.is_attacked_after_arrival(king, to, &occupied_without_mover))
    }

    /// Returns whether a pinner attacks `king` once the moving piece has arrived on `to`.
    #[inline(always)]
    fn is_attacked_after_arrival(&self, king: Cell, to: Cell, occupied_without_mover: &CellSet<W>) -> bool {
        // A pinner that stands on `to` is captured.
        for pinner in self.pinners.without(to) {
            let Some(enemy) = self.position.piece_on(pinner) else { continue };
            let occupied_after = occupied_without_mover.with(to);
            if self.position.variant.attacks_cell(enemy, pinner, king, &occupied_after) {
                return true;
            }
        }
        false
    }
}

/// Returns the king's own cell and every cell that it could move to on an empty board. An enemy
/// that can reach none of them has no bearing on legality.
#[inline(always)]
fn king_zone<const W: usize>(position: &Position, king_piece: Piece, king: Cell) -> CellSet<W> {
    let tables = &position.variant.attack_tables;
    let mut zone = tables.attacks(king_piece).pseudo_attacks(king).with(king);
    if let Some(quiet_moves) = tables.separate_quiet_moves(king_piece) {
        zone |= quiet_moves.pseudo_attacks(king);
    }
    zone
}
