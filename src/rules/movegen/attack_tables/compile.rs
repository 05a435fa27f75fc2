//! Compiling one attack table: the move rules are walked from every cell of an empty board, and the
//! results are stored as bitboards and rays.
//!
//! A *leap* is a single step, as a knight takes, and a *ride* is a step that is repeated, as a rook's is.
//! A rule that fits neither form is left to the *walker* (`movegen::reference`), which follows it step by
//! step.

use crate::rules::board::cell_set::{self, CellSets};
use crate::rules::board::step_table::RayStep;
use crate::rules::movegen::reference::empty_board;
use crate::rules::movegen::sliders::{ColumnRays, LinkedRays, RayMasks, cells_on_ray};
use crate::rules::{Board, Cell, MoveRule, Piece, Variant};

/// The bitboards and rays of one attack table.
#[derive(Debug)]
pub(super) struct CompiledTable {
    /// For each cell, the cells that are reached whatever stands in the way.
    pub leaps: CellSets,
    /// For each cell, the cells that all the move rules reach on an empty board.
    pub pseudo_attacks: CellSets,
    pub sliders: Sliders,
    /// The move rules that neither `leaps` nor `sliders` cover. The reference walker follows these.
    pub walked_rules: Vec<MoveRule>,
}

/// The rides of a table, in the form that suits the board.
#[derive(Debug)]
pub(super) enum Sliders {
    /// The table has no rides.
    None,
    RayMasks(RayMasks),
    LinkedRays(LinkedRays),
    ColumnRays(ColumnRays),
}

impl CompiledTable {
    /// Compiles the `move_rules` of `piece`, and deducts the cost from `budget`.
    ///
    /// Returns `None` if the budget is too small, or the rides merge too often for [`LinkedRays`].
    pub(super) fn new(
        variant: &Variant,
        piece: Piece,
        move_rules: &[MoveRule],
        budget: &mut usize,
    ) -> Option<CompiledTable> {
        let cost = estimate_cost(&variant.board, move_rules);
        if cost > *budget {
            return None;
        }
        *budget -= cost;

        let mut builder = TableBuilder::new(variant, piece);
        let (tabled_rules, walked_rules): (Vec<MoveRule>, Vec<MoveRule>) =
            move_rules.iter().cloned().partition(|rule| builder.can_table(rule));
        for from in variant.board.cells() {
            builder.add_pseudo_attacks(from, move_rules);
            builder.add_leaps_and_rides(from, &tabled_rules);
        }

        let has_rides = tabled_rules.iter().any(|rule| rule.range != 1);
        let sliders = if !has_rides {
            Sliders::None
        } else if variant.board.is_projected() {
            Sliders::ColumnRays(ColumnRays::new(&variant.board, &variant.steps, &builder.ride_starts))
        } else if builder.uses_ray_masks {
            Sliders::RayMasks(builder.ray_masks)
        } else {
            Sliders::LinkedRays(LinkedRays::new(&variant.steps, &builder.ride_starts)?)
        };

        Some(CompiledTable {
            leaps: builder.leaps,
            pseudo_attacks: builder.pseudo_attacks,
            sliders,
            walked_rules,
        })
    }
}

/// Estimates the memory and time that compiling `move_rules` takes, counted in words of a table.
fn estimate_cost(board: &Board, move_rules: &[MoveRule]) -> usize {
    let cell_count = board.cell_count();
    // Each cell has one set for its leaps and one for its pseudo-attacks.
    let cost_of_sets = 2 * cell_set::width(cell_count);

    let direction_count: usize = move_rules.iter().map(|rule| rule.vectors.len()).sum();
    // Across seams a ray can wind over the whole board, so it costs as many words as a set of cells.
    let cost_per_direction = if board.has_seams() { cell_count / 64 + 1 } else { 1 };

    cell_count * (cost_of_sets + direction_count * cost_per_direction)
}

/// The parts of a [`CompiledTable`], while they are filled in cell by cell.
struct TableBuilder<'a> {
    variant: &'a Variant,
    piece: Piece,
    /// The board is small and its rays are straight, so rides are stored as [`RayMasks`].
    uses_ray_masks: bool,
    leaps: CellSets,
    pseudo_attacks: CellSets,
    /// The rides, if `uses_ray_masks` is set.
    ray_masks: RayMasks,
    /// For each cell, the start of each of its rides, if `uses_ray_masks` is not set.
    ride_starts: Vec<Vec<RayStep>>,
}

impl<'a> TableBuilder<'a> {
    fn new(variant: &'a Variant, piece: Piece) -> Self {
        let board = &variant.board;
        let cell_count = board.cell_count();
        let cell_set_width = cell_set::width(cell_count);
        let has_straight_rays = !board.has_seams() && !board.is_projected();

        TableBuilder {
            variant,
            piece,
            uses_ray_masks: has_straight_rays && cell_count <= RayMasks::MAX_CELLS,
            leaps: CellSets::new(cell_count, cell_set_width),
            pseudo_attacks: CellSets::new(cell_count, cell_set_width),
            ray_masks: RayMasks::default(),
            ride_starts: Vec::new(),
        }
    }

    /// Returns whether `rule` can be stored as leaps or rides, or must be left to the walker.
    fn can_table(&self, rule: &MoveRule) -> bool {
        if rule.has_hidden_blockers() {
            return false;
        }
        // Only ray masks can hold a ride of limited range.
        self.uses_ray_masks || rule.range == 1 || rule.range == MoveRule::UNLIMITED
    }

    /// Stores the cells that `move_rules` reach from `from` on an empty board.
    fn add_pseudo_attacks(&mut self, from: Cell, move_rules: &[MoveRule]) {
        for rule in move_rules {
            self.variant.walk_rule(self.piece, from, rule, empty_board, |to| {
                self.pseudo_attacks.insert(from.index(), to);
            });
        }
    }

    /// Stores the leaps and rides of `tabled_rules` from `from`. The cells must be added in order.
    fn add_leaps_and_rides(&mut self, from: Cell, tabled_rules: &[MoveRule]) {
        let variant = self.variant;
        let army = variant.army(self.piece.owner);
        let mut straight_rays = Vec::new();
        let mut ride_starts = Vec::new();

        for rule in tabled_rules {
            let may_start_here = army.is_within(&rule.from, from);
            if !may_start_here {
                continue;
            }
            if rule.range == 1 {
                variant.walk_rule(self.piece, from, rule, empty_board, |to| {
                    self.leaps.insert(from.index(), to);
                });
                continue;
            }

            for &direction in rule.directions(army.facing[from.index()]) {
                let start = RayStep { cell: from, direction };
                if !self.uses_ray_masks {
                    ride_starts.push(start);
                    continue;
                }
                let ray = cells_on_ray(&variant.steps, start, rule.range);
                match ray.len() {
                    0 => {}
                    // Nothing can block a ray of one cell, so it is stored as a leap.
                    1 => self.leaps.insert(from.index(), ray[0]),
                    _ => straight_rays.push(ray),
                }
            }
        }

        self.ray_masks.add_cell(from, &straight_rays);
        self.ride_starts.push(ride_starts);
    }
}
