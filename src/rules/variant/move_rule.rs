//! How pieces move: each kind of piece has a list of [`MoveRule`]s.
//!
//! A *leap* takes a step once, as a knight does. A *ride* repeats a step in a line until something blocks it,
//! as a rook does. A chess pawn has two rules: one that only moves, and one that only captures.

use super::{Facing, Region};
use crate::rules::board::step_table::DirectionId;
use crate::rules::{Piece, Vector};

/// One way in which a piece moves.
#[derive(Clone, Debug)]
pub(crate) struct MoveRule {
    /// The steps that the piece may take, as White sees them.
    pub vectors: Vec<Vector>,
    /// Whether the file lists the steps one by one. If not, they are all the rotations and reflections of a
    /// single step.
    pub has_listed_steps: bool,
    /// How many times a step may be taken in a line: 1 for a leap, [`MoveRule::UNLIMITED`] for a ride.
    pub range: u16,
    pub modality: Modality,
    pub when: When,
    /// Whether this is a leap that needs the cells on its path to be empty.
    pub is_blockable: bool,
    /// The cells that must be empty, as offsets from the piece's cell, as White sees them.
    pub via: Vec<Vector>,
    /// The cells where the move may start, or `None` for the whole board.
    pub from: Option<Region>,
    /// The cells where the move may end, or `None` for the whole board.
    pub to: Option<Region>,
    /// Whether the piece goes straight to any cell of `to`. Such a rule has no `vectors`.
    pub is_jump: bool,
    /// Whether the piece captures from afar, without leaving its cell.
    pub is_remote: bool,
    /// For each [`Facing`], the numbers that the variant's step table gives to `vectors`.
    pub(in crate::rules) directions: Vec<Vec<DirectionId>>,
}

impl MoveRule {
    /// The `range` of a ride, which goes on until something blocks it.
    pub(crate) const UNLIMITED: u16 = u16::MAX;

    /// Returns the directions in which a player with this facing takes the rule's steps.
    pub(in crate::rules) fn directions(&self, facing: Facing) -> &[DirectionId] {
        &self.directions[facing.index()]
    }

    /// Returns whether the move can be blocked by a piece on a cell that the move itself cannot end on.
    pub(in crate::rules) fn has_hidden_blockers(&self) -> bool {
        // A ride that may end only in a region still passes over the cells outside it.
        self.is_blockable || !self.via.is_empty() || (self.to.is_some() && self.range > 1)
    }

    /// Returns whether a double step may repeat this rule: it must be a single quiet step that needs no
    /// other cell to be empty and may end anywhere.
    pub(crate) fn can_be_doubled(&self) -> bool {
        self.modality != Modality::Capture && self.range == 1 && self.via.is_empty() && self.to.is_none()
    }

    /// Returns whether `piece` may use this rule, given whether it has moved yet.
    pub(crate) fn is_available_to(&self, piece: Piece) -> bool {
        match self.when {
            When::Always => true,
            When::Unmoved => piece.unmoved,
            When::Moved => !piece.unmoved,
        }
    }
}

/// Whether a move rule serves for moving to an empty cell, for capturing, or for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Modality {
    Both,
    Move,
    Capture,
}

/// When a piece may use a move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum When {
    Always,
    /// Only for the piece's first move.
    Unmoved,
    /// Only after the piece's first move.
    Moved,
}
