//! Freezing: some kinds of piece, such as the basilisk of Dragonchess, freeze the enemies on certain
//! cells near them. A frozen piece neither moves nor attacks, but it still blocks and can be captured.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.
//! `by_width!` runs an expression with the `W` that fits a variant.

use crate::rules::{Cell, CellSet, Position, by_width};

impl Position {
    /// Returns the cells of all frozen pieces, as a set.
    #[inline(always)]
    pub(crate) fn frozen_set<const W: usize>(&self) -> CellSet<W> {
        let mut frozen = CellSet::EMPTY;
        if self.variant.has_freezing {
            self.visit_frozen::<W>(|frozen_cell, _freezer_cell| frozen.insert(frozen_cell));
        }
        frozen
    }

    /// Returns the cells of all frozen pieces, in rising order.
    pub(crate) fn frozen_cells(&self) -> Vec<Cell> {
        by_width!(self.variant, W => self.frozen_set::<W>().into_iter().collect())
    }

    /// Returns the cell of a piece that freezes the one on `cell`, or `None` if that is not frozen.
    pub(crate) fn freezer_of(&self, cell: Cell) -> Option<Cell> {
        if !self.variant.has_freezing {
            return None;
        }
        by_width!(self.variant, W => self.first_freezer_of::<W>(cell))
    }

    /// Returns the lowest cell from which the piece on `cell` is frozen.
    fn first_freezer_of<const W: usize>(&self, cell: Cell) -> Option<Cell> {
        let mut first_freezer = None;
        self.visit_frozen::<W>(|frozen_cell, freezer_cell| {
            if frozen_cell == cell && first_freezer.is_none() {
                first_freezer = Some(freezer_cell);
            }
        });
        first_freezer
    }

    /// Calls `visit` with the cell of each frozen piece and the cell of its freezer. A freezer works
    /// even while it is frozen itself, but not once its owner is out of the game.
    fn visit_frozen<const W: usize>(&self, mut visit: impl FnMut(Cell, Cell)) {
        let variant = &*self.variant;
        for from in self.occupied::<W>() {
            let Some(piece) = self.piece_on(from) else { continue };

            // The list of offsets is empty unless the piece is a freezer.
            for &offset in &variant.piece(piece.kind).freeze_offsets {
                // Offsets are given as White sees them.
                let facing = variant.army(piece.owner).facing[from.index()];
                let landings = variant.steps.step_ends(from, facing.orient(offset));

                for cell in landings.into_iter().flatten() {
                    let holds_enemy = self.piece_on(cell).is_some_and(|other| other.owner != piece.owner);
                    if holds_enemy && !self.is_out(piece.owner) {
                        visit(cell, from);
                    }
                }
            }
        }
    }

    /// Returns the `movable` pieces whose moves must be tested one by one, because pins know nothing
    /// of freezing: a move may freeze a pinner, or release a frozen attacker.
    ///
    /// These are the `pinned` pieces, a king that freezes, and every freezer while an enemy is frozen.
    pub(super) fn pieces_needing_tests_for_freezing<const W: usize>(
        &self,
        movable: CellSet<W>,
        frozen: CellSet<W>,
        pinned: CellSet<W>,
    ) -> CellSet<W> {
        let frozen_enemies = frozen - self.cells_of(self.turn());
        let is_any_enemy_frozen = !frozen_enemies.is_empty();

        let freezers_to_test = movable.filter(|cell| {
            let Some(piece) = self.piece_on(cell) else { return false };
            let piece_type = self.variant.piece(piece.kind);
            let is_freezer = !piece_type.freeze_offsets.is_empty();
            is_freezer && (is_any_enemy_frozen || piece_type.is_royal)
        });
        (movable & pinned) | freezers_to_test
    }
}
