//! One player's part of a variant: their pieces at the start, their forward direction and their promotion
//! zone.

use super::{Facing, Region};
use crate::rules::{Cell, Kind};

/// The rules that differ from one player to the next.
#[derive(Debug)]
pub(crate) struct Army {
    /// What the variant calls the player, such as "White" or "Gold".
    pub name: String,
    /// The colour of the player's pieces as `0xrrggbb`, if the variant gives one.
    pub colour: Option<u32>,
    /// The pieces that start on the board, each with its cell.
    pub start: Vec<(Cell, Kind)>,
    /// The pieces that start off the board, to be placed later.
    pub reserve: Vec<Kind>,
    /// Whether each cell is in the player's promotion zone. A kind of piece may have its own zone instead.
    pub is_promotion_cell: Vec<bool>,
    /// The player's facing on each cell. On a board of several patches (one flat grid for each player), the
    /// direction that counts as forward depends on where a piece stands.
    pub facing: Vec<Facing>,
    /// For each cell, the cell that is to White what this cell is to the player. In chess, Black's e8 gives
    /// e1. The results are cells of the lattice, the full grid, since the board may lack the mirrored cell.
    pub(super) white_equivalents: Vec<Cell>,
}

impl Army {
    /// Returns whether `cell` lies in this player's version of a region. `None` stands for the whole board.
    pub(crate) fn is_within(&self, region: &Option<Region>, cell: Cell) -> bool {
        match region {
            Some(region) => region.contains(self.white_equivalent(cell)),
            None => true,
        }
    }

    /// Returns the cell of the lattice that is to White what `cell` is to this player.
    pub(super) fn white_equivalent(&self, cell: Cell) -> Cell {
        self.white_equivalents[cell.index()]
    }

    /// Returns how many pieces of this kind the player has on the board at the start.
    pub(super) fn count_at_start(&self, kind: Kind) -> usize {
        self.start.iter().filter(|&&(_, starting_kind)| starting_kind == kind).count()
    }
}
