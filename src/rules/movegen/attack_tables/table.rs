//! One attack table, and the look-ups in it.
//!
//! A look-up joins three parts: the leaps, which are stored for each cell; the rides, which are
//! followed as far as the first piece; and any unusual move rules, which the reference walker follows.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use std::sync::OnceLock;

use super::compile::{CompiledTable, Sliders};
use crate::rules::movegen::sliders::RayMasks;
use crate::rules::{Cell, CellSet, CellSets, MoveRule, Piece, Variant};

/// The cells that one piece moves to, or those that it attacks, from each cell of the board.
#[derive(Debug)]
pub(in crate::rules) struct AttackTable {
    /// The first of the pieces that share this table.
    piece: Piece,
    move_rules: Vec<MoveRule>,
    /// The bitboards. While they are missing, the walker follows `move_rules` instead.
    compiled: OnceLock<CompiledTable>,
    /// All the rules are leaps that cannot be blocked, so no other piece makes any difference.
    pub has_only_leaps: bool,
    /// A piece can be in the way without standing on a cell that is reached, as with a blockable leap.
    pub has_hidden_blockers: bool,
}

/// The parts of a compiled table that holds nothing but leaps and straight rides.
pub(in crate::rules) struct LeapsAndRays<'a> {
    /// For each cell, the cells that are reached whatever stands in the way.
    pub leaps: &'a CellSets,
    /// The rides, or `None` if the piece has none.
    pub rays: Option<&'a RayMasks>,
}

impl AttackTable {
    /// Returns the uncompiled table of some of the `move_rules` of `piece`.
    pub(super) fn new(piece: Piece, move_rules: &[&MoveRule]) -> AttackTable {
        let has_hidden_blockers = move_rules.iter().any(|rule| rule.has_hidden_blockers());
        let has_only_single_steps = move_rules.iter().all(|rule| rule.range == 1);
        AttackTable {
            piece,
            move_rules: move_rules.iter().map(|&rule| rule.clone()).collect(),
            compiled: OnceLock::new(),
            has_only_leaps: has_only_single_steps && !has_hidden_blockers,
            has_hidden_blockers,
        }
    }

    /// Makes the table's bitboards if that is possible within `budget`, and deducts their cost from it.
    pub(super) fn compile(&self, variant: &Variant, budget: &mut usize) {
        if let Some(compiled) = CompiledTable::new(variant, self.piece, &self.move_rules, budget) {
            self.compiled.get_or_init(|| compiled);
        }
    }

    /// Returns the cells that are reached from `from`, up to and including the first `occupied` cell
    /// of each ride.
    #[inline(always)]
    pub(in crate::rules) fn reached_cells<const W: usize>(
        &self,
        variant: &Variant,
        from: Cell,
        occupied: &CellSet<W>,
    ) -> CellSet<W> {
        let Some(compiled) = self.compiled.get() else {
            return self.walk(variant, &self.move_rules, from, *occupied);
        };

        let leaps = compiled.leaps.get(from.index());
        let rides = match &compiled.sliders {
            Sliders::None => CellSet::EMPTY,
            Sliders::RayMasks(rays) => rays.reached_cells(from, occupied),
            Sliders::LinkedRays(rays) => rays.reached_cells(from, occupied),
            Sliders::ColumnRays(rays) => rays.reached_cells(from, *occupied),
        };
        let reached = leaps | rides;

        if compiled.walked_rules.is_empty() {
            return reached;
        }
        reached | self.walk(variant, &compiled.walked_rules, from, *occupied)
    }

    /// Returns the cells that `move_rules` reach from `from`, as the reference walker finds them.
    #[cold]
    fn walk<const W: usize>(
        &self,
        variant: &Variant,
        move_rules: &[MoveRule],
        from: Cell,
        occupied: CellSet<W>,
    ) -> CellSet<W> {
        // The walker asks only whether a cell is empty, so any piece will do for an occupied one.
        let piece_on = |cell| if occupied.contains(cell) { Some(self.piece) } else { None };

        let mut reached = CellSet::EMPTY;
        for rule in move_rules {
            variant.walk_rule(self.piece, from, rule, piece_on, |to| reached.insert(to));
        }
        reached
    }

    /// Returns the pseudo-attacks from `from`: the cells that are reached on an empty board.
    ///
    /// An uncompiled table returns all cells, so the result serves only to rule cells out.
    #[inline(always)]
    pub(in crate::rules) fn pseudo_attacks<const W: usize>(&self, from: Cell) -> CellSet<W> {
        match self.compiled.get() {
            Some(compiled) => compiled.pseudo_attacks.get(from.index()),
            None => CellSet::ALL,
        }
    }

    /// Returns whether `to` is among the [pseudo-attacks](AttackTable::pseudo_attacks) from `from`.
    #[inline(always)]
    pub(in crate::rules) fn pseudo_attacks_cell(&self, from: Cell, to: Cell) -> bool {
        match self.compiled.get() {
            Some(compiled) => compiled.pseudo_attacks.contains(from.index(), to),
            None => true,
        }
    }

    /// Returns the table's leaps and straight rides, from which the move table is built. Returns
    /// `None` if the table is not compiled, or holds any other sort of move.
    pub(in crate::rules) fn leaps_and_rays(&self) -> Option<LeapsAndRays<'_>> {
        let compiled = self.compiled.get()?;
        if !compiled.walked_rules.is_empty() {
            return None;
        }

        let rays = match &compiled.sliders {
            Sliders::None => None,
            Sliders::RayMasks(rays) => Some(rays),
            Sliders::LinkedRays(_) | Sliders::ColumnRays(_) => return None,
        };
        Some(LeapsAndRays { leaps: &compiled.leaps, rays })
    }
}
