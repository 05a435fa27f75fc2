//! The methods of [`Variant`] through which the search, the solver and the tablebases read the attack
//! tables. `W` must be the variant's [`Variant::cell_set_width`].

use crate::rules::{Cell, CellSet, Piece, Variant};

impl Variant {
    /// Compiles the attack tables, which makes attacks several times as quick for everyone who shares
    /// the variant. Later calls do nothing.
    ///
    /// On a large board this takes a moment and tens of megabytes, so it is left to the callers that
    /// will look at many positions.
    pub(crate) fn compile_tables(&self) {
        self.attack_tables.compile(self);
    }

    /// Returns whether [`Variant::compile_tables`] has been called.
    #[cfg(test)]
    pub(crate) fn has_compiled_tables(&self) -> bool {
        self.attack_tables.is_compiled()
    }

    /// Returns the number of 64-bit words in a [`CellSet`] on this board.
    #[inline(always)]
    pub(crate) fn cell_set_width(&self) -> usize {
        self.attack_tables.cell_set_width
    }

    /// Returns the cells that `piece` attacks from `from`, whoever stands on them.
    #[inline(always)]
    pub(crate) fn attacks<const W: usize>(
        &self,
        piece: Piece,
        from: Cell,
        occupied: &CellSet<W>,
    ) -> CellSet<W> {
        match self.attack_tables.move_table::<W>() {
            Some(move_table) => CellSet::from_bits(move_table.attacks(piece, from, occupied.to_bits())),
            None => self.attack_tables.attacks(piece).reached_cells(self, from, occupied),
        }
    }

    /// Returns whether `piece` on `from` attacks `to`.
    #[inline(always)]
    pub(crate) fn attacks_cell<const W: usize>(
        &self,
        piece: Piece,
        from: Cell,
        to: Cell,
        occupied: &CellSet<W>,
    ) -> bool {
        let table = self.attack_tables.attacks(piece);
        // The test for an empty board reads a single bit, and rules out most pieces.
        table.pseudo_attacks_cell(from, to) && table.reached_cells(self, from, occupied).contains(to)
    }

    /// Returns the cells that `piece` can move to from `from` without capturing. The set also holds
    /// the occupied cells on which those moves stop, and it leaves out double steps.
    pub(crate) fn quiet_moves<const W: usize>(
        &self,
        piece: Piece,
        from: Cell,
        occupied: &CellSet<W>,
    ) -> CellSet<W> {
        let tables = &self.attack_tables;
        let table = tables.separate_quiet_moves(piece).unwrap_or(tables.attacks(piece));
        table.reached_cells(self, from, occupied)
    }
}
