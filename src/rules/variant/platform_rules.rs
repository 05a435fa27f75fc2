//! Platforms: small boards that move during the game, such as the attack boards of Tri-D chess.
//!
//! A *plate* is a named group of cells on one level. A fixed plate is always there. A *movable* plate is a
//! place where a platform can stand, and its cells are there only while one does. A platform moves from one
//! movable plate to another, and carries at most one piece.

use std::sync::Arc;

use super::Variant;
use crate::rules::board::cell_set::CellSets;
use crate::rules::{Cell, PlateId, Platforms, Player};

/// Where a variant's platforms start and how they move. The default is a variant without platforms.
#[derive(Debug, Default)]
pub(crate) struct PlatformRules {
    /// What the variant calls a platform, such as "attack board".
    pub(in crate::rules) name: String,
    /// For each plate, the plates to which a platform may move from it, or `None` if the plate is fixed.
    /// Empty in a variant without platforms.
    pub(in crate::rules) moves: Vec<Option<Vec<PlateId>>>,
    /// One set for each plate, which holds its cells if it is movable. One more set, at index `moves.len()`,
    /// holds the cells of all movable plates together.
    pub(in crate::rules) cells: CellSets,
    /// Where each player's platforms stand at the start.
    pub(in crate::rules) start: Platforms,
    pub(in crate::rules) deferrals: Vec<Deferral>,
}

/// A cell on which a player's promotion is put off for as long as a platform stands in the cell's column:
/// on the same file and rank, at any level.
#[derive(Debug)]
pub(in crate::rules) struct Deferral {
    pub player: Player,
    pub cell: Cell,
    /// The movable plates that have a cell in that column.
    pub plates: Vec<PlateId>,
}

impl Variant {
    /// Returns whether the variant has boards that move.
    #[inline(always)]
    pub(crate) fn has_platforms(&self) -> bool {
        !self.platform_rules.moves.is_empty()
    }

    /// Returns what the variant calls a platform.
    pub(crate) fn platform_name(&self) -> &str {
        &self.platform_rules.name
    }

    /// Returns where the platforms stand at the start of the game.
    pub(crate) fn start_platforms(&self) -> Platforms {
        self.platform_rules.start
    }

    /// Returns whether the plate is a place for platforms, whose cells are there only while one stands on it.
    pub(crate) fn is_movable(&self, plate: PlateId) -> bool {
        matches!(self.platform_rules.moves.get(plate.index()), Some(Some(_)))
    }

    /// Returns every plate on which a platform can stand.
    pub(crate) fn movable_plates(&self) -> impl Iterator<Item = PlateId> {
        self.board.plate_ids().filter(|&plate| self.is_movable(plate))
    }

    /// Returns the movable plate that `cell` belongs to, or `None` if the cell is always there.
    pub(crate) fn movable_plate_of(&self, cell: Cell) -> Option<PlateId> {
        self.board.plate_of(cell).filter(|&plate| self.is_movable(plate))
    }

    /// Returns the plates to which a platform may move from the plate `from`, whether they are free or not.
    pub(crate) fn platform_moves(&self, from: PlateId) -> &[PlateId] {
        match self.platform_rules.moves.get(from.index()) {
            Some(Some(destinations)) => destinations,
            _ => &[],
        }
    }

    /// Returns the cell to which a piece on `cell` is carried when its platform moves to the plate `to`.
    pub(crate) fn cell_after_platform_move(&self, cell: Cell, to: PlateId) -> Option<Cell> {
        // Both plates have the same shape and list their cells in rising order, so the index stays the same.
        let from = self.board.plate_of(cell)?;
        let index = self.board.plate(from).cells.binary_search(&cell).ok()?;
        self.board.plate(to).cells.get(index).copied()
    }

    /// Returns the cells on which a platform in the same column puts off the player's promotion.
    pub(crate) fn deferred_cells(&self, player: Player) -> impl Iterator<Item = Cell> {
        let deferrals = self.platform_rules.deferrals.iter();
        deferrals.filter(move |deferral| deferral.player == player).map(|deferral| deferral.cell)
    }

    /// Returns the size of the board in words, such as "5×5×5" or "64 cells". The cells of movable plates
    /// without a platform do not count.
    pub(crate) fn size_name(&self) -> String {
        let platforms = self.start_platforms();
        let cell_count = self.board.cells().filter(|&cell| platforms.has_cell(self, cell)).count();
        self.board.size_name(cell_count)
    }

    /// Returns the same game with its platforms fixed where they start, so that every cell is always there.
    ///
    /// Returns the variant itself if it has no platforms, or if the fixed version cannot be built.
    pub(crate) fn with_fixed_platforms(self: &Arc<Variant>) -> Arc<Variant> {
        if !self.has_platforms() {
            return self.clone();
        }
        self.build_with_fixed_platforms().unwrap_or_else(|| self.clone())
    }

    /// Builds the variant again with one more file laid over it, which removes the platforms and the plates
    /// on which none starts.
    fn build_with_fixed_platforms(&self) -> Option<Arc<Variant>> {
        let mut removed_plates = String::new();
        for plate in self.movable_plates() {
            if self.start_platforms().owner(plate).is_none() {
                removed_plates += &format!("\"{}\": None,", self.board.plate(plate).name);
            }
        }

        // A name is not inherited, so the new file has to repeat it.
        let name = ron::to_string(&self.about.name).ok()?;
        let text = format!("(name: {name}, platforms: None, plates: {{{removed_plates}}})");
        let definition = self.definition.with_layer(&text).ok()?;
        definition.build(&self.choices()).ok()
    }
}
